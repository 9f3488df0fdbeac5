//! The private directory beside a synced list.
//!
//! ```text
//! .list.sync/url           the remote
//! .list.sync/lock          held for the whole sync
//! .list.sync/ids           the reserved ids, which no undo or backup of the list rewinds
//! .list.sync/joined        the uids of the tasks that another machine added too
//! .list.sync/repository/   a bare clone of the remote, which is only a cache
//! ```
//!
//! `ids` and `joined` are written under the list's lock.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use file_store::write_gitignore;
use line_syntax::Diagnostic;
use task_file::Reservation;
use taskmgr_core::Uid;

pub(crate) struct SyncDirectory(PathBuf);

impl SyncDirectory {
    pub(super) fn beside(list_path: &Path) -> Self {
        let name = list_path.file_name().unwrap_or_default();
        Self(list_path.with_file_name(OsString::from_iter([".".as_ref(), name, ".sync".as_ref()])))
    }

    pub(crate) fn exists(&self) -> bool {
        self.0.exists()
    }

    pub(crate) fn repository_path(&self) -> PathBuf {
        self.0.join("repository")
    }

    /// Creates the directory, and locks it until the returned file is dropped.
    pub(crate) fn lock(&self, stderr: &mut dyn Write) -> Result<File, Diagnostic> {
        create_private_directory(&self.0)?;
        let mut lock = || {
            let file = File::create(self.0.join("lock"))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    _ = writeln!(stderr, "note: waiting for another sync to release its lock");
                    file.lock()?;
                }
                result => result?,
            }
            write_gitignore(&self.0).map(|()| file)
        };
        lock().map_err(|error| {
            Diagnostic::from_io_error("lock the directory", &error).with_path(&self.0)
        })
    }

    pub(crate) fn read_url(&self) -> Option<String> {
        self.read_file("url").filter(|url| !url.is_empty())
    }

    pub(crate) fn write_url(&self, url: &str) -> Result<(), Diagnostic> {
        self.replace_file("url", url)
    }

    /// Reads the reserved ids. Losing them is safe, because new tasks then use `next id`.
    pub(crate) fn read_reservation(&self) -> Reservation {
        self.read_file("ids").and_then(|text| Reservation::parse(&text)).unwrap_or_default()
    }

    /// Writes in place, which needs no free space. An interrupted write leaves no range.
    pub(crate) fn write_reservation(&self, reservation: Reservation) -> Result<(), Diagnostic> {
        let path = self.0.join("ids");
        fs::write(&path, reservation.to_string()).map_err(|error| build_write_error(&path, &error))
    }

    pub(crate) fn read_joined_uids(&self) -> BTreeSet<Uid> {
        self.read_file("joined").unwrap_or_default().lines().flat_map(str::parse).collect()
    }

    pub(crate) fn add_joined_uids(&self, uids: &[Uid]) -> Result<(), Diagnostic> {
        if uids.is_empty() {
            return Ok(());
        }
        let mut all_uids = self.read_joined_uids();
        all_uids.extend(uids);
        let lines: Vec<_> = all_uids.iter().map(Uid::to_string).collect();
        self.replace_file("joined", &lines.join("\n"))
    }

    fn read_file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(name)).ok()
    }

    fn replace_file(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        let path = self.0.join(name);
        let temp_path = path.with_extension("tmp");
        let result = fs::write(&temp_path, text).and_then(|()| fs::rename(&temp_path, &path));
        result.map_err(|error| build_write_error(&path, &error))
    }
}

fn build_write_error(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::from_io_error("write the file", error).with_path(path)
}

/// Creates `directory` and its missing parents, for their owner alone.
pub(super) fn create_private_directory(directory: &Path) -> Result<(), Diagnostic> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let result = builder.recursive(true).create(directory);
    result.map_err(|error| {
        Diagnostic::from_io_error("create the directory", &error).with_path(directory)
    })
}
