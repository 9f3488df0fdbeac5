use crate::{Incomplete, Planner};

/// The result of a [`Command`](crate::Command). It may borrow the planner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    /// A task was added at this index.
    Added(usize),
    /// The task's hours changed.
    Changed,
    /// The task already had those hours.
    Unchanged,
    /// The number of tasks with the requested status.
    Count(usize),
    /// The hours of the incomplete tasks.
    Incomplete(Incomplete<'a>),
    /// Every task.
    Tasks(&'a Planner),
}

/// An [`Outcome`] that owns its data, and so can be stored or sent to another thread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum OwnedOutcome {
    /// A task was added at this index.
    Added(usize),
    /// The task's hours changed.
    Changed,
    /// The task already had those hours.
    Unchanged,
    /// The number of tasks with the requested status.
    Count(usize),
    /// The hours of the incomplete tasks.
    Incomplete(Vec<i32>),
    /// The hours of every task.
    Tasks(Vec<i32>),
}

impl Outcome<'_> {
    /// Copies the borrowed data. O(answer).
    pub fn into_owned(self) -> OwnedOutcome {
        match self {
            Self::Added(index) => OwnedOutcome::Added(index),
            Self::Changed => OwnedOutcome::Changed,
            Self::Unchanged => OwnedOutcome::Unchanged,
            Self::Count(count) => OwnedOutcome::Count(count),
            Self::Incomplete(incomplete) => {
                // `for_each` uses the branchless `fold`, which `collect` does not.
                let mut hours = Vec::with_capacity(incomplete.len());
                incomplete.for_each(|task_hours| hours.push(task_hours));
                OwnedOutcome::Incomplete(hours)
            }
            Self::Tasks(planner) => OwnedOutcome::Tasks(planner.hours().to_vec()),
        }
    }
}
