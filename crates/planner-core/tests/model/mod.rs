//! A naive planner: the oracle of the tests and the baseline of the benchmarks.

use planner_core::{Command, Status};

#[derive(Debug, PartialEq)]
pub(crate) enum Answer {
    Rejected,
    Added(usize),
    Changed(bool),
    Count(usize),
    Hours(Vec<i32>),
}

#[derive(Clone)]
pub(crate) struct Model(pub(crate) Vec<i32>);

impl Model {
    pub(crate) fn apply(&mut self, command: Command) -> Answer {
        match command {
            Command::Add { hours } => {
                self.0.push(hours);
                Answer::Added(self.0.len() - 1)
            }
            Command::Complete { index } => self.set(index, 0),
            Command::Change { index, hours } => self.set(index, hours),
            Command::Drop { index } => self.set(index, -1),
            Command::Count(status) => Answer::Count(self.having(status).count()),
            Command::Incomplete => Answer::Hours(self.having(Status::Incomplete).collect()),
            Command::Show => Answer::Hours(self.0.clone()),
            _ => panic!("the model lacks {command:?}"),
        }
    }

    fn set(&mut self, index: i64, hours: i32) -> Answer {
        match usize::try_from(index).ok().and_then(|index| self.0.get_mut(index)) {
            Some(task) => Answer::Changed(std::mem::replace(task, hours) != hours),
            None => Answer::Rejected,
        }
    }

    fn having(&self, status: Status) -> impl Iterator<Item = i32> {
        self.0.iter().copied().filter(move |&hours| match status {
            Status::Completed => hours == 0,
            Status::Incomplete => hours > 0,
            Status::Dropped => hours < 0,
        })
    }
}
