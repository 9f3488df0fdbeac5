//! The removed tasks, the changed ids and the resolved conflicts of a merge.

use taskmgr_core::{Date, Repeat, Status, Task, TaskId, Uid};

use super::{
    entry::{Entries, EntryIndex},
    side::{Side, ThreeWay},
};

/// A summary of a merge.
#[derive(Debug, Default, PartialEq)]
pub struct Report {
    /// The number of tasks that were added, removed or edited relative to our side.
    pub received_count: usize,
    /// The number of tasks that were added, removed or edited relative to their side.
    pub sent_count: usize,
    /// Each task that our side had, and the result lacks, ordered by id.
    pub removals: Vec<Removal>,
    /// Each id of either side that now names no task, ordered by new id.
    pub renumberings: Vec<Renumbering>,
    /// Each field that both sides changed, ordered by id.
    pub conflicts: Vec<Conflict>,
    /// The uid of each task that both sides added.
    pub joined_uids: Vec<Uid>,
}

/// A task that the merge removed from our side.
#[derive(Debug, PartialEq)]
pub struct Removal {
    /// The id that our side had.
    pub id: TaskId,
    /// The title that our side had.
    pub title: String,
}

/// A task whose id changed.
#[derive(Debug, PartialEq)]
pub struct Renumbering {
    /// The id that one side had.
    pub old_id: TaskId,
    /// The merged id.
    pub new_id: TaskId,
    /// The merged title.
    pub title: String,
}

/// A field that the two sides changed in different ways.
#[derive(Debug, PartialEq)]
pub struct Conflict {
    /// The merged id of the task.
    pub id: TaskId,
    /// The merged title.
    pub title: String,
    /// The value in the result.
    pub kept: FieldValue,
    /// The other side's value. A title is preserved as a note.
    pub discarded: FieldValue,
}

/// One side's value in a [`Conflict`].
#[derive(Debug, PartialEq)]
pub enum FieldValue {
    /// The title.
    Title(String),
    /// Whether the task is completed, and when.
    Status(Status),
    /// The due date and the repeat.
    Schedule(Date, Option<Repeat>),
    /// The priority.
    Priority(i32),
    /// The wait date.
    Wait(Option<Date>),
    /// The creation date.
    Created(Option<Date>),
    /// The side edited a task that the other removed.
    Edited,
    /// The side removed a task that the other edited.
    Removed,
}

/// A conflict in the entry at `index`, before the ids are assigned.
pub(super) struct UnnumberedConflict {
    pub(super) index: EntryIndex,
    pub(super) kept: FieldValue,
    pub(super) discarded: FieldValue,
}

impl Report {
    pub(super) fn new(entries: &Entries<'_>, conflicts: Vec<UnnumberedConflict>) -> Self {
        let mut report = Self::default();
        for entry in &entries.all {
            report.received_count += usize::from(!entry.result_matches(Side::Ours));
            report.sent_count += usize::from(!entry.result_matches(Side::Theirs));
            let Some(result) = &entry.result else {
                let to_removal =
                    |task: &Task| Removal { id: task.id(), title: task.title().into() };
                report.removals.extend(entry.versions.ours.map(to_removal));
                continue;
            };
            let ThreeWay { base, ours, theirs } = entry.versions.map(|task| task.map(Task::id));
            if base.is_none() && ours.is_some() && theirs.is_some() {
                report.joined_uids.push(entry.uid);
            }
            // Their id is stale, and was reported already, if an earlier merge changed it on our side.
            let theirs = theirs.filter(|_| theirs != ours && (theirs != base || ours.is_none()));
            for old_id in [ours, theirs].into_iter().flatten().filter(|&id| id != entry.id) {
                let title = result.title.to_string();
                report.renumberings.push(Renumbering { old_id, new_id: entry.id, title });
            }
        }
        report.removals.sort_by_key(|removal| removal.id);
        report.renumberings.sort_by_key(|renumbering| (renumbering.new_id, renumbering.old_id));
        for UnnumberedConflict { index, kept, discarded } in conflicts {
            let entry = &entries[index];
            let title = entry.result.as_ref().map_or_default(|result| result.title.to_string());
            report.conflicts.push(Conflict { id: entry.id, title, kept, discarded });
        }
        report.conflicts.sort_by_key(|conflict| conflict.id);
        report
    }
}
