use crate::{Listing, Task, TaskId};

/// The result of a [`Command`](crate::Command). It may borrow the manager.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    /// A task was added with this id: a new task, or the next occurrence of a completed repeat.
    Added(TaskId),
    /// The task was changed or removed.
    Changed,
    /// The task already had the requested value.
    Unchanged,
    /// The requested task.
    Task(&'a Task),
    /// Whether the task is overdue.
    Overdue(bool),
    /// Task ids, in the requested order.
    Listing(Listing<'a>),
}

/// An [`Outcome`] that owns its data, and so can be stored or sent to another thread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum OwnedOutcome {
    /// A task was added with this id: a new task, or the next occurrence of a completed repeat.
    Added(TaskId),
    /// The task was changed or removed.
    Changed,
    /// The task already had the requested value.
    Unchanged,
    /// The requested task.
    Task(Task),
    /// Whether the task is overdue.
    Overdue(bool),
    /// Task ids, in the requested order.
    Listing(Vec<TaskId>),
}

impl Outcome<'_> {
    /// Copies the borrowed data. O(answer).
    pub fn into_owned(self) -> OwnedOutcome {
        match self {
            Self::Added(id) => OwnedOutcome::Added(id),
            Self::Changed => OwnedOutcome::Changed,
            Self::Unchanged => OwnedOutcome::Unchanged,
            Self::Task(task) => OwnedOutcome::Task(task.clone()),
            Self::Overdue(is_overdue) => OwnedOutcome::Overdue(is_overdue),
            Self::Listing(listing) => OwnedOutcome::Listing(listing.collect()),
        }
    }
}
