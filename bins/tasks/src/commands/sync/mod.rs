//! `sync`: fetch, merge under the list's lock, and push.

mod git;
mod remote;
mod remote_list;
mod repository;
mod round;

use std::ffi::OsStr;

use file_store::Step;
use remote::{Branch, FailedPush, Remote, to_absolute_url};
use remote_list::RemoteList;
use round::{Prepared, Round};
use state_file::Replacement;

use crate::{
    environment::Environment,
    error::{CliError, ErrorKind},
    render::{render_merge_details, render_other_lists, render_sync_summary},
    storage::{IfMissing, Storage, SyncDirectory},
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
    let (path, directory) = (storage.resolve_path()?, storage.get_sync_directory()?);
    let remembered_url = directory.read_url();
    let url =
        url.map(to_absolute_url).or_else(|| remembered_url.clone()).ok_or(ErrorKind::NoRemote)?;
    if !directory.exists() {
        // An invalid path or an unrelated file gets no directory.
        storage.open(IfMissing::CreatePrivate)?.read(|_| Ok(()))?;
    }
    let _lock = directory.lock(environment.stderr)?;
    let remote = Remote::new(url, directory.repository_path());
    let name = path.file_name().unwrap_or_default();
    let mut session = Session {
        storage,
        directory: &directory,
        remote: &remote,
        name,
        remembered_url,
        received_count: 0,
    };

    let mut result = session.exchange_changes(environment);
    if result.is_err() && remote.is_clone_damaged() {
        environment
            .write_stderr("note: the cached clone of the remote is damaged, so it is replaced\n");
        remote.remove_clone();
        result = session.exchange_changes(environment);
    }
    if !session.is_url_remembered() {
        // The clone's configuration has the URL, which may include a password.
        remote.remove_clone();
    }
    environment.write_stdout(&render_sync_summary(session.received_count, result?))
}

/// The state of one `sync`, which may take several rounds.
struct Session<'a> {
    storage: &'a Storage,
    directory: &'a SyncDirectory,
    remote: &'a Remote,
    /// The name of the list's file, here and in the remote.
    name: &'a OsStr,
    remembered_url: Option<String>,
    received_count: usize,
}

impl Session<'_> {
    /// Merges and pushes until the remote has the list. Returns the number of changes sent.
    fn exchange_changes(&mut self, environment: &mut Environment<'_>) -> Result<usize, CliError> {
        let mut branch = self.remote.fetch(environment.stderr)?;
        let (mut attempt_count, mut unexplained_failure_count) = (0, 0);
        loop {
            let FailedPush { error, may_be_race } = match self.run_round(&branch, environment)? {
                Ok(sent_count) => return Ok(sent_count),
                Err(failure) => failure,
            };
            attempt_count += 1;
            if !may_be_race || attempt_count == MAX_ATTEMPTS {
                return Err(error);
            }
            let previous = std::mem::replace(&mut branch, self.remote.fetch(environment.stderr)?);
            if branch != previous {
                environment.write_stderr(
                    "note: the remote changed during the sync, so it is merged again\n",
                );
                continue;
            }
            unexplained_failure_count += 1;
            if unexplained_failure_count == MAX_UNEXPLAINED_FAILURES {
                return Err(error);
            }
        }
    }

    /// Merges the list at the tip of `branch`, and pushes. Returns the number of changes sent.
    fn run_round(
        &mut self,
        branch: &Branch,
        environment: &mut Environment<'_>,
    ) -> Result<Result<usize, FailedPush>, CliError> {
        let remote_list = RemoteList::read(&self.remote.clone, branch.tip.as_ref(), self.name)?;
        let name = self.name.to_string_lossy();
        let was_synced = self.remembered_url.is_some();
        let round =
            Round { remote: &remote_list, directory: self.directory, name: &name, was_synced };
        let to_replacement = |text| Replacement { text, step: Step::Sync };

        let prepared = self.storage.update_document(
            IfMissing::CreatePrivate,
            environment.stderr,
            |document| {
                let mut prepared = round.prepare(document, &mut environment.uid_source)?;
                let replacement = prepared.text.take().map(to_replacement);
                Ok((prepared, replacement))
            },
        )?;
        let is_unsaved = prepared.push.as_ref().is_some_and(round::Push::is_unsaved);
        if !is_unsaved {
            self.confirm_merge(&prepared, &remote_list, environment)?;
        }
        let Some(push) = &prepared.push else { return Ok(Ok(0)) };
        if let Err(failure) = self.remote.push(&push.commit, branch, environment.stderr) {
            return Ok(Err(failure));
        }
        if push.needs_save() {
            self.storage.update_document(
                IfMissing::CreatePrivate,
                environment.stderr,
                |document| {
                    let text = round.finish(
                        push,
                        &prepared.report,
                        document,
                        &mut environment.uid_source,
                    )?;
                    Ok(((), text.map(to_replacement)))
                },
            )?;
        }
        if is_unsaved {
            self.confirm_merge(&prepared, &remote_list, environment)?;
        }
        Ok(Ok(prepared.report.sent_count))
    }

    /// Remembers the URL, and prints the details of a merge that has been saved.
    fn confirm_merge(
        &mut self,
        prepared: &Prepared,
        remote_list: &RemoteList<'_>,
        environment: &mut Environment<'_>,
    ) -> Result<(), CliError> {
        if !self.is_url_remembered() {
            self.directory.write_url(&self.remote.url)?;
            self.remembered_url = Some(self.remote.url.clone());
        }
        if prepared.is_union {
            environment.write_stderr(
                "note: uniting two lists that have no common version, so no task is removed\n",
            );
        }
        environment.write_stderr(&render_other_lists(
            &self.name.to_string_lossy(),
            &remote_list.list_other_lists(),
        ));
        self.received_count += prepared.report.received_count;
        environment.write_confirmation(&render_merge_details(&prepared.report), true)
    }

    fn is_url_remembered(&self) -> bool {
        self.remembered_url.as_ref() == Some(&self.remote.url)
    }
}
