//! The line that records the base of a list's next sync.
//!
//! ```text
//! synced PUSHED,FETCHED NAME
//! ```
//!
//! It is stored in the list itself, so that a restored backup also restores its base.

use std::fmt;

use line_syntax::{ParseResult, Words, escape_text, quote_argument};

use crate::commit_id::CommitId;

/// The versions of a file in a remote that a list has been merged with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyncLine {
    /// The commits, the latest first. The first may never have reached the remote.
    pub commits: Vec<CommitId>,
    /// The file's name, escaped. Format 4 does not record it.
    name: Option<String>,
}

impl SyncLine {
    /// Creates the line for the file `name`. `commits` must not be empty.
    pub fn new(commits: Vec<CommitId>, name: &str) -> Self {
        Self { commits, name: Some(escape_text(name).into()) }
    }

    /// Whether the line is about the file `name`, or `None` if it has no name.
    pub fn is_about(&self, name: &str) -> Option<bool> {
        Some(*self.name.as_ref()? == escape_text(name))
    }

    pub(crate) fn parse(words: &mut Words<'_>) -> ParseResult<Self> {
        words.next();
        let word = words.parse_word("COMMIT")?;
        let commits: Option<_> = word.as_str().split(',').map(CommitId::parse).collect();
        let commits = commits
            .ok_or_else(|| word.error("is not a commit id").with_hint("delete this line"))?;
        let name = words.parse_argument()?.map(|name| name.unquote().into());
        Ok(Self { commits, name })
    }
}

impl fmt::Display for SyncLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let commits: Vec<_> = self.commits.iter().map(CommitId::as_str).collect();
        write!(f, "synced {}", commits.join(","))?;
        match &self.name {
            Some(name) => write!(f, " {}", quote_argument(name)),
            None => Ok(()),
        }
    }
}
