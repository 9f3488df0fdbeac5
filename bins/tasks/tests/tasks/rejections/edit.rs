//! `edit`.

use insta::assert_snapshot;

use crate::support::{TestList, reject};

#[test]
fn edit_requires_attributes() {
    assert_snapshot!(reject("edit 1"), @"
    error: `edit` specifies no change
    note: for example, `tasks edit 1 due:fri pri:1`
    [status 1]
    ");
}

#[test]
fn edit_rejects_text() {
    assert_snapshot!(reject("edit 1 New title"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: to replace the title, type `tasks rename 1 New title`
    note: to add to the title, type `tasks append 1 New title`
    [status 1]
    ");
}

#[test]
fn edit_rejects_text_after_separator() {
    assert_snapshot!(reject("edit 1 -- New"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: to replace the title, type `tasks rename 1 -- New`
    note: to add to the title, type `tasks append 1 -- New`
    [status 1]
    ");
}

#[test]
fn edit_rejects_bare_date() {
    assert_snapshot!(reject("edit 2 tomorrow"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 due:tomorrow`?
    note: to replace the title, type `tasks rename 2 tomorrow`
    note: to add to the title, type `tasks append 2 tomorrow`
    [status 1]
    ");
}

#[test]
fn edit_rejects_key_and_value_as_words() {
    assert_snapshot!(reject("edit 2 due friday"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 due:friday`?
    note: to replace the title, type `tasks rename 2 due friday`
    note: to add to the title, type `tasks append 2 due friday`
    [status 1]
    ");
}

#[test]
fn edit_rejects_key_without_value() {
    assert_snapshot!(reject("edit 2 priority:"), @"
    error: `pri:` has no value
    note: write the value right after the colon, or `none` to clear it
    note: did you mean `tasks edit 2 pri:none`?
    note: to add to the title, type `tasks append 2 -- priority:`
    [status 1]
    ");
}

#[test]
fn edit_rejects_text_for_several_tasks() {
    assert_snapshot!(reject("edit 2 3 urgent"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: to add to the title, type `tasks append 2,3 urgent`
    [status 1]
    ");
}

#[test]
fn edit_rejects_id_after_attribute() {
    assert_snapshot!(reject("edit 2 due:fri 3"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2,3 due:fri`?
    note: to replace the title, type `tasks rename 2 due:fri 3`
    note: to add to the title, type `tasks append 2 due:fri -- 3`
    [status 1]
    ");
}

#[test]
fn edit_rejects_unquoted_description() {
    assert_snapshot!(reject("edit 2 --description Room 7"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 --description 'Room 7'`?
    note: to replace the title, type `tasks rename 2 --description Room 7`
    note: to add to the title, type `tasks append 2 --description Room -- 7`
    [status 1]
    ");
}

#[test]
fn edit_rejects_one_hyphen_option() {
    assert_snapshot!(reject("edit 2 -due fri"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 --due fri`?
    [status 1]
    ");
}

#[test]
fn edit_rejects_span_as_tag() {
    assert_snapshot!(reject("edit 2 +1w"), @"
    error: `+1w` is a date, not a tag
    note: to postpone by that span, type `tasks postpone 2 1w`
    note: to add to the title, type `tasks append 2 -- +1w`
    [status 1]
    ");
}

#[test]
fn edit_rejects_adding_and_removing_one_tag() {
    assert_snapshot!(reject("edit 2 +a -a"), @"
    error: `+a` and `-a` set the same field
    note: did you mean `tasks edit 2 -a`?
    note: did you mean `tasks edit 2 +a`?
    [status 1]
    ");
}

#[test]
fn edit_rejects_substitution() {
    assert_snapshot!(reject("edit 2 /old/new/"), @"
    error: substitutions such as `/old/new/` are not supported
    note: `rename` replaces the whole title
    note: to see the title, type `tasks show 2`
    [status 1]
    ");
}

#[test]
fn edit_rejects_invalid_date() {
    assert_snapshot!(reject("edit 2 due:soon"), @"
    error: `soon` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: to add to the title, type `tasks append 2 -- due:soon`
    [status 1]
    ");
}

#[test]
fn edit_rejects_unknown_id() {
    assert_snapshot!(reject("edit 1 9 pri:1"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn edit_rejects_repeat_on_completed_task() {
    assert_snapshot!(reject("edit 4 every:1w"), @"
    error: task 4 is completed
    note: nothing was changed
    note: to find its next occurrence, if it repeated, type `tasks list`
    note: to make it pending again, type `tasks reopen 4`
    [status 1]
    ");
}

#[test]
fn edit_rejects_clearing_date_of_repeat() {
    assert_snapshot!(reject("edit 5 due:none"), @"
    error: task 5 repeats, so it needs a due date
    note: nothing was changed
    note: to end the repeat too, type `tasks edit 5 due:none every:none`
    [status 1]
    ");
}

#[test]
fn edit_rejects_empty_title() {
    let list = TestList::from_lines("1 pending someday 0 +home\n");
    list.run("edit 1 -home").assert_failure_with("the title of task 1 would be empty");
}
