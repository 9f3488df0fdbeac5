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

use super::entry::{BASE, Entries, OURS, THEIRS};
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
    /// For the latest such task, each side's latest occurrence.
    pub(super) latest: Option<[Option<&'a Task>; 2]>,
}

/// Returns the role of each entry that is one of several occurrences, by entry index.
pub(super) fn assign_roles<'a>(
    entries: &Entries<'a>,
    next_ids: [TaskId; 3],
) -> HashMap<usize, Role<'a>> {
    // Each new occurrence consumed an id.
    let issued_count = next_ids[OURS].max(next_ids[THEIRS]).get() - next_ids[BASE].get();
    let mut roles = HashMap::<usize, Role<'a>>::new();
    for (index, entry) in entries.all.iter().enumerate() {
        if entry.is_unchanged() || roles.get(&index).is_some_and(|role| role.is_next_occurrence) {
            continue;
        }
        let repeats = entry.versions.iter().flatten().any(|task| task.repeat().is_some());
        let max_gap = if repeats { issued_count.clamp(0, MAX_GAP) } else { 0 };
        let chain = follow_chain(entries, index, max_gap);
        if chain.len() > 1 {
            assign_chain_roles(entries, &chain, &mut roles);
        }
    }
    roles
}

/// Lists the entry indexes of `first` and of the occurrences that follow it.
fn follow_chain(entries: &Entries<'_>, first: usize, max_gap: i64) -> Vec<usize> {
    let (mut chain, mut uid, mut gap) = (vec![first], entries.all[first].uid, 0);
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

fn assign_chain_roles<'a>(
    entries: &Entries<'a>,
    chain: &[usize],
    roles: &mut HashMap<usize, Role<'a>>,
) {
    let get_version = |position: usize, side: usize| entries.all[chain[position]].versions[side];
    let [last_in_base, last_in_ours, last_in_theirs] = [BASE, OURS, THEIRS]
        .map(|side| (0..chain.len()).rfind(|&position| get_version(position, side).is_some()));
    let origin = last_in_base.and_then(|position| get_version(position, BASE));
    let origin = origin.filter(|task| !task.is_completed());
    // An occurrence in the base that one side removed, and the other left alone, is not in the result.
    let last = (0..chain.len()).rfind(|&position| entries.all[chain[position]].survives());

    for (position, &index) in chain.iter().enumerate() {
        // A repeat that one side set on a task beside its next occurrence is deliberate.
        let is_deliberate =
            [(OURS, last_in_ours), (THEIRS, last_in_theirs)].into_iter().any(|(side, last)| {
                last > Some(position)
                    && get_version(position, side).and_then(Task::repeat).is_some()
            });
        let role = roles.entry(index).or_default();
        role.is_next_occurrence |= position > 0;
        role.is_superseded = last > Some(position) && !is_deliberate;
        if origin.is_some() && last_in_base < Some(position) {
            role.origin = origin;
            if last == Some(position) {
                let get_latest = |side, last: Option<usize>| {
                    get_version(last.filter(|_| last >= last_in_base)?, side)
                };
                role.latest =
                    Some([get_latest(OURS, last_in_ours), get_latest(THEIRS, last_in_theirs)]);
            }
        }
    }
}
