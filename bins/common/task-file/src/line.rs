//! One content line of the file: a task, `next id`, or `synced`.
//!
//! A task's optional fields are `key:value` words between its due date and its priority. Formats 2
//! and 3 allow no word there, so none of their lines can be misread.

use std::fmt::Write;

use line_syntax::{
    Choice, Diagnostic, Line, ParseResult, Word, Words, format_excerpt, push_quoted,
};
use taskmgr_core::{Date, Details, Repeat, SOMEDAY, Span, Status, Task, TaskId, Uid};

use crate::{
    dates::{is_date_expression, parse_iso_date, parse_numeric_date},
    identity::{format_uid, parse_uid},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineKind {
    Task(TaskId),
    NextId,
    Synced,
    Unknown,
}

/// Classifies `line` by its first word.
pub(crate) fn classify_line(line: Line<'_>) -> LineKind {
    match line.first() {
        Some(word) if let Ok(id) = word.as_str().parse() => LineKind::Task(id),
        Some(word) if word.is("next") => LineKind::NextId,
        Some(word) if word.is("synced") => LineKind::Synced,
        _ => LineKind::Unknown,
    }
}

pub(crate) fn parse_next_id(words: &mut Words<'_>) -> ParseResult<i64> {
    const ID: Choice<()> = Choice::new(&[("id", ())]);
    let number = words.parse_to_end(|words| {
        words.next();
        words.parse_choice(&ID)?;
        let word = words.parse_word("NUMBER")?;
        let number = word.number::<i64>()?.max(1);
        (number - 1 <= TaskId::MAX_RESTORED.get()).ok_or_else(|| word.error("is out of range"))?;
        Ok(number)
    });
    number.map_err(|error| error.with_hint("write `next id NUMBER`"))
}

/// Formats the `next id` line.
pub(crate) fn format_next_id(next_id: TaskId) -> Result<String, Diagnostic> {
    if next_id.get() - 1 > TaskId::MAX_RESTORED.get() {
        let message = format!("next id {next_id} is out of range, and cannot be saved");
        return Err(Diagnostic::new(message).with_hint("lower `next id` in the file"));
    }
    Ok(format!("next id {next_id}"))
}

/// A validated task line. Its text is copied only by `to_task`.
pub(crate) struct TaskLine<'a> {
    pub(crate) id: TaskId,
    status: Status,
    due: Date,
    wait: Option<Date>,
    created: Option<Date>,
    pub(crate) uid: Option<Uid>,
    priority: i32,
    title: Word<'a>,
    description: Option<Word<'a>>,
}

impl TaskLine<'_> {
    pub(crate) fn to_task(&self) -> Task {
        let details = Details {
            title: self.title.unquote().into(),
            description: self.description.map_or_default(|word| word.unquote().into()),
            due: self.due,
            priority: self.priority,
        };
        let task = Task::with_status(self.id, details, self.status);
        if self.wait.is_none() && self.created.is_none() && self.uid.is_none() {
            return task;
        }
        task.with_wait(self.wait).with_created(self.created).with_uid(self.uid)
    }
}

pub(crate) fn parse_task<'a>(words: &mut Words<'a>) -> ParseResult<TaskLine<'a>> {
    let task = words.parse_to_end(|words| {
        let id = parse_task_id(words)?;
        let status = parse_status(words.parse_word("STATUS")?)?;
        let (due, mut status) = parse_due(words.parse_word("DUE")?, status)?;
        let (mut wait, mut created, mut uid) = (None, None, None);
        let priority = loop {
            if !words.starts_with_letter() {
                break words.parse_number("PRIORITY")?;
            }
            let word = words.parse_word("PRIORITY")?;
            let Some((key, value)) = word.split_once(':') else { break word.number()? };
            let is_duplicate = if key.is("uid") {
                let parsed =
                    parse_uid(value.as_str()).ok_or_else(|| value.error("is not a uid"))?;
                uid.replace(parsed).is_some()
            } else if key.is("created") {
                created.replace(parse_absolute_date(value)?).is_some()
            } else if key.is("wait") {
                wait.replace(parse_absolute_date(value)?).is_some()
            } else if key.is("after") {
                let repeat = parse_repeat(value, due, Repeat::after_completion)?;
                status = to_repeating_status(word, status, due, repeat)?;
                false
            } else {
                return Err(key.error("is not `after`, `wait`, `created` or `uid`"));
            };
            if is_duplicate {
                return Err(key.error("appears twice"));
            }
        };
        let title =
            words.parse_argument()?.ok_or_else(|| words.build_missing_argument_error("TITLE"))?;
        let description = words.parse_argument()?;
        Ok(TaskLine { id, status, due, wait, created, uid, priority, title, description })
    });
    task.map_err(|error| {
        error.with_hint("write `ID STATUS DUE PRIORITY \"TITLE\" [\"DESCRIPTION\"]`")
    })
}

fn parse_task_id(words: &mut Words<'_>) -> ParseResult<TaskId> {
    let mut start = words.clone();
    let id = TaskId::new(words.parse_number("ID")?);
    if !(TaskId::new(1)..=TaskId::MAX_RESTORED).contains(&id) {
        let hint = format!("use an id from 1 to {}", TaskId::MAX_RESTORED);
        return Err(start.parse_word("ID")?.error("is out of range").with_hint(hint));
    }
    Ok(id)
}

