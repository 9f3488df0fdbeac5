//! Merges notes and titles, so that both sides' text is kept.

use super::multiset::Multiset;
use crate::values::{NOTE_SEPARATOR, split_notes};

/// Returns the notes of `base` that both sides kept, followed by each side's additions.
pub(super) fn merge_notes(base: &str, sides: [&str; 2]) -> String {
    let mut unmatched = sides.map(|side| split_notes(side).collect::<Multiset<_>>());
    let mut notes: Vec<_> = split_notes(base).collect();
    notes.retain(|note| unmatched.each_mut().map(|side| side.remove(note)) == [true, true]);
    let additions = sides.map(|side| subtract(split_notes(side), split_notes(base)));
    notes.extend(join_additions(additions));
    notes.join(NOTE_SEPARATOR)
}

/// Returns `base` followed by both sides' additions, if both sides only appended words.
pub(super) fn merge_appended_words(base: &str, sides: [&str; 2]) -> Option<String> {
    let [first, second] = sides.map(|side| side.strip_prefix(base)?.strip_prefix(' '));
    let additions = [first?, second?].map(|words| words.split(' ').collect());
    Some(format!("{base} {}", join_additions(additions).join(" ")))
}

/// Concatenates the two lists in sorted order. An item that both lists have is included once.
fn join_additions(mut additions: [Vec<&str>; 2]) -> Vec<&str> {
    additions.sort_unstable();
    let [mut first, second] = additions;
    first.extend(subtract(second, first.iter().copied()));
    first
}

/// Returns `items` without the first occurrence of each of `removed`.
fn subtract<'a>(
    items: impl IntoIterator<Item = &'a str>,
    removed: impl Iterator<Item = &'a str>,
) -> Vec<&'a str> {
    let mut removed: Multiset<_> = removed.collect();
    items.into_iter().filter(|item| !removed.remove(item)).collect()
}

pub(super) fn append_note(description: &mut String, note: &str) {
    if !split_notes(description).any(|existing| existing == note) {
        let separator = if description.is_empty() { "" } else { NOTE_SEPARATOR };
        description.extend([separator, note]);
    }
}
