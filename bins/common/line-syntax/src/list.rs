//! A list of numbers: `1 2 3`, `1,2,3`, `1; 2; 3` or `[1, 2, 3]`.
//!
//! The list may be far larger than a buffer, so it is read in chunks. Decoding a [`ListChunk`]
//! needs no context and can run on any thread. Its punctuation is then validated in order.

use std::ops::Range;

use crate::{
    error::{ParseResult, SyntaxError},
    scan::{find_number_starts, get_chunk, is_numeric, parse_leading_number},
    text::is_blank,
    word::Word,
};

/// Parses a complete list.
///
/// # Errors
///
/// If `text` is not a list of 32-bit integers.
pub fn parse_number_list(text: &str) -> ParseResult<Vec<i32>> {
    let mut parser = ListParser::default();
    let numbers = parser.read(text, ListChunk::decode(text))?;
    parser.finish(text).map(|()| numbers)
}

/// Whether a line whose first word is `word` is meant as a number list.
pub fn starts_like_list(word: Word<'_>) -> bool {
    word.as_str().starts_with(|c| is_numeric(c) || c == '[')
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Separator {
    Spaces,
    Commas,
    Semicolons,
}

impl Separator {
    fn name(self) -> &'static str {
        match self {
            Self::Spaces => "spaces",
            Self::Commas => "commas",
            Self::Semicolons => "semicolons",
        }
    }
}

/// The last token parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum LastToken {
    #[default]
    Nothing,
    Open,
    /// A number and its separator, which is `Spaces` until a comma or a semicolon follows.
    Number(Separator),
    Close,
}

/// The numbers in one chunk of the list. A number must not span two chunks.
#[derive(Debug)]
pub struct ListChunk {
    numbers: Vec<i32>,
    /// The range between each number and the previous one, omitting consecutive duplicates.
    gaps: Vec<Range<usize>>,
    /// The offset after the last number.
    tail: usize,
    /// Whether the last gap is followed by text that is not a 32-bit integer.
    has_invalid_number: bool,
}

impl ListChunk {
    /// Parses the numbers in `text`. [`ListParser::read`] reports any error.
    pub fn decode(text: &str) -> Self {
        // Each number but the last takes at least two bytes.
        let mut numbers = Vec::with_capacity(text.len() / 2 + 1);
        let mut gaps = Vec::new();
        let mut tail = 0;
        let mut repeated_gap = None;
        // If all gaps are spaces, only the first two need validation. With no early exit, this
        // check is vectorized.
        let is_spaced =
            text.bytes().fold(true, |all, byte| all & (byte == b' ' || is_numeric(byte.into())));
        for start in find_number_starts(text) {
            let Some((number, end)) = parse_number(text, start) else {
                gaps.push(tail..start);
                return Self { numbers, gaps, tail, has_invalid_number: true };
            };
            if !is_spaced || numbers.len() < 2 {
                let gap = pack_short_gap(text, tail..start);
                if gap.is_none() || gap != repeated_gap {
                    gaps.push(tail..start);
                    // The first gap may have started in the previous chunk, so it is not compared.
                    repeated_gap = if gaps.len() > 1 { gap } else { None };
                }
            }
            numbers.push(number);
            tail = end;
        }
        Self { numbers, gaps, tail, has_invalid_number: false }
    }
}

/// Parses the run of digits and signs at `start`. Also returns its end offset.
#[inline(always)]
fn parse_number(text: &str, start: usize) -> Option<(i32, usize)> {
    if let Some(bytes) = get_chunk(text.as_bytes(), start)
        && let Some((number, len)) = parse_leading_number(bytes)
        && (bytes[len] == b' ' || !is_numeric(bytes[len].into()))
    {
        return Some((number.try_into().ok()?, start + len));
    }
    parse_number_slow(text, start)
}

/// Slow path of `parse_number`, for a run that has a `+`, is long, or is near the end of `text`.
#[cold]
fn parse_number_slow(text: &str, start: usize) -> Option<(i32, usize)> {
    let end = text.len() - text[start..].trim_start_matches(is_numeric).len();
    Some((text[start..end].parse().ok()?, end))
}

/// Packs a gap of one or two bytes into an integer, which is faster to compare.
#[inline(always)]
fn pack_short_gap(text: &str, gap: Range<usize>) -> Option<u32> {
    match *text.as_bytes().get(gap)? {
        [only] => Some(only.into()),
        // The 1 distinguishes this from a single byte, even if `second` is 0.
        [first, second] => Some(u32::from_le_bytes([first, second, 1, 0])),
        _ => None,
    }
}

/// Validates the punctuation of a list, one chunk at a time.
#[derive(Debug, Default)]
pub struct ListParser {
    last: LastToken,
    is_bracketed: bool,
    separator: Option<Separator>,
}

impl ListParser {
    /// Validates the next `chunk`, which was decoded from `text`, and returns its numbers.
    ///
    /// # Errors
    ///
    /// If the chunk has a malformed number or misplaced punctuation.
    pub fn read(&mut self, text: &str, chunk: ListChunk) -> ParseResult<Vec<i32>> {
        let last_start = chunk.gaps.last().map_or(0, |gap| gap.end);
        chunk.gaps.into_iter().try_for_each(|gap| self.check_gap_before_number(text, gap))?;
        if chunk.has_invalid_number {
            return Err(build_invalid_word_error(text, last_start));
        }
        self.check_gap(text, chunk.tail..text.len())?;
        Ok(chunk.numbers)
    }

