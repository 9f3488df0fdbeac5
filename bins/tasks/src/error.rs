//! Errors as data. `render` turns one into text.

use std::{fmt, io};

use line_syntax::{Diagnostic, format_excerpt};
use task_file::{TimeZoneError, dates::DateError};
use taskmgr_core::{Date, TaskId};

use crate::credentials::redact_credentials;

/// An error, with the commands that the user may have meant.
#[derive(Debug)]
#[must_use]
pub(crate) struct CliError {
    pub(crate) kind: Box<ErrorKind>,
    pub(crate) suggestions: Vec<Suggestion>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ErrorKind {
    // Usage errors, whose exit status is 2.
    #[error(transparent)]
    Clap(#[from] clap::Error),
    #[error("{0} is not a command")]
    UnknownCommand(UserText),
    #[error("a command is missing after the ids")]
    MissingCommand,
    #[error("{0} takes no ids")]
    UnexpectedIds(UserText),
    #[error("{0} is not an option of this command")]
    UnknownOption(UserText),
    #[error("{0} may be an option or text")]
    AmbiguousOption(UserText),
    #[error("{0} may be a misspelled option or a tag")]
    AmbiguousTag(UserText),
    #[error("{0} is not a filter, and a command must come first or follow ids")]
    UnexpectedWord(UserText),
    #[error("{0} is not an id")]
    InvalidId(UserText),
    #[error("{0} is an id range, which could include tasks that the list does not show")]
    IdRange(UserText),

    // Rejected values.
    #[error("`{0}:` has no value")]
    MissingValue(&'static str),
    #[error("{0} {1}")]
    InvalidDate(UserText, DateError),
    #[error("{0} is not a priority")]
    InvalidPriority(UserText),
    #[error("{0} is not a repeat")]
    InvalidRepeat(UserText),
    #[error("{0} is not a span or a date")]
    InvalidDelay(UserText),
    #[error("`postpone` needs a span or a date after the ids")]
    MissingDelay,
    #[error("completion date {0} is in the future")]
    FutureCompletion(Date),
    #[error("{0} and {1} set the same field")]
    ConflictingWords(UserText, UserText),
    #[error("{0} is an attribute of another tool, which is not supported")]
    UnsupportedAttribute(UserText),
    #[error("{0} is inside quotes, so it may be an attribute or text")]
    QuotedAttribute(UserText),
    #[error("a task that repeats needs a due date")]
    RepeatWithoutDate,
    #[error("{0} may be a todo.txt priority or text")]
    PriorityMarker(UserText),
    #[error("{0} may be a second id or text")]
    AmbiguousId(UserText),
    #[error("{0} may be a filter or text to search for")]
    AmbiguousFilter(UserText),
    #[error("{0} is a date, not a tag")]
    DateAsTag(UserText),
    #[error("substitutions such as {0} are not supported")]
    Substitution(UserText),
    #[error("`edit` takes only attributes and tags, so that it never replaces a title by mistake")]
    TextInEdit,
    #[error("`rename` takes one id, but got {0}")]
    MultipleIds(usize),
    #[error("a task needs a title")]
    MissingTitle,
    #[error("the title of task {0} would be empty")]
    EmptyTitle(TaskId),
    #[error("`{0}` specifies no change")]
    MissingChange(&'static str),
    #[error("there are no tasks yet")]
    NoList,
    #[error("there is nothing to {0}")]
    NoHistory(&'static str),
    #[error("cannot {verb}, because a later sync changed, removed or joined task {id}: {title}")]
    ChangedBySync { verb: &'static str, id: TaskId, title: UserText },
    #[error(transparent)]
    Task(taskmgr_core::Error),
    #[error(transparent)]
    TimeZone(#[from] TimeZoneError),

    // Failed I/O.
    #[error(transparent)]
    File(#[from] Diagnostic),
    #[error("cannot write to standard output: {source}")]
    Stdout { source: io::Error, is_saved: bool },
    #[error("the list has no remote URL")]
    NoRemote,
    #[error("cannot run git: {0}")]
    GitUnavailable(io::Error),
    #[error("`git {subcommand}` failed")]
    Git { subcommand: &'static str, detail: String },
    #[error("the remote has no default branch")]
    NoDefaultBranch(Vec<UserText>),
    #[error("{0} in the remote is not a regular file of at most 1 GiB")]
    InvalidRemoteFile(UserText),
}

/// A word from the user. It displays in backticks, escaped, truncated and without credentials.
#[derive(Debug)]
pub(crate) struct UserText(String);

/// A command line to offer the user.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suggestion {
    pub(crate) purpose: Purpose,
    /// The arguments after the program's name.
    pub(crate) arguments: Vec<String>,
}

/// What a suggested command achieves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// It has the same meaning as the rejected command.
    Correction,
    KeepAsText,
    OmitWord,
    UseStateFile,
    ReplaceTitle,
    AddNote,
    AppendToTitle,
    ChangeBothTasks,
    ExcludeTag,
    Postpone,
    Search,
    SearchAlternative,
    AddTask,
    ListIds,
    ShowTitle,
    FindNextOccurrence,
    Reopen,
    EndRepeat,
    Example,
}

impl CliError {
    pub(crate) fn suggest(
        mut self,
        purpose: Purpose,
        arguments: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        self.suggestions.push(Suggestion { purpose, arguments });
        self
    }

    pub(crate) fn exit_status(&self) -> u8 {
        match *self.kind {
            ErrorKind::Clap(_)
            | ErrorKind::UnknownCommand(_)
            | ErrorKind::MissingCommand
            | ErrorKind::UnexpectedIds(_)
            | ErrorKind::UnknownOption(_)
            | ErrorKind::AmbiguousOption(_)
            | ErrorKind::AmbiguousTag(_)
            | ErrorKind::UnexpectedWord(_)
            | ErrorKind::InvalidId(_)
            | ErrorKind::IdRange(_) => 2,
            _ => 1,
        }
    }
}

impl ErrorKind {
    /// Creates an error with one suggestion.
    pub(crate) fn suggest(
        self,
        purpose: Purpose,
        arguments: impl IntoIterator<Item: Into<String>>,
    ) -> CliError {
        CliError::from(self).suggest(purpose, arguments)
    }
}

impl<T: Into<ErrorKind>> From<T> for CliError {
    fn from(kind: T) -> Self {
        Self { kind: Box::new(kind.into()), suggestions: Vec::new() }
    }
}

impl From<taskmgr_core::Error> for CliError {
    fn from(error: taskmgr_core::Error) -> Self {
        use taskmgr_core::Error;
        let kind = ErrorKind::Task(error);
        match error {
            Error::UnknownId(_) => kind.suggest(Purpose::ListIds, ["list", "--all"]),
            Error::Completed(id) => kind
                .suggest(Purpose::FindNextOccurrence, ["list"])
                .suggest(Purpose::Reopen, ["reopen", &id.to_string()]),
            Error::RepeatNeedsDate(id) => kind
                .suggest(Purpose::EndRepeat, ["edit", &id.to_string(), "due:none", "every:none"]),
            _ => kind.into(),
        }
    }
}

impl<T: Into<String>> From<T> for UserText {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for UserText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", format_excerpt(&redact_credentials(&self.0)))
    }
}
