//! Inputs of "Task Manager System".

mod boundaries;
mod command;
mod validator;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use command::{Command, Fields, MAX_COMMANDS, MAX_PRIORITY};
use fastrand::Rng;
use taskmgr_core::Date;
use validator::{
    EMPTY_LIST, EQUAL_DUE_DATES, MODIFY_KEEPS_FLAG, NON_POSITIVE_PRIORITY, UNIQUE_IDS, UNKNOWN_ID,
    Validator,
};

use super::random::{choose_item, choose_length, choose_number};
use crate::{
    case::{Case, Problem, Ruling},
    shrink::{list_chunks, simplify_number},
};

pub(crate) struct TaskManager;

fn generate_date(rng: &mut Rng) -> Date {
    loop {
        let year = choose_item(rng, &[2000, 2023, 2023, 2023, 2024, 2024, 2040, 2099]);
        if let Ok(date) = Date::new(year, rng.i8(1..=12), rng.i8(1..=31)) {
            return date;
        }
    }
}

fn generate_command(rng: &mut Rng, state: &Validator, ruling: Option<Ruling>) -> Command {
    let mut ids: Vec<_> = state.tasks.keys().copied().collect();
    if ids.is_empty() || ruling == Some(UNKNOWN_ID) {
        ids.push(state.last_id + 1);
    }
    let id = choose_item(rng, &ids);
    let due = state.tasks.get(&id).map_or_else(|| generate_date(rng), |task| task.due);
    let min_priority = if ruling == Some(NON_POSITIVE_PRIORITY) { -2 } else { 1 };
    let max_priority = choose_item(rng, &[3, 12, MAX_PRIORITY]);
    let nearby_dates = [due.yesterday().unwrap_or(due), due, due.tomorrow().unwrap_or(due)];
    let fields = Fields {
        title: choose_item(rng, &["Task", "Task", "Call", "Buy"]),
        description: choose_item(rng, &["Report", "Bob", "Site"]),
        due: match rng.u8(..6) {
            0 | 1 if ruling == Some(EQUAL_DUE_DATES) => due,
            2 => choose_item(rng, &nearby_dates),
            _ => generate_date(rng),
        },
        priority: choose_number(rng, min_priority..=max_priority),
    };
    match rng.u8(..18) {
        0..5 => Command::Add(fields),
        5 => Command::Remove(id),
        6..8 => Command::Modify(id, fields),
        8..10 => Command::MarkCompleted(id),
        10..12 => Command::IsOverdue(id, choose_item(rng, &nearby_dates)),
        12 => Command::IsOverdue(id, generate_date(rng)),
        13 => Command::RetrieveDue,
        14 => Command::RetrievePriority,
        15 => choose_item(rng, &[Command::RetrieveDue, Command::RetrievePriority]),
        _ => Command::GetPending,
    }
}

impl Problem for TaskManager {
    type App = taskmgr::App;
    type Command = Command;

    const RULINGS: &[Ruling] = &[
        EQUAL_DUE_DATES,
        UNIQUE_IDS,
        MODIFY_KEEPS_FLAG,
        EMPTY_LIST,
        UNKNOWN_ID,
        NON_POSITIVE_PRIORITY,
    ];
    const TIE_RULING: Option<Ruling> = Some(EQUAL_DUE_DATES);
    const FIXTURES: &str = include_str!("../fixtures/taskmgr.txt");
    const END_LINE: Option<&str> = None;
    const STATE_NAME: &str = "list";

    fn parse_command(words: &[&'static str]) -> Option<Command> {
        Command::parse(words)
    }

    fn generate_boundary_cases(rng: &mut Rng) -> Vec<Case<Self>> {
        let inputs = boundaries::generate_inputs(rng);
        inputs.into_iter().map(|commands| Case { list: Vec::new(), commands }).collect()
    }

    fn generate_candidate(rng: &mut Rng, size: usize, ruling: Option<Ruling>) -> Case<Self> {
        let count = choose_length(rng, size, MAX_COMMANDS);
        let (mut state, mut commands) = (Validator::default(), Vec::new());
        // Removing the newest task forbids `ADD`, which can leave no valid command.
        for _ in 0..count * 10 {
            if commands.len() == count {
                break;
            }
            let command = generate_command(rng, &state, ruling);
            let mut next_state = state.clone();
            next_state.apply_command(command);
            let is_allowed = next_state.rulings.iter().all(|&used| Some(used) == ruling);
            if is_allowed && command.is_within_limits() {
                state = next_state;
                commands.push(command);
            }
        }
        Case { list: Vec::new(), commands }
    }

    fn find_rulings(case: &Case<Self>) -> Option<BTreeSet<Ruling>> {
        let mut validator = Validator::default();
        for &command in &case.commands {
            validator.apply_command(command);
        }
        let is_valid = (1..=MAX_COMMANDS).contains(&case.commands.len())
            && case.commands.iter().all(Command::is_within_limits);
        is_valid.then_some(validator.rulings)
    }

    fn find_ties(case: &Case<Self>) -> BTreeMap<usize, Vec<usize>> {
        let (mut validator, mut ties) = (Validator::default(), BTreeMap::new());
        for (index, &command) in case.commands.iter().enumerate() {
            ties.extend(validator.list_tie_lengths(command).map(|lengths| (index, lengths)));
            validator.apply_command(command);
        }
        ties
    }

    fn simplify_command(command: Command) -> Vec<Command> {
        let simplify = |fields: Fields| {
            simplify_number(fields.priority).map(move |priority| Fields { priority, ..fields })
        };
        match command {
            Command::Add(fields) => simplify(fields).map(Command::Add).collect(),
            Command::Modify(id, fields) => {
                simplify(fields).map(|fields| Command::Modify(id, fields)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn remove_items(case: &Case<Self>) -> Vec<Case<Self>> {
        let is_add = |command: &Command| matches!(command, Command::Add(_));
        let remove_tasks = |indexes: Range<usize>| {
            let removed_ids = indexes.start + 1..indexes.end + 1;
            let mut last_id = 0;
            let mut commands = case.commands.clone();
            commands.retain_mut(|command| {
                if is_add(command) {
                    last_id += 1;
                    return !removed_ids.contains(&last_id);
                }
                command.id_mut().is_none_or(|id| {
                    let is_retained = !removed_ids.contains(id);
                    if *id >= removed_ids.end {
                        *id -= removed_ids.len();
                    }
                    is_retained
                })
            });
            Case { list: Vec::new(), commands }
        };
        let task_count = case.commands.iter().filter(|command| is_add(command)).count();
        list_chunks(task_count).map(remove_tasks).collect()
    }
}
