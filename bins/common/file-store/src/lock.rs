//! The history directory beside the file, and the lock file in it.
//!
//! The file itself is not locked, because Windows could then neither read nor replace it.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use same_file::Handle;

use crate::{
    access, error::Error, file_io, gitignore::GITIGNORE_NAME, resolved_path::ResolvedPath,
};

const LOCK_NAME: &str = "lock";
const LONG_WAIT: Duration = Duration::from_secs(1);

/// Exclusive file lock, released on drop or process exit.
#[derive(Debug)]
pub(crate) struct Lock {
    _handle: Handle,
    target: ResolvedPath,
}

impl Lock {
    pub(crate) fn acquire(
        target: &ResolvedPath,
        mut on_long_wait: impl FnMut(),
    ) -> Result<Self, Error> {
        let directory = target.history_directory();
        let wrap_error = |source| Error::History { path: directory.clone(), source };
        // The directory may be removed at any time, and a lock on an unlinked file excludes nobody.
        loop {
            create_history_directory(&directory, &target.directory).map_err(wrap_error)?;
            let file = match open_lock_file(&directory) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                file => file.map_err(wrap_error)?,
            };
            match wait_for_lock(&file, &mut on_long_wait) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(source) if file_io::is_unsupported(&source) => {
                    return Err(Error::LockUnsupported { path: target.path(), source });
                }
                result => result.map_err(wrap_error)?,
            }
            let handle = Handle::from_file(file).map_err(wrap_error)?;
            match file_io::retry_if_blocked(|| Handle::from_path(directory.join(LOCK_NAME))) {
                Ok(current) if current == handle => {
                    return Ok(Self { _handle: handle, target: target.clone() });
                }
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(wrap_error(error)),
                _ => {}
            }
        }
    }

    fn remove_unused_directory(&self) -> io::Result<()> {
        let directory = self.target.history_directory();
        if self.target.path().try_exists()? {
            return Ok(());
        }
        for entry in fs::read_dir(&directory)? {
            let name = entry?.file_name();
            if name != LOCK_NAME && name != GITIGNORE_NAME {
                return Ok(());
            }
        }
        fs::remove_file(directory.join(GITIGNORE_NAME))?;
        fs::remove_file(directory.join(LOCK_NAME))?;
        fs::remove_dir(directory)
    }
}

impl Drop for Lock {
    /// Removes the directory after a rejected first change. Windows cannot remove an open lock file.
    fn drop(&mut self) {
        if cfg!(unix) {
            // A leftover directory is harmless.
            _ = self.remove_unused_directory();
        }
    }
}

/// Sets permissions only on creation, so that a directory which a user restricted stays restricted.
fn create_history_directory(directory: &Path, parent: &Path) -> io::Result<()> {
    match fs::create_dir(directory) {
        // Some file systems have no modes, and the directory still works for its owner.
        Ok(()) => _ = access::inherit_directory_access(directory, parent),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        Err(error) => return Err(error),
    }
    Ok(())
}

/// Opens the lock file. It is world-readable, so that it still works if the file is shared later.
fn open_lock_file(directory: &Path) -> io::Result<File> {
    let path = directory.join(LOCK_NAME);
    if !fs::symlink_metadata(directory)?.is_dir() {
        return Err(ErrorKind::NotADirectory.into());
    }
    if path.is_symlink() {
        return Err(io::Error::other("the lock file is a symbolic link"));
    }
    match file_io::retry_if_blocked(|| File::create_new(&path)) {
        Ok(file) => {
            // If this fails, the file still works for its owner.
            _ = access::make_world_readable(&file);
            Ok(file)
        }
        // NFS locks only a file that is open for writing. Other file systems need read access.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let writable = File::options().read(true).write(true).open(&path);
            writable.or_else(|_| file_io::retry_if_blocked(|| File::open(&path)))
        }
        Err(error) => Err(error),
    }
}

fn wait_for_lock(file: &File, mut on_long_wait: impl FnMut()) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {}
        result => return Ok(result?),
    }
    // `File::lock` has no timeout, so it blocks on another thread.
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn_scoped(scope, move || sender.send(file.lock()))?;
        let result = receiver.recv_timeout(LONG_WAIT).or_else(|_| {
            on_long_wait();
            receiver.recv().map_err(RecvTimeoutError::from)
        });
        result.map_err(io::Error::other)?
    })
}
