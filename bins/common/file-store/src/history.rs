//! A sequence of versions with a cursor. The cursor is the last `done` version, which is the file
//! as it was last saved.
//!
//! ```text
//! 5.done   6.done   7.done   8.undone   9.undone
//!                   cursor
//! ```
//!
//! While the file is being replaced, the affected version is `new` for a save, or `moving` for
//! an undo or a redo. If the writer is killed, the next writer recovers that version's state by
//! comparing it with the file.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::{
    access::{self, Access},
    contents::Contents,
    error::Error,
    file_io::{self, PermissionPolicy},
    version::{Header, Step, Version},
};

const MAX_STEPS: u64 = 100;
const MAX_BYTES: u64 = 64 << 20;

/// The state of a version, which is the extension of its file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum VersionState {
    Done,
    Undone,
    New,
    Moving,
}

use VersionState::{Done, Moving, New, Undone};

impl VersionState {
    fn extension(self) -> &'static str {
        match self {
            Done => "done",
            Undone => "undone",
            New => "new",
            Moving => "moving",
        }
    }
}

#[derive(Debug)]
pub(crate) struct History {
    directory: PathBuf,
    versions: BTreeSet<(u64, VersionState)>,
    /// The versions that release 0.2 wrote, which undo cannot use.
    obsolete_paths: Vec<PathBuf>,
}

impl History {
    pub(crate) fn open(directory: PathBuf) -> Result<Self, Error> {
        let mut history = Self { directory, versions: BTreeSet::new(), obsolete_paths: Vec::new() };
        for entry in fs::read_dir(&history.directory).map_err(|error| history.wrap_error(error))? {
            let name = entry.map_err(|error| history.wrap_error(error))?.file_name();
            let Some(name) = name.to_str() else { continue };
            if let Some(version) = parse_file_name(name) {
                history.versions.insert(version);
            } else if name == "pending" || name.parse::<u64>().is_ok() {
                history.obsolete_paths.push(history.directory.join(name));
            }
        }
        Ok(history)
    }

    /// The number of the version that was last saved.
    pub(crate) fn cursor(&self) -> Option<u64> {
        self.list_numbers(Done).pop()
    }

