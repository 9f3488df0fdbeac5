//! Fetches from the remote into a private bare clone, and pushes to it.
//!
//! A fetch and a push open one connection each. The clone is only a cache, so it is replaced
//! whenever it may disagree with the remote. Every URL follows `--`.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use line_syntax::Diagnostic;
use task_file::CommitId;

use super::{git::GitCall, repository::Repository};
use crate::{
    credentials::redact_credentials,
    error::{CliError, ErrorKind},
};

/// The file in a complete clone that holds the URL which it was made from.
const SOURCE_FILE: &str = "tasks-url";
/// The commit of the remote's `HEAD`, as of the last fetch.
const REMOTE_HEAD_REF: &str = "refs/remote/HEAD";
const BRANCH_PREFIX: &str = "refs/heads/";

pub(super) struct Remote {
    pub(super) url: String,
    pub(super) clone: Repository,
}

/// The remote's default branch.
#[derive(PartialEq)]
pub(super) struct Branch {
    /// The full name, such as `refs/heads/main`.
    name: String,
    /// `None` if the branch has no commit yet.
    pub(super) tip: Option<CommitId>,
}

/// A push that did not update the branch.
pub(super) struct FailedPush {
    pub(super) error: CliError,
    /// Whether another machine's push may be the cause.
    pub(super) may_be_race: bool,
}

/// The refs of the clone.
#[derive(Default)]
struct Refs {
    branches: Vec<Branch>,
    /// The index of the branch that was the default when the clone was made.
    default_index: Option<usize>,
    remote_head: Option<CommitId>,
}

impl Remote {
    /// The caller must hold the sync's lock.
    pub(super) fn new(url: String, clone_path: PathBuf) -> Self {
        Self { url, clone: Repository { path: clone_path } }
    }

    /// Downloads the remote's branches, and returns the default one.
    pub(super) fn fetch(&self, stderr: &mut dyn Write) -> Result<Branch, CliError> {
        if self.is_cloned() {
            let options =
                ["--quiet", "--no-tags", "--prune", "--update-head-ok", "--no-recurse-submodules"];
            // As a pattern, `HEAD` may be missing, which it is if it names a branch with no commit.
            let (branches, head) =
                ("+refs/heads/*:refs/heads/*", format!("+HEAD*:{REMOTE_HEAD_REF}*"));
            let call = self.clone.call("fetch").with_arguments(options);
            self.download(
                call.with_arguments(["--", &self.url, branches, &head]),
                "fetch",
                stderr,
            )?;

            let mut refs = self.read_refs()?;
            match (refs.remote_head.clone(), refs.default_index) {
                (Some(head), Some(index)) if refs.branches[index].tip.as_ref() == Some(&head) => {
                    return Ok(refs.branches.swap_remove(index));
                }
                (None, _) if !refs.branches.is_empty() => return select_fallback(refs.branches),
                // Only a clone learns the name of a new default branch.
                _ => {}
            }
        }
        self.clone_again(stderr)
    }

    /// Pushes `commit` to `branch`, without force.
    pub(super) fn push(
        &self,
        commit: &CommitId,
        branch: &Branch,
        stderr: &mut dyn Write,
    ) -> Result<(), FailedPush> {
        let options = [
            "--quiet",
            "--porcelain",
            "--no-verify",
            "--no-signed",
            "--no-follow-tags",
            "--no-recurse-submodules",
        ];
        let refspec = format!("{commit}:{}", branch.name);
        let call = self
            .clone
            .call("push")
            .with_arguments(options)
            .with_arguments(["--", &self.url, &refspec]);
        let output = call
            .connect(&self.url, stderr)
            .map_err(|error| FailedPush { error, may_be_race: false })?;
        if output.status.success() {
            return Ok(());
        }
        // A rejection is the line `!`, the refspec and the reason, separated by tabs.
        let stdout = String::from_utf8_lossy(&output.stdout);
        let reason =
            stdout.lines().find_map(|line| Some(line.strip_prefix("!\t")?.split_once('\t')?.1));
        let detail = redact_credentials(reason.unwrap_or_default());
        Err(FailedPush {
            error: ErrorKind::Git { subcommand: "push", detail }.into(),
            may_be_race: reason.is_some_and(|reason| !reason.contains("declined")),
        })
    }

