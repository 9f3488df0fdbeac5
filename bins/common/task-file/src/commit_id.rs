//! The name of a git commit.

use std::fmt;

/// The SHA-1 or SHA-256 id of a git commit, in lowercase hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommitId(String);

impl CommitId {
    /// Parses a complete id. Any other text is rejected, so an id is never an option or a branch.
    pub fn parse(text: &str) -> Option<Self> {
        let is_valid =
            matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_valid.then(|| Self(text.to_ascii_lowercase()))
    }

    /// The hexadecimal digits.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CommitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
