use std::{fmt, iter::FusedIterator, ops::Range, slice};

use crate::elements::Elements;

/// Every element in order, from [`Array::iter`](crate::Array::iter).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a> {
    elements: &'a Elements,
    /// Positions in `start..start + len`, taken modulo `len`.
    positions: Range<usize>,
}

impl<'a> Iter<'a> {
    pub(crate) fn new(elements: &'a Elements, start: usize) -> Self {
        Self { elements, positions: start..start + elements.len() }
    }

    pub(crate) fn to_vec(&self) -> Vec<i32> {
        let mut values = Vec::with_capacity(self.len());
        for part in self.split_at_wrap() {
            values.extend(self.elements.iter_range(part));
        }
        values
    }

    /// Returns the remaining positions before and after the end of the ring.
    fn split_at_wrap(&self) -> [Range<usize>; 2] {
        let (Range { start, end }, len) = (self.positions.clone(), self.elements.len());
        [start.min(len)..end.min(len), start.saturating_sub(len)..end.saturating_sub(len)]
    }

    #[inline]
    fn get_element(&self, position: usize) -> i32 {
        self.elements.get(self.elements.wrap(position))
    }
}

impl Iterator for Iter<'_> {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<i32> {
        self.positions.nth(n).map(|position| self.get_element(position))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }

    // Avoids the rank query that `next` needs for each element.
    #[inline]
    fn fold<B, F: FnMut(B, i32) -> B>(self, init: B, f: F) -> B {
        let parts = self.split_at_wrap().into_iter();
        parts.flat_map(|part| self.elements.iter_range(part)).fold(init, f)
    }
}

impl DoubleEndedIterator for Iter<'_> {
    fn next_back(&mut self) -> Option<i32> {
        self.positions.next_back().map(|position| self.get_element(position))
    }
}

/// Elements of one parity in order, from [`Array::first`](crate::Array::first) and
/// [`Array::last`](crate::Array::last).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Matching<'a>([slice::Iter<'a, i32>; 2]);

impl<'a> Matching<'a> {
    pub(crate) fn new(head: &'a [i32], tail: &'a [i32]) -> Self {
        Self([head.iter(), tail.iter()])
    }

    pub(crate) fn to_vec(&self) -> Vec<i32> {
        self.0.each_ref().map(slice::Iter::as_slice).concat()
    }
}

impl Iterator for Matching<'_> {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        let [head, tail] = &mut self.0;
        head.next().or_else(|| tail.next()).copied()
    }

    fn nth(&mut self, n: usize) -> Option<i32> {
        let [head, tail] = &mut self.0;
        let head_len = head.len();
        head.nth(n).or_else(|| tail.nth(n - head_len)).copied()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.iter().map(ExactSizeIterator::len).sum();
        (len, Some(len))
    }

    // Plain loops, into which the compiler inlines `f`.
    #[inline(always)]
    fn fold<B, F: FnMut(B, i32) -> B>(self, mut acc: B, mut f: F) -> B {
        for part in self.0 {
            for &value in part {
                acc = f(acc, value);
            }
        }
        acc
    }
}

impl DoubleEndedIterator for Matching<'_> {
    fn next_back(&mut self) -> Option<i32> {
        let [head, tail] = &mut self.0;
        tail.next_back().or_else(|| head.next_back()).copied()
    }
}

/// Makes an iterator compare and print as the list of its remaining elements.
macro_rules! impl_list_traits {
    ($iterator:ident) => {
        impl ExactSizeIterator for $iterator<'_> {}

        impl FusedIterator for $iterator<'_> {}

        impl PartialEq for $iterator<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.clone().eq(other.clone())
            }
        }

        impl Eq for $iterator<'_> {}

        impl fmt::Debug for $iterator<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    };
}

impl_list_traits!(Iter);
impl_list_traits!(Matching);
