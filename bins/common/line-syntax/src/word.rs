//! A word and its byte span, for diagnostics.

use std::{borrow::Cow, num::IntErrorKind, ops::Range};

use crate::{
    error::{ParseResult, SyntaxError},
    quote::unquote,
    text::format_excerpt,
};

/// The types that a number can be read as.
pub trait Integer: TryFrom<i64> {
    /// The smallest and the largest value.
    const RANGE: (i64, i64);
}

impl Integer for i32 {
    const RANGE: (i64, i64) = (Self::MIN as i64, Self::MAX as i64);
}

impl Integer for i64 {
    const RANGE: (i64, i64) = (Self::MIN, Self::MAX);
}

impl Integer for u64 {
    const RANGE: (i64, i64) = (0, i64::MAX);
}

/// One word of a line.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl<'a> Word<'a> {
    #[inline(always)]
    pub(crate) fn new(text: &'a str, Range { start, end }: Range<usize>) -> Self {
        Self { text, start, end }
    }

    /// The word's source text.
    #[inline(always)]
    pub fn as_str(self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// Returns the text of a quoted [argument](crate::Words::parse_argument) without its quotes.
    #[inline(always)]
    pub fn unquote(self) -> Cow<'a, str> {
        unquote(self.as_str())
    }

    /// Whether the word is this keyword, in any letter case.
    #[inline]
    pub fn is(self, keyword: &str) -> bool {
        self.as_str().eq_ignore_ascii_case(keyword)
    }

    /// The parts before and after the first `separator`, if the word has one.
    #[inline]
    #[expect(clippy::manual_pattern_char_comparison, reason = "`memchr` is slow on a short word")]
    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        let offset = self.start + self.as_str().find(|c| c == separator)?;
        Some((Self { end: offset, ..self }, Self { start: offset + separator.len_utf8(), ..self }))
    }

    /// Creates an error whose span is this word. The message is the word followed by `reason`.
    #[cold]
    pub fn error(self, reason: &str) -> SyntaxError {
        self.error_with_message(format!("`{}` {reason}", format_excerpt(self.as_str())))
    }

    /// Parses the word as an integer.
    ///
    /// # Errors
    ///
    /// If the word is not an integer in the range of `T`.
    pub fn number<T: Integer>(self) -> ParseResult<T> {
        let number = self.as_str().parse::<i64>().ok().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| Self::build_number_error::<T>(self.text, self.start..self.end))
    }

    #[cold]
    pub(crate) fn build_number_error<T: Integer>(text: &str, span: Range<usize>) -> SyntaxError {
        let (word, (min, max)) = (Word::new(text, span), T::RANGE);
        match word.as_str().parse::<i64>().map_err(|error| *error.kind()) {
            Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                word.error("is out of range").with_hint(format!("use a number from {min} to {max}"))
            }
            Err(_) => word.error("is not an integer"),
        }
    }

    /// Creates an error with `message`, whose span is this word.
    #[cold]
    pub fn error_with_message(self, message: String) -> SyntaxError {
        SyntaxError::new(self.start..self.end, message)
    }
}