    /// Checks that the list is complete after `text`, its last chunk.
    ///
    /// # Errors
    ///
    /// If a bracket is still open.
    pub fn finish(&self, text: &str) -> ParseResult<()> {
        if self.is_bracketed && self.last != LastToken::Close {
            let end = text.trim_end_matches(is_blank).len();
            return Err(SyntaxError::new(end..end, "missing `]`")
                .with_hint("write the whole list on one line"));
        }
        Ok(())
    }

    fn check_gap_before_number(&mut self, text: &str, gap: Range<usize>) -> ParseResult<()> {
        self.check_gap(text, gap.clone())?;
        match self.last {
            LastToken::Nothing | LastToken::Open => {}
            LastToken::Close => {
                return Err(SyntaxError::new(gap.end..gap.end + 1, "unexpected number after `]`"));
            }
            LastToken::Number(separator) => {
                let expected = *self.separator.get_or_insert(separator);
                if separator != expected {
                    let message =
                        format!("the list mixes {} and {}", expected.name(), separator.name());
                    return Err(SyntaxError::new(gap, message)
                        .with_hint("use integers, and one separator throughout"));
                }
            }
        }
        self.last = LastToken::Number(Separator::Spaces);
        Ok(())
    }

    fn check_gap(&mut self, text: &str, gap: Range<usize>) -> ParseResult<()> {
        for (index, c) in text[gap.clone()].char_indices().filter(|&(_, c)| !is_blank(c)) {
            let offset = gap.start + index;
            let misplaced = |reason| Err(Word::new(text, offset..offset + 1).error(reason));
            self.last = match (self.last, c) {
                (LastToken::Nothing, '[') => LastToken::Open,
                (LastToken::Open | LastToken::Number(_), ']') if self.is_bracketed => {
                    LastToken::Close
                }
                (LastToken::Number(Separator::Spaces), ',') => LastToken::Number(Separator::Commas),
                (LastToken::Number(Separator::Spaces), ';') => {
                    LastToken::Number(Separator::Semicolons)
                }
                (_, '[' | ']') => return misplaced("is not allowed at this position"),
                (_, ',' | ';') => return misplaced("has no number before it"),
                _ => return Err(build_invalid_word_error(text, offset)),
            };
            self.is_bracketed |= self.last == LastToken::Open;
        }
        Ok(())
    }
}

/// Creates the error for the word at `offset`, which is not a 32-bit integer.
#[cold]
fn build_invalid_word_error(text: &str, offset: usize) -> SyntaxError {
    let in_word = |c| !is_blank(c) && !matches!(c, ',' | ';' | '[' | ']');
    let start = text[..offset].trim_end_matches(in_word).len();
    let end = text.len() - text[offset..].trim_start_matches(in_word).len();
    Word::build_number_error::<i32>(text, start..end).with_hint("write the list like `3 2 5`")
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select};

    use super::*;

    fn read<'a>(chunks: impl IntoIterator<Item = &'a str>) -> Option<Vec<i32>> {
        let mut parser = ListParser::default();
        let numbers: ParseResult<Vec<_>> =
            chunks.into_iter().map(|chunk| parser.read(chunk, ListChunk::decode(chunk))).collect();
        parser.finish("").and(numbers).ok().map(|numbers| numbers.concat())
    }

    fn parse_with_split(text: &str) -> Option<Vec<i32>> {
        let text = text.trim();
        let text = text.strip_prefix('[').map_or(Some(text), |rest| rest.strip_suffix(']'))?.trim();
        let text = text.strip_suffix([',', ';']).filter(|rest| !rest.is_empty()).unwrap_or(text);
        match text.chars().find(|c| matches!(c, ',' | ';')) {
            Some(separator) => text.split(separator).map(|word| word.trim().parse().ok()).collect(),
            None => text.split_whitespace().map(|word| word.parse().ok()).collect(),
        }
    }

    fn list() -> impl Strategy<Value = String> {
        let parts = &[
            "1",
            "-20",
            "+3",
            "2147483648",
            " ",
            "        ",
            "\u{a0}",
            ",",
            ", ",
            ";",
            "[",
            "]",
            "x",
            "\0",
        ];
        let noise = || vec(select(parts), 0..3).prop_map(|parts| parts.concat());
        let numbers = || {
            (vec(any::<i32>(), 0..5), select(&[" ", ",", ", ", " ; "])).prop_map(
                |(numbers, separator)| {
                    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(separator)
                },
            )
        };
        (noise(), numbers(), noise(), numbers(), noise(), any::<bool>()).prop_map(
            |(a, b, c, d, e, is_bracketed)| {
                if is_bracketed { format!("[{a}{b}{c}{d}{e}]") } else { format!("{a}{b}{c}{d}{e}") }
            },
        )
    }

    #[test]
    fn decode_deduplicates_repeated_gaps() {
        for text in ["1 2  3 4", "1,2,3,4", "[1, 2, 3, 4]"] {
            assert_eq!(ListChunk::decode(text).gaps.len(), 2, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::create_seeded_config(8000))]

        #[test]
        fn parser_matches_split_for_any_chunking(text in list()) {
            let expected = parse_with_split(&text);
            prop_assert_eq!(&read([&*text]), &expected);
            prop_assert_eq!(&read(text.split_inclusive(|c| !is_numeric(c))), &expected);
        }
    }
}
