//! One list of a merge, decoded once.

use std::path::Path;

use cli_support::{Diagnostic, Document};

use crate::{
    list::{FORMAT, TaskList},
    sync_line,
};

/// A valid task list in the current format, without its `synced` line.
#[derive(Debug)]
pub struct ListVersion<'a> {
    pub(super) document: Document<'a>,
    pub(super) list: TaskList,
}

impl<'a> ListVersion<'a> {
    /// Decodes `document`, which may have any format.
    ///
    /// # Errors
    ///
    /// If `document` is malformed.
    pub fn decode(document: &Document<'a>) -> Result<Self, Diagnostic> {
        // Decoding comes first, so that an error has the line numbers of the original.
        let list = TaskList::decode(document)?;
        let document = document.with_text(sync_line::set_commit(document, None)?)?;
        Ok(Self { document, list })
    }

    /// Decodes `bytes`, the contents of the file at `path`.
    ///
    /// # Errors
    ///
    /// If `bytes` is not a valid task list.
    pub fn parse(path: &'a Path, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        Self::decode(&Document::new(path, FORMAT, bytes)?)
    }

    /// The text of the list. It is empty if the file is missing or blank.
    pub fn text(&self) -> &str {
        self.document.text()
    }
}
