//! The command line.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{Arg, ArgGroup, ArgMatches, Command, ValueEnum, builder::PossibleValue, value_parser};

use crate::{
    check::{CheckOptions, Target},
    error::Error,
    generate::GenerateOptions,
    language::format_extensions,
    search::SearchOptions,
    usage,
};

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

/// Parses the process's arguments. It exits if clap rejects them.
pub(crate) fn parse_arguments() -> Result<(ProblemName, Action), Error> {
    // No Windows shell expands a wildcard.
    let arguments: Vec<_> = wild::args_os().collect();
    let (name, mut matches) =
        match_arguments(&arguments)?.remove_subcommand().expect("a subcommand is required");
    let case_count = take_value::<u16>(&mut matches, "cases").into();
    let seed = take_value(&mut matches, "seed");
    let action = if name == "check" {
        let target = if let Some(command) = take_words(&mut matches, "command") {
            usage::check_command(&arguments, &command)?;
            Target::Command(command)
        } else {
            let files = take_words(&mut matches, "files").expect("FILE or COMMAND is required");
            usage::check_files(&arguments, &files)?;
            Target::Files(files.into_iter().map(PathBuf::from).collect())
        };
        let search =
            SearchOptions { case_count, seed, timeout: take_value(&mut matches, "timeout") };
        Action::Check(CheckOptions { target, search, output_path: matches.remove_one("output") })
    } else {
        let output_directory = take_value(&mut matches, "directory");
        Action::Generate(GenerateOptions { output_directory, case_count, seed })
    };
    Ok((take_value(&mut matches, "problem"), action))
}

fn match_arguments(arguments: &[OsString]) -> Result<ArgMatches, Error> {
    build_command().try_get_matches_from(arguments).or_else(|error| {
        // An unknown option may belong to a command whose `--` is missing.
        let allow_options = |check: Command| {
            check.mut_args(|argument| {
                let is_files = argument.get_id() == "files";
                argument.allow_hyphen_values(is_files)
            })
        };
        if let Ok(mut matches) =
            build_command().mut_subcommand("check", allow_options).try_get_matches_from(arguments)
            && let Some((_, mut matches)) = matches.remove_subcommand()
            && let Some(files) = take_words(&mut matches, "files")
            && !files[0].as_encoded_bytes().starts_with(b"-")
        {
            usage::check_files(arguments, &files)?;
        }
        error.exit()
    })
}

fn take_words(matches: &mut ArgMatches, id: &str) -> Option<Vec<OsString>> {
    Some(matches.remove_many(id)?.collect())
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
        .override_usage("judge check [OPTIONS] <PROBLEM> <FILE>...\n       judge check [OPTIONS] <PROBLEM> -- <COMMAND>...")
        .after_help("Example: judge check arraymanip Main.java")
        .group(ArgGroup::new("solution").args(["files", "command"]).required(true))
        .args(shared_arguments.clone())
        .args([
            option("timeout", "SECONDS")
                .help("Time limit for one input")
                .value_parser(parse_timeout)
                .default_value("5"),
            option("output", "PATH")
                .help("Write the shrunk input to this file")
                .value_parser(value_parser!(PathBuf)),
            Arg::new("files")
                .value_name("FILE")
                .help(format!("The source file of each solution: {}", format_extensions()))
                .value_parser(value_parser!(OsString))
                .num_args(1..),
            Arg::new("command")
                .value_name("COMMAND")
                .help("The command that runs a solution in any language")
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
