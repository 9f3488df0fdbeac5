//! Renders tasks as a JSON array, with one object per line.

use std::fmt::Write;

use line_syntax::is_unprintable;
use serde::Serialize;
use task_file::values::list_labels;
use taskmgr_core::{Date, SOMEDAY, Task};

use super::task::{format_list_status, format_repeat};

#[derive(Serialize)]
struct JsonTask<'a> {
    id: i64,
    title: &'a str,
    description: Option<&'a str>,
    status: &'static str,
    due: Option<String>,
    wait: Option<String>,
    priority: Option<i32>,
    repeat: Option<String>,
    created: Option<String>,
    completed: Option<String>,
    tags: Vec<&'a str>,
}

/// Renders `tasks`. `today` is needed only if a task has a wait date.
pub(crate) fn render_json(tasks: &[&Task], today: Option<Date>) -> String {
    let mut text = String::from("[");
    for (index, task) in tasks.iter().enumerate() {
        let format_date = |date: Option<Date>| date.map(|date| date.to_string());
        let object = JsonTask {
            id: task.id().get(),
            title: task.title(),
            description: Some(task.description()).filter(|text| !text.is_empty()),
            status: format_list_status(task, today),
            due: format_date(Some(task.due()).filter(|&due| due != SOMEDAY)),
            wait: format_date(task.wait()),
            priority: Some(task.priority()).filter(|&priority| priority != 0),
            repeat: task.repeat().map(format_repeat),
            created: format_date(task.created()),
            completed: format_date(task.completed_on()),
            tags: list_labels(task.title()),
        };
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        // Serializing strings and numbers cannot fail.
        push_printable(&mut text, &serde_json::to_string(&object).unwrap_or_default());
    }
    text + if tasks.is_empty() { "]\n" } else { "\n]\n" }
}

/// Appends `json`, escaping the unprintable characters that JSON itself allows in a string.
fn push_printable(text: &mut String, json: &str) {
    if json.is_ascii() && !json.contains('\x7f') {
        return text.push_str(json);
    }
    for c in json.chars() {
        if is_unprintable(c) {
            _ = write!(text, "\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
}
