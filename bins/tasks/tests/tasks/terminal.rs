//! The list on a terminal.

#![expect(clippy::unicode_not_nfc, reason = "the snapshots contain combining marks")]

use std::fmt::Write;

use insta::assert_snapshot;

use crate::support::{TestList, format_run};

fn create_wide_list() -> TestList {
    TestList::from_lines(
        "1 pending someday 0 \"Buy oat milk\"\n\
         2 pending 2027-01-06 0 \"Call the dentist about the crown that came loose\" \"ask for an early slot\"\n\
         3 pending 2027-01-07 2 日本語の本を図書館に返してから買い物に行く\n\
         4 pending 2999-01-04 1 \"Renew my passport\"\n\
         5 pending 2027-01-07 1 \"cafe\u{301} and a\ttab\"\n\
         6 completed:2027-01-07 2001-01-01 0 \"Water the plants\"\n",
    )
}

fn render_lines(lines: &str, command: &str) -> String {
    format_run(&TestList::from_lines(lines).with_terminal(80).run(command))
}

#[test]
fn table_fits_80_columns() {
    assert_snapshot!(create_wide_list().with_terminal(80).run("--all").assert_success(), @r"
    ID  DUE         PRI  TASK
     6  2001-01-01       [done] Water the plants
     2  1d late          Call the dentist about the crown that came loose – ask for…
     5  today         1  café and a\ttab
     3  today         2  日本語の本を図書館に返してから買い物に行く
     4  2999-01-04    1  Renew my passport
     1                   Buy oat milk
    ");
}

#[test]
fn table_fits_40_columns() {
    assert_snapshot!(create_wide_list().with_terminal(40).run("").assert_success(), @r"
    ID  DUE         PRI  TASK
     2  1d late          Call the dentist a…
     5  today         1  café and a\ttab
     3  today         2  日本語の本を図書館…
     4  2999-01-04    1  Renew my passport
     1                   Buy oat milk
    ");
}

#[test]
fn next_six_days_show_as_weekdays() {
    let lines = "1 pending 2027-01-08 0 x\n2 pending 2027-01-13 0 x\n3 pending 2027-01-14 0 x\n";
    assert_snapshot!(render_lines(lines, ""), @"
    ID  DUE         PRI  TASK
     1  Fri              x
     2  Wed              x
     3  2027-01-14       x
    ");
}

#[test]
fn repeats_and_wait_dates_get_columns() {
    let lines =
        "1 pending 2999-01-04+2w 0 Bins\n2 pending 2027-02-01 after:6w wait:2027-01-09 1 Hair\n";
    assert_snapshot!(render_lines(lines, "--all"), @"
    ID  DUE         WAIT  PRI  EVERY     TASK
     2  2027-02-01  Sat     1  after 6w  Hair
     1  2999-01-04             2w        Bins
    ");
}

#[test]
fn completed_tasks_show_completion_date() {
    let lines = "3 completed:2027-01-07 2999-01-01 0 Tax\n4 completed:2001-01-05 someday 0 Old\n5 completed someday 0 Older\n";
    assert_snapshot!(render_lines(lines, "--done"), @"
    ID  DONE        PRI  TASK
     3  today            Tax
     4  2001-01-05       Old
     5                   Older
    ");
}

#[test]
fn empty_result_has_no_headings() {
    assert_snapshot!(render_lines("", "+none"), @"
    no pending tasks with `+none`
    [status 0]
    ");
}

#[test]
fn control_characters_in_file_are_escaped() {
    let list = TestList::from_lines("1 pending someday 0 a\x1b[2J b\x07").with_terminal(80);
    let commands = ["", "show 1", "rename 1 c", "undo", "done 1", "undo"];
    let output = commands.map(|command| list.run(command).assert_success()).concat();
    assert_eq!(output.matches("a\\u{1b}[2J").count(), 5, "{output}");
    assert!(!output.contains(['\x1b', '\x07']));
}

#[test]
fn overview_stops_at_one_screen() {
    let mut lines = String::new();
    for id in 1..=148 {
        _ = writeln!(lines, "{id} pending 2027-01-06 0 +home");
    }
    let overview = render_lines(&lines, "+home");
    let rows: Vec<_> = overview.lines().collect();
    assert_eq!(rows.len(), 23);
    assert_eq!(
        [rows[1], rows[22]],
        [" 1  1d late       +home", "127 more: `tasks list +home` shows all"]
    );
    assert_eq!(render_lines(&lines, "list").lines().count(), 149);
    for command in ["", "--table"] {
        assert_eq!(TestList::from_lines(&lines).run(command).stdout.lines().count(), 149);
    }
}

#[cfg(unix)]
#[test]
fn executable_uses_terminal_width_and_colors() {
    let sandbox = TestList::from_lines(
        "1 pending 2001-01-01 0 \"Call the dentist about the crown\"\n2 pending someday 0 b\n",
    )
    .sandbox;
    let screen = sandbox.capture_screen("stty rows 24 cols 40; tasks");
    let red: Vec<_> = screen.lines().filter(|line| line.starts_with("\x1b[31m")).collect();
    assert!(red.len() == 1 && red[0].contains("Call") && red[0].ends_with("…\x1b[0m"), "{screen}");
    assert!(!sandbox.capture_screen("NO_COLOR=1 tasks").contains('\x1b'));
}
