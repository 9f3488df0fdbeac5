use std::{fmt, iter::FusedIterator, slice};

/// Every element in order, from [`Array::iter`](crate::Array::iter).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a>([slice::Iter<'a, i32>; 2]);

/// Elements of one parity in order, from [`Array::first`](crate::Array::first) and
/// [`Array::last`](crate::Array::last).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Matching<'a>([slice::Iter<'a, i32>; 2]);

/// Implements an iterator over two slices, which compares and prints as its remaining elements.
macro_rules! impl_ring_iterator {
    ($iterator:ident) => {
        impl<'a> $iterator<'a> {
            pub(crate) fn new(head: &'a [i32], tail: &'a [i32]) -> Self {
                Self([head.iter(), tail.iter()])
            }

            pub(crate) fn to_vec(&self) -> Vec<i32> {
                self.0.each_ref().map(slice::Iter::as_slice).concat()
            }
        }

        impl Iterator for $iterator<'_> {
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

        impl DoubleEndedIterator for $iterator<'_> {
            fn next_back(&mut self) -> Option<i32> {
                let [head, tail] = &mut self.0;
                tail.next_back().or_else(|| head.next_back()).copied()
            }
        }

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

impl_ring_iterator!(Iter);
impl_ring_iterator!(Matching);
