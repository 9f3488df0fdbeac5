//! A naive task list: the oracle of the tests and the baseline of the benchmarks.

pub(crate) mod calendar;

use calendar::{Schedule, is_business_day, iterate_days};
use taskmgr_core::{Command, Date, Details, Error, Field, Recurrence, SOMEDAY, Span, TaskId, Unit};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) id: TaskId,
    pub(crate) details: Details,
    pub(crate) completed: bool,
    pub(crate) completed_on: Option<Date>,
    pub(crate) repeat: Option<Schedule>,
    pub(crate) wait: Option<Date>,
}

impl Row {
    fn is_overdue(&self, today: Date) -> bool {
        !self.completed && self.details.due < today
    }

    fn set_details(&mut self, details: Details) -> Result<(), Error> {
        if let Some(schedule) = &mut self.repeat
            && details.due != self.details.due
        {
            (details.due != SOMEDAY).ok_or(Error::RepeatNeedsDate(self.id))?;
            *schedule = Schedule { start: details.due, is_month_end: false, ..*schedule };
        }
        self.details = details;
        Ok(())
    }

    fn set(&mut self, field: Field) -> Result<(), Error> {
        let details = self.details.clone();
        self.set_details(match field {
            Field::Title(title) => Details { title, ..details },
            Field::Description(description) => Details { description, ..details },
            Field::Due(due) => Details { due, ..details },
            Field::Priority(priority) => Details { priority, ..details },
        })
    }

    fn set_recurrence(&mut self, recurrence: Recurrence, today: Date) -> Result<(), Error> {
        let (id, span) = (self.id, recurrence.span());
        (!self.completed).ok_or(Error::Completed(id))?;
        (1..=65_535).contains(&span.count).ok_or(Error::InvalidRepeat)?;
        let is_on_weekday = |day: Date| match recurrence {
            Recurrence::OnWeekday(weekday) => day.weekday() == weekday,
            _ => true,
        };
        let mut due = self.details.due;
        if due == SOMEDAY {
            let mut days = iterate_days(self.wait.unwrap_or(today));
            let is_allowed = |&day: &Date| {
                is_on_weekday(day) && (span.unit != Unit::BusinessDays || is_business_day(day))
            };
            due = days
                .find(is_allowed)
                .filter(|&day| day != SOMEDAY)
                .ok_or(Error::RepeatNeedsDate(id))?;
        }
        let is_after_completion = matches!(recurrence, Recurrence::AfterCompletion(_));
        if self.repeat.is_some_and(|old| {
            (old.span, old.is_after_completion) == (span, is_after_completion)
                && is_on_weekday(old.start)
        }) {
            return Ok(());
        }
        is_on_weekday(due).ok_or(Error::WeekdayMismatch { id, due })?;
        self.details.due = due;
        self.repeat = Some(Schedule { is_after_completion, ..Schedule::fixed(span, due) });
        Ok(())
    }

    fn postpone(&mut self, span: Span, today: Date) -> Result<(), Error> {
        let due = self.details.due;
        let from = if due < today || due == SOMEDAY { today } else { due };
        self.move_due_date(span.after(from).unwrap_or(SOMEDAY), today)
    }

    fn postpone_to(&mut self, due: Date, today: Date) -> Result<(), Error> {
        let (id, has_due) = (self.id, self.details.due != SOMEDAY);
        let current = if has_due { self.details.due } else { today };
        let is_later = if has_due { due > current } else { due >= current };
        (self.completed || is_later).ok_or(Error::NotLater { id, due, current })?;
        self.move_due_date(due, today)
    }

