//! The file while its lock is held, and the operations that save, undo and redo share.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    access::Access,
    contents::Contents,
    error::Error,
    file_io::{self, PermissionPolicy},
    gitignore::write_gitignore,
    history::History,
    lock::Lock,
    replace,
    resolved_path::ResolvedPath,
    version::Step,
};

/// The result of a save, an undo or a redo.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The step that was saved, undone or redone.
    pub step: Step,
    /// Why the history could not record a save, which therefore cannot be undone.
    pub record_error: Option<Error>,
    /// Why the history may still hold a version that is too old or too widely readable.
    pub prune_error: Option<Error>,
}

#[derive(Debug)]
pub(crate) struct LockedFile {
    /// The path as the caller gave it, for error messages.
    pub(crate) path: PathBuf,
    pub(crate) resolved: ResolvedPath,
    /// Whether a newly created file is accessible only to its owner.
    is_private: bool,
    pub(crate) exists: bool,
    /// Empty if the file does not exist.
    pub(crate) contents: Contents<'static>,
    _lock: Lock,
}

impl LockedFile {
    pub(crate) fn open(
        path: &Path,
        is_private: bool,
        on_long_wait: impl FnMut(),
    ) -> Result<Self, Error> {
        let resolved = ResolvedPath::new(path)?;
        let lock = Lock::acquire(&resolved, on_long_wait)?;
        let file = file_io::open_to_replace(path)?;
        let bytes = file.map(|file| file_io::read_to_end(file, path)).transpose()?;
        let (exists, contents) = (bytes.is_some(), Contents::new(bytes.unwrap_or_default()));
        Ok(Self { path: path.into(), resolved, is_private, exists, contents, _lock: lock })
    }

    /// Opens the history, and recovers from an interrupted writer. The path of each recovered
    /// external edit is added to `conflict_paths`.
    pub(crate) fn open_history(&self, conflict_paths: &mut Vec<PathBuf>) -> Result<History, Error> {
        let history = History::open(self.resolved.history_directory());
        // A temporary file can exist only if the history is out of date, and the directory may be
        // too large to scan in every transaction.
        let is_current = history.as_ref().is_ok_and(|history| {
            !history.needs_recovery() && history.is_at(&self.contents).unwrap_or(false)
        });
        if !is_current {
            // A leftover temporary file is no reason to reject the transaction.
            _ = replace::recover_temp_files(&self.resolved, conflict_paths);
        }
        let mut history = history?;
        write_gitignore(&self.resolved.history_directory())
            .map_err(|error| history.wrap_error(error))?;
        history.recover(&self.contents)?;
        Ok(history)
    }

    /// Reads the file's current permissions, which may have changed during a long transaction.
    pub(crate) fn read_permission_policy(&self) -> Result<PermissionPolicy, Error> {
        match file_io::open_to_replace(&self.path)? {
            Some(file) => Access::of(&file)
                .map(PermissionPolicy::Exact)
                .map_err(|error| self.wrap_error(error)),
            None if self.is_private => Ok(PermissionPolicy::OwnerOnly),
            None => Ok(PermissionPolicy::Default),
        }
    }

    /// Replaces the file with `contents`, and returns its new permissions. If the disk is full,
    /// this retries for as long as `free_space` returns `true`.
    pub(crate) fn replace(
        &self,
        contents: &Contents<'_>,
        policy: &PermissionPolicy,
        mut free_space: impl FnMut() -> bool,
    ) -> Result<Access, Error> {
        let (temp_path, access) = loop {
            let written = replace::write_temp_file(&self.resolved, contents.bytes(), policy);
            match written.map_err(|error| self.wrap_error(error)) {
                Err(error) if error.is_storage_full() && free_space() => {}
                result => break result?,
            }
        };
        let versions = [&self.contents, contents];
        replace::replace_if_unchanged(&self.path, &self.resolved, temp_path, versions)?;
        Ok(access)
    }

    /// Completes a save after the file was replaced with one that has `access`: prunes `history`,
    /// restricts it to the file's writers, and makes the rename durable.
    pub(crate) fn finish_save(
        &self,
        step: Step,
        history: Option<&mut History>,
        access: &Access,
    ) -> Result<Saved, Error> {
        let prune_error = history.and_then(|history| {
            let pruned = history.prune();
            history.restrict_to(&access.restrict_to_writers()).and(pruned).err()
        });
        let directory = &self.resolved.directory;
        file_io::sync_directory(directory)
            .map_err(|source| Error::Sync { path: directory.clone(), source })?;
        Ok(Saved { step, record_error: None, prune_error })
    }

    pub(crate) fn wrap_error(&self, source: io::Error) -> Error {
        Error::Save { path: self.path.clone(), source }
    }
}
