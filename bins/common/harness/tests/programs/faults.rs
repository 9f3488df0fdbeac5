//! Saves that fail or are killed partway.

use std::{collections::HashMap, fs, thread, time::Duration};

use harness::{PLANNER, Run, Sandbox, TOOLS};

#[test]
fn save_over_file_size_limit_keeps_old_file() {
    for tool in TOOLS {
        let padding = "# padding\n".repeat(200);
        let limited = format!("ulimit -c 0 -f 1; exec {} --state state {}", tool.name, tool.change);
        let sandbox = tool.create_initialized_sandbox();
        sandbox.write_state(padding.clone() + &tool.format_state_file(1));

        let failed = sandbox.run_shell(&format!("trap '' XFSZ; {limited}"));
        failed.assert_failure_with("cannot save state").assert_failure_with("nothing was saved");
        assert_eq!((&*failed.stdout, &*sandbox.list_files("")), ("", ".state.history state"));
        assert_eq!(sandbox.run_shell(&limited).status, None);

        sandbox.run_with_state(tool.change).assert_success();
        assert_eq!(sandbox.read_state_without_uids(), padding + &tool.format_state_file(2));
    }
}

/// System calls that do not affect files, and the one with which a debug build checks a descriptor.
const IGNORED_CALLS: [&str; 6] = ["brk", "mmap", "munmap", "sigaltstack", "exit_group", "fcntl"];

/// Runs planner with `arguments` once for each system call from its first access to the file, with
/// `fault` injected into that call. `check` receives the sandbox from `start`, and the run.
fn inject_at_each_system_call(
    start: fn() -> Sandbox,
    arguments: &str,
    fault: &str,
    check: impl Fn(&Sandbox, &Run),
) {
    let run = |sandbox: &Sandbox, options: &str| run_under_strace(sandbox, options, arguments);
    inject_into_runs(start, run, fault, check);
}

fn run_under_strace(sandbox: &Sandbox, options: &str, arguments: &str) -> Run {
    sandbox.run_shell(&format!("exec strace -qq {options} planner --state state {arguments}"))
}

/// Calls `strace` once to list the system calls, and then once for each of them with the options
/// that inject `fault`.
fn inject_into_runs(
    start: fn() -> Sandbox,
    strace: impl Fn(&Sandbox, &str) -> Run,
    fault: &str,
    check: impl Fn(&Sandbox, &Run),
) {
    let calls = strace(&start(), "-o /dev/stdout").stdout;
    let (mut counts, mut previous, mut has_begun, mut tried) = (HashMap::new(), "", false, 0);
    for line in calls.lines() {
        let call = line.split('(').next().unwrap();
        let count = counts.entry(call).and_modify(|count| *count += 1).or_insert(1);
        has_begun |= call != "execve" && line.contains("state\"");
        // Closing a directory cannot fail in practice, and the standard library panics if it does.
        let closes_directory = call == "close" && previous == "getdents64";
        previous = call;
        if has_begun && !closes_directory && !IGNORED_CALLS.contains(&call) {
            let sandbox = start();
            let run =
                strace(&sandbox, &format!("-o /dev/null -e inject={call}:{fault}:when={count}"));
            println!("{line}\n{run:?}");
            check(&sandbox, &run);
            tried += 1;
        }
    }
    assert!(tried > 50, "{tried}");
}

const FORMAT_1: &str = "# planner state, format 1\n3 -1 5\nAdd 4\n";

fn create_format_1_sandbox() -> Sandbox {
    let sandbox = PLANNER.create_sandbox();
    sandbox.write_state(FORMAT_1);
    sandbox
}

/// A command that changes the file, and the sandbox to run it in.
struct Save {
    start: fn() -> Sandbox,
    arguments: &'static str,
    /// The versions of the file, oldest first, once the command has run.
    versions: Vec<String>,
    /// The index of the file among `versions`, before and after the command.
    before: usize,
    after: usize,
}

