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
    command_kind::CommandKind,
    command_line::{CliOption, CommandLine},
    definition::{IDS, has_argument},
    edit,
    ids::{is_id_like, parse_ids},
    known_attributes::Key,
    list, schedule, text,
    words::join_lines,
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
    let matches = &match match_arguments(cli, classified, text) {
        Ok(matches) => matches,
        Err(error) => return to_help_request(error, false),
    };
    let build_line = || build_command_line(classified, text, matches);
    let list_id_words =
        || matches.get_many::<String>(IDS).unwrap_or_default().cloned().collect::<Vec<_>>();
    let definition = classified.definition;
    Ok(Request::Command(match classified.kind {
        CommandKind::Add => text::parse_add(&build_line(), clock)?,
        CommandKind::Edit => edit::parse_edit(&build_line(), clock)?,
        CommandKind::Rename => text::parse_rename(&build_line(), clock)?,
        CommandKind::Append => text::parse_append(&build_line(), clock)?,
        CommandKind::Note => text::parse_note(&build_line())?,
        CommandKind::Postpone => schedule::parse_postpone(&list_id_words(), clock)?,
        CommandKind::Done => schedule::parse_done(&list_id_words(), matches.get_one("on"), clock)?,
        CommandKind::Reopen => Command::Change(parse_ids(&list_id_words())?, Change::Reopen),
        CommandKind::Remove => Command::Change(parse_ids(&list_id_words())?, Change::Remove),
        CommandKind::List if classified.is_overview => {
            list::parse_overview(&build_line(), matches, definition, clock)?
        }
        CommandKind::List => {
            Command::List(list::parse_listing(&build_line(), matches, definition, clock)?)
        }
        CommandKind::Show => {
            Command::Show { ids: parse_ids(&list_id_words())?, is_json: matches.get_flag("json") }
        }
        CommandKind::Tags => Command::Tags,
        CommandKind::Undo if matches.get_flag("force") => {
            Command::History(HistoryAction::ForceUndo)
        }
        CommandKind::Undo => Command::History(HistoryAction::Undo),
        CommandKind::Redo => Command::History(HistoryAction::Redo),
        CommandKind::Import => Command::Import(match matches.get_many::<PathBuf>("FILE") {
            Some(paths) => paths.map(|path| (path != "-").then(|| path.clone())).collect(),
            None => vec![None],
        }),
        CommandKind::Export => Command::Export(match matches.get_one::<String>("format") {
            Some(format) if format == "taskwarrior" => ExportFormat::Taskwarrior,
            _ => ExportFormat::TodoTxt,
        }),
        CommandKind::Sync => Command::Sync { url: matches.get_one("URL").cloned() },
        CommandKind::Merge => Command::Merge(
            ["BASE", "OURS", "THEIRS"]
                .map(|name| matches.get_one(name).cloned().unwrap_or_default()),
        ),
        CommandKind::Completions => {
            return Ok(Request::Completions(matches.get_one("SHELL").cloned().unwrap_or_default()));
        }
    }))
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
    let mut arguments = vec!["tasks".as_ref(), classified.kind.name().as_ref()];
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

fn build_command_line(
    classified: &ClassifiedArguments<'_, '_>,
    text: &[OsString],
    matches: &ArgMatches,
) -> CommandLine {
    let to_strings =
        |words: &[OsString]| words.iter().map(|word| join_lines(to_str(word))).collect::<Vec<_>>();
    let (mut words, mut text) = (to_strings(&classified.words), to_strings(text));

    // Only `edit` takes ids as separate words, since the others could mistake text for an id.
    let id_count = if classified.kind == CommandKind::Edit {
        let leading = words.iter().take(classified.description_index.unwrap_or(words.len()));
        leading.take_while(|word| is_id_like(word)).count().max(1)
    } else {
        usize::from(has_argument(classified.definition, IDS))
    };
    let source = if words.is_empty() { &mut text } else { &mut words };
    let ids = (id_count > 0).then(|| source.drain(..id_count).collect::<Vec<_>>().join(","));
    let options = list_options(classified.definition, matches);
    CommandLine { command: classified.kind, ids, options, words, text }
}

/// Lists the options that were typed, in the order of `definition`.
fn list_options(definition: &clap::Command, matches: &ArgMatches) -> Vec<CliOption> {
    let mut options = Vec::new();
    for option in definition.get_arguments() {
        let (id, Some(name)) = (option.get_id().as_str(), option.get_long()) else { continue };
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if !option.get_action().takes_values() {
            options.push(CliOption::Other { name: name.into(), value: None });
            continue;
        }
        for value in matches.get_many::<String>(id).unwrap_or_default() {
            options.push(match Key::from_option(name) {
                Some(key) => CliOption::Attribute(key, value.clone()),
                None if name == "description" => CliOption::Description(join_lines(value)),
                None => CliOption::Other { name: name.into(), value: Some(join_lines(value)) },
            });
        }
    }
    options
}
