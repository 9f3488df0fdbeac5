//! `add` and its attributes.

use insta::assert_snapshot;

use crate::support::{run_after, run_on_sample};

#[test]
fn add_without_attributes() {
    assert_snapshot!(run_on_sample("add Buy oat milk"), @"added 20: Buy oat milk");
}

#[test]
fn add_with_attribute_words() {
    assert_snapshot!(run_on_sample("add Renew my passport due:2999-01-04 pri:1"), @"added 20: Renew my passport (due Fri 2999-01-04, priority 1)");
}

#[test]
fn add_with_options_in_any_position() {
    assert_snapshot!(run_after(&["add -p 2 Options --description '- in any place' go --due 2999/1/5 anywhere"], "show 20"), @"
    20: Options go anywhere
      status       pending
      due          Sat 2999-01-05
      every        none
      priority     2
      description  - in any place
    ");
}

#[test]
fn add_ignores_case_of_attributes() {
    assert_snapshot!(run_on_sample("add Any DUE:Tomorrow Priority:h letter case"), @"added 20: Any letter case (due Fri 2027-01-08, priority 1)");
}

#[test]
fn add_with_span_as_due_date() {
    assert_snapshot!(run_on_sample("add Spans due:3d pri:L"), @"added 20: Spans (due Sun 2027-01-10, priority 3)");
}

#[test]
fn add_with_spelled_out_span() {
    assert_snapshot!(run_on_sample("add x due:3days pri:high"), @"added 20: x (due Sun 2027-01-10, priority 1)");
}

#[test]
fn add_with_attached_short_options() {
    assert_snapshot!(run_on_sample("add Short options -d+2w -pM"), @"added 20: Short options (due Thu 2027-01-21, priority 2)");
}

#[test]
fn add_with_todo_txt_priority_letter() {
    assert_snapshot!(run_on_sample("add x pri:B"), @"added 20: x (priority 2)");
}

#[test]
fn add_with_cleared_attributes() {
    assert_snapshot!(run_on_sample("add Cleared due:none pri:none every:none wait:none"), @"added 20: Cleared");
}

#[test]
fn add_keeps_weekday_as_text() {
    assert_snapshot!(run_on_sample("add Plan for friday"), @"added 20: Plan for friday");
}

#[test]
fn add_keeps_numbers_as_text() {
    assert_snapshot!(run_on_sample("add Read chapter 2 at -5 degrees"), @"added 20: Read chapter 2 at -5 degrees");
}

#[test]
fn add_keeps_key_without_value_as_text() {
    assert_snapshot!(run_on_sample("add Top priority: call Sam 'pri: again'"), @"added 20: Top priority: call Sam pri: again");
}

#[test]
fn add_keeps_unknown_keys_as_text() {
    assert_snapshot!(run_on_sample("add +home project:tax ttl:7d https://example.com/due:fri"), @"added 20: +home project:tax ttl:7d https://example.com/due:fri");
}

#[test]
fn add_expands_project_abbreviation() {
    assert_snapshot!(run_on_sample("add File pro:tax pro: and contra"), @"added 20: File project:tax pro: and contra");
}

#[test]
fn add_keeps_words_after_separator_as_text() {
    assert_snapshot!(run_on_sample("add pri:3 -- due:fri --force '(A) rec:1w'"), @"added 20: due:fri --force (A) rec:1w (priority 3)");
}

#[test]
fn add_replaces_line_breaks() {
    assert_snapshot!(run_after(&["add 'two\nlines' --description 'and\r\nmore'"], "show 20"), @"
    20: two lines
      status       pending
      due          someday
      every        none
      priority     none
      description  and more
    ");
}

#[test]
fn add_with_wait_date() {
    assert_snapshot!(run_on_sample("add x wait:fri due:eow"), @"added 20: x (due Sun 2027-01-10, waiting until Fri 2027-01-08)");
}

#[test]
fn add_with_todo_txt_threshold() {
    assert_snapshot!(run_on_sample("add x t:eom due:eoy"), @"added 20: x (due Fri 2027-12-31, waiting until Sun 2027-01-31)");
}
