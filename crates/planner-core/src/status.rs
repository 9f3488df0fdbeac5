use std::{fmt, str::FromStr};

/// The status of a task, which its hours determine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Zero hours.
    Completed = 0,
    /// Positive hours.
    Incomplete = 1,
    /// Negative hours, not only -1.
    Dropped = 2,
}

impl Status {
    /// The status of a task with these hours.
    ///
    /// ```
    /// # use planner_core::Status;
    /// assert_eq!(Status::of(-3), Status::Dropped);
    /// ```
    pub const fn of(hours: i32) -> Self {
        match hours {
            0 => Self::Completed,
            1.. => Self::Incomplete,
            ..0 => Self::Dropped,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::Incomplete => "incomplete",
            Self::Dropped => "dropped",
        }
    }
}

/// The error for a string that does not name a [`Status`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected the status `completed`, `incomplete` or `dropped`")]
pub struct ParseStatusError;

/// Writes `completed`, `incomplete` or `dropped`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses `completed`, `incomplete` or `dropped`, in any letter case.
impl FromStr for Status {
    type Err = ParseStatusError;

    fn from_str(text: &str) -> Result<Self, ParseStatusError> {
        let mut statuses = [Self::Completed, Self::Incomplete, Self::Dropped].into_iter();
        statuses.find(|status| text.eq_ignore_ascii_case(status.name())).ok_or(ParseStatusError)
    }
}
