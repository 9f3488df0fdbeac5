//! The spellings of spans, priorities, statuses, tags and notes.

use taskmgr_core::{Date, Repeat, Span, Task, Unit};

/// The separator between the notes in a description.
pub const NOTE_SEPARATOR: &str = "; ";
/// The prefix of the word in a title that names the task's project.
pub const PROJECT_PREFIX: &str = "project:";
/// The names of priorities 1, 2 and 3.
pub const PRIORITY_LEVELS: [&str; 3] = ["H", "M", "L"];

/// The names that can follow a count, and the span of one of each.
const PERIODS: [(&[&str], Span); 10] = [
    (&["d", "day", "days", "daily"], Span::new(1, Unit::Days)),
    (&["b", "weekday", "weekdays"], Span::new(1, Unit::BusinessDays)),
    (&["w", "wk", "wks", "week", "weeks", "weekly"], Span::new(1, Unit::Weeks)),
    (&["biweekly", "fortnight", "fortnightly"], Span::new(2, Unit::Weeks)),
    (
        &["m", "mo", "mos", "mth", "mths", "mnths", "month", "months", "monthly"],
        Span::new(1, Unit::Months),
    ),
    (&["bimonthly"], Span::new(2, Unit::Months)),
    (
        &["q", "qtr", "qtrs", "qrtr", "qrtrs", "quarter", "quarters", "quarterly"],
        Span::new(3, Unit::Months),
    ),
    (&["semiannual"], Span::new(6, Unit::Months)),
    (
        &["y", "yr", "yrs", "year", "years", "yearly", "annual", "annually"],
        Span::new(1, Unit::Years),
    ),
    (&["biannual", "biyearly"], Span::new(2, Unit::Years)),
];

/// Parses an optional `+`, an optional count and a period, as in `3d`, `2weeks` or `quarterly`.
pub fn parse_span(text: &str) -> Option<Span> {
    let text = text.trim_prefix('+').to_ascii_lowercase();
    let name = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let count: u32 = if name == text { 1 } else { text.trim_suffix(name).parse().ok()? };
    let (_, period) = PERIODS.iter().find(|(names, _)| names.contains(&name))?;
    Some(Span::new(count.checked_mul(period.count)?, period.unit))
}

/// Parses `H`, `M` or `L`, in either case, as 1, 2 or 3.
pub fn parse_priority_level(text: &str) -> Option<i32> {
    let mut levels = (1..).zip(PRIORITY_LEVELS);
    levels.find(|(_, level)| text.eq_ignore_ascii_case(level)).map(|(priority, _)| priority)
}

/// A sort key that puts the most urgent priority first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PriorityRank {
    /// Any priority but 0.
    Set(i32),
    /// Priority 0, which is none.
    Unset,
}

impl From<i32> for PriorityRank {
    fn from(priority: i32) -> Self {
        if priority == 0 { Self::Unset } else { Self::Set(priority) }
    }
}

/// The part of a repeat that does not depend on its dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    span: Span,
    is_after_completion: bool,
}

/// Returns the interval of `repeat`, if there is a repeat.
pub fn to_interval(repeat: Option<Repeat>) -> Option<Interval> {
    repeat.map(|repeat| Interval {
        span: repeat.span(),
        is_after_completion: repeat.is_after_completion(),
    })
}

/// Returns `completed`, `overdue` or `pending`. A task is overdue only if `today` is given.
pub fn format_status(task: &Task, today: Option<Date>) -> &'static str {
    if task.is_completed() {
        "completed"
    } else if today.is_some_and(|today| task.is_overdue(today)) {
        "overdue"
    } else {
        "pending"
    }
}

/// Whether `word` is a `+tag` or an `@context`.
pub fn is_tag(word: &str) -> bool {
    word.strip_prefix(['+', '@'])
        .is_some_and(|name| name.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

/// Returns the name in a `project:NAME` word.
pub fn parse_project(word: &str) -> Option<&str> {
    word.strip_prefix(PROJECT_PREFIX).filter(|name| !name.is_empty())
}

/// Lists the distinct tags, contexts and projects in `title`, without trailing punctuation.
pub fn list_labels(title: &str) -> Vec<&str> {
    let words =
        title.split_whitespace().map(|word| word.trim_end_matches([',', '.', ';', '!', '?']));
    let mut labels: Vec<_> =
        words.filter(|word| is_tag(word) || parse_project(word).is_some()).collect();
    if labels.len() > 1 {
        let mut seen = std::collections::HashSet::new();
        labels.retain(|label| seen.insert(*label));
    }
    labels
}

/// Splits `description` into its notes.
pub fn split_notes(description: &str) -> impl Iterator<Item = &str> {
    description.split(NOTE_SEPARATOR).filter(|note| !note.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_span_accepts_letters_and_names() {
        let cases = [
            ("2days", "2d"),
            ("+3Weeks", "3w"),
            ("1mo", "1m"),
            ("quarterly", "3m"),
            ("weekdays", "1b"),
        ];
        for (text, expected) in cases {
            assert_eq!(parse_span(text).unwrap().to_string(), expected);
        }
        for text in ["", "3", "-1d", "1min", "mon", "4294967295q"] {
            assert_eq!(parse_span(text), None, "{text}");
        }
    }

    #[test]
    fn is_tag_requires_sigil_and_name() {
        assert!(["+a", "@дом", "+2027"].into_iter().all(is_tag));
        assert!(!["+", "++", "a@b", "@ "].into_iter().any(is_tag));
    }
}
