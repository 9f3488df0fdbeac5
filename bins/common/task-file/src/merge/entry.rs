//! Matches the tasks of the three lists by uid.

use std::{
    collections::HashMap,
    ops::{Index, IndexMut},
};

use taskmgr_core::{Task, TaskId, Uid};

use super::{
    content::Content,
    side::{Side, ThreeWay},
};
use crate::{
    identity::{derive_implicit_uid, derive_next_uid, get_uid},
    list::TaskList,
};

/// One task, in each list that has it.
pub(super) struct Entry<'a> {
    pub(super) uid: Uid,
    pub(super) versions: ThreeWay<Option<&'a Task>>,
    /// Whether the task's line in each list yields `uid`, and so can be reused.
    pub(super) has_uid_in_line: ThreeWay<bool>,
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
}

impl<'a> Entries<'a> {
    pub(super) fn match_tasks(lists: ThreeWay<&'a TaskList>) -> Self {
        let capacity = lists.ours.manager.len();
        let mut entries =
            Self { all: Vec::with_capacity(capacity), indexes: HashMap::with_capacity(capacity) };
        for task in &lists.base.manager {
            entries.find_vacant(task, |entry| entry.versions.base.is_none()).versions.base =
                Some(task);
        }
        for side in Side::BOTH {
            for task in &lists[side].manager {
                let entry = entries.find_vacant(task, |entry| entry.versions[side].is_none());
                entry.versions[side] = Some(task);
                entry.has_uid_in_line[side] =
                    entry.uid == get_uid(task) && !lists[side].dirty_ids.contains(&task.id());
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

    /// Joins each pair of tasks that were added on opposite sides with equal fields. The entry with
    /// the lower uid takes both versions, and the other is left empty.
    pub(super) fn join_equal_additions(&mut self) {
        let mut groups = HashMap::<Content<'_>, ThreeWay<Vec<Uid>>>::new();
        for entry in &self.all {
            let (task, side) = match entry.versions {
                ThreeWay { base: None, ours: Some(task), theirs: None } => (task, Side::Ours),
                ThreeWay { base: None, ours: None, theirs: Some(task) } => (task, Side::Theirs),
                _ => continue,
            };
            groups.entry(Content::of(task)).or_default()[side].push(entry.uid);
        }
        for ThreeWay { mut ours, mut theirs, .. } in groups.into_values() {
            ours.sort_unstable();
            theirs.sort_unstable();
            for (ours, theirs) in ours.into_iter().zip(theirs) {
                let side = if ours < theirs { Side::Theirs } else { Side::Ours };
                let [kept, emptied] =
                    [ours.min(theirs), ours.max(theirs)].map(|uid| self.indexes[&uid]);
                self[kept].versions[side] = self[emptied].versions[side].take();
                self.indexes.insert(ours.max(theirs), kept);
            }
        }
    }

    /// The tasks come in id order, so of two with the same uid, the lower id keeps it.
    fn find_vacant(
        &mut self,
        task: &Task,
        is_vacant: impl Fn(&Entry<'_>) -> bool,
    ) -> &mut Entry<'a> {
        let mut index = self.find_or_insert(get_uid(task));
        let mut fallback = derive_implicit_uid(task.id(), task.title());
        while !is_vacant(&self[index]) {
            index = self.find_or_insert(fallback);
            fallback = derive_next_uid(fallback);
        }
        &mut self[index]
    }

    fn find_or_insert(&mut self, uid: Uid) -> EntryIndex {
        *self.indexes.entry(uid).or_insert_with(|| {
            self.all.push(Entry {
                uid,
                versions: ThreeWay::default(),
                has_uid_in_line: ThreeWay::default(),
                result: None,
                id: TaskId::new(0),
            });
            EntryIndex(self.all.len() - 1)
        })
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
