use std::{fmt, iter::FusedIterator};

use crate::{Task, TaskId, index::Entry, sorted::Items, store::Store};

/// Ids in a listing's order, borrowed from a [`TaskManager`](crate::TaskManager).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Listing<'a> {
    pub(crate) entries: Items<'a, Entry>,
    pub(crate) len: usize,
    pub(crate) store: &'a Store,
}

impl<'a> Listing<'a> {
    /// Maps each id to its task. O(log n) for each.
    #[expect(clippy::missing_panics_doc, reason = "the manager cannot change while it is borrowed")]
    pub fn tasks(self) -> impl DoubleEndedIterator<Item = &'a Task> + ExactSizeIterator + Clone {
        let store = self.store;
        self.map(|id| store.get(id).expect("a listed task exists"))
    }
}

impl Iterator for Listing<'_> {
    type Item = TaskId;

    #[inline]
    fn next(&mut self) -> Option<TaskId> {
        self.len = self.len.checked_sub(1)?;
        self.entries.next().map(|entry| entry.id())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    // Plain loops over whole runs, into which the compiler inlines `f`.
    #[inline(always)]
    fn fold<B, F: FnMut(B, TaskId) -> B>(mut self, mut acc: B, mut f: F) -> B {
        while let Some(run) = self.entries.next_run() {
            for entry in run {
                acc = f(acc, entry.id());
            }
        }
        acc
    }
}

impl DoubleEndedIterator for Listing<'_> {
    fn next_back(&mut self) -> Option<TaskId> {
        self.len = self.len.checked_sub(1)?;
        self.entries.next_back().map(|entry| entry.id())
    }
}

impl ExactSizeIterator for Listing<'_> {}

impl FusedIterator for Listing<'_> {}

impl PartialEq for Listing<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.clone().eq(other.clone())
    }
}

impl Eq for Listing<'_> {}

impl fmt::Debug for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone().map(TaskId::get)).finish()
    }
}
