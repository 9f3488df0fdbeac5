//! `--undo`, `--redo` and their history.

use std::fs;

use harness::{PLANNER, TASKMGR, TOOLS, Tool};

#[test]
fn undo_reverts_one_command_or_script() {
    for tool @ Tool { change, query: (query, _), .. } in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        sandbox.run_script(format!("{change}\n{query}\n").repeat(50)).assert_success();
        sandbox.run_with_state(change).assert_success();
        sandbox.run_with_state("--undo").assert_success_with(&format!("undone: {change}\n"));
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(51));
        sandbox.run_with_state("--undo").assert_success_with("undone: a script with 50 changes\n");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
    }
}

#[test]
fn undo_stops_at_empty_file() {
    for tool @ Tool { list, change, .. } in TOOLS {
        let sandbox = tool.create_sandbox();
        sandbox.run_with_state("--undo").assert_failure_with("there is nothing to undo in state");
        assert_eq!(sandbox.list_files(""), "");
        for _ in 0..2 {
            sandbox.run_script(format!("{list}\n{change}")).assert_success();
            assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
            sandbox.run_with_state("--undo").assert_success_with("undone");
            sandbox.run_with_state("--undo").assert_failure_with("there is nothing to undo");
            assert_eq!(sandbox.read_state(), "");
        }
    }
}

#[test]
fn undo_restores_exact_bytes() {
    let sandbox = PLANNER.create_sandbox();
    let text = "\u{feff}# PLANNER state, format 2\r\n [1,  2]";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    sandbox.write_state(&bytes);
    sandbox.run_with_state("Add 3").assert_success();
    sandbox.run_with_state("--undo").assert_success_with("undone");
    assert_eq!(fs::read(sandbox.path("state")).unwrap(), bytes);
}

#[test]
fn redo_restores_exact_bytes_until_next_change() {
    for tool in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        sandbox.run_with_state("--redo").assert_failure_with("there is nothing to redo in state");
        for _ in 0..2 {
            sandbox.run_with_state(tool.change).assert_success();
        }
        for _ in 0..2 {
            sandbox.run_with_state("--undo").assert_success_with("`--redo` brings it back");
        }
        sandbox.run_with_state("--redo").assert_success_with(&format!("redone: {}\n", tool.change));
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(2));

        sandbox.write_state(tool.format_state_file(5));
        sandbox.run_with_state("--redo").assert_failure_with("there is nothing to redo");
        sandbox.write_state(tool.format_state_file(2));
        sandbox.run_with_state(tool.change).assert_success();
        sandbox.run_with_state("--redo").assert_failure_with("there is nothing to redo");
    }
}

#[test]
fn external_edit_requires_forced_undo() {
    const EXPECTED_ERROR: &str = "`--undo --force` reverts that edit";
    for tool in TOOLS {
        // The first edit equals the result of an undo.
        for edited in [tool.format_state_file(1), tool.format_state_file(2) + "# mine\n"] {
            let sandbox = tool.create_initialized_sandbox();
            sandbox.run_with_state(tool.change).assert_success();
            sandbox.write_state(&edited);
            sandbox.run_with_state("--undo").assert_failure_with(EXPECTED_ERROR);
            sandbox.run_with_state(tool.change).assert_success();
            sandbox.run_with_state("--undo").assert_success_with("undone");
            sandbox.run_with_state("--undo").assert_failure_with(EXPECTED_ERROR);
            assert_eq!(sandbox.read_state(), edited);

            sandbox
                .run_with_state("--undo --force")
                .assert_success_with("undone: a change that something else made");
            assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(2));
            sandbox.run_with_state("--undo").assert_success_with("undone");
            assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
            sandbox.run_with_state("--redo").assert_success_with("redone");
            sandbox.run_with_state("--redo").assert_success_with("redone");
            assert_eq!(sandbox.read_state(), edited);
        }
    }
}

#[test]
fn forced_undo_reverts_corruption_but_not_foreign_file() {
    let sandbox = PLANNER.create_initialized_sandbox();
    sandbox.write_state(b"<<<<<<< \xff");
    sandbox.run_with_state("--undo --force").assert_success_with("undone");
    assert_eq!(sandbox.read_state(), PLANNER.format_state_file(1));
    sandbox.write_state(TASKMGR.format_state_file(1));
    sandbox
        .run_with_state("--undo --force")
        .assert_failure_with("this state file belongs to taskmgr");
}

