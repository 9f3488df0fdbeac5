//! The commands that change existing tasks, and their confirmations.

use insta::assert_snapshot;

use crate::support::{TestList, run_after, run_on_sample};

#[test]
fn edit_sets_due_date_of_several_tasks() {
    assert_snapshot!(run_on_sample("edit 1 2 7 due:2999-02-01"), @"
    edited 1: Buy oat milk +home
      due: someday -> Fri 2999-02-01
    edited 2: Renew my passport
      due: Fri 2999-01-04 -> Fri 2999-02-01
    edited 7: Taxes
      due: Fri 2999-01-04 -> Fri 2999-02-01
    ");
}

#[test]
fn edit_sets_priority_and_description() {
    assert_snapshot!(run_on_sample("modify 1,2 priority:H --description 'Two cartons'"), @"
    edited 1: Buy oat milk +home
      priority: none -> 1
      description: none -> Two cartons
    edited 2: Renew my passport
      priority: none -> 1
      description: Take the old PHOTO -> Two cartons
    ");
}

#[test]
fn edit_with_option_before_ids() {
    assert_snapshot!(run_on_sample("edit -p 1 5 7"), @"
    unchanged 5: Rent (it is like that already)
    unchanged 7: Taxes (it is like that already)
    ");
}

#[test]
fn edit_clears_attributes() {
    assert_snapshot!(run_on_sample("mod 2 Due:none pri:none --description none"), @"
    edited 2: Renew my passport
      due: Fri 2999-01-04 -> someday
      description: Take the old PHOTO -> none
    ");
}

#[test]
fn edit_clears_description_with_empty_value() {
    assert_snapshot!(run_on_sample("edit 2 --description="), @"
    edited 2: Renew my passport
      description: Take the old PHOTO -> none
    ");
}

#[test]
fn edit_notes_completed_task() {
    assert_snapshot!(run_on_sample("edit 4 -p 1"), @"
    edited 4: Print a photo
      priority: none -> 1
      this task is completed
    ");
}

#[test]
fn edit_notes_unchanged_completed_task() {
    assert_snapshot!(run_after(&["edit 4 -p 1"], "edit 4 -p 1"), @"
    unchanged 4: Print a photo (it is like that already)
      this task is completed
    ");
}

#[test]
fn edit_clears_wait_date() {
    assert_snapshot!(run_after(&["edit 1 wait:fri"], "edit 1 wait:none"), @"
    edited 1: Buy oat milk +home
      wait: Fri 2027-01-08 -> none
    ");
}

#[test]
fn edit_adds_only_missing_tags() {
    assert_snapshot!(run_on_sample("edit 1 2 +home @phone"), @"
    edited 1: Buy oat milk +home @phone
      title: Buy oat milk +home -> Buy oat milk +home @phone
    edited 2: Renew my passport +home @phone
      title: Renew my passport -> Renew my passport +home @phone
    ");
}

#[test]
fn edit_removes_tags_and_contexts() {
    assert_snapshot!(run_after(&["edit 1 @shop"], "edit 1 2 -home -@shop"), @"
    edited 1: Buy oat milk
      title: Buy oat milk +home @shop -> Buy oat milk
    unchanged 2: Renew my passport (it is like that already)
    ");
}

#[test]
fn edit_replaces_project() {
    assert_snapshot!(run_after(&["edit 1 project:a +b"], "edit 1 2 pro:c"), @"
    edited 1: Buy oat milk +home project:c +b
      title: Buy oat milk +home project:a +b -> Buy oat milk +home project:c +b
    edited 2: Renew my passport project:c
      title: Renew my passport -> Renew my passport project:c
    ");
}

#[test]
fn edit_removes_project() {
    assert_snapshot!(run_after(&["edit 1 project:a"], "edit 1 project:none"), @"
    edited 1: Buy oat milk +home
      title: Buy oat milk +home project:a -> Buy oat milk +home
    ");
}

#[test]
fn rename_sets_title_and_attribute() {
    assert_snapshot!(run_on_sample("rename 1 Buy soy milk pri:2"), @"
    edited 1: Buy soy milk +home
      title: Buy oat milk +home -> Buy soy milk +home
      priority: none -> 2
    ");
}

#[test]
fn rename_without_words_sets_attribute() {
    assert_snapshot!(run_on_sample("rename 2 due:someday"), @"
    edited 2: Renew my passport
      due: Fri 2999-01-04 -> someday
    ");
}

#[test]
fn rename_keeps_words_after_separator() {
    assert_snapshot!(run_on_sample("rename 1 -- 2 due:fri"), @"
    edited 1: 2 due:fri +home
      title: Buy oat milk +home -> 2 due:fri +home
    ");
}

#[test]
fn append_extends_several_titles() {
    assert_snapshot!(run_on_sample("append 2,3 +work due:2999-03-01"), @"
    edited 2: Renew my passport +work
      title: Renew my passport -> Renew my passport +work
      due: Fri 2999-01-04 -> Fri 2999-03-01
    edited 3: Отчет +work
      title: Отчет -> Отчет +work
      due: Fri 2999-01-04 -> Fri 2999-03-01
    ");
}

#[test]
fn append_without_words_sets_attribute() {
    assert_snapshot!(run_on_sample("append 2 pri:3"), @"
    edited 2: Renew my passport
      priority: none -> 3
    ");
}

#[test]
fn append_keeps_number_after_separator() {
    assert_snapshot!(run_on_sample("append 2 -- 4 times"), @"
    edited 2: Renew my passport 4 times
      title: Renew my passport -> Renew my passport 4 times
    ");
}

#[test]
fn note_treats_every_word_as_text() {
    assert_snapshot!(run_on_sample("note 3,7 ask about due:fri -p and --force"), @"
    edited 3: Отчет
      description: none -> ask about due:fri -p and --force
    edited 7: Taxes
      description: none -> ask about due:fri -p and --force
    ");
}

#[test]
fn note_separates_notes() {
    assert_snapshot!(run_on_sample("annotate 2 -- 88123 is the claim"), @"
    edited 2: Renew my passport
      description: Take the old PHOTO -> Take the old PHOTO; 88123 is the claim
    ");
}

#[test]
fn show_prints_several_tasks() {
    assert_snapshot!(run_on_sample("show 7 4"), @"
    7: Taxes
      status       pending
      due          Fri 2999-01-04
      every        none
      priority     1
      description  none
    4: Print a photo
      status       completed
      due          Mon 2001-01-01
      every        none
      priority     none
      description  none
    ");
}

#[test]
fn show_escapes_control_characters() {
    assert_snapshot!(run_on_sample("info 6"), @r"
    6: a\ttab and \u{1b}[2J
      status       overdue
      due          Tue 2001-01-02
      every        none
      priority     9
      description  none
    ");
}

#[test]
fn show_prints_completion_date() {
    assert_snapshot!(run_after(&["done 1"], "show 1"), @"
    1: Buy oat milk +home
      status       completed
      done         Thu 2027-01-07
      due          someday
      every        none
      priority     none
      description  none
    ");
}

#[test]
fn show_prints_wait_date() {
    assert_snapshot!(run_after(&["edit 1 wait:fri"], "1"), @"
    1: Buy oat milk +home
      status       waiting
      due          someday
      wait         Fri 2027-01-08
      every        none
      priority     none
      description  none
    ");
}

#[test]
fn done_completes_several_tasks() {
    assert_snapshot!(run_on_sample("done 1 2"), @"
    completed 1: Buy oat milk +home
    completed 2: Renew my passport
    ");
}

#[test]
fn done_ignores_duplicate_ids() {
    assert_snapshot!(run_on_sample("do 4, 3 3"), @"
    unchanged 4: Print a photo (it is completed already)
    completed 3: Отчет
    ");
}

#[test]
fn done_on_counts_back() {
    assert_snapshot!(run_after(&["done 1 --on mon"], "ls --since 1w"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    1|||completed|Buy oat milk +home||2027-01-04||
    ");
}

#[test]
fn reopen_reports_pending_task() {
    assert_snapshot!(run_on_sample("reopen 4 7"), @"
    reopened 4: Print a photo
    unchanged 7: Taxes (it is pending already)
    ");
}

#[test]
fn rm_removes_several_tasks() {
    assert_snapshot!(run_on_sample("delete 3 6 3"), @r"
    removed 3: Отчет
    removed 6: a\ttab and \u{1b}[2J
    ");
}

#[test]
fn rm_aliases_remove_from_list() {
    assert_snapshot!(run_after(&["rm 1", "remove 2", "del 3"], "--all"), @r"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    4|2001-01-01||completed|Print a photo||||
    6|2001-01-02|9|pending|a\ttab and \u{1b}[2J||||
    5|2999-01-04|1|pending|Rent|||1m|
    7|2999-01-04|1|pending|Taxes||||
    ");
}

#[test]
fn ids_may_precede_command() {
    let pairs = [
        ("1 7 done", "done 1 7"),
        ("2 delete", "rm 2"),
        ("1,2 7 modify pri:3", "edit 1 2 7 pri:3"),
        ("1 2 append +work", "append 1,2 +work"),
        ("1 2 annotate called", "note 1,2 called"),
        ("2 rename Other", "rename 2 Other"),
        ("2 3 postpone 1w", "postpone 2 3 1w"),
        ("4 reopen", "reopen 4"),
        ("4", "show 4"),
        ("--state=$DIR/state 4", "show 4 --state $DIR/state"),
    ];
    for (ids_first, command_first) in pairs {
        let (first, second) = (TestList::sample(), TestList::sample());
        assert_eq!(
            first.run(ids_first).assert_success(),
            second.run(command_first).assert_success()
        );
        assert_eq!(first.sandbox.read_state(), second.sandbox.read_state());
    }
}

/// This would take minutes if any step were quadratic in the number of words.
#[test]
fn edit_accepts_64_000_words() {
    let list = TestList::sample();
    list.run(&format!("edit 1 {}", "word ".repeat(64_000)))
        .assert_failure_with("takes only attributes");
    let tags: Vec<_> = (0..64_000).map(|number| format!("+t{number}")).collect();
    list.run(&format!("edit 1 {}", tags.join(" "))).assert_success();
    assert!(list.sandbox.read_state().contains(&tags.join(" ")));
}
