//! Case-insensitive keyword lookup in a hash table built at compile time.

use wide::i8x16;

use crate::{scan, word::Word};

/// Maximum number of keywords in one table.
pub(crate) const MAX_KEYWORDS: usize = 24;
const SLOTS: usize = 64;
/// Bytes per SIMD comparison. A keyword in a slot is shorter, to leave a lane for its separator.
const LANES: usize = 16;
/// Number of hash multipliers tried to minimize collisions.
const ATTEMPTS: u32 = 20;
/// The bit in which an uppercase ASCII letter differs from its lowercase form.
const CASE_BIT: u8 = 0x20;

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The keyword's bytes and a space, and which of their bits a word must match.
    bytes: i8x16,
    mask: i8x16,
    len: u8,
    keyword_index: u8,
}

impl Slot {
    /// A slot that matches no word.
    const EMPTY: Self = Self { bytes: i8x16::splat(1), ..Self::new(&[], 0) };

    #[expect(clippy::cast_possible_truncation, reason = "the name is shorter than `LANES`")]
    const fn new(name: &[u8], keyword_index: u8) -> Self {
        let mut bytes = [0; LANES];
        let mut mask = [0; LANES];
        let mut index = 0;
        while index < name.len() {
            let byte_mask = if name[index].is_ascii_alphabetic() { !CASE_BIT } else { !0 };
            bytes[index] = (name[index] & byte_mask).cast_signed();
            mask[index] = byte_mask.cast_signed();
            index += 1;
        }
        bytes[index] = b' '.cast_signed();
        mask[index] = !0;
        Self {
            bytes: i8x16::from_array(bytes),
            mask: i8x16::from_array(mask),
            len: name.len() as u8,
            keyword_index,
        }
    }
}

/// A table that maps each keyword to its index.
#[derive(Debug)]
pub(crate) struct Keywords {
    names: [&'static str; MAX_KEYWORDS],
    /// The keywords that are shorter than `LANES` and did not collide.
    slots: [Slot; SLOTS],
    /// The indexes of the remaining keywords. The first `overflow_count` entries are in use.
    overflow: [u8; MAX_KEYWORDS],
    overflow_count: usize,
    multiplier: u32,
}

impl Keywords {
    /// Builds a table of `names`, up to the first empty one, with the multiplier that collides
    /// least.
    pub(crate) const fn new(names: &[&'static str; MAX_KEYWORDS]) -> Self {
        // 2^32 over the golden ratio, whose multiples spread well.
        const FIBONACCI: u32 = 0x9e37_79b9;
        let mut best = Self::with_multiplier(names, FIBONACCI);
        let mut attempt = 2;
        while attempt <= ATTEMPTS {
            let other = Self::with_multiplier(names, FIBONACCI.wrapping_mul(attempt));
            if other.overflow_count < best.overflow_count {
                best = other;
            }
            attempt += 1;
        }
        best
    }

    const fn with_multiplier(names: &[&'static str; MAX_KEYWORDS], multiplier: u32) -> Self {
        let mut table = Self {
            names: *names,
            slots: [Slot::EMPTY; SLOTS],
            overflow: [0; MAX_KEYWORDS],
            overflow_count: 0,
            multiplier,
        };
        let mut keyword_index = 0;
        while (keyword_index as usize) < MAX_KEYWORDS && !names[keyword_index as usize].is_empty() {
            let name = names[keyword_index as usize].as_bytes();
            if let [a, b, c, ..] = *name
                && let slot = &mut table.slots[hash_prefix([a, b, c, 0], multiplier)]
                && name.len() < LANES
                && slot.len == 0
            {
                *slot = Slot::new(name, keyword_index);
            } else {
                table.overflow[table.overflow_count] = keyword_index;
                table.overflow_count += 1;
            }
            keyword_index += 1;
        }
        table
    }

    /// Fast path: returns the index of the keyword at byte `index` of `text`, and the offset after
    /// it. It may miss a keyword that `find` accepts.
    #[inline(always)]
    pub(crate) fn read(&self, text: &str, index: usize) -> Option<(u8, usize)> {
        let bytes = scan::get_chunk(text.as_bytes(), index)?;
        let slot = &self.slots[hash_prefix(*bytes.first_chunk()?, self.multiplier)];
        let differences = (scan::to_lanes(*bytes) & slot.mask).simd_ne(slot.bytes).to_bitmask();
        let len = usize::from(slot.len);
        if differences == 0 {
            return Some((slot.keyword_index, index + len + 1));
        }
        let is_only_the_space = differences == 1 << len;
        let (keyword_index, len) = if is_only_the_space {
            (slot.keyword_index, len)
        } else {
            self.find_overflow_keyword(&text.as_bytes()[index..])?
        };
        Some((
            keyword_index,
            scan::skip_separator(*text.as_bytes().get(index + len)?, index + len)?,
        ))
    }

    /// Returns the index and length of the overflow keyword that `bytes` starts with.
    #[cold]
    fn find_overflow_keyword(&self, bytes: &[u8]) -> Option<(u8, usize)> {
        self.overflow[..self.overflow_count].iter().find_map(|&keyword_index| {
            let name = self.names[usize::from(keyword_index)].as_bytes();
            bytes
                .get(..name.len())?
                .eq_ignore_ascii_case(name)
                .then_some((keyword_index, name.len()))
        })
    }

    pub(crate) fn find(&self, word: Word<'_>) -> Option<u8> {
        let word = word.as_str();
        let mut numbered = (0..).zip(self.names.iter().take_while(|name| !name.is_empty()));
        numbered
            .find(|(_, name)| name.eq_ignore_ascii_case(word))
            .map(|(keyword_index, _)| keyword_index)
    }
}

/// A hash of a word's first three letters, in either case.
#[inline(always)]
const fn hash_prefix(start: [u8; 4], multiplier: u32) -> usize {
    let letters =
        u32::from_le_bytes(start) & u32::from_le_bytes([!CASE_BIT, !CASE_BIT, !CASE_BIT, 0]);
    (letters.wrapping_mul(multiplier) >> (u32::BITS - SLOTS.ilog2())) as usize
}

/// A set of keywords, such as `even` and `odd`, and the value of each.
#[derive(Debug)]
pub struct Choice<T: 'static> {
    options: &'static [(&'static str, T)],
    keywords: Keywords,
}

