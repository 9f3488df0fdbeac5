//! The structure of a state file: a header, comments and content lines.

use std::{borrow::Cow, path::Path, range::Range};

use line_syntax::{Diagnostic, Line, decode_text, is_blank, reject_lone_cr};
use memchr::memchr_iter;

use crate::header::{Format, Header};

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// The text of a state file whose header has been validated.
#[derive(Debug)]
pub struct Document<'a> {
    path: &'a Path,
    pub(crate) format: Format,
    text: Cow<'a, str>,
    /// The line number and byte range of each line that is neither blank nor a comment.
    lines: Vec<(u64, Range<usize>)>,
    /// The format number in the header. A new file has no header.
    pub(crate) version: Option<u32>,
}

impl<'a> Document<'a> {
    /// Decodes `bytes`, the contents of the file at `path`. A blank file counts as new.
    ///
    /// # Errors
    ///
    /// If `bytes` is not valid text, has a conflict marker, or has no header that `format` allows.
    pub fn new(path: &'a Path, format: Format, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let text = decode_text(bytes).map_err(|diagnostic| diagnostic.with_path(path))?;
        Self::from_text(path, format, text)
    }

    /// Creates a document from `text`, which is already decoded.
    ///
    /// # Errors
    ///
    /// If `text` has a conflict marker, or has no header that `format` allows.
    pub fn from_text(
        path: &'a Path,
        format: Format,
        text: impl Into<Cow<'a, str>>,
    ) -> Result<Self, Diagnostic> {
        let text = text.into();
        reject_lone_cr(&text).map_err(|diagnostic| diagnostic.with_path(path))?;
        let lines = find_lines(&text);
        let mut document = Self { path, format, text, lines, version: None };
        document.reject_conflict_markers()?;
        document.version = document.check_header()?;
        Ok(document)
    }

    /// The path that diagnostics name.
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// The complete decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the file is missing or blank.
    pub fn is_new(&self) -> bool {
        self.version.is_none()
    }

    /// Whether the file has format 1, in which the lines are a log of commands.
    pub fn is_format_1(&self) -> bool {
        self.version == Some(1)
    }

    /// The lines that are neither blank nor comments.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line<'_>> {
        self.lines
            .iter()
            .map(|&(number, range)| Line::from_file(self.path, number, &self.text[range]))
    }

    fn reject_conflict_markers(&self) -> Result<(), Diagnostic> {
        for line in self.lines() {
            if CONFLICT_MARKERS.iter().any(|marker| line.text().starts_with(marker)) {
                let diagnostic = line.to_diagnostic("unresolved git conflict marker");
                return Err(diagnostic.with_note(self.format.conflict_hint));
            }
        }
        Ok(())
    }

    fn check_header(&self) -> Result<Option<u32>, Diagnostic> {
        let Format { tool, version: newest, .. } = self.format;
        let Some((header, text)) = Header::find(&self.text) else {
            let Some(first) = self.text.trim_start_matches(is_blank).lines().next() else {
                return Ok(None);
            };
            let diagnostic = self.to_line(first).to_diagnostic(format!("not a {tool} state file"));
            let expected = self.format.format_header();
            return Err(diagnostic.with_hint(format!("expected the header `{expected}`")));
        };
        let Header { tool: owner, version } = header;
        let message = if owner != tool {
            format!("this state file belongs to {owner}, not to {tool}")
        } else if !(1..=newest).contains(&version) {
            format!("the file has format {version}, and this {tool} reads 1 to {newest}")
        } else {
            return Ok(Some(version));
        };
        Err(self.to_line(text).to_diagnostic(message))
    }

    /// The header line without surrounding blanks, unless the file is new.
    pub fn header_line(&self) -> Option<&str> {
        Header::find(&self.text).map(|(_, line)| line)
    }

    /// Returns the byte range of `part`, which must be a slice of the document's text.
    pub(crate) fn find_range(&self, part: &str) -> Range<usize> {
        self.text.substr_range(part).expect("the line is from this document")
    }

    fn to_line<'b>(&'b self, text: &'b str) -> Line<'b> {
        let preceding_line_count = self.text[..self.find_range(text).start].matches('\n').count();
        Line::from_file(self.path, preceding_line_count as u64 + 1, text.trim_matches(is_blank))
    }
}

fn find_lines(text: &str) -> Vec<(u64, Range<usize>)> {
    let line_breaks = memchr_iter(b'\n', text.as_bytes());
    let mut lines = Vec::with_capacity(line_breaks.clone().count() + 1);
    let ends = line_breaks.chain([text.len()]);
    let mut start = 0;
    for (number, end) in (1..).zip(ends) {
        let line = text[start..end].trim_matches(is_blank);
        if !line.is_empty() && !line.starts_with('#') {
            lines.extend(text.substr_range(line).map(|range| (number, range)));
        }
        start = end + 1;
    }
    lines
}
