use std::{fmt, str::FromStr};

/// An identifier that a task keeps across lists and machines, written as a UUID.
///
/// The manager only stores it: it neither generates uids nor checks that they are unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "Uuid")]
pub struct Uid(u128);

/// The error for a string that is not a [`Uid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a UUID: 8, 4, 4, 4 and 12 hexadecimal digits, joined by hyphens")]
pub struct ParseUidError;

impl Uid {
    /// Creates a uid from the 128 bits of a UUID.
    pub const fn new(bits: u128) -> Self {
        Self(bits)
    }

    /// The 128 bits of the uid.
    pub const fn get(self) -> u128 {
        self.0
    }
}

impl FromStr for Uid {
    type Err = ParseUidError;

    fn from_str(text: &str) -> Result<Self, ParseUidError> {
        let bytes: &[u8; 36] = text.as_bytes().as_array().ok_or(ParseUidError)?;
        let mut bits = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            if matches!(index, 8 | 13 | 18 | 23) {
                (byte == b'-').ok_or(ParseUidError)?;
            } else {
                bits = bits << 4 | u128::from(char::from(byte).to_digit(16).ok_or(ParseUidError)?);
            }
        }
        Ok(Self(bits))
    }
}

impl fmt::Display for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:032x}", self.0);
        let groups = [0..8, 8..12, 12..16, 16..20, 20..32].map(|range| &digits[range]);
        f.pad(&groups.join("-"))
    }
}
