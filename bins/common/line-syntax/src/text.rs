//! Escaping and truncation of user text for display.

use std::{
    borrow::Cow,
    fmt::{Display, Write},
};

/// Maximum number of characters in an excerpt.
const EXCERPT_LEN: usize = 60;
/// Maximum length of a list that is not abridged: the original problems' limit.
const MAX_FULL_LIST_LEN: usize = 50;
/// The items kept at each end of a longer list.
const LIST_END_LEN: usize = 8;

/// Whether `c` separates words: Unicode whitespace, or a byte order mark.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// Whether `c` is a control, line separator, bidirectional override or zero-width character.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{2060}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces control and invisible characters with escape sequences such as `\t` and `\u{1b}`.
pub fn escape_text(text: &str) -> Cow<'_, str> {
    // Most text is plain ASCII. With no early exit, that check is vectorized.
    let is_plain = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    if is_plain || !text.contains(is_unprintable) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_unprintable(c) { safe.extend(c.escape_debug()) } else { safe.push(c) }
    }
    safe.into()
}

/// Escapes `text` and truncates it to 60 characters.
pub fn format_excerpt(text: &str) -> String {
    truncate_end(text, EXCERPT_LEN)
}

/// Returns at most the first `len` characters of `text`, escaped.
pub fn truncate_end(text: &str, len: usize) -> String {
    match text.char_indices().nth(len) {
        Some((end, _)) => format!("{}...", escape_text(&text[..end])),
        None => escape_text(text).into_owned(),
    }
}

/// Returns at most the last `len` characters of `text`, escaped.
pub(crate) fn truncate_start(text: &str, len: usize) -> String {
    match text.char_indices().nth_back(len) {
        Some((dropped, c)) => format!("...{}", escape_text(&text[dropped + c.len_utf8()..])),
        None => escape_text(text).into_owned(),
    }
}

/// Formats `items` in brackets. The middle of a long list is omitted without being iterated.
///
/// ```
/// # use line_syntax::format_abridged;
/// assert_eq!(format_abridged(1..4), "[1, 2, 3]");
/// assert_eq!(format_abridged(["a", "b"].iter()), "[a, b]");
/// assert!(format_abridged(0..1000).contains("6, 7, ... 984 more ..., 992, 993"));
/// ```
pub fn format_abridged(
    mut items: impl DoubleEndedIterator<Item: Display> + ExactSizeIterator,
) -> String {
    if items.len() <= MAX_FULL_LIST_LEN {
        return format!("[{}]", join_with_commas(items));
    }
    let first = join_with_commas(items.by_ref().take(LIST_END_LEN));
    let last: Vec<_> = items.by_ref().rev().take(LIST_END_LEN).collect();
    format!("[{first}, ... {} more ..., {}]", items.len(), join_with_commas(last.iter().rev()))
}

/// Formats `names` as `` `a`, `b` or `c` ``.
pub(crate) fn format_alternatives(names: impl Iterator<Item = &'static str>) -> String {
    let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Unlike `join`, this allocates no string per item, which would slow down `--trace`.
fn join_with_commas(items: impl Iterator<Item: Display>) -> String {
    let mut text = String::new();
    for item in items {
        _ = write!(text, "{item}, ");
    }
    text.trim_suffix(", ").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_text_escapes_only_unprintable_characters() {
        assert_eq!(escape_text("a\t\x1b\u{202e}я\\"), "a\\t\\u{1b}\\u{202e}я\\");
    }

    #[test]
    fn truncation_counts_characters() {
        assert_eq!([truncate_end("яяяb", 2), truncate_start("bяяя", 2)], ["яя...", "...яя"]);
        assert_eq!([truncate_end("яя", 2), truncate_start("яя", 2)], ["яя", "яя"]);
    }
}
