//! Runs the user's `git`. Nothing passes through a shell.

use std::{
    ffi::OsStr,
    io::{self, Read, Write},
    path::Path,
    process::{Command, Output, Stdio},
};

use line_syntax::escape_text;

use crate::{
    credentials::{find_credentials, redact_credentials},
    error::{CliError, ErrorKind},
};

/// The variables that would point git at another repository or change the meaning of a path, as
/// when `tasks` runs in a git hook or under Magit.
const REMOVED_VARIABLES: [&str; 14] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
    "GIT_NAMESPACE",
    "GIT_SHALLOW_FILE",
    "GIT_GRAFT_FILE",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
];

const CONFIGURATION: [&str; 5] = [
    // No background process may outlive the sync's lock.
    "gc.autoDetach=false",
    "maintenance.autoDetach=false",
    "init.defaultRefFormat=files",
    // The branch for an empty remote that does not advertise its default branch.
    "init.defaultBranch=main",
    // The sync itself fetches and merges after a rejected push.
    "advice.pushUpdateRejected=false",
];

/// What `git clone` prints for a new remote, which is no cause for concern here.
const EMPTY_REMOTE_WARNING: &str = "warning: You appear to have cloned an empty repository.\n";

/// One call of a git subcommand.
pub(super) struct GitCall {
    subcommand: &'static str,
    command: Command,
}

impl GitCall {
    pub(super) fn new(git_directory: &Path, subcommand: &'static str) -> Self {
        let mut command = Command::new("git");
        command.args(CONFIGURATION.iter().flat_map(|setting| ["-c", setting]));
        command.arg("--git-dir").arg(git_directory).arg(subcommand);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for variable in REMOVED_VARIABLES {
            command.env_remove(variable);
        }
        Self { subcommand, command }
    }

    pub(super) fn with_arguments(
        mut self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Self {
        self.command.args(arguments);
        self
    }

    pub(super) fn with_variables(mut self, variables: &[(&str, &str)]) -> Self {
        self.command.envs(variables.iter().copied());
        self
    }

    /// Runs a local command, and returns its standard output as text, without its last line break.
    pub(super) fn capture_text(self, stdin: &[u8]) -> Result<String, CliError> {
        Ok(String::from_utf8_lossy(&self.capture_bytes(stdin)?).trim_end().into())
    }

    /// Runs a local command, and returns its standard output.
    pub(super) fn capture_bytes(mut self, stdin: &[u8]) -> Result<Vec<u8>, CliError> {
        let mut child = self.command.spawn().map_err(ErrorKind::GitUnavailable)?;
        // The commands that read input print nothing before its end, so this cannot deadlock.
        let written = child.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(stdin));
        let output = child.wait_with_output().map_err(ErrorKind::GitUnavailable)?;
        if !output.status.success() {
            let detail = redact_credentials(&String::from_utf8_lossy(&output.stderr));
            return Err(ErrorKind::Git { subcommand: self.subcommand, detail }.into());
        }
        written.map_err(ErrorKind::GitUnavailable)?;
        Ok(output.stdout)
    }

    /// Runs a command that connects to `url`. Its standard error is copied to `stderr` as it
    /// arrives, because it may hold a sign-in code.
    pub(super) fn connect(mut self, url: &str, stderr: &mut dyn Write) -> Result<Output, CliError> {
        let mut run = || {
            let mut child = self.command.stdin(Stdio::null()).spawn()?;
            // Standard output is at most a few lines, which its pipe holds until the end.
            if let Some(pipe) = child.stderr.take() {
                relay_redacted(pipe, url, stderr)?;
            }
            child.wait_with_output()
        };
        Ok(run().map_err(ErrorKind::GitUnavailable)?)
    }
}

/// Copies `source` to `stderr`, escaped and without the credentials of `url` or of any other URL.
fn relay_redacted(mut source: impl Read, url: &str, stderr: &mut dyn Write) -> io::Result<()> {
    let password = find_credentials(url).and_then(|credentials| credentials.split_once(':'));
    let password = password.map(|(_, password)| password).filter(|password| !password.is_empty());
    let (mut pending, mut buffer) = (Vec::new(), [0; 4096]);
    loop {
        let len = source.read(&mut buffer)?;
        pending.extend(&buffer[..len]);
        let ready_len =
            if len == 0 { pending.len() } else { count_ready_bytes(&pending, password) };
        let mut text = String::from_utf8_lossy(pending.drain(..ready_len).as_slice())
            .replace(EMPTY_REMOTE_WARNING, "");
        if let Some(password) = password {
            text = text.replace(password, "***");
        }
        let text = redact_credentials(&text).replace('\r', "");
        let lines: Vec<_> = text.split('\n').map(escape_text).collect();
        // A closed standard error must not abort the sync.
        _ = stderr.write_all(lines.join("\n").as_bytes());
        if len == 0 {
            return Ok(());
        }
    }
}

/// Counts the bytes that can be shown now: all but an unfinished word that may become a secret, or
/// that ends inside a character.
fn count_ready_bytes(pending: &[u8], password: Option<&str>) -> usize {
    let word_start = pending.iter().rposition(u8::is_ascii_whitespace).map_or(0, |index| index + 1);
    let Ok(word) = str::from_utf8(&pending[word_start..]) else { return word_start };
    let may_be_secret = password.is_some() || word.ends_with(':') || word.contains(":/");
    if may_be_secret { word_start } else { pending.len() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relay_redacts_credentials_that_two_reads_split() {
        let text = "see https://me:hunter2@example.org/я \x1b[2J\r\n";
        for url in ["remote", "https://me:hunter2@example.org"] {
            for index in 1..text.len() {
                let (first, second) = text.as_bytes().split_at(index);
                let mut stderr = Vec::new();
                relay_redacted(first.chain(second), url, &mut stderr).unwrap();
                assert_eq!(stderr, "see https://***@example.org/я \\u{1b}[2J\n".as_bytes());
            }
        }
    }
}
