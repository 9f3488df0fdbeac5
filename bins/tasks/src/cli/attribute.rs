//! The values that each attribute accepts.

use line_syntax::find_nearest;
use task_file::{
    Clock,
    dates::{self, WEEKDAYS},
    values::{PROJECT_PREFIX, parse_priority_level, parse_span},
};
use task_interchange::todo_txt::parse_priority_letter;
use taskmgr_core::{Recurrence, SOMEDAY};

use super::known_attributes::Key;
use crate::{
    error::ErrorKind,
    request::{Attributes, Setting},
};

/// Lists the date expressions that are words.
pub(crate) fn list_date_words() -> impl Iterator<Item = &'static str> {
    ["today", "tomorrow"].into_iter().chain(WEEKDAYS).chain(["yesterday", "eow", "eom", "eoy"])
}

impl Key {
    /// The keys that have an option, by the option's name.
    pub(super) const OPTIONS: [(&str, Self); 3] =
        [("due", Self::Due), ("priority", Self::Priority), ("every", Self::Every)];

    pub(super) fn from_option(name: &str) -> Option<Self> {
        Self::OPTIONS.iter().find(|(option, _)| *option == name).map(|&(_, key)| key)
    }

    /// Returns the one key that stands for all keys which set the same field.
    pub(super) fn to_field(self) -> Self {
        if matches!(self, Self::After | Self::Rec) { Self::Every } else { self }
    }

    /// Formats the word `key:value`.
    pub(super) fn format_word(self, value: &str) -> String {
        format!("{}:{value}", self.name())
    }

    pub(super) fn accepts(self, value: &str, clock: &Clock) -> bool {
        self.parse_value(value, clock, &mut Attributes::default()).is_ok()
    }

    /// Parses `value` into this key's field of `attributes`.
    pub(super) fn parse_value(
        self,
        value: &str,
        clock: &Clock,
        attributes: &mut Attributes,
    ) -> Result<(), ErrorKind> {
        if value.is_empty() {
            return Err(ErrorKind::MissingValue(self.name()));
        }
        let is_none = value.eq_ignore_ascii_case("none");
        let parse_date = || match dates::parse_date(value, clock) {
            _ if is_none => Ok(Some(Setting::Cleared)),
            Ok(date) => Ok(Some(Setting::Value(date))),
            Err(error) => Err(ErrorKind::InvalidDate(value.into(), error)),
        };
        match self {
            Self::Due => {
                attributes.due = parse_date()?;
                attributes.is_month_end = value.eq_ignore_ascii_case("eom");
            }
            Self::Wait => attributes.wait = parse_date()?,
            Self::Project if is_none => attributes.project = Some(Setting::Cleared),
            Self::Project => {
                attributes.project = Some(Setting::Value(format!("{PROJECT_PREFIX}{value}")));
            }
            Self::Priority => {
                let priority = if is_none { Some(0) } else { parse_priority(value) };
                attributes.priority =
                    Some(priority.ok_or_else(|| ErrorKind::InvalidPriority(value.into()))?);
            }
            _ if is_none => attributes.repeat = Some(Setting::Cleared),
            _ => {
                let recurrence = self.parse_recurrence(value);
                let recurrence =
                    recurrence.ok_or_else(|| ErrorKind::InvalidRepeat(value.into()))?;
                attributes.repeat = Some(Setting::Value(recurrence));
            }
        }
        Ok(())
    }

    fn parse_recurrence(self, value: &str) -> Option<Recurrence> {
        let recurrence = match (self, dates::parse_weekday(&value.to_ascii_lowercase())) {
            (Self::Every, Some(weekday)) => Recurrence::OnWeekday(weekday),
            (Self::Every, None) => Recurrence::Every(parse_span(value)?),
            (Self::Rec, _) if value.starts_with('+') => Recurrence::Every(parse_span(value)?),
            _ => Recurrence::AfterCompletion(parse_span(value)?),
        };
        recurrence.to_repeat(SOMEDAY).is_ok().then_some(recurrence)
    }

    /// Returns the valid value that `typed` is a misspelling or a paraphrase of.
    pub(super) fn correct_value(self, typed: &str, clock: &Clock) -> Option<String> {
        let lowercase = typed.to_ascii_lowercase().replace(' ', "");
        let word = lowercase.trim_prefix("next").trim_prefix("in");
        let value = match self {
            Self::Project => typed.to_owned(),
            _ if self.accepts(word, clock) => word.to_owned(),
            Self::Due | Self::Wait => match parse_span(word).filter(|_| !word.ends_with("ly")) {
                Some(span) => span.to_string(),
                None => find_nearest(word, list_date_words().filter(|date| date.len() > 3))?.into(),
            },
            Self::Priority => word.to_ascii_uppercase(),
            Self::Every | Self::After | Self::Rec => return None,
        };
        self.accepts(&value, clock).then_some(value)
    }
}

/// Parses a number, `H`, `M`, `L`, their full names, or any other todo.txt letter.
fn parse_priority(value: &str) -> Option<i32> {
    let is_full_name =
        ["high", "medium", "low"].iter().any(|name| value.eq_ignore_ascii_case(name));
    parse_priority_level(if is_full_name { &value[..1] } else { value })
        .or_else(|| parse_priority_letter(value))
        .or_else(|| value.parse().ok().filter(|&number| number >= 0))
}
