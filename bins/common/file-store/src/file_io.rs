//! Reading, creating, renaming and syncing files.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufRead, BufReader, ErrorKind, Read},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use tempfile::TempPath;

use crate::{
    access::{self, Access},
    error::{Error, SIZE_LIMIT},
};

/// The permissions of a file that is about to be created.
#[derive(Debug)]
pub(crate) enum PermissionPolicy {
    /// Determined by the umask and the parent directory.
    Default,
    OwnerOnly,
    Exact(Access),
}

/// Opens `path` for reading. Returns `None` if it does not exist.
pub(crate) fn open_to_read(path: &Path) -> Result<Option<File>, Error> {
    open_if_present(path, File::options().read(true), |path, source| Error::Read { path, source })
}

/// Opens `path` with write access, so that a read-only file is rejected although a rename could
/// replace it. Returns `None` if it does not exist.
pub(crate) fn open_to_replace(path: &Path) -> Result<Option<File>, Error> {
    let to_error = |path, source| Error::NotWritable { path, source };
    open_if_present(path, File::options().read(true).write(true), to_error)
}

fn open_if_present(
    path: &Path,
    options: &OpenOptions,
    to_error: fn(PathBuf, io::Error) -> Error,
) -> Result<Option<File>, Error> {
    // Check the file type first, because opening a named pipe would block.
    match retry_if_blocked(|| fs::metadata(path)) {
        Ok(metadata) if !metadata.is_file() => Err(Error::NotAFile { path: path.into() }),
        Ok(metadata) if metadata.len() > SIZE_LIMIT => {
            Err(Error::TooLarge { path: path.into(), size: metadata.len() })
        }
        Ok(_) => match retry_if_blocked(|| options.open(path)) {
            Ok(file) => Ok(Some(file)),
            Err(source) => Err(to_error(path.into(), source)),
        },
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(source) => Err(Error::Read { path: path.into(), source }),
    }
}

/// Reads all of `file`, which was opened from `path`.
pub(crate) fn read_to_end(mut file: File, path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|source| Error::Read { path: path.into(), source })?;
    Ok(bytes)
}

/// Whether `file` contains exactly `expected`. Comparing one buffer at a time avoids a second copy.
pub(crate) fn has_contents(file: File, mut expected: &[u8]) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(32 << 10, file);
    loop {
        let buffer = file.fill_buf()?;
        if buffer.is_empty() {
            return Ok(expected.is_empty());
        }
        let Some(rest) = expected.strip_prefix(buffer) else { return Ok(false) };
        file.consume(expected.len() - rest.len());
        expected = rest;
    }
}

/// Creates an empty file, which is removed on drop unless it is passed to [`persist_temp_file`].
pub(crate) fn create_file(path: &Path, policy: &PermissionPolicy) -> io::Result<(File, TempPath)> {
    let file = match policy {
        PermissionPolicy::Default => File::create_new(path)?,
        PermissionPolicy::OwnerOnly | PermissionPolicy::Exact(_) => access::create_private(path)?,
    };
    let path = TempPath::try_from_path(path)?;
    if let PermissionPolicy::Exact(access) = policy {
        access.apply_to(&file, &path)?;
    }
    Ok((file, path))
}

pub(crate) fn persist_temp_file(mut path: TempPath) {
    path.disable_cleanup(true);
}

pub(crate) fn rename_file(from: &Path, to: &Path) -> io::Result<()> {
    retry_if_blocked(|| fs::rename(from, to))
}

pub(crate) fn remove_file(path: &Path) -> io::Result<()> {
    retry_if_blocked(|| fs::remove_file(path))
}

/// Atomically exchanges two files. The error satisfies [`is_unsupported`] if the system cannot.
pub(crate) fn exchange_files(first: &Path, second: &Path) -> io::Result<()> {
    cfg_select! {
        any(target_os = "linux", target_vendor = "apple") => {
            use rustix::fs::{CWD, RenameFlags, renameat_with};
            Ok(renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE)?)
        }
        _ => {
            _ = (first, second);
            Err(ErrorKind::Unsupported.into())
        }
    }
}

/// Makes the contents of `file` durable.
pub(crate) fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS, `sync_all` is `F_FULLFSYNC`, which an SMB share does not support.
        #[cfg(unix)]
        Err(error) if is_unsupported(&error) => Ok(rustix::fs::fsync(file)?),
        result => result,
    }
}

/// Makes a rename in `directory` durable, where the system supports that.
pub(crate) fn sync_directory(directory: &Path) -> io::Result<()> {
    match File::open(directory).and_then(|directory| sync_file(&directory)) {
        Err(error) if is_unsupported(&error) => Ok(()),
        // Windows cannot open a directory, and Unix cannot open one without read permission.
        Err(error) if cfg!(windows) || error.kind() == ErrorKind::PermissionDenied => Ok(()),
        result => result,
    }
}

/// Whether `error` is one of the codes with which file systems report a missing operation.
pub(crate) fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if let Some(Errno::NOTSUP | Errno::NOTTY | Errno::NOLCK) = Errno::from_io_error(error) {
            return true;
        }
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// On Windows, retries `attempt` for one second while a virus scanner or a reader blocks the file.
pub(crate) fn retry_if_blocked<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    if cfg!(windows) { retry_while_blocked(attempt) } else { attempt() }
}

const SHARING_VIOLATION: i32 = 32;

fn retry_while_blocked<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const MAX_RETRIES: u32 = 200;
    const RETRY_DELAY: Duration = Duration::from_millis(5);
    for _ in 0..MAX_RETRIES {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {}
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {}
            result => return result,
        }
        thread::sleep(RETRY_DELAY);
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_while_blocked_retries_only_access_and_sharing_errors() {
        let mut errors = [
            ErrorKind::PermissionDenied.into(),
            io::Error::from_raw_os_error(SHARING_VIOLATION),
            ErrorKind::StorageFull.into(),
        ]
        .into_iter();
        let result = retry_while_blocked(|| errors.next().map_or(Ok(()), Err));
        assert_eq!(result.unwrap_err().kind(), ErrorKind::StorageFull);
    }
}
