//! The tasks of a state file, with a record of which lines have to be rewritten.

use std::collections::{BTreeMap, BTreeSet};

use cli_support::Format;
use taskmgr_core::{Command, Error, Outcome, Task, TaskId, TaskManager, Uid};

/// How to repeat a failed text merge with the merge driver.
pub(crate) const MERGE_HINT: &str = "to merge with the driver, run \
    `git config merge.tasks.driver \"tasks merge %O %A %B\"`, add the line `FILE merge=tasks` to \
    .gitattributes, and repeat the merge or pull after `git merge --abort`, `git rebase --abort` \
    or, if it was committed, `git reset --keep ORIG_HEAD`";

/// The state file format that `taskmgr` and `tasks` share.
pub const FORMAT: Format = Format { tool: "taskmgr", version: 4, conflict_hint: MERGE_HINT };

/// A [`TaskManager`] that tracks its changes, so that a save rewrites only the affected lines.
#[derive(Clone, Debug, Default)]
pub struct TaskList {
    pub(crate) manager: TaskManager,
    /// Whether the tasks came from a file. Otherwise no change needs to be tracked.
    pub(crate) is_tracking: bool,
    /// The tasks whose line may be out of date. New tasks need not be included.
    pub(crate) dirty_ids: BTreeSet<TaskId>,
    /// The next occurrence of each repeating task that was completed.
    pub(crate) next_occurrences: BTreeMap<TaskId, TaskId>,
    /// Each uid that the file stores, with the lowest id that has it. Sorted.
    pub(crate) stored_uids: Vec<(Uid, TaskId)>,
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
        let tracked_id = if self.is_tracking { command.id() } else { None };
        let outcome = self.manager.apply(command)?;
        if let Some(id) = tracked_id {
            self.dirty_ids.insert(id);
            if let Outcome::Added(next) = outcome {
                self.next_occurrences.insert(id, next);
            }
        }
        Ok(outcome)
    }

    /// Adds `task` under the next id, and returns that id.
    pub fn add_task(&mut self, task: Task) -> TaskId {
        self.manager.add_task(task)
    }

    /// Returns the id of the task that stores `uid` in the file.
    pub(crate) fn find_uid_owner(&self, uid: Uid) -> Option<TaskId> {
        let index = self.stored_uids.binary_search_by_key(&uid, |&(uid, _)| uid).ok()?;
        Some(self.stored_uids[index].1)
    }
}
