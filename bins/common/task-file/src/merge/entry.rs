//! Matches the tasks of the three lists by uid.

use std::collections::HashMap;

use taskmgr_core::{Task, TaskId, Uid};

use super::content::Content;
use crate::{
    identity::{derive_implicit_uid, derive_next_uid, get_uid},
    list::TaskList,
};

/// The indexes of the three lists in each array.
pub(super) const BASE: usize = 0;
pub(super) const OURS: usize = 1;
pub(super) const THEIRS: usize = 2;

/// One task, in each list that has it.
pub(super) struct Entry<'a> {
    pub(super) uid: Uid,
    pub(super) versions: [Option<&'a Task>; 3],
    /// Whether the task's line in each list yields `uid`, and so can be reused.
    pub(super) has_uid_in_line: [bool; 3],
    /// The merged fields, or `None` if the task is removed.
    pub(super) result: Option<Content<'a>>,
    /// The merged id. Meaningful only if there is a `result`.
    pub(super) id: TaskId,
}

impl<'a> Entry<'a> {
    pub(super) fn sides(&self) -> [Option<&'a Task>; 2] {
        [self.versions[OURS], self.versions[THEIRS]]
    }

    pub(super) fn is_unchanged(&self) -> bool {
        let [base, ours, theirs] = self.versions;
        base == ours && base == theirs
    }

    /// Whether one side removed the task, and the other still has it.
    pub(super) fn is_removed_on_one_side(&self) -> bool {
        matches!(self.versions, [Some(_), None, Some(_)] | [Some(_), Some(_), None])
    }

    /// Whether the task is in the result: a removal takes effect only if the other side made no edit.
    pub(super) fn survives(&self) -> bool {
        match self.versions {
            [_, None, None] => false,
            [Some(base), Some(task), None] | [Some(base), None, Some(task)] => {
                Content::of(base) != Content::of(task)
            }
            _ => true,
        }
    }

    /// Whether the result has the same fields as list `side`, or both lack the task.
    pub(super) fn result_matches(&self, side: usize) -> bool {
        self.result == self.versions[side].map(Content::of)
    }
}

pub(super) struct Entries<'a> {
    pub(super) all: Vec<Entry<'a>>,
    indexes: HashMap<Uid, usize>,
}

impl<'a> Entries<'a> {
    pub(super) fn match_tasks(lists: [&'a TaskList; 3]) -> Self {
        let capacity = lists[OURS].manager.len();
        let mut entries =
            Self { all: Vec::with_capacity(capacity), indexes: HashMap::with_capacity(capacity) };
        for (side, list) in lists.into_iter().enumerate() {
            for task in &list.manager {
                // The tasks come in id order, so of two with the same uid, the lower id keeps it.
                let mut has_uid_in_line = !list.dirty_ids.contains(&task.id());
                let mut index = entries.find_or_insert(get_uid(task));
                let mut fallback = None;
                while entries.all[index].versions[side].is_some() {
                    let implicit = || derive_implicit_uid(task.id(), task.title());
                    let uid = fallback.map_or_else(implicit, derive_next_uid);
                    (index, fallback, has_uid_in_line) =
                        (entries.find_or_insert(uid), Some(uid), false);
                }
                entries.all[index].versions[side] = Some(task);
                entries.all[index].has_uid_in_line[side] = has_uid_in_line;
            }
        }
        entries
    }

    pub(super) fn find(&self, uid: Uid) -> Option<usize> {
        self.indexes.get(&uid).copied()
    }

    /// Makes list `side` the result.
    pub(super) fn take_side(&mut self, side: usize) {
        for entry in &mut self.all {
            if let Some(task) = entry.versions[side] {
                (entry.result, entry.id) = (Some(Content::of(task)), task.id());
            }
        }
    }

    /// Joins each pair of tasks that were added on opposite sides with equal fields. The entry with
    /// the lower uid takes both versions, and the other is left empty.
    pub(super) fn join_equal_additions(&mut self) {
        let mut groups = HashMap::<Content<'_>, [Vec<(Uid, usize)>; 2]>::new();
        for (index, entry) in self.all.iter().enumerate() {
            let (task, side) = match entry.versions {
                [None, Some(task), None] => (task, 0),
                [None, None, Some(task)] => (task, 1),
                _ => continue,
            };
            groups.entry(Content::of(task)).or_default()[side].push((entry.uid, index));
        }
        for [mut ours, mut theirs] in groups.into_values() {
            ours.sort_unstable();
            theirs.sort_unstable();
            for (ours, theirs) in ours.into_iter().zip(theirs) {
                let (kept, emptied, side) =
                    if ours < theirs { (ours, theirs, THEIRS) } else { (theirs, ours, OURS) };
                self.all[kept.1].versions[side] = self.all[emptied.1].versions[side].take();
                self.indexes.insert(emptied.0, kept.1);
            }
        }
    }

    fn find_or_insert(&mut self, uid: Uid) -> usize {
        *self.indexes.entry(uid).or_insert_with(|| {
            let (versions, has_uid_in_line) = ([None; 3], [false; 3]);
            self.all.push(Entry {
                uid,
                versions,
                has_uid_in_line,
                result: None,
                id: TaskId::new(0),
            });
            self.all.len() - 1
        })
    }
}
