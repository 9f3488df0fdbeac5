//! Reads and creates the objects of a bare repository.
//!
//! Only plumbing commands touch the data, so no hook, filter or line ending setting affects it.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use file_store::SIZE_LIMIT;
use task_file::CommitId;

use super::git::GitCall;
use crate::error::{CliError, ErrorKind};

/// The author and committer if git has none configured.
const FALLBACK_IDENTITY: [(&str, &str); 4] = [
    ("GIT_AUTHOR_NAME", "tasks"),
    ("GIT_AUTHOR_EMAIL", "tasks@localhost"),
    ("GIT_COMMITTER_NAME", "tasks"),
    ("GIT_COMMITTER_EMAIL", "tasks@localhost"),
];

pub(super) struct Repository {
    pub(super) path: PathBuf,
}

/// An entry of a commit's root directory, as `git ls-tree` prints it.
struct TreeEntry {
    /// The mode, the type and the object id, separated by spaces.
    header: String,
    size: Option<u64>,
    name: Vec<u8>,
}

impl Repository {
    pub(super) fn call(&self, subcommand: &'static str) -> GitCall {
        GitCall::new(&self.path, subcommand)
    }

    /// Returns the first of `candidates` that is `tip` or one of its ancestors.
    pub(super) fn find_ancestor<'a>(
        &self,
        candidates: &'a [CommitId],
        tip: &CommitId,
    ) -> Result<Option<&'a CommitId>, CliError> {
        if candidates.first().is_none_or(|first| first == tip) {
            return Ok(candidates.first());
        }
        // `merge-base` would fail alike for an unknown candidate and for a damaged repository.
        let ancestors = self.list_commits([tip.as_str().as_ref()])?;
        Ok(candidates.iter().find(|candidate| ancestors.contains(candidate)))
    }

    /// Lists the ancestors of `tip` that changed the file `name`, the latest first.
    pub(super) fn list_changes(
        &self,
        tip: &CommitId,
        name: &OsStr,
    ) -> Result<Vec<CommitId>, CliError> {
        let pathspec = OsString::from_iter([":(literal)".as_ref(), name]);
        self.list_commits([tip.as_str().as_ref(), "--".as_ref(), &*pathspec])
    }

    /// Reads the file `name` in the root directory of `commit`. A missing file is empty.
    pub(super) fn read_file(&self, commit: &CommitId, name: &OsStr) -> Result<Vec<u8>, CliError> {
        let entries = self.list_tree(commit)?;
        let Some(entry) = entries.iter().find(|entry| entry.name == name.as_encoded_bytes()) else {
            return Ok(Vec::new());
        };
        match (entry.header.split(' ').collect::<Vec<_>>().as_slice(), entry.size) {
            (["100644" | "100755", "blob", object], Some(..=SIZE_LIMIT)) => {
                self.call("cat-file").with_arguments(["blob", object]).capture_bytes(b"")
            }
            _ => Err(ErrorKind::InvalidRemoteFile(name.to_string_lossy().into()).into()),
        }
    }

    /// Lists the files in the root directory of `commit` that have a line with `text`.
    pub(super) fn find_files_containing(&self, commit: &CommitId, text: &str) -> Vec<String> {
        let options = ["-l", "-z", "-i", "-F", "--no-color", "--max-depth=0", "-e"];
        let call =
            self.call("grep").with_arguments(options).with_arguments([text, commit.as_str()]);
        // git fails if no file matches.
        let listing = call.capture_text(b"").unwrap_or_default();
        listing.split('\0').filter_map(|path| Some(path.split_once(':')?.1.into())).collect()
    }

    /// Creates a child of `parent` in which the file `name` has `text`, and every other file is
    /// unchanged.
    pub(super) fn commit_file(
        &self,
        parent: Option<&CommitId>,
        name: &OsStr,
        text: &str,
        message: &str,
    ) -> Result<CommitId, CliError> {
        let hash_object =
            self.call("hash-object").with_arguments(["-w", "--stdin", "--no-filters"]);
        let header = format!("100644 blob {}", hash_object.capture_text(text.as_bytes())?);
        let mut entries =
            parent.map(|parent| self.list_tree(parent)).transpose()?.unwrap_or_default();
        entries.retain(|entry| entry.name != name.as_encoded_bytes());
        entries.push(TreeEntry { header, size: None, name: name.as_encoded_bytes().into() });
        let listing =
            entries.iter().flat_map(|entry| [entry.header.as_bytes(), b"\t", &entry.name, b"\0"]);
        let tree = self
            .call("mktree")
            .with_arguments(["-z"])
            .capture_text(&listing.collect::<Vec<_>>().concat())?;

        let commit_tree = || {
            let call =
                self.call("commit-tree").with_arguments(["--no-gpg-sign", "-m", message, &tree]);
            call.with_arguments(parent.into_iter().flat_map(|parent| ["-p", parent.as_str()]))
        };
        let output = commit_tree()
            .capture_text(b"")
            .or_else(|_| commit_tree().with_variables(&FALLBACK_IDENTITY).capture_text(b""))?;
        CommitId::parse(&output)
            .ok_or_else(|| ErrorKind::Git { subcommand: "commit-tree", detail: output }.into())
    }

    fn list_commits<'a>(
        &self,
        arguments: impl IntoIterator<Item = &'a OsStr>,
    ) -> Result<Vec<CommitId>, CliError> {
        let listing = self.call("rev-list").with_arguments(arguments).capture_text(b"")?;
        Ok(listing.lines().filter_map(CommitId::parse).collect())
    }

    fn list_tree(&self, commit: &CommitId) -> Result<Vec<TreeEntry>, CliError> {
        let call =
            self.call("ls-tree").with_arguments(["-z", "--long", "--full-tree", commit.as_str()]);
        let parse_entry = |entry: &[u8]| {
            let tab = entry.iter().position(|&byte| byte == b'\t')?;
            let (header, size) = str::from_utf8(&entry[..tab]).ok()?.rsplit_once(' ')?;
            Some(TreeEntry {
                header: header.trim_end().into(),
                size: size.parse().ok(),
                name: entry[tab + 1..].into(),
            })
        };
        Ok(call.capture_bytes(b"")?.split(|&byte| byte == 0).filter_map(parse_entry).collect())
    }
}
