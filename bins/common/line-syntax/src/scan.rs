//! SIMD scanning for words and numbers.

use std::{hint::select_unpredictable, ops::Range};

use wide::i8x16;

use crate::text::is_blank;

/// More digits than any 32-bit integer has. A longer number falls back to `str::parse`.
const MAX_DIGITS: usize = 12;

/// Whether a character can be part of a number.
pub fn is_numeric(c: char) -> bool {
    matches!(c, '0'..='9' | '-' | '+')
}

/// Returns the `N` bytes at `offset`, or `None` if they extend past the end.
#[inline(always)]
pub(crate) fn get_chunk<const N: usize>(bytes: &[u8], offset: usize) -> Option<&[u8; N]> {
    bytes.get(offset..offset.wrapping_add(N))?.as_array()
}

/// Returns the `N` bytes at `offset`, padded with 0xFF, which never occurs in UTF-8.
#[cold]
fn pad_chunk<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes.get(offset + index).copied().unwrap_or(0xff))
}

/// The lanes are signed, so that one comparison with a space finds both control and non-ASCII
/// bytes.
#[inline(always)]
pub(crate) fn to_lanes(bytes: [u8; 16]) -> i8x16 {
    i8x16::from_array(bytes.map(u8::cast_signed))
}

#[inline(always)]
fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte.cast_signed())
}

/// Counts the leading bytes that are visible ASCII.
#[inline(always)]
fn count_visible_bytes(bytes: &[u8; 16]) -> usize {
    (!to_lanes(*bytes).simd_gt(splat(b' ')).to_bitmask()).trailing_zeros() as usize
}

/// Returns the offset of the next word if `byte`, at `offset`, is an ASCII separator.
///
/// A blank is skipped. A line break is not, so that the caller sees the end of the line.
#[inline(always)]
pub(crate) fn skip_separator(byte: u8, offset: usize) -> Option<usize> {
    // A `match` would become an indirect jump, which is slower than this table.
    static IS_ASCII_BLANK: [bool; 256] = {
        let mut table = [false; 256];
        table[b' ' as usize] = true;
        table[b'\t' as usize] = true;
        table[b'\r' as usize] = true;
        table
    };
    if byte == b'\n' {
        Some(offset)
    } else {
        IS_ASCII_BLANK[usize::from(byte)].then_some(offset + 1)
    }
}

/// Returns the range of the first word from `offset`, empty at end of line, and the next offset.
#[inline(always)]
pub(crate) fn find_word(text: &str, offset: usize) -> (Range<usize>, usize) {
    // Fast path: a short ASCII word that starts at `offset`.
    if let Some(bytes) = get_chunk(text.as_bytes(), offset)
        && let len = count_visible_bytes(bytes)
        && let Some(&byte) = bytes.get(len)
        && (len > 0 || byte == b'\n')
        && let Some(next) = skip_separator(byte, offset + len)
    {
        return (offset..offset + len, next);
    }
    if offset == text.len() { (offset..offset, offset) } else { find_word_slow(text, offset) }
}

/// Finds a word that is long, is not ASCII, or has unusual blanks around it.
#[inline(never)]
fn find_word_slow(text: &str, offset: usize) -> (Range<usize>, usize) {
    let start = text.len() - text[offset..].trim_start_matches(|c| c != '\n' && is_blank(c)).len();
    let mut end = start;
    while let Some(bytes) = get_chunk(text.as_bytes(), end) {
        let len = count_visible_bytes(bytes);
        end += len;
        if len < bytes.len() {
            break;
        }
    }
    // Skipping the separator lets the next word take the fast path.
    if let Some(next) = text.as_bytes().get(end).and_then(|&byte| skip_separator(byte, end)) {
        return (start..end, next);
    }
    let end = text[end..].find(is_blank).map_or(text.len(), |len| end + len);
    (start..end, end)
}

/// Parses an optional `-` and 1 to `MAX_DIGITS` digits. Returns the value and its length in bytes.
#[inline(always)]
pub(crate) fn parse_leading_number(bytes: &[u8; 16]) -> Option<(i64, usize)> {
    // The sign is unpredictable, so it is handled without a branch.
    let is_negative = bytes[0] == b'-';
    let digits = &bytes[usize::from(is_negative)..][..MAX_DIGITS];
    let mut magnitude = 0;
    let mut len = 0;
    while len < MAX_DIGITS && digits[len].is_ascii_digit() {
        magnitude = magnitude * 10 + i64::from(digits[len] - b'0');
        len += 1;
    }
    let number = select_unpredictable(is_negative, -magnitude, magnitude);
    (len > 0).then_some((number, usize::from(is_negative) + len))
}

/// One bit for each of up to 64 bytes, set where `test` holds.
#[inline(always)]
fn build_bitmap<const N: usize>(bytes: &[u8; N], test: impl Fn(i8x16) -> i8x16) -> u64 {
    let chunks = bytes.as_chunks().0.iter().rev();
    chunks.fold(0, |bits, &chunk| (bits << 16) + u64::from(test(to_lanes(chunk)).to_bitmask()))
}

