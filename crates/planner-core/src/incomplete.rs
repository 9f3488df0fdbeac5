use std::{collections::btree_map::Values, fmt, iter::FusedIterator, slice};

use crate::Status;

/// The hours of the incomplete tasks, from [`Planner::incomplete`](crate::Planner::incomplete).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Incomplete<'a> {
    // Exactly one of `hours` and `indexed` is the source. The other is empty.
    pub(crate) hours: slice::Iter<'a, i32>,
    pub(crate) indexed: Values<'a, usize, i32>,
    pub(crate) len: usize,
}

fn is_incomplete(hours: i32) -> bool {
    Status::of(hours) == Status::Incomplete
}

impl Iterator for Incomplete<'_> {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        self.len = self.len.checked_sub(1)?;
        self.hours.find(|&&hours| is_incomplete(hours)).or_else(|| self.indexed.next()).copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    // Statuses are unpredictable, so this filter is branchless: it copies every task, and advances
    // the write index only for an incomplete one.
    #[inline]
    fn fold<B, F: FnMut(B, i32) -> B>(self, init: B, mut f: F) -> B {
        let mut acc = self.indexed.copied().fold(init, &mut f);
        let mut kept = [0; 256];
        for chunk in self.hours.as_slice().chunks(kept.len()) {
            let mut len = 0;
            for &hours in chunk {
                kept[len] = hours;
                len += usize::from(is_incomplete(hours));
            }
            acc = kept[..len].iter().copied().fold(acc, &mut f);
        }
        acc
    }
}

impl DoubleEndedIterator for Incomplete<'_> {
    fn next_back(&mut self) -> Option<i32> {
        self.len = self.len.checked_sub(1)?;
        self.hours
            .rfind(|&&hours| is_incomplete(hours))
            .or_else(|| self.indexed.next_back())
            .copied()
    }
}

impl ExactSizeIterator for Incomplete<'_> {}

impl FusedIterator for Incomplete<'_> {}

impl PartialEq for Incomplete<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.clone().eq(other.clone())
    }
}

impl Eq for Incomplete<'_> {}

impl fmt::Debug for Incomplete<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
