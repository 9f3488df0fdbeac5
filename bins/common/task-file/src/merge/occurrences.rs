//! Finds the occurrences of each repeat, so that exactly one of them repeats after the merge.
//!
//! Each occurrence's uid is derived from the previous one's, which links them across the lists:
//!
//! ```text
//! base     A pending
//! ours     A pending, renamed
//! theirs   A completed   B completed   C pending      C takes the new title
//! ```

use std::collections::HashMap;

use taskmgr_core::{Task, TaskId};

use super::{
    entry::{Entries, EntryIndex},
    side::{Side, ThreeWay},
};
use crate::identity::derive_next_uid;

/// Maximum number of consecutive removed occurrences that are searched past.
const MAX_GAP: i64 = 1000;

/// A task's relation to the other occurrences of its repeat.
#[derive(Default)]
pub(super) struct Role<'a> {
    /// The task follows another occurrence.
    pub(super) is_next_occurrence: bool,
    /// A later occurrence has taken over the repeat.
    pub(super) is_superseded: bool,
    /// The pending occurrence in the base, if this task descends from it and is not in the base.
    pub(super) origin: Option<&'a Task>,
    /// For the latest occurrence, each side's pending one, if both sides completed the repeat.
    pub(super) pending: ThreeWay<Option<&'a Task>>,
    /// For the latest task with an `origin`, each side's latest occurrence.
    pub(super) latest: Option<ThreeWay<Option<&'a Task>>>,
}

/// Returns the role of each entry that is one of several occurrences, by entry index.
pub(super) fn assign_roles<'a>(
    entries: &Entries<'a>,
    next_ids: ThreeWay<TaskId>,
) -> HashMap<EntryIndex, Role<'a>> {
    // Each new occurrence consumed an id.
    let issued_count = next_ids.ours.max(next_ids.theirs).get() - next_ids.base.get();
    let mut roles = HashMap::<EntryIndex, Role<'a>>::new();
    for (index, entry) in entries.iter() {
        if entry.is_unchanged() || roles.get(&index).is_some_and(|role| role.is_next_occurrence) {
            continue;
        }
        let ThreeWay { base, ours, theirs } =
            entry.versions.map(|task| task.and_then(Task::repeat));
        let has_repeat = base.or(ours).or(theirs).is_some();
        let max_gap = if has_repeat { issued_count.clamp(0, MAX_GAP) } else { 0 };
        let chain = follow_chain(entries, index, max_gap);
        if chain.len() > 1 {
            assign_chain_roles(entries, &chain, &mut roles);
        }
    }
    roles
}

/// Lists the entry indexes of `first` and of the occurrences that follow it.
fn follow_chain(entries: &Entries<'_>, first: EntryIndex, max_gap: i64) -> Vec<EntryIndex> {
    let (mut chain, mut uid, mut gap) = (vec![first], entries[first].uid, 0);
    while gap <= max_gap {
        uid = derive_next_uid(uid);
        match entries.find(uid) {
            Some(index) => {
                chain.push(index);
                gap = 0;
            }
            None => gap += 1,
        }
    }
    chain
}

/// How far along a chain of occurrences a list is. A list that is further compares greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    #[default]
    NoOccurrence,
    At(usize),
}

/// The last occurrence of a chain that one list has.
#[derive(Clone, Copy, Default)]
struct Latest<'a> {
    progress: Progress,
    task: Option<&'a Task>,
}

fn assign_chain_roles<'a>(
    entries: &Entries<'a>,
    chain: &[EntryIndex],
    roles: &mut HashMap<EntryIndex, Role<'a>>,
) {
    let occurrences = (0..).map(Progress::At).zip(chain.iter().copied());
    let mut latest = ThreeWay::<Latest<'a>>::default();
    let mut result_progress = Progress::NoOccurrence;
    for (progress, index) in occurrences.clone() {
        let ThreeWay { base, ours, theirs } = entries[index].versions;
        for (latest, task) in
            [(&mut latest.base, base), (&mut latest.ours, ours), (&mut latest.theirs, theirs)]
        {
            if task.is_some() {
                *latest = Latest { progress, task };
            }
        }
        if entries[index].survives() {
            result_progress = progress;
        }
    }
    let origin = latest.base.task.filter(|task| !task.is_completed());

    for (progress, index) in occurrences {
        // A repeat that one side set on a task beside its next occurrence is deliberate.
        let is_deliberate = Side::BOTH.into_iter().any(|side| {
            latest[side].progress > progress
                && entries[index].versions[side].and_then(Task::repeat).is_some()
        });
        let role = roles.entry(index).or_default();
        role.is_next_occurrence |= progress > Progress::At(0);
        role.is_superseded = result_progress > progress && !is_deliberate;
        let start = latest.base.progress.max(Progress::At(0));
        if progress == result_progress && latest.sides().iter().all(|side| side.progress > start) {
            role.pending = latest.map(|list| list.task.filter(|task| !task.is_completed()));
        }
        if origin.is_some() && progress > latest.base.progress {
            role.origin = origin;
            if progress == result_progress {
                let base_progress = latest.base.progress;
                role.latest =
                    Some(latest.map(|list| list.task.filter(|_| list.progress >= base_progress)));
            }
        }
    }
}
