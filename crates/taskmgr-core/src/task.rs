use std::mem;

use crate::{Date, Error, Repeat, SOMEDAY, TaskId, Text, Uid};

/// The four fields of a task that the original problem has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Details {
    /// Any text.
    pub title: Text,
    /// Any text, or none.
    pub description: Text,
    /// The last day on which the task is not overdue.
    pub due: Date,
    /// Lower numbers are listed first.
    pub priority: i32,
}

impl Details {
    /// Creates details with no description and priority 0.
    ///
    /// ```
    /// # use taskmgr_core::{Date, Details};
    /// let due = Date::constant(2027, 4, 15);
    /// let urgent = Details { priority: -1, ..Details::new("File taxes", due) };
    /// assert_eq!(urgent.description, "");
    /// ```
    pub fn new(title: impl Into<Text>, due: Date) -> Self {
        Self { title: title.into(), description: Text::default(), due, priority: 0 }
    }
}

/// A new value for one of a task's [`Details`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Field {
    /// See [`Details::title`].
    Title(Text),
    /// See [`Details::description`].
    Description(Text),
    /// See [`Details::due`].
    Due(Date),
    /// See [`Details::priority`].
    Priority(i32),
}

/// The status of a task. Only a pending task has a repeat, and only a completed task has a
/// completion date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Pending, with no repeat.
    Pending,
    /// Pending. Completing it adds the next occurrence.
    Repeating(Repeat),
    /// Completed, on this date if it was recorded.
    Completed(Option<Date>),
}

/// A task with its id and status.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    id: TaskId,
    title: Text,
    description: Text,
    due: Date,
    priority: i32,
    status: Status,
    /// Boxed, so that a task without these fields stays small. Never `Some` of the default.
    metadata: Option<Box<Metadata>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Metadata {
    wait: Option<Date>,
    created: Option<Date>,
    uid: Option<Uid>,
}

impl Task {
    /// Creates a task for [`TaskManager::restore`](crate::TaskManager::restore).
    pub fn new(id: TaskId, details: Details, completed: bool) -> Self {
        let status = if completed { Status::Completed(None) } else { Status::Pending };
        Self::with_status(id, details, status)
    }

    /// Creates a task that may repeat or have a completion date. A task that is due [`SOMEDAY`]
    /// cannot repeat, so its repeat is dropped.
    #[inline]
    pub fn with_status(id: TaskId, details: Details, status: Status) -> Self {
        let Details { title, description, due, priority } = details;
        let status = match status {
            Status::Repeating(_) if due == SOMEDAY => Status::Pending,
            Status::Repeating(repeat) if repeat.is_after_completion() => {
                Status::Repeating(repeat.with_start(due))
            }
            _ => status,
        };
        Self { id, title, description, due, priority, status, metadata: None }
    }

    /// Replaces the id.
    #[must_use]
    #[inline]
    pub fn with_id(mut self, id: TaskId) -> Self {
        self.id = id;
        self
    }

    /// Replaces the wait date.
    #[must_use]
    pub fn with_wait(mut self, wait: Option<Date>) -> Self {
        self.set_wait(wait);
        self
    }

    /// Replaces the creation date.
    #[must_use]
    pub fn with_created(mut self, created: Option<Date>) -> Self {
        self.set_metadata(Metadata { created, ..self.get_metadata() });
        self
    }

    /// Replaces the uid.
    #[must_use]
    pub fn with_uid(mut self, uid: Option<Uid>) -> Self {
        self.set_metadata(Metadata { uid, ..self.get_metadata() });
        self
    }

    /// The task's id.
    pub fn id(&self) -> TaskId {
        self.id
    }

    /// A copy of the task's details, to change and pass to
    /// [`TaskManager::modify`](crate::TaskManager::modify).
    pub fn details(&self) -> Details {
        let (title, description) = (self.title.clone(), self.description.clone());
        Details { title, description, due: self.due, priority: self.priority }
    }

    /// The task's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The task's description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The day on which the task is due.
    pub fn due(&self) -> Date {
        self.due
    }

