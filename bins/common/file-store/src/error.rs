use std::{io, path::PathBuf};

/// Maximum file size in bytes.
pub const SIZE_LIMIT: u64 = 1 << 30;

/// An error from a [`Store`](crate::Store). `path` is the file or directory that the message
/// names, and `source` is the underlying I/O error.
///
/// The file is unchanged after every error except `Sync` and `Rollback`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("cannot read {path}")]
    Read { path: PathBuf, source: io::Error },
    #[error("{path} is not a regular file")]
    NotAFile { path: PathBuf },
    #[error("size {size} of {path} exceeds the limit of {SIZE_LIMIT} bytes")]
    TooLarge { path: PathBuf, size: u64 },
    #[error("directory {path} does not exist")]
    MissingDirectory { path: PathBuf },
    #[error("cannot open {path} for writing")]
    NotWritable { path: PathBuf, source: io::Error },
    #[error("cannot use history directory {path}")]
    History { path: PathBuf, source: io::Error },
    #[error("the file system of {path} does not support locking")]
    LockUnsupported { path: PathBuf, source: io::Error },
    #[error("cannot save {path}")]
    Save { path: PathBuf, source: io::Error },
    #[error("{path} was modified by another process during the transaction")]
    ConcurrentEdit { path: PathBuf },
    #[error("cannot restore the concurrent external edit that was moved to {path}")]
    Rollback { path: PathBuf, source: io::Error },
    #[error("cannot sync directory {path}")]
    Sync { path: PathBuf, source: io::Error },
    #[error("there is nothing to undo in {path}")]
    NothingToUndo { path: PathBuf },
    #[error("there is nothing to redo in {path}")]
    NothingToRedo { path: PathBuf },
    #[error("the last change to {path} was an external edit, such as by an editor or git")]
    ExternalEdit { path: PathBuf },
    #[error("{path} was synced after the step to undo or redo")]
    Diverged { path: PathBuf },
    #[error("invalid header or checksum mismatch in {path}")]
    CorruptVersion { path: PathBuf },
    #[error("parent checksum mismatch in {path}: the history has versions of another copy")]
    ForeignVersion { path: PathBuf },
}

impl Error {
    /// Whether the cause is a full disk or an exhausted quota.
    pub(crate) fn is_storage_full(&self) -> bool {
        let (Self::Save { source, .. } | Self::History { source, .. }) = self else { return false };
        matches!(source.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
    }
}