    pub(crate) fn read(&self, number: u64, state: VersionState) -> Result<Option<Version>, Error> {
        if !self.versions.contains(&(number, state)) {
            return Ok(None);
        }
        let path = self.get_path(number, state);
        match Version::read(&path) {
            Ok(version) => Ok(Some(version)),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                Err(Error::CorruptVersion { path })
            }
            Err(error) => Err(self.wrap_error(error)),
        }
    }

    /// Whether the version at the cursor is readable and has these `contents`.
    pub(crate) fn is_at(&self, contents: &Contents<'_>) -> Result<bool, Error> {
        Ok(self.read_cursor_checksum()? == Some(contents.checksum()))
    }

    /// Whether a writer was interrupted.
    pub(crate) fn needs_recovery(&self) -> bool {
        self.versions.iter().any(|(_, state)| matches!(state, New | Moving))
    }

    /// Resolves each `new` and `moving` version, given the current `contents` of the file.
    pub(crate) fn recover(&mut self, contents: &Contents<'_>) -> Result<(), Error> {
        for number in self.list_numbers(New) {
            match self.read(number, New) {
                Ok(Some(version)) if version.contents.bytes() == contents.bytes() => {
                    self.accept(number)?;
                }
                Ok(_) | Err(Error::CorruptVersion { .. }) => self.remove(number, New)?,
                Err(error) => return Err(error),
            }
        }
        for number in self.list_numbers(Moving) {
            // If the file matches neither version, `done` ensures that no save discards this one.
            let state = if self.is_at(contents)? { Undone } else { Done };
            self.set_state(number, Moving, state)?;
        }
        Ok(())
    }

    /// Writes the version after the cursor as `new`, and returns its number and its open file.
    /// If the disk is full, older versions are evicted.
    pub(crate) fn propose(
        &mut self,
        step: &Step,
        contents: &Contents<'_>,
        policy: &PermissionPolicy,
    ) -> Result<(u64, File), Error> {
        let cursor = self.cursor().unwrap_or(0);
        let (number, parent_checksum) = (cursor + 1, self.read_cursor_checksum()?);
        let path = self.get_path(number, New);
        loop {
            let written = Version::write(&path, step.clone(), contents, parent_checksum, policy);
            match written.map_err(|error| self.wrap_error(error)) {
                Ok(file) => {
                    self.versions.insert((number, New));
                    return Ok((number, file));
                }
                Err(error) if error.is_storage_full() && self.evict_oldest(cursor) => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Moves the cursor to the proposed version `number`, and discards the redo history.
    pub(crate) fn accept(&mut self, number: u64) -> Result<(), Error> {
        for undone in self.list_numbers(Undone) {
            self.remove(undone, Undone)?;
        }
        self.set_state(number, New, Done)
    }

    pub(crate) fn set_state(
        &mut self,
        number: u64,
        from: VersionState,
        to: VersionState,
    ) -> Result<(), Error> {
        file_io::rename(&self.get_path(number, from), &self.get_path(number, to))
            .map_err(|error| self.wrap_error(error))?;
        self.versions.remove(&(number, from));
        self.versions.insert((number, to));
        Ok(())
    }

    /// Removes the oldest version whose number is below `limit`. Returns whether it removed one.
    pub(crate) fn evict_oldest(&mut self, limit: u64) -> bool {
        match self.versions.first() {
            Some(&(number, state)) if number < limit => self.remove(number, state).is_ok(),
            _ => false,
        }
    }

    pub(crate) fn contains(&self, number: u64, state: VersionState) -> bool {
        self.versions.contains(&(number, state))
    }

    /// Removes the versions beyond `MAX_STEPS` or `MAX_BYTES`, and those of release 0.2.
    pub(crate) fn prune(&mut self) -> Result<(), Error> {
        while let Some(path) = self.obsolete_paths.pop() {
            file_io::remove(&path).map_err(|error| self.wrap_error(error))?;
        }
        let before_cursor = self.list_numbers(Done).into_iter().rev().skip(1);
        let mut total_bytes = 0;
        for (step_count, number) in (1..).zip(before_cursor) {
            let metadata = fs::symlink_metadata(self.get_path(number, Done));
            total_bytes += metadata.map_err(|error| self.wrap_error(error))?.len();
            if step_count > MAX_STEPS || (step_count > 1 && total_bytes > MAX_BYTES) {
                self.remove(number, Done)?;
            }
        }
        Ok(())
    }

    /// Restricts or removes each version that is readable by someone whom `limit` excludes.
    pub(crate) fn restrict_to(&mut self, limit: &Access) -> Result<(), Error> {
        for (number, state) in self.versions.clone() {
            let is_within_limit = access::restrict_file(&self.get_path(number, state), limit);
            if !is_within_limit.map_err(|error| self.wrap_error(error))? {
                self.remove(number, state)?;
            }
        }
        Ok(())
    }

    pub(crate) fn get_path(&self, number: u64, state: VersionState) -> PathBuf {
        self.directory.join(format!("{number}.{}", state.extension()))
    }

    pub(crate) fn wrap_error(&self, source: io::Error) -> Error {
        Error::History { path: self.directory.clone(), source }
    }

    /// Returns `None` if there is no cursor, or its version is corrupt or not readable.
    fn read_cursor_checksum(&self) -> Result<Option<u64>, Error> {
        let Some(cursor) = self.cursor() else { return Ok(None) };
        match Header::read(&self.get_path(cursor, Done)) {
            Ok(header) => Ok(Some(header.checksum)),
            Err(error) => match error.kind() {
                ErrorKind::InvalidData | ErrorKind::PermissionDenied => Ok(None),
                _ => Err(self.wrap_error(error)),
            },
        }
    }

    fn remove(&mut self, number: u64, state: VersionState) -> Result<(), Error> {
        file_io::remove(&self.get_path(number, state)).map_err(|error| self.wrap_error(error))?;
        self.versions.remove(&(number, state));
        Ok(())
    }

    /// Lists the numbers of the versions in `state`, in ascending order.
    fn list_numbers(&self, state: VersionState) -> Vec<u64> {
        let versions = self.versions.iter().filter(|version| version.1 == state);
        versions.map(|&(number, _)| number).collect()
    }
}

fn parse_file_name(name: &str) -> Option<(u64, VersionState)> {
    let path = Path::new(name);
    let number = path.file_stem()?.to_str()?.parse().ok()?;
    let extension = path.extension()?;
    let state =
        [Done, Undone, New, Moving].into_iter().find(|state| extension == state.extension());
    (1..u64::MAX - 1).contains(&number).then_some((number, state?))
}
