//! A range of ids that only one machine issues (hi/lo allocation).

use std::fmt;

use taskmgr_core::{TaskId, TaskManager};

/// The unused ids that a machine has reserved. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reservation {
    start: i64,
    end: i64,
}

impl Reservation {
    /// The number of ids that one sync reserves.
    const BLOCK_LEN: i64 = 50;

    /// Creates the block of ids that begins at `start`.
    pub fn from_start(start: TaskId) -> Self {
        Self { start: start.get(), end: start.get() + Self::BLOCK_LEN }
    }

    /// Parses the text that `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (start, end) = text.split_once("..")?;
        let (start, end) = (start.parse().ok()?, end.parse().ok()?);
        (1..=end).contains(&start).then_some(Self { start, end })
    }

    /// The first id after the range.
    pub fn end(self) -> TaskId {
        TaskId::new(self.end)
    }

    /// Whether `id` is in the range.
    pub fn contains(self, id: TaskId) -> bool {
        (self.start..self.end).contains(&id.get())
    }

    /// Whether so few ids are left that a sync should reserve more.
    pub fn is_low(self) -> bool {
        self.end - self.start < Self::BLOCK_LEN / 2
    }

    /// Returns the range, or an empty one if `tasks` has an id in it.
    #[must_use]
    pub fn drop_if_used(self, tasks: &TaskManager) -> Self {
        if tasks.iter().any(|task| self.contains(task.id())) { Self::default() } else { self }
    }

    /// Returns the ids of `block` from `next_id` on, after those of `self` if the two adjoin.
    #[must_use]
    pub fn extend_or_replace(self, block: Self, next_id: TaskId) -> Self {
        let start = next_id.get().clamp(block.start, block.end);
        Self { start: if self.end == start { self.start } else { start }, end: block.end }
    }

    /// Removes and returns the first id, if it is below `limit`.
    pub(crate) fn take_id_below(&mut self, limit: TaskId) -> Option<TaskId> {
        let id = self.start;
        (id < self.end.min(limit.get())).then(|| {
            self.start += 1;
            TaskId::new(id)
        })
    }
}

impl fmt::Display for Reservation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}
