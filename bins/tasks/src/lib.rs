//! A task list for the terminal, built on taskmgr's rules and state file.
//!
//! Each layer imports only the layers above it:
//!
//! ```text
//! credentials                   redaction
//! error, request, environment   data only
//! render                        confirmations, tables, JSON and errors
//! storage                       the file's path, and the transaction sequence
//! cli                           parses the arguments into a request, with no file access
//! commands                      executes a request
//! completion                    shell completion
//! ```

mod cli;
mod commands;
mod completion;
mod credentials;
mod environment;
mod error;
mod render;
mod request;
mod storage;

use std::ffi::OsString;

pub use completion::complete_if_requested;
pub use environment::{Environment, ScreenSize};

use crate::{request::Request, storage::Storage};

/// Runs the command in `arguments`, which exclude the program's name, and returns the exit status:
/// 0 for success, 1 for a rejected value or failed I/O, and 2 for a usage error.
pub fn run(arguments: &[OsString], environment: &mut Environment<'_>) -> u8 {
    let mut invocation = cli::parse_arguments(arguments, &environment.clock);
    if let Some(ambiguous) = invocation.ambiguous_state.take()
        && !ambiguous.path.exists()
    {
        (invocation.state, invocation.request) = (ambiguous.other_state, Err(ambiguous.error));
    }
    let storage = Storage::new(invocation.state, environment.state_variable.clone());
    let result = invocation.request.and_then(|request| match request {
        Request::Completions(shell) => {
            environment.write_stdout(&completion::generate_script(&shell))
        }
        Request::Command(command) => commands::execute(command, &storage, environment),
    });
    let Err(error) = result else { return 0 };
    let status = error.exit_status();
    environment.write_stderr(&render::render_error(error, storage.state_option()));
    status
}
