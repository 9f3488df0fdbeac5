//! Validates classified arguments with clap, and passes them to their command's parser.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use clap::{ArgMatches, error::ErrorKind as ClapErrorKind, parser::ValueSource};
use file_store::HistoryAction;
use task_file::Clock;

use super::{
    arguments::{ClassifiedArguments, to_str},
    definition::{IDS, WORDS, has_argument},
    edit,
    ids::{is_id_like, parse_ids},
    known_attributes::Key,
    list, schedule, text,
    words::{CommandLine, join_lines},
};
use crate::{
    error::CliError,
    request::{Change, Command, ExportFormat, Request},
};

/// Parses the command in `classified`. `text` is the arguments after `--`.
pub(super) fn parse_command(
    cli: &clap::Command,
    classified: &ClassifiedArguments<'_, '_>,
    text: &[OsString],
    clock: &Clock,
) -> Result<Request, CliError> {
    let name = classified.command.get_name();
    let matches = &match match_arguments(cli, classified, text) {
        Ok(matches) => matches,
        Err(error) => return to_help_request(error, false),
    };

    let command = if has_argument(classified.command, WORDS) {
        parse_word_command(classified, text, matches, clock)?
    } else if has_argument(classified.command, IDS) {
        let words: Vec<String> = matches.get_many(IDS).unwrap_or_default().cloned().collect();
        match name {
            "postpone" => schedule::parse_postpone(&words, clock)?,
            "done" => schedule::parse_done(&words, matches.get_one("on"), clock)?,
            "reopen" => Command::Change(parse_ids(&words)?, Change::Reopen),
            "rm" => Command::Change(parse_ids(&words)?, Change::Remove),
            "show" => Command::Show { ids: parse_ids(&words)?, is_json: matches.get_flag("json") },
            _ => unreachable!("`{name}` has no parser"),
        }
    } else if name == "completions" {
        return Ok(Request::Completions(matches.get_one("SHELL").cloned().unwrap_or_default()));
    } else {
        parse_file_command(name, matches)
    };
    Ok(Request::Command(command))
}

/// Returns the arguments with every word that is not an attribute moved after `--`.
pub(super) fn format_words_as_text(
    cli: &clap::Command,
    classified: &ClassifiedArguments<'_, '_>,
    text: &[OsString],
) -> Option<Vec<String>> {
    let line = build_command_line(classified, text, &match_arguments(cli, classified, text).ok()?);
    Some(line.move_to_text(line.words.len()))
}

/// Runs clap on the options, with every word after `--` so that none is read as an option.
fn match_arguments(
    cli: &clap::Command,
    classified: &ClassifiedArguments<'_, '_>,
    text: &[OsString],
) -> Result<ArgMatches, clap::Error> {
    let mut arguments = vec!["tasks".as_ref(), classified.command.get_name().as_ref()];
    arguments.extend(classified.options.iter().copied());
    if !classified.words.is_empty() || !text.is_empty() {
        arguments.push(OsStr::new("--"));
    }
    arguments.extend(classified.words.iter().chain(text).map(OsString::as_os_str));
    let mut matches = cli.clone().try_get_matches_from(arguments)?;
    Ok(matches.remove_subcommand().map_or_default(|(_, matches)| matches))
}

/// Converts clap's help or version output to a request, and any other `error` to a `CliError`.
pub(super) fn to_help_request(error: clap::Error, shows_path: bool) -> Result<Request, CliError> {
    let shows_path = shows_path && error.kind() == ClapErrorKind::DisplayHelp;
    match error.kind() {
        ClapErrorKind::DisplayHelp | ClapErrorKind::DisplayVersion => {
            Ok(Request::Command(Command::Help { text: error.to_string(), shows_path }))
        }
        _ => Err(error.into()),
    }
}

fn parse_word_command(
    classified: &ClassifiedArguments<'_, '_>,
    text: &[OsString],
    matches: &ArgMatches,
    clock: &Clock,
) -> Result<Command, CliError> {
    let line = build_command_line(classified, text, matches);
    let description = matches.try_get_one::<String>("description").ok().flatten();
    let description =
        description.map(|text| if text == "none" { String::new() } else { join_lines(text) });
    match &*line.command {
        "add" => text::parse_add(&line, description, clock),
        "edit" => edit::parse_edit(&line, description, clock),
        "rename" => text::parse_rename(&line, description, clock),
        "append" => text::parse_append(&line, description, clock),
        "note" => text::parse_note(&line),
        "list" if classified.is_overview => {
            list::parse_overview(&line, matches, classified.command, clock)
        }
        "list" => list::parse_listing(&line, matches, classified.command, clock).map(Command::List),
        name => unreachable!("`{name}` has no parser"),
    }
}

fn parse_file_command(name: &str, matches: &ArgMatches) -> Command {
    match name {
        "tags" => Command::Tags,
        "undo" if matches.get_flag("force") => Command::History(HistoryAction::ForceUndo),
        "undo" => Command::History(HistoryAction::Undo),
        "redo" => Command::History(HistoryAction::Redo),
        "import" => Command::Import(match matches.get_many::<PathBuf>("FILE") {
            Some(paths) => paths.map(|path| (path != "-").then(|| path.clone())).collect(),
            None => vec![None],
        }),
        "export" => Command::Export(match matches.get_one::<String>("format") {
            Some(format) if format == "taskwarrior" => ExportFormat::Taskwarrior,
            _ => ExportFormat::TodoTxt,
        }),
        "sync" => Command::Sync { url: matches.get_one("URL").cloned() },
        "merge" => Command::Merge(
            ["BASE", "OURS", "THEIRS"]
                .map(|name| matches.get_one(name).cloned().unwrap_or_default()),
        ),
        _ => unreachable!("`{name}` has no parser"),
    }
}

fn build_command_line(
    classified: &ClassifiedArguments<'_, '_>,
    text: &[OsString],
    matches: &ArgMatches,
) -> CommandLine {
    let to_strings =
        |words: &[OsString]| words.iter().map(|word| join_lines(to_str(word))).collect::<Vec<_>>();
    let (mut words, mut text) = (to_strings(&classified.words), to_strings(text));
    let command = classified.command.get_name().to_owned();

    // Only `edit` takes ids as separate words, since the others could mistake text for an id.
    let id_count = match &*command {
        "edit" => {
            let leading = words.iter().take(classified.description_index.unwrap_or(words.len()));
            leading.take_while(|word| is_id_like(word)).count().max(1)
        }
        _ => usize::from(has_argument(classified.command, IDS)),
    };
    let source = if words.is_empty() { &mut text } else { &mut words };
    let ids = (id_count > 0).then(|| source.drain(..id_count).collect::<Vec<_>>().join(","));

    let (mut options, typed_count) = (Vec::new(), words.len());
    for option in classified.command.get_arguments() {
        let (id, Some(name)) = (option.get_id().as_str(), option.get_long()) else { continue };
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if !option.get_action().takes_values() {
            options.push(format!("--{name}"));
            continue;
        }
        for value in matches.get_many::<String>(id).unwrap_or_default() {
            match Key::from_option(name) {
                Some(key) => words.push(key.format_word(value)),
                None => options.extend([format!("--{name}"), join_lines(value)]),
            }
        }
    }
    CommandLine { command, ids, options, option_word_count: words.len() - typed_count, words, text }
}
