use crate::{
    Completion, Date, Details, Error, Field, Outcome, Recurrence, Span, TaskId, TaskManager,
};

/// An operation on a [`TaskManager`], as data.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Command {
    /// See [`TaskManager::add`].
    Add(Details),
    /// See [`TaskManager::remove`].
    Remove(TaskId),
    /// See [`TaskManager::modify`].
    Modify(TaskId, Details),
    /// See [`TaskManager::set`].
    Set(TaskId, Field),
    /// See [`TaskManager::mark_completed`].
    MarkCompleted(TaskId),
    /// See [`TaskManager::get`].
    Get(TaskId),
    /// See [`TaskManager::is_overdue`].
    IsOverdue {
        /// The task's id.
        id: TaskId,
        /// The date to compare the due date with.
        today: Date,
    },
    /// See [`TaskManager::by_due`].
    ByDue,
    /// See [`TaskManager::by_priority`].
    ByPriority,
    /// See [`TaskManager::pending`].
    Pending,
    /// See [`TaskManager::overdue`].
    Overdue {
        /// The date to compare the due dates with.
        today: Date,
    },
    /// See [`TaskManager::reopen`].
    Reopen(TaskId),
    /// See [`TaskManager::complete`].
    Complete {
        /// The task to complete.
        id: TaskId,
        /// The day to record.
        today: Date,
    },
    /// See [`TaskManager::set_repeat`].
    SetRepeat {
        /// The task that is to repeat.
        id: TaskId,
        /// The interval between occurrences.
        span: Span,
        /// Its due date, if it has none.
        today: Date,
    },
    /// See [`TaskManager::end_repeat`].
    EndRepeat(TaskId),
    /// See [`TaskManager::postpone`].
    Postpone {
        /// The task to move.
        id: TaskId,
        /// The delay.
        span: Span,
        /// The earliest day to count from.
        today: Date,
    },
    /// See [`TaskManager::set_recurrence`].
    SetRecurrence {
        /// The task that is to repeat.
        id: TaskId,
        /// The repeat rule.
        recurrence: Recurrence,
        /// The earliest due date, if the task has neither a due date nor a wait date.
        today: Date,
    },
    /// See [`TaskManager::postpone_to`].
    PostponeTo {
        /// The task to move.
        id: TaskId,
        /// The new due date.
        due: Date,
        /// The earliest allowed date, if the task has no due date.
        today: Date,
    },
    /// See [`TaskManager::set_wait`].
    SetWait(TaskId, Option<Date>),
}

impl Command {
    /// The task that the command names, if it names one.
    pub const fn id(&self) -> Option<TaskId> {
        match *self {
            Self::Remove(id)
            | Self::Modify(id, _)
            | Self::Set(id, _)
            | Self::MarkCompleted(id)
            | Self::Get(id)
            | Self::IsOverdue { id, .. }
            | Self::Reopen(id)
            | Self::Complete { id, .. }
            | Self::SetRepeat { id, .. }
            | Self::EndRepeat(id)
            | Self::Postpone { id, .. }
            | Self::SetRecurrence { id, .. }
            | Self::PostponeTo { id, .. }
            | Self::SetWait(id, _) => Some(id),
            Self::Add(_)
            | Self::ByDue
            | Self::ByPriority
            | Self::Pending
            | Self::Overdue { .. } => None,
        }
    }

    /// Whether the command is read-only.
    pub const fn is_query(&self) -> bool {
        match self {
            Self::Add(_)
            | Self::Remove(_)
            | Self::Modify(..)
            | Self::Set(..)
            | Self::MarkCompleted(_)
            | Self::Reopen(_)
            | Self::Complete { .. }
            | Self::SetRepeat { .. }
            | Self::EndRepeat(_)
            | Self::Postpone { .. }
            | Self::SetRecurrence { .. }
            | Self::PostponeTo { .. }
            | Self::SetWait(..) => false,
            Self::Get(_)
            | Self::IsOverdue { .. }
            | Self::ByDue
            | Self::ByPriority
            | Self::Pending
            | Self::Overdue { .. } => true,
        }
    }
}

impl TaskManager {
    /// Runs a command, at the cost of the method that it names.
    ///
    /// # Errors
    ///
    /// The error from that method, such as [`Error::UnknownId`] if the task does not exist.
    #[inline(always)]
    pub fn apply(&mut self, command: Command) -> Result<Outcome<'_>, Error> {
        let changed = |changed| if changed { Outcome::Changed } else { Outcome::Unchanged };
        Ok(match command {
            Command::Add(details) => Outcome::Added(self.add(details)),
            Command::Remove(id) => self.remove(id).map(|_| Outcome::Changed)?,
            Command::Modify(id, details) => changed(self.modify(id, details)?),
            Command::Set(id, field) => changed(self.set(id, field)?),
            Command::MarkCompleted(id) => to_outcome(self.complete_on(id, None)?),
            Command::Reopen(id) => changed(self.reopen(id)?),
            Command::Complete { id, today } => to_outcome(self.complete(id, today)?),
            Command::SetRepeat { id, span, today } => changed(self.set_repeat(id, span, today)?),
            Command::SetRecurrence { id, recurrence, today } => {
                changed(self.set_recurrence(id, recurrence, today)?)
            }
            Command::EndRepeat(id) => changed(self.end_repeat(id)?),
            Command::Postpone { id, span, today } => changed(self.postpone(id, span, today)?),
            Command::PostponeTo { id, due, today } => {
                self.postpone_to(id, due, today).map(|()| Outcome::Changed)?
            }
            Command::SetWait(id, wait) => changed(self.set_wait(id, wait)?),
            Command::Get(_)
            | Command::IsOverdue { .. }
            | Command::ByDue
            | Command::ByPriority
            | Command::Pending
            | Command::Overdue { .. } => self.query(command)?,
        })
    }

    /// Runs a read-only command through a shared reference, such as a read lock's guard.
    ///
    /// # Errors
    ///
    /// [`Error::NotAQuery`] if `command` would change a task, and [`Error::UnknownId`] if its task
    /// does not exist.
    #[inline(always)]
    #[expect(clippy::needless_pass_by_value, reason = "the signature matches `apply`")]
    pub fn query(&self, command: Command) -> Result<Outcome<'_>, Error> {
        Ok(match command {
            Command::Get(id) => Outcome::Task(self.get(id).ok_or(Error::UnknownId(id))?),
            Command::IsOverdue { id, today } => Outcome::Overdue(self.is_overdue(id, today)?),
            Command::ByDue => Outcome::Listing(self.by_due()),
            Command::ByPriority => Outcome::Listing(self.by_priority()),
            Command::Pending => Outcome::Listing(self.pending()),
            Command::Overdue { today } => Outcome::Listing(self.overdue(today)),
            _ => return Err(Error::NotAQuery),
        })
    }
}

#[inline]
fn to_outcome(completion: Completion) -> Outcome<'static> {
    match completion {
        Completion::Unchanged => Outcome::Unchanged,
        Completion::Completed => Outcome::Changed,
        Completion::Repeated { next, .. } => Outcome::Added(next),
    }
}
