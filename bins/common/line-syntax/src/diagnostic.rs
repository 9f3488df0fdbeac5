//! An error message with its source location, hint and notes.

use std::{error::Error, fmt, io, ops::Range, path::Path};

use unicode_width::UnicodeWidthStr;

use crate::{
    error::SyntaxError,
    text::{escape_text, is_blank, truncate_end, truncate_start},
};

/// Maximum length of a source line that is shown untruncated.
const MAX_FULL_LINE_CHARS: usize = 100;
/// Characters shown of a longer line: before the span, within it, and after it.
const CONTEXT_CHARS: usize = 20;

/// A formatted error. Its `Display` output is complete lines:
///
/// ```text
/// error: FILE: line LINE: MESSAGE
///   LINE | before MARKED after
///        |        ^^^^^^ HINT
/// note: NOTE
/// ```
#[derive(Debug)]
#[must_use]
pub struct Diagnostic(Box<Parts>);

#[derive(Debug, Default)]
struct Parts {
    message: String,
    file: Option<String>,
    line: Option<u64>,
    source: Option<Source>,
    hint: Option<String>,
    notes: Vec<String>,
    is_closed_pipe: bool,
}

/// The escaped source line, split at the start and the end of the span.
#[derive(Debug)]
struct Source {
    before: String,
    marked: String,
    after: String,
}

impl Source {
    fn from_span(text: &str, span: Range<usize>) -> Self {
        let before = text[..span.start].rsplit('\n').next().unwrap_or_default();
        let before = before.trim_start_matches(is_blank);
        let after = text[span.end..].split('\n').next().unwrap_or_default();
        let after = after.trim_end_matches(is_blank);
        let marked = &text[span];
        let mut characters = [before, marked, after].into_iter().flat_map(str::chars);
        let is_long = characters.nth(MAX_FULL_LINE_CHARS).is_some();
        let len = if is_long { CONTEXT_CHARS } else { MAX_FULL_LINE_CHARS };
        Self {
            before: truncate_start(before, len),
            marked: truncate_end(marked, len),
            after: truncate_end(after, len),
        }
    }
}

impl Diagnostic {
    /// Creates a diagnostic with no location. User text in `message` must already be escaped.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), ..Parts::default() }))
    }

    /// Creates a diagnostic with the message "cannot `action`: `error`".
    pub fn from_io_error(action: &str, error: &io::Error) -> Self {
        Self::new(format!("cannot {action}: {error}"))
    }

    /// Standard output is a broken pipe, which stops the run with exit status 0.
    pub fn from_closed_pipe() -> Self {
        Self(Box::new(Parts { is_closed_pipe: true, ..Parts::default() }))
    }

    /// Whether this is the result of [`Self::from_closed_pipe`].
    pub fn is_closed_pipe(&self) -> bool {
        self.0.is_closed_pipe
    }

    /// Creates a diagnostic that shows the line of `text` which contains the span of `error`.
    #[cold]
    pub fn from_syntax_error(text: &str, error: SyntaxError) -> Self {
        let (message, span, hint) = error.into_parts();
        let source = Some(Source::from_span(text, span));
        Self(Box::new(Parts { message, source, hint, ..Parts::default() }))
    }

    /// Sets the 1-based line number.
    pub fn with_line_number(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Sets the path that is printed before the message.
    pub fn with_path(mut self, path: &Path) -> Self {
        self.0.file = Some(escape_text(&path.to_string_lossy()).into_owned());
        self
    }

    /// Sets the hint, which is printed under the span, or as a note if there is no source line.
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Appends a `note:` line.
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { message, file, line, source, hint, notes, .. } = &*self.0;
        write!(f, "error: ")?;
        if let Some(file) = file {
            write!(f, "{file}: ")?;
        }
        if let Some(line) = line {
            write!(f, "line {line}: ")?;
        }
        writeln!(f, "{message}")?;

        if let Some(Source { before, marked, after }) = source {
            let number = line.map_or_default(|line| format!("{line} "));
            let gutter = " ".repeat(number.len());
            let indent = " ".repeat(before.width());
            let carets = "^".repeat(marked.width().max(1));
            let hint = hint.as_ref().map_or_default(|hint| format!(" {hint}"));
            writeln!(f, "  {number}| {before}{marked}{after}")?;
            writeln!(f, "  {gutter}| {indent}{carets}{hint}")?;
        } else if let Some(hint) = hint {
            writeln!(f, "note: {hint}")?;
        }
        for note in notes {
            writeln!(f, "note: {note}")?;
        }
        Ok(())
    }
}

impl Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn display_prints_hint_without_source_line() {
        let diagnostic = Diagnostic::new("the file is empty").with_hint("add a line");
        assert_eq!(diagnostic.to_string(), "error: the file is empty\nnote: add a line\n");
    }
}
