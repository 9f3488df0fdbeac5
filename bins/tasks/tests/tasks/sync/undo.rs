//! `undo` and `redo` across syncs.

use insta::assert_snapshot;

use super::machines::Machines;

#[test]
fn undo_after_sync_restores_task_on_every_machine() {
    let machines = Machines::new();
    machines.set_up("a rm 1; a sync; b sync; b add three; b sync; a sync");
    assert!(machines.capture("a undo").starts_with("undone: removed 1: one\n"));
    machines.assert_converges_to("1 one 2 two 53 three");
}

#[test]
fn undo_and_redo_pass_every_step_between_syncs() {
    let machines = Machines::new();
    machines
        .set_up("a rename 1 uno; a sync; a add three; b add four; b sync; a sync; a rm 2; a sync");
    let moves = [
        ("undo", "1 uno 2 two 3 three 53 four"),
        ("undo", "1 uno 2 two 53 four"),
        ("undo", "1 one 2 two 53 four"),
        ("undo", "1 one 53 four"),
        ("undo", "53 four"),
        ("redo", "1 one 53 four"),
        ("redo", "1 one 2 two 53 four"),
        ("redo", "1 uno 2 two 53 four"),
        ("redo", "1 uno 2 two 3 three 53 four"),
        ("redo", "1 uno 3 three 53 four"),
    ];
    for (action, expected) in moves {
        machines.set_up(&format!("a {action}"));
        machines.assert_converges_to(expected);
        assert!(
            machines.read_file("a/list").starts_with("# taskmgr state, format 5\nnext id 104\n")
        );
    }
    machines.run("a redo").assert_failure_with("nothing to redo");
}

#[test]
fn undo_is_rejected_if_sync_changed_or_removed_its_task() {
    for change in ["note 1 theirs", "rm 1"] {
        let machines = Machines::new();
        machines.set_up(&format!("a rename 1 uno; a sync; b sync; b {change}; b sync; a sync"));
        let before = machines.read_file("a/list");
        let run = machines.run("a undo");
        insta::allow_duplicates! {
            assert_snapshot!(run.assert_failure_with("").stderr, @"
            error: cannot undo, because a later sync changed, removed or joined task 1: `uno`
            note: nothing was changed
            ");
        }
        assert_eq!(machines.read_file("a/list"), before);
    }
}

#[test]
fn redo_is_rejected_if_sync_changed_its_task() {
    let machines = Machines::new();
    machines.set_up("a rm 1; a undo; b note 1 theirs; b sync; a sync");
    machines.run("a redo").assert_failure_with("cannot redo, because a later sync changed");
}

#[test]
fn undo_of_import_is_rejected_if_sync_joined_its_task() {
    let with_uuid = r#"{"description":"one","uuid":"0f1e2d3c-4b5a-4978-8695-a4b3c2d1e0f9"}"#;
    for input in ["one", with_uuid] {
        let machines =
            Machines::with_list(&format!("echo '{input}' > input; a import input; b import input"));
        machines.run("b undo").assert_failure_with("joined task 1: `one`");
    }
}

#[test]
fn forced_undo_reverts_only_lines_of_external_edit() {
    let machines = Machines::new();
    machines.set_up("sed -i.old 's/^1 .*/# gone/' a/list; b add three; b sync; a sync");
    machines.run("a undo").assert_failure_with("external edit");
    machines.set_up("a undo --force");
    machines.assert_converges_to("1 one 2 two 53 three");
    assert!(!machines.read_file("b/list").contains("# gone"));
}

#[test]
fn forced_undo_of_restored_backup_restores_whole_version() {
    let machines = Machines::new();
    machines.set_up("cp a/list backup; b rm 1; b sync; a sync; a note 2 unsent");
    let before = machines.read_file("a/list");
    machines.set_up("cp backup a/list; b add three; b sync; a sync; a undo --force");
    assert_eq!(machines.read_file("a/list"), before);
    machines.assert_converges_to("2 two 53 three");
}
