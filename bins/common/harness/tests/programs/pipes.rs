//! Streams that are closed, failing, full or endless.

use harness::{PLANNER, TASKMGR, TOOLS, Tool};

#[test]
fn broken_pipe_ends_endless_run_silently() {
    for tool @ Tool { name, list, query: (query, answer), .. } in TOOLS {
        let endless_input = |program: String| {
            let input = format!("(echo {list}; yes {query}) 2> /dev/null");
            tool.create_sandbox()
                .run_shell(&format!("{input} | {program} | head -1; exit ${{PIPESTATUS[1]}}"))
                .assert_success()
        };
        assert_eq!(endless_input(name.into()), format!("{answer}\n"));
        assert!(endless_input(format!("{name} --trace 2>&1")).starts_with("line "));
    }
}

#[test]
fn trace_and_output_interleave_in_order() {
    let both = PLANNER
        .create_sandbox()
        .run_shell("printf '2 0\\nCount Completed\\nDrop 1' | planner --trace 2>&1");
    insta::assert_snapshot!(both.assert_success(), @r"
    line 1: 2 0
      state: [2, 0]
    line 2: Count Completed
    1
      state: [2, 0]
    line 3: Drop 1
      state: [2, -1]
    end of the input
    2
      state: [2, -1]
    ");
}

#[test]
fn endless_line_is_rejected_with_short_message() {
    for tool @ Tool { name, list, .. } in TOOLS {
        for endless_input in ["cat /dev/zero", "tr '\\0' 1 < /dev/zero", "tr '\\0' ' ' < /dev/zero"]
        {
            for (before, line) in [(":", 1), (&*format!("echo {list}"), 2)] {
                let run = tool
                    .create_sandbox()
                    .run_shell(&format!("({before}; {endless_input}) 2> /dev/null | {name}"));
                let stderr = &run.assert_failure_with(&format!("error: line {line}: ")).stderr;
                assert!(
                    stderr.len() < 2000 && (line == 1 || stderr.contains("64 KiB")),
                    "{stderr}"
                );
            }
        }
    }
}

#[test]
fn failed_read_is_error() {
    for tool in TOOLS {
        tool.create_sandbox()
            .run_shell(&format!("{} < .", tool.name))
            .assert_failure_with("cannot read the input");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn transient_read_error_saves_nothing() {
    use std::{io::Write, os::fd::OwnedFd, os::unix::net::UnixStream};

    use harness::Run;

    for sent in ["12", "3 4 5\nAdd 1\n"] {
        // Closing a socket with unread data gives its peer one error, and then the end.
        let (mut ours, mut theirs) = UnixStream::pair().unwrap();
        ours.write_all(sent.as_bytes()).unwrap();
        theirs.write_all(b"unread").unwrap();
        drop(ours);
        let sandbox = PLANNER.create_sandbox();
        let mut planner = sandbox.command("planner");
        let output = planner.args(["--state", "state"]).stdin(OwnedFd::from(theirs)).output();
        Run::from(output.unwrap())
            .assert_failure_with("cannot read the input")
            .assert_failure_with("nothing was saved");
        assert_eq!(sandbox.list_files(""), "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn failed_write_to_stdout_is_error() {
    for tool @ Tool { name, list, change, query: (query, _), .. } in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        let full = |command: &str| sandbox.run_shell(&format!("{command} > /dev/full"));
        full(&format!("printf '{list}\\n{query}\\n' | {name}"))
            .assert_failure_with("cannot write to standard output");
        full(&format!("{name} --help")).assert_failure_with("cannot write");
        full(&format!("printf '{change}\\n{query}\\n' | with_state"))
            .assert_failure_with("nothing was saved");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
    }
    let sandbox = TASKMGR.create_sandbox();
    sandbox
        .run_shell(&format!("with_state {} > /dev/full", TASKMGR.change))
        .assert_failure_with("the change was saved");
    assert_eq!(sandbox.read_state_without_uids(), TASKMGR.format_state_file(1));
}

#[cfg(target_os = "linux")]
#[test]
fn full_or_closed_stderr_does_not_change_status() {
    for tool @ Tool { change, .. } in TOOLS {
        for stderr in ["2> /dev/full", "2>&-"] {
            let sandbox = tool.create_initialized_sandbox();
            let status = |command: &str| sandbox.run_shell(&format!("{command} {stderr}")).status;
            assert_eq!(status(&format!("with_state --trace {change}")), Some(0));
            assert_eq!(status(&format!("echo {change} | with_state --trace")), Some(0));
            assert_eq!(status("with_state --undo"), Some(0));
            assert_eq!(
                (status("with_state oops"), status("with_state --oops")),
                (Some(1), Some(2))
            );
            assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(2));
        }
    }
}

#[test]
fn script_is_saved_after_broken_pipe() {
    for tool @ Tool { change, query: (query, _), .. } in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        let script =
            format!("echo {change}; yes {query} 2> /dev/null | head -99999; echo {change}");
        sandbox.run_shell(&format!("({script}) | with_state | head -1")).assert_success();
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(3));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn earlier_pipeline_stage_can_change_same_file() {
    use std::io::{BufRead, BufReader, Write};

    for tool @ Tool { change, show, query: (query, _), .. } in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        let mut last_stage = sandbox.spawn(&["--state", "state"]);
        // A process that is waiting for its first line is in the state `S`.
        let status_path = format!("/proc/{}/stat", last_stage.id());
        while !std::fs::read_to_string(&status_path).unwrap().contains(") S ") {
            assert!(last_stage.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        sandbox.run_with_state(change).assert_success();

        // Once it has answered, it holds the lock, which a query must not need.
        writeln!(last_stage.stdin.as_mut().unwrap(), "{change}\n{query}").unwrap();
        BufReader::new(last_stage.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        sandbox.run_with_state(show).assert_success();
        assert!(last_stage.wait().unwrap().success());
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(3));
    }
}

#[test]
fn pipeline_through_one_file_does_not_deadlock() {
    let sandbox = TASKMGR.create_sandbox();
    sandbox.run_script(format!("{}\n", TASKMGR.change).repeat(100_000)).assert_success();
    let run = sandbox.run_shell("echo SHOW | with_state | awk 'NR>1 {print \"MARK_COMPLETED\", $1}' | timeout 50 taskmgr --state state");
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    assert_eq!(sandbox.read_state().matches(" completed ").count(), 100_000);
}
