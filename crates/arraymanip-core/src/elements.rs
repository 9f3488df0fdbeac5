//! The elements in their original order, partitioned by parity.
//!
//! ```text
//! position   0 1 2 3 4 5
//! element    7 4 6 3 8 5
//! is odd     1 0 0 1 0 1     evens: 4 6 8     odds: 7 3 5
//! ```
//!
//! The number of set bits before a position is its index in the list of odd elements.

use std::ops::Range;

use crate::{Parity, bitmap::Bitmap};

#[derive(Clone, Default)]
pub(crate) struct Elements {
    by_parity: [Vec<i32>; 2],
    odds: Bitmap,
}

impl Elements {
    #[inline]
    pub(crate) fn push(&mut self, value: i32) {
        let parity = Parity::of(value);
        self.odds.push(parity == Parity::Odd);
        self.by_parity[parity as usize].push(value);
    }

    pub(crate) fn len(&self) -> usize {
        self.odds.len()
    }

    /// Returns `position` modulo `len`, for a `position` below `2 * len`.
    pub(crate) fn wrap(&self, position: usize) -> usize {
        position.checked_sub(self.len()).unwrap_or(position)
    }

    pub(crate) fn of(&self, parity: Parity) -> &[i32] {
        &self.by_parity[parity as usize]
    }

    /// Counts the even and the odd elements before `position`, which may equal `len`.
    #[inline]
    pub(crate) fn counts_before(&self, position: usize) -> [usize; 2] {
        let odd_count = self.odds.count_before(position);
        [position - odd_count, odd_count]
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> i32 {
        let parity = usize::from(self.odds.is_set(position));
        self.by_parity[parity][self.counts_before(position)[parity]]
    }

    /// Iterates over the elements at `positions`, with one rank query in all.
    #[inline]
    pub(crate) fn iter_range(&self, positions: Range<usize>) -> impl Iterator<Item = i32> {
        let [mut even_index, mut odd_index] = self.counts_before(positions.start);
        positions.map(move |position| {
            // The parity is unpredictable, so both cursors advance without a branch.
            let parity = usize::from(self.odds.is_set(position));
            let value = self.by_parity[parity][if parity == 0 { even_index } else { odd_index }];
            even_index += 1 - parity;
            odd_index += parity;
            value
        })
    }
}
