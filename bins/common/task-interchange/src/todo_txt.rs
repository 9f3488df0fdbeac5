//! The todo.txt format, with the `due:`, `t:`, `rec:` and `pri:` keys that its clients add.
//!
//! ```text
//! (A) 2027-01-02 Bins +home due:2027-01-07 rec:+1w
//! x 2027-01-05 2027-01-02 Call Sam pri:B
//! ```

use std::fmt::Write;

use task_file::{
    Clock,
    dates::{parse_iso_date, parse_numeric_date},
};
use taskmgr_core::{
    Date, Details, Recurrence, Repeat, SOMEDAY, Status, Task, TaskManager, jiff::civil::Time,
};

use crate::detect::{InputFormat, detect_format, starts_like_json};
use crate::record::{
    ImportError, Record, create_task, format_recurrence, normalize_spaces, parse_recurrence,
    split_words,
};

const KEYS: [&str; 5] = ["due:", "t:", "rec:", "anchor:", "pri:"];

/// Parses an uppercase letter as a priority: `A` is 1, and `Z` is 26.
pub fn parse_priority_letter(letter: &str) -> Option<i32> {
    match *letter.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(i32::from(letter - b'A') + 1),
        _ => None,
    }
}

/// Parses a priority letter in parentheses: `(A)` is 1.
pub fn parse_priority_marker(word: &str) -> Option<i32> {
    parse_priority_letter(word.strip_circumfix('(', ')')?)
}

/// Parses each line of `text` that is not blank, unless there are more than `limit`.
pub(crate) fn parse(text: &str, limit: usize, clock: &Clock) -> Result<Vec<Record>, ImportError> {
    let lines = text.split(['\n', '\r']).filter(|line| split_words(line).next().is_some());
    if lines.clone().nth(limit).is_some() {
        return Err(ImportError::TooManyTasks);
    }
    lines.map(|line| parse_line(line, clock)).collect()
}

/// The `key:value` words of a line.
#[derive(Default)]
struct Fields<'a> {
    priority: Option<i32>,
    /// The due date, and the text of its time of day.
    due: Option<(Date, Option<&'a str>)>,
    wait: Option<Date>,
    repeat: Option<Repeat>,
    anchor: Option<Date>,
}

impl<'a> Fields<'a> {
    /// Stores `word` if it is the first valid value of a key, and returns whether it did. Only a
    /// pending task can repeat.
    fn consume_word(&mut self, word: &'a str, is_pending: bool) -> bool {
        fn fill<T>(field: &mut Option<T>, value: Option<T>) -> bool {
            let is_filled = field.is_none() && value.is_some();
            if is_filled {
                *field = value;
            }
            is_filled
        }
        match word.split_once(':') {
            Some(("due", value)) => fill(&mut self.due, parse_due(value)),
            Some(("t", value)) => fill(&mut self.wait, parse_date(value)),
            Some(("pri", value)) => fill(&mut self.priority, parse_priority_letter(value)),
            Some(("rec", value)) if is_pending => {
                fill(&mut self.repeat, parse_recurrence(value, SOMEDAY))
            }
            Some(("anchor", value)) if self.has_fixed_repeat() => {
                fill(&mut self.anchor, parse_date(value))
            }
            _ => false,
        }
    }

    fn has_fixed_repeat(&self) -> bool {
        self.repeat.is_some_and(|repeat| !repeat.is_after_completion())
    }
}

fn parse_line(line: &str, clock: &Clock) -> Result<Record, ImportError> {
    let mut words = split_words(line).peekable();
    let mut fields = Fields::default();
    let is_completed = words.next_if_eq(&"x").is_some();
    let (take_priority, take_date) =
        (|word| parse_priority_marker(word).ok_or(word), |word| parse_iso_date(word).ok_or(word));
    fields.priority = words.next_if_map(take_priority);
    let mut completed_on = None;
    if is_completed {
        completed_on = words.next_if_map(take_date);
        fields.priority = fields.priority.or_else(|| words.next_if_map(take_priority));
    }
    let created = words.next_if_map(take_date);

    let mut title: Vec<_> =
        words.filter(|word| !fields.consume_word(word, !is_completed)).collect();
    // `anchor:` has a meaning only with `rec:`, which may follow it.
    title.retain(|word| !word.starts_with("anchor:") || !fields.consume_word(word, !is_completed));
    let title = if title.is_empty() { normalize_spaces(line) } else { title.join(" ") };

    let (mut due, time) = fields.due.unwrap_or((SOMEDAY, None));
    let status = match fields.repeat {
        _ if is_completed => Status::Completed(completed_on),
        Some(repeat) => {
            if due == SOMEDAY {
                due = match fields.wait.filter(|&wait| wait != SOMEDAY) {
                    Some(wait) => wait,
                    None => Recurrence::Every(repeat.span()).find_first_date(clock.today()?),
                };
            }
            Status::Repeating(repeat.with_start(fields.anchor.unwrap_or(due)))
        }
        None => Status::Pending,
    };
    let description = time.map_or_default(|time| format!("at:{time}").into());
    let details =
        Details { title: title.into(), description, due, priority: fields.priority.unwrap_or(0) };
    let task = create_task(details, status).with_wait(fields.wait).with_created(created);
    Ok(Record { task, text_fields: time.map_or_default(|_| vec!["at".into()]) })
}

