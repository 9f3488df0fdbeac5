//! `list`, and the overview.

use insta::assert_snapshot;

use crate::support::reject;

#[test]
fn list_rejects_overdue_word() {
    assert_snapshot!(reject("ls overdue"), @"
    error: `overdue` may be a filter or text to search for
    note: did you mean `tasks list --overdue`?
    note: to search, type `tasks list -- overdue`
    [status 1]
    ");
}

#[test]
fn list_rejects_overdue_tag() {
    assert_snapshot!(reject("+OVERDUE"), @"
    error: `+OVERDUE` may be a filter or text to search for
    note: did you mean `tasks list --overdue`?
    note: to search, type `tasks list -- +OVERDUE`
    [status 1]
    ");
}

#[test]
fn list_rejects_date_word() {
    assert_snapshot!(reject("ls today"), @"
    error: `today` may be a filter or text to search for
    note: did you mean `tasks list due:today`?
    note: to search, type `tasks list -- today`
    [status 1]
    ");
}

#[test]
fn list_rejects_date_tag() {
    assert_snapshot!(reject("ls +tomorrow"), @"
    error: `+tomorrow` may be a filter or text to search for
    note: did you mean `tasks list due:tomorrow`?
    note: to search, type `tasks list -- +tomorrow`
    [status 1]
    ");
}

#[test]
fn list_rejects_span_word() {
    assert_snapshot!(reject("ls 3d printer"), @"
    error: `3d` may be a filter or text to search for
    note: did you mean `tasks list due:3d printer`?
    note: to search, type `tasks list -- 3d printer`
    [status 1]
    ");
}

#[test]
fn list_rejects_someday() {
    assert_snapshot!(reject("ls someday"), @"
    error: `someday` may be a filter or text to search for
    note: did you mean `tasks list due:none`?
    note: to search, type `tasks list -- someday`
    [status 1]
    ");
}

#[test]
fn list_rejects_done_word() {
    assert_snapshot!(reject("ls --not x done"), @"
    error: `done` may be a filter or text to search for
    note: did you mean `tasks list --not x --done`?
    note: to search, type `tasks list --not x -- done`
    [status 1]
    ");
}

#[test]
fn list_rejects_completed_word() {
    assert_snapshot!(reject("ls Completed"), @"
    error: `Completed` may be a filter or text to search for
    note: did you mean `tasks list --done`?
    note: to search, type `tasks list -- Completed`
    [status 1]
    ");
}

#[test]
fn list_rejects_all_word() {
    assert_snapshot!(reject("ls all"), @"
    error: `all` may be a filter or text to search for
    note: did you mean `tasks list --all`?
    note: to search, type `tasks list -- all`
    [status 1]
    ");
}

#[test]
fn list_rejects_or() {
    assert_snapshot!(reject("ls milk or rent"), @"
    error: `or` may be a filter or text to search for
    note: to search for one alternative, type `tasks list milk`
    note: to search for one alternative, type `tasks list rent`
    note: to search, type `tasks list -- milk or rent`
    [status 1]
    ");
}

#[test]
fn list_rejects_one_hyphen_option() {
    assert_snapshot!(reject("ls -done"), @"
    error: `-done` may be a misspelled option or a tag
    note: did you mean `tasks list --done`?
    note: to exclude the tag, type `tasks list --not +done`
    [status 2]
    ");
}

#[test]
fn list_rejects_invalid_due_date() {
    assert_snapshot!(reject("ls due:soon"), @"
    error: `soon` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: to search, type `tasks list -- due:soon`
    [status 1]
    ");
}

#[test]
fn list_rejects_invalid_since() {
    assert_snapshot!(reject("ls --since 'last week'"), @"
    error: `last week` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    [status 1]
    ");
}

#[test]
fn list_rejects_conflicting_options() {
    assert_snapshot!(reject("ls --done --all"), @"
    error: the argument '--done' cannot be used with '--all'

    Usage: tasks list --done [WORD]...

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn overview_rejects_command_after_tag() {
    assert_snapshot!(reject("+home done"), @"
    error: `done` is not a filter, and a command must come first or follow ids
    note: to see the ids, type `tasks list +home`
    note: to search, type `tasks list -- +home done`
    [status 2]
    ");
}

#[test]
fn overview_rejects_text() {
    assert_snapshot!(reject("--all milk"), @"
    error: `milk` is not a filter, and a command must come first or follow ids
    note: to see the ids, type `tasks list --all`
    note: to search, type `tasks list --all -- milk`
    [status 2]
    ");
}
