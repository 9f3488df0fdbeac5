use std::{fmt, str::FromStr};

use crate::{Date, calendar::add_business_days};

/// The error for a string that is not a [`Span`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a span such as 3d, 5b, 2w, 1m or 1y")]
pub struct ParseSpanError;

/// The unit of a [`Span`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Unit {
    /// Written `d`.
    Days,
    /// Written `w`.
    Weeks,
    /// Written `m`.
    Months,
    /// Written `y`.
    Years,
    /// Monday to Friday. Written `b`.
    BusinessDays,
}

impl Unit {
    const ALL: [Self; 5] = [Self::Days, Self::BusinessDays, Self::Weeks, Self::Months, Self::Years];

    fn letter(self) -> char {
        match self {
            Self::Days => 'd',
            Self::Weeks => 'w',
            Self::Months => 'm',
            Self::Years => 'y',
            Self::BusinessDays => 'b',
        }
    }

    /// Adds `count` units to `date`. The day is clamped to the last day of a shorter month.
    pub(crate) fn add(self, count: i64, date: Date) -> Option<Date> {
        let span = match self {
            Self::Days => jiff::Span::new().try_days(count),
            Self::Weeks => jiff::Span::new().try_weeks(count),
            Self::Months => jiff::Span::new().try_months(count),
            Self::Years => jiff::Span::new().try_years(count),
            Self::BusinessDays => return add_business_days(date, count),
        };
        date.checked_add(span.ok()?).ok()
    }
}

/// A calendar duration, written `3d`, `5b`, `2w`, `1m` or `1y`.
///
/// ```
/// # use taskmgr_core::{Date, Span, Unit};
/// let month: Span = "1m".parse()?;
/// assert_eq!(month, Span::new(1, Unit::Months));
/// assert_eq!(month.after(Date::constant(2027, 1, 31)), Some(Date::constant(2027, 2, 28)));
/// # Ok::<(), taskmgr_core::ParseSpanError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Duration", alias = "Interval")]
pub struct Span {
    /// The number of units.
    pub count: u32,
    /// The unit.
    pub unit: Unit,
}

impl Span {
    /// Creates a span of `count` times `unit`.
    pub const fn new(count: u32, unit: Unit) -> Self {
        Self { count, unit }
    }

    /// Adds this span to `date`. Returns `None` if the result is out of range.
    #[doc(alias = "checked_add")]
    pub fn after(self, date: Date) -> Option<Date> {
        self.unit.add(self.count.into(), date)
    }

    /// Subtracts this span from `date`. Returns `None` if the result is out of range.
    #[doc(alias = "checked_sub")]
    pub fn before(self, date: Date) -> Option<Date> {
        self.unit.add(-i64::from(self.count), date)
    }
}

/// Parses an optional `+`, the count, and the unit's letter in either case.
impl FromStr for Span {
    type Err = ParseSpanError;

    fn from_str(text: &str) -> Result<Self, ParseSpanError> {
        for unit in Unit::ALL {
            if let Some(count) = text.strip_suffix(|c: char| c.eq_ignore_ascii_case(&unit.letter()))
            {
                return Ok(Self::new(count.parse().or(Err(ParseSpanError))?, unit));
            }
        }
        Err(ParseSpanError)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, self.unit.letter())
    }
}
