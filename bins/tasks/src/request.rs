//! A parsed command line.

use std::path::PathBuf;

use file_store::HistoryAction;
use taskmgr_core::{Date, Recurrence, Span, TaskId};

pub(crate) enum Request {
    Command(Command),
    /// Prints the completion script for this shell.
    Completions(String),
}

pub(crate) enum Command {
    Add {
        title: String,
        attributes: Attributes,
    },
    /// Applies the change to each task. The ids are distinct.
    Change(Vec<TaskId>, Change),
    List(Listing),
    Show {
        ids: Vec<TaskId>,
        is_json: bool,
    },
    Tags,
    History(HistoryAction),
    /// Imports from each file, where `None` is standard input.
    Import(Vec<Option<PathBuf>>),
    Export(ExportFormat),
    Sync {
        url: Option<String>,
    },
    /// The paths of the base, ours and theirs.
    Merge([PathBuf; 3]),
    /// Prints the help or the version. The top-level help ends with the list's path.
    Help {
        text: String,
        shows_path: bool,
    },
}

pub(crate) enum Change {
    Edit(TextEdit, Attributes),
    Postpone(Delay),
    /// Completes the task on this date, or today.
    Complete(Option<Date>),
    Reopen,
    Remove,
}

pub(crate) enum TextEdit {
    None,
    Rename(String),
    AppendToTitle(String),
    AddNote(String),
    Tags(TagEdit),
}

#[derive(Default, PartialEq)]
pub(crate) struct TagEdit {
    pub(crate) added: Vec<String>,
    pub(crate) removed: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Delay {
    By(Span),
    Until(Date),
}

#[derive(Clone, Copy)]
pub(crate) enum ExportFormat {
    TodoTxt,
    Taskwarrior,
}

/// The attributes to set on a task, or to filter the list by.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Attributes {
    pub(crate) due: Option<Setting<Date>>,
    /// Whether the due date was given as `eom`.
    pub(crate) is_month_end: bool,
    pub(crate) wait: Option<Setting<Date>>,
    /// 0 is no priority.
    pub(crate) priority: Option<i32>,
    pub(crate) repeat: Option<Setting<Recurrence>>,
    /// The word `project:NAME`, which is stored in the title.
    pub(crate) project: Option<Setting<String>>,
    pub(crate) description: Option<String>,
}

/// An attribute's value: `none`, or anything else.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Setting<T> {
    Cleared,
    Value(T),
}

impl<T> Setting<T> {
    pub(crate) fn into_option(self) -> Option<T> {
        match self {
            Self::Cleared => None,
            Self::Value(value) => Some(value),
        }
    }
}

pub(crate) struct Listing {
    pub(crate) filter: Filter,
    pub(crate) sort_key: Option<SortKey>,
    pub(crate) format: ListFormat,
    /// If the list is to stop at one screen, the arguments that print all of it.
    pub(crate) full_list_arguments: Option<Vec<String>>,
}

#[derive(Default)]
pub(crate) struct Filter {
    pub(crate) status: StatusFilter,
    /// Whether waiting tasks are listed even though `status` would hide them.
    pub(crate) shows_waiting: bool,
    pub(crate) required_words: Vec<String>,
    pub(crate) excluded_words: Vec<String>,
    pub(crate) attributes: Attributes,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum StatusFilter {
    #[default]
    Pending,
    Overdue,
    Waiting,
    All,
    /// Completed, on or after this date if there is one.
    Completed(Option<Date>),
}

#[derive(Clone, Copy)]
pub(crate) enum SortKey {
    Due,
    Priority,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ListFormat {
    /// A table on a terminal, and tab-separated values otherwise.
    Auto,
    Table,
    Json,
}
