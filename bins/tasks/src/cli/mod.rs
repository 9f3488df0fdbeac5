//! Parses the arguments into a request, with no file access.
//!
//! A command line with one plausible meaning runs. One with two meanings, or with no equivalent, is
//! rejected with the command to type.

mod arguments;
pub(crate) mod attribute;
pub(crate) mod command_kind;
mod command_line;
pub(crate) mod definition;
mod dispatch;
mod edit;
mod ids;
pub(crate) mod known_attributes;
mod list;
mod schedule;
mod text;
mod unknown;
mod words;

use std::{
    ffi::{OsStr, OsString},
    path::{self, PathBuf},
};

use arguments::{ClassifiedArguments, ClassifyError, RawArguments, classify_arguments};
use task_file::Clock;

use crate::{
    error::{CliError, ErrorKind, Purpose, Suggestion},
    request::{Command, Request},
};

/// Maximum number of further errors that are corrected in one suggestion.
const MAX_CORRECTIONS: usize = 8;

pub(crate) struct Invocation {
    /// The value of the last `--state` option.
    pub(crate) state: Option<PathBuf>,
    pub(crate) ambiguous_state: Option<AmbiguousState>,
    pub(crate) request: Result<Request, CliError>,
}

/// A `--state NAME` that follows text, and so may be part of that text.
pub(crate) struct AmbiguousState {
    pub(crate) path: PathBuf,
    /// The error to report unless `path` exists.
    pub(crate) error: CliError,
    /// The value of any other `--state` option.
    pub(crate) other_state: Option<PathBuf>,
}

pub(crate) fn parse_arguments(arguments: &[OsString], clock: &Clock) -> Invocation {
    let cli = definition::define_cli();
    let raw = RawArguments::new(arguments, &cli);
    let request =
        parse_request(&cli, &raw, clock).map_err(|error| validate_suggestions(error, &cli, clock));
    let state = raw.state_options.last().map(|option| option.path.clone());
    Invocation { state, ambiguous_state: find_ambiguous_state(&cli, &raw, clock), request }
}

fn parse_request(
    cli: &clap::Command,
    raw: &RawArguments<'_>,
    clock: &Clock,
) -> Result<Request, CliError> {
    match classify_arguments(&raw.main, cli, clock) {
        Ok(classified) => dispatch::parse_command(cli, &classified, raw.text, clock),
        Err(ClassifyError::TopLevel) => {
            let arguments = [OsStr::new("tasks")].into_iter().chain(raw.main.iter().copied());
            let error = cli
                .clone()
                .try_get_matches_from(arguments)
                .err()
                .ok_or(ErrorKind::MissingCommand)?;
            // `help COMMAND` is that command's help.
            dispatch::to_help_request(error, raw.main.len() == 1 || raw.main[0] != "help")
        }
        Err(ClassifyError::Unknown { id_count }) => Err(unknown::build_unknown_command_error(
            cli,
            &to_strings(&raw.main, raw.text),
            id_count,
        )),
    }
}

/// Joins `main` and `text` again, with `--` between them if there is any text.
fn to_strings(main: &[&OsStr], text: &[OsString]) -> Vec<String> {
    let separator = (!text.is_empty()).then_some(OsStr::new("--"));
    let arguments =
        main.iter().copied().chain(separator).chain(text.iter().map(OsString::as_os_str));
    arguments.map(|argument| argument.to_string_lossy().into_owned()).collect()
}

/// Finds the last `--state NAME` that follows a word of text, where NAME does not look like a path.
fn find_ambiguous_state(
    cli: &clap::Command,
    raw: &RawArguments<'_>,
    clock: &Clock,
) -> Option<AmbiguousState> {
    let (index, position, name) =
        raw.state_options.iter().enumerate().rev().find_map(|(index, option)| {
            let name = option
                .path
                .to_str()
                .filter(|name| !name.contains(|c| c == '.' || path::is_separator(c)))?;
            Some((index, option.position?, name))
        })?;
    let before = &raw.main[..position];
    let preceding =
        classify_arguments(before, cli, clock).ok().filter(ClassifiedArguments::has_text)?;

    let mut error = CliError::from(ErrorKind::AmbiguousOption(format!("--state {name}").into()));
    if let Ok(mut classified) = classify_arguments(&raw.main, cli, clock) {
        let word_index = preceding.words.len().min(classified.words.len());
        classified.words.splice(word_index..word_index, ["--state".into(), name.into()]);
        if let Some(as_text) = dispatch::format_words_as_text(cli, &classified, raw.text) {
            error = error.suggest(Purpose::KeepAsText, as_text);
        }
    }
    let as_option = [vec!["--state".into(), name.into()], to_strings(&raw.main, raw.text)].concat();
    let other_state = raw.state_options.iter().enumerate().rfind(|&(other, _)| other != index);
    let error = validate_suggestions(error.suggest(Purpose::UseStateFile, as_option), cli, clock);
    Some(AmbiguousState {
        path: name.into(),
        error,
        other_state: other_state.map(|(_, option)| option.path.clone()),
    })
}

/// Keeps only the suggestions that parse, after correcting any further errors in them.
fn validate_suggestions(mut error: CliError, cli: &clap::Command, clock: &Clock) -> CliError {
    for Suggestion { purpose, arguments } in std::mem::take(&mut error.suggestions) {
        if let Some(arguments) = correct_arguments(arguments, purpose, cli, clock)
            && !error.suggestions.iter().any(|other| other.arguments == arguments)
        {
            error.suggestions.push(Suggestion { purpose, arguments });
        }
    }
    error
}

/// Returns `arguments` if they parse, or else the correction that their own error suggests.
fn correct_arguments(
    mut arguments: Vec<String>,
    purpose: Purpose,
    cli: &clap::Command,
    clock: &Clock,
) -> Option<Vec<String>> {
    for _ in 0..MAX_CORRECTIONS {
        let raw_arguments: Vec<_> = arguments.iter().map(OsString::from).collect();
        let suggestions = match parse_request(cli, &RawArguments::new(&raw_arguments, cli), clock) {
            Ok(Request::Command(Command::Help { .. })) => return None,
            Ok(_) => return Some(arguments),
            Err(error) => error.suggestions,
        };
        let find = |purpose| suggestions.iter().find(|suggestion| suggestion.purpose == purpose);
        let suggestion = find(purpose).or_else(|| find(Purpose::Correction))?;
        arguments.clone_from(&suggestion.arguments);
    }
    None
}
