//! Merges the order of the lines, with their comments and blank lines.
//!
//! Each line becomes a token: a task is its entry, whatever its text. The two sides' diffs from the
//! base are then both applied, and where both insert at the same position, ours comes first.

use std::{collections::HashMap, ops::Range};

use gix_imara_diff::{Algorithm, Diff, Token};

use super::{
    entry::EntryIndex,
    multiset::Multiset,
    side::{Side, ThreeWay},
};

/// The identity of a line across the three lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    Task(EntryIndex),
    Header,
    NextId,
    /// The trimmed text of a comment or a blank line.
    Comment(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct SourceLine<'a> {
    pub(super) key: Key<'a>,
    /// The line with its indentation and its line break.
    pub(super) raw: &'a str,
}

/// One side's changes to the base.
struct LineEdits {
    /// For each base line, its index in the side, unless the side removed it.
    kept: Vec<Option<usize>>,
    /// The side's lines that are inserted before each base line, and at the end.
    inserted: Vec<Range<usize>>,
}

/// Applies both sides' edits to the base, and returns each line with the side that it is from. A
/// line that both sides moved appears twice.
pub(super) fn interleave_lines<'a>(
    lines: &ThreeWay<Vec<SourceLine<'a>>>,
    entry_count: usize,
) -> Vec<(Side, SourceLine<'a>)> {
    let mut other_tokens = HashMap::new();
    let tokens = lines.as_ref().map(|lines| {
        let to_token = |line: &SourceLine<'a>| {
            let unused = entry_count + other_tokens.len();
            to_token(match line.key {
                Key::Task(EntryIndex(index)) => index,
                key => *other_tokens.entry(key).or_insert(unused),
            })
        };
        lines.iter().map(to_token).collect::<Vec<_>>()
    });
    let token_count = to_token(entry_count + other_tokens.len()).0;
    let [ours, theirs] =
        Side::BOTH.map(|side| diff_lines(&tokens.base, &tokens[side], token_count));

    let mut merged = Vec::with_capacity(lines.ours.len());
    for position in 0..=lines.base.len() {
        let our_insertions = &lines.ours[ours.inserted[position].clone()];
        merged.extend(our_insertions.iter().map(|&line| (Side::Ours, line)));
        // A comment that both sides inserted here is kept once.
        let our_keys = our_insertions.iter().map(|line| line.key);
        let mut our_comments: Multiset<_> =
            our_keys.filter(|key| matches!(key, Key::Comment(_))).collect();
        for &line in &lines.theirs[theirs.inserted[position].clone()] {
            if !our_comments.remove(&line.key) {
                merged.push((Side::Theirs, line));
            }
        }
        if let (Some(&Some(index)), Some(Some(_))) =
            (ours.kept.get(position), theirs.kept.get(position))
        {
            merged.push((Side::Ours, lines.ours[index]));
        }
    }
    merged
}

fn to_token(number: usize) -> Token {
    Token(number.try_into().expect("three files of 1 GiB have fewer than 2^32 lines"))
}

fn diff_lines(base: &[Token], side: &[Token], token_count: u32) -> LineEdits {
    let mut diff = Diff::default();
    diff.compute_with(Algorithm::Myers, base, side, token_count);
    let mut edits = LineEdits { kept: Vec::new(), inserted: Vec::new() };
    let mut side_index = 0;
    for base_index in 0..=base.len() {
        let start = side_index;
        while side_index < side.len() && diff.is_added(to_token(side_index).0) {
            side_index += 1;
        }
        edits.inserted.push(start..side_index);
        if base_index < base.len() {
            let is_kept = !diff.is_removed(to_token(base_index).0);
            edits.kept.push(is_kept.then_some(side_index));
            side_index += usize::from(is_kept);
        }
    }
    edits
}
