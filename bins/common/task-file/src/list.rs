//! The tasks of a state file, with a record of which lines have to be rewritten.

use std::collections::{BTreeMap, BTreeSet};

use state_file::Format;
use taskmgr_core::{Command, Error, Outcome, TaskId, TaskManager, Uid};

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
    /// The reserved ids that new tasks took, which are below `stored_next_id`.
    pub(crate) issued_reserved_ids: BTreeSet<TaskId>,
}

impl TaskList {
    /// The tasks.
    #[inline]
    pub fn manager(&self) -> &TaskManager {
        &self.manager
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

    /// Whether task `id` was added after the list was decoded.
    pub(crate) fn is_added(&self, id: TaskId) -> bool {
        self.stored_next_id.is_none_or(|next_id| id >= next_id)
            || self.issued_reserved_ids.contains(&id)
    }
}
