use jiff::civil::Weekday;

use crate::{Date, Error, Repeat, SOMEDAY, Span, Unit, calendar::is_weekend};

/// A repeat rule with no start date, for
/// [`TaskManager::set_recurrence`](crate::TaskManager::set_recurrence).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Recurrence {
    /// A fixed schedule from the due date.
    Every(Span),
    /// One span after each completion.
    AfterCompletion(Span),
    /// Weekly on this day, which must be the weekday of the due date. Serialized as 1 for Monday
    /// to 7 for Sunday.
    OnWeekday(#[cfg_attr(feature = "serde", serde(with = "weekday_number"))] Weekday),
    /// A fixed schedule from the due date, which stays on the last day of the month if the due date
    /// is one and the span counts months or years.
    MonthEnd(Span),
}

impl Recurrence {
    /// The time between two occurrences.
    pub fn span(self) -> Span {
        match self {
            Self::Every(span) | Self::AfterCompletion(span) | Self::MonthEnd(span) => span,
            Self::OnWeekday(_) => Span::new(1, Unit::Weeks),
        }
    }

    /// Whether `repeat` follows this rule.
    pub fn describes(self, repeat: Repeat) -> bool {
        let is_after_completion = matches!(self, Self::AfterCompletion(_));
        let has_matching_start = match self {
            Self::Every(_) | Self::AfterCompletion(_) => true,
            Self::OnWeekday(weekday) => repeat.start().weekday() == weekday,
            Self::MonthEnd(_) => repeat.anchor_to_month_end() == repeat,
        };
        repeat.span() == self.span()
            && repeat.is_after_completion() == is_after_completion
            && has_matching_start
    }

    /// Creates the repeat whose first date is `start`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRepeat`] unless the span counts 1 to 65,535 units.
    pub fn to_repeat(self, start: Date) -> Result<Repeat, Error> {
        match self {
            Self::Every(_) | Self::OnWeekday(_) => Repeat::new(self.span(), start),
            Self::AfterCompletion(span) => Repeat::after_completion(span, start),
            Self::MonthEnd(span) => Repeat::new(span, start).map(Repeat::anchor_to_month_end),
        }
    }

    /// Returns the first date from `earliest` on which this rule can start, or [`SOMEDAY`] if there
    /// is none.
    pub fn find_first_date(self, earliest: Date) -> Date {
        let weekday = match self {
            Self::OnWeekday(weekday) if weekday != earliest.weekday() => weekday,
            _ if self.span().unit == Unit::BusinessDays && is_weekend(earliest) => Weekday::Monday,
            _ => return earliest,
        };
        earliest.nth_weekday(1, weekday).unwrap_or(SOMEDAY)
    }
}

#[cfg(feature = "serde")]
mod weekday_number {
    use jiff::civil::Weekday;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(super) fn serialize<S: Serializer>(weekday: &Weekday, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_i8(weekday.to_monday_one_offset())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Weekday, D::Error> {
        Weekday::from_monday_one_offset(i8::deserialize(from)?).map_err(Error::custom)
    }
}
