//! Schedules computed by iterating over the calendar one day at a time, with no date arithmetic.

use std::iter;

use taskmgr_core::{Date, SOMEDAY, Span, Unit, jiff::civil::Weekday};

/// The model's repeat, with its start as it was first set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Schedule {
    pub(crate) span: Span,
    pub(crate) start: Date,
    pub(crate) is_after_completion: bool,
    pub(crate) is_month_end: bool,
}

impl Schedule {
    pub(crate) fn fixed(span: Span, start: Date) -> Self {
        Self { span, start, is_after_completion: false, is_month_end: false }
    }

    pub(crate) fn iterate_dates(self) -> impl Iterator<Item = Date> {
        let Self { span, start, is_month_end, .. } = self;
        let day_of_month = if is_month_end { 31 } else { start.day() };
        let is_day_of_month = move |day: &Date| day.day() == day_of_month.min(day.days_in_month());
        let once_per_unit = iterate_days(start).filter(move |day| match span.unit {
            Unit::Days => true,
            Unit::BusinessDays => *day == start || is_business_day(*day),
            Unit::Weeks => day.weekday() == start.weekday(),
            Unit::Months => is_day_of_month(day),
            Unit::Years => day.month() == start.month() && is_day_of_month(day),
        });
        once_per_unit.step_by(span.count as usize).filter(|&day| day != SOMEDAY)
    }
}

pub(crate) fn iterate_days(start: Date) -> impl Iterator<Item = Date> {
    iter::successors(Some(start), |day| day.tomorrow().ok())
}

pub(crate) fn is_business_day(day: Date) -> bool {
    !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday)
}
