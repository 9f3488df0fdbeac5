//! `merge` as a git merge driver.

use std::fs;

use harness::Sandbox;

use super::machines::Machines;

fn create_machines() -> Machines {
    Machines(Sandbox::new("tasks").with_env("TASKS_STATE", "tasks.txt"))
}

/// Reads the commands from the manual that configure the driver.
fn read_setup_script() -> String {
    let manual = fs::read_to_string(harness::get_repository_path("docs/sync.md")).unwrap();
    let block = manual.split("```sh\n").find(|block| block.starts_with("git config")).unwrap();
    block.split_once("```").unwrap().0.into()
}

/// Commits `their_change` and an addition to two branches, merges them with `git_merge`, and
/// returns the list. The merge has to fail.
fn merge_with_conflict(their_change: &str, git_merge: &str) -> String {
    create_machines().capture(&format!(
        "git init -q -b main .; {}
        commit() {{ git add tasks.txt .gitattributes; git_as_user commit -qm change; }}
        tasks add one > /dev/null; commit; git checkout -qb other; {their_change} > /dev/null; commit
        git checkout -q main; tasks add ours > /dev/null; commit
        {git_merge} -c user.name=user -c user.email=user@example.com merge other > /dev/null && false; cat tasks.txt",
        read_setup_script()
    ))
}

#[test]
fn unreadable_side_leaves_both_between_markers() {
    let list = merge_with_conflict("(echo theirs >> tasks.txt)", "git");
    let (ours, theirs) = list.split_once("\n=======\n").unwrap();
    assert!(ours.starts_with("<<<<<<< ours\n") && ours.ends_with(" ours"), "{list}");
    assert!(theirs.ends_with("\ntheirs\n>>>>>>> theirs"), "{list}");
}

#[test]
fn missing_executable_leaves_their_changes_in_file() {
    let list = merge_with_conflict("tasks add theirs", "PATH=$(dirname \"$(command -v git)\") git");
    assert!(list.contains(" 0 ours\n") && list.contains(" 0 theirs\n"), "{list}");
}

#[test]
fn merge_driver_from_manual_resolves_pull() {
    let setup = read_setup_script();
    for mode in ["--no-rebase --no-edit", "--rebase"] {
        let machines = create_machines();
        machines.set_up(&format!(
            "git config --global user.name user; git config --global user.email user@example.com
            commit() {{ git add -A; git commit -qm change; }}
            git init -q a; cd a; {setup}
            tasks add Bins due:2999-01-01 every:1w; tasks add two; commit
            git clone -q . ../b; tasks done 1; commit; tasks add eggs; commit
            cd ../b; {setup}
            git checkout -q .; tasks add train; commit; tasks done 1; commit; tasks note 2 later; tasks edit 4 +out; commit
            git pull -q {mode}"
        ));
        let list = machines.run("cd b; tasks | cut -f 2,5,6,8 | sort").assert_success();
        assert_eq!(
            list,
            "\teggs\t\t\n\ttrain\t\t\n\ttwo\tlater\t\n2999-01-08\tBins +out\t\t1w\nDUE\tTASK\tDESCRIPTION\tEVERY\n"
        );
    }
}
