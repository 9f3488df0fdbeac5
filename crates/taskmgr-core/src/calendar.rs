//! The sentinel for "no date", and business day arithmetic.

use crate::Date;

/// The due date of a task that has none: the maximum date, so that it sorts last.
#[doc(alias = "NO_DUE_DATE")]
pub const SOMEDAY: Date = Date::MAX;

/// A Monday, from which business days are numbered.
const EPOCH: Date = Date::constant(2001, 1, 1);

/// Numbers the business days consecutively. A Saturday or a Sunday has its Friday's number.
pub(crate) fn to_business_day_number(date: Date) -> i32 {
    let days = (date - EPOCH).get_days();
    days.div_euclid(7) * 5 + days.rem_euclid(7).min(4)
}

pub(crate) fn is_weekend(date: Date) -> bool {
    date.weekday().to_monday_zero_offset() > 4
}

/// Returns the `count`th business day after `date`, or before it if `count` is negative.
pub(crate) fn add_business_days(date: Date, count: i64) -> Option<Date> {
    if count == 0 {
        return Some(date);
    }
    // Counting backwards from a weekend starts at the following Monday.
    let start = to_business_day_number(date) + i32::from(count < 0 && is_weekend(date));
    let number = i64::from(start) + count;
    let days = number.div_euclid(5) * 7 + number.rem_euclid(5);
    EPOCH.checked_add(jiff::Span::new().try_days(days).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn add_business_days_skips_weekends_in_both_directions() {
        let january = |day| Date::constant(2027, 1, day);
        // 8 January 2027 is a Friday.
        for (start, count, end) in [(8, 1, 11), (9, 1, 11), (10, 5, 15), (9, -1, 8), (11, -1, 8)] {
            assert_eq!(add_business_days(january(start), count), Some(january(end)));
        }
    }
}
