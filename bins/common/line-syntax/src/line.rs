//! An input line with its source location.

use std::path::Path;

use crate::{
    diagnostic::Diagnostic,
    error::{ParseResult, SyntaxError},
    grammar::Grammar,
    text::is_blank,
    word::Word,
    words::Words,
};

/// Maximum line length in bytes, excluding the line break. A number list has a separate limit.
pub const LINE_LIMIT: usize = 64 << 10;

/// A line, trimmed of leading and trailing blanks.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    file: Option<&'a Path>,
    /// `None` for a line from the arguments or the prompt.
    number: Option<u64>,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Creates a line that has no file and no line number.
    pub fn unnumbered(text: &'a str) -> Self {
        Self { file: None, number: None, text: text.trim_matches(is_blank) }
    }

    /// Creates a line of a script.
    pub fn numbered(number: u64, text: &'a str) -> Self {
        Self { number: Some(number), ..Self::unnumbered(text) }
    }

    /// Creates a line of the file at `path`. `text` must already be trimmed.
    #[inline]
    pub fn from_file(path: &'a Path, number: u64, text: &'a str) -> Self {
        Self { file: Some(path), number: Some(number), text }
    }

    /// The 1-based line number, if the line is from a file or a script.
    pub fn number(self) -> Option<u64> {
        self.number
    }

    /// The trimmed text.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The first word, unless the line is blank or a comment.
    pub fn first(self) -> Option<Word<'a>> {
        Words::new(self.text).first()
    }

    /// Parses the line's words with `read`.
    ///
    /// # Errors
    ///
    /// The error from `read`, or an error for the first word that `read` does not consume.
    #[inline]
    pub fn read<T>(
        self,
        read: impl FnOnce(&mut Words<'a>) -> ParseResult<T>,
    ) -> Result<T, Diagnostic> {
        Words::new(self.text).parse_to_end(read).map_err(|error| self.build_diagnostic(error))
    }

    /// Parses the line as a command of `grammar`.
    ///
    /// # Errors
    ///
    /// If the keyword is unknown, or an argument is malformed.
    pub fn parse_command<C>(self, grammar: &Grammar<C>) -> Result<C, Diagnostic> {
        grammar.parse_command(self.text).map_err(|error| self.build_diagnostic(error))
    }

    /// Creates a diagnostic whose span is the entire line.
    pub fn to_diagnostic(self, message: impl Into<String>) -> Diagnostic {
        self.build_diagnostic(SyntaxError::new(0..self.text.len(), message))
    }

    /// Converts `error`, whose span is in this line, to a diagnostic with the line's location.
    pub fn build_diagnostic(self, error: SyntaxError) -> Diagnostic {
        let mut diagnostic = Diagnostic::from_syntax_error(self.text, error);
        if let Some(number) = self.number {
            diagnostic = diagnostic.with_line_number(number);
        }
        if let Some(file) = self.file {
            diagnostic = diagnostic.with_path(file);
        }
        diagnostic
    }

    /// Returns `line 3: `, or an empty string for an unnumbered line.
    pub fn format_prefix(self) -> String {
        self.number.map_or_default(|number| format!("line {number}: "))
    }
}
