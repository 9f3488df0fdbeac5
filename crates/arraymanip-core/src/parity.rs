use std::{fmt, str::FromStr};

/// Even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Parity {
    /// Divisible by two, as 0 is.
    Even = 0,
    /// Not divisible by two.
    Odd = 1,
}

impl Parity {
    /// The parity of a number.
    ///
    /// ```
    /// # use arraymanip_core::Parity;
    /// assert_eq!(Parity::of(-3), Parity::Odd);
    /// ```
    pub const fn of(value: i32) -> Self {
        if value % 2 == 0 { Self::Even } else { Self::Odd }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Odd => "odd",
        }
    }
}

/// The error for a string that does not name a [`Parity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected the parity `even` or `odd`")]
pub struct ParseParityError;

/// Writes `even` or `odd`.
impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses `even` or `odd`, in any letter case.
impl FromStr for Parity {
    type Err = ParseParityError;

    fn from_str(text: &str) -> Result<Self, ParseParityError> {
        let mut parities = [Self::Even, Self::Odd].into_iter();
        parities.find(|parity| text.eq_ignore_ascii_case(parity.name())).ok_or(ParseParityError)
    }
}
