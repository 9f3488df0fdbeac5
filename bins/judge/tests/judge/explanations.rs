//! What the report says about a failure.

use insta::assert_snapshot;

use crate::support::get_failure_report;

#[test]
fn missing_answer_is_attributed_to_its_command() {
    assert_snapshot!(get_failure_report("arraymanip", r#"arraymanip | grep -v "Invalid index""#), @"
    Wrong answer on this input:
      1  0
      2  exchange 1     <- expected `Invalid index`, got nothing
      3  end
    Before line 2 the array is [0], so index 1 is outside the range 0 to 0.
    Rules:
      `exchange INDEX` cuts the array after INDEX and swaps the two parts
      `end` prints the array, and stops
    Expected output:
      Invalid index
      [0]
    Actual output:
      [0]
    ");
}

#[test]
fn wrong_answer_is_attributed_to_its_command() {
    assert_snapshot!(get_failure_report("taskmgr", "taskmgr | sed s/Yes/No/"), @"
    Wrong answer on this input:
      1  2
      2  ADD a b 2023-10-15 1
      3  IS_OVERDUE 1 2023-10-16     <- expected `Yes`, got `No`
    Before line 3 the list is #1 a 2023-10-15 p1 pending.
    Rules:
      `ADD TITLE [DESCRIPTION] DUE PRIORITY` adds a task with the next id
      `IS_OVERDUE ID [DATE]` says if a task is pending and due before DATE, or today
    Expected output:
      Yes
    Actual output:
      No
    ");
}

#[test]
fn extra_line_is_reported() {
    assert_snapshot!(get_failure_report("planner", "echo Enter:; planner"), @"
    Wrong answer on this input:
      1  1     <- got `Enter:`, which is extra
      2  End
    Rules:
      `End` prints the incomplete tasks' hours, and stops
    Expected output:
      1
    Actual output:
      Enter:
      1
    ");
}

#[test]
fn crash_shows_start_and_end_of_stderr() {
    assert_snapshot!(get_failure_report("planner", "cat > /dev/null; seq 30 >&2; exit 3"), @"
    Crash (exit status: 3) on this input:
      1  1
      2  End
    Rules:
      `End` prints the incomplete tasks' hours, and stops
    Standard error:
      1
      2
      3
      4
      5
      6
      7
      8
      ... 14 more lines ...
      23
      24
      25
      26
      27
      28
      29
      30
    ");
}

#[test]
fn timeout_and_unread_stdin_are_named() {
    assert_snapshot!(get_failure_report("planner --timeout 0.05", "sleep 60"), @"
    Timeout (stopped after 50ms) on this input:
      1  1
      2  End
    Rules:
      `End` prints the incomplete tasks' hours, and stops
    The solution did not read its standard input.
    ");
}

/// Returns the marked input line in the report on an arraymanip solution.
fn get_marked_line(script: &str) -> String {
    let report = get_failure_report("arraymanip", script);
    report.lines().find(|line| line.contains("<-")).unwrap_or_default().into()
}

#[test]
fn mark_is_on_wrong_line_although_answers_could_be_equal() {
    assert_snapshot!(get_marked_line("grep -v first | arraymanip"), @"  2  first 1 even     <- expected `[]`, got nothing");
    // This solution stops after its first `first`, whose answer is right.
    let script = r"sed /first/q > $$; if grep -q first $$; then arraymanip < $$ | sed \$d; else arraymanip < $$; fi";
    assert_snapshot!(get_marked_line(script), @"  3  end     <- expected `[1]`, got nothing");
    assert_snapshot!(get_marked_line(r"tee $$ | arraymanip > $$.out; grep -o max $$; cat $$.out"), @"  2  max even     <- got `max`, which is extra");
}

#[test]
fn wrong_change_shows_its_rule_and_both_outputs() {
    assert_snapshot!(get_failure_report("planner", r#"sed -E "s/(Change .*) 2/\1 3/" | planner"#), @"
    Wrong answer on this input:
      1  0
      2  Change 0 2
      3  End     <- expected `2`, got `3`
    Before line 3 the list is [2].
    Rules:
      `Change INDEX HOURS` sets a task's hours to HOURS, if INDEX exists
      `End` prints the incomplete tasks' hours, and stops
    Expected output:
      2
    Actual output:
      3
    ");
}

#[test]
fn wrong_answer_shows_stderr() {
    let report = get_failure_report("planner", "cat > /dev/null; echo caught >&2");
    assert!(report.ends_with("Actual output: empty\nStandard error:\n  caught\n"), "{report}");
}

#[test]
fn invisible_or_lookalike_character_is_escaped() {
    assert_snapshot!(get_marked_line("printf \u{feff}; arraymanip"), @r"  2  end     <- expected `[0]`, got `\u{feff}[0]`");
    assert_snapshot!(get_marked_line("arraymanip | sed \"s/, /,\u{a0}/\""), @r"  2  end     <- expected `[0, 0]`, got `[0,\u{a0}0]`");
    assert_snapshot!(get_marked_line("arraymanip | sed s/mat/m\u{430}t/"), @r"  2  max even     <- expected `No matches`, got `No m\u{430}tches`");
}

#[test]
fn endless_loop_is_attributed_to_its_command() {
    let script = "tee $$ | arraymanip; if grep -q min $$; then sleep 60; fi";
    assert_snapshot!(get_failure_report("arraymanip --timeout 2", script), @"
    Timeout (stopped after 2s) on this input:
      1  0
      2  min even     <- the solution passes without this line
      3  end
    Before line 2 the array is [0].
    Rules:
      `min even|odd` prints the index of the smallest such element, the rightmost if tied
      `end` prints the array, and stops
    ");
}