    /// The task's priority. Lower numbers are listed first.
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// Whether the task was marked completed.
    pub fn is_completed(&self) -> bool {
        matches!(self.status, Status::Completed(_))
    }

    /// Whether the task is pending, repeating or completed.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The day on which the task was completed, if it is and that was recorded.
    pub fn completed_on(&self) -> Option<Date> {
        match self.status {
            Status::Completed(day) => day,
            Status::Pending | Status::Repeating(_) => None,
        }
    }

    /// The task's schedule, if it repeats.
    pub fn repeat(&self) -> Option<Repeat> {
        match self.status {
            Status::Repeating(repeat) => Some(repeat),
            Status::Pending | Status::Completed(_) => None,
        }
    }

    /// The first day on which the task is no longer waiting, if it has one.
    #[doc(alias = "threshold")]
    pub fn wait(&self) -> Option<Date> {
        self.get_metadata().wait
    }

    /// The day on which the task was created, if that was recorded.
    pub fn created(&self) -> Option<Date> {
        self.get_metadata().created
    }

    /// The task's uid, if one was stored.
    pub fn uid(&self) -> Option<Uid> {
        self.get_metadata().uid
    }

    /// Whether the task is pending and its wait date is after `today`. Listings include such tasks.
    pub fn is_waiting(&self, today: Date) -> bool {
        !self.is_completed() && self.wait().is_some_and(|wait| wait > today)
    }

    /// Whether the task is pending and due strictly before `today`.
    #[inline]
    pub fn is_overdue(&self, today: Date) -> bool {
        !self.is_completed() && self.due < today
    }

    /// Each of these setters returns whether the task changed.
    pub(crate) fn set(&mut self, field: Field) -> Result<bool, Error> {
        Ok(match field {
            Field::Title(title) => assign(&mut self.title, title),
            Field::Description(description) => assign(&mut self.description, description),
            Field::Due(due) => self.set_due(due)?,
            Field::Priority(priority) => assign(&mut self.priority, priority),
        })
    }

    pub(crate) fn set_details(&mut self, details: Details) -> Result<bool, Error> {
        // The due date is set first, because only it can be rejected.
        let changes = [
            self.set_due(details.due)?,
            assign(&mut self.title, details.title),
            assign(&mut self.description, details.description),
            assign(&mut self.priority, details.priority),
        ];
        Ok(changes.contains(&true))
    }

    /// A new date restarts a repeat's schedule.
    pub(crate) fn set_due(&mut self, due: Date) -> Result<bool, Error> {
        if let Status::Repeating(repeat) = &mut self.status
            && due != self.due
        {
            if due == SOMEDAY {
                return Err(Error::RepeatNeedsDate(self.id));
            }
            *repeat = repeat.with_start(due);
        }
        Ok(assign(&mut self.due, due))
    }

    /// Sets the due date of this occurrence, and keeps the repeat's schedule.
    pub(crate) fn reschedule(&mut self, due: Date) -> bool {
        if let Status::Repeating(repeat) = &mut self.status {
            *repeat = repeat.rebased(due);
        }
        assign(&mut self.due, due)
    }

    pub(crate) fn set_status(&mut self, status: Status) -> bool {
        assign(&mut self.status, status)
    }

    pub(crate) fn set_wait(&mut self, wait: Option<Date>) -> bool {
        self.set_metadata(Metadata { wait, ..self.get_metadata() })
    }

    fn get_metadata(&self) -> Metadata {
        self.metadata.as_deref().copied().unwrap_or_default()
    }

    fn set_metadata(&mut self, metadata: Metadata) -> bool {
        if metadata == self.get_metadata() {
            return false;
        }
        self.metadata = (metadata != Metadata::default()).then(|| Box::new(metadata));
        true
    }
}

impl From<Task> for Details {
    fn from(task: Task) -> Self {
        let Task { title, description, due, priority, .. } = task;
        Self { title, description, due, priority }
    }
}

fn assign<T: PartialEq>(target: &mut T, value: T) -> bool {
    mem::replace(target, value) != *target
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn status_and_metadata_take_two_words() {
        assert_eq!(size_of::<Task>(), size_of::<(TaskId, Details, u64, usize)>());
    }
}
