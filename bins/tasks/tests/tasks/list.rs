//! `list` and `tags` in a pipe. A snapshot shows each tab as `|`.

use insta::assert_snapshot;

use crate::support::{TestList, run_after, run_on_sample};

#[test]
fn list_prints_headings_and_rows() {
    assert_snapshot!(run_on_sample(""), @r"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    6|2001-01-02|9|pending|a\ttab and \u{1b}[2J||||
    5|2999-01-04|1|pending|Rent|||1m|
    7|2999-01-04|1|pending|Taxes||||
    3|2999-01-04|2|pending|Отчет||||
    2|2999-01-04||pending|Renew my passport|Take the old PHOTO|||
    1|||pending|Buy oat milk +home||||
    ");
}

#[test]
fn list_done_prints_completed_tasks() {
    assert_snapshot!(run_on_sample("ls --done"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    4|2001-01-01||completed|Print a photo||||
    ");
}

#[test]
fn list_all_includes_completed_and_waiting() {
    assert_snapshot!(run_after(&["edit 3 wait:fri after:10d", "done 2"], "--all"), @r"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    4|2001-01-01||completed|Print a photo||||
    6|2001-01-02|9|pending|a\ttab and \u{1b}[2J||||
    5|2999-01-04|1|pending|Rent|||1m|
    7|2999-01-04|1|pending|Taxes||||
    3|2999-01-04|2|waiting|Отчет|||after 10d|2027-01-08
    2|2999-01-04||completed|Renew my passport|Take the old PHOTO|2027-01-07||
    1|||pending|Buy oat milk +home||||
    ");
}

#[test]
fn list_escapes_spreadsheet_prefixes() {
    assert_snapshot!(run_after(&["add -- '=1+1 C:\\tmp'", "note 20 '\"quoted'"], "ls tmp"), @r#"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    20|||pending|\=1+1 C:\\tmp|\"quoted|||
    "#);
}

#[test]
fn empty_result_describes_filters() {
    assert_snapshot!(run_on_sample("list zebra --not photo due:2001-01-01 pri:2 every:1w"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    no pending tasks with `zebra` and without `photo` and due by Mon 2001-01-01 and at least as urgent as 2 and repeating every 1w
    [status 0]
    ");
}

#[test]
fn empty_result_describes_cleared_filters() {
    assert_snapshot!(run_on_sample("list --all due:none pri:none every:none wait:none -- done"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    no tasks with `done` and with no date and with no wait date and with no priority and with no repeat
    [status 0]
    ");
}

#[test]
fn empty_result_describes_overdue() {
    assert_snapshot!(run_on_sample("list --overdue milk"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    no overdue tasks with `milk`
    [status 0]
    ");
}

#[test]
fn empty_result_describes_since() {
    assert_snapshot!(run_on_sample("list --since 2999-01-01"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    no tasks completed since Tue 2999-01-01
    [status 0]
    ");
}

#[test]
fn table_option_aligns_in_pipe() {
    assert_snapshot!(run_on_sample("list --table due:none"), @"
    ID  DUE  PRI  TASK
     1            Buy oat milk +home
    ");
}

#[test]
fn search_counts_hidden_waiting_tasks() {
    assert_snapshot!(run_after(&["edit 1 wait:fri"], "ls milk"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    no pending tasks with `milk`
    1 waiting task not shown: add `--waiting` or `--all`
    [status 0]
    ");
}

#[test]
fn json_has_null_for_absent_values() {
    assert_snapshot!(run_after(&["edit 2 +trip project:a wait:fri after:3d"], "show 1 2 4 --json"), @r#"
    [
    {"id":1,"title":"Buy oat milk +home","description":null,"status":"pending","due":null,"wait":null,"priority":null,"repeat":null,"created":null,"completed":null,"tags":["+home"]},
    {"id":2,"title":"Renew my passport project:a +trip","description":"Take the old PHOTO","status":"waiting","due":"2999-01-04","wait":"2027-01-08","priority":null,"repeat":"after 3d","created":null,"completed":null,"tags":["project:a","+trip"]},
    {"id":4,"title":"Print a photo","description":null,"status":"completed","due":"2001-01-01","wait":null,"priority":null,"repeat":null,"created":null,"completed":null,"tags":[]}
    ]
    "#);
}

#[test]
fn json_escapes_control_characters() {
    assert_snapshot!(run_on_sample("next --json --overdue"), @r#"
    [
    {"id":6,"title":"a\ttab and \u001b[2J","description":null,"status":"pending","due":"2001-01-02","wait":null,"priority":9,"repeat":null,"created":null,"completed":null,"tags":[]}
    ]
    "#);
}

#[test]
fn json_of_empty_result_is_empty_array() {
    assert_snapshot!(run_on_sample("ls zebra --json"), @"
    []
    no pending tasks with `zebra`
    [status 0]
    ");
}

#[test]
fn tags_counts_pending_tasks() {
    assert_snapshot!(run_after(&["edit 1 2 4 +home @shop project:a", "edit 2 -@shop"], "tags"), @r"
    TAG|PENDING
    \+home|2
    \@shop|1
    project:a|2
    ");
}

/// Asserts the ids that each command lists, in order.
#[track_caller]
fn assert_ids(list: &TestList, cases: &[(&str, &str)]) {
    for (command, expected) in cases {
        let run = list.run(command);
        assert_eq!(run.status, Some(0), "{command}: {}", run.stderr);
        let ids: Vec<_> =
            run.stdout.lines().skip(1).filter_map(|row| row.split('\t').next()).collect();
        assert_eq!(ids.join(" "), *expected, "{command}");
    }
}

#[test]
fn attributes_and_options_filter() {
    assert_ids(
        &TestList::sample(),
        &[
            ("list", "6 5 7 3 2 1"),
            ("-a", "4 6 5 7 3 2 1"),
            ("due:2999-01-03", "6"),
            ("list -ad 2001-01-01", "4"),
            ("due:none", "1"),
            ("--overdue", "6"),
            ("--overdue --all", "6"),
            ("pri:M", "5 7 3"),
            ("-p 1", "5 7"),
            ("pri:none", "2 1"),
            ("every:monthly", "5"),
            ("after:1m", ""),
            ("+home", "1"),
            ("+home list", "1"),
            ("-home", "6 5 7 3 2"),
            ("list --sort priority", "5 7 3 6 2 1"),
        ],
    );
}

#[test]
fn words_ignore_case_and_accents_and_tags_are_whole() {
    let list = TestList::from_lines(
        "1 pending someday 0 \"Café +work project:a\" \"Straße, ОТЧЁТ\"\n\
         2 pending someday 0 \"cafe\u{301} +workshop @home2\" Łódź\n\
         3 pending someday 0 \"+work2 (+work), @home\" \"all done\"\n",
    );
    assert_ids(
        &list,
        &[
            ("list CAFE", "1 2"),
            ("list café strasse отчет", "1"),
            ("list lodz", "2"),
            ("list work", "1 2 3"),
            ("+WORK", "1 3"),
            ("@home", "3"),
            ("list --not +work", "2"),
            ("list -work", "2"),
            ("ls -@home", "1 2"),
            ("list --not cafe --not zebra", "3"),
            ("list 'all done'", "3"),
            ("list -- done all", "3"),
            ("pro:a list", "1"),
            ("project:none", "2 3"),
        ],
    );
}

#[test]
fn completed_tasks_are_latest_first_and_since_counts_back() {
    let list = TestList::from_lines(
        "1 completed:2026-12-30 someday 0 a\n2 completed:2027-01-07 someday 0 a\n\
         3 completed:2026-12-31 someday 0 a\n4 completed:2027-01-06 someday 0 a\n\
         5 completed someday 0 a\n6 pending someday 0 a\n",
    );
    assert_ids(
        &list,
        &[
            ("--done", "2 4 3 1 5"),
            ("--since today", "2"),
            ("--since yesterday --done", "2 4"),
            ("--since 1w", "2 4 3"),
            ("--since thu", "2 4 3"),
            ("--since Jan06", "2 4"),
            ("--since 2026-12-30", "2 4 3 1"),
        ],
    );
}

#[test]
fn waiting_tasks_are_hidden_until_wait_date() {
    let list = TestList::from_lines(
        "1 pending 2027-01-01 wait:2027-01-08 0 a\n2 pending someday wait:2027-01-07 0 a\n3 completed someday wait:2999-01-01 0 a\n",
    );
    assert_ids(
        &list,
        &[
            ("", "2"),
            ("--overdue", ""),
            ("--overdue --all", "1"),
            ("--waiting", "1"),
            ("--all", "1 2 3"),
            ("wait:fri", "1 2"),
        ],
    );
    list.run("").assert_success();
}
