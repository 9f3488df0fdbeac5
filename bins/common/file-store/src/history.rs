//! A sequence of versions with a cursor, which is the last `done` version.
//!
//! ```text
//! 5.done   6.base → 6.done   7.done → 7.head   8.undone
//!                            cursor
//! ```
//!
//! A sync is not a step, so it has no number. If the file as it was last saved differs from the
//! cursor's version, it is the `head`. The next step keeps the head as its `base`, the file that it
//! started from.
//!
//! While the file is being replaced, the affected version is `new`, `new-head` or `moving`. If the
//! writer is killed, the next writer recovers that version's state by comparing it with the file.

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
    Base,
    Done,
    Undone,
    Head,
    New,
    /// The next head. Its number is the next cursor.
    NewHead,
    Moving,
}

use VersionState::{Base, Done, Head, Moving, New, NewHead, Undone};

impl VersionState {
    const ALL: [Self; 7] = [Base, Done, Undone, Head, New, NewHead, Moving];

    fn extension(self) -> &'static str {
        match self {
            Base => "base",
            Done => "done",
            Undone => "undone",
            Head => "head",
            New => "new",
            NewHead => "new-head",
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

    /// The number of the last step that is not undone.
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

    /// Reads the file as it was last saved.
    pub(crate) fn read_last_saved(&self) -> Result<Option<Version>, Error> {
        let Some(cursor) = self.cursor() else { return Ok(None) };
        self.read(cursor, self.get_last_saved_state(cursor))
    }

    /// Whether the version that was last saved is readable and has these `contents`.
    pub(crate) fn is_at(&self, contents: &Contents<'_>) -> Result<bool, Error> {
        Ok(self.read_last_saved_checksum()? == Some(contents.checksum()))
    }

    /// Whether a writer was interrupted.
    pub(crate) fn needs_recovery(&self) -> bool {
        self.versions.iter().any(|(_, state)| matches!(state, New | NewHead | Moving))
    }

    /// Resolves each pending version, given the current `contents` of the file.
    pub(crate) fn recover(&mut self, contents: &Contents<'_>) -> Result<(), Error> {
        for state in [New, NewHead] {
            for number in self.list_numbers(state) {
                match self.read(number, state) {
                    Ok(Some(version)) if version.contents.bytes() == contents.bytes() => {
                        self.accept(number, state)?;
                    }
                    Ok(_) | Err(Error::CorruptVersion { .. }) => self.remove(number, state)?,
                    Err(error) => return Err(error),
                }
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
    pub(crate) fn propose_step(
        &mut self,
        step: &Step,
        contents: &Contents<'_>,
        policy: &PermissionPolicy,
    ) -> Result<(u64, File), Error> {
        let number = self.cursor().unwrap_or(0) + 1;
        let (path, parent) = (self.get_path(number, New), self.read_last_saved_checksum()?);
        let file = self.write_evicting(number - 1, || {
            Version::write(&path, step.clone(), contents, parent, policy)
        })?;
        self.versions.insert((number, New));
        Ok((number, file))
    }

    /// Writes the `new-head` for the cursor position `number`.
    pub(crate) fn propose_head(
        &mut self,
        number: u64,
        contents: &Contents<'_>,
        policy: &PermissionPolicy,
    ) -> Result<(), Error> {
        let state = if self.contains(number, Done) { Done } else { Undone };
        let (path, parent) = (self.get_path(number, NewHead), self.read_checksum(number, state)?);
        self.write_evicting(number - 1, || {
            Version::write(&path, Step::Sync, contents, parent, policy)
        })?;
        self.versions.insert((number, NewHead));
        Ok(())
    }

    /// Makes the proposed version the one that was last saved. A repeated call completes one that
    /// was interrupted.
    pub(crate) fn accept(&mut self, number: u64, state: VersionState) -> Result<(), Error> {
        if state == NewHead { self.accept_head(number) } else { self.accept_step(number) }
    }

    /// Moves the cursor to the `new` version `number`, and discards the redo history.
    fn accept_step(&mut self, number: u64) -> Result<(), Error> {
        for undone in self.list_numbers(Undone) {
            self.remove(undone, Base)?;
            self.remove(undone, Undone)?;
        }
        if self.contains(number - 1, Head) {
            self.set_state_and_number((number - 1, Head), (number, Base))?;
        }
        self.remove_heads()?;
        self.set_state(number, New, Done)
    }

    /// Moves the cursor to `number`, and replaces the head.
    fn accept_head(&mut self, number: u64) -> Result<(), Error> {
        if self.contains(number + 1, Done) {
            self.set_state(number + 1, Done, Undone)?;
        }
        if self.contains(number, Undone) {
            self.set_state(number, Undone, Done)?;
        }
        self.remove_heads()?;
        if self.read_checksum(number, NewHead)? == self.read_checksum(number, Done)? {
            self.remove(number, NewHead)
        } else {
            self.set_state(number, NewHead, Head)
        }
    }

    fn remove_heads(&mut self) -> Result<(), Error> {
        self.list_numbers(Head).into_iter().try_for_each(|number| self.remove(number, Head))
    }

    /// Calls `write`. While the disk is full, this evicts a version below `limit`, and retries.
    fn write_evicting(
        &mut self,
        limit: u64,
        write: impl Fn() -> io::Result<File>,
    ) -> Result<File, Error> {
        loop {
            match write().map_err(|error| self.wrap_error(error)) {
                Err(error) if error.is_storage_full() && self.evict_oldest(limit) => {}
                result => return result,
            }
        }
    }

    pub(crate) fn set_state(
        &mut self,
        number: u64,
        from: VersionState,
        to: VersionState,
    ) -> Result<(), Error> {
        self.set_state_and_number((number, from), (number, to))
    }

    fn set_state_and_number(
        &mut self,
        from: (u64, VersionState),
        to: (u64, VersionState),
    ) -> Result<(), Error> {
        file_io::rename_file(&self.get_path(from.0, from.1), &self.get_path(to.0, to.1))
            .map_err(|error| self.wrap_error(error))?;
        self.versions.remove(&from);
        self.versions.insert(to);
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
            file_io::remove_file(&path).map_err(|error| self.wrap_error(error))?;
        }
        let before_cursor = self.list_numbers(Done).into_iter().rev().skip(1);
        let mut total_bytes = 0;
        for (step_count, number) in (1..).zip(before_cursor) {
            // The base of the next step is of no use without this version.
            let files = [(number + 1, Base), (number, Done)];
            for (number, state) in files.into_iter().filter(|file| self.versions.contains(file)) {
                let metadata = fs::symlink_metadata(self.get_path(number, state));
                total_bytes += metadata.map_err(|error| self.wrap_error(error))?.len();
            }
            if step_count > MAX_STEPS || (step_count > 1 && total_bytes > MAX_BYTES) {
                files.into_iter().try_for_each(|(number, state)| self.remove(number, state))?;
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

    fn get_last_saved_state(&self, cursor: u64) -> VersionState {
        if self.contains(cursor, Head) { Head } else { Done }
    }

    fn read_last_saved_checksum(&self) -> Result<Option<u64>, Error> {
        let Some(cursor) = self.cursor() else { return Ok(None) };
        self.read_checksum(cursor, self.get_last_saved_state(cursor))
    }

    /// Returns `None` if the version is missing, corrupt or not readable.
    fn read_checksum(&self, number: u64, state: VersionState) -> Result<Option<u64>, Error> {
        if !self.contains(number, state) {
            return Ok(None);
        }
        match Header::read(&self.get_path(number, state)) {
            Ok(header) => Ok(Some(header.checksum)),
            Err(error) => match error.kind() {
                ErrorKind::InvalidData | ErrorKind::PermissionDenied => Ok(None),
                _ => Err(self.wrap_error(error)),
            },
        }
    }

    /// Removes the version, if it exists.
    fn remove(&mut self, number: u64, state: VersionState) -> Result<(), Error> {
        if !self.contains(number, state) {
            return Ok(());
        }
        file_io::remove_file(&self.get_path(number, state))
            .map_err(|error| self.wrap_error(error))?;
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
    let state = VersionState::ALL.into_iter().find(|state| extension == state.extension());
    (1..u64::MAX - 1).contains(&number).then_some((number, state?))
}
