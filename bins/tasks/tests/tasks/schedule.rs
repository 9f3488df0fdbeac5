//! Repeats, wait dates and `postpone`. Today is Thursday 2027-01-07.

use insta::assert_snapshot;

use crate::support::{TestList, run_after, run_on_sample};

#[test]
fn postpone_counts_from_today_or_due_date() {
    assert_snapshot!(run_on_sample("postpone 1 2,6 3d"), @r"
    postponed 1: Buy oat milk +home
      due: someday -> Sun 2027-01-10
    postponed 2: Renew my passport
      due: Fri 2999-01-04 -> Mon 2999-01-07
    postponed 6: a\ttab and \u{1b}[2J
      due: Tue 2001-01-02 -> Sun 2027-01-10
    ");
}

#[test]
fn postpone_accepts_plus_sign() {
    assert_snapshot!(run_on_sample("postpone 2 +2w"), @"
    postponed 2: Renew my passport
      due: Fri 2999-01-04 -> Fri 2999-01-18
    ");
}

#[test]
fn postpone_accepts_spelled_out_span() {
    assert_snapshot!(run_on_sample("postpone 2 3 1mo"), @"
    postponed 2: Renew my passport
      due: Fri 2999-01-04 -> Mon 2999-02-04
    postponed 3: Отчет
      due: Fri 2999-01-04 -> Mon 2999-02-04
    ");
}

#[test]
fn postpone_by_zero_is_no_op() {
    assert_snapshot!(run_on_sample("postpone 2 0d"), @"unchanged 2: Renew my passport (it is due then already)");
}

#[test]
fn postpone_to_date() {
    assert_snapshot!(run_on_sample("postpone 1 6 fri"), @r"
    postponed 1: Buy oat milk +home
      due: someday -> Fri 2027-01-08
    postponed 6: a\ttab and \u{1b}[2J
      due: Tue 2001-01-02 -> Fri 2027-01-08
    ");
}

#[test]
fn postpone_moves_wait_date() {
    assert_snapshot!(run_after(&["add x wait:fri due:mon"], "postpone 20 1w"), @"
    postponed 20: x
      due: Mon 2027-01-11 -> Mon 2027-01-18
      wait: Fri 2027-01-08 -> Fri 2027-01-15
    ");
}

#[test]
fn postpone_counts_skipped_dates() {
    assert_snapshot!(run_after(&["add Bins every:1w"], "postpone 20 jan21"), @"
    postponed 20: Bins
      due: Thu 2027-01-07 -> Thu 2027-01-21
      only this occurrence has moved
      skipped 2 scheduled dates
    ");
}

#[test]
fn postpone_keeps_schedule() {
    assert_snapshot!(run_after(&["add Bins every:1w", "postpone 20 2d", "edit 20 every:weekly pri:2"], "done 20"), @"
    completed 20: Bins
    added 21: Bins (due Thu 2027-01-14, every 1w, priority 2)
    ");
}

#[test]
fn repeat_without_date_starts_today() {
    assert_snapshot!(run_on_sample("add Bins every:1w"), @"added 20: Bins (due Thu 2027-01-07, every 1w)");
}

#[test]
fn repeat_option_accepts_name() {
    assert_snapshot!(run_on_sample("add Plants --every daily due:2999-01-01"), @"added 20: Plants (due Tue 2999-01-01, every 1d)");
}

#[test]
fn repeat_without_due_date_starts_on_wait_date() {
    assert_snapshot!(run_on_sample("add Gutter wait:mar1 recur:quarterly"), @"added 20: Gutter (due Mon 2027-03-01, waiting until Mon 2027-03-01, every 3m)");
}

#[test]
fn new_due_date_restarts_schedule() {
    assert_snapshot!(run_after(&["add Bins every:1w"], "edit 20 due:3d"), @"
    edited 20: Bins
      due: Thu 2027-01-07 -> Sun 2027-01-10
      the schedule restarts from Sun 2027-01-10
    ");
}

#[test]
fn restarted_schedule_gives_next_date() {
    assert_snapshot!(run_after(&["add Bins every:1w", "edit 20 due:3d"], "done 20"), @"
    completed 20: Bins
    added 21: Bins (due Sun 2027-01-17, every 1w)
    ");
}

#[test]
fn new_span_restarts_schedule() {
    assert_snapshot!(run_on_sample("edit 5 every:2w"), @"
    edited 5: Rent
      every: 1m -> 2w
      the schedule restarts from Fri 2999-01-04
    ");
}

#[test]
fn clearing_date_and_repeat_together() {
    assert_snapshot!(run_on_sample("edit 5 due:none every:none"), @"
    edited 5: Rent
      due: Fri 2999-01-04 -> someday
      every: 1m -> none
    ");
}

#[test]
fn after_replaces_every() {
    assert_snapshot!(run_on_sample("edit 5 after:10d"), @"
    edited 5: Rent
      every: 1m -> after 10d
    ");
}

#[test]
fn after_none_ends_fixed_repeat() {
    assert_snapshot!(run_on_sample("edit 5 after:none"), @"
    edited 5: Rent
      every: 1m -> none
    ");
}

#[test]
fn rec_with_plus_is_fixed() {
    assert_snapshot!(run_on_sample("add a rec:+1w"), @"added 20: a (due Thu 2027-01-07, every 1w)");
}

#[test]
fn rec_without_plus_counts_from_completion() {
    assert_snapshot!(run_after(&["add Haircut rec:6w due:2026-12-01"], "done 20"), @"
    completed 20: Haircut
    added 21: Haircut (due Thu 2027-02-18, after 6w)
    ");
}

#[test]
fn after_counts_from_given_completion_date() {
    assert_snapshot!(run_after(&["add a after:10d"], "done 20 --on 2d"), @"
    completed 20: a
    added 21: a (due Fri 2027-01-15, after 10d)
    ");
}

#[test]
fn weekdays_skip_weekend() {
    assert_snapshot!(run_after(&["add Standup every:weekdays due:fri"], "done 20"), @"
    completed 20: Standup
    added 21: Standup (due Mon 2027-01-11, every 1b)
    ");
}

#[test]
fn business_days_skip_weekend() {
    assert_snapshot!(run_after(&["add a every:3b"], "done 20"), @"
    completed 20: a
    added 21: a (due Tue 2027-01-12, every 3b)
    ");
}

#[test]
fn weekday_repeat_starts_on_that_weekday() {
    assert_snapshot!(run_on_sample("add a every:mon"), @"added 20: a (due Mon 2027-01-11, every 1w)");
}

#[test]
fn month_end_repeat_stays_on_last_day() {
    assert_snapshot!(run_after(&["add a due:eom every:1m", "done 20"], "done 21"), @"
    completed 21: a
    added 22: a (due Wed 2027-03-31, every 1m)
    ");
}

#[test]
fn show_prints_schedule_start() {
    assert_snapshot!(run_after(&["add Rent due:jan31 every:1m", "done 20"], "show 21"), @"
    21: Rent
      status       pending
      due          Sun 2027-02-28
      every        1m
      priority     none
      description  none
      schedule     counted from Sun 2027-01-31
    ");
}

#[test]
fn next_occurrence_keeps_wait_distance() {
    assert_snapshot!(run_after(&["add Meter wait:2027-01-05 due:today every:1m"], "done 20"), @"
    completed 20: Meter
    added 21: Meter (due Sun 2027-02-07, waiting until Fri 2027-02-05, every 1m)
    ");
}

#[test]
fn late_completion_skips_past_dates() {
    assert_snapshot!(run_after(&["add Late due:2026-12-22 every:1w"], "done 20"), @"
    completed 20: Late
    added 21: Late (due Tue 2027-01-12, every 1w)
      skipped 2 dates in the past
    ");
}

#[test]
fn completion_one_interval_late_is_due_today() {
    assert_snapshot!(run_after(&["add Late due:2026-12-31 every:1w"], "done 20"), @"
    completed 20: Late
    added 21: Late (due Thu 2027-01-07, every 1w)
    ");
}

#[test]
fn repeat_ends_at_maximum_date() {
    assert_snapshot!(run_after(&["add Last due:9999-12-28 every:1w"], "done 20"), @"
    completed 20: Last
      its repeat has ended with the calendar
    ");
}

#[test]
fn reopen_keeps_next_occurrence() {
    assert_snapshot!(run_after(&["done 5", "reopen 5"], "ls rent"), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    5|2999-01-04|1|pending|Rent||||
    20|2999-02-04|1|pending|Rent|||1m|
    ");
}

#[test]
fn rm_ends_repeat() {
    assert_snapshot!(run_on_sample("rm 5"), @"
    removed 5: Rent
      its repeat, every 1m, has ended
    ");
}

#[test]
fn month_end_repeat_from_30_april_reaches_31_may() {
    let list = TestList::sample().with_today("2027-04-10");
    list.run("add a due:eom every:1m").assert_success();
    assert!(list.run("done 20").assert_success().contains("2027-05-31"));
}

#[test]
fn save_writes_format_5_with_next_occurrence_below_predecessor() {
    let list = TestList::empty();
    list.sandbox.write_state("# taskmgr state, format 2\nnext id 1\n");
    for command in ["add a due:2999-01-31", "add b", "edit 1 every:1m", "done 1"] {
        list.run(command).assert_success();
    }
    assert_snapshot!(list.sandbox.read_state(), @"
    # taskmgr state, format 5
    next id 4
    1 completed:2027-01-07 2999-01-31 uid:9a45cd888d59f0d6 0 a
    3 pending 2999-02-28+1m@2999-01-31 uid:1227bfa1e01e5aac 0 a
    2 pending someday uid:a833bdcdb6d1beb1 0 b
    ");
    assert_eq!(list.sandbox.list_files(""), ".state.history state");
}
