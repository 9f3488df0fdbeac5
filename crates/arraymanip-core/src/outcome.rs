use crate::{Iter, Matching};

/// The result of a [`Command`](crate::Command). It may borrow the array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    /// The two parts were swapped.
    Changed,
    /// The index was the last, so there was nothing to swap.
    Unchanged,
    /// The index of the largest or smallest element, if any has the parity.
    Index(Option<usize>),
    /// The first or last elements of a parity.
    Matching(Matching<'a>),
    /// Every element.
    All(Iter<'a>),
}

/// An [`Outcome`] that owns its data, and so can be stored or sent to another thread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum OwnedOutcome {
    /// The two parts were swapped.
    Changed,
    /// The index was the last, so there was nothing to swap.
    Unchanged,
    /// The index of the largest or smallest element, if any has the parity.
    Index(Option<usize>),
    /// The first or last elements of a parity.
    Matching(Vec<i32>),
    /// Every element.
    All(Vec<i32>),
}

impl Outcome<'_> {
    /// Copies the borrowed data. O(answer).
    pub fn into_owned(self) -> OwnedOutcome {
        match self {
            Self::Changed => OwnedOutcome::Changed,
            Self::Unchanged => OwnedOutcome::Unchanged,
            Self::Index(index) => OwnedOutcome::Index(index),
            Self::Matching(elements) => OwnedOutcome::Matching(elements.to_vec()),
            Self::All(elements) => OwnedOutcome::All(elements.to_vec()),
        }
    }
}
