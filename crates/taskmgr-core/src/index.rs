//! A lazily built secondary index of task ids, which is dropped when it is not read.
//!
//! The first read builds an index, and each write then updates it. After a long run of writes with
//! no read it is dropped, since one sort at the next read costs less than keeping it up:
//!
//! ```text
//! write write   read   write read write write write write   read
//! ─ no index ─  build  ─────── updated ─────── ─ dropped ─  build
//! ```

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{TaskId, sorted::Sorted};

/// An index is dropped only after enough writes to amortise the next build, which visits every
/// task.
const TASKS_BUILT_PER_WRITE: usize = 16;
const MIN_UNREAD_WRITES: usize = 16;

/// A key and an id, packed so that one comparison orders them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(i128);

impl Entry {
    /// An entry greater than that of every task.
    pub(crate) const END: Self = Self(i128::MAX);

    /// Packs `key` and `id`. `id` must not be negative.
    pub(crate) fn new(key: i32, id: TaskId) -> Self {
        Self((i128::from(key) << 64) + i128::from(id.get()))
    }

    #[expect(clippy::cast_possible_truncation, reason = "the key has 32 bits")]
    fn key(self) -> i32 {
        (self.0 >> 64) as i32
    }

    #[expect(clippy::cast_possible_truncation, reason = "the cast drops the key")]
    pub(crate) fn id(self) -> TaskId {
        TaskId::new(self.0 as i64)
    }
}

#[derive(Default)]
pub(crate) struct Index {
    entries: OnceLock<Sorted<Entry>>,
    unread_writes: AtomicUsize,
}

impl Index {
    /// Replaces an entry, in a manager of `tasks` tasks. `None` on either side makes that an
    /// insertion or a removal.
    #[inline]
    pub(crate) fn replace(&mut self, old: Option<Entry>, new: Option<Entry>, tasks: usize) {
        let Some(entries) = self.entries.get_mut() else { return };
        if old == new {
            return;
        }
        let unread_writes = self.unread_writes.get_mut();
        *unread_writes += 1;
        if *unread_writes > MIN_UNREAD_WRITES + tasks / TASKS_BUILT_PER_WRITE {
            self.entries.take();
            return;
        }
        if let Some(old) = old {
            entries.remove(old);
        }
        if let Some(new) = new {
            entries.insert(new);
        }
    }

    /// Returns the sorted entries. `all` yields every entry in id order, and is used only for a
    /// build.
    #[inline]
    pub(crate) fn read(&self, all: impl Iterator<Item = Entry>) -> &Sorted<Entry> {
        self.unread_writes.store(0, Relaxed);
        self.entries.get_or_init(|| {
            let mut entries: Vec<_> = all.collect();
            entries.sort_by_key(|entry| entry.key());
            Sorted::new(&entries)
        })
    }
}

impl Clone for Index {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), unread_writes: AtomicUsize::new(0) }
    }
}
