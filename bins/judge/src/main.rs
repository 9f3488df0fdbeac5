//! The `judge` executable: checks a solution against the reference, or generates test files.

mod case;
mod cases;
mod check;
mod cli;
mod error;
mod generate;
mod language;
mod parallel;
mod problems;
mod report;
mod search;
mod shrink;
mod solution;
mod usage;
mod verdict;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use crate::{
    case::Problem,
    cli::{Action, ProblemName},
    error::Error,
    problems::{ArrayManipulator, Planner, TaskManager},
};

fn main() -> ExitCode {
    let result = cli::parse_arguments().and_then(|(problem, action)| match problem {
        ProblemName::Planner => run_action::<Planner>(&action),
        ProblemName::Taskmgr => run_action::<TaskManager>(&action),
        ProblemName::Arraymanip => run_action::<ArrayManipulator>(&action),
    });
    result.unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {error}");
        error.exit_status().into()
    })
}

fn run_action<P: Problem>(action: &Action) -> Result<ExitCode, Error> {
    match action {
        Action::Check(options) => check::check_target::<P>(options),
        Action::Generate(options) => generate::write_test_files::<P>(options),
    }
}
