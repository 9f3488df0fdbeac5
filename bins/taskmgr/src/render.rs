//! The task manager's output format.

use std::{fmt::Write, iter};

use cli_support::{Effect, Output};
use line_syntax::{Column, format_excerpt, quote_argument};
use task_file::values::format_status;
use taskmgr_core::{Date, Error, Outcome, Task, TaskManager};

use crate::parse::Selection;

pub(crate) const UNCHANGED: Effect = Effect::Unchanged("the task already has those values");

/// Maximum number of tasks that a trace lists.
const MAX_TRACED_TASKS: usize = 12;

#[inline(always)]
pub(crate) fn render_outcome(outcome: Outcome<'_>, output: &mut Output) -> Effect {
    match outcome {
        Outcome::Added(id) => return Effect::Created(id.get()),
        Outcome::Changed => return Effect::Changed,
        Outcome::Unchanged => return UNCHANGED,
        Outcome::Overdue(is_overdue) => render_yes_or_no(is_overdue, output),
        Outcome::Task(task) => output.write_spaced([task.id()]),
        Outcome::Listing(listing) => output.write_spaced(listing),
    }
    Effect::Answered
}

#[inline(always)]
pub(crate) fn render_yes_or_no(answer: bool, output: &mut Output) {
    output.write_line(if answer { "Yes" } else { "No" });
}

pub(crate) fn render_selection(
    manager: &TaskManager,
    selection: Selection,
    today: Date,
    output: &mut Output,
) -> Result<(), Error> {
    let columns: [Column<'_, &Task>; _] = [
        Column::number("ID", |task: &&Task, cell| _ = write!(cell, "{}", task.id())),
        Column::token("DUE", |task: &&Task, cell| _ = write!(cell, "{}", task.due())),
        Column::number("PRIORITY", |task: &&Task, cell| _ = write!(cell, "{}", task.priority())),
        Column::token("STATUS", |task: &&Task, cell| {
            cell.push_str(format_status(task, Some(today)));
        }),
        Column::text("TITLE", |task: &&Task, cell| cell.push_str(task.title())),
        Column::text("DESCRIPTION", |task: &&Task, cell| cell.push_str(task.description())),
    ];
    match selection {
        Selection::Pending => output.write_table(&columns, manager.pending().tasks()),
        Selection::All => output.write_table(&columns, manager.by_due().tasks()),
        Selection::One(id) => {
            output.write_table(&columns, iter::once(manager.get(id).ok_or(Error::UnknownId(id))?));
        }
    }
    Ok(())
}

/// Formats the tasks on one line, or only their count if there are none or too many.
pub(crate) fn format_tasks(manager: &TaskManager) -> String {
    if !(1..=MAX_TRACED_TASKS).contains(&manager.len()) {
        return format!("{} tasks", manager.len());
    }
    let format_task = |task: &Task| {
        let (title, status) =
            (quote_argument(&format_excerpt(task.title())), format_status(task, None));
        format!("#{} {title} {} p{} {status}", task.id(), task.due(), task.priority())
    };
    manager.iter().map(format_task).collect::<Vec<_>>().join("; ")
}