fn parse_date(text: &str) -> Option<Date> {
    parse_numeric_date(text)?.ok()
}

/// Parses `2027-01-09` or `2027-01-09T14:30`.
fn parse_due(text: &str) -> Option<(Date, Option<&str>)> {
    match text.split_once('T') {
        Some((date, time)) if time.parse::<Time>().is_ok() => Some((parse_date(date)?, Some(time))),
        _ => Some((parse_date(text)?, None)),
    }
}

/// Formats every task as one line. `today` stands in for a date that the format requires.
pub fn export(manager: &TaskManager, today: Date) -> String {
    let format_lines = |needs_date: fn(&str) -> bool| {
        let mut text = String::new();
        for task in manager {
            write_task(&mut text, task, today, needs_date);
        }
        text
    };
    let text = format_lines(|_| false);
    if detect_format(&text) == InputFormat::TodoTxt {
        return text;
    }
    // todo.txt has no escape character, so only a leading date can mark such a line as text.
    format_lines(|text| starts_like_json(text) || detect_format(text) != InputFormat::TodoTxt)
}

/// Formats the title and the description as one text, in which no word is a key with a value.
pub(crate) fn format_text(task: &Task) -> String {
    let mut text = String::with_capacity(task.title().len() + 1 + task.description().len());
    for word in split_words(task.title()).chain(split_words(task.description())) {
        text.push_str(if text.is_empty() { "" } else { " " });
        push_escaped_word(&mut text, word);
    }
    text
}

/// Appends the line of `task`. It gets a creation date if `needs_date` returns true for its text.
fn write_task(line: &mut String, task: &Task, today: Date, needs_date: fn(&str) -> bool) {
    let letter = to_priority_letter(task.priority());
    // topydo treats a line as completed only if it has a completion date.
    let completed_on = task.completed_on().unwrap_or(today);
    if task.is_completed() {
        _ = write!(line, "x {completed_on} ");
    } else if let Some(letter) = letter {
        _ = write!(line, "({letter}) ");
    }

    let text = format_text(task);
    // After a creation date, no word is read as a marker.
    let needs_date = needs_date(&text) || starts_with_marker(&text, task);
    if let Some(created) = task.created().or(needs_date.then_some(completed_on)) {
        _ = write!(line, "{created} ");
    }
    line.push_str(&text);

    if let Some(wait) = task.wait() {
        _ = write!(line, " t:{wait}");
    }
    if task.due() != SOMEDAY {
        _ = write!(line, " due:{}", task.due());
    }
    if let Some(repeat) = task.repeat() {
        _ = write!(line, " rec:{}", format_recurrence(repeat));
        if repeat.start() != task.due() {
            _ = write!(line, " anchor:{}", repeat.start());
        }
    }
    if let Some(letter) = letter.filter(|_| task.is_completed()) {
        _ = write!(line, " pri:{letter}");
    }
    line.push('\n');
}

/// Converts `priority` to a letter. One above 26 becomes Z, and a negative one becomes A.
fn to_priority_letter(priority: i32) -> Option<char> {
    let index = usize::try_from(priority).unwrap_or(1).checked_sub(1)?;
    ('A'..='Z').nth(index).or(Some('Z'))
}

/// Whether the start of `text` would be read as a completion mark, a priority or a date of `task`.
fn starts_with_marker(text: &str, task: &Task) -> bool {
    let follows_priority = !task.is_completed() && task.priority() != 0;
    match text.split(' ').next().unwrap_or_default() {
        "" => true,
        "x" => !task.is_completed() && !follows_priority,
        word if parse_priority_marker(word).is_some() => !follows_priority,
        word => parse_numeric_date(word).is_some() && !word.contains(['/', '.']),
    }
}

/// Appends `word`, with a space after the colon of each leading key so that it remains text.
fn push_escaped_word(line: &mut String, mut word: &str) {
    while let Some(key) = KEYS.iter().find(|&&key| word.starts_with(key) && word != key) {
        line.extend([key, " "]);
        word = &word[key.len()..];
    }
    line.push_str(word);
}
