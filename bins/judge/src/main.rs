//! The `judge` executable: checks a solution against the reference, or generates test files.

mod case;
mod check;
mod cli;
mod error;
mod generate;
mod problems;
mod report;
mod shrink;
mod solution;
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
    let (problem, action) = cli::parse_arguments();
    let result = match problem {
        ProblemName::Planner => run_action::<Planner>(&action),
        ProblemName::Taskmgr => run_action::<TaskManager>(&action),
        ProblemName::Arraymanip => run_action::<ArrayManipulator>(&action),
    };
    result.unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::from(if matches!(error, Error::Interrupted) { 130 } else { 2 })
    })
}

fn run_action<P: Problem>(action: &Action) -> Result<ExitCode, Error> {
    match action {
        Action::Check(options) => check::check_solution::<P>(options),
        Action::Generate(options) => generate::write_test_files::<P>(options),
    }
}
