//! `postpone`.

use insta::assert_snapshot;

use crate::support::reject;

#[test]
fn postpone_rejects_unknown_id() {
    assert_snapshot!(reject("postpone 1 9 1d"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn postpone_requires_delay() {
    assert_snapshot!(reject("postpone 2"), @"
    error: `postpone` needs a span or a date after the ids
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    [status 1]
    ");
}

#[test]
fn postpone_rejects_count_only() {
    assert_snapshot!(reject("postpone 2 3"), @"
    error: `postpone` needs a span or a date after the ids
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    note: did you mean `tasks postpone 2 3d`?
    [status 1]
    ");
}

#[test]
fn postpone_rejects_separate_unit() {
    assert_snapshot!(reject("postpone 2 3 weeks"), @"
    error: `weeks` is not a span or a date
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    note: did you mean `tasks postpone 2 3w`?
    [status 1]
    ");
}

#[test]
fn postpone_rejects_negative_span() {
    assert_snapshot!(reject("postpone 1 -1d"), @"
    error: `-1d` is not a span or a date
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    [status 1]
    ");
}

#[test]
fn postpone_rejects_earlier_date() {
    assert_snapshot!(reject("postpone 2 fri"), @"
    error: cannot postpone task 2 to 2027-01-08, which is not after 2999-01-04
    note: nothing was changed
    [status 1]
    ");
}

#[test]
fn postpone_rejects_completed_task() {
    assert_snapshot!(reject("postpone 2 4 1d"), @"
    error: task 4 is completed
    note: nothing was changed
    note: to find its next occurrence, if it repeated, type `tasks list`
    note: to make it pending again, type `tasks reopen 4`
    [status 1]
    ");
}

#[test]
fn postpone_rejects_date_out_of_range() {
    assert_snapshot!(reject("postpone 2 9000y"), @"
    error: due date of task 2 exceeds 9999-12-30
    note: nothing was changed
    [status 1]
    ");
}
