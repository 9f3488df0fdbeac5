//! Undoes or redoes one step of the history in a list that a sync has changed since.

use std::{
    collections::{BTreeSet, HashSet},
    convert::identity,
};

use line_syntax::Diagnostic;
use taskmgr_core::{Task, TaskId, Uid};

use super::{
    content::Content,
    entry::{Entries, Entry},
    layout::merge_lines,
    side::{Side, ThreeWay},
    version::ListVersion,
};
use crate::list::FORMAT;

/// Why a step cannot be undone or redone.
#[derive(Debug)]
pub enum RevertError {
    /// A sync has changed, removed or joined this task, which the step touched.
    Conflict(Task),
    /// The result cannot be saved.
    Invalid(Diagnostic),
}

impl From<Diagnostic> for RevertError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Invalid(diagnostic)
    }
}

/// Returns the text of `current` with the change from `source` to `target`. Only the lines of that
/// change are affected, and `next id` is never lowered.
///
/// `joined_uids` are the tasks that another machine added too. The change may not remove one.
///
/// # Errors
///
/// If a task that the change touches differs between `source` and `current`.
pub fn apply_step(
    source: &ListVersion<'_>,
    target: &ListVersion<'_>,
    current: &ListVersion<'_>,
    joined_uids: &BTreeSet<Uid>,
) -> Result<String, RevertError> {
    // The step that created the file is reverted without removing the file's first lines.
    let first_lines = format!("{}\nnext id 1\n\n", FORMAT.format_header());
    let empty = ListVersion::parse("".as_ref(), first_lines.as_bytes())?;
    let target = if target.text().is_empty() { &empty } else { target };
    let versions = ThreeWay { base: source, ours: current, theirs: target };
    let mut entries = Entries::match_tasks(versions.map(ListVersion::tasks), identity);
    entries.take_side(Side::Ours);

    for entry in entries.all.iter_mut().filter(|entry| is_touched(entry)) {
        let ThreeWay { base: source, ours: current, theirs: target } = entry.versions;
        let is_changed = source.map(Content::of) != current.map(Content::of);
        let is_joined = target.is_none() && joined_uids.contains(&entry.uid);
        if (is_changed || is_joined)
            && let Some(task) = current.or(source)
        {
            return Err(RevertError::Conflict(task.clone()));
        }
        entry.result = target.map(Content::of);
    }
    let next_id = current.tasks().next_id().max(target.tasks().next_id());
    let next_id = restore_ids(&mut entries, next_id);
    Ok(merge_lines(versions.map(|version| &version.document), &entries, next_id)?)
}

/// Whether the step changes the task's id, its fields or its existence.
fn is_touched(entry: &Entry<'_>) -> bool {
    let ThreeWay { base: source, theirs: target, .. } =
        entry.versions.map(|task| task.map(|task| (task.id(), Content::of(task))));
    source != target
}

/// Gives each task that the step restores or renumbers its id in the target, or a new id if another
/// task has that one. Returns the next id.
fn restore_ids(entries: &mut Entries<'_>, mut next_id: TaskId) -> TaskId {
    let mut used_ids = HashSet::new();
    let mut moved_entries = Vec::new();
    for entry in entries.all.iter_mut().filter(|entry| entry.result.is_some()) {
        let ids = entry.versions.map(|task| task.map(Task::id));
        match ids.theirs {
            Some(target_id) if ids.theirs != ids.base => moved_entries.push((entry, target_id)),
            _ => _ = used_ids.insert(entry.id),
        }
    }
    for (entry, target_id) in moved_entries {
        entry.id = target_id;
        if !used_ids.insert(target_id) {
            entry.id = next_id;
            next_id = TaskId::new(next_id.get() + 1);
        }
    }
    next_id
}