fn list_saves() -> [Save; 6] {
    let save = |start, arguments, before, after: usize| {
        let mut versions = vec![String::new()];
        versions.extend((0..after.max(before)).map(|changes| PLANNER.format_state_file(changes)));
        Save { start, arguments, versions, before, after }
    };
    let undone = || {
        let sandbox = PLANNER.create_initialized_sandbox();
        sandbox.run_with_state("--undo").assert_success_with("undone");
        sandbox
    };
    let edited = || {
        let sandbox = PLANNER.create_initialized_sandbox();
        sandbox.write_state(PLANNER.format_state_file(2));
        sandbox
    };
    [
        save(undone as fn() -> Sandbox, "--redo", 1, 2),
        save(edited, "--undo --force", 3, 2),
        save(|| PLANNER.create_initialized_sandbox(), "--undo", 2, 1),
        save(|| PLANNER.create_initialized_sandbox(), "add 4", 2, 3),
        save(|| PLANNER.create_sandbox(), "3 -1 5", 0, 1),
        Save {
            versions: vec![FORMAT_1.into(), PLANNER.format_state_file(2)],
            ..save(create_format_1_sandbox, "add 4", 0, 1)
        },
    ]
}

fn read_state_or_empty(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.path("state")).unwrap_or_default()
}

/// Asserts that the next undo is correct or rejected, and that forced undos reach the first
/// version.
fn check_undo(sandbox: &Sandbox, versions: &[String], mut index: usize) {
    if sandbox.run_with_state("--undo").status == Some(0) {
        index -= 1;
    }
    assert_eq!(read_state_or_empty(sandbox), versions[index]);
    while sandbox.run_with_state("--undo --force").status == Some(0) {
        index -= 1;
        assert_eq!(read_state_or_empty(sandbox), versions[index]);
    }
}

