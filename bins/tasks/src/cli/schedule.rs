//! Parses `postpone` and `done`, which take ids and a date.

use task_file::{
    Clock,
    dates::{self, DateError, is_date_expression},
    values::parse_span,
};
use taskmgr_core::Date;

use super::{
    ids::{is_id_like, parse_ids},
    known_attributes::Key,
};
use crate::{
    error::{CliError, ErrorKind, Purpose},
    request::{Change, Command, Delay},
};

pub(super) fn parse_postpone(words: &[String], clock: &Clock) -> Result<Command, CliError> {
    let (id_words, delay) = split_ids(words);
    let ids = parse_ids(id_words)?;
    // `weeks` alone is not a span here, because in `postpone 4 3 weeks` the 3 is not an id.
    let has_count = delay.contains(|c: char| c.is_ascii_digit()) || delay.ends_with("ly");
    let delay = match (parse_span(&delay), dates::parse_date(delay.trim_prefix("due:"), clock)) {
        (Some(span), _) if has_count => Delay::By(span),
        (_, Ok(date)) => Delay::Until(date),
        (_, Err(DateError::Unknown)) => {
            return Err(build_invalid_delay_error(id_words, &delay, clock));
        }
        (_, Err(error)) => return Err(ErrorKind::InvalidDate(delay.into(), error).into()),
    };
    Ok(Command::Change(ids, Change::Postpone(delay)))
}

pub(super) fn parse_done(
    words: &[String],
    on: Option<&String>,
    clock: &Clock,
) -> Result<Command, CliError> {
    let (id_words, rest) = split_ids(words);
    if on.is_none() && is_date_expression(&rest) {
        let corrected = ["done", &id_words.join(","), "--on", &rest].map(String::from);
        return Err(ErrorKind::InvalidId(rest.into()).suggest(Purpose::Correction, corrected));
    }
    if !rest.is_empty() && parse_ids(id_words).is_ok() {
        // Taskwarrior's `done` takes an annotation.
        let note = ["note".into(), id_words.join(",")]
            .into_iter()
            .chain(words[id_words.len()..].iter().cloned());
        return Err(
            ErrorKind::InvalidId((&words[id_words.len()]).into()).suggest(Purpose::AddNote, note)
        );
    }
    let ids = parse_ids(words)?;
    let date = on.map(|text| parse_past_date(text, clock)).transpose()?;
    if let Some(date) = date
        && date > clock.today()?
    {
        return Err(ErrorKind::FutureCompletion(date).into());
    }
    Ok(Command::Change(ids, Change::Complete(date)))
}

/// Parses an option's date, in which a weekday, a span or `jan15` counts back from today.
pub(super) fn parse_past_date(text: &str, clock: &Clock) -> Result<Date, CliError> {
    dates::parse_past_date(text, clock)
        .map_err(|error| ErrorKind::InvalidDate(text.into(), error).into())
}

/// Splits `words` into the leading ids and the remaining text. The first word always counts as an id.
fn split_ids(words: &[String]) -> (&[String], String) {
    let id_count = words.iter().take_while(|word| is_id_like(word)).count();
    let (ids, rest) = words.split_at(id_count.max(1).min(words.len()));
    (ids, rest.join(" "))
}

fn build_invalid_delay_error(ids: &[String], typed: &str, clock: &Clock) -> CliError {
    let kind = if typed.is_empty() {
        ErrorKind::MissingDelay
    } else {
        ErrorKind::InvalidDelay(typed.into())
    };
    let to_arguments = |ids: &[String], delay: String| ["postpone".into(), ids.join(","), delay];

    // In `postpone 4 3 days` and `postpone 4 3`, the last number is the span's count.
    let unit = if typed.is_empty() { "days" } else { typed };
    if let [ids @ .., count] = ids
        && !ids.is_empty()
        && let Some(span) = parse_span(&format!("{count}{unit}"))
    {
        return kind.suggest(Purpose::Correction, to_arguments(ids, span.to_string()));
    }
    match Key::Due.correct_value(typed, clock) {
        Some(delay) => kind.suggest(Purpose::Correction, to_arguments(ids, delay)),
        None => kind.into(),
    }
}
