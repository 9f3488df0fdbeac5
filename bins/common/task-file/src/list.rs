//! The tasks of a state file, with a record of which lines have to be rewritten.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use state_file::Format;
use taskmgr_core::{Command, Completion, Date, Error, Outcome, Task, TaskId, TaskManager, Uid};

use crate::reservation::Reservation;

/// How to repeat a failed text merge with the merge driver.
pub(crate) const MERGE_HINT: &str = "to merge with the driver, run \
    `git config merge.tasks.driver 'tasks merge %O %A %B || \
    { command -v tasks || git merge-file %A %O %B; exit 1; }'`, add the line `FILE merge=tasks` to \
    .gitattributes, and repeat the merge or pull after `git merge --abort`, `git rebase --abort` \
    or, if it was committed, `git reset --keep ORIG_HEAD`";

/// The state file format that `taskmgr` and `tasks` share.
pub const FORMAT: Format = Format {
    tool: "taskmgr",
    version: 5,
    conflict_hint: MERGE_HINT,
    sync_hint: "`tasks undo` and `tasks redo` work across a sync",
};

/// A [`TaskManager`] that tracks its changes, so that a save rewrites only the affected lines.
#[derive(Clone, Debug, Default)]
pub struct TaskList {
    pub(crate) manager: TaskManager,
    /// The next id when the tasks were decoded. If they came from no file, no change is tracked.
    pub(crate) stored_next_id: Option<TaskId>,
    /// The tasks whose line may be out of date. New tasks need not be included.
    pub(crate) dirty_ids: BTreeSet<TaskId>,
    /// The next occurrence of each repeating task that was completed.
    pub(crate) next_occurrences: BTreeMap<TaskId, TaskId>,
    /// Each uid that the file stores, with the id on its line.
    pub(crate) stored_uids: Vec<(Uid, TaskId)>,
    pub(crate) reservation: Reservation,
    /// The ids that were taken from `reservation`.
    pub(crate) issued_reserved_ids: BTreeSet<TaskId>,
}

impl TaskList {
    /// The tasks.
    #[inline]
    pub fn manager(&self) -> &TaskManager {
        &self.manager
    }

    /// The reserved ids that are still unused.
    pub fn reservation(&self) -> Reservation {
        self.reservation
    }

    /// Makes [`add_tasks`](Self::add_tasks) and [`complete`](Self::complete) issue the ids in
    /// `reservation`, unless a task has one of them.
    pub fn set_reservation(&mut self, reservation: Reservation) {
        self.reservation = reservation.drop_if_used(&self.manager);
    }

    /// Applies `command` to the tasks, and records which of them it affects.
    ///
    /// # Errors
    ///
    /// The error from [`TaskManager::apply`].
    #[inline(always)]
    pub fn apply(&mut self, command: Command) -> Result<Outcome<'_>, Error> {
        let tracked_id = if self.stored_next_id.is_some() { command.id() } else { None };
        let outcome = self.manager.apply(command)?;
        if let Some(id) = tracked_id {
            self.dirty_ids.insert(id);
            if let Outcome::Added(next) = outcome {
                self.next_occurrences.insert(id, next);
            }
        }
        Ok(outcome)
    }

    /// Adds `tasks` under new ids, and returns those ids.
    pub fn add_tasks(&mut self, tasks: impl IntoIterator<Item = Task>) -> Vec<TaskId> {
        let ids = tasks.into_iter().map(|task| self.manager.add_task(task)).collect();
        self.move_to_reserved_ids(ids)
    }

    /// Completes task `id` on `today`, and returns the id of its next occurrence, if it has one.
    ///
    /// # Errors
    ///
    /// If the task does not exist.
    pub fn complete(&mut self, id: TaskId, today: Date) -> Result<Option<TaskId>, Error> {
        let completion = self.manager.complete(id, today)?;
        self.dirty_ids.insert(id);
        let Completion::Repeated { next, .. } = completion else { return Ok(None) };
        let next = self.move_to_reserved_ids(vec![next])[0];
        self.next_occurrences.insert(id, next);
        Ok(Some(next))
    }

    /// Whether task `id` was added after the list was decoded.
    pub(crate) fn is_added(&self, id: TaskId) -> bool {
        self.stored_next_id.is_none_or(|next_id| id >= next_id)
            || self.issued_reserved_ids.contains(&id)
    }

    /// Renumbers the newest tasks, whose consecutive ids are `ids`, and returns their new ids. They
    /// take reserved ids while there are any, and the manager issues the freed ids again.
    fn move_to_reserved_ids(&mut self, ids: Vec<TaskId>) -> Vec<TaskId> {
        let Some(&first_id) = ids.first() else { return ids };
        // A restored backup may predate the reservation. A higher id would raise its next id over
        // tasks that it has not received, and the next sync would renumber them all.
        let mut new_ids: Vec<_> =
            ids.iter().map_while(|_| self.reservation.take_id_below(first_id)).collect();
        if new_ids.is_empty() {
            return ids;
        }
        self.issued_reserved_ids.extend(&new_ids);
        let next_id = ids[ids.len() - new_ids.len()];
        new_ids.extend(ids.iter().take_while(|&&id| id < next_id));

        let tasks = mem::take(&mut self.manager).into_iter().map(|task| {
            match ids.binary_search(&task.id()) {
                Ok(index) => task.with_id(new_ids[index]),
                Err(_) => task,
            }
        });
        self.manager = TaskManager::restore(tasks, next_id).expect("no task has a reserved id");
        new_ids
    }
}