#[test]
#[ignore = "needs strace"]
fn error_in_any_system_call_leaves_valid_file_and_accurate_message() {
    for Save { start, arguments, versions, before, after } in list_saves() {
        inject_at_each_system_call(start, arguments, "error=EIO", |sandbox, run| {
            assert!(matches!(run.status, Some(0 | 1)));
            let is_saved = run.status == Some(0) || run.stderr.contains("the change was saved");
            assert!(!(is_saved && run.stderr.contains("nothing was saved")));
            let index = if is_saved { after } else { before };
            assert_eq!(read_state_or_empty(sandbox), versions[index]);
            assert!(!sandbox.list_files("").contains("draft"));
            assert_eq!(
                sandbox.path("state.format-1").exists(),
                is_saved && versions[0] == FORMAT_1
            );
            check_undo(sandbox, &versions, index);
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn kill_at_any_system_call_leaves_valid_file_and_history() {
    for Save { start, arguments, versions, before, after } in list_saves() {
        inject_at_each_system_call(start, arguments, "signal=KILL", |sandbox, run| {
            assert_eq!(run.status, None);
            let index =
                if read_state_or_empty(sandbox) == versions[before] { before } else { after };
            check_undo(sandbox, &versions, index);
            assert_eq!(read_state_or_empty(sandbox), versions[0]);
            let files = sandbox.list_files("");
            assert!(
                !["draft", "swap", "conflict"].iter().any(|name| files.contains(name)),
                "{files}"
            );
        });
    }
}

/// Runs a change in which some system calls fail as they do on another system.
fn run_change_with_injection(injection: &str) -> (Sandbox, Run) {
    let sandbox = PLANNER.create_initialized_sandbox();
    let strace = format!("strace -qq -o calls -e trace=fsync,flock -e inject={injection}");
    let run = sandbox.run_shell(&format!("{strace} planner --state state add 4"));
    (sandbox, run)
}

#[test]
#[ignore = "needs strace"]
fn unsupported_full_sync_falls_back_to_fsync() {
    let (sandbox, run) = run_change_with_injection("fsync:error=EOPNOTSUPP:when=1");
    run.assert_success();
    let calls = std::fs::read_to_string(sandbox.path("calls")).unwrap();
    assert_eq!(
        (calls.matches("fsync(").count(), sandbox.read_state()),
        (3, PLANNER.format_state_file(2))
    );
}

#[test]
#[ignore = "needs strace"]
fn unsupported_directory_sync_is_ignored() {
    for error in ["EINVAL", "EOPNOTSUPP"] {
        let (sandbox, run) = run_change_with_injection(&format!("fsync:error={error}:when=2+"));
        run.assert_success();
        assert_eq!(sandbox.read_state(), PLANNER.format_state_file(2));
    }
}

#[test]
#[ignore = "needs strace"]
fn unsupported_locking_is_reported() {
    for error in ["ENOLCK", "EOPNOTSUPP", "ENOSYS"] {
        let (sandbox, run) = run_change_with_injection(&format!("flock:error={error}"));
        run.assert_failure_with("does not support locking");
        assert_eq!(sandbox.read_state(), PLANNER.format_state_file(1));
    }
}

#[test]
#[ignore = "needs strace"]
fn unsupported_extended_attributes_do_not_fail_save() {
    for call in ["llistxattr", "fsetxattr"] {
        let sandbox = PLANNER.create_initialized_sandbox();
        xattr::set(sandbox.path("state"), "user.xdg.tags", b"home").unwrap();
        run_under_strace(&sandbox, &format!("-o calls -e inject={call}:error=EOPNOTSUPP"), "add 4")
            .assert_success();
        assert_eq!(xattr::get(sandbox.path("state"), "user.xdg.tags").unwrap(), None);
    }
}

const EXTERNAL_EDIT: &str = "# planner state, format 2\n4711\n";

/// Runs a change, and renames an editor's file into place between the last comparison and the
/// exchange. strace delays the call before that window or the one after it, whichever `options`
/// leaves free.
fn run_with_concurrent_edit(sandbox: &Sandbox, options: &str) -> Run {
    let delay = if options.contains("renameat2") {
        "'/^rename(at)?$:delay_exit"
    } else {
        "'renameat2:delay_enter"
    };
    let options = format!("{options} -e inject={delay}=50000'");
    fs::write(sandbox.path("edited"), EXTERNAL_EDIT).unwrap();
    thread::scope(|scope| {
        let save = scope.spawn(|| run_under_strace(sandbox, &options, "add 4"));
        while !save.is_finished() && !sandbox.list_files("").contains("swap") {
            thread::sleep(Duration::from_millis(1));
        }
        fs::rename(sandbox.path("edited"), sandbox.path("state")).unwrap();
        save.join().unwrap()
    })
}

#[test]
#[ignore = "needs strace"]
fn concurrent_edit_survives_fault_at_any_system_call() {
    for fault in ["error=EIO", "signal=KILL"] {
        let start = || PLANNER.create_initialized_sandbox();
        inject_into_runs(start, run_with_concurrent_edit, fault, |sandbox, _| {
            // The next transaction recovers an edit that the save displaced.
            let recovery = sandbox.run_with_state("drop 99");
            if sandbox.read_state() != EXTERNAL_EDIT {
                recovery.assert_failure_with("preserved as state.conflict");
                assert_eq!(
                    fs::read_to_string(sandbox.path("state.conflict")).unwrap(),
                    EXTERNAL_EDIT
                );
            }
            assert!(!sandbox.list_files("").contains("swap"));
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn unsupported_exchange_falls_back_to_rename() {
    let sandbox = PLANNER.create_initialized_sandbox();
    run_under_strace(&sandbox, "-o /dev/null -e inject=renameat2:error=EINVAL", "add 4")
        .assert_success();
    assert_eq!(sandbox.read_state(), PLANNER.format_state_file(2));
    assert_eq!(sandbox.list_files(""), ".state.history state");
}

#[test]
#[ignore = "needs strace"]
fn full_disk_evicts_oldest_versions() {
    // The first two writes are the new version's, and the third is the temporary file's.
    for failing_writes in ["1..2", "3..4"] {
        let sandbox = PLANNER.create_initialized_sandbox();
        let options = format!("-o /dev/null -e inject=write:error=ENOSPC:when={failing_writes}");
        run_under_strace(&sandbox, &options, "add 4").assert_success();
        assert_eq!(sandbox.read_state(), PLANNER.format_state_file(2));
        assert_eq!(sandbox.list_files(".state.history"), ".gitignore 3.done 4.done lock");
    }
}
