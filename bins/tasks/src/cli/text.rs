//! Parses the commands that take text: `add`, `rename`, `append` and `note`.

use task_file::Clock;
use task_interchange::todo_txt::parse_priority_marker;

use super::{
    command_line::CommandLine,
    ids::{is_id_list, parse_ids},
    known_attributes::Key,
    words::WordKind,
};
use crate::{
    error::{CliError, ErrorKind, Purpose},
    request::{Attributes, Change, Command, Setting, TextEdit},
};

pub(super) fn parse_add(line: &CommandLine, clock: &Clock) -> Result<Command, CliError> {
    reject_priority_marker(line)?;
    let (_, mut attributes) = parse_title(line, clock)?;
    // The project keeps its position among the words.
    let project = attributes.project.take().and_then(Setting::into_option);
    let words = (0..line.words.len()).filter_map(|index| match line.classify_word(index) {
        WordKind::Attribute(Key::Project, _) => project.as_ref(),
        WordKind::Attribute(..) => None,
        _ => Some(&line.words[index]),
    });
    let title = join_text(words, line);
    if title.is_empty() {
        return Err(
            ErrorKind::MissingTitle.suggest(Purpose::Example, ["add", "Buy", "oat", "milk"])
        );
    }
    Ok(Command::Add { title, attributes })
}

pub(super) fn parse_rename(line: &CommandLine, clock: &Clock) -> Result<Command, CliError> {
    if let id_count @ 2.. = parse_ids(line.ids.as_slice())?.len() {
        return Err(ErrorKind::MultipleIds(id_count).into());
    }
    parse_title_edit(line, clock, TextEdit::Rename)
}

pub(super) fn parse_append(line: &CommandLine, clock: &Clock) -> Result<Command, CliError> {
    reject_second_id(line)?;
    parse_title_edit(line, clock, TextEdit::AppendToTitle)
}

pub(super) fn parse_note(line: &CommandLine) -> Result<Command, CliError> {
    let ids = parse_ids(line.ids.as_slice())?;
    reject_second_id(line)?;
    let note = join_text(line.words.iter(), line);
    if note.is_empty() {
        return Err(build_missing_text_error(line));
    }
    Ok(Command::Change(ids, Change::Edit(TextEdit::AddNote(note), Attributes::default())))
}

fn parse_title_edit(
    line: &CommandLine,
    clock: &Clock,
    to_edit: fn(String) -> TextEdit,
) -> Result<Command, CliError> {
    let ids = parse_ids(line.ids.as_slice())?;
    let (text, attributes) = parse_title(line, clock)?;
    if text.is_empty() && attributes == Attributes::default() {
        return Err(build_missing_text_error(line));
    }
    let edit = if text.is_empty() { TextEdit::None } else { to_edit(text) };
    Ok(Command::Change(ids, Change::Edit(edit, attributes)))
}

/// Returns the words that are text, joined by spaces, and the attributes.
fn parse_title(line: &CommandLine, clock: &Clock) -> Result<(String, Attributes), CliError> {
    let mut indexes = 0..line.words.len();
    if let Some(index) =
        indexes.find(|&index| matches!(line.classify_word(index), WordKind::Hyphenated))
    {
        return Err(line.build_hyphenated_word_error(index));
    }
    let parsed = line.parse_words(clock)?;
    let words = parsed.other_indexes.iter().map(|&index| &line.words[index]);
    Ok((join_text(words, line), parsed.attributes))
}

/// Joins `words` and the words after `--`.
fn join_text<'a>(words: impl Iterator<Item = &'a String>, line: &'a CommandLine) -> String {
    words.chain(&line.text).map(String::as_str).collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// Rejects `add (A) Call Sam`, which is how todo.txt sets a priority.
fn reject_priority_marker(line: &CommandLine) -> Result<(), CliError> {
    let Some(first) = line.words.first() else { return Ok(()) };
    let (marker, rest) = first.split_once(' ').unwrap_or((first, ""));
    let Some(priority) = parse_priority_marker(marker) else { return Ok(()) };
    let attribute = Key::Priority.format_word(&priority.to_string());
    let words: Vec<_> = [&*attribute, rest].into_iter().filter(|word| !word.is_empty()).collect();
    let error = ErrorKind::PriorityMarker(marker.into())
        .suggest(Purpose::Correction, line.replace_words(0..1, &words));
    Err(line.suggest_text(error, 0))
}

/// Rejects a first word that is a number.
fn reject_second_id(line: &CommandLine) -> Result<(), CliError> {
    let Some(number) = line.words.first().filter(|word| is_id_list(word)) else { return Ok(()) };
    let ids = line.ids.as_ref().map(|ids| format!("{},{number}", ids.trim_suffix(',')));
    let both = CommandLine { ids, ..line.clone() }.replace_words(0..1, &[]);
    let error = ErrorKind::AmbiguousId(number.into()).suggest(Purpose::ChangeBothTasks, both);
    Err(line.suggest_text(error, 0))
}

fn build_missing_text_error(line: &CommandLine) -> CliError {
    let example = line.replace_words(0..line.words.len(), &["some", "words"]);
    ErrorKind::MissingChange(line.command.name()).suggest(Purpose::Example, example)
}