    fn move_due_date(&mut self, due: Date, today: Date) -> Result<(), Error> {
        (!self.completed).ok_or(Error::Completed(self.id))?;
        (due != SOMEDAY).ok_or(Error::TooLate(self.id))?;
        let old = if self.details.due == SOMEDAY { today } else { self.details.due };
        self.wait = self.wait.map(|wait| wait.saturating_add(due - old));
        self.details.due = due;
        if let Some(schedule) = self.repeat.as_mut().filter(|repeat| repeat.is_after_completion) {
            schedule.start = due;
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Answer {
    Rejected(Error),
    Added(TaskId),
    Changed(bool),
    Task(Row),
    Overdue(bool),
    Ids(Vec<TaskId>),
}

#[derive(Default)]
pub(crate) struct Model {
    pub(crate) rows: Vec<Row>,
    added: i64,
}

impl Model {
    pub(crate) fn apply(&mut self, command: Command) -> Answer {
        match command {
            Command::Add(details) => Answer::Added(self.add(details, None, None)),
            Command::Remove(id) => self.with_row(id, |rows, index| {
                rows.remove(index);
                Answer::Changed(true)
            }),
            Command::Modify(id, details) => self.change(id, |row| row.set_details(details)),
            Command::Set(id, field) => self.change(id, |row| row.set(field)),
            Command::MarkCompleted(id) => self.complete(id, None),
            Command::Complete { id, today } => self.complete(id, Some(today)),
            Command::Reopen(id) => self.change(id, |row| {
                row.completed = false;
                row.completed_on = None;
                Ok(())
            }),
            Command::SetRepeat { id, span, today } => {
                self.change(id, |row| row.set_recurrence(Recurrence::Every(span), today))
            }
            Command::SetRecurrence { id, recurrence, today } => {
                self.change(id, |row| row.set_recurrence(recurrence, today))
            }
            Command::PostponeTo { id, due, today } => {
                self.change(id, |row| row.postpone_to(due, today))
            }
            Command::SetWait(id, wait) => self.change(id, |row| {
                row.wait = wait;
                Ok(())
            }),
            Command::EndRepeat(id) => self.change(id, |row| {
                row.repeat = None;
                Ok(())
            }),
            Command::Postpone { id, span, today } => {
                self.change(id, |row| row.postpone(span, today))
            }
            Command::Get(id) => self.with_row(id, |rows, index| Answer::Task(rows[index].clone())),
            Command::IsOverdue { id, today } => {
                self.with_row(id, |rows, index| Answer::Overdue(rows[index].is_overdue(today)))
            }
            Command::ByDue => self.list(|row| Some(row.details.due)),
            Command::ByPriority => self.list(|row| Some(row.details.priority)),
            Command::Pending => self.list(|row| (!row.completed).then_some(row.details.due)),
            Command::Overdue { today } => {
                self.list(|row| row.is_overdue(today).then_some(row.details.due))
            }
            _ => panic!("the model lacks {command:?}"),
        }
    }

    fn with_row(&mut self, id: TaskId, act: impl FnOnce(&mut Vec<Row>, usize) -> Answer) -> Answer {
        let found = self.rows.iter().position(|row| row.id == id);
        found.map_or(Answer::Rejected(Error::UnknownId(id)), |index| act(&mut self.rows, index))
    }

    fn change(&mut self, id: TaskId, change: impl FnOnce(&mut Row) -> Result<(), Error>) -> Answer {
        self.with_row(id, |rows, index| {
            let before = rows[index].clone();
            match change(&mut rows[index]) {
                Ok(()) => Answer::Changed(rows[index] != before),
                Err(error) => Answer::Rejected(error),
            }
        })
    }

    fn add(&mut self, details: Details, repeat: Option<Schedule>, wait: Option<Date>) -> TaskId {
        self.added += 1;
        let id = TaskId::new(self.added);
        self.rows.push(Row { id, details, completed: false, completed_on: None, repeat, wait });
        id
    }

    fn complete(&mut self, id: TaskId, today: Option<Date>) -> Answer {
        let mut repeating = None;
        let answer = self.change(id, |row| {
            if !row.completed {
                row.completed = true;
                row.completed_on = today;
                repeating = row.repeat.take().map(|repeat| (repeat, row.details.clone(), row.wait));
            }
            Ok(())
        });
        let Some((mut schedule, details, wait)) = repeating else { return answer };
        let due = if schedule.is_after_completion {
            schedule.start = today.unwrap_or(details.due);
            schedule.iterate_dates().nth(1).inspect(|&due| schedule.start = due)
        } else {
            let is_next =
                |&date: &Date| date > details.due && today.is_none_or(|today| date >= today);
            schedule.iterate_dates().find(is_next)
        };
        let Some(due) = due else { return answer };
        let wait = match wait {
            Some(wait) if wait <= details.due => Some(wait.saturating_add(due - details.due)),
            _ => None,
        };
        Answer::Added(self.add(Details { due, ..details }, Some(schedule), wait))
    }

    /// The rows that have a key, sorted by it.
    fn list<K: Ord>(&self, key: impl Fn(&Row) -> Option<K>) -> Answer {
        let mut keyed: Vec<_> =
            self.rows.iter().filter_map(|row| Some((key(row)?, row.id))).collect();
        keyed.sort();
        Answer::Ids(keyed.into_iter().map(|(_, id)| id).collect())
    }
}
