//! Date expressions, such as `2027-01-15`, `jan15`, `fri` or `2w`.

use jiff::civil::Weekday;
use taskmgr_core::{Date, SOMEDAY, Span, Unit};

use crate::{
    clock::{Clock, TimeZoneError},
    values::parse_span,
};

/// The names of the weekdays, from Monday.
pub const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// Maximum number of years between two leap days.
const MAX_LEAP_GAP: i16 = 8;

/// Why an expression is not a date. The message is a predicate that follows the expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    /// The expression has none of the supported forms.
    #[error("is not a date")]
    Unknown,
    /// The expression has three numbers, but the first is not a four-digit year.
    #[error("is an ambiguous date")]
    Ambiguous,
    /// The month or the day is out of range.
    #[error("is not a valid calendar date")]
    Nonexistent,
    /// The date is after the year 9999.
    #[error("exceeds the maximum date, 9999-12-31")]
    TooLate,
    /// The expression is relative, and today's date is unknown.
    #[error("needs today's date, but the time zone in TZ cannot be read")]
    TimeZone(#[from] TimeZoneError),
}

impl DateError {
    /// How to fix the error.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Unknown => {
                "write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday"
            }
            Self::Ambiguous => "write YYYY-MM-DD, with the four-digit year first",
            Self::Nonexistent => "the order is year, month, day",
            Self::TooLate => "write someday",
            Self::TimeZone(_) => TimeZoneError::HINT,
        }
    }
}

/// Parses any date expression. `clock` is read only for a relative one.
///
/// # Errors
///
/// If `text` is not a valid date expression.
#[inline(always)]
pub fn parse_date(text: &str, clock: &Clock) -> Result<Date, DateError> {
    parse_numeric_date(text).unwrap_or_else(|| Expression::parse(text)?.resolve_forward(clock))
}

/// Parses a date expression in which a weekday, a span or `jan15` counts back from today.
///
/// # Errors
///
/// If `text` is not a valid date expression.
pub fn parse_past_date(text: &str, clock: &Clock) -> Result<Date, DateError> {
    parse_numeric_date(text).unwrap_or_else(|| Expression::parse(text)?.resolve_backward(clock))
}

/// Whether `text` has the form of a date expression, without evaluating a relative one.
pub fn is_date_expression(text: &str) -> bool {
    parse_numeric_date(text).map_or_else(|| Expression::parse(text).is_ok(), |date| date.is_ok())
}

/// Parses three numbers joined by `-`, `/` or `.`. Returns `None` for any other form.
#[inline(always)]
pub fn parse_numeric_date(text: &str) -> Option<Result<Date, DateError>> {
    match parse_iso_date(text) {
        Some(date) => Some(Ok(date)),
        None => parse_numeric_date_slow(text),
    }
}

/// Parses a valid `YYYY-MM-DD`. Fixed digit offsets make this several times as fast as a split.
#[inline(always)]
pub fn parse_iso_date(text: &str) -> Option<Date> {
    let [y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1] = *text.as_bytes() else { return None };
    let digits = [y0, y1, y2, y3, m0, m1, d0, d1].map(|byte| byte.wrapping_sub(b'0'));
    if digits.iter().any(|&digit| digit > 9) {
        return None;
    }
    let pair = |index: usize| (digits[index] * 10 + digits[index + 1]).cast_signed();
    Date::new(i16::from(pair(0)) * 100 + i16::from(pair(2)), pair(4), pair(6)).ok()
}

/// Parses a weekday's lowercase name or its first three letters.
pub fn parse_weekday(word: &str) -> Option<Weekday> {
    find_name_number(word, &WEEKDAYS).map(|number| Weekday::Sunday.wrapping_add(number))
}

