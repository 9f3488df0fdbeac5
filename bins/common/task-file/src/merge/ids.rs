//! Assigns the merged ids, so that no id comes to name a different task on either side.

use std::collections::HashMap;

use taskmgr_core::{Task, TaskId, TaskManager};

use super::{
    entry::{Entries, Entry},
    side::{Side, ThreeWay},
};
use crate::identity::get_uid;

/// Sets the id of each entry that has a result, and returns the merged `next id`.
pub(super) fn assign_ids(entries: &mut Entries<'_>, next_ids: ThreeWay<TaskId>) -> TaskId {
    let mut unassigned_entries = Vec::new();
    // The number of tasks that have each id on either side.
    let mut claim_counts = HashMap::<TaskId, usize>::new();
    for entry in &mut entries.all {
        if let [Some(ours), Some(theirs)] = entry.versions.sides()
            && ours.id() == theirs.id()
        {
            // No other task can have an id that this one has on both sides.
            entry.id = ours.id();
            continue;
        }
        let old_ids = list_old_ids(entry);
        if entry.result.is_some()
            || entry.versions.sides().into_iter().flatten().any(has_stored_uid)
        {
            for &id in &old_ids {
                *claim_counts.entry(id).or_default() += 1;
            }
        }
        if entry.result.is_some() {
            unassigned_entries.push((old_ids, entry));
        }
    }

    unassigned_entries.sort_unstable_by_key(|(old_ids, entry)| (old_ids[0], entry.uid));
    let mut next_id = next_ids.ours.max(next_ids.theirs);
    for (old_ids, entry) in unassigned_entries {
        let is_free_on = |side: Side, id| {
            id >= next_ids[side] || entry.versions[side].is_some_and(|task| task.id() == id)
        };
        let is_free = |&id: &TaskId| is_free_on(Side::Ours, id) && is_free_on(Side::Theirs, id);
        // The id was reserved, or an undo restored its task, or an editor retitled a line that has no
        // uid, which removes one task and adds another.
        let is_replacement = |id: &TaskId| {
            entry.versions.base.is_none() && *id < next_ids.base && claim_counts[id] == 1
        };
        let candidates = old_ids.iter().copied().filter(|_| !entry.is_removed_on_one_side());
        let kept =
            candidates.clone().find(is_free).or_else(|| candidates.clone().find(is_replacement));
        entry.id = kept.unwrap_or(next_id);
        if kept.is_none() {
            next_id = TaskId::new(next_id.get() + 1);
        }
    }
    next_id
}

/// Whether `changed` gives the id of a task in `unchanged` to a different task.
pub(super) fn reassigns_id(changed: &TaskManager, unchanged: &TaskManager) -> bool {
    let mut old_tasks = unchanged.iter().filter(|task| has_stored_uid(task));
    old_tasks.any(|old| changed.get(old.id()).is_some_and(|new| get_uid(new) != get_uid(old)))
}

/// Whether the line of `task` would keep its identity if it were retitled.
fn has_stored_uid(task: &Task) -> bool {
    task.uid().is_some()
}

/// Lists the distinct ids that the two sides give to `entry`, in ascending order.
fn list_old_ids(entry: &Entry<'_>) -> Vec<TaskId> {
    let mut ids: Vec<_> = entry.versions.sides().into_iter().flatten().map(Task::id).collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}
