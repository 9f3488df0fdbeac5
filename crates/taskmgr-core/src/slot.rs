use crate::{Task, TaskId};

/// An element of the task vector: a task, or the id of a removed one.
#[derive(Clone, Debug)]
pub(crate) enum Slot {
    Task(Task),
    Tombstone(TaskId),
}

impl Slot {
    pub(crate) fn id(&self) -> TaskId {
        match self {
            Self::Task(task) => task.id(),
            Self::Tombstone(id) => *id,
        }
    }

    pub(crate) fn task(&self) -> Option<&Task> {
        match self {
            Self::Task(task) => Some(task),
            Self::Tombstone(_) => None,
        }
    }

    pub(crate) fn into_task(self) -> Option<Task> {
        match self {
            Self::Task(task) => Some(task),
            Self::Tombstone(_) => None,
        }
    }
}
