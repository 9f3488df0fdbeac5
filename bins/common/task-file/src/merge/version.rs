//! One list of a merge, decoded once.

use std::path::Path;

use line_syntax::Diagnostic;
use state_file::Document;
use taskmgr_core::TaskManager;

use crate::{
    list::{FORMAT, TaskList},
    text_edits::set_sync_line,
};

/// A valid task list in the current format, without its `synced` line.
#[derive(Debug)]
pub struct ListVersion<'a> {
    pub(super) document: Document<'a>,
    list: TaskList,
}

impl<'a> ListVersion<'a> {
    /// Decodes `document`, which may have any format.
    ///
    /// # Errors
    ///
    /// If `document` is malformed.
    pub fn decode(document: &Document<'a>) -> Result<Self, Diagnostic> {
        Self::decode_at(document.path(), document)
    }

    fn decode_at(path: &'a Path, document: &Document<'_>) -> Result<Self, Diagnostic> {
        // Decoding comes first, so that an error has the line numbers of the original.
        let list = TaskList::decode(document)?;
        let document = Document::from_text(path, FORMAT, set_sync_line(document, None)?)?;
        Ok(Self { document, list })
    }

    /// Decodes `bytes`, the contents of the file at `path`.
    ///
    /// # Errors
    ///
    /// If `bytes` is not a valid task list.
    pub fn parse(path: &'a Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::decode_at(path, &Document::new(path, FORMAT, bytes)?)
    }

    /// The tasks.
    pub fn tasks(&self) -> &TaskManager {
        &self.list.manager
    }

    /// The text of the list. It is empty if the file is missing or blank.
    pub fn text(&self) -> &str {
        self.document.text()
    }
}