fn parse_numeric_date_slow(text: &str) -> Option<Result<Date, DateError>> {
    let year_len = text.find(['-', '/', '.'])?;
    let mut parts = text.split(char::from(text.as_bytes()[year_len]));
    let mut parse_part = || parse_digits(parts.next()?);
    let (year, month, day) = (parse_part()?, parse_part()?, parse_part()?);
    if parts.next().is_some() {
        return None;
    }
    if year_len != "YYYY".len() {
        return Some(Err(DateError::Ambiguous));
    }
    let date = || Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    Some(date().ok_or(DateError::Nonexistent))
}

/// Parses one to four digits.
fn parse_digits(part: &str) -> Option<i16> {
    let is_digits = part.len() <= "YYYY".len() && part.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits { part.parse().ok() } else { None }
}

/// A date expression that is not numeric.
#[derive(Clone, Copy)]
enum Expression {
    Someday,
    Yesterday,
    Today,
    Tomorrow,
    EndOfWeek,
    EndOfMonth,
    EndOfYear,
    Weekday(Weekday),
    Span(Span),
    MonthAndDay(i8, i8),
}

impl Expression {
    fn parse(text: &str) -> Result<Self, DateError> {
        let word = text.to_ascii_lowercase();
        match &*word {
            "someday" => Ok(Self::Someday),
            "yesterday" => Ok(Self::Yesterday),
            "today" => Ok(Self::Today),
            "tomorrow" => Ok(Self::Tomorrow),
            "eow" => Ok(Self::EndOfWeek),
            "eom" => Ok(Self::EndOfMonth),
            "eoy" => Ok(Self::EndOfYear),
            // A span with no count, such as `weekly`, reads as a repeat and not as a date.
            _ if word.contains(|c: char| c.is_ascii_digit())
                && let Some(span) = parse_span(&word) =>
            {
                Ok(Self::Span(span))
            }
            _ if let Some(weekday) = parse_weekday(&word) => Ok(Self::Weekday(weekday)),
            _ => parse_month_and_day(&word).ok_or(DateError::Unknown),
        }
    }

    fn resolve_forward(self, clock: &Clock) -> Result<Date, DateError> {
        let date = match self {
            Self::Someday => Some(SOMEDAY),
            Self::Yesterday => clock.today()?.yesterday().ok(),
            Self::Today => Some(clock.today()?),
            Self::Tomorrow => clock.today()?.tomorrow().ok(),
            Self::EndOfWeek => {
                let today = clock.today()?;
                let days = today.weekday().until(Weekday::Sunday).unsigned_abs();
                Span::new(days.into(), Unit::Days).after(today)
            }
            Self::EndOfMonth => Some(clock.today()?.last_of_month()),
            Self::EndOfYear => Some(clock.today()?.last_of_year()),
            Self::Weekday(weekday) => clock.today()?.nth_weekday(1, weekday).ok(),
            Self::Span(span) => span.after(clock.today()?),
            Self::MonthAndDay(month, day) => {
                let today = clock.today()?;
                let mut dates = list_nearby_dates(today.year(), month, day);
                return dates.find(|&date| date >= today).ok_or(DateError::Nonexistent);
            }
        };
        date.ok_or(DateError::TooLate)
    }

    fn resolve_backward(self, clock: &Clock) -> Result<Date, DateError> {
        let date = match self {
            Self::Weekday(weekday) => clock.today()?.nth_weekday(-1, weekday).ok(),
            Self::Span(span) => span.before(clock.today()?),
            Self::MonthAndDay(month, day) => {
                let today = clock.today()?;
                list_nearby_dates(today.year(), month, day).rfind(|&date| date <= today)
            }
            _ => return self.resolve_forward(clock),
        };
        date.ok_or(DateError::Nonexistent)
    }
}

/// Returns the 1-based index in `names` of `word`, which is a name or its first three letters.
fn find_name_number(word: &str, names: &[&str]) -> Option<i8> {
    let mut numbered = (1..).zip(names);
    numbered.find(|&(_, &name)| word == name || word == &name[..3]).map(|(number, _)| number)
}

