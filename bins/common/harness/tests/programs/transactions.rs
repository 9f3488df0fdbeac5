//! Concurrent access to one state file.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Child,
    thread,
};

use harness::{Run, TASKMGR, TOOLS, Tool};

fn wait_for_run(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

#[test]
fn script_with_error_saves_nothing() {
    for tool @ Tool { list, change, .. } in TOOLS {
        let new = tool.create_sandbox();
        new.run_script(format!("{list}\n{change}\noops")).assert_failure_with("nothing was saved");
        assert_eq!(new.list_files(""), if cfg!(unix) { "" } else { ".state.history" });
        let sandbox = tool.create_initialized_sandbox();
        sandbox.run_script(format!("{change}\noops")).assert_failure_with("nothing was saved");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
    }
}

#[test]
fn parallel_writers_get_distinct_ids() {
    let sandbox = TASKMGR.create_sandbox();
    // The link is dangling until the first save.
    #[cfg(unix)]
    sandbox.run_shell("mkdir other; ln -s ../state other/link; ln -s . here").assert_success();
    let links = if cfg!(unix) { &["other/link", "here/state"][..] } else { &[] };
    let whole_path = sandbox.path("state");
    let paths = [&["state", whole_path.to_str().unwrap()], links].concat();
    let write = |path: &str| {
        let t = |command: &str| {
            sandbox.run(
                &["--state", path].into_iter().chain(command.split(' ')).collect::<Vec<_>>(),
                "",
            )
        };
        t("REMOVE -1").assert_failure_with("no task");
        t(TASKMGR.change).stdout.trim().parse::<usize>().unwrap()
    };
    let mut ids: Vec<_> = thread::scope(|scope| {
        let paths = paths.iter().cycle().take(40);
        let writers: Vec<_> = paths.map(|path| scope.spawn(move || write(path))).collect();
        writers.into_iter().map(|writer| writer.join().unwrap()).collect()
    });
    ids.sort_unstable();
    assert!(ids.into_iter().eq(1..=40));
    assert_eq!(sandbox.read_state_without_uids(), TASKMGR.format_state_file(40));
}

#[test]
fn blocked_writer_prints_notice_and_query_does_not_block() {
    let sandbox = TASKMGR.create_initialized_sandbox();
    let script = sandbox.spawn_holding_lock(&format!("{}\nGET_PENDING", TASKMGR.change));
    let mut writer = sandbox.spawn(&["--state", "state", "MARK_COMPLETED", "2"]);
    let note = BufReader::new(writer.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(note, "note: waiting for another process to release the lock on state");
    assert_eq!(sandbox.run_with_state("RETRIEVE_DUE").assert_success(), "1\n");
    wait_for_run(script).assert_success();
    wait_for_run(writer).assert_success();
    assert!(sandbox.read_state().contains("\n2 completed "));
}

#[test]
fn save_preserves_external_edit() {
    for tool @ Tool { change, query: (query, _), .. } in TOOLS {
        let edited = tool.format_state_file(5);
        for name in ["state", "replacement"] {
            let sandbox = tool.create_initialized_sandbox();
            let script = sandbox.spawn_holding_lock(&format!("{change}\n{query}"));
            fs::write(sandbox.path(name), &edited).unwrap();
            fs::rename(sandbox.path(name), sandbox.path("state")).unwrap();
            wait_for_run(script)
                .assert_failure_with("was modified by another process")
                .assert_failure_with("nothing was saved");
            assert_eq!(
                (&sandbox.read_state(), &*sandbox.list_files("")),
                (&edited, ".state.history state")
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn deleting_lock_file_loses_no_confirmed_change() {
    let sandbox = TASKMGR.create_initialized_sandbox();
    let script = sandbox.spawn_holding_lock("REMOVE 1\nGET_PENDING");
    fs::remove_dir_all(sandbox.path(".state.history")).unwrap();
    sandbox.run_with_state(TASKMGR.change).assert_success();
    wait_for_run(script).assert_failure_with("nothing was saved");
    assert_eq!(sandbox.read_state_without_uids(), TASKMGR.format_state_file(2));
}
