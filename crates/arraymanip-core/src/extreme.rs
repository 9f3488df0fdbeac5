//! The positions of the maximum or minimum element, including all ties.
//!
//! Any of the ties can become the rightmost as the array rotates, so all are kept, in a bitmap.
//! Only its non-zero words are stored, which keeps it in the cache. Each has the last tie before it
//! on the ring, so no search is needed:
//!
//! ```text
//! position   0 1 2 3   4 5 6 7   8 9 10 11   sentinel
//! is a tie   0 1 0 0   0 0 0 0   1 0  1  0
//! is stored  1         0         1
//! previous   10                  1           10
//! ```

use std::hint::{black_box, select_unpredictable};

use crate::bitmap::Bitmap;

const WORD_LEN: usize = u64::BITS as usize;

/// Collects the positions of the highest score.
pub(crate) struct ExtremeBuilder {
    max_score: i32,
    /// The index and the bits of each non-zero word of the bitmap.
    ties: Vec<(usize, u64)>,
}

impl ExtremeBuilder {
    pub(crate) const fn new() -> Self {
        Self { max_score: i32::MIN, ties: Vec::new() }
    }

    /// Adds the element at `position`. Positions must be pushed in ascending order.
    #[inline]
    pub(crate) fn push(&mut self, position: usize, score: i32) {
        if score < self.max_score {
            return;
        }
        if score > self.max_score {
            self.max_score = score;
            self.ties.clear();
        }
        let (word_index, bit) = (position / WORD_LEN, 1 << (position % WORD_LEN));
        match self.ties.last_mut() {
            Some((last, bits)) if *last == word_index => *bits |= bit,
            _ => self.ties.push((word_index, bit)),
        }
    }

    /// Builds the bitmap for a ring of `len` positions.
    pub(crate) fn finish(self, len: usize) -> Extreme {
        let Some(&(word_index, bits)) = self.ties.last() else { return Extreme::default() };
        // On a ring, the last tie precedes the first word.
        let mut previous = find_highest_position(word_index, bits);
        let mut extreme = Extreme::default();
        let mut ties = self.ties.into_iter().peekable();
        for word_index in 0..len.div_ceil(WORD_LEN) {
            let tie = ties.next_if(|&(tie_index, _)| tie_index == word_index);
            extreme.stored.push(tie.is_some());
            if let Some((_, bits)) = tie {
                extreme.words.push(Word { bits, previous });
                previous = find_highest_position(word_index, bits);
            }
        }
        extreme.words.push(Word { bits: 0, previous });
        extreme
    }
}

#[derive(Clone, Copy)]
struct Word {
    bits: u64,
    previous: usize,
}

/// The bitmap of ties. Empty if no score was pushed.
#[derive(Clone, Default)]
pub(crate) struct Extreme {
    /// One bit for each word of the bitmap, set if it is in `words`.
    stored: Bitmap,
    /// The non-zero words, and then a sentinel.
    words: Vec<Word>,
}

impl Extreme {
    /// Returns the position of the last tie in a full traversal of the ring from `start`.
    #[inline]
    pub(crate) fn find_last_from(&self, start: usize) -> Option<usize> {
        let word_index = start / WORD_LEN;
        let Word { bits, previous } = self.get_word(word_index)?;
        let earlier = bits & ((1 << (start % WORD_LEN)) - 1);
        // Without `black_box`, the compiler skips the load with a branch, which is mispredicted.
        Some(select_unpredictable(
            earlier == 0,
            black_box(previous),
            find_highest_position(word_index, earlier),
        ))
    }

    #[inline]
    fn get_word(&self, index: usize) -> Option<Word> {
        // Fast path: every word is stored, as in a short array.
        if self.words.len() > self.stored.len() {
            return self.words.get(index).copied();
        }
        // If this word is not stored, the next stored one has the same `previous`.
        let word = *self.words.get(self.stored.count_before(index))?;
        Some(Word { bits: word.bits * u64::from(self.stored.is_set(index)), ..word })
    }
}

/// Returns the position of the highest set bit in `bits`, which is the word at `word_index`.
#[inline]
fn find_highest_position(word_index: usize, bits: u64) -> usize {
    word_index * WORD_LEN + (bits | 1).ilog2() as usize
}
