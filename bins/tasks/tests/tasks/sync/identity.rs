//! Which lines are one task.

use insta::assert_snapshot;

use super::machines::Machines;

/// Writes A's list as an editor would, with the lines `hw1` to `hw9` and no uids.
const WRITE_HOMEWORK: &str = "{ echo '# taskmgr state, format 4'; echo 'next id 10'
    for n in $(seq 9); do echo $n pending someday 0 hw$n; done; } > a/list";

#[test]
fn edit_reaches_its_task_among_similar_short_titles() {
    for setup in ["a add hw1; a add hw2; a add hw3", WRITE_HOMEWORK] {
        let machines = Machines::with_list(setup);
        machines.set_up("a rm 1; b note 1 handed in; b done 1; a sync; b sync; a sync");
        assert_eq!(machines.capture("a list --done | tail -n +2 | cut -f 5,6"), "hw1\thanded in");
        assert_eq!(machines.capture("a list hw3 | tail -n +2 | cut -f 1,4-6"), "3\tpending\thw3");
    }
}

#[test]
fn import_of_state_file_keeps_similar_short_titles() {
    let machines = Machines::empty();
    let output = machines.capture(&format!("{WRITE_HOMEWORK}; b import a/list"));
    assert_eq!(output, "imported 9 tasks from a state file, with ids 1 to 9");
}

#[test]
fn additions_with_same_id_and_title_stay_separate() {
    let machines = Machines::empty();
    machines.set_up("a add Dentist due:2027-02-01; a done 1; b add Dentist due:2027-08-01; a sync remote; b sync remote");
    assert_eq!(
        machines.capture("b list --all | tail -n +2 | cut -f 2,4"),
        "2027-02-01\tcompleted\n2027-08-01\tpending"
    );
}

#[test]
fn every_command_that_adds_gives_distinct_uid() {
    let machines = Machines::empty();
    let script = "for m in a b; do $m add x; echo y | $m import; done > /dev/null
        grep -ho 'uid:[0-9a-f]*' a/list b/list | sort -u | wc -l";
    assert_eq!(machines.capture(script).trim(), "4");
}

#[test]
fn line_retitled_in_editor_stays_its_task() {
    let machines = Machines::new();
    machines.set_up("sed -i.old 's/ one$/ uno/' a/list; b note 1 first");
    machines.assert_converges_to("1 uno 2 two");
    assert!(machines.read_file("a/list").contains(" uno first\n"));
}

#[test]
fn equal_tasks_are_joined_only_without_base() {
    let machines = Machines::empty();
    machines.set_up("echo one | a import; echo one | b import; a sync remote");
    let their_line = machines.capture("grep one a/list");
    machines.run("b sync remote").assert_success_with("uniting two lists");
    assert_eq!(machines.capture("grep one b/list"), their_line);

    machines.set_up("b note 1 first; b sync; a add same; b add same");
    machines.assert_converges_to("1 one 2 same 52 same");
}

#[test]
fn copied_line_gets_new_uid_and_original_is_in_base() {
    // The copy has a lower id than the original in one case, and a higher one in the other.
    for (copy_id, expected) in [(1, "1 copy 2 two"), (9, "2 two 9 copy")] {
        let machines = Machines::new();
        machines.set_up(&format!(
            "a rm 1; a sync; b sync; grep two a/list > line; sed 's/^2/{copy_id}/; s/two/copy/' line >> a/list
            a edit {copy_id} pri:1; b note 2 mine"
        ));
        let count_exported = "a export --format taskwarrior | grep -o 'uuid.*' | sort -u | wc -l";
        assert_eq!(machines.capture(count_exported).trim(), "2");
        let count_stored = "a sync > /dev/null; grep -o 'uid:[0-9a-f]*' a/list | sort -u | wc -l";
        assert_eq!(machines.capture(count_stored).trim(), "2");
        machines.assert_converges_to(expected);
        assert!(machines.read_file("a/list").contains(" two mine\n"));
    }
}

#[test]
fn repeat_takes_later_pending_date_although_other_side_completed_more() {
    let machines = Machines::with_list("a add Haircut due:2001-03-01 after:4w");
    machines.set_up(
        "a done 1 --on 2001-03-01; a done 2 --on 2001-03-02; b done 1 --on 2001-03-20; a sync",
    );
    assert!(!machines.capture("b sync").contains("conflict"));
    assert_eq!(
        machines.capture("a sync > /dev/null; a list | tail -n +2 | cut -f 2,8"),
        "2001-04-17\tafter 4w"
    );
}

#[test]
fn sync_reports_removals_renumberings_and_conflicts() {
    let machines = Machines::new();
    machines.set_up(
        "echo '53 pending someday 0 eggs' >> a/list; a edit 1 due:2027-01-15; a rm 2; a sync
        b add train; b edit 1 due:2027-01-11",
    );
    let output = machines.run("b sync").assert_success();
    // The random uids decide which task gets the lower id.
    let output = output
        .replace("54: train\nrenumbered 53 -> 55: eggs", "54: eggs\nrenumbered 53 -> 55: train");
    assert_snapshot!(output, @"
    removed 2: two
    renumbered 53 -> 54: eggs
    renumbered 53 -> 55: train
    conflict in 1: kept due 2027-01-11, not due 2027-01-15: one
    received 2 changes, sent 2
    ");
    machines.run("a sync; a done 53").assert_failure_with("no task has id 53");
}
