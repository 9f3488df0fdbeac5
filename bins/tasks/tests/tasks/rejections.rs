//! Rejected command lines. Each leaves the list unchanged, and each suggestion runs.

use insta::assert_snapshot;

#[cfg(unix)]
use crate::support::list_suggestions;
use crate::support::{TestList, reject};

#[test]
fn add_without_words() {
    assert_snapshot!(reject("add"), @"
    error: a task needs a title
    note: for example, `tasks add Buy oat milk`
    [status 1]
    ");
}

#[test]
fn add_with_blank_title() {
    assert_snapshot!(reject("add ' ' due:fri"), @"
    error: a task needs a title
    note: for example, `tasks add Buy oat milk`
    [status 1]
    ");
}

#[test]
fn duplicate_due_date() {
    assert_snapshot!(reject("add x due:fri --due mon"), @"
    error: `due:fri` and `due:mon` set the same field
    note: did you mean `tasks add x due:mon`?
    note: did you mean `tasks add x due:fri`?
    [status 1]
    ");
}

#[test]
fn duplicate_priority() {
    assert_snapshot!(reject("add x pri:1 priority:2"), @"
    error: `pri:1` and `priority:2` set the same field
    note: did you mean `tasks add x priority:2`?
    note: did you mean `tasks add x pri:1`?
    note: to keep it as text, type `tasks add pri:1 -- x priority:2`
    [status 1]
    ");
}

#[test]
fn every_together_with_after() {
    assert_snapshot!(reject("add x every:1w after:1w"), @"
    error: `every:1w` and `after:1w` set the same field
    note: did you mean `tasks add x after:1w`?
    note: did you mean `tasks add x every:1w`?
    note: to keep it as text, type `tasks add every:1w -- x after:1w`
    [status 1]
    ");
}

#[test]
fn due_without_value() {
    assert_snapshot!(reject("add x due:"), @"
    error: `due:` has no value
    note: write the value right after the colon, or `none` to clear it
    note: did you mean `tasks add x due:none`?
    note: to keep it as text, type `tasks add -- x due:`
    [status 1]
    ");
}

#[test]
fn due_with_separate_value() {
    assert_snapshot!(reject("add x due: fri"), @"
    error: `due:` has no value
    note: write the value right after the colon, or `none` to clear it
    note: did you mean `tasks add x due:fri`?
    note: to keep it as text, type `tasks add -- x due: fri`
    [status 1]
    ");
}

#[test]
fn due_with_two_words() {
    assert_snapshot!(reject("add x due:next week"), @"
    error: `next` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: did you mean `tasks add x due:1w`?
    note: to keep it as text, type `tasks add -- x due:next week`
    [status 1]
    ");
}

#[test]
fn misspelled_date() {
    assert_snapshot!(reject("add x due:tomorow"), @"
    error: `tomorow` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: did you mean `tasks add x due:tomorrow`?
    note: to keep it as text, type `tasks add -- x due:tomorow`
    [status 1]
    ");
}

#[test]
fn unknown_date() {
    assert_snapshot!(reject("add x wait:soon"), @"
    error: `soon` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: to keep it as text, type `tasks add -- x wait:soon`
    [status 1]
    ");
}

#[test]
fn day_first_date() {
    assert_snapshot!(reject("add x -d 01/02/2999"), @"
    error: `01/02/2999` is an ambiguous date
    note: write YYYY-MM-DD, with the four-digit year first
    [status 1]
    ");
}

#[test]
fn nonexistent_date() {
    assert_snapshot!(reject("add x -d 2999-02-30"), @"
    error: `2999-02-30` is not a valid calendar date
    note: the order is year, month, day
    [status 1]
    ");
}

#[test]
fn date_out_of_range() {
    assert_snapshot!(reject("add x -d +9999999d"), @"
    error: `+9999999d` exceeds the maximum date, 9999-12-31
    note: write someday
    [status 1]
    ");
}

#[test]
fn negative_priority() {
    assert_snapshot!(reject("add x -p -1"), @"
    error: `-1` is not a priority
    note: write 1 for the most urgent, 2 for the next, H, M, L or none
    [status 1]
    ");
}

#[test]
fn zero_repeat() {
    assert_snapshot!(reject("add x every:0d"), @"
    error: `0d` is not a repeat
    note: write a span like 3d, 2w, 1m or 1y, or weekly, weekdays or mon
    note: to keep it as text, type `tasks add -- x every:0d`
    [status 1]
    ");
}

#[test]
fn repeat_with_cleared_date() {
    assert_snapshot!(reject("add x every:1w due:none"), @"
    error: a task that repeats needs a due date
    note: to omit it, type `tasks add x every:1w`
    [status 1]
    ");
}

#[test]
fn weekday_repeat_with_other_due_date() {
    assert_snapshot!(reject("add x every:mon due:fri"), @"
    error: task 20 is due on Friday 2027-01-08, which is not the repeat's weekday
    note: nothing was changed
    [status 1]
    ");
}

#[test]
fn control_character() {
    assert_snapshot!(reject("add 'a\x07'"), @r"
    error: state: `a\u{7}` has a control character, and cannot be saved
    note: nothing was saved
    [status 1]
    ");
}

#[test]
fn unsupported_until() {
    assert_snapshot!(reject("add Bins Recur:annual until:2999-01-01"), @"
    error: `until:2999-01-01` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add Bins Recur:annual`
    note: to keep it as text, type `tasks add Recur:annual -- Bins until:2999-01-01`
    [status 1]
    ");
}

#[test]
fn unsupported_scheduled() {
    assert_snapshot!(reject("add x sched:mon"), @"
    error: `sched:mon` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add x`
    note: to keep it as text, type `tasks add -- x sched:mon`
    [status 1]
    ");
}

#[test]
fn unsupported_depends() {
    assert_snapshot!(reject("add x dep:3"), @"
    error: `dep:3` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add x`
    note: to keep it as text, type `tasks add -- x dep:3`
    [status 1]
    ");
}

#[test]
fn unsupported_modifier() {
    assert_snapshot!(reject("add x due.before:fri"), @"
    error: `due.before:fri` is an attribute of another tool, which is not supported
    note: to omit it, type `tasks add x`
    note: to keep it as text, type `tasks add -- x due.before:fri`
    [status 1]
    ");
}

#[test]
fn attribute_inside_quotes() {
    assert_snapshot!(reject("add 'Call Sam due:fri'"), @"
    error: `due:fri` is inside quotes, so it may be an attribute or text
    note: did you mean `tasks add Call Sam due:fri`?
    note: to keep it as text, type `tasks add -- 'Call Sam due:fri'`
    [status 1]
    ");
}

#[test]
fn attribute_inside_quotes_beside_another() {
    assert_snapshot!(reject("add 'Bins rec:1w' pri:2"), @"
    error: `rec:1w` is inside quotes, so it may be an attribute or text
    note: did you mean `tasks add Bins rec:1w pri:2`?
    note: to keep it as text, type `tasks add pri:2 -- 'Bins rec:1w'`
    [status 1]
    ");
}

#[test]
fn priority_marker() {
    assert_snapshot!(reject("add '(A)' Call Mom"), @"
    error: `(A)` may be a todo.txt priority or text
    note: did you mean `tasks add pri:1 Call Mom`?
    note: to keep it as text, type `tasks add -- '(A)' Call Mom`
    [status 1]
    ");
}

#[test]
fn priority_marker_inside_quotes() {
    assert_snapshot!(reject("add '(B) Call Mom due:fri'"), @"
    error: `(B)` may be a todo.txt priority or text
    note: did you mean `tasks add pri:2 Call Mom due:fri`?
    note: to keep it as text, type `tasks add -- '(B) Call Mom due:fri'`
    [status 1]
    ");
}

#[test]
fn hyphenated_word() {
    assert_snapshot!(reject("add Use -rf with care"), @"
    error: `-rf` is not an option of this command
    note: to keep it as text, type `tasks add -- Use -rf with care`
    [status 2]
    ");
}

#[test]
fn long_option_with_one_hyphen() {
    assert_snapshot!(reject("add x -due fri"), @"
    error: `-due` is not an option of this command
    note: did you mean `tasks add x --due fri`?
    note: to keep it as text, type `tasks add -- x -due fri`
    [status 2]
    ");
}

#[test]
fn short_help_flag_in_text() {
    assert_snapshot!(reject("add Fix the -h flag"), @"
    error: `-h` may be an option or text
    note: to keep it as text, type `tasks add -- Fix the -h flag`
    [status 2]
    ");
}

#[test]
fn long_help_flag_in_text() {
    assert_snapshot!(reject("add --help is broken"), @"
    error: `--help` may be an option or text
    note: to keep it as text, type `tasks add -- --help is broken`
    [status 2]
    ");
}

#[test]
fn state_option_in_text() {
    assert_snapshot!(reject("add Document the --state flag pri:1"), @"
    error: `--state flag` may be an option or text
    note: to keep it as text, type `tasks add pri:1 -- Document the --state flag`
    note: to use a new state file of that name, type `tasks --state flag add Document the pri:1`
    [status 2]
    ");
}

#[test]
fn state_option_in_note() {
    assert_snapshot!(reject("note 1 try --state flag"), @"
    error: `--state flag` may be an option or text
    note: to keep it as text, type `tasks note 1 -- try --state flag`
    note: to use a new state file of that name, type `tasks --state flag note 1 try`
    [status 2]
    ");
}

#[test]
fn unknown_long_option() {
    assert_snapshot!(reject("add x --prio 1"), @"
    error: unexpected argument '--prio' found

      tip: a similar argument exists: '--priority'

    Usage: tasks add --priority <N> [WORD]...

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn rename_with_attribute_inside_quotes() {
    assert_snapshot!(reject("rename 2 'New due:fri'"), @"
    error: `due:fri` is inside quotes, so it may be an attribute or text
    note: did you mean `tasks rename 2 New due:fri`?
    note: to keep it as text, type `tasks rename 2 -- 'New due:fri'`
    [status 1]
    ");
}

#[test]
fn rename_without_words() {
    assert_snapshot!(reject("rename 1"), @"
    error: `rename` specifies no change
    note: for example, `tasks rename 1 some words`
    [status 1]
    ");
}

#[test]
fn rename_of_several_tasks() {
    assert_snapshot!(reject("rename 1,2 Both"), @"
    error: `rename` takes one id, but got 2
    [status 1]
    ");
}

#[test]
fn append_with_leading_number() {
    assert_snapshot!(reject("append 2 3 +work"), @"
    error: `3` may be a second id or text
    note: to change that task too, type `tasks append 2,3 +work`
    note: to keep it as text, type `tasks append 2 -- 3 +work`
    [status 1]
    ");
}

#[test]
fn append_with_blank_text() {
    assert_snapshot!(reject("append 1 ' '"), @"
    error: `append` specifies no change
    note: for example, `tasks append 1 some words`
    [status 1]
    ");
}

#[test]
fn note_with_leading_number() {
    assert_snapshot!(reject("note 2 3 boxes"), @"
    error: `3` may be a second id or text
    note: to change that task too, type `tasks note 2,3 boxes`
    note: to keep it as text, type `tasks note 2 -- 3 boxes`
    [status 1]
    ");
}

#[test]
fn note_without_words() {
    assert_snapshot!(reject("note 1"), @"
    error: `note` specifies no change
    note: for example, `tasks note 1 some words`
    [status 1]
    ");
}

#[test]
fn edit_without_attributes() {
    assert_snapshot!(reject("edit 1"), @"
    error: `edit` specifies no change
    note: for example, `tasks edit 1 due:fri pri:1`
    [status 1]
    ");
}

#[test]
fn edit_with_text() {
    assert_snapshot!(reject("edit 1 New title"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: to replace the title, type `tasks rename 1 New title`
    note: to add to the title, type `tasks append 1 New title`
    [status 1]
    ");
}

#[test]
fn edit_with_text_after_separator() {
    assert_snapshot!(reject("edit 1 -- New"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: to replace the title, type `tasks rename 1 -- New`
    note: to add to the title, type `tasks append 1 -- New`
    [status 1]
    ");
}

#[test]
fn edit_with_bare_date() {
    assert_snapshot!(reject("edit 2 tomorrow"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 due:tomorrow`?
    note: to replace the title, type `tasks rename 2 tomorrow`
    note: to add to the title, type `tasks append 2 tomorrow`
    [status 1]
    ");
}

#[test]
fn edit_with_key_and_value_as_words() {
    assert_snapshot!(reject("edit 2 due friday"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 due:friday`?
    note: to replace the title, type `tasks rename 2 due friday`
    note: to add to the title, type `tasks append 2 due friday`
    [status 1]
    ");
}

#[test]
fn edit_with_key_without_value() {
    assert_snapshot!(reject("edit 2 priority:"), @"
    error: `pri:` has no value
    note: write the value right after the colon, or `none` to clear it
    note: did you mean `tasks edit 2 pri:none`?
    note: to add to the title, type `tasks append 2 -- priority:`
    [status 1]
    ");
}

#[test]
fn edit_of_several_tasks_with_text() {
    assert_snapshot!(reject("edit 2 3 urgent"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: to add to the title, type `tasks append 2,3 urgent`
    [status 1]
    ");
}

#[test]
fn edit_with_id_after_attribute() {
    assert_snapshot!(reject("edit 2 due:fri 3"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2,3 due:fri`?
    note: to replace the title, type `tasks rename 2 due:fri 3`
    note: to add to the title, type `tasks append 2 due:fri -- 3`
    [status 1]
    ");
}

#[test]
fn edit_with_unquoted_description() {
    assert_snapshot!(reject("edit 2 --description Room 7"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 --description 'Room 7'`?
    note: to replace the title, type `tasks rename 2 --description Room 7`
    note: to add to the title, type `tasks append 2 --description Room -- 7`
    [status 1]
    ");
}

#[test]
fn edit_with_one_hyphen_option() {
    assert_snapshot!(reject("edit 2 -due fri"), @"
    error: `edit` takes only attributes and tags, so that it never replaces a title by mistake
    note: did you mean `tasks edit 2 --due fri`?
    [status 1]
    ");
}

#[test]
fn edit_with_span_as_tag() {
    assert_snapshot!(reject("edit 2 +1w"), @"
    error: `+1w` is a date, not a tag
    note: to postpone by that span, type `tasks postpone 2 1w`
    note: to add to the title, type `tasks append 2 -- +1w`
    [status 1]
    ");
}

#[test]
fn edit_adding_and_removing_tag() {
    assert_snapshot!(reject("edit 2 +a -a"), @"
    error: `+a` and `-a` set the same field
    note: did you mean `tasks edit 2 -a`?
    note: did you mean `tasks edit 2 +a`?
    [status 1]
    ");
}

#[test]
fn edit_with_substitution() {
    assert_snapshot!(reject("edit 2 /old/new/"), @"
    error: substitutions such as `/old/new/` are not supported
    note: `rename` replaces the whole title
    note: to see the title, type `tasks show 2`
    [status 1]
    ");
}

#[test]
fn edit_with_invalid_date() {
    assert_snapshot!(reject("edit 2 due:soon"), @"
    error: `soon` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: to add to the title, type `tasks append 2 -- due:soon`
    [status 1]
    ");
}

#[test]
fn done_with_unknown_id() {
    assert_snapshot!(reject("done 1 9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn done_with_id_of_next_occurrence() {
    assert_snapshot!(reject("done 5 20"), @"
    error: no task has id 20
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn edit_with_unknown_id() {
    assert_snapshot!(reject("edit 1 9 pri:1"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn reopen_with_unknown_id() {
    assert_snapshot!(reject("reopen 4 9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn rm_with_unknown_id() {
    assert_snapshot!(reject("rm 1 9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn postpone_with_unknown_id() {
    assert_snapshot!(reject("postpone 1 9 1d"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn show_with_unknown_id() {
    assert_snapshot!(reject("9"), @"
    error: no task has id 9
    note: nothing was changed
    note: to see the ids, type `tasks list --all`
    [status 1]
    ");
}

#[test]
fn done_without_id() {
    assert_snapshot!(reject("done"), @"
    error: the following required arguments were not provided:
      <ID>...

    Usage: tasks done <ID>...

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn done_with_text() {
    assert_snapshot!(reject("done milk"), @"
    error: `milk` is not an id
    note: an id is the number at the start of a task's row
    note: to search, type `tasks list milk`
    [status 2]
    ");
}

#[test]
fn done_with_bare_date() {
    assert_snapshot!(reject("done 1 yesterday"), @"
    error: `yesterday` is not an id
    note: an id is the number at the start of a task's row
    note: did you mean `tasks done 1 --on yesterday`?
    [status 2]
    ");
}

#[test]
fn done_on_future_date() {
    assert_snapshot!(reject("done 1 --on tomorrow"), @"
    error: completion date 2027-01-08 is in the future
    [status 1]
    ");
}

#[test]
fn id_range_after_command() {
    assert_snapshot!(reject("done 1-3"), @"
    error: `1-3` is an id range, which could include tasks that the list does not show
    note: name each id, as in 4 7 or 4,7
    note: to see the ids, type `tasks list`
    [status 2]
    ");
}

#[test]
fn id_range_before_command() {
    assert_snapshot!(reject("1-3 rm"), @"
    error: `1-3` is an id range, which could include tasks that the list does not show
    note: name each id, as in 4 7 or 4,7
    note: to see the ids, type `tasks list`
    [status 2]
    ");
}

#[test]
fn rm_with_hyphenated_word() {
    assert_snapshot!(reject("rm 1 -home"), @"
    error: `-home` is not an id
    note: an id is the number at the start of a task's row
    note: to see the ids, type `tasks list`
    [status 2]
    ");
}

#[test]
fn misspelled_command() {
    assert_snapshot!(reject("dnoe 1"), @"
    error: `dnoe` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks done 1`?
    [status 2]
    ");
}

#[test]
fn misspelled_command_with_credentials() {
    assert_snapshot!(reject("snyc https://me:secret@example.org/a.git"), @"
    error: `snyc` is not a command
    note: `tasks --help` lists the commands
    [status 2]
    ");
}

#[test]
fn unknown_command_after_id() {
    assert_snapshot!(reject("2 start"), @"
    error: `start` is not a command
    note: `tasks --help` lists the commands
    [status 2]
    ");
}

#[test]
fn attribute_without_command() {
    assert_snapshot!(reject("2 due:fri"), @"
    error: a command is missing after the ids
    note: did you mean `tasks edit 2 due:fri`?
    [status 2]
    ");
}

#[test]
fn ids_before_add() {
    assert_snapshot!(reject("2 add x"), @"
    error: `add` takes no ids
    [status 2]
    ");
}

#[test]
fn build_name_as_command_error() {
    assert_snapshot!(reject("overdue"), @"
    error: `overdue` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks list --overdue`?
    [status 2]
    ");
}

#[test]
fn text_without_command() {
    assert_snapshot!(reject("Buy bread"), @"
    error: `Buy` is not a command
    note: `tasks --help` lists the commands
    note: to search, type `tasks list Buy bread`
    note: to add a task, type `tasks add Buy bread`
    [status 2]
    ");
}

#[test]
fn text_before_list() {
    assert_snapshot!(reject("milk list"), @"
    error: `milk` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks list milk`?
    [status 2]
    ");
}

#[test]
fn todo_txt_command() {
    assert_snapshot!(reject("pri 2 A"), @"
    error: `pri` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks edit 2 pri:A`?
    [status 2]
    ");
}

#[test]
fn postpone_without_delay() {
    assert_snapshot!(reject("postpone 2"), @"
    error: `postpone` needs a span or a date after the ids
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    [status 1]
    ");
}

#[test]
fn postpone_with_count_only() {
    assert_snapshot!(reject("postpone 2 3"), @"
    error: `postpone` needs a span or a date after the ids
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    note: did you mean `tasks postpone 2 3d`?
    [status 1]
    ");
}

#[test]
fn postpone_with_separate_unit() {
    assert_snapshot!(reject("postpone 2 3 weeks"), @"
    error: `weeks` is not a span or a date
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    note: did you mean `tasks postpone 2 3w`?
    [status 1]
    ");
}

#[test]
fn postpone_with_negative_span() {
    assert_snapshot!(reject("postpone 1 -1d"), @"
    error: `-1d` is not a span or a date
    note: write a span like 3d, 2w or 1m, or a date like fri or jan15
    [status 1]
    ");
}

#[test]
fn postpone_to_earlier_date() {
    assert_snapshot!(reject("postpone 2 fri"), @"
    error: cannot postpone task 2 to 2027-01-08, which is not after 2999-01-04
    note: nothing was changed
    [status 1]
    ");
}

#[test]
fn postpone_of_completed_task() {
    assert_snapshot!(reject("postpone 2 4 1d"), @"
    error: task 4 is completed
    note: nothing was changed
    note: to find its next occurrence, if it repeated, type `tasks list`
    note: to make it pending again, type `tasks reopen 4`
    [status 1]
    ");
}

#[test]
fn postpone_out_of_range() {
    assert_snapshot!(reject("postpone 2 9000y"), @"
    error: due date of task 2 exceeds 9999-12-30
    note: nothing was changed
    [status 1]
    ");
}

#[test]
fn repeat_on_completed_task() {
    assert_snapshot!(reject("edit 4 every:1w"), @"
    error: task 4 is completed
    note: nothing was changed
    note: to find its next occurrence, if it repeated, type `tasks list`
    note: to make it pending again, type `tasks reopen 4`
    [status 1]
    ");
}

#[test]
fn clearing_date_of_repeat() {
    assert_snapshot!(reject("edit 5 due:none"), @"
    error: task 5 repeats, so it needs a due date
    note: nothing was changed
    note: to end the repeat too, type `tasks edit 5 due:none every:none`
    [status 1]
    ");
}

#[test]
fn list_with_overdue_word() {
    assert_snapshot!(reject("ls overdue"), @"
    error: `overdue` may be a filter or text to search for
    note: did you mean `tasks list --overdue`?
    note: to search, type `tasks list -- overdue`
    [status 1]
    ");
}

#[test]
fn list_with_overdue_tag() {
    assert_snapshot!(reject("+OVERDUE"), @"
    error: `+OVERDUE` may be a filter or text to search for
    note: did you mean `tasks list --overdue`?
    note: to search, type `tasks list -- +OVERDUE`
    [status 1]
    ");
}

#[test]
fn list_with_date_word() {
    assert_snapshot!(reject("ls today"), @"
    error: `today` may be a filter or text to search for
    note: did you mean `tasks list due:today`?
    note: to search, type `tasks list -- today`
    [status 1]
    ");
}

#[test]
fn list_with_date_tag() {
    assert_snapshot!(reject("ls +tomorrow"), @"
    error: `+tomorrow` may be a filter or text to search for
    note: did you mean `tasks list due:tomorrow`?
    note: to search, type `tasks list -- +tomorrow`
    [status 1]
    ");
}

#[test]
fn list_with_span_word() {
    assert_snapshot!(reject("ls 3d printer"), @"
    error: `3d` may be a filter or text to search for
    note: did you mean `tasks list due:3d printer`?
    note: to search, type `tasks list -- 3d printer`
    [status 1]
    ");
}

#[test]
fn list_with_someday() {
    assert_snapshot!(reject("ls someday"), @"
    error: `someday` may be a filter or text to search for
    note: did you mean `tasks list due:none`?
    note: to search, type `tasks list -- someday`
    [status 1]
    ");
}

#[test]
fn list_with_done_word() {
    assert_snapshot!(reject("ls --not x done"), @"
    error: `done` may be a filter or text to search for
    note: did you mean `tasks list --not x --done`?
    note: to search, type `tasks list --not x -- done`
    [status 1]
    ");
}

#[test]
fn list_with_completed_word() {
    assert_snapshot!(reject("ls Completed"), @"
    error: `Completed` may be a filter or text to search for
    note: did you mean `tasks list --done`?
    note: to search, type `tasks list -- Completed`
    [status 1]
    ");
}

#[test]
fn list_with_all_word() {
    assert_snapshot!(reject("ls all"), @"
    error: `all` may be a filter or text to search for
    note: did you mean `tasks list --all`?
    note: to search, type `tasks list -- all`
    [status 1]
    ");
}

#[test]
fn list_with_or() {
    assert_snapshot!(reject("ls milk or rent"), @"
    error: `or` may be a filter or text to search for
    note: to search for one alternative, type `tasks list milk`
    note: to search for one alternative, type `tasks list rent`
    note: to search, type `tasks list -- milk or rent`
    [status 1]
    ");
}

#[test]
fn list_with_one_hyphen_option() {
    assert_snapshot!(reject("ls -done"), @"
    error: `-done` may be a misspelled option or a tag
    note: did you mean `tasks list --done`?
    note: to exclude the tag, type `tasks list --not +done`
    [status 2]
    ");
}

#[test]
fn list_with_invalid_due_date() {
    assert_snapshot!(reject("ls due:soon"), @"
    error: `soon` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    note: to search, type `tasks list -- due:soon`
    [status 1]
    ");
}

#[test]
fn list_with_invalid_since() {
    assert_snapshot!(reject("ls --since 'last week'"), @"
    error: `last week` is not a date
    note: write YYYY-MM-DD, jan15, today, tomorrow, fri, 3d, 2w, eom or someday
    [status 1]
    ");
}

#[test]
fn list_with_conflicting_options() {
    assert_snapshot!(reject("ls --done --all"), @"
    error: the argument '--done' cannot be used with '--all'

    Usage: tasks list --done [WORD]...

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn overview_with_command_after_tag() {
    assert_snapshot!(reject("+home done"), @"
    error: `done` is not a filter, and a command must come first or follow ids
    note: to see the ids, type `tasks list +home`
    note: to search, type `tasks list -- +home done`
    [status 2]
    ");
}

#[test]
fn overview_with_text() {
    assert_snapshot!(reject("--all milk"), @"
    error: `milk` is not a filter, and a command must come first or follow ids
    note: to see the ids, type `tasks list --all`
    note: to search, type `tasks list --all -- milk`
    [status 2]
    ");
}

#[test]
fn powershell_completions() {
    assert_snapshot!(reject("completions powershell"), @"
    error: invalid value 'powershell' for '<SHELL>'
      [possible values: bash, elvish, fish, zsh]

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn sync_without_remote() {
    assert_snapshot!(reject("sync"), @"
    error: the list has no remote URL
    note: the first `tasks sync` needs a git repository's URL
    [status 1]
    ");
}

#[test]
fn edit_that_empties_title() {
    let list = TestList::from_lines("1 pending someday 0 +home\n");
    list.run("edit 1 -home").assert_failure_with("the title of task 1 would be empty");
}

#[cfg(unix)]
#[test]
fn suggestion_runs_in_shell_on_same_list() {
    for title in [r#"Bob's "$HOME" \n `date` ! * ; # é due:fri"#, "@phone\t100% -x due:fri"] {
        let sandbox = TestList::empty().sandbox;
        let run = sandbox.run(&["--state", "my list", "add", title], "");
        sandbox
            .run_shell(list_suggestions(&run.stderr).last().unwrap())
            .assert_success_with("created my list");
        assert!(
            std::fs::read_to_string(sandbox.path("my list"))
                .unwrap()
                .contains(&line_syntax::quote_argument(title))
        );
    }
}
