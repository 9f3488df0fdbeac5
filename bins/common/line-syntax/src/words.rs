//! A cursor over the words of a line.

use std::borrow::Cow;

use crate::{
    error::{ParseResult, SyntaxError},
    keywords::Choice,
    quote::find_quoted_end,
    scan,
    text::{format_alternatives, is_blank},
    word::{Integer, Word},
};

/// The words of a line that have not been read yet.
///
/// In each method, `name` is the argument's name in the usage line. A missing or malformed argument
/// is a [`SyntaxError`].
#[derive(Clone, Debug)]
pub struct Words<'a> {
    /// A block of lines that contains the current line.
    text: &'a str,
    /// The byte offset of the next word.
    offset: usize,
}

#[expect(clippy::missing_errors_doc, reason = "stated once, on the type")]
impl<'a> Words<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self::at(text, 0)
    }

    #[inline(always)]
    pub(crate) fn at(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    /// Whether no word is left.
    pub fn is_empty(&self) -> bool {
        self.clone().next().is_none()
    }

    /// Whether the next word starts with an ASCII letter.
    #[inline(always)]
    pub fn starts_with_letter(&self) -> bool {
        match self.text.as_bytes().get(self.offset) {
            Some(byte) if byte.is_ascii_graphic() => byte.is_ascii_alphabetic(),
            _ => self
                .clone()
                .next()
                .is_some_and(|word| word.as_str().starts_with(|c: char| c.is_ascii_alphabetic())),
        }
    }

    /// Reads a word.
    #[inline(always)]
    pub fn parse_word(&mut self, name: &str) -> ParseResult<Word<'a>> {
        match self.next() {
            Some(word) => Ok(word),
            None => Err(self.run_cold(|words| words.build_missing_argument_error(name))),
        }
    }

    /// Parses an integer.
    #[inline(always)]
    pub fn parse_number<T: Integer>(&mut self, name: &str) -> ParseResult<T> {
        // Fast path: a short number that starts at the cursor.
        if let Some(bytes) = scan::get_chunk(self.text.as_bytes(), self.offset)
            && let Some((number, len)) = scan::parse_leading_number(bytes)
            // After this check the compiler knows that the conversion succeeds, and builds no error.
            && (T::RANGE.0..=T::RANGE.1).contains(&number)
            && let Ok(number) = number.try_into()
            && let Some(next) = scan::skip_separator(bytes[len], self.offset + len)
        {
            self.offset = next;
            return Ok(number);
        }
        self.run_cold(|words| words.parse_word(name)?.number())
    }

    /// Parses one of the keywords in `choice`.
    #[inline(always)]
    pub fn parse_choice<T: Copy>(&mut self, choice: &Choice<T>) -> ParseResult<T> {
        if let Some((value, next)) = choice.read(self.text, self.offset) {
            self.offset = next;
            return Ok(value);
        }
        self.run_cold(|words| {
            let options = || format_alternatives(choice.names());
            let word =
                words.next().ok_or_else(|| words.build_missing_argument_error(&options()))?;
            choice.get(word).ok_or_else(|| word.error(&format!("is not {}", options())))
        })
    }

    /// Reads a word, or several words in double quotes as one, if any is left.
    #[inline(always)]
    pub fn parse_argument(&mut self) -> ParseResult<Option<Word<'a>>> {
        let Some(mut word) = self.next() else { return Ok(None) };
        if self.text.as_bytes()[word.start] == b'"' {
            word.end = find_quoted_end(self.text, word.start)?;
            self.offset = word.end;
        }
        Ok(Some(word))
    }

    /// Parses an [argument](Self::parse_argument) and removes its quotes.
    #[inline(always)]
    pub fn parse_text(&mut self, name: &str) -> ParseResult<Cow<'a, str>> {
        self.parse_argument()?
            .map(Word::unquote)
            .ok_or_else(|| self.build_missing_argument_error(name))
    }

    /// Reads `N` runs of characters between spaces. Quotes and other blanks are ordinary here.
    pub fn parse_verbatim<const N: usize>(&mut self, name: &str) -> ParseResult<[&'a str; N]> {
        let mut rest = &self.text[self.last_end()..];
        let mut words = [""; N];
        for word in &mut words {
            let start = rest.trim_start_matches(' ');
            let len = start.find([' ', '\n']).unwrap_or(start.len());
            if !rest.starts_with(' ') || len == 0 {
                return Err(self.build_missing_argument_error(name));
            }
            (*word, rest) = start.split_at(len);
        }
        self.offset = self.text.len() - rest.len();
        Ok(words)
    }

    /// Parses the rest of the line with `first`, or else `second`. If both fail, returns the error
    /// from `first`.
    pub fn parse_either<T>(
        &mut self,
        first: impl FnOnce(&mut Self) -> ParseResult<T>,
        second: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let start = self.offset;
        self.parse_to_end(first).or_else(|error| {
            self.offset = start;
            self.parse_to_end(second).or(Err(error))
        })
    }

    /// Parses the rest of the line with `read`, and rejects any unconsumed word.
    #[inline(always)]
    pub fn parse_to_end<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let value = read(self)?;
        // Fast path: the line ends at the cursor, so no search for another word is needed.
        if self.text.as_bytes().get(self.offset).is_some_and(|&byte| byte != b'\n')
            && let Some(extra) = self.run_cold(Self::next)
        {
            return Err(extra.error("is an unexpected argument"));
        }
        Ok(value)
    }

    /// Reads the first word of a line, unless the line is blank or a comment.
    #[inline]
    pub(crate) fn first(&mut self) -> Option<Word<'a>> {
        self.next().filter(|word| !word.as_str().starts_with('#'))
    }

    /// Runs a slow path out of line and on a copy, so that the cursor itself stays in registers.
    #[inline(always)]
    fn run_cold<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        #[cold]
        #[inline(never)]
        fn run<'a, T>(
            text: &'a str,
            offset: usize,
            read: impl FnOnce(&mut Words<'a>) -> T,
        ) -> (T, usize) {
            let mut words = Words::at(text, offset);
            (read(&mut words), words.offset)
        }
        let value;
        (value, self.offset) = run(self.text, self.offset, read);
        value
    }

    /// The end of the last word read.
    fn last_end(&self) -> usize {
        self.text[..self.offset].trim_end_matches(|c| c != '\n' && is_blank(c)).len()
    }

    /// Creates the error for the missing argument `name`.
    #[cold]
    pub fn build_missing_argument_error(&self, name: &str) -> SyntaxError {
        self.error(format!("missing {name}"))
    }

    /// Creates an error whose span is the end of the last word read.
    #[cold]
    pub fn error(&self, message: String) -> SyntaxError {
        let end = self.last_end();
        SyntaxError::new(end..end, message)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Word<'a>> {
        let span;
        (span, self.offset) = scan::find_word(self.text, self.offset);
        (span.start != span.end).then_some(Word::new(self.text, span))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select};

    use super::*;
    use crate::quote_argument;

    fn text() -> impl Strategy<Value = String> {
        vec(select(&['a', '"', ' ', '\t', '\\', '#', '\'', '\u{a0}', 'я']), 0..6)
            .prop_map(String::from_iter)
    }

    #[test]
    fn parse_verbatim_splits_only_at_spaces_within_line() {
        let read = |line| {
            let mut words = Words::new(line);
            words.next();
            (words.parse_verbatim::<2>("").ok(), words.next().map(Word::as_str))
        };
        assert_eq!(read("ADD  \t\"a b\tc d"), (Some(["\t\"a", "b\tc"]), Some("d")));
        assert_eq!(read("ADD\ta b c"), (None, Some("a")));
        assert_eq!(read("ADD a\nb c"), (None, Some("a")));
    }

    proptest! {
        #![proptest_config(crate::create_seeded_config(2000))]

        #[test]
        fn parse_number_matches_str_parse(
            word in "[-+]?[0-9]{0,20}[-x\0я]?",
            after in select(&["", "\n", " next and some more", "\u{a0}next and some more", "\r\nand some more words"]),
        ) {
            let text = format!("{word}{after}");
            let mut words = Words::new(&text);
            prop_assert_eq!(words.clone().parse_number::<i32>("").ok(), word.parse().ok());
            prop_assert_eq!(words.parse_number::<i64>("").ok(), word.parse().ok());
            let next = words.next().map(Word::as_str);
            prop_assert!(word.is_empty() || next == after.contains("next").then_some("next"));
        }

        #[test]
        fn quoted_argument_round_trips(first in text(), second in text()) {
            let line = format!("{} {}\n\"", quote_argument(&first), quote_argument(&second));
            let mut words = Words::new(&line);
            prop_assert_eq!([words.parse_text("").unwrap(), words.parse_text("").unwrap()], [first, second]);
            prop_assert!(words.next().is_none());
        }
    }
}
