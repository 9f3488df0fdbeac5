//! Reserved ids.

use std::collections::BTreeSet;

use super::machines::Machines;

#[test]
fn machines_that_have_pushed_never_renumber() {
    let machines = Machines::empty();
    let script = r#"for m in a b c; do $m sync remote; $m add "first of $m"; $m sync; done
        n=3; while (( n < 151 )); do
            for m in a b c; do for _ in $(seq $((n % 4 + 1))); do (( n < 151 )) && $m add "task $((n += 1))" || :; done; done
            for m in a b c; do $m sync; done
        done; a sync"#;
    let output = machines.capture(script);
    let added: BTreeSet<_> =
        output.lines().filter_map(|line| line.strip_prefix("added ")).collect();
    let list = machines.capture("a list | tail -n +2 | cut -f 1,5").replace('\t', ": ");
    assert_eq!((added.len(), added), (151, list.lines().collect()));
}

#[test]
fn one_machine_has_no_gaps() {
    let machines = Machines::with_list("a add first");
    machines.set_up("for n in 1 2 3 4; do seq -f \"task $n-%g\" 30 | a import; a sync; done");
    assert_eq!(
        machines.capture("a list | tail -n +2 | cut -f 1 | sort -n"),
        machines.capture("seq 121")
    );
}

#[test]
fn import_and_next_occurrence_take_reserved_ids_and_then_next_id() {
    let machines = Machines::with_list("a add Bins due:2999-01-01 every:1w");
    machines.set_up("b note 1 first; b sync; a sync");
    assert!(machines.capture("a done 1").contains("added 2: Bins"));
    let report = machines.capture("seq 52 | a import");
    assert_eq!(report, "imported 52 tasks from todo.txt, with ids 3 to 51 and 102 to 104");
}

#[test]
fn undo_and_backup_do_not_rewind_reservation() {
    let machines = Machines::new();
    machines.set_up("cp a/list backup; a add three; a undo; a add four; cp backup a/list");
    assert_eq!(machines.capture("a add five"), "added 5: five");
}

#[test]
fn list_from_before_reservation_uses_next_id() {
    let machines = Machines::new();
    assert_eq!(machines.capture("rm a/list; a add new"), "added 1: new");
}

#[test]
fn reservation_is_dropped_if_list_has_one_of_its_ids() {
    let machines = Machines::new();
    machines.set_up("echo '9 pending someday 0 nine' >> a/list");
    assert_eq!(
        machines.capture("a add x; a rm 9; a add y"),
        "added 53: x\nremoved 9: nine\nadded 54: y"
    );
}

#[test]
fn reservation_is_dropped_without_base() {
    let machines = Machines::new();
    assert_eq!(machines.capture("rm a/list; a sync > /dev/null; a add x"), "added 53: x");
}

#[test]
fn failed_push_reserves_nothing() {
    let machines = Machines::new();
    machines.run("b note 1 first; reject_pushes remote; b sync").assert_failure_with("declined");
    assert_eq!(machines.capture("grep next b/list; b add x"), "next id 53\nadded 53: x");
}

#[test]
fn sync_never_lowers_next_id() {
    let machines = Machines::new();
    machines.set_up("sed -i.old 's/next id 53/next id 3/' a/list; a note 1 first");
    machines.assert_converges_to("1 one 2 two");
    assert_eq!(machines.capture("grep next b/list"), "next id 53");
}

#[test]
fn sync_never_gives_id_to_different_task() {
    let machines = Machines::new();
    machines.set_up("sed -i.old 's/^2 .*/2 pending someday 0 other/' a/list");
    machines.assert_converges_to("1 one 53 other");
}

#[test]
fn identical_changes_do_not_share_reservation() {
    let machines = Machines::new();
    // C pushes the same change between B's fetch and B's push, and git's clock is frozen.
    machines.install_git_wrapper(
        r#"[[ " $* " != *" push "* ]] || (cd; tasks --state c/list sync >&2)"#,
        "",
    );
    machines.set_up(
        "export GIT_AUTHOR_DATE='@1 +0000' GIT_COMMITTER_DATE='@1 +0000'
        c sync remote; b rm 1; c rm 1; PATH=$HOME/bin:$PATH b sync",
    );
    assert_eq!(machines.capture("c add x; b add x"), "added 53: x\nadded 103: x");
}