#[test]
fn truncated_file_is_rejected_until_restored_or_deleted() {
    for tool @ Tool { list, change, show, .. } in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        // What `: >`, `echo >` and PowerShell's `"" >` leave.
        for blank in [&b""[..], b"\n", b"\xff\xfe\r\0\n\0"] {
            sandbox.write_state(blank);
            for run in [
                sandbox.run_with_state(show),
                sandbox.run_with_state(change),
                sandbox.run_script(format!("{list}\n{change}")),
            ] {
                run.assert_failure_with("`--undo --force` restores the list")
                    .assert_failure_with("delete the file");
            }
            sandbox.run_with_state("--undo").assert_failure_with("--undo --force");
            sandbox.run_with_state("--undo --force").assert_success_with("undone");
            assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
        }
    }
}

#[test]
fn deleted_file_starts_new_list_and_can_be_restored() {
    for tool @ Tool { list, change, .. } in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        sandbox.run_with_state(change).assert_success();
        fs::remove_file(sandbox.path("state")).unwrap();
        sandbox.run_with_state("--undo").assert_failure_with("--undo --force");
        sandbox.run_with_state("--undo --force").assert_success_with("undone");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(2));

        fs::remove_file(sandbox.path("state")).unwrap();
        sandbox.run_script(format!("{list}\n{change}")).assert_success();
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
        sandbox.run_with_state("--undo").assert_success_with("undone");
        sandbox.run_with_state("--undo --force").assert_success_with("undone");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(2));
    }
}

#[test]
fn first_save_removes_versions_of_release_0_2() {
    let sandbox = PLANNER.create_sandbox();
    sandbox.write_state(PLANNER.format_state_file(0));
    fs::create_dir(sandbox.path(".state.history")).unwrap();
    for name in ["1", "2", "pending", "lock"] {
        let version = "2d06800538d394c2 4a1c09b7e3f5d682 3 -1 5\n";
        fs::write(sandbox.path(".state.history").join(name), version).unwrap();
    }
    sandbox.run_with_state("--undo").assert_failure_with("there is nothing to undo");
    sandbox.run_with_state(PLANNER.change).assert_success();
    assert_eq!(sandbox.list_files(".state.history"), ".gitignore 1.done 2.done lock");
}

#[test]
fn empty_gitignore_is_rewritten() {
    let sandbox = PLANNER.create_initialized_sandbox();
    let gitignore = sandbox.path(".state.history/.gitignore");
    fs::write(&gitignore, "").unwrap();
    sandbox.run_with_state(PLANNER.change).assert_success();
    assert_eq!(fs::read_to_string(gitignore).unwrap(), "*\n");
}

#[test]
fn history_keeps_100_steps() {
    let sandbox = PLANNER.create_initialized_sandbox();
    (0..102).for_each(|_| drop(sandbox.run_with_state(PLANNER.change).assert_success()));
    let steps = (0..200).take_while(|_| sandbox.run_with_state("--undo").status == Some(0)).count();
    assert_eq!((steps, sandbox.read_state()), (100, PLANNER.format_state_file(3)));
}

#[test]
fn history_keeps_64_mib_and_at_least_one_step() {
    let sandbox = PLANNER.create_sandbox();
    let change_a_file_of = |mib: usize| {
        sandbox.write_state(format!(
            "{}# {}\n",
            PLANNER.format_state_file(0),
            "x".repeat(mib << 20)
        ));
        sandbox.run_with_state(PLANNER.change).assert_success();
        sandbox.list_files(".state.history")
    };
    assert_eq!(change_a_file_of(0), ".gitignore 1.done 2.done lock");
    assert_eq!(change_a_file_of(63), ".gitignore 1.done 2.done 3.done 4.done lock");
    assert_eq!(change_a_file_of(65), ".gitignore 5.done 6.done lock");
}

