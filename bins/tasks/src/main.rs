//! The `tasks` executable, which connects [`tasks::run`] to the process.

use std::{
    env,
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use anstream::{AutoStream, ColorChoice};
use task_file::{Clock, UidSource};
use tasks::{Environment, ScreenSize};

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let state_variable = env::var_os("TASKS_STATE").filter(|path| !path.is_empty()).map(Into::into);
    if let Some(status) = tasks::complete_if_requested(&arguments, state_variable.as_ref()) {
        return status;
    }
    let use_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    // `anstream` translates colors for a legacy Windows console.
    let mut stdout: Box<dyn Write> =
        if use_color { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    let mut environment = Environment {
        clock: Clock::System,
        uid_source: UidSource::from_entropy(),
        stdin: &mut io::stdin(),
        stdout: &mut stdout,
        stderr: &mut io::stderr(),
        is_stdin_terminal: io::stdin().is_terminal(),
        is_stdout_terminal: io::stdout().is_terminal(),
        use_color,
        screen_size: read_screen_size(),
        state_variable,
    };
    tasks::run(&arguments, &mut environment).into()
}

fn read_screen_size() -> ScreenSize {
    if let Some((width, height)) = terminal_size::terminal_size() {
        return ScreenSize { columns: width.0.into(), rows: height.0.into() };
    }
    // `watch` gives its command no terminal, but sets `COLUMNS`.
    let columns = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    ScreenSize { columns: columns.unwrap_or(80), rows: 24 }
}
