//! A sorted list stored as short runs, so that a write moves few items and a read is nearly
//! sequential.
//!
//! ```text
//! [a b c] [e f] [h i]    insert g    [a b c] [e f g] [h i]
//! ```

use std::{mem, slice};

/// Maximum run length. A longer run is split in two.
const MAX_RUN: usize = 128;

#[derive(Clone)]
pub(crate) struct Sorted<T> {
    /// There is always a first run, and only it may be empty.
    runs: Vec<Vec<T>>,
    /// The lower bound of each run after the first, stored contiguously for a cache-friendly
    /// search.
    bounds: Vec<T>,
}

impl<T: Ord + Copy> Sorted<T> {
    /// Creates a list from `items`, which must be sorted.
    pub(crate) fn new(items: &[T]) -> Self {
        let mut runs: Vec<_> = items.chunks(MAX_RUN / 2).map(<[T]>::to_vec).collect();
        if runs.is_empty() {
            runs.push(Vec::new());
        }
        Self { bounds: runs[1..].iter().map(|run| run[0]).collect(), runs }
    }

    pub(crate) fn insert(&mut self, item: T) {
        let (run_index, index) = self.find(item);
        let run = &mut self.runs[run_index];
        run.insert(index, item);
        if run.len() > MAX_RUN {
            let back = run.split_off(MAX_RUN / 2);
            self.bounds.insert(run_index, back[0]);
            self.runs.insert(run_index + 1, back);
        }
    }

    /// Removes `item`, which must be present.
    pub(crate) fn remove(&mut self, item: T) {
        let (run_index, index) = self.find(item);
        let run = &mut self.runs[run_index];
        run.remove(index);
        // Release unused capacity, but keep enough that a short run is not reallocated on every
        // write.
        run.shrink_to(4 * run.len() + 16);
        if run.is_empty() && run_index > 0 {
            self.bounds.remove(run_index - 1);
            self.runs.remove(run_index);
        }
    }

    /// Returns the items below `bound`, and their count.
    #[inline(always)]
    pub(crate) fn below(&self, bound: T) -> (Items<'_, T>, usize) {
        let (run_index, index) = self.find(bound);
        let (whole, part) = (&self.runs[..run_index], &self.runs[run_index][..index]);
        let items = Items { front: &[], runs: whole.iter(), back: part };
        (items, whole.iter().map(Vec::len).sum::<usize>() + index)
    }

    /// Returns the index of the run in which `item` belongs, and its index within that run.
    fn find(&self, item: T) -> (usize, usize) {
        let run_index = self.bounds.partition_point(|&bound| bound <= item);
        // A scan from the back reads what a write will move anyway, and its cache misses overlap.
        (
            run_index,
            self.runs[run_index]
                .iter()
                .rposition(|&other| other < item)
                .map_or(0, |index| index + 1),
        )
    }
}

/// Items in order: those in `front`, in each of the `runs`, and in `back`.
#[derive(Clone)]
pub(crate) struct Items<'a, T> {
    front: &'a [T],
    runs: slice::Iter<'a, Vec<T>>,
    back: &'a [T],
}

impl<'a, T> Items<'a, T> {
    /// Consumes the next contiguous slice of items.
    #[inline(always)]
    pub(crate) fn next_run(&mut self) -> Option<&'a [T]> {
        if !self.front.is_empty() {
            Some(mem::take(&mut self.front))
        } else if let Some(run) = self.runs.next() {
            Some(run)
        } else {
            (!self.back.is_empty()).then(|| mem::take(&mut self.back))
        }
    }
}

impl<'a, T> Iterator for Items<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        while self.front.is_empty() {
            self.front = self.next_run()?;
        }
        self.front.split_off_first()
    }
}

impl<T> DoubleEndedIterator for Items<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        while self.back.is_empty() {
            match self.runs.next_back() {
                Some(run) => self.back = run,
                None => return self.front.split_off_last(),
            }
        }
        self.back.split_off_last()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn sorted_matches_btree_set_across_splits_and_removals() {
        let scattered = |step: u32| (0..3001).map(move |n| n * step % 3001);
        let mut model: BTreeSet<_> = (0..3001).step_by(10).collect();
        let mut sorted = Sorted::new(&model.iter().copied().collect::<Vec<_>>());
        // Each pass inserts the absent items and removes the present ones.
        for item in scattered(7).chain(scattered(1).filter(|n| n % 10 != 0)).chain(scattered(1999))
        {
            if model.insert(item) {
                sorted.insert(item);
            } else {
                model.remove(&item);
                sorted.remove(item);
            }
            let (items, len) = sorted.below(item / 16 * 16);
            assert!(items.eq(model.range(..item / 16 * 16)));
            assert_eq!(len, model.range(..item / 16 * 16).count());
            assert!(sorted.runs.iter().all(|run| run.len() <= MAX_RUN));
        }
        assert!(sorted.below(u32::MAX).0.eq(&model));
        let (mut items, mut expected) = (sorted.below(2000).0, model.range(..2000));
        assert_eq!(items.next(), expected.next());
        assert!(items.rev().eq(expected.rev()));
    }
}
