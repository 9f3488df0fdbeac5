//! Searches for a word, ignoring letter case, accents and vowel marks.

use unicode_normalization::UnicodeNormalization;

pub(super) struct Pattern {
    folded: String,
    is_tag: bool,
}

impl Pattern {
    pub(super) fn new(word: &str) -> Self {
        Self { folded: fold_text(word), is_tag: word.len() > 1 && word.starts_with(['+', '@']) }
    }

    /// Searches `text`, which must be folded. A tag needs a word boundary on both sides.
    pub(super) fn is_in(&self, text: &str) -> bool {
        if !self.is_tag {
            return text.contains(&self.folded);
        }
        text.match_indices(&self.folded).any(|(offset, tag)| {
            !text[..offset].ends_with(char::is_alphanumeric)
                && !text[offset + tag.len()..].starts_with(char::is_alphanumeric)
        })
    }
}

/// Converts `text` to lowercase, and removes its optional marks.
pub(super) fn fold_text(text: &str) -> String {
    // Most text is ASCII, and the general path is several times slower.
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let unmarked = text.nfd().filter(|&c| !is_optional_mark(c)).nfc();
    // Converting to uppercase first maps `ß` to `ss`, and both lowercase sigmas to one.
    let lowercase = unmarked.flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    lowercase.map(remove_stroke).collect()
}

/// Whether `c` is a mark that people omit when they type. Those of other scripts change the letter.
fn is_optional_mark(c: char) -> bool {
    let is_accent = matches!(c, '\u{300}'..='\u{36f}');
    let is_hebrew_point = matches!(c, '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}'..='\u{5c2}' | '\u{5c4}'..='\u{5c5}' | '\u{5c7}');
    let is_arabic_vowel = matches!(c, '\u{64b}'..='\u{65f}' | '\u{670}');
    is_accent || is_hebrew_point || is_arabic_vowel
}

/// Unicode does not decompose a letter with a stroke, but people type it without one.
fn remove_stroke(letter: char) -> char {
    match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_found(word: &str, text: &str) -> bool {
        Pattern::new(word).is_in(&fold_text(text))
    }

    #[test]
    fn tag_needs_boundary_on_both_sides() {
        assert!(is_found("@home", "(@Home), later"));
        assert!(!is_found("@home", "bob@home.example") && !is_found("+work", "+workshop"));
    }

    #[test]
    fn search_ignores_hebrew_and_arabic_vowels_but_not_other_marks() {
        assert!(is_found("שלום", "שָׁלוֹם") && is_found("كتب", "كَتَبَ"));
        assert!(!is_found("かき", "がき"));
    }
}
