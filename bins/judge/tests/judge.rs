//! `judge` as a process, with shell commands as the solutions.

#![cfg(unix)]

use harness::{Run, Sandbox};
use insta::assert_snapshot;

const PROBLEMS: [&str; 3] = ["planner", "taskmgr", "arraymanip"];

fn check_script(arguments: &str, script: &str) -> Run {
    Sandbox::new("judge").run_shell(&format!("judge check {arguments} -- sh -c '{script}'"))
}

fn get_failure_report(arguments: &str, script: &str) -> String {
    let run = check_script(arguments, script);
    assert_eq!((run.status, &*run.stderr), (Some(1), ""));
    run.stdout
}

#[test]
fn reference_passes_with_crlf_and_trailing_spaces() {
    for problem in PROBLEMS {
        let script = format!(r#"{problem} 2> /dev/null | awk "{{ print \$0 \" \r\" }}""#);
        let run = check_script(&format!("{problem} --cases 20"), &script);
        assert_eq!(run.assert_success(), "Passed 20 of 20 cases.\n");
    }
}

#[test]
fn missing_answer_is_attributed_to_its_command() {
    assert_snapshot!(get_failure_report("arraymanip", r#"arraymanip | grep -v "Invalid index""#), @"
    Wrong answer on this input:
      1  0
      2  exchange 1     <- expected `Invalid index`, got nothing
      3  end
    Before line 2 the array is [0], so index 1 is outside the range 0 to 0.
    ");
}

#[test]
fn wrong_answer_is_attributed_to_its_command() {
    assert_snapshot!(get_failure_report("taskmgr", "taskmgr | sed s/Yes/No/"), @"
    Wrong answer on this input:
      1  2
      2  ADD Call Bob 2023-04-03 1
      3  IS_OVERDUE 1 2023-10-30     <- expected `Yes`, got `No`
    Before line 3 the list is #1 Call 2023-04-03 p1 pending.
    ");
}

#[test]
fn extra_line_is_reported() {
    assert_snapshot!(get_failure_report("planner", "echo Enter:; planner"), @"
    Wrong answer on this input:
      1  1     <- expected nothing, got `Enter:`
      2  End
    ");
}

#[test]
fn different_ruling_is_note() {
    let run = check_script("arraymanip --cases 60", r#"sed "s/st 0 /st -1 /" | arraymanip"#);
    assert_snapshot!(run.assert_success(), @"
    Passed 60 of 60 cases.

    Note: the problem leaves this open, but here a count of 0 prints `[]`, and a negative one `Invalid count`.
    Wrong answer on this input:
      1  0
      2  first 0 even     <- expected `[]`, got `Invalid count`
      3  end
    Before line 2 the array is [0].
    ");
}

#[test]
fn crash_shows_end_of_stderr() {
    assert_snapshot!(get_failure_report("planner", "cat > /dev/null; seq 30 >&2; exit 3"), @"
    Crash (exit status: 3) on this input:
      1  1
      2  End
    Its standard error ends with:
      21
      22
      23
      24
      25
      26
      27
      28
      29
      30
    ");
}

#[test]
fn timeout_and_unread_stdin_are_named() {
    assert_snapshot!(get_failure_report("planner --timeout 0.05", "sleep 60"), @"
    Timeout after 50ms on this input:
      1  1
      2  End
    The solution did not read its standard input.
    ");
}

#[test]
fn endless_output_is_named() {
    assert!(get_failure_report("planner --timeout 60", "yes").starts_with("More than 1 MiB"));
}

#[test]
fn leftover_child_is_killed_and_named() {
    let report = check_script("planner --cases 2", "sleep 60 & planner").assert_success();
    assert!(report.contains("left a child process running"), "{report}");
}

#[test]
fn missing_command_exits_with_status_2() {
    let run = Sandbox::new("judge").run(&["check", "planner", "--", "./absent"], "");
    assert_eq!(run.status, Some(2));
    assert!(run.stderr.starts_with("error: cannot run `./absent`"), "{run:?}");
}

#[test]
fn output_option_writes_shrunk_input() {
    let script = "judge check planner --output input -- true > /dev/null; cat input";
    assert_eq!(Sandbox::new("judge").run_shell(script).assert_success(), "1\nEnd\n");
}

#[test]
fn generated_files_match_program_and_are_never_overwritten() {
    for problem in PROBLEMS {
        let sandbox = Sandbox::new("judge");
        let generate = format!("judge generate {problem} test --cases 9");
        let compare = format!("{problem} < test/00$n.in | cmp - test/00$n.out");
        let script = format!("set -e; {generate}; for n in $(seq 9); do {compare}; done");
        sandbox.run_shell(&script).assert_success();

        let run = sandbox.run_shell(&format!("rm test/001.*; {generate}"));
        assert_eq!(run.stderr, "error: test/002.in already exists; nothing was written\n");
        assert!(!sandbox.path("test/001.in").exists());
    }
}
