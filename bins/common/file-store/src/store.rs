use std::{
    fs::File,
    path::{Path, PathBuf},
};

use crate::{
    access::Access,
    error::Error,
    file_io::{self, PermissionPolicy},
    history::History,
    locked_file::LockedFile,
    replace,
    resolved_path::ResolvedPath,
    transaction::Transaction,
};

/// A file with atomic saves and an undo history. The file need not exist yet.
#[derive(Clone, Debug)]
pub struct Store {
    path: PathBuf,
    is_private: bool,
}

impl Store {
    /// Creates a store whose file, if it is new, gets its permissions from the umask.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_private: false }
    }

    /// Creates a store whose file, if it is new, is accessible only to its owner.
    pub fn private(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_private: true }
    }

    /// The path that the store was created with.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the file without locking it. Returns `None` if it does not exist.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or its directory does not exist.
    pub fn read(&self) -> Result<Option<Vec<u8>>, Error> {
        match file_io::open_to_read(&self.path)? {
            Some(file) => file_io::read_to_end(file, &self.path).map(Some),
            None => ResolvedPath::new(&self.path).map(|_| None),
        }
    }

    /// Whether the history directory exists. [`begin`](Self::begin) creates it.
    pub fn has_history(&self) -> bool {
        ResolvedPath::new(&self.path).is_ok_and(|path| path.history_directory().exists())
    }

    /// Reads the bytes that the last save, undo or redo wrote, if the history has them.
    pub fn read_last_saved(&self) -> Option<Vec<u8>> {
        let history =
            History::open(ResolvedPath::new(&self.path).ok()?.history_directory()).ok()?;
        let version = history.read_last_saved().ok()??;
        Some(version.contents.into_bytes())
    }

    /// Acquires the lock, and reads the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or locked, is read-only, or its directory does not exist.
    pub fn begin(&self) -> Result<Transaction, Error> {
        self.begin_with_notice(|| {})
    }

    /// Acquires the lock, and reads the file. Calls `on_long_wait` after waiting for one second.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or locked, is read-only, or its directory does not exist.
    pub fn begin_with_notice(&self, on_long_wait: impl FnMut()) -> Result<Transaction, Error> {
        LockedFile::open(&self.path, self.is_private, on_long_wait).map(Transaction::new)
    }

    /// Atomically replaces the existing file with `bytes`, with no lock and no history.
    ///
    /// # Errors
    ///
    /// If the file does not exist or cannot be saved.
    pub fn overwrite(&self, bytes: &[u8]) -> Result<(), Error> {
        let resolved = ResolvedPath::new(&self.path)?;
        let write = || {
            let policy = PermissionPolicy::Exact(Access::of(&File::open(&self.path)?)?);
            let (temp_path, _) = replace::write_temp_file(&resolved, bytes, &policy)?;
            file_io::rename_file(&temp_path, &resolved.path())
                .map(|()| file_io::persist_temp_file(temp_path))
        };
        write().map_err(|source| Error::Save { path: self.path.clone(), source })
    }
}