/// Parses `jan15` or `15jan`.
fn parse_month_and_day(word: &str) -> Option<Expression> {
    let name = word.trim_matches(|c: char| c.is_ascii_digit());
    let day = word.strip_prefix(name).or_else(|| word.strip_suffix(name))?;
    Some(Expression::MonthAndDay(find_name_number(name, &MONTHS)?, day.parse().ok()?))
}

/// Lists the dates with `month` and `day` in the years around `year`, in ascending order.
fn list_nearby_dates(year: i16, month: i8, day: i8) -> impl DoubleEndedIterator<Item = Date> {
    let years = year - MAX_LEAP_GAP..=year + MAX_LEAP_GAP;
    years.filter_map(move |year| Date::new(year, month, day).ok())
}

#[cfg(test)]
mod tests {
    use jiff::tz::TimeZone;

    use super::*;

    fn create_monday_clock() -> Clock {
        Clock::Fixed(Date::constant(2027, 1, 4).to_zoned_datetime(TimeZone::UTC).unwrap())
    }

    #[test]
    fn relative_dates_resolve_forward_and_backward() {
        let cases = [
            ("yesterday", "2027-01-03", "2027-01-03"),
            ("Today", "2027-01-04", "2027-01-04"),
            ("tomorrow", "2027-01-05", "2027-01-05"),
            ("someday", "9999-12-31", "9999-12-31"),
            ("tue", "2027-01-05", "2026-12-29"),
            ("FRIDAY", "2027-01-08", "2027-01-01"),
            ("sun", "2027-01-10", "2027-01-03"),
            ("mon", "2027-01-11", "2026-12-28"),
            ("+0d", "2027-01-04", "2027-01-04"),
            ("3d", "2027-01-07", "2027-01-01"),
            ("5b", "2027-01-11", "2026-12-28"),
            ("+2W", "2027-01-18", "2026-12-21"),
            ("3weeks", "2027-01-25", "2026-12-14"),
            ("1m", "2027-02-04", "2026-12-04"),
            ("+1y", "2028-01-04", "2026-01-04"),
            ("eow", "2027-01-10", "2027-01-10"),
            ("eom", "2027-01-31", "2027-01-31"),
            ("eoy", "2027-12-31", "2027-12-31"),
            ("jan4", "2027-01-04", "2027-01-04"),
            ("Jan15", "2027-01-15", "2026-01-15"),
            ("03january", "2028-01-03", "2027-01-03"),
            ("29feb", "2028-02-29", "2024-02-29"),
        ];
        let clock = create_monday_clock();
        for (word, forward, backward) in cases {
            assert_eq!(parse_date(word, &clock).unwrap().to_string(), forward, "{word}");
            assert_eq!(parse_past_date(word, &clock).unwrap().to_string(), backward, "{word}");
        }
    }

    #[test]
    fn iso_fast_path_matches_slow_path() {
        for valid in ["2028-02-29", "0000-01-01", "9999-12-31"] {
            assert_eq!(parse_iso_date(valid), valid.parse().ok());
            for (index, c) in
                (0..valid.len()).flat_map(|index| (' '..='~').map(move |c| (index, c)))
            {
                let text = format!("{}{c}{}", &valid[..index], &valid[index + 1..]);
                assert_eq!(parse_numeric_date(&text), parse_numeric_date_slow(&text), "{text}");
            }
        }
    }

    #[test]
    fn parse_date_reports_cause() {
        let parse = |word| parse_date(word, &create_monday_clock());
        for word in [
            "", "+d", "++3d", "-3d", "+3", "fr", "frid", "+я", "jan", "1jan2", "jan-1", "jan2027",
            "weekly",
        ] {
            assert_eq!(parse(word), Err(DateError::Unknown), "{word}");
        }
        for word in ["+3000000d", "+4000000000w", "8000y"] {
            assert_eq!(parse(word), Err(DateError::TooLate), "{word}");
        }
        for word in ["feb30", "0jan"] {
            assert_eq!(parse(word), Err(DateError::Nonexistent), "{word}");
        }
    }
}
