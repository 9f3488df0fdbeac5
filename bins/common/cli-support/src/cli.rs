//! Parses the flags, selects a driver, and maps its result to the exit status.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{
    Arg, ArgAction, ArgMatches,
    error::{ContextKind, ErrorKind},
    value_parser,
};
use file_store::{HistoryAction, Store};
use line_syntax::Diagnostic;
use state_file::{HistoryCommands, StateFile};

use crate::{
    help::{format_example, format_grammar},
    input::Reader,
    output::Output,
    program::{Program, ProgramInfo},
    run::{arguments, repl, script},
};

const USAGE_ERROR_STATUS: u8 = 2;

/// Runs program `P` with the process's arguments and standard streams.
///
/// The status is 0 on success, 1 for bad input or failed I/O, and 2 for a wrong flag.
pub fn main<P: Program>() -> ExitCode {
    let mut output = Output::stdout();
    let result = match parse_flags(&P::INFO) {
        Ok(flags) => run_driver::<P>(&flags, &mut output),
        Err(error) if error.use_stderr() => {
            _ = error.print();
            return USAGE_ERROR_STATUS.into();
        }
        Err(request) => {
            output.write_text(&request.to_string());
            if request.kind() == ErrorKind::DisplayHelp {
                output.write_text(&format!(
                    "\n{}\n{}",
                    format_grammar::<P>(&[]),
                    format_example::<P>()
                ));
            }
            Ok(())
        }
    };
    match result.and(output.flush()) {
        Err(diagnostic) if !diagnostic.is_closed_pipe() => {
            output.write_stderr(format_args!("{diagnostic}"));
            output.write_buffers();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run_driver<P: Program>(flags: &ArgMatches, output: &mut Output) -> Result<(), Diagnostic> {
    output.is_tracing = flags.get_flag("trace");
    let script = flags.get_one::<PathBuf>("file").map(PathBuf::as_path);
    let is_interactive = script.is_none() && io::stdin().is_terminal();
    let Some(path) = flags.get_one::<PathBuf>("state") else {
        return if is_interactive {
            repl::run::<P>(output)
        } else {
            script::run::<P>(output, open_reader(script)?)
        };
    };

    let commands = HistoryCommands { force_undo: "--undo --force".into(), redo: "--redo".into() };
    let file = StateFile::new(Store::new(path), P::FORMAT, commands);
    output.ignore_broken_pipe();
    if let Some(action) = get_history_action(flags) {
        output.write_stderr(format_args!("{}", file.move_in_history(action, &mut io::stderr())?));
    } else if let Some(arguments) = flags.get_many::<String>("command") {
        arguments::run::<P>(output, &file, &arguments.map(String::as_str).collect::<Vec<_>>())?;
    } else if is_interactive {
        repl::run_with_state_file::<P>(output, file)?;
    } else {
        script::run_with_state_file::<P>(output, &file, open_reader(script)?)?;
    }
    Ok(())
}

fn get_history_action(flags: &ArgMatches) -> Option<HistoryAction> {
    if flags.get_flag("force") {
        Some(HistoryAction::ForceUndo)
    } else if flags.get_flag("undo") {
        Some(HistoryAction::Undo)
    } else {
        flags.get_flag("redo").then_some(HistoryAction::Redo)
    }
}

fn open_reader(file: Option<&Path>) -> Result<Reader, Diagnostic> {
    let Some(path) = file else { return Ok(Reader::new(io::stdin())) };
    File::open(path)
        .map(Reader::new)
        .map_err(|error| Diagnostic::from_io_error("open the script", &error).with_path(path))
}

fn parse_flags(info: &ProgramInfo) -> Result<ArgMatches, clap::Error> {
    match define_flags(info).try_get_matches() {
        // Hyphen values are allowed only on retry, so that a misspelled flag is not parsed as a
        // command.
        Err(error) if is_negative_number_error(&error) => define_flags(info)
            .mut_arg("command", |arg| arg.allow_hyphen_values(true))
            .try_get_matches(),
        result => result,
    }
}

/// No flag is a digit, so an argument such as `-1,2` is a number list.
fn is_negative_number_error(error: &clap::Error) -> bool {
    let argument = error.get(ContextKind::InvalidArg).map_or_default(ToString::to_string);
    error.kind() == ErrorKind::UnknownArgument
        && matches!(argument.as_bytes(), [b'-', b'0'..=b'9', ..])
}

fn define_flags(info: &ProgramInfo) -> clap::Command {
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let path =
        |name| Arg::new(name).long(name).value_name("PATH").value_parser(value_parser!(PathBuf));
    clap::Command::new(info.name).version(info.version).about(info.about).args([
        Arg::new("command")
            .value_name("COMMAND")
            .help("With --state, one command to run. Otherwise commands come from standard input")
            .num_args(1..)
            .trailing_var_arg(true)
            .requires("state"),
        path("file")
            .short('f')
            .help("Read the commands from this file")
            .conflicts_with_all(["command", "undo", "redo"]),
        path("state").help("Load and save the state in this file"),
        switch("undo")
            .help("Revert the last command or script that changed the --state file")
            .requires("state")
            .conflicts_with("command"),
        switch("force")
            .help("With --undo, also revert an external edit, such as by an editor or git")
            .requires("undo")
            .conflicts_with_all(["command", "file", "redo"]),
        switch("redo")
            .help("Reapply the last change that --undo reverted")
            .requires("state")
            .conflicts_with_all(["command", "undo"]),
        switch("trace").help("Show each command and the state after it, on standard error"),
    ])
}
