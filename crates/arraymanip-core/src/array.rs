//! An exchange is a rotation, so the elements never move. They stay at their original *positions*
//! on a ring, and only the position of index 0 changes:
//!
//! ```text
//! position   0 1 2 3 4
//! element    1 2 3 4 5      after `exchange(2)`, start = 3
//! index      2 3 4 0 1
//! ```

use std::{fmt, hash, vec};

use crate::{
    Error, Iter, Matching, Parity,
    elements::Elements,
    extreme::{Extreme, ExtremeBuilder},
};

/// A fixed set of integers that rotates, indexed by parity.
///
/// Build one with [`From`] or [`FromIterator`]. Equality compares the elements in their current
/// order.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<i32>", into = "Vec<i32>"))]
pub struct Array {
    elements: Elements,
    /// Indexed by `End`, and then by parity.
    extremes: [[Extreme; 2]; 2],
    start: usize,
    /// The number of elements of each parity before `start`.
    before_start: [usize; 2],
}

impl Array {
    /// Creates an array with no elements.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts the array after `index` and swaps the two parts. O(1).
    ///
    /// Returns `false` if `index` is the last, which leaves nothing to swap.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidIndex`] if no element has this index.
    #[inline]
    #[doc(alias = "rotate_left")]
    pub fn exchange(&mut self, index: usize) -> Result<bool, Error> {
        if index >= self.len() {
            return Err(Error::InvalidIndex { index: index as i128, len: self.len() });
        }
        self.start = self.position(index + 1);
        self.before_start = self.elements.counts_before(self.start);
        Ok(index + 1 < self.len())
    }

    /// The index of the largest element of a parity, the rightmost among equals. O(1).
    ///
    /// ```
    /// # use arraymanip_core::{Array, Parity};
    /// let array = Array::from_iter([7, 3, 7, 1]);
    /// assert_eq!(array.max_index(Parity::Odd), Some(2));
    /// assert_eq!(array.max_index(Parity::Even), None);
    /// ```
    #[inline]
    pub fn max_index(&self, parity: Parity) -> Option<usize> {
        self.find_extreme(End::High, parity)
    }

    /// The index of the smallest element of a parity, the rightmost among equals. O(1).
    #[inline]
    pub fn min_index(&self, parity: Parity) -> Option<usize> {
        self.find_extreme(End::Low, parity)
    }

    /// The first `count` elements of a parity, or as many as there are. O(1), and O(1) for each.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidCount`] if `count` exceeds the length of the whole array.
    #[inline]
    pub fn first(&self, count: usize, parity: Parity) -> Result<Matching<'_>, Error> {
        self.take(End::Low, count, parity)
    }

    /// The last `count` elements of a parity in array order, or as many as there are. O(1), and
    /// O(1) for each.
    ///
    /// ```
    /// # use arraymanip_core::{Array, Parity};
    /// let array = Array::from_iter([1, 8, 2, 3, 5]);
    /// assert!(array.last(2, Parity::Odd)?.eq([3, 5]));
    /// assert!(array.last(5, Parity::Even)?.eq([8, 2]));
    /// # Ok::<(), arraymanip_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidCount`] if `count` exceeds the length of the whole array.
    #[inline]
    pub fn last(&self, count: usize, parity: Parity) -> Result<Matching<'_>, Error> {
        self.take(End::High, count, parity)
    }

    /// The element at an index. O(1).
    pub fn get(&self, index: usize) -> Option<i32> {
        self.iter().nth(index)
    }

    /// Every element, in order. O(1) for each.
    pub fn iter(&self) -> Iter<'_> {
        Iter::new(&self.elements, self.start)
    }

    /// The number of elements. O(1).
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether there are no elements. O(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn position(&self, index: usize) -> usize {
        self.elements.wrap(self.start + index)
    }

    #[inline]
    pub(crate) fn find_extreme(&self, end: End, parity: Parity) -> Option<usize> {
        let position = self.extremes[end as usize][parity as usize].find_last_from(self.start)?;
        Some(self.elements.wrap(position + self.len() - self.start))
    }

    #[inline]
    pub(crate) fn take(
        &self,
        end: End,
        count: usize,
        parity: Parity,
    ) -> Result<Matching<'_>, Error> {
        if count > self.len() {
            return Err(Error::InvalidCount { count: count as i128, len: self.len() });
        }
        let ring = self.elements.of(parity);
        let count = count.min(ring.len());
        // `last` skips all but `count` elements. Multiplying by 0 or 1 avoids an unpredictable
        // branch.
        let skipped = end as usize * (ring.len() - count);
        let from = self.before_start[parity as usize] + skipped;
        let from = if from < ring.len() { from } else { from - ring.len() };
        // The result may wrap around the end of the ring.
        let (tail, head) = ring.split_at(from);
        let head = &head[..count.min(head.len())];
        Ok(Matching::new(head, &tail[..count - head.len()]))
    }
}

/// One end of the elements of a parity, by value or by index.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Low = 0,
    High = 1,
}

impl FromIterator<i32> for Array {
    fn from_iter<I: IntoIterator<Item = i32>>(values: I) -> Self {
        let mut elements = Elements::default();
        // One for each parity.
        let mut largest = [ExtremeBuilder::new(), ExtremeBuilder::new()];
        let mut smallest = [ExtremeBuilder::new(), ExtremeBuilder::new()];
        values.into_iter().for_each(|value| {
            let (position, parity) = (elements.len(), Parity::of(value) as usize);
            largest[parity].push(position, value);
            // `!` reverses the order as `-` does, and cannot overflow.
            smallest[parity].push(position, !value);
            elements.push(value);
        });
        let extremes =
            [smallest, largest].map(|both| both.map(|builder| builder.finish(elements.len())));
        Self { elements, extremes, ..Self::default() }
    }
}

impl<const N: usize> From<[i32; N]> for Array {
    fn from(values: [i32; N]) -> Self {
        Self::from_iter(values)
    }
}

impl From<Vec<i32>> for Array {
    fn from(values: Vec<i32>) -> Self {
        Self::from_iter(values)
    }
}

impl From<Array> for Vec<i32> {
    fn from(array: Array) -> Self {
        array.iter().to_vec()
    }
}

impl IntoIterator for Array {
    type Item = i32;
    type IntoIter = vec::IntoIter<i32>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from(self).into_iter()
    }
}

impl<'a> IntoIterator for &'a Array {
    type Item = i32;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        self.iter() == other.iter()
    }
}

impl Eq for Array {}

impl hash::Hash for Array {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.iter().for_each(|value| state.write_i32(value));
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}
