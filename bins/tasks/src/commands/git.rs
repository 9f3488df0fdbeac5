//! Runs the user's `git` on a private bare repository.
//!
//! Only plumbing commands are used, so no hook, filter or line ending setting affects the data.
//! Every URL follows `--`, and nothing passes through a shell.

use std::{
    ffi::OsStr,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use file_store::SIZE_LIMIT;
use task_file::CommitId;

use crate::error::{CliError, ErrorKind, find_credentials, redact_credentials};

/// The last commit that was completely fetched or pushed.
const REMOTE_REF: &str = "refs/tasks/remote";

/// The variables that would point git at another repository, as when `tasks` runs in a git hook.
const REPOSITORY_VARIABLES: [&str; 10] = [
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
];

const CONFIGURATION: [&str; 4] = [
    // No background process may outlive the sync's lock.
    "gc.autoDetach=false",
    "maintenance.autoDetach=false",
    "init.defaultRefFormat=files",
    // The branch for an empty remote that does not advertise its default branch.
    "init.defaultBranch=main",
];

pub(super) struct Repository {
    git_directory: PathBuf,
    url: String,
}

/// The remote's default branch.
#[derive(PartialEq)]
pub(super) struct RemoteBranch {
    /// The full name, such as `refs/heads/main`.
    name: String,
    /// `None` if the branch has no commit yet.
    pub(super) tip: Option<CommitId>,
}

/// An entry of a commit's root directory, as `git ls-tree` prints it.
struct TreeEntry {
    /// The mode, the type and the object id, separated by spaces.
    header: String,
    size: Option<u64>,
    name: Vec<u8>,
}

impl Repository {
    /// Opens the repository at `git_directory`, after cloning `url` if it does not exist. The caller
    /// must hold the sync's lock.
    pub(super) fn open(git_directory: PathBuf, url: String) -> Result<Self, CliError> {
        let repository = Self { git_directory, url };
        if repository.git_directory.exists() {
            // A killed git leaves this lock behind, and no other git can be using it.
            _ = fs::remove_file(repository.git_directory.join(format!("{REMOTE_REF}.lock")));
        } else {
            let clone = repository.clone_remote()?;
            fs::rename(&clone.git_directory, &repository.git_directory)
                .map_err(|error| cli_support::Diagnostic::io("rename the clone", &error))?;
        }
        Ok(repository)
    }

    /// Finds the remote's default branch, and downloads its commits.
    pub(super) fn fetch(&self) -> Result<RemoteBranch, CliError> {
        let mut branch = self.find_remote_branch()?;
        let read_fetched = || self.run_for_commit("rev-parse", &["--verify", REMOTE_REF]);
        if branch.tip.is_some() && branch.tip != read_fetched().ok() {
            let refspec = format!("+{}:{REMOTE_REF}", branch.name);
            self.run(
                "fetch",
                &["--quiet", "--no-tags", "--no-prune", "--", &self.url, &refspec],
                b"",
            )?;
            branch.tip = Some(read_fetched()?);
        }
        Ok(branch)
    }

    /// Pushes `commit` to `branch`, without force.
    pub(super) fn push(&self, commit: &CommitId, branch: &RemoteBranch) -> Result<(), CliError> {
        let refspec = format!("{commit}:{}", branch.name);
        let options = [
            "--quiet",
            "--no-verify",
            "--no-signed",
            "--no-follow-tags",
            "--no-recurse-submodules",
        ];
        self.run("push", &[&options[..], &["--", &self.url, &refspec]].concat(), b"")?;
        // If this fails, the next sync only fetches more than it needs.
        _ = self.run("update-ref", &[REMOTE_REF, commit.as_str()], b"");
        Ok(())
    }

    /// Returns the best common ancestor, or `None` if there is none or a commit is unknown.
    pub(super) fn find_merge_base(&self, first: &CommitId, second: &CommitId) -> Option<CommitId> {
        if first == second {
            return Some(first.clone());
        }
        self.run_for_commit("merge-base", &[first.as_str(), second.as_str()]).ok()
    }

    /// Reads the file `name` in the root directory of `commit`. A missing file is empty.
    pub(super) fn read_file(&self, commit: &CommitId, name: &OsStr) -> Result<Vec<u8>, CliError> {
        let entries = self.list_tree(commit)?;
        let Some(entry) = entries.iter().find(|entry| entry.name == name.as_encoded_bytes()) else {
            return Ok(Vec::new());
        };
        match (entry.header.split(' ').collect::<Vec<_>>().as_slice(), entry.size) {
            (["100644" | "100755", "blob", object], Some(..=SIZE_LIMIT)) => {
                self.run("cat-file", &["blob", object], b"")
            }
            _ => Err(ErrorKind::InvalidRemoteFile(name.to_string_lossy().into()).into()),
        }
    }

    /// Lists the ancestors of `tip` that changed the file `name`, the latest first.
    pub(super) fn list_changes(
        &self,
        tip: &CommitId,
        name: &OsStr,
    ) -> Result<Vec<CommitId>, CliError> {
        let mut pathspec = std::ffi::OsString::from(":(literal)");
        pathspec.push(name);
        let output =
            self.run("rev-list", &[tip.as_str().as_ref(), "--".as_ref(), &*pathspec], b"")?;
        Ok(String::from_utf8_lossy(&output).lines().filter_map(CommitId::parse).collect())
    }

    /// Returns a child of `parent` in which the file `name` has `text`, and every other file is
    /// unchanged. That is `candidate` if it is such a commit, and otherwise a new one.
    pub(super) fn commit_file(
        &self,
        parent: Option<&CommitId>,
        name: &OsStr,
        text: &str,
        candidate: Option<&CommitId>,
    ) -> Result<CommitId, CliError> {
        let blob = to_line(&self.run(
            "hash-object",
            &["-w", "--stdin", "--no-filters"],
            text.as_bytes(),
        )?);
        let mut entries =
            parent.map(|parent| self.list_tree(parent)).transpose()?.unwrap_or_default();
        entries.retain(|entry| entry.name != name.as_encoded_bytes());
        entries.push(TreeEntry {
            header: format!("100644 blob {blob}"),
            size: None,
            name: name.as_encoded_bytes().into(),
        });
        let listing =
            entries.iter().flat_map(|entry| [entry.header.as_bytes(), b"\t", &entry.name, b"\0"]);
        let tree = to_line(&self.run("mktree", &["-z"], &listing.collect::<Vec<_>>().concat())?);

        if let Some(candidate) = candidate
            && let Ok(actual) = self.run_for_line(
                "rev-parse",
                &[format!("{candidate}^{{tree}}"), format!("{candidate}^@")],
            )
            && actual.lines().eq([&*tree].into_iter().chain(parent.map(CommitId::as_str)))
        {
            return Ok(candidate.clone());
        }
        let message = format!("Update {}", name.display());
        let mut arguments = vec!["--no-gpg-sign", "-m", &message, &tree];
        arguments.extend(parent.into_iter().flat_map(|parent| ["-p", parent.as_str()]));
        self.run_for_commit("commit-tree", &arguments).or_else(|_| {
            // git has no identity configured.
            let mut command = self.create_command("commit-tree");
            command.args(&arguments).envs([
                ("GIT_AUTHOR_NAME", "tasks"),
                ("GIT_AUTHOR_EMAIL", "tasks@localhost"),
                ("GIT_COMMITTER_NAME", "tasks"),
                ("GIT_COMMITTER_EMAIL", "tasks@localhost"),
            ]);
            to_commit("commit-tree", &self.capture_output("commit-tree", command, b"")?)
        })
    }

    fn find_remote_branch(&self) -> Result<RemoteBranch, CliError> {
        let listing =
            self.run_for_line("ls-remote", &["--symref", "--", &self.url, "HEAD", "refs/heads/*"])?;
        let refs: Vec<_> = listing.lines().filter_map(|line| line.split_once('\t')).collect();
        let branches: Vec<_> = refs
            .iter()
            .filter(|(value, name)| name.starts_with("refs/heads/") && !value.starts_with("ref: "))
            .collect();
        let head = refs
            .iter()
            .find_map(|&(value, name)| value.strip_prefix("ref: ").filter(|_| name == "HEAD"));

        // A bare repository's HEAD often names a branch that was never pushed.
        let only = if let [(_, only)] = branches[..] { Some(*only) } else { None };
        let mut names =
            head.into_iter().chain(["refs/heads/main", "refs/heads/master"]).chain(only);
        if let Some((tip, name)) =
            names.find_map(|name| branches.iter().find(|branch| branch.1 == name))
        {
            return Ok(RemoteBranch { name: (*name).into(), tip: CommitId::parse(tip) });
        }
        // Only a clone learns the name of a default branch that has no commit.
        let clone = self.clone_remote()?;
        let name = clone.run_for_line("symbolic-ref", &["HEAD"]);
        _ = fs::remove_dir_all(&clone.git_directory);
        Ok(RemoteBranch { name: name?, tip: None })
    }

    /// Clones the remote into a temporary directory beside the repository.
    fn clone_remote(&self) -> Result<Self, CliError> {
        let clone =
            Self { git_directory: self.git_directory.with_extension("tmp"), url: self.url.clone() };
        // A killed sync may have left a partial clone.
        _ = fs::remove_dir_all(&clone.git_directory);
        let mut command = create_git_command();
        command.args([
            "clone",
            "--quiet",
            "--bare",
            "--no-local",
            "--no-tags",
            "--template=",
            "--",
            &self.url,
        ]);
        command.arg(&clone.git_directory);
        self.capture_output("clone", command, b"")?;
        Ok(clone)
    }

    fn list_tree(&self, commit: &CommitId) -> Result<Vec<TreeEntry>, CliError> {
        let listing =
            self.run("ls-tree", &["-z", "--long", "--full-tree", commit.as_str()], b"")?;
        let parse_entry = |entry: &[u8]| {
            let tab = entry.iter().position(|&byte| byte == b'\t')?;
            let (header, size) = str::from_utf8(&entry[..tab]).ok()?.rsplit_once(' ')?;
            Some(TreeEntry {
                header: header.trim_end().into(),
                size: size.parse().ok(),
                name: entry[tab + 1..].into(),
            })
        };
        Ok(listing.split(|&byte| byte == 0).filter_map(parse_entry).collect())
    }

    fn run_for_commit(
        &self,
        subcommand: &'static str,
        arguments: &[&str],
    ) -> Result<CommitId, CliError> {
        to_commit(subcommand, &self.run(subcommand, arguments, b"")?)
    }

    fn run_for_line(
        &self,
        subcommand: &'static str,
        arguments: &[impl AsRef<OsStr>],
    ) -> Result<String, CliError> {
        self.run(subcommand, arguments, b"").map(|output| to_line(&output))
    }

    /// Runs `git subcommand arguments` with `stdin`, and returns its standard output.
    fn run(
        &self,
        subcommand: &'static str,
        arguments: &[impl AsRef<OsStr>],
        stdin: &[u8],
    ) -> Result<Vec<u8>, CliError> {
        let mut command = self.create_command(subcommand);
        command.args(arguments);
        self.capture_output(subcommand, command, stdin)
    }

    fn create_command(&self, subcommand: &str) -> Command {
        let mut command = create_git_command();
        command.arg("--git-dir").arg(&self.git_directory).arg(subcommand);
        command
    }

    fn capture_output(
        &self,
        subcommand: &'static str,
        mut command: Command,
        stdin: &[u8],
    ) -> Result<Vec<u8>, CliError> {
        let mut child = command.spawn().map_err(ErrorKind::GitUnavailable)?;
        // The commands that read input print nothing before its end, so this cannot deadlock.
        let written = child.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(stdin));
        let output = child.wait_with_output().map_err(ErrorKind::GitUnavailable)?;
        if !output.status.success() {
            let stderr = self.redact(&String::from_utf8_lossy(&output.stderr));
            return Err(ErrorKind::Git { subcommand, stderr }.into());
        }
        written.map_err(ErrorKind::GitUnavailable)?;
        Ok(output.stdout)
    }

    /// Removes the URL's credentials from `text`, including where they appear outside a URL.
    fn redact(&self, text: &str) -> String {
        let password =
            find_credentials(&self.url).and_then(|credentials| credentials.split_once(':'));
        match password {
            Some((_, password)) if !password.is_empty() => {
                redact_credentials(&text.replace(password, "***"))
            }
            _ => redact_credentials(text),
        }
    }
}

fn create_git_command() -> Command {
    let mut command = Command::new("git");
    command.args(CONFIGURATION.iter().flat_map(|setting| ["-c", setting]));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    for variable in REPOSITORY_VARIABLES {
        command.env_remove(variable);
    }
    command
}

fn to_commit(subcommand: &'static str, output: &[u8]) -> Result<CommitId, CliError> {
    CommitId::parse(&to_line(output))
        .ok_or_else(|| ErrorKind::Git { subcommand, stderr: String::new() }.into())
}

fn to_line(output: &[u8]) -> String {
    String::from_utf8_lossy(output).trim_end().into()
}

/// Makes `url` absolute if it is the path of a local repository, so that it works from any directory.
pub(super) fn to_absolute_url(url: String) -> String {
    let absolute = Path::new(&url).exists().then(|| std::path::absolute(&url).ok()).flatten();
    absolute.and_then(|path| path.into_os_string().into_string().ok()).unwrap_or(url)
}
