//! Errors that prevent a verdict.

use std::{ffi::OsString, io, path::PathBuf};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot run `{}`: {source}", program.display())]
    Run { program: OsString, source: io::Error },
    #[error("{cause}\nnote: type `{corrected_command}`")]
    Usage { cause: String, corrected_command: String },
    #[error("the extension of {} is none of {extensions}", path.display())]
    UnknownLanguage { path: PathBuf, extensions: String },
    #[error("a {language} solution needs `{}` on the PATH", tools.join("` or `"))]
    MissingToolchain { language: &'static str, tools: &'static [&'static str] },
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("cannot copy the solution to a temporary directory: {0}")]
    TempDirectory(io::Error),
    #[error("{} already exists; nothing was written", .0.display())]
    AlreadyExists(PathBuf),
    #[error("--output would overwrite {}, which is not an input file", .0.display())]
    OutputIsNotInput(PathBuf),
    #[error("--output takes the input of one solution, but {0} files were given")]
    OutputOfSeveralFiles(usize),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot install the signal handler: {0}")]
    SignalHandler(#[from] ctrlc::Error),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn exit_status(&self) -> u8 {
        if matches!(self, Self::Interrupted) { 130 } else { 2 }
    }
}
