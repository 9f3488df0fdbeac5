//! `add`, with the attributes and options that other commands share.

use insta::assert_snapshot;

use crate::support::reject;

#[test]
fn add_requires_title() {
    assert_snapshot!(reject("add"), @"
    error: a task needs a title
    note: for example, `tasks add Buy oat milk`
    [status 1]
    ");
}

#[test]
fn add_rejects_blank_title() {
    assert_snapshot!(reject("add ' ' due:fri"), @"
    error: a task needs a title
    note: for example, `tasks add Buy oat milk`
    [status 1]
    ");
}

#[test]
fn add_rejects_duplicate_due_date() {
    assert_snapshot!(reject("add x due:fri --due mon"), @"
    error: `due:fri` and `due:mon` set the same field
    note: did you mean `tasks add x due:mon`?
    note: did you mean `tasks add x due:fri`?
    [status 1]
    ");
}

#[test]
fn add_rejects_duplicate_priority() {
    assert_snapshot!(reject("add x pri:1 priority:2"), @"
    error: `pri:1` and `priority:2` set the same field
    note: did you mean `tasks add x priority:2`?
    note: did you mean `tasks add x pri:1`?
    note: to keep it as text, type `tasks add pri:1 -- x priority:2`
    [status 1]
    ");
}

#[test]
fn add_rejects_every_with_after() {
    assert_snapshot!(reject("add x every:1w after:1w"), @"
    error: `every:1w` and `after:1w` set the same field
    note: did you mean `tasks add x after:1w`?
    note: did you mean `tasks add x every:1w`?
    note: to keep it as text, type `tasks add every:1w -- x after:1w`
    [status 1]
    ");
}

#[test]
fn add_rejects_due_without_value() {
    assert_snapshot!(reject("add x due:"), @"
    error: `due:` has no value
    note: write the value right after the colon, or `none` to clear it
    note: did you mean `tasks add x due:none`?
    note: to keep it as text, type `tasks add -- x due:`
    [status 1]
    ");
}

#[test]
fn add_suggests_joining_due_and_value() {
    assert_snapshot!(reject("add x due: fri"), @"
    error: `due:` has no value
    note: write the value right after the colon, or `none` to clear it
    note: did you mean `tasks add x due:fri`?
    note: to keep it as text, type `tasks add -- x due: fri`
    [status 1]
    ");
}

#[test]
fn add_suggests_one_word_date() {
    assert_snapshot!(reject("add x due:next week"), @"
    error: `next` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: did you mean `tasks add x due:1w`?
    note: to keep it as text, type `tasks add -- x due:next week`
    [status 1]
    ");
}

#[test]
fn add_suggests_nearest_date() {
    assert_snapshot!(reject("add x due:tomorow"), @"
    error: `tomorow` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: did you mean `tasks add x due:tomorrow`?
    note: to keep it as text, type `tasks add -- x due:tomorow`
    [status 1]
    ");
}

#[test]
fn add_rejects_unknown_date() {
    assert_snapshot!(reject("add x wait:soon"), @"
    error: `soon` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: to keep it as text, type `tasks add -- x wait:soon`
    [status 1]
    ");
}

#[test]
fn add_rejects_day_first_date() {
    assert_snapshot!(reject("add x -d 01/02/2999"), @"
    error: `01/02/2999` is an ambiguous date
    note: write YYYY-MM-DD, with the four-digit year first
    [status 1]
    ");
}

#[test]
fn add_rejects_nonexistent_date() {
    assert_snapshot!(reject("add x -d 2999-02-30"), @"
    error: `2999-02-30` is not a valid calendar date
    note: the order is year, month, day
    [status 1]
    ");
}

#[test]
fn add_rejects_date_out_of_range() {
    assert_snapshot!(reject("add x -d +9999999d"), @"
    error: `+9999999d` exceeds the maximum date, 9999-12-31
    note: write someday
    [status 1]
    ");
}

#[test]
fn add_rejects_negative_priority() {
    assert_snapshot!(reject("add x -p -1"), @"
    error: `-1` is not a priority
    note: write 1 for the most urgent, 2 for the next, H, M, L or none
    [status 1]
    ");
}

#[test]
fn add_rejects_zero_repeat() {
    assert_snapshot!(reject("add x every:0d"), @"
    error: `0d` is not a repeat
    note: write a span like 3d, 2w, 1m or 1y, or weekly, weekdays or mon
    note: to keep it as text, type `tasks add -- x every:0d`
    [status 1]
    ");
}

#[test]
fn add_rejects_repeat_without_date() {
    assert_snapshot!(reject("add x every:1w due:none"), @"
    error: a task that repeats needs a due date
    note: to omit it, type `tasks add x every:1w`
    [status 1]
    ");
}

#[test]
fn add_rejects_weekday_repeat_on_other_weekday() {
    assert_snapshot!(reject("add x every:mon due:fri"), @"
    error: task 20 is due on Friday 2027-01-08, which is not the repeat's weekday
    note: nothing was changed
    [status 1]
    ");
}

#[test]
fn add_rejects_control_character() {
    assert_snapshot!(reject("add 'a\x07'"), @r"
    error: state: `a\u{7}` has a control character, and cannot be saved
    note: nothing was saved
    [status 1]
    ");
}

#[test]
fn add_rejects_unsupported_until() {
    assert_snapshot!(reject("add Bins Recur:annual until:2999-01-01"), @"
    error: `until:2999-01-01` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add Bins Recur:annual`
    note: to keep it as text, type `tasks add Recur:annual -- Bins until:2999-01-01`
    [status 1]
    ");
}

#[test]
fn add_rejects_unsupported_scheduled() {
    assert_snapshot!(reject("add x sched:mon"), @"
    error: `sched:mon` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add x`
    note: to keep it as text, type `tasks add -- x sched:mon`
    [status 1]
    ");
}

#[test]
fn add_rejects_unsupported_depends() {
    assert_snapshot!(reject("add x dep:3"), @"
    error: `dep:3` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add x`
    note: to keep it as text, type `tasks add -- x dep:3`
    [status 1]
    ");
}

#[test]
fn add_rejects_unsupported_modifier() {
    assert_snapshot!(reject("add x due.before:fri"), @"
    error: `due.before:fri` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add x`
    note: to keep it as text, type `tasks add -- x due.before:fri`
    [status 1]
    ");
}

#[test]
fn add_rejects_attribute_inside_quotes() {
    assert_snapshot!(reject("add 'Call Sam due:fri'"), @"
    error: `due:fri` is inside quotes, so it may be an attribute or text
    note: did you mean `tasks add Call Sam due:fri`?
    note: to keep it as text, type `tasks add -- 'Call Sam due:fri'`
    [status 1]
    ");
}

#[test]
fn add_rejects_attribute_inside_quotes_beside_another() {
    assert_snapshot!(reject("add 'Bins rec:1w' pri:2"), @"
    error: `rec:1w` is inside quotes, so it may be an attribute or text
    note: did you mean `tasks add Bins rec:1w pri:2`?
    note: to keep it as text, type `tasks add pri:2 -- 'Bins rec:1w'`
    [status 1]
    ");
}

#[test]
fn add_rejects_priority_marker() {
    assert_snapshot!(reject("add '(A)' Call Mom"), @"
    error: `(A)` may be a todo.txt priority or text
    note: did you mean `tasks add pri:1 Call Mom`?
    note: to keep it as text, type `tasks add -- '(A)' Call Mom`
    [status 1]
    ");
}

#[test]
fn add_rejects_priority_marker_inside_quotes() {
    assert_snapshot!(reject("add '(B) Call Mom due:fri'"), @"
    error: `(B)` may be a todo.txt priority or text
    note: did you mean `tasks add pri:2 Call Mom due:fri`?
    note: to keep it as text, type `tasks add -- '(B) Call Mom due:fri'`
    [status 1]
    ");
}

#[test]
fn add_rejects_hyphenated_word() {
    assert_snapshot!(reject("add Use -rf with care"), @"
    error: `-rf` is not an option of this command
    note: to keep it as text, type `tasks add -- Use -rf with care`
    [status 2]
    ");
}

#[test]
fn add_rejects_long_option_with_one_hyphen() {
    assert_snapshot!(reject("add x -due fri"), @"
    error: `-due` is not an option of this command
    note: did you mean `tasks add x --due fri`?
    note: to keep it as text, type `tasks add -- x -due fri`
    [status 2]
    ");
}

#[test]
fn add_rejects_short_help_flag_in_text() {
    assert_snapshot!(reject("add Fix the -h flag"), @"
    error: `-h` may be an option or text
    note: to keep it as text, type `tasks add -- Fix the -h flag`
    [status 2]
    ");
}

#[test]
fn add_rejects_long_help_flag_in_text() {
    assert_snapshot!(reject("add --help is broken"), @"
    error: `--help` may be an option or text
    note: to keep it as text, type `tasks add -- --help is broken`
    [status 2]
    ");
}

#[test]
fn add_rejects_state_option_in_text() {
    assert_snapshot!(reject("add Document the --state flag pri:1"), @"
    error: `--state flag` may be an option or text
    note: to keep it as text, type `tasks add pri:1 -- Document the --state flag`
    note: to use a new state file of that name, type `tasks --state flag add Document the pri:1`
    [status 2]
    ");
}

#[test]
fn add_rejects_unknown_long_option() {
    assert_snapshot!(reject("add x --prio 1"), @"
    error: unexpected argument '--prio' found

      tip: a similar argument exists: '--priority'

    Usage: tasks add --priority <N> [WORD]...

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn add_rejects_leading_ids() {
    assert_snapshot!(reject("2 add x"), @"
    error: `add` takes no ids
    [status 2]
    ");
}
