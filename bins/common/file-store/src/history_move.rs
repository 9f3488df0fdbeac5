//! Undo and redo, which move the history's cursor by one step and replace the file.

use crate::{
    contents::Contents,
    error::Error,
    file_io::{self, PermissionPolicy},
    history::{
        History,
        VersionState::{self, Base, Done, Head, Moving, New, Undone},
    },
    locked_file::{LockedFile, Saved},
    version::{Step, Version},
};

/// A request to move in the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryAction {
    /// Reverts the last step, unless it is an external edit.
    Undo,
    /// Reverts the last step, even if it is an external edit.
    ForceUndo,
    /// Reapplies the step that was last undone.
    Redo,
}

/// An undo or a redo that has been validated but not applied. It holds the file's lock.
#[derive(Debug)]
pub struct HistoryMove {
    file: LockedFile,
    history: History,
    plan: Plan,
}

/// A move that cannot restore a version, because a sync has changed the file.
#[derive(Clone, Copy, Debug)]
pub struct Divergence<'a> {
    /// The file as the move expects it.
    pub source: &'a [u8],
    /// The version that the move would restore.
    pub target: &'a [u8],
    /// The file as it is.
    pub current: &'a [u8],
}

#[derive(Debug)]
struct Plan {
    kind: MoveKind,
    step: Step,
    /// The number of the version that `step` produced.
    number: u64,
    /// The version that the move starts from, if the file differs from it.
    diverged_source: Option<Contents<'static>>,
    /// The version that replaces the file.
    target: Version,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum MoveKind {
    Undo,
    /// The step is an external edit that the history has not recorded yet.
    UndoUnrecorded,
    Redo,
}

impl HistoryMove {
    pub(crate) fn prepare(
        file: LockedFile,
        history: History,
        action: HistoryAction,
    ) -> Result<Self, Error> {
        let mut plan = match action {
            HistoryAction::Undo | HistoryAction::ForceUndo => plan_undo(&file, &history)?,
            HistoryAction::Redo => plan_redo(&file, &history)?,
        };
        if action == HistoryAction::Undo && plan.step == Step::External {
            return Err(Error::ExternalEdit { path: file.path });
        }
        plan.diverged_source.take_if(|source| source.bytes() == file.contents.bytes());
        Ok(Self { file, history, plan })
    }

    /// The versions from which the caller has to compute the result, if a sync changed the file.
    pub fn divergence(&self) -> Option<Divergence<'_>> {
        Some(Divergence {
            source: self.plan.diverged_source.as_ref()?.bytes(),
            target: self.plan.target.contents.bytes(),
            current: self.file.contents.bytes(),
        })
    }

    /// Resolves a [`Divergence`]: the move will replace the file with `bytes`.
    pub fn resolve(&mut self, bytes: Vec<u8>) {
        if self.plan.diverged_source.take().is_some() {
            self.plan.target.contents = Contents::new(bytes);
        }
    }

    /// Replaces the file, and moves the cursor.
    ///
    /// # Errors
    ///
    /// If a divergence is unresolved, the history is unusable, or the file cannot be saved.
    pub fn apply(self) -> Result<Saved, Error> {
        let Self { file, mut history, plan } = self;
        let Plan { kind, step, number, diverged_source, target } = plan;
        if diverged_source.is_some() {
            return Err(Error::Diverged { path: file.path });
        }
        let policy = file.read_permission_policy()?;
        if kind == MoveKind::UndoUnrecorded {
            let (_, version_file) = history.propose_step(&step, &file.contents, &policy)?;
            // This version is about to be the only copy of the external edit.
            file_io::sync_file(&version_file).map_err(|error| history.wrap_error(error))?;
            history.accept(number, New)?;
        }

        // A deleted private file is restored as private, even if a readable empty file replaced it.
        let policy = PermissionPolicy::Exact(match policy {
            PermissionPolicy::Exact(current)
                if !file.contents.bytes().is_empty() || !target.access.is_within(&current) =>
            {
                current
            }
            _ => target.access,
        });
        let (cursor, next_cursor, state) = match kind {
            MoveKind::Undo | MoveKind::UndoUnrecorded => (number, number - 1, Done),
            MoveKind::Redo => (number - 1, number, Undone),
        };
        if history.contains(cursor, Head) || history.contains(number, Base) {
            history.propose_head(next_cursor, &target.contents, &policy)?;
        } else {
            history.set_state(number, state, Moving)?;
        }

        // The two versions that this move connects must not be evicted.
        let free_space = || history.evict_oldest(number - 1);
        let replaced = file.replace(&target.contents, &policy, free_space);
        // If this fails, the next transaction recovers the history.
        _ = history.recover(if replaced.is_ok() { &target.contents } else { &file.contents });
        file.finish_save(step, Some(&mut history), &replaced?)
    }
}

fn plan_undo(file: &LockedFile, history: &History) -> Result<Plan, Error> {
    let nothing_to_undo = || Error::NothingToUndo { path: file.path.clone() };
    let cursor = history.cursor().ok_or_else(nothing_to_undo)?;
    let last_saved = history.read_last_saved()?.ok_or_else(nothing_to_undo)?;
    if last_saved.contents.bytes() != file.contents.bytes() {
        let (kind, step) = (MoveKind::UndoUnrecorded, Step::External);
        return Ok(Plan {
            kind,
            step,
            number: cursor + 1,
            diverged_source: None,
            target: last_saved,
        });
    }
    let after = if history.contains(cursor, Head) {
        let after = history.read(cursor, Done)?.ok_or_else(nothing_to_undo)?;
        check_parent(history, (cursor, Head), &last_saved, &after)?;
        after
    } else {
        last_saved
    };
    let before = read_start_of_step(history, cursor)?.ok_or_else(nothing_to_undo)?;
    check_parent(history, (cursor, Done), &after, &before)?;
    let (step, diverged_source) = (after.header.step, Some(after.contents));
    Ok(Plan { kind: MoveKind::Undo, step, number: cursor, diverged_source, target: before })
}

fn plan_redo(file: &LockedFile, history: &History) -> Result<Plan, Error> {
    let nothing_to_redo = || Error::NothingToRedo { path: file.path.clone() };
    let number = history.cursor().ok_or_else(nothing_to_redo)? + 1;
    history.is_at(&file.contents)?.ok_or_else(nothing_to_redo)?;
    let after = history.read(number, Undone)?.ok_or_else(nothing_to_redo)?;
    let before = read_start_of_step(history, number)?.ok_or_else(nothing_to_redo)?;
    check_parent(history, (number, Undone), &after, &before)?;
    let (step, diverged_source) = (after.header.step.clone(), Some(before.contents));
    Ok(Plan { kind: MoveKind::Redo, step, number, diverged_source, target: after })
}

/// Reads the file as it was just before step `number`.
fn read_start_of_step(history: &History, number: u64) -> Result<Option<Version>, Error> {
    let Some(previous) = history.read(number - 1, Done)? else { return Ok(None) };
    let Some(base) = history.read(number, Base)? else { return Ok(Some(previous)) };
    check_parent(history, (number, Base), &base, &previous)?;
    Ok(Some(base))
}

/// Checks that `child`, which is stored as `number` and `state`, was made from `parent`.
fn check_parent(
    history: &History,
    (number, state): (u64, VersionState),
    child: &Version,
    parent: &Version,
) -> Result<(), Error> {
    let is_parent = child.header.has_parent(parent.header.checksum);
    is_parent.ok_or_else(|| Error::ForeignVersion { path: history.get_path(number, state) })
}
