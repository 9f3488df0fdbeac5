use crate::{Date, TaskId};

/// Why a [`TaskManager`](crate::TaskManager) rejected an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Error {
    /// The id was never issued, or its task was removed.
    #[error("no task has id {0}")]
    UnknownId(TaskId),
    /// Only a pending task can repeat or be postponed.
    #[error("task {0} is completed")]
    Completed(TaskId),
    /// A task that repeats cannot be due [`SOMEDAY`](crate::SOMEDAY).
    #[error("task {0} repeats, so it needs a due date")]
    RepeatNeedsDate(TaskId),
    /// The span is zero, or too long for a repeat.
    #[error("the count of a repeat's span is outside the range 1 to 65535")]
    InvalidRepeat,
    /// The task's new due date would be out of range.
    #[error("due date of task {0} exceeds 9999-12-30")]
    TooLate(TaskId),
    /// The date to postpone a task to is not later than its current one.
    #[error("cannot postpone task {id} to {due}, which is not after {current}")]
    NotLater {
        /// The task's id.
        id: TaskId,
        /// The requested due date.
        due: Date,
        /// The task's due date, or today if it has none.
        current: Date,
    },
    /// The task is not due on the weekday of its requested repeat.
    #[error("task {id} is due on {}, which is not the repeat's weekday", due.strftime("%A %F"))]
    WeekdayMismatch {
        /// The task's id.
        id: TaskId,
        /// The task's due date.
        due: Date,
    },
    /// [`TaskManager::query`](crate::TaskManager::query) received a command that changes a task.
    #[error("`query` requires a read-only command, but received a change")]
    NotAQuery,
}

/// Why [`TaskManager::restore`](crate::TaskManager::restore) rejected its tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// Two tasks have this id.
    #[error("two tasks have id {0}")]
    DuplicateId(TaskId),
    /// A task's id is not positive, or not below the next id.
    #[error("task id {id} is not positive and below the next id, {next_id}")]
    InvalidId {
        /// The task's id.
        id: TaskId,
        /// The id that the manager was to issue next.
        next_id: TaskId,
    },
    /// The next id is not positive, or more than one above [`TaskId::MAX_RESTORED`].
    #[error("the next id, {0}, is outside the range 1 to {max}", max = TaskId::MAX_RESTORED.get() + 1)]
    InvalidNextId(TaskId),
}
