//! Finds the rulings that the answers to an input depend on.

use std::collections::{BTreeMap, BTreeSet};

use taskmgr_core::Date;

use super::command::Command;
use crate::case::Ruling;

pub(super) const EQUAL_DUE_DATES: Ruling = "equal due dates are ordered by ascending id";
pub(super) const UNIQUE_IDS: Ruling = "an id is never reused";
pub(super) const MODIFY_KEEPS_FLAG: Ruling = "`MODIFY` keeps the completed flag";
pub(super) const EMPTY_LIST: Ruling = "an empty list prints an empty line";
pub(super) const UNKNOWN_ID: Ruling =
    "an unknown id changes nothing, and `IS_OVERDUE` prints `No` for it";
pub(super) const NON_POSITIVE_PRIORITY: Ruling = "a priority may be zero or negative";

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Pending,
    Completed,
    /// Modified after completion, so the status depends on a ruling.
    Unspecified,
}

#[derive(Clone, Copy)]
pub(super) struct KnownTask {
    pub(super) due: Date,
    status: Status,
}

/// What any correct solution knows after a sequence of commands.
#[derive(Clone, Default)]
pub(super) struct Validator {
    pub(super) tasks: BTreeMap<usize, KnownTask>,
    pub(super) last_id: usize,
    pub(super) rulings: BTreeSet<Ruling>,
}

impl Validator {
    pub(super) fn apply_command(&mut self, mut command: Command) {
        if let Command::Add(fields) | Command::Modify(_, fields) = command {
            self.require_if(fields.priority < 1, NON_POSITIVE_PRIORITY);
        }
        if command.id_mut().is_some_and(|id| !self.tasks.contains_key(id)) {
            return self.require_if(true, UNKNOWN_ID);
        }
        match command {
            Command::Add(fields) => {
                let is_newest_removed = self.last_id > 0 && !self.tasks.contains_key(&self.last_id);
                self.require_if(is_newest_removed, UNIQUE_IDS);
                self.last_id += 1;
                self.tasks
                    .insert(self.last_id, KnownTask { due: fields.due, status: Status::Pending });
            }
            Command::Remove(id) => _ = self.tasks.remove(&id),
            Command::Modify(id, fields) => {
                let is_pending = self.tasks[&id].status == Status::Pending;
                let status = if is_pending { Status::Pending } else { Status::Unspecified };
                self.tasks.insert(id, KnownTask { due: fields.due, status });
            }
            Command::MarkCompleted(id) => {
                self.tasks.insert(id, KnownTask { status: Status::Completed, ..self.tasks[&id] });
            }
            Command::IsOverdue(id, _) => {
                self.require_if(self.tasks[&id].status == Status::Unspecified, MODIFY_KEEPS_FLAG);
            }
            Command::RetrievePriority => self.require_if(self.tasks.is_empty(), EMPTY_LIST),
            Command::RetrieveDue => self.validate_due_order(command),
            Command::GetPending => {
                let is_unspecified =
                    self.tasks.values().any(|task| task.status == Status::Unspecified);
                self.require_if(is_unspecified, MODIFY_KEEPS_FLAG);
                self.validate_due_order(command);
            }
        }
    }

    /// Returns the length of each run of equal due dates, if `command` lists tasks by due date.
    pub(super) fn list_tie_lengths(&self, command: Command) -> Option<Vec<usize>> {
        let includes_completed = match command {
            Command::RetrieveDue => true,
            Command::GetPending => false,
            _ => return None,
        };
        let tasks =
            self.tasks.values().filter(|task| includes_completed || task.status == Status::Pending);
        let mut dates: Vec<_> = tasks.map(|task| task.due).collect();
        dates.sort_unstable();
        Some(dates.chunk_by(Date::eq).map(<[_]>::len).collect())
    }

    fn validate_due_order(&mut self, command: Command) {
        let tie_lengths = self.list_tie_lengths(command).unwrap_or_default();
        self.require_if(tie_lengths.is_empty(), EMPTY_LIST);
        self.require_if(tie_lengths.iter().any(|&len| len > 1), EQUAL_DUE_DATES);
    }

    fn require_if(&mut self, condition: bool, ruling: Ruling) {
        self.rulings.extend(condition.then_some(ruling));
    }
}
