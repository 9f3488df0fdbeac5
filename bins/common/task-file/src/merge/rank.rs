//! The order of preference between two values of a field. The lower rank is kept.

use std::cmp::Reverse;

use taskmgr_core::{Date, Repeat, Span, Status};

/// A due date and its repeat, which are merged as one field.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Schedule {
    pub(super) due: Date,
    pub(super) repeat: Option<Repeat>,
}

/// An optional value that ranks after every present one if it is absent.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PresentFirst<T> {
    Present(T),
    Absent,
}

impl<T> From<Option<T>> for PresentFirst<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Self::Present)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum StatusRank {
    Completed(PresentFirst<Date>),
    Pending,
}

impl From<Status> for StatusRank {
    fn from(status: Status) -> Self {
        match status {
            Status::Completed(day) => Self::Completed(day.into()),
            Status::Pending | Status::Repeating(_) => Self::Pending,
        }
    }
}

/// Prefers the schedule that repeats, and then the earlier one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EarlierSchedule {
    is_one_off: bool,
    due: Date,
    repeat: Option<RepeatRank>,
}

impl From<Schedule> for EarlierSchedule {
    fn from(Schedule { due, repeat }: Schedule) -> Self {
        Self { is_one_off: repeat.is_none(), due, repeat: repeat.map(RepeatRank::from) }
    }
}

/// Prefers the later schedule, and then the one that repeats.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LaterSchedule {
    due: Reverse<Date>,
    repeat: PresentFirst<RepeatRank>,
}

impl From<Schedule> for LaterSchedule {
    fn from(Schedule { due, repeat }: Schedule) -> Self {
        Self { due: Reverse(due), repeat: repeat.map(RepeatRank::from).into() }
    }
}

/// An arbitrary total order, so that every machine breaks a tie in the same way.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RepeatRank {
    unit: u8,
    count: u32,
    is_after_completion: bool,
    start: Date,
}

impl From<Repeat> for RepeatRank {
    fn from(repeat: Repeat) -> Self {
        let Span { count, unit } = repeat.span();
        let is_after_completion = repeat.is_after_completion();
        Self { unit: unit as u8, count, is_after_completion, start: repeat.start() }
    }
}
