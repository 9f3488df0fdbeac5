//! A task that was read from another format, and the errors of reading one.

use line_syntax::is_blank;
use task_file::{TimeZoneError, values::NOTE_SEPARATOR};
use taskmgr_core::{Date, Details, Repeat, Span, Status, Task, TaskId, jiff::civil::Time};

/// Maximum number of records in one import.
pub const MAX_TASK_COUNT: usize = 1_000_000;

/// Why an input cannot be imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The inputs have more than [`MAX_TASK_COUNT`] records.
    #[error("the number of tasks exceeds the limit of {MAX_TASK_COUNT}")]
    TooManyTasks,
    /// The input starts like JSON, but is malformed.
    #[error("line {line}: invalid Taskwarrior JSON: {cause}")]
    InvalidJson {
        /// The 1-based line number.
        line: usize,
        /// The parser's message, escaped and truncated.
        cause: String,
    },
    /// The input is JSON, but no object in it is a task.
    #[error("no JSON object has a `description`, a `uuid` or a `status`")]
    NoTaskFields,
    /// The input has JSON after other text.
    #[error("other text precedes Taskwarrior's JSON: delete everything outside the JSON")]
    EmbeddedJson,
    /// A date depends on the time zone, which is unknown.
    #[error("{0}: {hint}", hint = TimeZoneError::HINT)]
    TimeZone(#[from] TimeZoneError),
}

#[derive(Debug)]
pub(crate) struct Record {
    /// The task, whose id is not yet meaningful.
    pub(crate) task: Task,
    /// The names of the fields that have no equivalent, and are in the description as text.
    pub(crate) text_fields: Vec<String>,
}

pub(crate) fn create_task(details: Details, status: Status) -> Task {
    Task::with_status(TaskId::new(0), details, status)
}

/// Returns `task` with other `details` and `status`.
pub(crate) fn rebuild_task(task: &Task, details: Details, status: Status) -> Task {
    let rebuilt = create_task(details, status);
    rebuilt.with_wait(task.wait()).with_created(task.created()).with_uid(task.uid())
}

/// Splits `text` at blanks, which include a byte order mark, and at control characters.
pub(crate) fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| is_blank(c) || c.is_control()).filter(|word| !word.is_empty())
}

/// Joins the words of `text` with single spaces.
pub(crate) fn normalize_spaces(text: &str) -> String {
    let mut normalized = String::with_capacity(text.len());
    for word in split_words(text) {
        normalized.extend([if normalized.is_empty() { "" } else { " " }, word]);
    }
    normalized
}

pub(crate) fn push_note(description: &mut String, note: &str) {
    if !note.is_empty() {
        description.extend([if description.is_empty() { "" } else { NOTE_SEPARATOR }, note]);
    }
}

/// Formats `time` as `14:30`, or as `14:30:05` if it has seconds.
pub(crate) fn format_time(time: Time) -> String {
    time.strftime(if time.second() == 0 { "%H:%M" } else { "%H:%M:%S" }).to_string()
}

/// Formats `repeat` as todo.txt does: `+1w` for a fixed schedule, and `1w` after completion.
pub(crate) fn format_recurrence(repeat: Repeat) -> String {
    format!("{}{}", if repeat.is_after_completion() { "" } else { "+" }, repeat.span())
}

/// Parses a todo.txt recurrence, such as `+1w`, `1w` or `w`, as a repeat from `start`.
pub(crate) fn parse_recurrence(text: &str, start: Date) -> Option<Repeat> {
    let span: Span =
        text.parse().or_else(|_| format!("1{}", text.trim_prefix('+')).parse()).ok()?;
    let create = if text.starts_with('+') { Repeat::new } else { Repeat::after_completion };
    create(span, start).ok()
}
