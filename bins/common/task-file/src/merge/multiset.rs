//! A collection that counts equal items.

use std::{collections::HashMap, hash::Hash};

pub(super) struct Multiset<T>(HashMap<T, usize>);

impl<T: Eq + Hash> Multiset<T> {
    /// Removes one occurrence of `item`, and returns whether there was one.
    pub(super) fn remove(&mut self, item: &T) -> bool {
        match self.0.get_mut(item) {
            Some(count @ 1..) => {
                *count -= 1;
                true
            }
            _ => false,
        }
    }
}

impl<T: Eq + Hash> FromIterator<T> for Multiset<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut counts = HashMap::new();
        for item in items {
            *counts.entry(item).or_default() += 1;
        }
        Self(counts)
    }
}
