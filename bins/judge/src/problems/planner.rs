//! Inputs of "Tasks Planner".

use std::{collections::BTreeSet, fmt};

use fastrand::Rng;
use planner_core::Status;

use super::random::{choose_index, choose_item, choose_length, generate_commands, get_length};
use crate::{
    case::{Case, Problem, Ruling},
    shrink::{remove_each_chunk, simplify_number},
};

const ANY_HOURS: Ruling = "`Change` stores any number: 0 completes and a negative number drops";
const NO_INCOMPLETE_TASK: Ruling = "with no incomplete task, `End` prints an empty line";

const MAX_TASKS: usize = 50;
/// The limit does not include `End`.
const MAX_COMMANDS: usize = 50;
const STATUSES: [Status; 3] = [Status::Completed, Status::Incomplete, Status::Dropped];

pub(crate) struct Planner;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Command {
    Complete(i32),
    Change { index: i32, hours: i32 },
    Drop(i32),
    Count(Status),
}

impl Command {
    fn map_index(mut self, map: impl FnOnce(i32) -> i32) -> Self {
        if let Self::Complete(index) | Self::Change { index, .. } | Self::Drop(index) = &mut self {
            *index = map(*index);
        }
        self
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Complete(index) => write!(formatter, "Complete {index}"),
            Self::Change { index, hours } => write!(formatter, "Change {index} {hours}"),
            Self::Drop(index) => write!(formatter, "Drop {index}"),
            Self::Count(Status::Completed) => formatter.write_str("Count Completed"),
            Self::Count(Status::Incomplete) => formatter.write_str("Count Incomplete"),
            Self::Count(Status::Dropped) => formatter.write_str("Count Dropped"),
        }
    }
}

impl Problem for Planner {
    type App = planner::App;
    type Command = Command;

    const RULINGS: &[Ruling] = &[ANY_HOURS, NO_INCOMPLETE_TASK];
    const FIXTURES: &str = include_str!("fixtures/planner.txt");
    const END_LINE: Option<&str> = Some("End");
    const STATE_NAME: &str = "list";

    fn parse_command(words: &[&'static str]) -> Option<Command> {
        Some(match *words {
            ["Complete", index] => Command::Complete(index.parse().ok()?),
            ["Change", index, hours] => {
                Command::Change { index: index.parse().ok()?, hours: hours.parse().ok()? }
            }
            ["Drop", index] => Command::Drop(index.parse().ok()?),
            ["Count", status] => Command::Count(status.to_lowercase().parse().ok()?),
            _ => return None,
        })
    }

    fn generate_boundary_cases(rng: &mut Rng) -> Vec<Case<Self>> {
        let counts = STATUSES.map(Command::Count);
        let list_changes = |index| {
            [Command::Drop(index), Command::Complete(index), Command::Change { index, hours: 1 }]
        };
        let mut cases = Vec::new();
        // Every task has one status, and each change reaches the last index and just misses it.
        for hours in [-5, -1, 0, 5] {
            let list = vec![hours; MAX_TASKS];
            let (len, mut commands) = (get_length(&list), counts.to_vec());
            for change in [len, len - 1, 0].into_iter().flat_map(list_changes) {
                commands.push(change);
                commands.extend(counts);
            }
            cases.push(Case { list, commands });
        }
        // Each change is applied to all tasks but two, and each command is the last one allowed.
        let list = Vec::from_fn(MAX_TASKS, |_| rng.i32(2..=5));
        let last_index = get_length(&list) - 1;
        for (kind, last_command) in list_changes(last_index).into_iter().chain(counts).enumerate() {
            let mut commands: Vec<_> =
                (1..last_index).map(|index| list_changes(index)[kind % 3]).collect();
            commands.extend([Command::Count(Status::Incomplete), last_command]);
            cases.push(Case { list: list.clone(), commands });
        }
        cases
    }

    fn generate_candidate(rng: &mut Rng, size: usize, ruling: Option<Ruling>) -> Case<Self> {
        let list: Vec<_> = (0..choose_length(rng, size, MAX_TASKS))
            .map(|_| if rng.bool() { rng.i32(-5..=5) } else { rng.i32(-1..=3) })
            .collect();
        let hours = if ruling == Some(ANY_HOURS) { -2..=7 } else { 1..=5 };
        let count = choose_length(rng, size, MAX_COMMANDS + 1) - 1;
        let commands = generate_commands(rng, count, |rng| {
            let index = choose_index(rng, &list);
            match rng.u8(..5) {
                0 => Command::Complete(index),
                1 => Command::Change { index, hours: rng.i32(hours.clone()) },
                2 => Command::Drop(index),
                _ => Command::Count(choose_item(rng, &STATUSES)),
            }
        });
        Case { list, commands }
    }

    fn find_rulings(case: &Case<Self>) -> Option<BTreeSet<Ruling>> {
        let mut rulings = BTreeSet::new();
        let mut planner = planner_core::Planner::from(case.list.clone());
        for command in &case.commands {
            // An invalid index is allowed, and has no effect.
            _ = planner.apply(match *command {
                Command::Complete(index) => planner_core::Command::Complete { index: index.into() },
                Command::Drop(index) => planner_core::Command::Drop { index: index.into() },
                Command::Change { index, hours } => {
                    rulings.extend((!(1..=5).contains(&hours)).then_some(ANY_HOURS));
                    planner_core::Command::Change { index: index.into(), hours }
                }
                Command::Count(_) => continue,
            });
        }
        rulings.extend((planner.count(Status::Incomplete) == 0).then_some(NO_INCOMPLETE_TASK));
        let is_within_limits = (1..=MAX_TASKS).contains(&case.list.len())
            && case.list.iter().all(|hours| (-5..=5).contains(hours))
            && case.commands.len() <= MAX_COMMANDS;
        is_within_limits.then_some(rulings)
    }

    fn simplify_command(command: Command) -> Vec<Command> {
        let mut variants = Vec::new();
        if let Command::Complete(index) | Command::Change { index, .. } | Command::Drop(index) =
            command
        {
            variants.extend(simplify_number(index).map(|index| command.map_index(|_| index)));
        }
        if let Command::Change { index, hours } = command {
            variants.extend(simplify_number(hours).map(|hours| Command::Change { index, hours }));
        }
        variants
    }

    fn remove_items(case: &Case<Self>) -> Vec<Case<Self>> {
        remove_each_chunk(case, |command, removed| {
            command.map_index(|index| index - i32::from(index > removed))
        })
    }
}
