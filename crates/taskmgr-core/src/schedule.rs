//! The operations of a [`TaskManager`] that apply the scheduling rules.

use crate::{
    Date, Details, Error, Recurrence, Repeat, SOMEDAY, Span, Status, Task, TaskId, TaskManager,
};

/// The result of completing a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Completion {
    /// The task was already completed.
    Unchanged,
    /// The task was completed, and has no next occurrence.
    Completed,
    /// The task was completed, and its repeat moved to a new task.
    Repeated {
        /// The id of the new task.
        next: TaskId,
        /// The number of scheduled dates between the two tasks' due dates.
        skipped: u32,
    },
}

impl TaskManager {
    /// Marks a task completed, and returns whether it was pending. O(log n), amortised.
    ///
    /// Unlike [`complete`](Self::complete), this needs no clock: it records no date, a fixed repeat
    /// skips no date, and a repeat after completion counts from the due date.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist.
    #[inline]
    pub fn mark_completed(&mut self, id: TaskId) -> Result<bool, Error> {
        Ok(self.complete_on(id, None)? != Completion::Unchanged)
    }

    /// Completes a task on `today`. O(log n), amortised.
    ///
    /// A repeat moves to a new task with the same text and priority. On a fixed schedule, that task
    /// is due on the first scheduled date that is after this task's due date and not before
    /// `today`. Otherwise it is due one span after `today`. A wait date keeps its distance from the
    /// due date, but one after the due date applies to this task only. If the next date would exceed
    /// 9999-12-30, the repeat ends.
    ///
    /// ```
    /// # use taskmgr_core::{Completion, Date, Details, TaskManager};
    /// let mut manager = TaskManager::new();
    /// let thursday = Date::constant(2027, 1, 7);
    /// let bins = manager.add(Details::new("Bins", thursday));
    /// manager.set_repeat(bins, "1w".parse()?, thursday)?;
    ///
    /// let next = manager.next_id();
    /// let nine_days_late = Date::constant(2027, 1, 16);
    /// assert_eq!(manager.complete(bins, nine_days_late)?, Completion::Repeated { next, skipped: 1 });
    /// assert_eq!(manager.get(next).unwrap().due(), Date::constant(2027, 1, 21));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist.
    pub fn complete(&mut self, id: TaskId, today: Date) -> Result<Completion, Error> {
        self.complete_on(id, Some(today))
    }

    /// Makes a task repeat on a fixed schedule from its due date, and returns whether it changed.
    /// O(log n), amortised.
    ///
    /// This is [`set_recurrence`](Self::set_recurrence) with [`Recurrence::Every`].
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`], [`Error::Completed`], [`Error::InvalidRepeat`] or
    /// [`Error::RepeatNeedsDate`].
    pub fn set_repeat(&mut self, id: TaskId, span: Span, today: Date) -> Result<bool, Error> {
        self.set_recurrence(id, Recurrence::Every(span), today)
    }

    /// Makes a task repeat, and returns whether it changed. O(log n), amortised.
    ///
    /// A task with no due date becomes due on its wait date, or else `today`, or on the first later
    /// day that `recurrence` allows. A task that already has this recurrence keeps its schedule.
    ///
    /// ```
    /// # use taskmgr_core::{Date, Details, Recurrence, TaskManager};
    /// let mut manager = TaskManager::new();
    /// let due = Date::constant(2026, 12, 1);
    /// let haircut = manager.add(Details::new("Haircut", due));
    /// manager.set_recurrence(haircut, Recurrence::AfterCompletion("6w".parse()?), due)?;
    /// manager.complete(haircut, Date::constant(2027, 1, 7))?;
    /// assert_eq!(manager.pending().tasks().next().unwrap().due(), Date::constant(2027, 2, 18));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`], [`Error::Completed`], [`Error::InvalidRepeat`],
    /// [`Error::WeekdayMismatch`], or [`Error::RepeatNeedsDate`] if the first date is [`SOMEDAY`].
    pub fn set_recurrence(
        &mut self,
        id: TaskId,
        recurrence: Recurrence,
        today: Date,
    ) -> Result<bool, Error> {
        self.update(id, |task| {
            require_pending(task)?;
            let due = match task.due() {
                SOMEDAY => recurrence.find_first_date(task.wait().unwrap_or(today)),
                due => due,
            };
            let repeat = recurrence.to_repeat(due)?;
            if due == SOMEDAY {
                return Err(Error::RepeatNeedsDate(id));
            }
            if let Some(current) = task.repeat()
                && recurrence.describes(current)
            {
                return Ok(false);
            }
            if matches!(recurrence, Recurrence::OnWeekday(weekday) if weekday != due.weekday()) {
                return Err(Error::WeekdayMismatch { id, due });
            }
            task.reschedule(due);
            Ok(task.set_status(Status::Repeating(repeat)))
        })
    }

