//! Inputs of "Array Manipulator".

use std::{collections::BTreeSet, fmt};

use arraymanip_core::Parity;
use fastrand::Rng;

use super::random::{
    choose_index, choose_item, choose_length, choose_number, generate_commands, get_length,
};
use crate::{
    case::{Case, Problem, Ruling},
    shrink::{remove_each_chunk, simplify_number},
};

const NON_POSITIVE_COUNT: Ruling = "a count of 0 prints `[]`, and a negative one `Invalid count`";
const NEGATIVE_ELEMENTS: Ruling = "elements may be negative, and -3 is odd";

const MAX_ELEMENTS: usize = 50;
const MAX_VALUE: i32 = 1000;
/// The limit of 50 lines includes the array and `end`.
const MAX_COMMANDS: usize = 48;

pub(crate) struct ArrayManipulator;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Command {
    Exchange(i32),
    Max(Parity),
    Min(Parity),
    First(i32, Parity),
    Last(i32, Parity),
}

impl Command {
    /// Maps the index or count, if the command has one.
    fn map_number(mut self, map: impl FnOnce(i32) -> i32) -> Self {
        if let Self::Exchange(number) | Self::First(number, _) | Self::Last(number, _) = &mut self {
            *number = map(*number);
        }
        self
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exchange(index) => write!(formatter, "exchange {index}"),
            Self::Max(parity) => write!(formatter, "max {parity}"),
            Self::Min(parity) => write!(formatter, "min {parity}"),
            Self::First(count, parity) => write!(formatter, "first {count} {parity}"),
            Self::Last(count, parity) => write!(formatter, "last {count} {parity}"),
        }
    }
}

impl Problem for ArrayManipulator {
    type App = arraymanip::App;
    type Command = Command;

    const RULINGS: &[Ruling] = &[NON_POSITIVE_COUNT, NEGATIVE_ELEMENTS];
    const END_LINE: Option<&str> = Some("end");
    const STATE_NAME: &str = "array";

    fn generate_candidate(rng: &mut Rng, size: usize, ruling: Option<Ruling>) -> Case<Self> {
        let min_value = if ruling == Some(NEGATIVE_ELEMENTS) { -MAX_VALUE } else { 0 };
        // A small pool makes ties and absent parities common.
        let pool_size = choose_item(rng, &[1, 2, 3, 5, 10, MAX_ELEMENTS]);
        let pool: Vec<_> = (0..pool_size)
            .map(|_| {
                let max_value = choose_item(rng, &[20, MAX_VALUE, MAX_VALUE]);
                choose_number(rng, min_value..=max_value)
            })
            .collect();
        let list: Vec<_> =
            (0..choose_length(rng, size, MAX_ELEMENTS)).map(|_| choose_item(rng, &pool)).collect();
        let command_count = choose_length(rng, size, MAX_COMMANDS + 1) - 1;
        let commands = generate_commands(rng, command_count, |rng| {
            let parity = choose_item(rng, &[Parity::Even, Parity::Odd]);
            let count = match rng.u8(..12) {
                0 => i32::MAX,
                1..6 if ruling == Some(NON_POSITIVE_COUNT) => rng.i32(-1..=0),
                _ => choose_number(rng, 1..=get_length(&list) + 1),
            };
            match rng.u8(..6) {
                0 => Command::Max(parity),
                1 => Command::Min(parity),
                2 => Command::First(count, parity),
                3 => Command::Last(count, parity),
                _ => Command::Exchange(choose_index(rng, &list)),
            }
        });
        Case { list, commands }
    }

    fn find_rulings(case: &Case<Self>) -> Option<BTreeSet<Ruling>> {
        let has_non_positive_count = case
            .commands
            .iter()
            .any(|command| matches!(command, Command::First(..=0, _) | Command::Last(..=0, _)));
        let rulings = [
            has_non_positive_count.then_some(NON_POSITIVE_COUNT),
            case.list.iter().any(|&value| value < 0).then_some(NEGATIVE_ELEMENTS),
        ];
        let is_within_limits = (1..=MAX_ELEMENTS).contains(&case.list.len())
            && case.list.iter().all(|value| value.abs() <= MAX_VALUE)
            && case.commands.len() <= MAX_COMMANDS;
        is_within_limits.then(|| rulings.into_iter().flatten().collect())
    }

    fn simplify_command(command: Command) -> Vec<Command> {
        match command {
            Command::Exchange(number) | Command::First(number, _) | Command::Last(number, _) => {
                simplify_number(number).map(|number| command.map_number(|_| number)).collect()
            }
            Command::Max(_) | Command::Min(_) => Vec::new(),
        }
    }

    fn remove_items(case: &Case<Self>) -> Vec<Case<Self>> {
        remove_each_chunk(case, |command, removed| {
            command.map_number(|number| number - i32::from(number > removed))
        })
    }
}
