//! Lazily computed aggregates. A change updates only those that have been requested.

use std::{
    collections::{BTreeMap, btree_map::Values},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// The sparse index is built if fewer than 1 in `BUILD_SPARSITY` tasks is incomplete.
const BUILD_SPARSITY: usize = 64;
/// The index is dropped at twice the density at which it is built, which amortises each build.
const DROP_SPARSITY: usize = BUILD_SPARSITY / 2;

#[derive(Default)]
pub(crate) struct Caches {
    /// Whether either cache may be initialized. One flag is faster to check than two `OnceLock`s.
    are_in_use: AtomicBool,
    hours_left: OnceLock<i64>,
    /// The hours of the incomplete tasks by index, so that a sparse listing needs no scan.
    sparse_index: OnceLock<BTreeMap<usize, i32>>,
}

impl Caches {
    pub(crate) fn hours_left(&self, hours: &[i32]) -> i64 {
        *self.hours_left.get_or_init(|| {
            self.are_in_use.store(true, Relaxed);
            hours.iter().copied().map(clamp_hours).fold(0, i64::wrapping_add)
        })
    }

    /// Returns the hours of the `incomplete` tasks, or `None` if they are dense enough for a scan.
    pub(crate) fn sparse_index(
        &self,
        hours: &[i32],
        incomplete: usize,
    ) -> Option<Values<'_, usize, i32>> {
        let build = || {
            self.are_in_use.store(true, Relaxed);
            hours.iter().copied().enumerate().filter(|&(_, hours)| hours > 0).collect()
        };
        (incomplete < hours.len() / BUILD_SPARSITY)
            .then(|| self.sparse_index.get_or_init(build).values())
    }

    #[inline]
    pub(crate) fn are_in_use(&mut self) -> bool {
        *self.are_in_use.get_mut()
    }

    /// Records that the task at `index` changed from `before` to `after`, in a planner of `len`
    /// tasks.
    #[cold]
    pub(crate) fn update(&mut self, index: usize, before: i32, after: i32, len: usize) {
        if let Some(total) = self.hours_left.get_mut() {
            *total = total.wrapping_add(clamp_hours(after) - clamp_hours(before));
        }
        let Some(sparse_index) = self.sparse_index.get_mut() else { return };
        if sparse_index.len() > len / DROP_SPARSITY {
            self.sparse_index.take();
        } else if after > 0 {
            sparse_index.insert(index, after);
        } else {
            sparse_index.remove(&index);
        }
    }
}

/// A clone has empty caches.
impl Clone for Caches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

fn clamp_hours(hours: i32) -> i64 {
    hours.max(0).into()
}
