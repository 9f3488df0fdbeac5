//! Renders a list as a table for a terminal, or as tab-separated values for a pipe.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
use line_syntax::{Column, TableLayout, format_table};
use taskmgr_core::{Date, SOMEDAY, Task};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::task::{format_list_status, format_repeat};

#[derive(Clone, Copy)]
pub(crate) struct TableOptions {
    pub(crate) today: Date,
    /// Whether the date column shows the completion date instead of the due date.
    pub(crate) shows_completion: bool,
    pub(crate) max_width: usize,
    pub(crate) use_color: bool,
}

/// Renders every field, untruncated. `today` is needed only if a task has a wait date.
pub(crate) fn render_tsv(tasks: &[&Task], today: Option<Date>) -> String {
    let columns = [
        create_id_column(),
        Column::token("DUE", |task: &&Task, cell| write_optional(cell, get_due(task))),
        create_priority_column(),
        Column::token("STATUS", |task: &&Task, cell| {
            cell.push_str(format_list_status(task, today));
        }),
        Column::text("TASK", |task: &&Task, cell| cell.push_str(task.title())),
        Column::text("DESCRIPTION", |task: &&Task, cell| cell.push_str(task.description())),
        Column::token("DONE", |task: &&Task, cell| write_optional(cell, task.completed_on())),
        create_repeat_column(),
        Column::token("WAIT", |task: &&Task, cell| write_optional(cell, task.wait())),
    ];
    let mut text = String::new();
    let emit = |_: Option<&_>, line: &str| text.extend([line, "\n"]);
    format_table(&columns, tasks.iter().copied(), TableLayout::TabSeparated, emit);
    text
}

/// Renders the columns that are in use, with near dates as words and each row cut to the width.
pub(crate) fn render_table(tasks: &[&Task], options: TableOptions) -> String {
    let TableOptions { today, shows_completion, max_width, use_color } = options;
    let mut columns = vec![create_id_column()];
    columns.push(if shows_completion {
        Column::token("DONE", |task: &&Task, cell| {
            write_near_date(cell, task.completed_on(), |day| today - day);
        })
    } else {
        Column::token("DUE", |task: &&Task, cell| match get_due(task) {
            Some(due) if task.is_overdue(today) => {
                _ = write!(cell, "{}d late", (today - due).get_days());
            }
            due => write_near_date(cell, due, |due| due - today),
        })
    });
    if tasks.iter().any(|task| task.is_waiting(today)) {
        columns.push(Column::token("WAIT", |task: &&Task, cell| {
            write_near_date(cell, task.wait().filter(|_| task.is_waiting(today)), |wait| {
                wait - today
            });
        }));
    }
    columns.push(create_priority_column());
    if tasks.iter().any(|task| task.repeat().is_some()) {
        columns.push(create_repeat_column());
    }
    columns.push(Column::text("TASK", |task: &&Task, cell| {
        cell.extend([
            if task.is_completed() && !shows_completion { "[done] " } else { "" },
            task.title(),
        ]);
        if !task.description().is_empty() {
            cell.extend([" – ", task.description()]);
        }
    }));

    let mut text = String::new();
    format_table(&columns, tasks.iter().copied(), TableLayout::Aligned, |task, line| {
        let style = match task {
            _ if !use_color => Style::new(),
            None => Style::new().bold(),
            Some(_) if shows_completion => Style::new(),
            Some(task) if task.is_completed() || task.is_waiting(today) => Style::new().dimmed(),
            Some(task) if task.is_overdue(today) => AnsiColor::Red.on_default(),
            Some(_) => Style::new(),
        };
        // The display width never exceeds the byte length, which is faster to get.
        if line.len() > max_width && line.width() > max_width {
            let (start, _) = line.unicode_truncate(max_width.saturating_sub(1));
            _ = writeln!(text, "{style}{}…{style:#}", start.trim_end());
        } else {
            _ = writeln!(text, "{style}{}{style:#}", line.trim_end());
        }
    });
    text
}

/// Renders each tag with its number of pending tasks.
pub(crate) fn render_tag_counts(counts: &[(&str, usize)], layout: TableLayout) -> String {
    let columns = [
        Column::text("TAG", |row: &&(&str, usize), cell| cell.push_str(row.0)),
        Column::number("PENDING", |row: &&(&str, usize), cell| write_optional(cell, Some(row.1))),
    ];
    let mut text = String::new();
    format_table(&columns, counts.iter(), layout, |_, line| text.extend([line, "\n"]));
    text
}

fn create_id_column<'a>() -> Column<'a, &'a Task> {
    Column::number("ID", |task: &&Task, cell| write_optional(cell, Some(task.id())))
}

fn create_priority_column<'a>() -> Column<'a, &'a Task> {
    Column::number("PRI", |task: &&Task, cell| {
        write_optional(cell, Some(task.priority()).filter(|&priority| priority != 0));
    })
}

fn create_repeat_column<'a>() -> Column<'a, &'a Task> {
    Column::token("EVERY", |task: &&Task, cell| {
        write_optional(cell, task.repeat().map(format_repeat));
    })
}

fn get_due(task: &Task) -> Option<Date> {
    Some(task.due()).filter(|&due| due != SOMEDAY)
}

fn write_optional(cell: &mut String, value: Option<impl Display>) {
    if let Some(value) = value {
        _ = write!(cell, "{value}");
    }
}

/// Writes `date` as `today`, as a weekday if its `distance` is less than a week, or else in full.
fn write_near_date(
    cell: &mut String,
    date: Option<Date>,
    distance: impl Fn(Date) -> taskmgr_core::jiff::Span,
) {
    let Some(date) = date else { return };
    match distance(date).get_days() {
        0 => cell.push_str("today"),
        1..=6 => write_optional(cell, Some(date.strftime("%a"))),
        _ if date == SOMEDAY => cell.push_str("someday"),
        _ => write_optional(cell, Some(date)),
    }
}
