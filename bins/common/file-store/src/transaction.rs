//! A save, an undo or a redo under the file's lock.

use std::{io::ErrorKind, path::PathBuf};

use tempfile::TempPath;

use crate::{
    contents::Contents,
    error::{Error, SIZE_LIMIT},
    file_io::{self, PermissionPolicy},
    history::{History, VersionState},
    history_move::{HistoryAction, HistoryMove},
    locked_file::{LockedFile, Saved},
    replace,
    version::Step,
};

/// Exclusive access to a [`Store`](crate::Store)'s file. Dropping it saves nothing.
#[derive(Debug)]
pub struct Transaction {
    file: LockedFile,
    /// A save proceeds even if the history cannot be opened.
    history: Result<History, Error>,
    backup: Option<TempPath>,
    conflict_paths: Vec<PathBuf>,
}

impl Transaction {
    pub(crate) fn new(file: LockedFile) -> Self {
        let mut conflict_paths = Vec::new();
        let history = file.open_history(&mut conflict_paths);
        Self { file, history, backup: None, conflict_paths }
    }

    /// The file's contents at the start of the transaction, or `None` if it does not exist.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.file.exists.then(|| self.file.contents.bytes())
    }

    /// The files in which this transaction has preserved external edits that an interrupted save
    /// had displaced.
    pub fn conflict_paths(&self) -> &[PathBuf] {
        &self.conflict_paths
    }

    /// Copies the file to an unused name that ends in `suffix`, and returns that path. The copy is
    /// removed unless a save follows.
    ///
    /// # Errors
    ///
    /// [`Error::Save`] if the copy cannot be written.
    pub fn create_backup(&mut self, suffix: &str) -> Result<PathBuf, Error> {
        let LockedFile { resolved, contents, .. } = &self.file;
        let policy = self.file.read_permission_policy()?;
        let backup = replace::write_temp_file(resolved, contents.bytes(), &policy)
            .and_then(|(temp_path, _)| replace::rename_to_free_name(temp_path, resolved, suffix))
            .and_then(TempPath::try_from_path)
            .map_err(|error| self.file.wrap_error(error))?;
        Ok(self.backup.insert(backup).to_path_buf())
    }

    /// Replaces the file with `bytes`, and records `step`. Identical bytes record no step.
    ///
    /// # Errors
    ///
    /// If the file cannot be saved, or another process modified it during the transaction.
    pub fn save(self, bytes: &[u8], step: Step) -> Result<Saved, Error> {
        let Self { file, history, backup, .. } = self;
        if bytes == file.contents.bytes() {
            return Ok(Saved { step, record_error: None, prune_error: None });
        }
        if bytes.len() as u64 > SIZE_LIMIT {
            return Err(Error::TooLarge { path: file.path, size: bytes.len() as u64 });
        }
        let (contents, policy) = (Contents::new(bytes), file.read_permission_policy()?);
        let (mut history, mut proposed) = match history {
            Ok(mut history) => {
                let proposed =
                    propose_version(&mut history, [&file.contents, &contents], &step, &policy);
                (Some(history), proposed)
            }
            Err(error) => (None, Err(error)),
        };

        // Saving the file has priority over every version, including the proposed one.
        let free_space = || history.as_mut().is_some_and(|history| history.evict_oldest(u64::MAX));
        let replaced = file.replace(&contents, &policy, free_space);
        if let Some(history) = &mut history {
            if proposed
                .as_ref()
                .is_ok_and(|proposal| !history.contains(proposal.parent_number, VersionState::Done))
            {
                proposed = Err(history.wrap_error(ErrorKind::StorageFull.into()));
            }
            // If either call fails, the next transaction recovers the history.
            _ = match (&replaced, &proposed) {
                (Ok(_), Ok(proposal)) => history.accept(proposal.number, proposal.state),
                _ => history.recover(&file.contents),
            };
        }
        let access = replaced?;
        if let Some(backup) = backup {
            file_io::persist_temp_file(backup);
        }
        let saved = file.finish_save(step, history.as_mut(), &access)?;
        Ok(Saved { record_error: proposed.err(), ..saved })
    }

    /// Validates an undo or a redo, which [`HistoryMove::apply`] then performs.
    ///
    /// # Errors
    ///
    /// If `action` has no step to apply to, or the history is unusable.
    pub fn prepare_move(self, action: HistoryAction) -> Result<HistoryMove, Error> {
        HistoryMove::prepare(self.file, self.history?, action)
    }
}

/// A version that awaits the replacement of the file.
struct Proposal {
    number: u64,
    state: VersionState,
    /// The number of the `done` version that it follows.
    parent_number: u64,
}

/// Proposes `new` as the next version. If `old` is not the version that was last saved, it is first
/// recorded as an external edit.
fn propose_version(
    history: &mut History,
    [old, new]: [&Contents<'_>; 2],
    step: &Step,
    policy: &PermissionPolicy,
) -> Result<Proposal, Error> {
    let cursor = match history.cursor() {
        Some(cursor) if history.is_at(old)? => cursor,
        _ => {
            let (number, _) = history.propose_step(&Step::External, old, policy)?;
            history.accept(number, VersionState::New)?;
            number
        }
    };
    if *step == Step::Sync {
        history.propose_head(cursor, new, policy)?;
        Ok(Proposal { number: cursor, state: VersionState::NewHead, parent_number: cursor })
    } else {
        let (number, _) = history.propose_step(step, new, policy)?;
        Ok(Proposal { number, state: VersionState::New, parent_number: cursor })
    }
}
