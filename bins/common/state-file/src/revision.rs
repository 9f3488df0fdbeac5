//! Line edits to a state file. All other bytes are preserved.

use std::ops::Range;

use line_syntax::{Diagnostic, Line};

use crate::document::Document;

/// Edits to the lines of a [`Document`]. Each line can be edited once.
#[derive(Debug)]
pub struct Revision<'a> {
    document: &'a Document<'a>,
    /// Each byte range to replace, with its replacement.
    edits: Vec<(Range<usize>, String)>,
    /// The lines to append, each with its line break.
    appended: String,
    /// The line break of the file's first line.
    line_break: &'static str,
}

impl Document<'_> {
    /// Returns the text with the edits that `edit` records, and the current format's header.
    ///
    /// # Errors
    ///
    /// The error from `edit`.
    pub fn revise(
        &self,
        edit: impl FnOnce(&mut Revision<'_>) -> Result<(), Diagnostic>,
    ) -> Result<String, Diagnostic> {
        let mut revision = Revision::new(self);
        edit(&mut revision).map_err(|diagnostic| diagnostic.with_note("nothing was saved"))?;
        Ok(revision.apply_edits())
    }

    /// The line break of the first line: CRLF or LF.
    pub fn line_break(&self) -> &'static str {
        find_line_break(self.text()).unwrap_or("\n")
    }
}

impl<'a> Revision<'a> {
    /// Creates an empty revision. For format 1, it removes the command log and keeps the comments.
    fn new(document: &'a Document<'a>) -> Self {
        let line_break = document.line_break();
        let mut revision =
            Self { document, edits: Vec::new(), appended: String::new(), line_break };
        if document.is_format_1() {
            document.lines().for_each(|line| revision.remove(line));
        }
        revision
    }

    /// The document being edited.
    pub fn document(&self) -> &'a Document<'a> {
        self.document
    }

    /// The content lines that can be edited.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let is_log = self.document.is_format_1();
        self.document.lines().filter(move |_| !is_log)
    }

    /// Replaces `line` with `text`, which may have several lines.
    pub fn replace(&mut self, line: Line<'a>, text: &str) {
        let range = self.document.find_range(line.text());
        let line_break = find_line_break(&self.document.text()[range.end..]);
        self.edits.push((range.into(), text.replace('\n', line_break.unwrap_or(self.line_break))));
    }

    /// Removes `line`, with its indentation and its line break.
    pub fn remove(&mut self, line: Line<'a>) {
        let text = self.document.text();
        let range = self.document.find_range(line.text());
        let start = text[..range.start].rfind('\n').map_or(0, |offset| offset + 1);
        let end = text[range.end..].find('\n').map_or(text.len(), |len| range.end + len + 1);
        self.edits.push((start..end, String::new()));
    }

    /// Appends `line` to the file.
    pub fn append(&mut self, line: &str) {
        self.appended.extend([line, self.line_break]);
    }

    /// Replaces the first content line with `text`, or appends `text` if there is none.
    pub fn set_only_line(&mut self, text: &str) {
        match self.lines().next() {
            Some(line) => self.replace(line, text),
            None => self.append(text),
        }
    }

    fn apply_edits(mut self) -> String {
        let (original, format) = (self.document.text(), self.document.format);
        if self.document.version != Some(format.version) {
            let range = match self.document.header_line() {
                Some(line) => self.document.find_range(line).into(),
                None => 0..original.len(),
            };
            self.edits.push((range, format.format_header()));
        }
        self.edits.sort_by_key(|(range, _)| range.start);

        let added_len: usize = self.edits.iter().map(|(_, text)| text.len()).sum();
        let mut text = String::with_capacity(original.len() + added_len + self.appended.len());
        let mut copied_len = 0;
        for (range, replacement) in &self.edits {
            text.extend([&original[copied_len..range.start], replacement]);
            copied_len = range.end;
        }
        text.push_str(&original[copied_len..]);
        if !self.appended.is_empty() && !text.ends_with('\n') {
            text.push_str(self.line_break);
        }
        text + &self.appended
    }
}

fn find_line_break(text: &str) -> Option<&'static str> {
    let (line, _) = text.split_once('\n')?;
    Some(if line.ends_with('\r') { "\r\n" } else { "\n" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Format;

    #[test]
    fn revise_preserves_unedited_bytes_and_line_breaks() {
        let bytes = b"# a state, format 2\r\n  one \r\n# note\r\ntwo\r\nthree";
        let document = Document::new("list".as_ref(), Format::new("a"), bytes).unwrap();
        let text = document.revise(|revision| {
            let lines: Vec<_> = revision.lines().collect();
            revision.replace(lines[0], "1\n2");
            revision.remove(lines[1]);
            revision.append("four");
            Ok(())
        });
        assert_eq!(
            text.unwrap(),
            "# a state, format 2\r\n  1\r\n2 \r\n# note\r\nthree\r\nfour\r\n"
        );
    }
}
