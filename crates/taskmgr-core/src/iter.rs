use std::{iter::FusedIterator, slice, vec};

use crate::{Task, slot::Slot};

/// Borrowed tasks in id order, from [`TaskManager::iter`](crate::TaskManager::iter).
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a> {
    pub(crate) slots: slice::Iter<'a, Slot>,
    pub(crate) len: usize,
}

/// Owned tasks in id order, from a [`TaskManager`](crate::TaskManager)'s `into_iter`.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct IntoIter {
    pub(crate) slots: vec::IntoIter<Slot>,
    pub(crate) len: usize,
}

/// Implements the iterator traits for a type that yields the `len` tasks in `slots`.
macro_rules! impl_task_iterator {
    ($iterator:ident $(<$life:lifetime>)?, $item:ty, $task:path) => {
        impl$(<$life>)? Iterator for $iterator$(<$life>)? {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.len = self.len.checked_sub(1)?;
                self.slots.find_map($task)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.len, Some(self.len))
            }
        }

        impl$(<$life>)? DoubleEndedIterator for $iterator$(<$life>)? {
            fn next_back(&mut self) -> Option<$item> {
                self.len = self.len.checked_sub(1)?;
                self.slots.by_ref().rev().find_map($task)
            }
        }

        impl$(<$life>)? ExactSizeIterator for $iterator$(<$life>)? {}

        impl$(<$life>)? FusedIterator for $iterator$(<$life>)? {}
    };
}

impl_task_iterator!(Iter<'a>, &'a Task, Slot::task);
impl_task_iterator!(IntoIter, Task, Slot::into_task);
