//! `undo` and `redo`.

use insta::assert_snapshot;

use crate::support::{TestList, format_run, run_after};

#[test]
fn undo_names_first_task_and_counts_others() {
    assert_snapshot!(run_after(&["done 4 1 2", "done 1"], "undo"), @"
    undone: completed 1: Buy oat milk +home, and 1 more
    `tasks redo` brings it back
    ");
}

#[test]
fn redo_names_change() {
    assert_snapshot!(run_after(&["rm 3", "undo"], "redo"), @"redone: removed 3: Отчет");
}

#[test]
fn undo_stops_at_first_version() {
    assert_snapshot!(run_after(&["rm 3", "undo"], "undo"), @"
    error: there is nothing to undo in state
    [status 1]
    ");
}

#[test]
fn redo_stops_at_last_version() {
    assert_snapshot!(run_after(&["rm 3"], "redo"), @"
    error: there is nothing to redo in state
    [status 1]
    ");
}

#[test]
fn truncated_file_is_rejected_until_forced_undo() {
    let list = TestList::sample();
    list.run("rm 3").assert_success();
    let saved = list.sandbox.read_state();
    list.sandbox.write_state("");
    assert_eq!(list.run(""), list.run("add x"));
    assert_snapshot!(format_run(&list.run("")), @"
    error: state: the file is empty, but its last saved version is not
    note: `tasks undo --force` restores the list
    note: to start a new list, delete the file
    [status 1]
    ");
    assert_snapshot!(format_run(&list.run("undo")), @"
    error: the last change to state was an external edit, such as by an editor or git
    note: `tasks undo --force` reverts that edit
    [status 1]
    ");
    assert_snapshot!(format_run(&list.run("undo --force")), @"
    undone: a change that something else made
    `tasks redo` brings it back
    ");
    assert_eq!(list.sandbox.read_state(), saved);
}
