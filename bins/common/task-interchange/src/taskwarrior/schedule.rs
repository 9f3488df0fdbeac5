//! Recovers a repeat's schedule from Taskwarrior's template and children.
//!
//! Taskwarrior adds a fixed number of seconds for most periods, so its children drift off the
//! template's schedule at each clock change, leap day or short month.

use jiff::{SignedDuration, civil::DateTime};
use task_file::values::parse_span;
use taskmgr_core::{Date, Repeat, Span, Unit};

/// Maximum difference between a child's time and the scheduled time that it stands for.
const MAX_DRIFT: SignedDuration = SignedDuration::from_hours(2);

const MONTHS_PER_YEAR: u32 = 12;

/// Parses a `recur` value, such as `weekly`, `2days`, `P1M` or `24h`.
pub(super) fn parse_period(period: &str) -> Option<Span> {
    // After ISO 8601's `PT`, an `M` counts minutes and not months.
    let period = match period.strip_prefix("PT") {
        Some(time) => time.replace('M', "min"),
        None => period.trim_prefix('P').to_owned(),
    };
    let period = period.to_ascii_lowercase().replace(' ', "");
    let name = period.trim_start_matches(|c: char| c.is_ascii_digit());
    let count =
        || if name == period { Some(1) } else { period.trim_suffix(name).parse::<u32>().ok() };
    let units_per_day = match name {
        "sennight" => return Some(Span::new(count()?.checked_mul(2)?, Unit::Weeks)),
        "h" | "hr" | "hrs" | "hour" | "hours" => 24,
        "min" | "mins" | "minute" | "minutes" => 24 * 60,
        "" | "s" | "sec" | "secs" | "second" | "seconds" => 24 * 60 * 60,
        "m" if count()?.is_multiple_of(MONTHS_PER_YEAR) => {
            return Some(Span::new(count()? / MONTHS_PER_YEAR, Unit::Years));
        }
        _ => return parse_span(&period),
    };
    let count = count().filter(|count| count.is_multiple_of(units_per_day))?;
    Some(Span::new(count / units_per_day, Unit::Days))
}

/// Formats `span` as a `recur` value, if Taskwarrior has one for it.
pub(super) fn format_period(span: Span) -> Option<String> {
    Some(match (span.count, span.unit) {
        (1, Unit::Days) => "daily".into(),
        (1, Unit::BusinessDays) => "weekdays".into(),
        (1, Unit::Weeks) => "weekly".into(),
        (1, Unit::Months) => "monthly".into(),
        (1, Unit::Years) => "yearly".into(),
        (_, Unit::BusinessDays) => return None,
        (_, Unit::Days | Unit::Weeks) => span.to_string(),
        // Taskwarrior's `P3Y` is 1,095 days, and its `P2M` drops the time of day.
        (count, Unit::Months) => format!("{count}m"),
        (count, Unit::Years) => format!("{}m", count * MONTHS_PER_YEAR),
    })
}

/// Moves `child` to the time of day of `template`, if that is within `MAX_DRIFT`.
pub(super) fn remove_drift(child: DateTime, template: Option<DateTime>) -> DateTime {
    let Some(template) = template else { return child };
    let dates = [Ok(child.date()), child.date().yesterday(), child.date().tomorrow()];
    let mut scheduled = dates.into_iter().flatten().map(|date| date.to_datetime(template.time()));
    scheduled.find(|time| time.duration_since(child).abs() <= MAX_DRIFT).unwrap_or(child)
}

/// Returns the first scheduled date that is at least half an interval after `last_child`.
pub(super) fn find_date_after(repeat: Repeat, last_child: Date) -> Option<Date> {
    let Span { count, unit } = repeat.span();
    let unit_days = match unit {
        Unit::Days | Unit::BusinessDays => 1,
        Unit::Weeks => 7,
        Unit::Months => 30,
        Unit::Years => 365,
    };
    repeat.first_from(Span::new((count * unit_days).div_ceil(2), Unit::Days).after(last_child)?)
}

/// Returns the repeat for the pending child that is due on `due`, so that its next occurrence is
/// the first scheduled date well after `last_child`.
pub(super) fn continue_repeat(repeat: Repeat, due: Date, last_child: Date) -> Repeat {
    let next = find_date_after(repeat, last_child);
    if next == due.tomorrow().ok().and_then(|day| repeat.first_from(day)) {
        return repeat.rebased(due);
    }
    // A short month moves Taskwarrior's schedule permanently: 31 October, 30 November, 30 December.
    let is_by_month = matches!(repeat.span().unit, Unit::Months | Unit::Years);
    if is_by_month && repeat.start().day() > 28 && due == last_child && due.day() >= 28 {
        return repeat.with_start(due);
    }
    next.map_or(repeat, |next| repeat.with_start(next))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_period_uses_taskwarrior_meanings() {
        let cases = [
            ("sennight", "2w"),
            ("qrtr", "3m"),
            ("24h", "1d"),
            ("PT48H", "2d"),
            ("P1M", "1m"),
            ("86400", "1d"),
        ];
        for (period, expected) in cases {
            assert_eq!(parse_period(period).unwrap().to_string(), expected);
        }
        for period in ["12h", "PT30M", "often"] {
            assert_eq!(parse_period(period), None, "{period}");
        }
    }
}
