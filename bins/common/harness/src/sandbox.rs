//! Runs an executable in a temporary directory.

use std::{
    env,
    ffi::OsStr,
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
    time::Duration,
};

use tempfile::TempDir;

use crate::paths::find_executable;

/// Far longer than any test needs, so that only a deadlock reaches it.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The output and exit status of a finished process.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
    /// The exit status, or `None` after a signal.
    pub status: Option<i32>,
}

impl Run {
    /// Asserts success with nothing on standard error, and returns standard output.
    #[track_caller]
    pub fn assert_success(self) -> String {
        assert_eq!((self.status, &*self.stderr), (Some(0), ""));
        self.stdout
    }

    /// Asserts success, with `expected_text` in standard error.
    #[track_caller]
    pub fn assert_success_with(&self, expected_text: &str) -> &Self {
        self.assert_status_with(0, expected_text)
    }

    /// Asserts exit status 1, with `expected_text` in standard error.
    #[track_caller]
    pub fn assert_failure_with(&self, expected_text: &str) -> &Self {
        self.assert_status_with(1, expected_text)
    }

    #[track_caller]
    fn assert_status_with(&self, expected_status: i32, expected_text: &str) -> &Self {
        let Self { status, stderr, .. } = self;
        assert!(
            *status == Some(expected_status) && stderr.contains(expected_text),
            "no `{expected_text}` in {status:?}: {stderr}"
        );
        self
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { stdout, stderr, status: output.status.code() }
    }
}

/// A temporary working and home directory, with the programs on the `PATH`.
///
/// In a shell script, the function `with_state` runs the sandbox's program with `--state state`.
#[derive(Debug)]
pub struct Sandbox {
    program: String,
    directory: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl Sandbox {
    /// Creates an empty directory in which to run `program`.
    pub fn new(program: &str) -> Self {
        // A failed test prints this, which identifies the iteration of its loop.
        println!("running {program}");
        Self { program: program.into(), directory: TempDir::new().unwrap(), variables: Vec::new() }
    }

    /// Sets an environment variable for every process in the sandbox.
    #[must_use]
    pub fn with_env(mut self, variable: &'static str, value: impl Into<String>) -> Self {
        self.variables.push((variable, value.into()));
        self
    }

    /// Runs the program.
    pub fn run(&self, arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
        let mut command = self.command(find_executable(&self.program));
        command.args(arguments);
        run_to_completion(command, stdin.into())
    }

    /// Runs the program with `--state state` and `arguments`, which are separated by spaces.
    pub fn run_with_state(&self, arguments: &str) -> Run {
        self.run_args_with_state(&arguments.split_terminator(' ').collect::<Vec<_>>())
    }

    /// Runs the program with `--state state` and `arguments`.
    pub fn run_args_with_state(&self, arguments: &[&str]) -> Run {
        self.run(&[&["--state", "state"], arguments].concat(), "")
    }

    /// Runs the program with `--state state`, and `script` as its standard input.
    pub fn run_script(&self, script: impl Into<Vec<u8>>) -> Run {
        self.run(&["--state", "state"], script)
    }

    /// Starts the program, with a pipe for each stream.
    pub fn spawn(&self, arguments: &[&str]) -> Child {
        let mut command = self.command(find_executable(&self.program));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// Starts `script` on the state file, and waits for its first output line. The child holds the
    /// lock until it is waited for.
    pub fn spawn_holding_lock(&self, script: &str) -> Child {
        let mut child = self.spawn(&["--state", "state"]);
        writeln!(child.stdin.as_mut().unwrap(), "{script}").unwrap();
        let answered = BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new());
        assert_ne!(answered.unwrap(), 0);
        child
    }

    /// Runs a shell script.
    #[cfg(unix)]
    pub fn run_shell(&self, script: &str) -> Run {
        run_to_completion(self.create_shell_command(script), Vec::new())
    }

    /// Starts a shell script on a pseudo-terminal.
    #[cfg(unix)]
    pub fn spawn_terminal(&self, script: &str) -> rexpect::session::PtySession {
        rexpect::session::spawn_command(
            self.create_shell_command(script),
            TIMEOUT.as_millis().try_into().ok(),
        )
        .unwrap()
    }

    /// Runs a shell script on a pseudo-terminal, and returns its output.
    #[cfg(unix)]
    pub fn capture_screen(&self, script: &str) -> String {
        // rexpect returns one `char` per byte.
        let output = self.spawn_terminal(script).exp_eof().unwrap();
        let bytes = output.chars().map(|c| u8::try_from(c).unwrap()).collect();
        String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
    }

    #[cfg(unix)]
    fn create_shell_command(&self, script: &str) -> Command {
        let mut command = self.command("bash");
        command
            .arg("-c")
            .arg(format!("with_state() {{ {} --state state \"$@\"; }}\n{script}", self.program));
        command
    }

    /// Reads the file `state`.
    #[track_caller]
    pub fn read_state(&self) -> String {
        fs::read_to_string(self.path("state")).unwrap()
    }

    /// Reads the file `state` without its `uid:` words, which are random.
    #[track_caller]
    pub fn read_state_without_uids(&self) -> String {
        let state = self.read_state();
        state.split_inclusive(' ').filter(|word| !word.starts_with("uid:")).collect()
    }

    /// Replaces the file `state`.
    pub fn write_state(&self, contents: impl AsRef<[u8]>) {
        fs::write(self.path("state"), contents).unwrap();
    }

    /// Lists the names in `directory`, sorted and separated by spaces.
    pub fn list_files(&self, directory: &str) -> String {
        let entries = fs::read_dir(self.path(directory)).unwrap();
        let mut names: Vec<_> =
            entries.map(|item| item.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    }

    /// A path in the sandbox.
    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Creates a command that runs in the sandbox, isolated from the user's own data.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let programs = find_executable(&self.program).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap();
        let mut command = Command::new(program);
        command.current_dir(&self.directory).env("TERM", "xterm");
        command.env(
            "PATH",
            env::join_paths([programs].into_iter().chain(env::split_paths(&path))).unwrap(),
        );
        command.envs(["HOME", "APPDATA"].map(|name| (name, self.directory.path())));
        for name in [
            "XDG_DATA_HOME",
            "XDG_CONFIG_HOME",
            "TASKS_STATE",
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "COLUMNS",
        ] {
            command.env_remove(name);
        }
        command.envs(self.variables.clone());
        command
    }
}

fn run_to_completion(command: Command, stdin: Vec<u8>) -> Run {
    let mut command = assert_cmd::Command::from_std(command);
    command.write_stdin(stdin).timeout(TIMEOUT).output().unwrap().into()
}
