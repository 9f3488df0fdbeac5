//! Merges notes and titles, so that both sides' text is kept.

use crate::values::{NOTE_SEPARATOR, split_notes};

/// Returns the notes of `base` that both sides kept, followed by each side's additions.
pub(super) fn merge_notes(base: &str, sides: [&str; 2]) -> String {
    let mut additions = sides.map(|side| split_notes(side).collect::<Vec<_>>());
    let mut notes = Vec::new();
    for note in split_notes(base) {
        if additions.each_mut().map(|side| remove_first(side, note)) == [true, true] {
            notes.push(note);
        }
    }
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
    let [mut first, mut second] = additions;
    for item in &first {
        remove_first(&mut second, item);
    }
    first.extend(second);
    first
}

/// Removes the first occurrence of `item`, and returns whether there was one.
fn remove_first(items: &mut Vec<&str>, item: &str) -> bool {
    items.iter().position(|other| *other == item).map(|index| items.remove(index)).is_some()
}

pub(super) fn append_note(description: &mut String, note: &str) {
    if !split_notes(description).any(|existing| existing == note) {
        let separator = if description.is_empty() { "" } else { NOTE_SEPARATOR };
        description.extend([separator, note]);
    }
}
