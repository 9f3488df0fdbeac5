//! Everything that a command receives from its process, apart from the arguments and the files.

use std::{
    io::{ErrorKind, Read, Write},
    path::PathBuf,
};

use task_file::{Clock, UidSource};

use crate::error::{self, CliError};

/// The size of the terminal, in character cells.
#[derive(Clone, Copy, Debug)]
pub struct ScreenSize {
    /// The width.
    pub columns: usize,
    /// The height.
    pub rows: usize,
}

/// The clock, the standard streams and the settings of one run.
#[expect(missing_debug_implementations, reason = "it holds trait objects")]
pub struct Environment<'a> {
    /// The source of today's date.
    pub clock: Clock,
    /// The source of the uids of new tasks.
    pub uid_source: UidSource,
    /// Standard input.
    pub stdin: &'a mut dyn Read,
    /// Standard output.
    pub stdout: &'a mut dyn Write,
    /// Standard error.
    pub stderr: &'a mut dyn Write,
    /// Whether standard input is a terminal.
    pub is_stdin_terminal: bool,
    /// Whether standard output is a terminal.
    pub is_stdout_terminal: bool,
    /// Whether a table may contain ANSI styles.
    pub use_color: bool,
    /// The size that a table has to fit.
    pub screen_size: ScreenSize,
    /// The value of `TASKS_STATE`.
    pub state_variable: Option<PathBuf>,
}

impl Environment<'_> {
    /// Writes `text` to standard output. A broken pipe is not an error.
    pub(crate) fn write_stdout(&mut self, text: &str) -> Result<(), CliError> {
        self.write_confirmation(text, false)
    }

    /// Writes `text` to standard output. If `is_saved`, an error says that the change was saved.
    pub(crate) fn write_confirmation(
        &mut self,
        text: &str,
        is_saved: bool,
    ) -> Result<(), CliError> {
        match self.stdout.write_all(text.as_bytes()).and_then(|()| self.stdout.flush()) {
            Err(source) if source.kind() != ErrorKind::BrokenPipe => {
                Err(error::ErrorKind::Stdout { source, is_saved }.into())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn write_stderr(&mut self, text: &str) {
        // There is no stream left on which to report a failure.
        _ = self.stderr.write_all(text.as_bytes());
    }
}
