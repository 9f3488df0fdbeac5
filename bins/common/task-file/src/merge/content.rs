//! The fields of a task that a merge compares: all but its id and its uid.

use std::borrow::Cow;

use taskmgr_core::{Date, Details, Repeat, Status, Task, TaskId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Content<'a> {
    pub(super) title: Cow<'a, str>,
    pub(super) description: Cow<'a, str>,
    /// `Pending` or `Completed`. The repeat is merged with the due date.
    pub(super) status: Status,
    pub(super) due: Date,
    pub(super) repeat: Option<Repeat>,
    pub(super) priority: i32,
    pub(super) wait: Option<Date>,
    pub(super) created: Option<Date>,
}

impl<'a> Content<'a> {
    pub(super) fn of(task: &'a Task) -> Self {
        Self {
            title: task.title().into(),
            description: task.description().into(),
            status: if task.is_completed() { task.status() } else { Status::Pending },
            due: task.due(),
            repeat: task.repeat(),
            priority: task.priority(),
            wait: task.wait(),
            created: task.created(),
        }
    }

    pub(super) fn to_task(&self, id: TaskId) -> Task {
        let status = match (self.status, self.repeat) {
            (Status::Pending, Some(repeat)) => Status::Repeating(repeat),
            (status, _) => status,
        };
        let (title, description) = (self.title.clone().into(), self.description.clone().into());
        let details = Details { title, description, due: self.due, priority: self.priority };
        Task::with_status(id, details, status).with_wait(self.wait).with_created(self.created)
    }
}
