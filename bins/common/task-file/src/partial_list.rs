//! Reads some tasks of a state file, without decoding the others.

use std::collections::BTreeSet;

use line_syntax::Diagnostic;
use state_file::Document;
use taskmgr_core::{Error, Task, TaskId, TaskManager};

use crate::list::TaskList;

/// The requested tasks of a list. It can be neither iterated nor saved.
#[derive(Debug, Default)]
pub struct PartialList(TaskManager);

impl PartialList {
    /// Validates `document`, and decodes the tasks with `ids`.
    ///
    /// # Errors
    ///
    /// If the file is malformed or ambiguous.
    pub fn decode(document: &Document<'_>, ids: &[TaskId]) -> Result<Self, Diagnostic> {
        let ids = BTreeSet::from_iter(ids);
        Ok(Self(TaskList::decode_where(document, |id| ids.contains(&id))?.manager))
    }

    /// Returns a task that was requested.
    ///
    /// # Errors
    ///
    /// If there is no such task.
    pub fn get_task(&self, id: TaskId) -> Result<&Task, Error> {
        self.0.get(id).ok_or(Error::UnknownId(id))
    }
}
