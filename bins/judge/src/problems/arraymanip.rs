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

    /// The statement excludes negative elements and a count below 1, so no judge tests those.
    const RULINGS: &[Ruling] = &[];
    const FIXTURES: &str = include_str!("fixtures/arraymanip.txt");
    const END_LINE: Option<&str> = Some("end");
    const STATE_NAME: &str = "array";

    fn parse_command(words: &[&'static str]) -> Option<Command> {
        Some(match *words {
            ["exchange", index] => Command::Exchange(index.parse().ok()?),
            ["max", parity] => Command::Max(parity.parse().ok()?),
            ["min", parity] => Command::Min(parity.parse().ok()?),
            ["first", count, parity] => Command::First(count.parse().ok()?, parity.parse().ok()?),
            ["last", count, parity] => Command::Last(count.parse().ok()?, parity.parse().ok()?),
            _ => return None,
        })
    }

    fn generate_boundary_cases(rng: &mut Rng) -> Vec<Case<Self>> {
        let mut cases = Vec::new();
        for (parity, lowest, highest) in
            [(Parity::Even, 0, MAX_VALUE), (Parity::Odd, 1, MAX_VALUE - 1)]
        {
            let mut generate_list = |offset: i32, last: i32| {
                let mut list =
                    Vec::from_fn(MAX_ELEMENTS, |_| 2 * rng.i32(1..MAX_VALUE / 2 - 1) + offset);
                list[MAX_ELEMENTS - 1] = last;
                list
            };
            // The last element is the maximum, the minimum, the only match, or the rightmost of ties.
            let lists = [
                generate_list(lowest, highest),
                generate_list(lowest, lowest),
                generate_list(1 - lowest, highest),
                vec![highest; MAX_ELEMENTS],
                vec![lowest; MAX_ELEMENTS],
            ];
            let len = get_length(&lists[0]);
            let last_commands = [
                Command::Exchange(len - 2),
                Command::Min(parity),
                Command::Max(parity),
                Command::First(len, parity),
                Command::Last(len, parity),
            ];
            for (list, last_command) in lists.into_iter().zip(last_commands) {
                let mut queries = vec![Command::Max(parity), Command::Min(parity)];
                for count in [1, len - 1, len, len + 1] {
                    queries.extend([Command::First(count, parity), Command::Last(count, parity)]);
                }
                let mut commands = queries.clone();
                for indexes in [[len, len - 1], [len - 2, len + 1], [0, len / 2]] {
                    commands.extend(indexes.map(Command::Exchange));
                    commands.extend(&queries);
                }
                commands.resize(MAX_COMMANDS, last_command);
                cases.push(Case { list, commands });
            }
        }
        cases
    }

    fn generate_candidate(rng: &mut Rng, size: usize, _: Option<Ruling>) -> Case<Self> {
        // A small pool makes ties and absent parities common.
        let pool_size = choose_item(rng, &[1, 2, 3, 5, 10, MAX_ELEMENTS]);
        let pool: Vec<_> = (0..pool_size)
            .map(|_| {
                let max_value = choose_item(rng, &[20, MAX_VALUE, MAX_VALUE]);
                choose_number(rng, 0..=max_value)
            })
            .collect();
        let list: Vec<_> =
            (0..choose_length(rng, size, MAX_ELEMENTS)).map(|_| choose_item(rng, &pool)).collect();
        let command_count = choose_length(rng, size, MAX_COMMANDS + 1) - 1;
        let commands = generate_commands(rng, command_count, |rng| {
            let parity = choose_item(rng, &[Parity::Even, Parity::Odd]);
            let count = match rng.u8(..12) {
                0 => i32::MAX,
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
        let is_within_limits = (1..=MAX_ELEMENTS).contains(&case.list.len())
            && case.list.iter().all(|value| (0..=MAX_VALUE).contains(value))
            && case.commands.len() <= MAX_COMMANDS
            && !has_non_positive_count;
        is_within_limits.then(BTreeSet::new)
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
