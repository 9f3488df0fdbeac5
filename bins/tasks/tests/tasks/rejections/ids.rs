//! `done`, `reopen`, `rm` and `show`, which take only ids.

use insta::assert_snapshot;

use crate::support::reject;

#[test]
fn done_rejects_unknown_id() {
    assert_snapshot!(reject("done 1 9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn done_rejects_id_of_next_occurrence() {
    assert_snapshot!(reject("done 5 20"), @"
    error: no task has id 20
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn reopen_rejects_unknown_id() {
    assert_snapshot!(reject("reopen 4 9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn rm_rejects_unknown_id() {
    assert_snapshot!(reject("rm 1 9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn show_rejects_unknown_id() {
    assert_snapshot!(reject("9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn done_requires_id() {
    assert_snapshot!(reject("done"), @"
    error: the following required arguments were not provided:
      <ID>...

    Usage: tasks done <ID>...

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn done_rejects_text_as_id() {
    assert_snapshot!(reject("done milk"), @"
    error: `milk` is not an id
    note: an id is the number at the start of a task's row
    note: to search, type `tasks list milk`
    [status 2]
    ");
}

#[test]
fn done_rejects_bare_date() {
    assert_snapshot!(reject("done 1 yesterday"), @"
    error: `yesterday` is not an id
    note: an id is the number at the start of a task's row
    note: did you mean `tasks done 1 --on yesterday`?
    [status 2]
    ");
}

#[test]
fn done_rejects_future_date() {
    assert_snapshot!(reject("done 1 --on tomorrow"), @"
    error: completion date 2027-01-08 is in the future
    [status 1]
    ");
}

#[test]
fn id_range_after_command_is_rejected() {
    assert_snapshot!(reject("done 1-3"), @"
    error: `1-3` is an id range, which could include tasks that the list does not show
    note: name each id, as in 4 7 or 4,7
    note: to see the ids, type `tasks list`
    [status 2]
    ");
}

#[test]
fn id_range_before_command_is_rejected() {
    assert_snapshot!(reject("1-3 rm"), @"
    error: `1-3` is an id range, which could include tasks that the list does not show
    note: name each id, as in 4 7 or 4,7
    note: to see the ids, type `tasks list`
    [status 2]
    ");
}

#[test]
fn rm_rejects_hyphenated_word() {
    assert_snapshot!(reject("rm 1 -home"), @"
    error: `-home` is not an id
    note: an id is the number at the start of a task's row
    note: to see the ids, type `tasks list`
    [status 2]
    ");
}
