//! Undo and redo, which move the history's cursor by one step and replace the file.

use crate::{
    error::Error,
    file_io::{self, PermissionPolicy},
    history::{
        History,
        VersionState::{Done, Moving, Undone},
    },
    locked_file::{LockedFile, Saved},
    version::{Step, Version},
};

/// An undo or a redo that has been validated but not applied.
pub(crate) struct HistoryMove {
    pub(crate) step: Step,
    /// The number of the version that `step` produced.
    number: u64,
    kind: MoveKind,
    /// The version that replaces the file.
    target: Version,
}

enum MoveKind {
    Undo,
    /// The step is an external edit that the history has not recorded yet.
    UndoUnrecorded,
    Redo,
}

impl HistoryMove {
    pub(crate) fn prepare_undo(file: &LockedFile, history: &History) -> Result<Self, Error> {
        let nothing_to_undo = || Error::NothingToUndo { path: file.path.clone() };
        let cursor = history.cursor().ok_or_else(nothing_to_undo)?;
        let last_saved = history.read(cursor, Done)?.ok_or_else(nothing_to_undo)?;
        if last_saved.contents.bytes() != file.contents.bytes() {
            let (step, kind) = (Step::External, MoveKind::UndoUnrecorded);
            return Ok(Self { step, number: cursor + 1, kind, target: last_saved });
        }
        let target = history.read(cursor - 1, Done)?.ok_or_else(nothing_to_undo)?;
        if !last_saved.header.has_parent(target.header.checksum) {
            return Err(Error::ForeignVersion { path: history.get_path(cursor, Done) });
        }
        Ok(Self { step: last_saved.header.step, number: cursor, kind: MoveKind::Undo, target })
    }

    pub(crate) fn prepare_redo(file: &LockedFile, history: &History) -> Result<Self, Error> {
        let nothing_to_redo = || Error::NothingToRedo { path: file.path.clone() };
        let number = history.cursor().ok_or_else(nothing_to_redo)? + 1;
        history.is_at(&file.contents)?.ok_or_else(nothing_to_redo)?;
        let target = history.read(number, Undone)?.ok_or_else(nothing_to_redo)?;
        if !target.header.has_parent(file.contents.checksum()) {
            return Err(Error::ForeignVersion { path: history.get_path(number, Undone) });
        }
        Ok(Self { step: target.header.step.clone(), number, kind: MoveKind::Redo, target })
    }

    pub(crate) fn apply(self, file: &LockedFile, mut history: History) -> Result<Saved, Error> {
        let Self { step, number, kind, target } = self;
        let policy = file.read_permission_policy()?;
        if let MoveKind::UndoUnrecorded = kind {
            let (_, version_file) = history.propose(&step, &file.contents, &policy)?;
            // This version is about to be the only copy of the external edit.
            file_io::sync(&version_file).map_err(|error| history.wrap_error(error))?;
            history.accept(number)?;
        }
        let state = if let MoveKind::Redo = kind { Undone } else { Done };
        history.set_state(number, state, Moving)?;

        // A deleted private file is restored as private, even if a readable empty file replaced it.
        let access = match policy {
            PermissionPolicy::Exact(current)
                if !file.contents.bytes().is_empty() || !target.access.is_within(&current) =>
            {
                current
            }
            _ => target.access,
        };
        // The two versions that this move connects must not be evicted.
        let free_space = || history.evict_oldest(number - 1);
        let replaced = file.replace(&target.contents, &PermissionPolicy::Exact(access), free_space);
        // If this fails, the next transaction recovers the history.
        _ = history.recover(if replaced.is_ok() { &target.contents } else { &file.contents });
        file.finish_save(step, Some(&mut history), &replaced?)
    }
}
