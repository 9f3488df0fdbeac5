//! Renders the reports of an import, a merge and a sync.

use std::fmt::Write;

use line_syntax::{escape_text, format_excerpt};
use task_file::merge::{Conflict, FieldValue, Removal, Renumbering, Report};
use task_interchange::ImportReport;
use taskmgr_core::{Date, SOMEDAY, Status, Task, TaskId};

use super::task::{describe_repeat, format_count};

/// Maximum number of ids on one line of an import report, and of field names in one.
const MAX_LISTED_ITEMS: usize = 50;

/// Renders `report`, of an import that added `tasks`.
pub(crate) fn render_import_report(report: &ImportReport, tasks: &[&Task]) -> String {
    let added_ids: Vec<_> = tasks.iter().map(|task| task.id()).collect();
    let count = format_count(added_ids.len(), "task");
    let mut text = format!("imported {count} from {}", report.formats.join(" and "));
    // Reserved ids need not adjoin the others.
    let runs = added_ids.chunk_by(|id, next| id.get() + 1 == next.get());
    let runs: Vec<_> = runs
        .map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        })
        .collect();
    _ = match added_ids.len() {
        0 => writeln!(text),
        1 => writeln!(text, ", with id {}", runs[0]),
        _ => writeln!(text, ", with ids {}", runs.join(" and ")),
    };

    let count_added = |test: fn(&Task) -> bool| tasks.iter().filter(|task| test(task)).count();
    write_counts(
        &mut text,
        "",
        &[
            ("completed", count_added(Task::is_completed)),
            ("with a due date", count_added(|task| task.due() != SOMEDAY)),
            ("with a wait date", count_added(|task| task.wait().is_some())),
            ("with a priority", count_added(|task| task.priority() != 0)),
            ("repeating", count_added(|task| task.repeat().is_some())),
        ],
    );

    if !report.text_fields.is_empty() {
        text.push_str("kept as text in the description\n");
    }
    for (name, indexes) in report.text_fields.iter().take(MAX_LISTED_ITEMS) {
        let ids: Vec<_> = indexes.iter().map(|&index| added_ids[index]).collect();
        _ = writeln!(text, "  {}: {}", format_excerpt(name), format_ids(&ids));
    }
    if let Some(other_count @ 1..) = report.text_fields.len().checked_sub(MAX_LISTED_ITEMS) {
        _ = writeln!(text, "  and {}", format_count(other_count, "other field"));
    }

    write_counts(
        &mut text,
        "skipped\n",
        &[
            ("deleted tasks", report.deleted_count),
            ("repeats that have ended", report.expired_count),
            ("already in the list", report.duplicate_count),
        ],
    );
    if !report.differing_ids.is_empty() {
        _ = writeln!(text, "  with a record that differs: {}", format_ids(&report.differing_ids));
    }
    text
}

/// Writes `heading` and each count that is not zero, if there is any.
fn write_counts(text: &mut String, mut heading: &str, counts: &[(&str, usize)]) {
    for (name, count) in counts.iter().filter(|(_, count)| *count > 0) {
        _ = writeln!(text, "{}  {name}: {count}", std::mem::take(&mut heading));
    }
}

/// Formats `id 4` or `ids 4, 7`.
fn format_ids(ids: &[TaskId]) -> String {
    let listed: Vec<_> = ids.iter().take(MAX_LISTED_ITEMS).map(TaskId::to_string).collect();
    let rest = match ids.len() - listed.len() {
        0 => String::new(),
        other_count => format!(" and {other_count} more"),
    };
    format!("{} {}{rest}", if ids.len() == 1 { "id" } else { "ids" }, listed.join(", "))
}

/// Renders one line for each removed task, each changed id and each conflict.
pub(crate) fn render_merge_details(report: &Report) -> String {
    let mut text = String::new();
    for Removal { id, title } in &report.removals {
        _ = writeln!(text, "removed {id}: {}", escape_text(title));
    }
    for Renumbering { old_id, new_id, title } in &report.renumberings {
        _ = writeln!(text, "renumbered {old_id} -> {new_id}: {}", escape_text(title));
    }
    for Conflict { id, title, kept, discarded } in &report.conflicts {
        let (kept_text, other_text) = (format_value(kept), format_value(discarded));
        _ = write!(text, "conflict in {id}: kept {kept_text}, ");
        _ = match kept {
            FieldValue::Title(_) => writeln!(text, "with {other_text} as a note"),
            _ => writeln!(text, "not {other_text}: {}", escape_text(title)),
        };
    }
    text
}

/// Renders the note that the remote lacked the list `name`, and has the lists `other_names`.
pub(crate) fn render_other_lists(name: &str, other_names: &[String]) -> String {
    if other_names.is_empty() {
        return String::new();
    }
    let note = format!("the remote had no list named {name}, but has {}", other_names.join(", "));
    format!("note: {}\n", escape_text(&note))
}

pub(crate) fn render_sync_summary(received_count: usize, sent_count: usize) -> String {
    format!("received {}, sent {sent_count}\n", format_count(received_count, "change"))
}

fn format_value(value: &FieldValue) -> String {
    let format_optional = |name: &str, date: Option<Date>| match date {
        Some(date) => format!("{name} {date}"),
        None => format!("no {name}"),
    };
    match *value {
        FieldValue::Title(ref title) => format!("title `{}`", escape_text(title)),
        FieldValue::Status(Status::Completed(Some(day))) => format!("completed {day}"),
        FieldValue::Status(Status::Completed(None)) => "completed".into(),
        FieldValue::Status(_) => "pending".into(),
        FieldValue::Schedule(SOMEDAY, _) => "no due date".into(),
        FieldValue::Schedule(due, None) => format!("due {due}"),
        FieldValue::Schedule(due, Some(repeat)) if repeat.start() == due => {
            format!("due {due} {}", describe_repeat(repeat))
        }
        FieldValue::Schedule(due, Some(repeat)) => {
            format!("due {due} {} from {}", describe_repeat(repeat), repeat.start())
        }
        FieldValue::Priority(0) => "no priority".into(),
        FieldValue::Priority(priority) => format!("priority {priority}"),
        FieldValue::Wait(wait) => format_optional("wait date", wait),
        FieldValue::Created(created) => format_optional("creation date", created),
        FieldValue::Edited => "the edited task".into(),
        FieldValue::Removed => "its removal".into(),
    }
}
