//! Renders an error with its hint and its suggestions.

use std::path::Path;

use line_syntax::{Diagnostic, escape_text};
use task_file::TimeZoneError;

use super::shell::format_command;
use crate::{
    credentials::redact_credentials,
    error::{CliError, ErrorKind, Purpose, Suggestion},
};

/// Maximum number of lines shown of git's standard error.
const MAX_GIT_LINES: usize = 10;

/// Renders `error` as complete lines. Each suggested command includes `state_option`.
pub(crate) fn render_error(error: CliError, state_option: Option<&Path>) -> String {
    let mut diagnostic = match *error.kind {
        ErrorKind::Clap(error) => {
            let message = redact_credentials(&error.to_string());
            return message.lines().map(|line| escape_text(line) + "\n").collect();
        }
        ErrorKind::File(diagnostic) => diagnostic,
        ErrorKind::Git { ref detail, .. } => {
            let mut diagnostic = Diagnostic::new(error.kind.to_string());
            for line in detail.lines().filter(|line| !line.trim().is_empty()).take(MAX_GIT_LINES) {
                diagnostic = diagnostic.with_note(escape_text(line.trim_end()));
            }
            diagnostic
        }
        ErrorKind::NoDefaultBranch(ref names) => {
            let names: Vec<_> = names.iter().map(ToString::to_string).collect();
            Diagnostic::new(error.kind.to_string())
                .with_note(format!("its branches are {}", names.join(", ")))
                .with_note("make one the default, as with `git symbolic-ref HEAD refs/heads/NAME` in the remote")
        }
        ref kind => match get_hint(kind) {
            Some(hint) => Diagnostic::new(kind.to_string()).with_hint(hint),
            None => Diagnostic::new(kind.to_string()),
        },
    };
    for Suggestion { purpose, arguments } in error.suggestions {
        let command = format_command(state_option, &arguments);
        // A command that would have to be redacted could not run as printed.
        if redact_credentials(&command) == command {
            let end = if purpose == Purpose::Correction { "?" } else { "" };
            diagnostic = diagnostic.with_note(format!("{} `{command}`{end}", get_prefix(purpose)));
        }
    }
    diagnostic.to_string()
}

fn get_hint(kind: &ErrorKind) -> Option<&'static str> {
    Some(match kind {
        ErrorKind::UnknownCommand(_) => "`tasks --help` lists the commands",
        ErrorKind::InvalidId(_) => "an id is the number at the start of a task's row",
        ErrorKind::IdRange(_) => "name each id, as in 4 7 or 4,7",
        ErrorKind::MissingValue(_) => {
            "write the value right after the colon, or `none` to clear it"
        }
        ErrorKind::InvalidDate(_, error) => error.hint(),
        ErrorKind::InvalidPriority(_) => {
            "write 1 for the most urgent, 2 for the next, H, M, L or none"
        }
        ErrorKind::InvalidRepeat(_) => {
            "write a span like 3d, 2w, 1m or 1y, or weekly, weekdays or mon"
        }
        ErrorKind::InvalidDelay(_) | ErrorKind::MissingDelay => {
            "write a span like 3d, 2w or 1m, or a date like fri or jan15"
        }
        ErrorKind::Substitution(_) => "`rename` replaces the whole title",
        ErrorKind::Task(_) | ErrorKind::EmptyTitle(_) | ErrorKind::ChangedBySync { .. } => {
            "nothing was changed"
        }
        ErrorKind::TimeZone(_) => TimeZoneError::HINT,
        ErrorKind::Stdout { is_saved: true, .. } => "the change was saved",
        ErrorKind::NoRemote => "the first `tasks sync` needs a git repository's URL",
        ErrorKind::GitUnavailable(_) => "`tasks sync` needs git on the PATH",
        _ => return None,
    })
}

fn get_prefix(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Correction => "did you mean",
        Purpose::KeepAsText => "to keep it as text, type",
        Purpose::OmitWord => "to omit it, type",
        Purpose::UseStateFile => "to use a new state file of that name, type",
        Purpose::ReplaceTitle => "to replace the title, type",
        Purpose::AddNote => "to add the text as a note, type",
        Purpose::AppendToTitle => "to add to the title, type",
        Purpose::ChangeBothTasks => "to change that task too, type",
        Purpose::ExcludeTag => "to exclude the tag, type",
        Purpose::Postpone => "to postpone by that span, type",
        Purpose::Search => "to search, type",
        Purpose::SearchAlternative => "to search for one alternative, type",
        Purpose::AddTask => "to add a task, type",
        Purpose::ListIds => "to see the ids, type",
        Purpose::ShowTitle => "to see the title, type",
        Purpose::FindNextOccurrence => "to find its next occurrence, if it repeated, type",
        Purpose::Reopen => "to make it pending again, type",
        Purpose::EndRepeat => "to end the repeat too, type",
        Purpose::Example => "for example,",
    }
}
