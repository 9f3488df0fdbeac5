//! Converts between other formats and the task lines of a state file, whose next id is 20.

use jiff::{civil::Date, tz::TimeZone};
use state_file::Document;
use task_file::{Clock, FORMAT, ListEditor, Reservation, TaskList, UidSource};
use task_interchange::{Batch, Import, InputFile, taskwarrior, todo_txt};
use taskmgr_core::TaskManager;

pub(crate) const TODAY: Date = Date::constant(2027, 1, 7);
/// The rules of Europe/Berlin, which need no time zone database.
const BERLIN: &str = "CET-1CEST,M3.5.0,M10.5.0/3";

fn create_clock(today: Date) -> Clock {
    Clock::Fixed(today.at(12, 0, 0, 0).to_zoned_datetime(TimeZone::posix(BERLIN).unwrap()).unwrap())
}

fn create_document(lines: &str) -> Document<'static> {
    let text = format!("{}\nnext id 20\n{lines}", FORMAT.format_header());
    Document::from_text("list".as_ref(), FORMAT, text).unwrap()
}

pub(crate) fn decode_lines(lines: &str) -> TaskManager {
    TaskList::decode(&create_document(lines)).unwrap().manager().clone()
}

/// Selects the tasks of `input` that `list` lacks.
pub(crate) fn select_new_tasks(input: &str, list: &TaskManager, today: Date) -> Import {
    let file = InputFile { path: "input".into(), bytes: input.into() };
    Batch::parse(&[file], &create_clock(today)).unwrap().deduplicate(list)
}

/// Imports `input` into an empty list, and returns the task lines without their uids.
pub(crate) fn import_lines(input: &str) -> String {
    import_and_edit(input, TODAY, |_| {})
}

/// Imports `input` into an empty list, completes its first task, and returns the task lines.
pub(crate) fn import_and_complete(input: &str, today: Date) -> String {
    import_and_edit(input, today, |editor| _ = editor.complete(20.into(), today).unwrap())
}

fn import_and_edit(input: &str, today: Date, edit: impl FnOnce(&mut ListEditor<'_>)) -> String {
    let document = create_document("");
    let mut editor = ListEditor::open(&document, &[], Reservation::default()).unwrap();
    editor.add_tasks(select_new_tasks(input, &TaskManager::new(), today).new_tasks);
    edit(&mut editor);
    let text = editor.format_text(&mut UidSource::with_seed(1)).unwrap();
    let text: String = text.split_inclusive(' ').filter(|word| !word.starts_with("uid:")).collect();
    text.lines().skip(2).collect::<Vec<_>>().join("\n")
}

pub(crate) fn export_todo_txt(lines: &str) -> String {
    todo_txt::export(&decode_lines(lines), TODAY)
}

pub(crate) fn export_taskwarrior(lines: &str) -> String {
    taskwarrior::export(&decode_lines(lines), &create_clock(TODAY)).unwrap()
}
