//! `judge check`: builds each solution, and prints its verdict.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use line_syntax::escape_text;

use crate::{
    case::Problem,
    error::Error,
    language::{Build, Language, build_solution, format_extensions},
    report::{get_verdict_name, write_compile_error, write_verdict},
    search::{Detail, SearchOptions, find_verdict},
    solution::{Solution, check_interrupt, install_signal_handler},
};

pub(crate) struct CheckOptions {
    pub(crate) target: Target,
    pub(crate) search: SearchOptions,
    pub(crate) output_path: Option<PathBuf>,
}

/// What to check.
pub(crate) enum Target {
    Command(Vec<OsString>),
    Files(Vec<PathBuf>),
}

pub(crate) fn check_target<P: Problem>(options: &CheckOptions) -> Result<ExitCode, Error> {
    install_signal_handler()?;
    options.output_path.as_deref().map(check_output_path).transpose()?;
    let build = match &options.target {
        Target::Command(command) => {
            Build::Success(Solution { command: command.clone(), directory: None })
        }
        Target::Files(paths) => match &paths[..] {
            [path] => build_file(path)?,
            _ if options.output_path.is_some() => {
                return Err(Error::OutputOfSeveralFiles(paths.len()));
            }
            _ => return check_each_file::<P>(paths, &options.search),
        },
    };
    let mut output = io::stdout();
    let solution = match build {
        Build::Success(solution) => solution,
        Build::Failure(message) => {
            write_compile_error(&mut output, &message)?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let verdict = find_verdict::<P>(&solution, &options.search, Detail::Explanation)?;
    write_verdict(&mut output, &verdict, options.search.case_count)?;
    let Some(failure) = verdict.failure else { return Ok(ExitCode::SUCCESS) };
    if let Some(path) = &options.output_path {
        fs::write(path, failure.case.format_input())
            .map_err(|source| Error::Write { path: path.clone(), source })?;
    }
    Ok(ExitCode::FAILURE)
}

/// Prints one row for each file. A failure takes precedence over an error in the exit status.
fn check_each_file<P: Problem>(
    paths: &[PathBuf],
    options: &SearchOptions,
) -> Result<ExitCode, Error> {
    let find_failure_name = |path: &Path| match build_file(path)? {
        Build::Success(solution) => {
            let verdict = find_verdict::<P>(&solution, options, Detail::VerdictOnly)?;
            Ok(verdict.failure.map(|failure| get_verdict_name(failure.kind)))
        }
        Build::Failure(_) => Ok(Some("Compile error")),
    };
    let names: Vec<_> =
        paths.iter().map(|path| escape_text(&path.to_string_lossy()).into_owned()).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let (mut has_failure, mut status_without_failure) = (false, 0);
    for (path, name) in paths.iter().zip(&names) {
        let verdict = match find_failure_name(path) {
            Ok(failure_name) => {
                has_failure |= failure_name.is_some();
                failure_name.unwrap_or("Passed").into()
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => {
                status_without_failure = error.exit_status();
                format!("Not checked: {}", escape_text(&error.to_string()))
            }
        };
        writeln!(io::stdout(), "{name:width$}  {verdict}")?;
    }
    if has_failure {
        _ = writeln!(io::stderr(), "note: check one file alone to see why it fails");
    }
    Ok(if has_failure { ExitCode::FAILURE } else { status_without_failure.into() })
}

fn build_file(path: &Path) -> Result<Build, Error> {
    let language = Language::from_path(path).ok_or_else(|| Error::UnknownLanguage {
        path: path.into(),
        extensions: format_extensions(),
    })?;
    let build = build_solution(path, language);
    // Ctrl-C also makes the compiler fail.
    check_interrupt().and(build)
}

/// Rejects an existing file, unless it is empty or starts with a number as every input does. That
/// protects a source file in any language.
fn check_output_path(path: &Path) -> Result<(), Error> {
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(2).read_to_end(&mut start))
        .map_err(|source| Error::Read { path: path.into(), source })?;
    let is_input = matches!(start[..], [] | [b'0'..=b'9', ..] | [b'-', b'0'..=b'9']);
    (is_input && Language::from_path(path).is_none())
        .ok_or_else(|| Error::OutputIsNotInput(path.into()))
}