#[test]
fn corrupt_or_missing_history_disables_only_undo() {
    let sandbox = PLANNER.create_initialized_sandbox();
    let version = sandbox.path(".state.history/2.done");
    fs::write(&version, fs::read_to_string(&version).unwrap().replace("\n3 -1", "\n4 -1")).unwrap();
    sandbox.run_with_state("--undo").assert_failure_with("checksum mismatch in");
    for name in ["3.done", "4.new", "lock"] {
        fs::write(sandbox.path(".state.history").join(name), b"\xff\0").unwrap();
    }
    sandbox.run_with_state("--undo").assert_failure_with("checksum mismatch in");
    sandbox.run_with_state(PLANNER.change).assert_success();

    fs::create_dir(sandbox.path(".state.history/9.new")).unwrap();
    sandbox
        .run_with_state(PLANNER.change)
        .assert_success_with("warning: this change cannot be undone");

    fs::remove_dir_all(sandbox.path(".state.history")).unwrap();
    sandbox.run_with_state("--undo").assert_failure_with("there is nothing to undo");
    sandbox.run_with_state(PLANNER.change).assert_success();
    sandbox.run_with_state("--undo").assert_success_with("undone");
    assert_eq!(sandbox.read_state(), PLANNER.format_state_file(3));
}

#[cfg(unix)]
#[test]
fn undo_reports_unreachable_file() {
    let run = PLANNER.create_initialized_sandbox().run(&["--state", "state/inside", "--undo"], "");
    run.assert_failure_with("cannot read state/inside");
}

#[test]
fn undo_and_redo_reject_versions_of_another_copy() {
    let create_copy = |changes: &[&str]| {
        let sandbox = PLANNER.create_initialized_sandbox();
        for change in changes {
            sandbox.run_with_state(change).assert_success_with("");
        }
        sandbox
    };
    // A file synchronizer copies one version from the other copy's history.
    let other = create_copy(&["add 1", "add 1", "--undo"]);
    let cases = [
        ("4.done", &["add 2", "add 2"][..], "--undo"),
        ("5.undone", &["add 2", "add 2", "--undo"], "--redo"),
    ];
    for (name, changes, command) in cases {
        let (sandbox, name) = (create_copy(changes), format!(".state.history/{name}"));
        let before = sandbox.read_state();
        fs::copy(other.path(&name), sandbox.path(&name)).unwrap();
        sandbox.run_with_state(command).assert_failure_with("parent checksum mismatch");
        assert_eq!(sandbox.read_state(), before);
    }
}

#[test]
fn versions_of_release_0_3_can_be_undone() {
    let sandbox = PLANNER.create_initialized_sandbox();
    for name in ["2.done", "3.done"] {
        let path = sandbox.path(".state.history").join(name);
        let version = fs::read_to_string(&path).unwrap();
        let (checksum, step) = (&version[..16], &version[version.find(" commit").unwrap()..]);
        fs::write(path, format!("{checksum}{step}")).unwrap();
    }
    sandbox.run_with_state(PLANNER.change).assert_success();
    for changes in [1, 0] {
        sandbox.run_with_state("--undo").assert_success_with("undone");
        assert_eq!(sandbox.read_state(), PLANNER.format_state_file(changes));
    }
}

#[test]
fn tasks_and_taskmgr_share_one_history() {
    let sandbox = TASKMGR.create_initialized_sandbox();
    let run_tasks = |arguments: &[&str]| {
        let mut tasks = sandbox.command(harness::find_executable("tasks"));
        harness::Run::from(tasks.args(["--state", "state"]).args(arguments).output().unwrap())
            .assert_success()
    };
    run_tasks(&["done", "1"]);
    sandbox.run_with_state("remove 1").assert_success();
    let removed = sandbox.read_state();
    assert!(run_tasks(&["undo"]).starts_with("undone: remove 1\n"));
    sandbox.run_with_state("--undo").assert_success_with("undone: completed 1: rent\n");
    assert_eq!(sandbox.read_state_without_uids(), TASKMGR.format_state_file(1));
    assert_eq!(
        run_tasks(&["redo"]) + &run_tasks(&["redo"]),
        "redone: completed 1: rent\nredone: remove 1\n"
    );
    assert_eq!(sandbox.read_state(), removed);
}

#[cfg(unix)]
#[test]
fn taskmgr_rejects_undo_across_sync_and_names_tasks() {
    let sandbox = TASKMGR.create_initialized_sandbox();
    sandbox
        .run_shell("git init -q --bare remote; tasks --state state sync remote")
        .assert_success_with("");
    sandbox.run_with_state("--undo").assert_failure_with("`tasks undo`");
}
