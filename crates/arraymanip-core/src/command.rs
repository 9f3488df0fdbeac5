use crate::{Array, Error, Outcome, Parity, array::End};

/// An operation on an [`Array`], as data.
///
/// Indexes and counts are signed because they are parsed from input. A negative one is an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Command {
    /// See [`Array::exchange`].
    Exchange {
        /// The index to cut after.
        index: i64,
    },
    /// See [`Array::max_index`].
    Max(Parity),
    /// See [`Array::min_index`].
    Min(Parity),
    /// See [`Array::first`].
    First {
        /// How many elements to take, at most.
        count: i64,
        /// Which elements to take.
        parity: Parity,
    },
    /// See [`Array::last`].
    Last {
        /// How many elements to take, at most.
        count: i64,
        /// Which elements to take.
        parity: Parity,
    },
    /// See [`Array::iter`].
    Show,
}

impl Command {
    /// Whether the command is read-only.
    pub const fn is_query(&self) -> bool {
        match self {
            Self::Exchange { .. } => false,
            Self::Max(_) | Self::Min(_) | Self::First { .. } | Self::Last { .. } | Self::Show => {
                true
            }
        }
    }
}

impl Array {
    /// Runs a command, at the cost of the method that it names.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidIndex`] or [`Error::InvalidCount`] if the command's argument is out of range.
    #[inline(always)]
    pub fn apply(&mut self, command: Command) -> Result<Outcome<'_>, Error> {
        // Tested first for the reason that `query` gives.
        if matches!(command, Command::Max(_) | Command::Min(_)) {
            return self.query(command);
        }
        let len = self.len();
        let Command::Exchange { index } = command else { return self.query(command) };
        let index =
            usize::try_from(index).map_err(|_| Error::InvalidIndex { index: index.into(), len })?;
        Ok(if self.exchange(index)? { Outcome::Changed } else { Outcome::Unchanged })
    }

    /// Runs a read-only command through a shared reference, such as a read lock's guard.
    ///
    /// # Errors
    ///
    /// [`Error::NotAQuery`] if `command` would change the array, and [`Error::InvalidCount`] if its
    /// count is out of range.
    #[inline(always)]
    pub fn query(&self, command: Command) -> Result<Outcome<'_>, Error> {
        // The next command is unpredictable. A mispredicted `if` costs less than a mispredicted
        // jump table, and commands that share code save one branch.
        if let Command::Max(parity) | Command::Min(parity) = command {
            let end = if matches!(command, Command::Max(_)) { End::High } else { End::Low };
            return Ok(Outcome::Index(self.find_extreme(end, parity)));
        }
        if let Command::First { count, parity } | Command::Last { count, parity } = command {
            let count = usize::try_from(count)
                .map_err(|_| Error::InvalidCount { count: count.into(), len: self.len() })?;
            let end = if matches!(command, Command::Last { .. }) { End::High } else { End::Low };
            return Ok(Outcome::Matching(self.take(end, count, parity)?));
        }
        std::hint::cold_path();
        match command {
            Command::Show => Ok(Outcome::All(self.iter())),
            Command::Exchange { .. } => Err(Error::NotAQuery),
            Command::Max(_) | Command::Min(_) | Command::First { .. } | Command::Last { .. } => {
                unreachable!("handled above")
            }
        }
    }
}
