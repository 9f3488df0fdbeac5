//! A list in a sandbox, on which `tasks` runs in process.

use std::{cell::Cell, ffi::OsString, fmt::Write};

use harness::{Run, Sandbox};
use jiff::{civil::Date, tz::TimeZone};
use task_file::{Clock, UidSource};
use tasks::{Environment, ScreenSize};

/// The rules of Europe/Berlin, which need no time zone database.
const BERLIN: &str = "CET-1CEST,M3.5.0,M10.5.0/3";

/// The file `state` in a sandbox, which is also `$TASKS_STATE` for the real executable.
pub(crate) struct TestList {
    pub(crate) sandbox: Sandbox,
    today: Date,
    /// The terminal's size, or `None` for a pipe.
    terminal: Option<ScreenSize>,
    /// The seed of the next run's uids.
    run_count: Cell<u64>,
}

impl TestList {
    /// Creates a sandbox with no file. Today is Thursday 2027-01-07 in Berlin.
    pub(crate) fn empty() -> Self {
        let sandbox = Sandbox::new("tasks").with_env("TASKS_STATE", "state");
        Self { sandbox, today: Date::constant(2027, 1, 7), terminal: None, run_count: Cell::new(0) }
    }

    /// Creates a list with the task `lines`, and the next id 20.
    pub(crate) fn from_lines(lines: &str) -> Self {
        let list = Self::empty();
        list.sandbox.write_state(format!("# taskmgr state, format 5\nnext id 20\n\n{lines}"));
        list
    }

    pub(crate) fn sample() -> Self {
        Self::from_lines(
            "1 pending someday 0 \"Buy oat milk +home\"\n\
             2 pending 2999-01-04 0 \"Renew my passport\" \"Take the old PHOTO\"\n\
             3 pending 2999-01-04 2 Отчет\n\
             4 completed 2001-01-01 0 \"Print a photo\"\n\
             5 pending 2999-01-04+1m 1 Rent\n\
             6 pending 2001-01-02 9 \"a\ttab and \x1b[2J\"\n\
             7 pending 2999-01-04 1 Taxes\n",
        )
    }

    pub(crate) fn with_today(self, today: &str) -> Self {
        Self { today: today.parse().unwrap(), ..self }
    }

    pub(crate) fn with_terminal(self, columns: usize) -> Self {
        Self { terminal: Some(ScreenSize { columns, rows: 24 }), ..self }
    }

    /// Runs `arguments`, which are quoted as in a shell. `$DIR` is the sandbox's directory.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.run_with_stdin(arguments, "")
    }

    pub(crate) fn run_with_stdin(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
        let directory = self.sandbox.path("").display().to_string();
        let words = shlex::split(arguments).unwrap().into_iter();
        let arguments: Vec<OsString> =
            words.map(|word| word.replace("$DIR/", &directory).into()).collect();
        let noon = self.today.at(12, 0, 0, 0).to_zoned_datetime(TimeZone::posix(BERLIN).unwrap());
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let status = tasks::run(
            &arguments,
            &mut Environment {
                clock: Clock::Fixed(noon.unwrap()),
                uid_source: UidSource::with_seed(self.run_count.replace(self.run_count.get() + 1)),
                stdin: &mut stdin.as_ref(),
                stdout: &mut stdout,
                stderr: &mut stderr,
                is_stdin_terminal: false,
                is_stdout_terminal: self.terminal.is_some(),
                use_color: false,
                screen_size: self.terminal.unwrap_or(ScreenSize { columns: 80, rows: 24 }),
                state_variable: Some(self.sandbox.path("state")),
            },
        );
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap().replace(&directory, ""));
        Run { stdout, stderr, status: Some(status.into()) }
    }

    /// Returns the task lines of the file, without their uids.
    pub(crate) fn read_task_lines(&self) -> String {
        let state = self.sandbox.read_state_without_uids();
        state
            .lines()
            .filter(|line| line.starts_with(char::is_numeric))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// Formats both streams, and the status unless the run succeeded silently. A tab becomes `|`.
pub(crate) fn format_run(Run { stdout, stderr, status }: &Run) -> String {
    let mut text = stdout.replace('\t', "|");
    if *status != Some(0) || !stderr.is_empty() {
        _ = write!(text, "{stderr}[status {}]", status.unwrap());
    }
    text
}

pub(crate) fn run_on_sample(command: &str) -> String {
    run_after(&[], command)
}

/// Runs the `setup` commands on the sample list, and formats the result of `command`.
pub(crate) fn run_after(setup: &[&str], command: &str) -> String {
    let list = TestList::sample();
    for command in setup {
        list.run(command).assert_success();
    }
    format_run(&list.run(command))
}

/// Formats the error of `command` on the sample list. Asserts that the list is unchanged, and that
/// each suggestion succeeds.
pub(crate) fn reject(command: &str) -> String {
    let list = TestList::sample();
    let before = list.sandbox.read_state();
    let run = list.run(command);
    assert!(matches!(run.status, Some(1 | 2)), "{run:?}");
    assert_eq!((&*run.stdout, list.sandbox.read_state()), ("", before));
    #[cfg(unix)]
    for suggestion in list_suggestions(&run.stderr) {
        let list = TestList::sample();
        list.sandbox.run_shell("cp state flag").assert_success();
        let run = list.sandbox.run_shell(suggestion);
        assert_eq!(run.status, Some(0), "{suggestion}: {}", run.stderr);
    }
    format_run(&run)
}

/// Lists the command at the end of each note in `message`.
#[cfg_attr(not(unix), expect(dead_code, reason = "only a Unix shell runs the suggestions"))]
pub(crate) fn list_suggestions(message: &str) -> impl Iterator<Item = &str> {
    message
        .lines()
        .filter_map(|line| line[line.find("`tasks ")? + 1..].trim_suffix('?').strip_suffix('`'))
}