/// Iterates over the offsets of the set bits in bitmaps that each cover 64 bytes.
///
/// Unlike repeated searches, no offset has a data dependency on the previous one.
struct BitOffsets<'a, F> {
    bytes: &'a [u8],
    bitmap: F,
    /// The offset of the first byte that `bits` does not cover.
    scanned: usize,
    bits: u64,
}

impl<'a, F: FnMut(&[u8; 64]) -> u64> BitOffsets<'a, F> {
    fn new(bytes: &'a [u8], bitmap: F) -> Self {
        Self { bytes, bitmap, scanned: 0, bits: 0 }
    }
}

impl<F: FnMut(&[u8; 64]) -> u64> Iterator for BitOffsets<'_, F> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            if self.scanned > self.bytes.len() {
                return None;
            }
            let bytes = get_chunk(self.bytes, self.scanned).copied();
            self.bits =
                (self.bitmap)(&bytes.unwrap_or_else(|| pad_chunk(self.bytes, self.scanned)));
            self.scanned += 64;
        }
        let offset = self.scanned - 64 + self.bits.trailing_zeros() as usize;
        // Clears the lowest bit.
        self.bits &= self.bits - 1;
        Some(offset)
    }
}

/// Yields the start offset of each run of digits and signs.
#[inline(always)]
pub(crate) fn find_number_starts(text: &str) -> impl Iterator<Item = usize> {
    // Whether the last of the previous 64 bytes was numeric.
    let mut carry = 0;
    BitOffsets::new(text.as_bytes(), move |bytes| {
        let numeric = build_bitmap(bytes, |bytes| {
            let digit = bytes.simd_ge(splat(b'0')) & bytes.simd_le(splat(b'9'));
            digit | bytes.simd_eq(splat(b'-')) | bytes.simd_eq(splat(b'+'))
        });
        let follows_numeric = (numeric << 1) | carry;
        carry = numeric >> 63;
        numeric & !follows_numeric
    })
}

/// Yields each offset of `byte` in `bytes`. `byte` must not be 0xFF, which is the padding.
#[inline(always)]
pub(crate) fn find_byte_offsets(byte: u8, bytes: &[u8]) -> impl Iterator<Item = usize> {
    BitOffsets::new(
        bytes,
        #[inline(always)]
        move |bytes| build_bitmap(bytes, |bytes| bytes.simd_eq(splat(byte))),
    )
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select};

    use super::*;

    fn text(alphabet: &'static [&str], len: Range<usize>) -> impl Strategy<Value = String> {
        vec(select(alphabet), len).prop_map(|parts| parts.concat())
    }

    proptest! {
        #![proptest_config(crate::create_seeded_config(4000))]

        #[test]
        fn parse_leading_number_matches_str_parse(
            text in text(&["0", "9", "12", "3456", "78", "-", " ", "/", ":", "é", "\0"], 0..9),
        ) {
            let sign_len = usize::from(text.starts_with('-'));
            let digits = text.bytes().skip(sign_len).take(MAX_DIGITS).take_while(u8::is_ascii_digit);
            let len = sign_len + digits.count();
            let expected = text[..len].parse().ok().map(|value| (value, len));
            prop_assert_eq!(parse_leading_number(&pad_chunk(text.as_bytes(), 0)), expected);
        }

        #[test]
        fn find_byte_offsets_matches_match_indices(
            text in text(&["a", "abcdefghijklmnopqrs", "я", "\r", "\n"], 0..30),
        ) {
            let expected = text.match_indices('\n').map(|(offset, _)| offset);
            prop_assert!(find_byte_offsets(b'\n', text.as_bytes()).eq(expected));
        }

        #[test]
        fn find_word_matches_split(
            text in text(&["a", "abcdefgh", "~", " ", " ", "\t", "\r", "\n", "\u{a0}", "\u{feff}", "я", "\0", "\x7f"], 0..24),
        ) {
            let mut offset = 0;
            let words = std::iter::from_fn(|| {
                let span;
                (span, offset) = find_word(&text, offset);
                Some(&text[span]).filter(|word| !word.is_empty())
            });
            let line = text.split('\n').next().unwrap();
            prop_assert!(words.eq(line.split(is_blank).filter(|word| !word.is_empty())));
            prop_assert_eq!(offset, line.len());
        }

        #[test]
        fn find_number_starts_matches_split(
            text in text(&["0", "9", "12345678", "-", "+", ",", " ", "/", ":", "é"], 0..90),
        ) {
            let expected = text.split(|c| !is_numeric(c)).filter(|run| !run.is_empty());
            let expected = expected.map(|run| run.as_ptr().addr() - text.as_ptr().addr());
            prop_assert!(find_number_starts(&text).eq(expected));
        }
    }
}
