use std::{collections::btree_map::Values, fmt, hash, iter::Copied, mem, slice, vec};

use crate::{Error, Incomplete, Status, caches::Caches};

/// The hours of a completed task and of a dropped task.
pub(crate) const COMPLETED: i32 = 0;
pub(crate) const DROPPED: i32 = -1;

/// A list of tasks, each stored as the hours that it still needs.
///
/// Tasks are never removed, so an index always names the same task.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<i32>", into = "Vec<i32>"))]
pub struct Planner {
    hours: Vec<i32>,
    // Running totals over `hours`. The remaining tasks are the dropped ones.
    completed: usize,
    incomplete: usize,
    caches: Caches,
}

impl Planner {
    /// Creates a planner with no tasks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends a task and returns its index, at the amortised cost of [`change`](Self::change).
    #[inline]
    pub fn add(&mut self, hours: i32) -> usize {
        self.increment_counts(hours);
        self.update_caches(self.len(), 0, hours);
        self.hours.push(hours);
        self.hours.len() - 1
    }

    /// Sets a task's hours, whatever its status, and returns whether they changed.
    ///
    /// O(1), or O(log n) while [`incomplete`](Self::incomplete) maintains its sparse index.
    ///
    /// ```
    /// # use planner_core::{Planner, Status};
    /// let mut planner = Planner::from_iter([-1, 2]);
    /// assert_eq!(planner.change(0, 4), Ok(true));
    /// assert_eq!(planner.change(1, 2), Ok(false));
    /// assert_eq!(planner.count(Status::Incomplete), 2);
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidIndex`] if the task does not exist.
    #[inline]
    #[doc(alias = "set")]
    pub fn change(&mut self, index: usize, hours: i32) -> Result<bool, Error> {
        let missing = Error::InvalidIndex { index: index as i128, len: self.len() };
        let before = mem::replace(self.hours.get_mut(index).ok_or(missing)?, hours);
        self.decrement_counts(before);
        self.increment_counts(hours);
        self.update_caches(index, before, hours);
        Ok(before != hours)
    }

    /// Sets the hours of the task at `index` to 0, and returns whether they changed.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidIndex`] if the task does not exist.
    #[inline]
    pub fn complete(&mut self, index: usize) -> Result<bool, Error> {
        self.change(index, COMPLETED)
    }

    /// Sets the hours of the task at `index` to -1, and returns whether they changed.
    ///
    /// ```
    /// # use planner_core::Planner;
    /// let mut planner = Box::new(Planner::from([3]));
    /// assert_eq!(planner.drop_task(0), Ok(true));
    /// assert_eq!(planner.hours(), [-1]);
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidIndex`] if the task does not exist.
    #[inline]
    pub fn drop_task(&mut self, index: usize) -> Result<bool, Error> {
        self.change(index, DROPPED)
    }

    /// The number of tasks with this status. O(1).
    #[inline]
    pub fn count(&self, status: Status) -> usize {
        let dropped = self.len() - self.completed - self.incomplete;
        [self.completed, self.incomplete, dropped][status as usize]
    }

    /// The hours of the incomplete tasks, in order. O(answer), amortised.
    ///
    /// ```
    /// # use planner_core::Planner;
    /// let planner = Planner::from_iter([3, 0, -1, 2]);
    /// assert!(planner.incomplete().eq([3, 2]));
    /// ```
    pub fn incomplete(&self) -> Incomplete<'_> {
        match self.caches.sparse_index(&self.hours, self.incomplete) {
            Some(indexed) => Incomplete { hours: [].iter(), indexed, len: self.incomplete },
            None => Incomplete {
                hours: self.hours.iter(),
                indexed: Values::default(),
                len: self.incomplete,
            },
        }
    }

    /// The hours that the incomplete tasks need together. O(1), amortised.
    ///
    /// ```
    /// # use planner_core::Planner;
    /// assert_eq!(Planner::from_iter([i32::MAX, -1, 0, 1]).hours_left(), 1 << 31);
    /// ```
    #[doc(alias = "remaining_hours")]
    pub fn hours_left(&self) -> i64 {
        self.caches.hours_left(&self.hours)
    }

    /// The hours of the task at an index. O(1).
    ///
    /// ```
    /// # use planner_core::Planner;
    /// let planner = Planner::from([3, 0]);
    /// assert_eq!((planner.get(1), planner.get(2)), (Some(0), None));
    /// ```
    pub fn get(&self, index: usize) -> Option<i32> {
        self.hours.get(index).copied()
    }

    /// The hours of every task, by index. O(1).
    pub fn hours(&self) -> &[i32] {
        &self.hours
    }

    /// The hours of every task, in order. O(1) for each.
    pub fn iter(&self) -> Copied<slice::Iter<'_, i32>> {
        self.hours.iter().copied()
    }

    /// The number of tasks, whatever their status. O(1).
    pub fn len(&self) -> usize {
        self.hours.len()
    }

    /// Whether there are no tasks. O(1).
    pub fn is_empty(&self) -> bool {
        self.hours.is_empty()
    }

    #[inline]
    fn update_caches(&mut self, index: usize, before: i32, after: i32) {
        if self.caches.are_in_use() {
            self.caches.update(index, before, after, self.hours.len());
        }
    }

    // Branchless, because a `match` on the status would stall on the load of the task.
    fn increment_counts(&mut self, hours: i32) {
        self.completed += usize::from(hours == 0);
        self.incomplete += usize::from(hours > 0);
    }

    fn decrement_counts(&mut self, hours: i32) {
        self.completed -= usize::from(hours == 0);
        self.incomplete -= usize::from(hours > 0);
    }
}

impl PartialEq for Planner {
    fn eq(&self, other: &Self) -> bool {
        self.hours == other.hours
    }
}

impl Eq for Planner {}

impl hash::Hash for Planner {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.hours.hash(state);
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hours.fmt(f)
    }
}

impl Extend<i32> for Planner {
    fn extend<I: IntoIterator<Item = i32>>(&mut self, hours: I) {
        let added = Vec::from_iter(hours);
        for &hours in &added {
            self.increment_counts(hours);
        }
        let old_len = self.len();
        self.hours.extend(&added);
        if self.caches.are_in_use() {
            for (index, hours) in (old_len..).zip(added) {
                self.update_caches(index, 0, hours);
            }
        }
    }
}

impl FromIterator<i32> for Planner {
    fn from_iter<I: IntoIterator<Item = i32>>(hours: I) -> Self {
        Vec::from_iter(hours).into()
    }
}

impl From<Vec<i32>> for Planner {
    fn from(hours: Vec<i32>) -> Self {
        let mut planner = Self::new();
        for &hours in &hours {
            planner.increment_counts(hours);
        }
        Self { hours, ..planner }
    }
}

impl<const N: usize> From<[i32; N]> for Planner {
    fn from(hours: [i32; N]) -> Self {
        Vec::from(hours).into()
    }
}

impl From<Planner> for Vec<i32> {
    fn from(planner: Planner) -> Self {
        planner.hours
    }
}

impl IntoIterator for Planner {
    type Item = i32;
    type IntoIter = vec::IntoIter<i32>;

    fn into_iter(self) -> Self::IntoIter {
        self.hours.into_iter()
    }
}

impl<'a> IntoIterator for &'a Planner {
    type Item = i32;
    type IntoIter = Copied<slice::Iter<'a, i32>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
