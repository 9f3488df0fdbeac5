//! The commands that add or change tasks. Each is one transaction.

use task_file::{Clock, ListEditor, values::NOTE_SEPARATOR};
use taskmgr_core::{Command, Details, Field, Recurrence, SOMEDAY, Task, TaskId};

use super::labels::{copy_labels, edit_tags, set_project};
use crate::{
    environment::Environment,
    error::{CliError, ErrorKind},
    render::Confirmation,
    request::{Attributes, Change, Delay, Setting, TextEdit},
    storage::{IfMissing, ListChange, Storage},
};

pub(super) fn add_task(
    title: &str,
    attributes: &Attributes,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    save_changes(IfMissing::Create, &[], storage, environment, |editor, clock, confirmation| {
        let task = Task::new(editor.next_id(), Details::new(title, SOMEDAY), false);
        let id = editor.add_tasks([task])[0];
        set_attributes(editor, id, attributes, clock)?;
        confirmation.record_added(editor.get_task(id)?);
        Ok(())
    })
}

pub(super) fn change_tasks(
    ids: &[TaskId],
    change: &Change,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    save_changes(IfMissing::Fail, ids, storage, environment, |editor, clock, confirmation| {
        // Validate every id first, because completing a repeat issues a new one.
        for &id in ids {
            editor.get_task(id)?;
        }
        ids.iter().try_for_each(|&id| change_task(editor, id, change, clock, confirmation))
    })
}

/// Runs `change` on the tasks `ids`, saves the list, and prints the confirmation.
fn save_changes(
    if_missing: IfMissing,
    ids: &[TaskId],
    storage: &Storage,
    environment: &mut Environment<'_>,
    change: impl FnOnce(&mut ListEditor<'_>, &Clock, &mut Confirmation) -> Result<(), CliError>,
) -> Result<(), CliError> {
    let mut confirmation = Confirmation::default();
    storage.edit_list(
        if_missing,
        environment.stderr,
        &mut environment.uid_source,
        |document, reservation| {
            let mut editor = ListEditor::open(document, ids, reservation)?;
            change(&mut editor, &environment.clock, &mut confirmation)?;
            Ok(confirmation.to_label().map(|label| ListChange { editor, label }))
        },
    )?;
    environment.write_confirmation(&confirmation.text, confirmation.to_label().is_some())
}

fn change_task(
    editor: &mut ListEditor<'_>,
    id: TaskId,
    change: &Change,
    clock: &Clock,
    confirmation: &mut Confirmation,
) -> Result<(), CliError> {
    let before = editor.get_task(id)?.clone();
    match *change {
        Change::Edit(ref edit, ref attributes) => {
            for field in edit_text(&before, edit, attributes.project.as_ref())? {
                editor.apply(Command::Set(id, field))?;
            }
            set_attributes(editor, id, attributes, clock)?;
            confirmation.record_edited(&before, editor.get_task(id)?);
        }
        Change::Postpone(delay) => {
            let today = clock.today()?;
            editor.apply(match delay {
                Delay::By(span) => Command::Postpone { id, span, today },
                Delay::Until(due) => Command::PostponeTo { id, due, today },
            })?;
            confirmation.record_postponed(&before, editor.get_task(id)?);
        }
        Change::Complete(date) => {
            let today = date.map_or_else(|| clock.today(), Ok)?;
            let next =
                editor.complete(id, today)?.map(|next_id| editor.get_task(next_id)).transpose()?;
            confirmation.record_completed(&before, next);
        }
        Change::Reopen => {
            editor.apply(Command::Reopen(id))?;
            confirmation.record_reopened(&before);
        }
        Change::Remove => {
            editor.apply(Command::Remove(id))?;
            confirmation.record_removed(&before);
        }
    }
    Ok(())
}

/// Returns the title and the description that `edit` and `project` give `task`.
fn edit_text(
    task: &Task,
    edit: &TextEdit,
    project: Option<&Setting<String>>,
) -> Result<[Field; 2], CliError> {
    let append = |old: &str, separator: &str, new: &str| {
        if old.is_empty() { new.into() } else { format!("{old}{separator}{new}") }
    };
    let (mut title, mut description) = (task.title().to_owned(), task.description().to_owned());
    match edit {
        TextEdit::Rename(new_title) => title = copy_labels(&title, new_title),
        TextEdit::AppendToTitle(words) => title = append(&title, " ", words),
        TextEdit::AddNote(note) => description = append(&description, NOTE_SEPARATOR, note),
        TextEdit::None | TextEdit::Tags(_) => {}
    }
    if let Some(project) = project {
        title = set_project(&title, project);
    }
    if let TextEdit::Tags(tags) = edit {
        title = edit_tags(&title, tags);
    }
    if title.is_empty() && !task.title().is_empty() {
        return Err(ErrorKind::EmptyTitle(task.id()).into());
    }
    Ok([Field::Title(title.into()), Field::Description(description.into())])
}

/// A repeat is ended before the due date is cleared, and is started after both dates are set.
fn set_attributes(
    editor: &mut ListEditor<'_>,
    id: TaskId,
    attributes: &Attributes,
    clock: &Clock,
) -> Result<(), CliError> {
    let Attributes { due, is_month_end, wait, priority, repeat, ref description, .. } = *attributes;
    let commands = [
        (repeat == Some(Setting::Cleared)).then_some(Command::EndRepeat(id)),
        due.map(|due| Command::Set(id, Field::Due(due.into_option().unwrap_or(SOMEDAY)))),
        wait.map(|wait| Command::SetWait(id, wait.into_option())),
        priority.map(|priority| Command::Set(id, Field::Priority(priority))),
        description.as_ref().map(|text| Command::Set(id, Field::Description(text.into()))),
    ];
    for command in commands.into_iter().flatten() {
        editor.apply(command)?;
    }

    let task = editor.get_task(id)?;
    let fixed_span = task
        .repeat()
        .filter(|repeat| !repeat.is_after_completion())
        .map(taskmgr_core::Repeat::span);
    let recurrence = match (repeat.and_then(Setting::into_option), fixed_span) {
        (Some(Recurrence::Every(span)), _) | (None, Some(span)) if is_month_end => {
            Recurrence::MonthEnd(span)
        }
        (Some(recurrence), _) => recurrence,
        (None, _) => return Ok(()),
    };
    // Only a task with no due date needs the clock.
    let today = if task.due() == SOMEDAY { clock.today()? } else { task.due() };
    editor.apply(Command::SetRecurrence { id, recurrence, today })?;
    Ok(())
}
