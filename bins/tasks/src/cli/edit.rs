//! Parses `edit`, which takes only attributes and tags.

use std::collections::HashMap;

use task_file::{Clock, dates::is_date_expression, values::is_tag};

use super::{
    arguments::is_help_flag,
    command_kind::CommandKind,
    command_line::{CliOption, CommandLine},
    ids::{is_id_list, parse_ids},
    known_attributes::{AttributeWord, Key},
    words::WordKind,
};
use crate::{
    error::{CliError, ErrorKind, Purpose},
    request::{Attributes, Change, Command, TagEdit, TextEdit},
};

pub(super) fn parse_edit(line: &CommandLine, clock: &Clock) -> Result<Command, CliError> {
    let ids = parse_ids(line.ids.as_slice())?;
    let parsed = line.parse_words(clock)?;
    let (tags, text_indexes) = parse_tags(line, &parsed.other_indexes)?;
    if !text_indexes.is_empty() || !line.text.is_empty() {
        return Err(build_text_error(line, &text_indexes, clock));
    }
    let attributes = parsed.attributes;
    if attributes == Attributes::default() && tags == TagEdit::default() {
        let example = line.replace_words(0..0, &["due:fri", "pri:1"]);
        return Err(
            ErrorKind::MissingChange(line.command.name()).suggest(Purpose::Example, example)
        );
    }
    Ok(Command::Change(ids, Change::Edit(TextEdit::Tags(tags), attributes)))
}

/// Converts `-tag` to `+tag`, and `-@context` to `@context`.
pub(super) fn parse_negated_tag(word: &str) -> Option<String> {
    let name = word.strip_prefix('-').filter(|name| !is_help_flag(word) && !is_date_span(name))?;
    let tag = if name.starts_with(['@', '+']) { name.to_owned() } else { format!("+{name}") };
    Some(tag).filter(|tag| is_single_tag(tag))
}

fn is_single_tag(word: &str) -> bool {
    is_tag(word) && !word.contains(char::is_whitespace)
}

fn is_date_span(word: &str) -> bool {
    word.trim_prefix('+').starts_with(|c: char| c.is_ascii_digit()) && is_date_expression(word)
}

/// Parses the words at `indexes` that are tags, and returns the remaining indexes.
fn parse_tags(line: &CommandLine, indexes: &[usize]) -> Result<(TagEdit, Vec<usize>), CliError> {
    let (mut tags, mut text_indexes) = (TagEdit::default(), Vec::new());
    // The first word about each tag.
    let mut first_indexes = HashMap::new();
    for &index in indexes {
        let word = &line.words[index];
        let subject = if matches!(line.classify_word(index), WordKind::Hyphenated) {
            let tag =
                parse_negated_tag(word).ok_or_else(|| line.build_hyphenated_word_error(index))?;
            tags.removed.push(tag.clone());
            tag
        } else if word.starts_with('+') && is_date_span(word) {
            let postpone = ["postpone"].into_iter().chain(line.ids.as_deref()).chain([&word[1..]]);
            let error = ErrorKind::DateAsTag(word.into()).suggest(Purpose::Postpone, postpone);
            return Err(line.suggest_text(error, index));
        } else if is_single_tag(word) {
            tags.added.push(word.clone());
            word.clone()
        } else {
            text_indexes.push(index);
            continue;
        };
        let first = *first_indexes.entry(subject).or_insert(index);
        if line.words[first] != line.words[index] {
            return Err(line.build_conflict_error(first, index));
        }
    }
    Ok((tags, text_indexes))
}

/// Creates the error for the words at `indexes`, and any after `--`, which are text.
fn build_text_error(line: &CommandLine, indexes: &[usize], clock: &Clock) -> CliError {
    let words: Vec<_> = indexes.iter().map(|&index| &*line.words[index]).collect();
    let text = words.join(" ");
    if text.starts_with('/') && text.matches('/').count() >= 3 {
        let show = ["show"].into_iter().chain(line.ids.as_deref());
        return ErrorKind::Substitution(text.into()).suggest(Purpose::ShowTitle, show);
    }
    let mut error = CliError::from(ErrorKind::TextInEdit);
    // `edit 1 -due fri` has an option with one hyphen, and not a tag.
    let previous = indexes.first().and_then(|first| first.checked_sub(1));
    if let Some(index) =
        previous.filter(|&index| matches!(line.classify_word(index), WordKind::Hyphenated))
    {
        let option = format!("-{}", line.words[index]);
        return error
            .suggest(Purpose::Correction, line.replace_words(index..index + 1, &[&option]));
    }
    if line.text.is_empty()
        && let Some(corrected) = correct_text(line, indexes, &words, clock)
    {
        error = error.suggest(Purpose::Correction, corrected.to_arguments());
    }
    let append = line.with_command(CommandKind::Append);
    // `append` would read a leading number as a second id, unless it follows `--`.
    let append = match indexes.iter().find(|&&index| is_id_list(&line.words[index])) {
        Some(&index) => append.move_to_text(index),
        None => append.to_arguments(),
    };
    if !words
        .iter()
        .copied()
        .chain(line.text.iter().map(String::as_str))
        .all(|word| is_tag(word) || word.contains(':'))
    {
        error = error
            .suggest(Purpose::ReplaceTitle, line.with_command(CommandKind::Rename).to_arguments());
    }
    error.suggest(Purpose::AppendToTitle, append)
}

/// Reinterprets `words`, which are at `indexes`, as the rest of a description, as ids, or as the
/// attribute that they spell.
fn correct_text(
    line: &CommandLine,
    indexes: &[usize],
    words: &[&str],
    clock: &Clock,
) -> Option<CommandLine> {
    let mut corrected = line.clone();
    let kept =
        line.words.iter().enumerate().filter(|(index, _)| indexes.binary_search(index).is_err());
    corrected.words = kept.map(|(_, word)| word.clone()).collect();
    if let Some(CliOption::Description(description)) = corrected.options.last_mut() {
        *description = format!("{description} {}", words.join(" "));
    } else if words.iter().all(|word| is_id_list(word)) {
        corrected.ids = Some(format!("{},{}", line.ids.as_ref()?, words.join(",")));
    } else {
        corrected.words.push(guess_attribute(words, clock)?);
    }
    Some(corrected)
}

/// Returns the attribute that words such as `due fri`, `next friday` or `A` stand for.
fn guess_attribute(words: &[&str], clock: &Clock) -> Option<String> {
    let (first, others) = words.split_first()?;
    if let Some(key) = AttributeWord::parse(&format!("{first}:")).and_then(AttributeWord::key) {
        let value = if others.is_empty() {
            "none".into()
        } else {
            key.correct_value(&others.concat(), clock)?
        };
        return Some(key.format_word(&value));
    }
    let value = words.concat();
    let date = value.to_lowercase();
    if is_date_expression(date.trim_prefix("next")) {
        return Some(Key::Due.format_word(date.trim_prefix("next")));
    }
    Key::Priority.accepts(&value, clock).then(|| Key::Priority.format_word(&value))
}
