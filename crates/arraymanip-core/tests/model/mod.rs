//! A naive array: the oracle of the tests and the baseline of the benchmarks.

use std::cmp::Reverse;

use arraymanip_core::{Command, Parity};

#[derive(Debug, PartialEq)]
pub(crate) enum Answer {
    InvalidIndex,
    InvalidCount,
    Changed(bool),
    Index(Option<usize>),
    List(Vec<i32>),
}

pub(crate) struct Model(pub(crate) Vec<i32>);

impl Model {
    pub(crate) fn apply(&mut self, command: Command) -> Answer {
        let len = self.0.len();
        match command {
            Command::Exchange { index } => match usize::try_from(index) {
                Ok(index) if index < len => {
                    self.0.rotate_left(index + 1);
                    Answer::Changed(index != len - 1)
                }
                _ => Answer::InvalidIndex,
            },
            Command::Max(parity) => self.find_rightmost_best(parity, |value| value),
            Command::Min(parity) => self.find_rightmost_best(parity, Reverse),
            Command::First { count, parity } | Command::Last { count, parity } => {
                let Some(count) = usize::try_from(count).ok().filter(|&count| count <= len) else {
                    return Answer::InvalidCount;
                };
                let all: Vec<_> = self.having(parity).map(|(_, value)| value).collect();
                let is_last = matches!(command, Command::Last { .. });
                let skipped = if is_last { all.len().saturating_sub(count) } else { 0 };
                Answer::List(all.into_iter().skip(skipped).take(count).collect())
            }
            Command::Show => Answer::List(self.0.clone()),
            _ => panic!("the model lacks {command:?}"),
        }
    }

    fn find_rightmost_best<K: Ord>(&self, parity: Parity, key: impl Fn(i32) -> K) -> Answer {
        let best = self.having(parity).max_by_key(|&(index, value)| (key(value), index));
        Answer::Index(best.map(|(index, _)| index))
    }

    fn having(&self, parity: Parity) -> impl Iterator<Item = (usize, i32)> {
        let remainder = i32::from(parity == Parity::Odd);
        self.0
            .iter()
            .copied()
            .enumerate()
            .filter(move |(_, value)| value.rem_euclid(2) == remainder)
    }
}