    /// Whether the clone has a corrupt file, or a lock file that a killed git left behind.
    pub(super) fn is_clone_damaged(&self) -> bool {
        let check = self.clone.call("fsck").with_arguments(["--no-dangling"]);
        self.is_cloned() && (has_lock_file(&self.clone.path) || check.capture_bytes(b"").is_err())
    }

    pub(super) fn remove_clone(&self) {
        // Without this file the clone counts as missing, even if the rest cannot be removed.
        _ = fs::remove_file(self.clone.path.join(SOURCE_FILE));
        _ = fs::remove_dir_all(&self.clone.path);
    }

    fn is_cloned(&self) -> bool {
        fs::read_to_string(self.clone.path.join(SOURCE_FILE)).is_ok_and(|url| url == self.url)
    }

    fn clone_again(&self, stderr: &mut dyn Write) -> Result<Branch, CliError> {
        self.remove_clone();
        let options = ["--quiet", "--bare", "--no-local", "--no-tags", "--template="];
        let call =
            self.clone.call("clone").with_arguments(options).with_arguments(["--", &self.url]);
        self.download(call.with_arguments([&self.clone.path]), "clone", stderr)?;
        fs::write(self.clone.path.join(SOURCE_FILE), &self.url).map_err(|error| {
            Diagnostic::from_io_error("write to the clone", &error).with_path(&self.clone.path)
        })?;

        let mut refs = self.read_refs()?;
        if let Some(index) = refs.default_index {
            Ok(refs.branches.swap_remove(index))
        } else if refs.branches.is_empty() {
            let name =
                self.clone.call("symbolic-ref").with_arguments(["HEAD"]).capture_text(b"")?;
            Ok(Branch { name, tip: None })
        } else {
            select_fallback(refs.branches)
        }
    }

    fn download(
        &self,
        call: GitCall,
        subcommand: &'static str,
        stderr: &mut dyn Write,
    ) -> Result<(), CliError> {
        let is_success = call.connect(&self.url, stderr)?.status.success();
        is_success.ok_or_else(|| ErrorKind::Git { subcommand, detail: String::new() }.into())
    }

    fn read_refs(&self) -> Result<Refs, CliError> {
        let call = self
            .clone
            .call("for-each-ref")
            .with_arguments(["--format=%(objectname)\t%(HEAD)\t%(refname)"]);
        let mut refs = Refs::default();
        for line in call.capture_text(b"")?.lines() {
            let [commit, marker, name] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
            if name == REMOTE_HEAD_REF {
                refs.remote_head = CommitId::parse(commit);
            } else if name.starts_with(BRANCH_PREFIX) {
                if marker == "*" {
                    refs.default_index = Some(refs.branches.len());
                }
                refs.branches.push(Branch { name: name.into(), tip: CommitId::parse(commit) });
            }
        }
        Ok(refs)
    }
}

/// Selects the branch of a remote whose `HEAD` names none, as is common for a bare repository.
fn select_fallback(mut branches: Vec<Branch>) -> Result<Branch, CliError> {
    let names: Vec<_> =
        branches.iter().map(|branch| branch.name.trim_prefix(BRANCH_PREFIX)).collect();
    let find = |expected| names.iter().position(|&name| name == expected);
    match find("main").or_else(|| find("master")).or((names.len() == 1).then_some(0)) {
        Some(index) => Ok(branches.swap_remove(index)),
        None => Err(ErrorKind::NoDefaultBranch(names.into_iter().map(Into::into).collect()).into()),
    }
}

fn has_lock_file(directory: &Path) -> bool {
    fs::read_dir(directory).into_iter().flatten().flatten().any(|entry| {
        let path = entry.path();
        path.extension().is_some_and(|extension| extension == "lock")
            || (path.is_dir() && has_lock_file(&path))
    })
}

/// Makes `url` absolute if it is the path of a local repository, so that it works from any directory.
pub(super) fn to_absolute_url(url: String) -> String {
    // git tries these suffixes too.
    let is_path = ["", ".git", ".bundle"]
        .iter()
        .any(|suffix| Path::new(&format!("{}{suffix}", url.trim_end_matches('/'))).exists());
    let absolute = std::path::absolute(&url).ok().filter(|_| is_path);
    absolute.and_then(|path| path.into_os_string().into_string().ok()).unwrap_or(url)
}
