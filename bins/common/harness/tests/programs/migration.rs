//! Format 1, the log that version 0.1 saved.

use std::fs;

use harness::{TASKMGR, TOOLS, Tool};

const HEADER: &str = "# taskmgr state, format 1";

#[test]
fn query_reads_format_1_without_converting() {
    for tool in TOOLS {
        let (sandbox, old) = (tool.create_sandbox(), tool.read_saved_fixture("format-1.txt"));
        sandbox.write_state(&old);
        assert_eq!(
            sandbox.run_with_state(tool.show).assert_success(),
            tool.read_saved_fixture("format-1.out")
        );
        assert!(
            sandbox
                .run_script(tool.show)
                .assert_success()
                .starts_with(&tool.read_saved_fixture("format-1.out"))
        );
        assert_eq!(sandbox.read_state(), old);
    }
}

#[test]
fn first_change_converts_and_backs_up_format_1() {
    for tool in TOOLS {
        let (sandbox, old) = (tool.create_sandbox(), tool.read_saved_fixture("format-1.txt"));
        sandbox.write_state(&old);
        sandbox.run_with_state(tool.change).assert_success_with("its backup is state.format-1\n");
        // Only the added task has a uid.
        assert_eq!(
            sandbox.read_state().matches("uid:").count(),
            usize::from(tool.name == "taskmgr")
        );
        insta::assert_snapshot!(tool.name, sandbox.read_state_without_uids());
        assert_eq!(fs::read_to_string(sandbox.path("state.format-1")).unwrap(), old);
        sandbox.run_with_state(tool.change).assert_success();
        assert_eq!(sandbox.list_files(""), ".state.history state state.format-1");
    }
}

#[test]
fn backup_never_overwrites_existing_file() {
    let sandbox = TASKMGR.create_sandbox();
    sandbox.write_state(HEADER);
    fs::write(sandbox.path("state.format-1"), "mine").unwrap();
    sandbox.run_with_state(TASKMGR.change).assert_success_with("its backup is state.format-1.2\n");
    let read = |name| fs::read_to_string(sandbox.path(name)).unwrap();
    assert_eq!([read("state.format-1"), read("state.format-1.2")], ["mine", HEADER]);
}

#[test]
fn migration_preserves_next_id() {
    let sandbox = TASKMGR.create_sandbox();
    sandbox.write_state(format!("{HEADER}\nADD a 2999-01-01 1\nADD b 2999-01-01 1\nREMOVE 2\n"));
    assert_eq!(sandbox.run_with_state(TASKMGR.change).stdout, "3\n");
}

#[test]
fn undo_restores_format_1_and_stops() {
    for tool in TOOLS {
        let (sandbox, old) = (tool.create_sandbox(), tool.read_saved_fixture("format-1.txt"));
        sandbox.write_state(&old);
        sandbox.run_with_state(tool.change).assert_success_with("the file now has format");
        sandbox.run_with_state("--undo").assert_success_with("undone");
        sandbox.run_with_state("--undo").assert_failure_with("there is nothing to undo");
        assert_eq!(sandbox.read_state(), old);
    }
}

#[test]
fn every_loadable_file_can_be_converted() {
    let (sandbox, long) = (TASKMGR.create_sandbox(), "x".repeat(40_000));
    let lines = format!(
        "ADD {long} 2999-01-01 1\nMODIFY 1 description {long}\nADD \"a \x1b[1m 9999-12-31 2"
    );
    sandbox.write_state(format!("{HEADER}\n{lines}\n"));
    let output = sandbox.run_with_state("SHOW").assert_success();
    assert_eq!(output.matches(&long).count(), 2);
    sandbox
        .run_script("ADD b 2999-01-01 1\nREMOVE 3")
        .assert_success_with("the file now has format");
    assert_eq!(sandbox.run_with_state("SHOW").assert_success(), output);
}

#[test]
fn invalid_format_1_file_is_rejected() {
    let assert_rejected = |tool: Tool, line: &str, cause: &str| {
        let sandbox = tool.create_sandbox();
        let text =
            format!("# {} state, format 1\n{}\n{}\n{line}\n", tool.name, tool.list, tool.change);
        sandbox.write_state(&text);
        sandbox.run_with_state(tool.change).assert_failure_with(&format!("state: line 4: {cause}"));
        assert_eq!(sandbox.read_state(), text);
    };
    for tool @ Tool { query: (query, _), rejected: (rejected, reason), .. } in TOOLS {
        // taskmgr's log has a grammar of its own, in which a query is not a command.
        let query_error =
            if tool.list.is_empty() { "unknown command" } else { "a query is not allowed" };
        assert_rejected(tool, "oops", "unknown command");
        assert_rejected(tool, "1", "expected a command");
        assert_rejected(tool, rejected, reason);
        assert_rejected(tool, query, query_error);
        assert_rejected(tool, tool.show, query_error);
    }
    assert_rejected(TASKMGR, "ADD x tomorrow 1", "`tomorrow` is a relative date");
    assert_rejected(TASKMGR, "MODIFY 1 x y fri 1", "`fri` is a relative date");
    assert_rejected(TASKMGR, "MODIFY 1 due +3d", "`+3d` is a relative date");
    assert_rejected(TASKMGR, "REOPEN 1", "unknown command");
    assert_rejected(
        TASKMGR,
        &format!("ADD {} 2999-01-01 1", "x".repeat(70_000)),
        "the line's length exceeds",
    );
}
