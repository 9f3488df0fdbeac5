use crate::{
    Error, Outcome, Planner, Status,
    planner::{COMPLETED, DROPPED},
};

/// An operation on a [`Planner`], as data.
///
/// Indexes are signed because they are parsed from input. A negative index is an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Command {
    /// See [`Planner::add`].
    Add {
        /// The new task's hours.
        hours: i32,
    },
    /// See [`Planner::complete`].
    Complete {
        /// The task's index.
        index: i64,
    },
    /// See [`Planner::change`].
    Change {
        /// The task's index.
        index: i64,
        /// Its new hours.
        hours: i32,
    },
    /// See [`Planner::drop_task`].
    Drop {
        /// The task's index.
        index: i64,
    },
    /// See [`Planner::count`].
    Count(Status),
    /// See [`Planner::incomplete`].
    Incomplete,
    /// Returns a reference to the planner. O(1).
    Show,
}

impl Command {
    /// Converts `Complete` and `Drop` to the equivalent `Change`. Other commands are unchanged.
    ///
    /// With fewer variants, a long random sequence of commands mispredicts fewer branches.
    ///
    /// ```
    /// # use planner_core::Command;
    /// assert_eq!(Command::Drop { index: 2 }.as_change(), Command::Change { index: 2, hours: -1 });
    /// ```
    #[inline]
    #[must_use]
    pub const fn as_change(self) -> Self {
        match self {
            Self::Complete { index } => Self::Change { index, hours: COMPLETED },
            Self::Drop { index } => Self::Change { index, hours: DROPPED },
            other => other,
        }
    }

    /// Whether the command is read-only.
    pub const fn is_query(&self) -> bool {
        match self {
            Self::Add { .. } | Self::Complete { .. } | Self::Change { .. } | Self::Drop { .. } => {
                false
            }
            Self::Count(_) | Self::Incomplete | Self::Show => true,
        }
    }
}

impl Planner {
    /// Runs a command, at the cost of the method that it names.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidIndex`] if the command's task does not exist.
    #[inline(always)]
    pub fn apply(&mut self, command: Command) -> Result<Outcome<'_>, Error> {
        let changed = |changed| if changed { Outcome::Changed } else { Outcome::Unchanged };
        // The most frequent command is tested first: a mispredicted `if` costs less than a
        // mispredicted jump table.
        if let Command::Change { index, hours } = command
            && let Ok(index) = usize::try_from(index)
        {
            return Ok(changed(self.change(index, hours)?));
        }
        let len = self.len();
        let unsigned = |index: i64| {
            usize::try_from(index).map_err(|_| Error::InvalidIndex { index: index.into(), len })
        };
        Ok(match command {
            Command::Complete { index } => changed(self.complete(unsigned(index)?)?),
            Command::Change { index, hours } => changed(self.change(unsigned(index)?, hours)?),
            Command::Drop { index } => changed(self.drop_task(unsigned(index)?)?),
            Command::Add { hours } => Outcome::Added(self.add(hours)),
            Command::Count(_) | Command::Incomplete | Command::Show => return self.query(command),
        })
    }

    /// Runs a read-only command through a shared reference, such as a read lock's guard.
    ///
    /// # Errors
    ///
    /// [`Error::NotAQuery`] if `command` would change the planner.
    #[inline(always)]
    pub fn query(&self, command: Command) -> Result<Outcome<'_>, Error> {
        match command {
            Command::Count(status) => Ok(Outcome::Count(self.count(status))),
            Command::Incomplete => Ok(Outcome::Incomplete(self.incomplete())),
            Command::Show => Ok(Outcome::Tasks(self)),
            Command::Add { .. }
            | Command::Complete { .. }
            | Command::Change { .. }
            | Command::Drop { .. } => Err(Error::NotAQuery),
        }
    }
}