    /// Removes a task's repeat, and returns whether it had one. O(log n).
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist.
    pub fn end_repeat(&mut self, id: TaskId) -> Result<bool, Error> {
        self.update(id, |task| Ok(task.repeat().is_some() && task.set_status(Status::Pending)))
    }

    /// Sets or clears a task's wait date, and returns whether it changed. O(log n).
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist.
    pub fn set_wait(&mut self, id: TaskId, wait: Option<Date>) -> Result<bool, Error> {
        self.update(id, |task| Ok(task.set_wait(wait)))
    }

    /// Delays a task's due date by `span`, and returns whether it changed. O(log n), amortised.
    ///
    /// The span counts from `today` if the due date is past or absent. A wait date moves by the
    /// same number of days. A repeat keeps its schedule, so only this occurrence moves.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`], [`Error::Completed`] or [`Error::TooLate`].
    #[doc(alias = "defer")]
    pub fn postpone(&mut self, id: TaskId, span: Span, today: Date) -> Result<bool, Error> {
        self.update(id, |task| {
            require_pending(task)?;
            let start = get_due_or(task, today).max(today);
            postpone_task(task, span.after(start).unwrap_or(SOMEDAY), today)
        })
    }

    /// Delays a task's due date to `due`. O(log n), amortised.
    ///
    /// A wait date moves by the same number of days, counted from `today` if the task had no due
    /// date. A repeat keeps its schedule, so only this occurrence moves.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`], [`Error::Completed`], [`Error::TooLate`], or [`Error::NotLater`] if
    /// `due` is not after the task's due date, or is before `today` for a task that has none.
    pub fn postpone_to(&mut self, id: TaskId, due: Date, today: Date) -> Result<(), Error> {
        let postponed = self.update(id, |task| {
            require_pending(task)?;
            let current = get_due_or(task, today);
            if due < current || due == task.due() && due != SOMEDAY {
                return Err(Error::NotLater { id, due, current });
            }
            postpone_task(task, due, today)
        });
        postponed.map(drop)
    }

    /// Completes task `id`, on `today` if the caller has a clock.
    #[inline]
    pub(crate) fn complete_on(
        &mut self,
        id: TaskId,
        today: Option<Date>,
    ) -> Result<Completion, Error> {
        let mut repeat = None;
        let was_pending = self.update(id, |task| {
            repeat = task.repeat();
            Ok(!task.is_completed() && task.set_status(Status::Completed(today)))
        })?;
        match repeat.and_then(|repeat| self.add_next_occurrence(id, repeat, today)) {
            Some(completion) => Ok(completion),
            None if was_pending => Ok(Completion::Completed),
            None => Ok(Completion::Unchanged),
        }
    }

    #[cold]
    fn add_next_occurrence(
        &mut self,
        id: TaskId,
        repeat: Repeat,
        today: Option<Date>,
    ) -> Option<Completion> {
        let task = self.get(id)?;
        let (due, skipped) = repeat.find_next(task.due(), today)?;
        let wait = task.wait().filter(|&wait| wait <= task.due());
        let wait = wait.map(|wait| wait.saturating_add(due - task.due()));
        let (details, status) =
            (Details { due, ..task.details() }, Status::Repeating(repeat.rebased(due)));
        let next = self.add_task(Task::with_status(id, details, status).with_wait(wait));
        Some(Completion::Repeated { next, skipped })
    }
}

fn require_pending(task: &Task) -> Result<(), Error> {
    if task.is_completed() { Err(Error::Completed(task.id())) } else { Ok(()) }
}

fn get_due_or(task: &Task, default: Date) -> Date {
    if task.due() == SOMEDAY { default } else { task.due() }
}

fn postpone_task(task: &mut Task, due: Date, today: Date) -> Result<bool, Error> {
    if due == SOMEDAY {
        return Err(Error::TooLate(task.id()));
    }
    let delay = due - get_due_or(task, today);
    task.set_wait(task.wait().map(|wait| wait.saturating_add(delay)));
    Ok(task.reschedule(due))
}
