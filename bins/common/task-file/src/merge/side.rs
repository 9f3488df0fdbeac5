//! The three lists of a merge.

use std::ops::{Index, IndexMut};

/// One of the two lists that descend from the base.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// The list whose formatting the result keeps.
    Ours,
    Theirs,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    pub(super) fn other(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }
}

/// One value for each list of a merge.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ThreeWay<T> {
    pub(super) base: T,
    pub(super) ours: T,
    pub(super) theirs: T,
}

impl<T> ThreeWay<T> {
    pub(super) fn map<U>(self, mut convert: impl FnMut(T) -> U) -> ThreeWay<U> {
        ThreeWay {
            base: convert(self.base),
            ours: convert(self.ours),
            theirs: convert(self.theirs),
        }
    }

    pub(super) fn as_ref(&self) -> ThreeWay<&T> {
        ThreeWay { base: &self.base, ours: &self.ours, theirs: &self.theirs }
    }

    /// The values of the two sides, for a rule that treats them alike.
    pub(super) fn sides(self) -> [T; 2] {
        [self.ours, self.theirs]
    }
}

impl<T> Index<Side> for ThreeWay<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }
}

impl<T> IndexMut<Side> for ThreeWay<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Ours => &mut self.ours,
            Side::Theirs => &mut self.theirs,
        }
    }
}
