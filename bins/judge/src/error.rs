//! Errors that prevent a verdict.

use std::{io, path::PathBuf};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot run `{program}`: {source}")]
    Run { program: String, source: io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{} already exists; nothing was written", .0.display())]
    AlreadyExists(PathBuf),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot install the signal handler: {0}")]
    SignalHandler(#[from] ctrlc::Error),
    #[error("interrupted")]
    Interrupted,
}