/// Parses `pending`, `completed` or `completed:2027-01-05`.
fn parse_status(word: Word<'_>) -> ParseResult<Status> {
    if word.is("pending") {
        Ok(Status::Pending)
    } else if word.is("completed") {
        Ok(Status::Completed(None))
    } else if let Some((name, day)) = word.split_once(':')
        && name.is("completed")
    {
        Ok(Status::Completed(Some(parse_absolute_date(day)?)))
    } else {
        Err(word.error("is not `pending` or `completed`"))
    }
}

/// Parses a due date with an optional fixed repeat: `2027-01-07+1w`, or `2027-02-28+1m@2027-01-31`
/// if the schedule starts on another date. Returns `status` with that repeat.
fn parse_due(word: Word<'_>, status: Status) -> ParseResult<(Date, Status)> {
    // Fast paths for the majority of tasks, which do not repeat.
    if let Some(due) = parse_iso_date(word.as_str()) {
        return Ok((due, status));
    }
    if word.is("someday") {
        return Ok((SOMEDAY, status));
    }
    // A word that starts with `+` is a relative date, which `parse_absolute_date` rejects.
    let Some((due, repeat)) = word.split_once('+').filter(|(due, _)| !due.as_str().is_empty())
    else {
        return Ok((parse_absolute_date(word)?, status));
    };
    let due = parse_absolute_date(due)?;
    let repeat = match repeat.split_once('@') {
        Some((span, start)) => parse_repeat(span, parse_absolute_date(start)?, Repeat::new)?,
        None => parse_repeat(repeat, due, Repeat::new)?,
    };
    Ok((due, to_repeating_status(word, status, due, repeat)?))
}

fn parse_repeat(
    span: Word<'_>,
    start: Date,
    create: fn(Span, Date) -> Result<Repeat, taskmgr_core::Error>,
) -> ParseResult<Repeat> {
    let repeat = span.as_str().parse().ok().and_then(|span| create(span, start).ok());
    repeat.ok_or_else(|| {
        span.error("is not a repeat").with_hint("write a span like 3d, 2w, 1m or 1y")
    })
}

/// Adds `repeat`, which `word` specifies, to the `status` of a task that is due on `due`.
fn to_repeating_status(
    word: Word<'_>,
    status: Status,
    due: Date,
    repeat: Repeat,
) -> ParseResult<Status> {
    match status {
        Status::Completed(_) => Err(word.error("repeats, but the task is completed").with_hint(
            "write `pending` again and complete it with a command, or delete the repeat",
        )),
        Status::Repeating(_) => Err(word.error("is a second repeat")),
        Status::Pending if due == SOMEDAY => Err(word
            .error("repeats, but has no date")
            .with_hint("write the due date as YYYY-MM-DD")),
        Status::Pending => Ok(Status::Repeating(repeat)),
    }
}

pub(crate) fn parse_absolute_date(word: Word<'_>) -> ParseResult<Date> {
    match parse_numeric_date(word.as_str()) {
        Some(date) => date.map_err(|error| word.error(&error.to_string()).with_hint(error.hint())),
        None if word.is("someday") => Ok(SOMEDAY),
        None => {
            let reason = if is_date_expression(word.as_str()) {
                "is a relative date, which is not allowed in a state file"
            } else {
                "is not a date"
            };
            Err(word.error(reason).with_hint("write YYYY-MM-DD or someday"))
        }
    }
}

/// Formats `task` as a line, and verifies that `parse_task` reads the same task back.
pub(crate) fn format_task(task: &Task) -> Result<String, Diagnostic> {
    let line = format_task_unchecked(task);
    match Line::unnumbered(&line).read(parse_task) {
        Ok(parsed) if parsed.to_task() == *task => Ok(line),
        _ => {
            let line = format_excerpt(&line);
            Err(Diagnostic::new(format!("`{line}` has a value out of range, and cannot be saved")))
        }
    }
}

fn format_task_unchecked(task: &Task) -> String {
    let mut line = String::with_capacity(64 + task.title().len() + task.description().len());
    _ = match task.status() {
        Status::Pending | Status::Repeating(_) => write!(line, "{} pending ", task.id()),
        Status::Completed(None) => write!(line, "{} completed ", task.id()),
        Status::Completed(Some(day)) => write!(line, "{} completed:{day} ", task.id()),
    };
    push_date(&mut line, task.due());
    _ = match task.repeat() {
        Some(repeat) if repeat.is_after_completion() => write!(line, " after:{}", repeat.span()),
        Some(repeat) if repeat.start() == task.due() => write!(line, "+{}", repeat.span()),
        Some(repeat) => write!(line, "+{}@{}", repeat.span(), repeat.start()),
        None => Ok(()),
    };
    for (key, date) in [(" wait:", task.wait()), (" created:", task.created())] {
        if let Some(date) = date {
            line.push_str(key);
            push_date(&mut line, date);
        }
    }
    if let Some(uid) = task.uid() {
        line.extend([" uid:", &format_uid(uid)]);
    }
    _ = write!(line, " {} ", task.priority());
    push_quoted(&mut line, task.title());
    if !task.description().is_empty() {
        line.push(' ');
        push_quoted(&mut line, task.description());
    }
    line
}

fn push_date(line: &mut String, date: Date) {
    if date == SOMEDAY {
        line.push_str("someday");
    } else {
        _ = write!(line, "{date}");
    }
}
