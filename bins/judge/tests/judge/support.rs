//! Runs `judge` with a shell script as the solution.

use harness::{Run, Sandbox};

pub(crate) const PROBLEMS: [&str; 3] = ["planner", "taskmgr", "arraymanip"];

pub(crate) fn check_script(arguments: &str, script: &str) -> Run {
    Sandbox::new("judge").run_shell(&format!("judge check {arguments} -- sh -c '{script}'"))
}

pub(crate) fn get_failure_report(arguments: &str, script: &str) -> String {
    let run = check_script(arguments, script);
    assert_eq!((run.status, &*run.stderr), (Some(1), ""));
    run.stdout
}
