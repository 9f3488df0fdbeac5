//! `sync`: fetch, merge under the list's lock, and push.
//!
//! The list names the commit that holds its last merge, so one atomic save records both the merged
//! tasks and the next merge's base. A kill at any point therefore leaves a consistent state.
//!
//! ```text
//! list
//! .list.sync/url           the remote
//! .list.sync/lock          held for the whole sync
//! .list.sync/repository/   a bare clone of the remote
//! ```

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use cli_support::{Diagnostic, Document, Replacement};
use file_store::{Step, write_gitignore};
use task_file::{
    CommitId, FORMAT,
    merge::{ListVersion, Report, merge},
    sync_line,
};

use super::git::{Repository, to_absolute_url};
use crate::{
    environment::Environment,
    error::{CliError, ErrorKind},
    render::{render_merge_details, render_sync_summary},
    storage::{IfMissing, Storage, create_private_directory},
};

/// Maximum number of merges and pushes in one sync.
const MAX_ATTEMPTS: usize = 10;
/// Maximum number of rejected pushes after which the remote has not moved. One can be a race
/// with another machine's push that has not finished.
const MAX_UNEXPLAINED_FAILURES: usize = 2;

pub(super) fn sync_list(
    url: Option<String>,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let path = storage.resolve_path()?;
    let name = path.file_name().unwrap_or_default();
    let directory =
        path.with_file_name(OsString::from_iter([".".as_ref(), name, ".sync".as_ref()]));
    let remembered_url = fs::read_to_string(directory.join("url")).ok();
    let url =
        url.map(to_absolute_url).or_else(|| remembered_url.clone()).ok_or(ErrorKind::NoRemote)?;
    if !directory.exists() {
        // An invalid path or an unrelated file gets no directory.
        storage.open(IfMissing::CreatePrivate)?.read(|_| Ok(()))?;
    }
    let to_diagnostic = |error| Diagnostic::io("use the directory", &error).with_path(&directory);
    create_private_directory(&directory)?;
    let _lock = lock_directory(&directory).map_err(to_diagnostic)?;
    let repository = Repository::open(directory.join("repository"), url.clone())?;
    let mut branch = repository.fetch()?;
    if remembered_url.as_ref() != Some(&url) {
        write_url(&directory, &url).map_err(to_diagnostic)?;
    }

    let (mut received_count, mut attempt, mut unexplained_failures) = (0, 0, 0);
    let sent_count = loop {
        let remote = RemoteList::read(&repository, branch.tip.as_ref(), name)?;
        let MergeOutcome { report, unpushed_commit } =
            storage.update_document(IfMissing::CreatePrivate, environment.stderr, |document| {
                merge_remote(document, &remote, &repository)
            })?;
        // The merge is saved, so its details are printed even if the push fails.
        environment.write_confirmation(&render_merge_details(&report), true)?;
        received_count += report.received_count;
        let Some(commit) = unpushed_commit else { break 0 };
        let Err(error) = repository.push(&commit, &branch) else { break report.sent_count };

        let previous = std::mem::replace(&mut branch, repository.fetch()?);
        attempt += 1;
        unexplained_failures += usize::from(branch == previous);
        if attempt == MAX_ATTEMPTS || unexplained_failures == MAX_UNEXPLAINED_FAILURES {
            return Err(error);
        }
    };
    environment.write_stdout(&render_sync_summary(received_count, sent_count))
}

/// Makes git ignore `directory`, and locks it until the returned file is dropped.
fn lock_directory(directory: &Path) -> io::Result<File> {
    let lock = File::create(directory.join("lock"))?;
    lock.lock()?;
    write_gitignore(directory)?;
    Ok(lock)
}

fn write_url(directory: &Path, url: &str) -> io::Result<()> {
    let temp_path = directory.join("url.tmp");
    fs::write(&temp_path, url)?;
    fs::rename(temp_path, directory.join("url"))
}

/// The list in the remote's default branch.
struct RemoteList<'a> {
    name: &'a OsStr,
    /// The name that errors show.
    label: PathBuf,
    tip: Option<&'a CommitId>,
    /// The list in the current format, with no `synced` line.
    text: String,
    /// Whether the tip has the list. Otherwise `text` is the last version before its deletion, so
    /// that a machine which restores the file does not drop the tasks that it never received.
    is_in_tip: bool,
}

impl<'a> RemoteList<'a> {
    fn read(
        repository: &Repository,
        tip: Option<&'a CommitId>,
        name: &'a OsStr,
    ) -> Result<Self, CliError> {
        let label = PathBuf::from(format!("{} in the remote", name.display()));
        let mut list = Self { name, label, tip, text: String::new(), is_in_tip: false };
        let Some(tip) = tip else { return Ok(list) };
        let bytes = repository.read_file(tip, name)?;
        list.text = sync_line::set_commit(&Document::new(&list.label, FORMAT, &bytes)?, None)?;
        list.is_in_tip = !list.text.is_empty();
        if !list.is_in_tip {
            for commit in repository.list_changes(tip, name)? {
                list.text = list.read_version(repository, &commit)?;
                if !list.text.is_empty() {
                    break;
                }
            }
        }
        Ok(list)
    }

    /// Reads the list as of an earlier `commit`. A missing or malformed version is empty.
    fn read_version(&self, repository: &Repository, commit: &CommitId) -> Result<String, CliError> {
        let bytes = repository.read_file(commit, self.name)?;
        Ok(ListVersion::parse(&self.label, &bytes).map_or_default(|list| list.text().into()))
    }
}

#[derive(Default)]
struct MergeOutcome {
    report: Report,
    /// The commit with the merged list, unless the remote has it.
    unpushed_commit: Option<CommitId>,
}

/// Merges `remote` into the local `document`, and commits the result on top of the remote.
fn merge_remote(
    document: &Document<'_>,
    remote: &RemoteList<'_>,
    repository: &Repository,
) -> Result<(MergeOutcome, Option<Replacement>), CliError> {
    let named_commit = sync_line::find_commit(document);
    let named_commit = named_commit.as_ref();
    let local_text = sync_line::set_commit(document, None)?;
    let tip = remote.tip.filter(|_| remote.is_in_tip);
    let base_commit =
        named_commit.zip(tip).and_then(|(named, tip)| repository.find_merge_base(named, tip));
    let base_text = match base_commit.as_ref() {
        Some(commit) if Some(commit) == tip => remote.text.clone(),
        Some(commit) => remote.read_version(repository, commit)?,
        None => String::new(),
    };
    // The named commit stays a valid base even if other files in the remote have changed.
    if base_commit.as_ref() == named_commit && base_text == remote.text && local_text == remote.text
    {
        return Ok((MergeOutcome::default(), None));
    }

    let merged = merge(
        Some(&ListVersion::parse(&remote.label, base_text.as_bytes())?),
        &ListVersion::decode(document)?,
        &ListVersion::parse(&remote.label, remote.text.as_bytes())?,
    )?;
    if merged.text.is_empty() {
        return Ok((MergeOutcome::default(), None));
    }
    let unpushed_commit = if remote.is_in_tip && merged.text == remote.text {
        None
    } else {
        Some(repository.commit_file(remote.tip, remote.name, &merged.text, named_commit)?)
    };
    let commit = unpushed_commit.as_ref().or(remote.tip);
    let text = sync_line::set_commit(&document.with_text(merged.text)?, commit)?;
    Ok((
        MergeOutcome { report: merged.report, unpushed_commit },
        Some(Replacement { text, step: Step::External }),
    ))
}
