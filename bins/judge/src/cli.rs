//! The command line.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{Arg, ArgMatches, Command, ValueEnum, builder::PossibleValue, value_parser};

use crate::{check::CheckOptions, generate::GenerateOptions, solution::Solution};

#[derive(Clone, Copy)]
pub(crate) enum ProblemName {
    Planner,
    Taskmgr,
    Arraymanip,
}

impl ValueEnum for ProblemName {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Planner, Self::Taskmgr, Self::Arraymanip]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Planner => "planner",
            Self::Taskmgr => "taskmgr",
            Self::Arraymanip => "arraymanip",
        }))
    }
}

pub(crate) enum Action {
    Check(CheckOptions),
    Generate(GenerateOptions),
}

/// Parses the process's arguments, and exits on a usage error.
pub(crate) fn parse_arguments() -> (ProblemName, Action) {
    let (name, mut matches) =
        build_command().get_matches().remove_subcommand().expect("a subcommand is required");
    let case_count = take_value::<u16>(&mut matches, "cases").into();
    let seed = take_value(&mut matches, "seed");
    let action = if name == "check" {
        let mut words = matches.remove_many("command").into_iter().flatten();
        let solution = Solution {
            program: words.next().expect("COMMAND is required"),
            arguments: words.collect(),
            timeout: take_value(&mut matches, "timeout"),
        };
        let output_path = matches.remove_one("output");
        Action::Check(CheckOptions { solution, case_count, seed, output_path })
    } else {
        let output_directory = take_value(&mut matches, "directory");
        Action::Generate(GenerateOptions { output_directory, case_count, seed })
    };
    (take_value(&mut matches, "problem"), action)
}

fn take_value<T: Clone + Send + Sync + 'static>(matches: &mut ArgMatches, id: &str) -> T {
    matches.remove_one(id).expect("the argument is required or has a default")
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

fn build_command() -> Command {
    let positional = |id, value_name| Arg::new(id).value_name(value_name).required(true);
    let option = |id, value_name| Arg::new(id).long(id).value_name(value_name);
    let shared_arguments = [
        positional("problem", "PROBLEM").value_parser(value_parser!(ProblemName)),
        option("cases", "N")
            .help("Number of inputs")
            .value_parser(value_parser!(u16).range(1..))
            .default_value("200"),
        option("seed", "N")
            .help("Seed of the input generator")
            .value_parser(value_parser!(u64))
            .default_value("1"),
    ];
    let check = Command::new("check")
        .about("Run a solution on generated inputs, and shrink the first failure")
        .after_help("Example: judge check arraymanip -- python mine.py")
        .args(shared_arguments.clone())
        .args([
            option("timeout", "SECONDS")
                .help("Time limit for one input")
                .value_parser(parse_timeout)
                .default_value("5"),
            option("output", "PATH")
                .help("Write the shrunk input to this file")
                .value_parser(value_parser!(PathBuf)),
            positional("command", "COMMAND")
                .help("The command that runs the solution")
                .value_parser(value_parser!(OsString))
                .num_args(1..)
                .last(true),
        ]);
    let generate = Command::new("generate")
        .about("Write .in and .out test files")
        .args(shared_arguments)
        .arg(positional("directory", "DIRECTORY").value_parser(value_parser!(PathBuf)));
    Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([check, generate])
}
