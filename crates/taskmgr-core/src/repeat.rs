use std::num::NonZeroU16;

use crate::{Date, Error, SOMEDAY, Span, Unit, calendar::to_business_day_number};

/// The number of earlier occurrences that are searched for a longer month: four years of months.
const MONTH_END_SEARCH_LIMIT: i64 = 48;

/// A task's schedule: either a start date and every multiple of a span after it, or one span after
/// each completion.
///
/// On a fixed schedule, each date is counted from the start, so a short month shifts no later date:
///
/// ```
/// # use taskmgr_core::{Date, Repeat};
/// let rent = Repeat::new("1m".parse()?, Date::constant(2027, 1, 31))?;
/// assert_eq!(rent.first_from(Date::constant(2027, 2, 1)), Some(Date::constant(2027, 2, 28)));
/// assert_eq!(rent.first_from(Date::constant(2027, 3, 1)), Some(Date::constant(2027, 3, 31)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Schedule")]
pub struct Repeat {
    // Not a `Span`: with a 16-bit count, a `Status` fits in 8 bytes.
    count: NonZeroU16,
    unit: Unit,
    is_after_completion: bool,
    start: Date,
}

impl Repeat {
    /// Creates the fixed schedule that begins on `start`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRepeat`] unless `span` counts 1 to 65,535 units.
    pub fn new(span: Span, start: Date) -> Result<Self, Error> {
        let count = u16::try_from(span.count).ok().and_then(NonZeroU16::new);
        let count = count.ok_or(Error::InvalidRepeat)?;
        Ok(Self { count, unit: span.unit, is_after_completion: false, start })
    }

    /// Creates a repeat that is first due on `start`, and then `span` after each completion.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRepeat`] unless `span` counts 1 to 65,535 units.
    pub fn after_completion(span: Span, start: Date) -> Result<Self, Error> {
        Ok(Self { is_after_completion: true, ..Self::new(span, start)? })
    }

    /// The interval between two scheduled dates, or between a completion and the next due date.
    pub fn span(self) -> Span {
        Span::new(self.count.get().into(), self.unit)
    }

    /// The first scheduled date.
    #[doc(alias = "anchor")]
    pub fn start(self) -> Date {
        self.start
    }

    /// Whether the span counts from each completion, and not from the start.
    pub fn is_after_completion(self) -> bool {
        self.is_after_completion
    }

    /// Returns the first scheduled date that is not before `day`, or `None` if that would exceed
    /// 9999-12-30. O(1).
    #[doc(alias = "next_on_or_after")]
    pub fn first_from(self, day: Date) -> Option<Date> {
        self.nth(self.count_dates_before(day))
    }

    /// Returns the last scheduled date that is not after `day`, if there is one. O(1).
    pub fn last_until(self, day: Date) -> Option<Date> {
        self.nth(self.count_dates_through(day).checked_sub(1)?)
    }

    /// Counts the scheduled dates that are after `from` and not after `to`. A repeat after
    /// completion has none. O(1).
    pub fn count_dates_between(self, from: Date, to: Date) -> u32 {
        if self.is_after_completion {
            return 0;
        }
        self.count_dates_through(to).saturating_sub(self.count_dates_through(from))
    }

    /// Returns a repeat with the same dates from `day` on, whose start is `day` if possible.
    ///
    /// A fixed schedule keeps its start if `day` is not a scheduled date, or was clamped to the end
    /// of a short month.
    #[must_use]
    pub fn rebased(self, day: Date) -> Self {
        let is_clamped = self.is_by_month() && day.day() != self.start.day();
        if self.is_after_completion || (self.first_from(day) == Some(day) && !is_clamped) {
            self.with_start(day)
        } else {
            self
        }
    }

    /// Returns a repeat of the same kind and span that starts on `start`.
    #[must_use]
    pub fn with_start(self, start: Date) -> Self {
        Self { start, ..self }
    }

    /// If the start is the last day of a short month, moves it back along the schedule to the end
    /// of the longest month, so that every later date is clamped to a month's last day.
    pub(crate) fn anchor_to_month_end(self) -> Self {
        if !self.is_by_month() || self.start != self.start.last_of_month() {
            return self;
        }
        let mut start = self.start;
        for steps in 1..=MONTH_END_SEARCH_LIMIT {
            let earlier = self.unit.add(-steps * i64::from(self.count.get()), self.start);
            if let Some(month_end) = earlier.map(Date::last_of_month)
                && month_end.day() > start.day()
            {
                start = month_end;
            }
        }
        self.with_start(start)
    }

    /// Returns the due date that follows `due` after a completion on `today`, and the number of
    /// scheduled dates that it skips.
    pub(crate) fn find_next(self, due: Date, today: Option<Date>) -> Option<(Date, u32)> {
        if self.is_after_completion {
            return Some((self.with_start(today.unwrap_or(due)).nth(1)?, 0));
        }
        let first = self.count_dates_through(due);
        let next = today.map_or(first, |today| first.max(self.count_dates_before(today)));
        Some((self.nth(next)?, next - first))
    }

    fn is_by_month(self) -> bool {
        matches!(self.unit, Unit::Months | Unit::Years)
    }

    fn nth(self, n: u32) -> Option<Date> {
        let units = i64::from(n) * i64::from(self.count.get());
        self.unit.add(units, self.start).filter(|&date| date != SOMEDAY)
    }

    fn count_dates_through(self, day: Date) -> u32 {
        self.count_dates_before(day.tomorrow().unwrap_or(SOMEDAY))
    }

    fn count_dates_before(self, day: Date) -> u32 {
        let years = i32::from(day.year() - self.start.year());
        let units = match self.unit {
            Unit::Days => (day - self.start).get_days(),
            Unit::BusinessDays => to_business_day_number(day) - to_business_day_number(self.start),
            Unit::Weeks => (day - self.start).get_days() / 7,
            Unit::Months => years * 12 + i32::from(day.month() - self.start.month()),
            Unit::Years => years,
        };
        // Every date with a lower index is before `day`, and every one with a higher index after it.
        let nearest = units.max(0).unsigned_abs() / u32::from(self.count.get());
        if self.nth(nearest).is_some_and(|date| date < day) { nearest + 1 } else { nearest }
    }
}
