//! Renders one task and its field values.

use std::fmt::Write;

use line_syntax::escape_text;
use task_file::values::format_status;
use taskmgr_core::{Date, Repeat, SOMEDAY, Task};

/// Formats `1: Buy oat milk`.
pub(super) fn format_heading(task: &Task) -> String {
    format!("{}: {}", task.id(), escape_text(task.title()))
}

/// Formats the heading, followed by the task's attributes in parentheses.
pub(super) fn format_summary(task: &Task) -> String {
    let mut attributes = Vec::new();
    if task.due() != SOMEDAY {
        attributes.push(format!("due {}", format_date(task.due())));
    }
    attributes.extend(task.wait().map(|wait| format!("waiting until {}", format_date(wait))));
    attributes.extend(task.repeat().map(describe_repeat));
    if task.priority() != 0 {
        attributes.push(format!("priority {}", task.priority()));
    }
    if attributes.is_empty() {
        return format_heading(task);
    }
    format!("{} ({})", format_heading(task), attributes.join(", "))
}

/// Formats one line for each field that differs, with its old and its new value.
pub(super) fn format_differences(before: &Task, after: &Task) -> String {
    let mut text = String::new();
    if before.title() != after.title() {
        _ = writeln!(
            text,
            "  title: {} -> {}",
            escape_text(before.title()),
            escape_text(after.title())
        );
    }
    for ((name, old), (_, new)) in list_fields(before).into_iter().zip(list_fields(after)) {
        if old != new {
            let [old, new] = [old, new].map(|value| value.unwrap_or_else(|| "none".into()));
            _ = writeln!(text, "  {name}: {old} -> {new}");
        }
    }
    text
}

/// Renders every field of `task`, for `show`.
pub(crate) fn render_task(task: &Task, today: Date) -> String {
    let status = if task.is_waiting(today) { "waiting" } else { format_status(task, Some(today)) };
    let mut rows = vec![("status", status.to_owned())];
    rows.extend(task.completed_on().map(|day| ("done", format_date(day))));
    for (name, value) in list_fields(task) {
        if value.is_some() || name != "wait" {
            rows.push((name, value.unwrap_or_else(|| "none".into())));
        }
    }
    if let Some(repeat) = task.repeat().filter(|repeat| repeat.start() != task.due()) {
        rows.push(("schedule", format!("counted from {}", format_date(repeat.start()))));
    }
    rows.extend(task.created().map(|day| ("created", format_date(day))));
    let mut text = format_heading(task) + "\n";
    for (name, value) in rows {
        _ = writeln!(text, "  {name:11}  {value}");
    }
    text
}

/// Returns `pending`, `waiting` or `completed`. `today` is needed only if there is a wait date.
pub(super) fn format_list_status(task: &Task, today: Option<Date>) -> &'static str {
    if today.is_some_and(|today| task.is_waiting(today)) {
        "waiting"
    } else {
        format_status(task, None)
    }
}

pub(super) fn format_date(date: Date) -> String {
    if date == SOMEDAY { "someday".into() } else { date.strftime("%a %F").to_string() }
}

/// Formats `1w` or `after 10d`, for a column or a row that is labelled "every".
pub(super) fn format_repeat(repeat: Repeat) -> String {
    format!("{}{}", if repeat.is_after_completion() { "after " } else { "" }, repeat.span())
}

/// Formats `every 1w` or `after 10d`.
pub(super) fn describe_repeat(repeat: Repeat) -> String {
    format!("{} {}", if repeat.is_after_completion() { "after" } else { "every" }, repeat.span())
}

/// Formats `1 task` or `2 tasks`.
pub(crate) fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn list_fields(task: &Task) -> [(&'static str, Option<String>); 5] {
    let description = Some(task.description()).filter(|text| !text.is_empty());
    [
        ("due", Some(format_date(task.due()))),
        ("wait", task.wait().map(format_date)),
        ("every", task.repeat().map(format_repeat)),
        ("priority", (task.priority() != 0).then(|| task.priority().to_string())),
        ("description", description.map(|text| escape_text(text).into())),
    ]
}
