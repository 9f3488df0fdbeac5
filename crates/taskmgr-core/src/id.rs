use std::{fmt, num::ParseIntError, str::FromStr};

/// The identifier of a task. A manager issues 1, 2, 3 and so on, and never the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct TaskId(i64);

impl TaskId {
    /// The highest id that a restored manager may have issued. It leaves more ids than any program
    /// could use, so that adding a task cannot overflow.
    pub const MAX_RESTORED: Self = Self(i64::MAX / 2);

    /// Creates an id from any `number`. Only a manager can tell whether a task has that id.
    pub const fn new(number: i64) -> Self {
        Self(number)
    }

    /// The id's number.
    pub const fn get(self) -> i64 {
        self.0
    }
}

impl From<TaskId> for i64 {
    fn from(id: TaskId) -> Self {
        id.0
    }
}

impl From<i64> for TaskId {
    fn from(number: i64) -> Self {
        Self(number)
    }
}

impl FromStr for TaskId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for TaskId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