impl<T: Copy> Choice<T> {
    /// Creates a choice of up to 24 pairs of keyword and value.
    pub const fn new(options: &'static [(&'static str, T)]) -> Self {
        let (mut names, mut index) = ([""; MAX_KEYWORDS], 0);
        while index < options.len() {
            names[index] = options[index].0;
            index += 1;
        }
        Self { options, keywords: Keywords::new(&names) }
    }

    /// Returns the value of `word`, ignoring letter case.
    pub fn get(&self, word: Word<'_>) -> Option<T> {
        Some(self.options[usize::from(self.keywords.find(word)?)].1)
    }

    /// Fast path: returns the value of the keyword at byte `index` of `text`, and the offset after
    /// it.
    #[inline(always)]
    pub(crate) fn read(&self, text: &str, index: usize) -> Option<(T, usize)> {
        let (keyword_index, next) = self.keywords.read(text, index)?;
        Some((self.options[usize::from(keyword_index)].1, next))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.options.iter().map(|&(name, _)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Words;

    // The third keyword collides with the second, and the last is too long for a slot.
    const CHOICE: Choice<u8> =
        Choice::new(&[("odd", 0), ("GET_ONE", 1), ("GET_TWO", 2), ("A_LONG_KEYWORD_NAME", 3)]);
    /// Padding that makes the text long enough for the SIMD fast path.
    const MORE: &str = " and some more words";

    #[test]
    fn choice_matches_only_keywords_ignoring_case() {
        let get = |word: &str| Words::new(&format!("{word}{MORE}")).parse_choice(&CHOICE).ok();
        for &(name, value) in CHOICE.options {
            assert_eq!(get(&name.to_uppercase()), Some(value));
            assert_eq!(get(&name.to_lowercase()), Some(value));
            for (index, byte) in (0..=name.len())
                .flat_map(|index| (b'!'..=0x7f).chain([0]).map(move |byte| (index, byte)))
            {
                let word = format!(
                    "{}{}{}",
                    &name[..index],
                    char::from(byte),
                    name.get(index + 1..).unwrap_or("")
                );
                let expected = CHOICE.names().position(|name| name.eq_ignore_ascii_case(&word));
                assert_eq!(get(&word).map(usize::from), expected, "{word}");
            }
        }
    }

    #[test]
    fn choice_fast_path_reads_slot_and_overflow_keywords() {
        for &(name, value) in CHOICE.options {
            assert_eq!(CHOICE.read(&format!("{name}{MORE}"), 0), Some((value, name.len() + 1)));
        }
        assert_eq!(CHOICE.keywords.overflow[..CHOICE.keywords.overflow_count], [2, 3]);
    }
}
