//! Matches the tasks of the three lists by uid.

use std::{
    collections::HashMap,
    ops::{Index, IndexMut},
};

use taskmgr_core::{Task, TaskId, TaskManager, Uid};

use super::{
    content::Content,
    side::{Side, ThreeWay},
};
use crate::identity::{DistinctUids, get_uid};

/// One task, in each list that has it.
pub(super) struct Entry<'a> {
    pub(super) uid: Uid,
    pub(super) versions: ThreeWay<Option<&'a Task>>,
    /// The merged fields, or `None` if the task is removed.
    pub(super) result: Option<Content<'a>>,
    /// The merged id. Meaningful only if there is a `result`.
    pub(super) id: TaskId,
}

impl Entry<'_> {
    pub(super) fn is_unchanged(&self) -> bool {
        let ThreeWay { base, ours, theirs } = self.versions;
        base == ours && base == theirs
    }

    /// Whether one side removed the task, and the other still has it.
    pub(super) fn is_removed_on_one_side(&self) -> bool {
        let ThreeWay { base, ours, theirs } = self.versions;
        base.is_some() && ours.is_some() != theirs.is_some()
    }

    /// Whether the task is in the result: a removal takes effect only if the other side made no edit.
    pub(super) fn survives(&self) -> bool {
        match (self.versions.base, self.versions.sides()) {
            (_, [None, None]) => false,
            (Some(base), [Some(task), None] | [None, Some(task)]) => {
                Content::of(base) != Content::of(task)
            }
            _ => true,
        }
    }

    /// Whether the result has the same fields as `side`, or both lack the task.
    pub(super) fn result_matches(&self, side: Side) -> bool {
        self.result == self.versions[side].map(Content::of)
    }
}

/// The position of an [`Entry`] in [`Entries`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct EntryIndex(pub(super) usize);

pub(super) struct Entries<'a> {
    pub(super) all: Vec<Entry<'a>>,
    indexes: HashMap<Uid, EntryIndex>,
    /// Whether a side has a line that was copied with its uid.
    pub(super) has_copies: bool,
}

impl<'a> Entries<'a> {
    /// A line that our side copied gets the uid that `rename_copy` returns for its derived one.
    pub(super) fn match_tasks(
        lists: ThreeWay<&'a TaskManager>,
        mut rename_copy: impl FnMut(Uid) -> Uid,
    ) -> Self {
        let capacity = lists.ours.len();
        let mut entries = Self {
            all: Vec::with_capacity(capacity),
            indexes: HashMap::with_capacity(capacity),
            has_copies: false,
        };
        let uids = lists.map(|list| DistinctUids::new(list, Some(lists.base)));
        for task in lists.base {
            entries.find_or_insert(uids.base.get_uid(task)).versions.base = Some(task);
        }
        for side in Side::BOTH {
            for task in lists[side] {
                let mut uid = uids[side].get_uid(task);
                if uid != get_uid(task) {
                    entries.has_copies = true;
                    // A copy in the base or in their list needs the same uid on every machine.
                    if side == Side::Ours && entries.find(uid).is_none() {
                        uid = rename_copy(uid);
                    }
                }
                entries.find_or_insert(uid).versions[side] = Some(task);
            }
        }
        entries
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (EntryIndex, &Entry<'a>)> {
        (0..).map(EntryIndex).zip(&self.all)
    }

    pub(super) fn find(&self, uid: Uid) -> Option<EntryIndex> {
        self.indexes.get(&uid).copied()
    }

    /// Makes `side` the result.
    pub(super) fn take_side(&mut self, side: Side) {
        for entry in &mut self.all {
            if let Some(task) = entry.versions[side] {
                (entry.result, entry.id) = (Some(Content::of(task)), task.id());
            }
        }
    }

    /// Joins each pair of tasks that were added on opposite sides with equal fields. Their entry
    /// takes both versions, because other machines may have its uid, and ours is left empty.
    pub(super) fn join_equal_additions(&mut self) {
        let mut groups = HashMap::<Content<'_>, ThreeWay<Vec<EntryIndex>>>::new();
        for (index, entry) in self.iter() {
            let (task, side) = match entry.versions {
                ThreeWay { base: None, ours: Some(task), theirs: None } => (task, Side::Ours),
                ThreeWay { base: None, ours: None, theirs: Some(task) } => (task, Side::Theirs),
                _ => continue,
            };
            groups.entry(Content::of(task)).or_default()[side].push(index);
        }
        for ThreeWay { ours, theirs, .. } in groups.into_values() {
            for (ours, theirs) in ours.into_iter().zip(theirs) {
                self[theirs].versions.ours = self[ours].versions.ours.take();
                self.indexes.insert(self[ours].uid, theirs);
            }
        }
    }

    fn find_or_insert(&mut self, uid: Uid) -> &mut Entry<'a> {
        let index = *self.indexes.entry(uid).or_insert_with(|| {
            self.all.push(Entry {
                uid,
                versions: ThreeWay::default(),
                result: None,
                id: TaskId::new(0),
            });
            EntryIndex(self.all.len() - 1)
        });
        &mut self[index]
    }
}

impl<'a> Index<EntryIndex> for Entries<'a> {
    type Output = Entry<'a>;

    fn index(&self, index: EntryIndex) -> &Entry<'a> {
        &self.all[index.0]
    }
}

impl IndexMut<EntryIndex> for Entries<'_> {
    fn index_mut(&mut self, index: EntryIndex) -> &mut Self::Output {
        &mut self.all[index.0]
    }
}
