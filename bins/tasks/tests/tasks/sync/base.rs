//! Which version is the base of a merge.

use harness::get_repository_path;

use super::machines::Machines;

#[test]
fn renamed_list_is_united_with_list_of_its_new_name() {
    let machines = Machines::empty();
    machines.set_up("a add one; a add two; a sync remote; tasks --state b/todo.txt add mine");
    let first_run = machines.run("tasks --state b/todo.txt sync remote");
    let second_run = machines.run("mv b/todo.txt b/list; b sync remote");
    assert_eq!(
        machines.capture("a sync > /dev/null; a list | tail -n +2 | cut -f 5 | sort | xargs"),
        "mine one two"
    );
    first_run.assert_success_with("the remote had no list named todo.txt, but has list\n");
    second_run.assert_success_with("uniting two lists");
}

#[test]
fn line_without_name_counts_only_after_sync_under_this_name() {
    let machines = Machines::new();
    machines.set_up(
        "sed 's/^\\(synced [0-9a-f]*\\).*/\\1/; / one$/d' b/list > c/list
        reject_pushes remote; echo '# note' >> c/list; c sync remote || :; rm remote/hooks/pre-receive; c sync remote",
    );
    machines.assert_converges_to("2 two 53 one");
    machines.set_up(
        "sed '/ one$/d; s/^\\(synced [0-9a-f]*\\).*/\\1/' b/list > unnamed; cp unnamed b/list",
    );
    machines.assert_converges_to("2 two");
}

#[test]
fn failed_sync_with_wrong_remote_changes_nothing() {
    for wrong_list in [":", "c add other; c sync wrong"] {
        let machines = Machines::with_list("a add one; a add two due:2999-01-01; a add three");
        machines.set_up(&format!(
            "git init -q --bare wrong; {wrong_list}; reject_pushes wrong
            a rm 1; a postpone 2 1w; a rename 3 tres"
        ));
        let before = machines.read_file("a/list");
        machines.run("a sync wrong").assert_failure_with("declined");
        assert_eq!(machines.read_file("a/list"), before);
        machines.assert_converges_to("2 two 3 tres");
        assert!(machines.read_file("b/list").contains("2999-01-08"));
    }
}

#[test]
fn damaged_or_deleted_clone_changes_no_result() {
    let damages = [
        "rm -r $clone",
        "find $clone/objects -type f -exec sh -c 'rm -f $0; : > $0' {} \\;",
        "find $clone/objects/?? -type f -exec sh -c 'rm -f $0; : > $0' {} \\;",
        ": > $clone/HEAD",
        ": > $clone/config",
        "find $clone/refs -type f -exec sh -c ': > $0' {} \\;",
        "find $clone/refs -type f -exec sh -c ': > $0.lock' {} \\;",
        "find $clone -type f -exec sh -c 'rm -f $0; : > $0' {} \\;",
    ];
    for damage in damages {
        let machines = Machines::new();
        machines.set_up(&format!(
            "b note 2 first; b sync; a sync; a rm 1; reject_pushes remote; a sync && false
            rm remote/hooks/pre-receive; b rename 2 dos; b sync; clone=a/.list.sync/repository; {damage}"
        ));
        machines.assert_converges_to("2 dos");
    }
}

#[test]
fn list_history_and_remote_of_release_0_4_undo_and_sync() {
    let machines = Machines::empty();
    let directory = get_repository_path("fixtures/tasks/release-0.4");
    machines.set_up(&format!(
        "old='{}'; git -C remote fast-import --quiet < \"$old/remote.fast-export\"; git -C remote symbolic-ref HEAD refs/heads/main
        cp \"$old/list.txt\" a/list; cp -r \"$old/history\" a/.list.history; chmod -R u+w a
        mkdir a/.list.sync; printf %s \"$PWD/remote\" > a/.list.sync/url; git clone -q --bare remote a/.list.sync/repository",
        directory.display()
    ));
    let first_titles = "1 hw1 2 hw2 3 hw3 4 Bins";
    assert_eq!(
        machines.capture("{ a undo; a undo; a undo --force; } > /dev/null; titles a"),
        first_titles
    );
    machines.set_up("a redo; a redo; a redo; a sync; b sync remote; a undo");
    assert_eq!(
        machines.capture("a list | tail -n +2 | cut -f 5,6 | sort | xargs"),
        "Bins essay hw1 late theirs"
    );
    machines.set_up("a sync; b sync");
    assert_eq!(machines.capture("titles a"), machines.capture("titles b"));
}

#[test]
fn manual_restores_removed_tasks_from_remote_history() {
    let manual = std::fs::read_to_string(get_repository_path("docs/sync.md")).unwrap();
    let block = manual.split("```sh\n").find(|block| block.contains("| tasks import")).unwrap();
    let script = block.split_once("```").unwrap().0.replace("tasks.txt", "list");
    let script =
        script.replace("git@example.org:me/tasks.git", "remote").replace("COMMIT", "HEAD~");
    let machines = Machines::new();
    machines.set_up(&format!("b rm 1; b sync; a sync; export TASKS_STATE=a/list\n{script}"));
    machines.assert_converges_to("2 two 3 one");
}

#[test]
fn restarted_list_gets_remote_tasks_back() {
    let machines = Machines::new();
    machines.set_up("rm a/list; a add one");
    machines.assert_converges_to("1 one 2 two");
}

#[test]
fn restored_backup_deletes_nothing() {
    let machines = Machines::new();
    machines.set_up(
        "cp a/list backup; b add three; b sync; a sync; a add four; a sync; cp backup a/list",
    );
    machines.assert_converges_to("1 one 2 two 3 four 53 three");
}

#[test]
fn new_rewound_or_unrelated_remote_removes_no_task() {
    let scripts = [
        "rm -rf remote; git init -q --bare -b other remote",
        "git -C remote update-ref HEAD HEAD~",
        "rm -rf remote; git init -q --bare remote; c add one; c sync remote",
    ];
    for script in scripts {
        let machines = Machines::new();
        machines.set_up(&format!("a add three; a sync; {script}"));
        machines.set_up("a sync; b sync");
        assert_eq!(
            machines.capture("b list | tail -n +2 | cut -f 5 | sort | xargs"),
            "one three two"
        );
    }
}

#[test]
fn remote_without_file_removes_no_task_and_keeps_other_files() {
    for script in ["rm list", ": > list"] {
        let machines = Machines::new();
        machines.set_up("b add three; b sync");
        machines.change_remote(&format!("{script}; mkdir notes; echo mine > notes/readme"));
        machines.assert_converges_to("1 one 2 two 53 three");
        assert_eq!(machines.run("git -C remote show HEAD:notes/readme").assert_success(), "mine\n");
    }
}

#[test]
fn sync_without_changes_adds_no_commit_and_no_undo_step() {
    let machines = Machines::new();
    machines.change_remote("echo mine > readme");
    let read_state = || {
        machines
            .run("git -C remote rev-parse HEAD; ls a/.list.history; cat a/list")
            .assert_success()
    };
    let before = read_state();
    assert_eq!(machines.run("a sync").assert_success(), "received 0 changes, sent 0\n");
    assert_eq!(read_state(), before);
}
