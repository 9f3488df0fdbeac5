//! Merges the order of the lines, with their comments and blank lines, and writes the result.
//!
//! Each line becomes a token: a task is its entry, whatever its text. The two sides' diffs from the
//! base are then both applied, and where both insert at the same position, ours comes first.

use std::{collections::HashMap, ops::Range};

use cli_support::{Diagnostic, Document, Line, is_blank};
use imara_diff::{Algorithm, Diff, Token};
use taskmgr_core::TaskId;

use super::entry::{BASE, Entries, OURS, THEIRS};
use crate::{
    identity::assign_uid,
    line::{LineKind, classify_line, format_next_id, format_task, parse_next_id},
    list::FORMAT,
};

/// The identity of a line across the three lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    /// The index of a task's entry.
    Task(usize),
    Header,
    NextId,
    Synced,
    /// The trimmed text of a comment or a blank line.
    Comment(&'a str),
}

#[derive(Clone, Copy)]
struct SourceLine<'a> {
    key: Key<'a>,
    /// The line with its indentation and its line break.
    raw: &'a str,
    side: usize,
}

pub(super) fn merge_lines(
    documents: [&Document<'_>; 3],
    entries: &Entries<'_>,
    next_id: TaskId,
) -> Result<String, Diagnostic> {
    let lines = [BASE, OURS, THEIRS].map(|side| list_lines(documents[side], side, entries));
    let mut writer = LayoutWriter {
        entries,
        next_id,
        task_lines: vec![[None; 3]; entries.all.len()],
        our_lines: HashMap::new(),
        is_task_written: vec![false; entries.all.len()],
        has_header: false,
        has_next_id: false,
        line_break: documents[OURS].line_break(),
        text: String::with_capacity(documents[OURS].text().len()),
    };
    for line in lines.iter().flatten() {
        match line.key {
            Key::Task(index) => writer.task_lines[index][line.side] = Some(line.raw),
            Key::Header | Key::NextId if line.side == OURS => {
                writer.our_lines.entry(line.key).or_insert(line.raw);
            }
            _ => {}
        }
    }

    // A task that one side removed and the other edited counts as an insertion by the other.
    let [mut base, ours, theirs] = lines;
    base.retain(
        |line| !matches!(line.key, Key::Task(index) if entries.all[index].is_removed_on_one_side()),
    );
    for line in interleave_lines([&base, &ours, &theirs], entries.all.len()) {
        writer.write_line(line)?;
    }
    writer.write_next_id()?;
    Ok(writer.text)
}

/// Lists the lines of `document`, without removed tasks and without another side's `synced` line.
fn list_lines<'a>(
    document: &'a Document<'_>,
    side: usize,
    entries: &Entries<'_>,
) -> Vec<SourceLine<'a>> {
    let numbered = entries.all.iter().enumerate();
    let mut indexes: Vec<_> =
        numbered.filter_map(|(index, entry)| Some((entry.versions[side]?.id(), index))).collect();
    indexes.sort_unstable();
    let header = document.header_line();

    let mut lines = Vec::with_capacity(document.lines().len());
    for raw in document.text().split_inclusive('\n') {
        let line = Line::unnumbered(raw);
        let key = match classify_line(line) {
            LineKind::Task(id) => {
                let (_, index) = indexes[indexes.partition_point(|&(other, _)| other < id)];
                if entries.all[index].result.is_none() {
                    continue;
                }
                Key::Task(index)
            }
            LineKind::NextId => Key::NextId,
            LineKind::Synced if side == OURS => Key::Synced,
            LineKind::Synced => continue,
            LineKind::Unknown if header == Some(line.text()) => Key::Header,
            LineKind::Unknown => Key::Comment(line.text()),
        };
        lines.push(SourceLine { key, raw, side });
    }
    lines
}

/// One side's changes to the base.
struct LineEdits {
    /// For each base line, its index in the side, unless the side removed it.
    kept: Vec<Option<usize>>,
    /// The side's lines that are inserted before each base line, and at the end.
    inserted: Vec<Range<usize>>,
}

/// Applies both sides' edits to the base. A line that both sides moved appears twice.
fn interleave_lines<'a>(lines: [&[SourceLine<'a>]; 3], task_count: usize) -> Vec<SourceLine<'a>> {
    let mut other_tokens = HashMap::new();
    let tokens = lines.map(|lines| {
        let to_token = |line: &SourceLine<'a>| {
            let unused = task_count + other_tokens.len();
            to_token(match line.key {
                Key::Task(index) => index,
                key => *other_tokens.entry(key).or_insert(unused),
            })
        };
        lines.iter().map(to_token).collect::<Vec<_>>()
    });
    let token_count = to_token(task_count + other_tokens.len()).0;
    let [ours, theirs] =
        [OURS, THEIRS].map(|side| diff_lines(&tokens[BASE], &tokens[side], token_count));

    let mut merged = Vec::with_capacity(lines[OURS].len());
    for position in 0..=lines[BASE].len() {
        let our_insertions = &lines[OURS][ours.inserted[position].clone()];
        merged.extend(our_insertions);
        // A comment that both sides inserted here is kept once.
        let mut counts = HashMap::<_, usize>::new();
        for line in our_insertions.iter().filter(|line| matches!(line.key, Key::Comment(_))) {
            *counts.entry(line.key).or_default() += 1;
        }
        for line in &lines[THEIRS][theirs.inserted[position].clone()] {
            match counts.get_mut(&line.key) {
                Some(count @ 1..) => *count -= 1,
                _ => merged.push(*line),
            }
        }
        if let (Some(&Some(index)), Some(Some(_))) =
            (ours.kept.get(position), theirs.kept.get(position))
        {
            merged.push(lines[OURS][index]);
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

struct LayoutWriter<'a> {
    entries: &'a Entries<'a>,
    next_id: TaskId,
    /// The raw line of each entry in each list.
    task_lines: Vec<[Option<&'a str>; 3]>,
    /// Our raw header and `next id` lines.
    our_lines: HashMap<Key<'a>, &'a str>,
    is_task_written: Vec<bool>,
    has_header: bool,
    has_next_id: bool,
    line_break: &'static str,
    text: String,
}

impl LayoutWriter<'_> {
    fn write_line(&mut self, line: SourceLine<'_>) -> Result<(), Diagnostic> {
        // The header must precede every line that is not a comment.
        if !matches!(line.key, Key::Comment(_)) {
            self.write_header();
        }
        match line.key {
            Key::Task(index) => self.write_task(index)?,
            Key::NextId => self.write_next_id()?,
            Key::Header => {}
            Key::Comment(_) | Key::Synced => self.push_source_line(line.raw, line.side),
        }
        Ok(())
    }

    fn write_header(&mut self) {
        if !std::mem::replace(&mut self.has_header, true) {
            self.push_replacement(
                self.our_lines.get(&Key::Header).copied(),
                &FORMAT.format_header(),
            );
        }
    }

    fn write_next_id(&mut self) -> Result<(), Diagnostic> {
        if !std::mem::replace(&mut self.has_next_id, true) {
            let ours = self.our_lines.get(&Key::NextId).copied();
            let is_current = |raw: &&str| {
                Line::unnumbered(raw).read(parse_next_id).ok() == Some(self.next_id.get())
            };
            match ours.filter(is_current) {
                Some(raw) => self.push_source_line(raw, OURS),
                None => self.push_replacement(ours, &format_next_id(self.next_id)?),
            }
        }
        Ok(())
    }

    fn write_task(&mut self, index: usize) -> Result<(), Diagnostic> {
        let (entry, lines) = (&self.entries.all[index], self.task_lines[index]);
        let Some(result) = &entry.result else { return Ok(()) };
        if std::mem::replace(&mut self.is_task_written[index], true) {
            return Ok(());
        }
        let is_reusable = |side: usize| {
            entry.has_uid_in_line[side]
                && entry.versions[side].is_some_and(|task| task.id() == entry.id)
                && entry.result_matches(side)
        };
        match (lines[OURS], lines[THEIRS]) {
            (Some(raw), _) if is_reusable(OURS) => self.push_source_line(raw, OURS),
            (None, Some(raw)) if is_reusable(THEIRS) => self.push_source_line(raw, THEIRS),
            (ours, _) => {
                let task = assign_uid(result.to_task(entry.id), entry.uid);
                self.push_replacement(ours, &format_task(&task)?);
            }
        }
        Ok(())
    }

    /// Appends `text`, with the indentation and the line break of our line `original`, if any.
    fn push_replacement(&mut self, original: Option<&str>, text: &str) {
        match original {
            Some(raw) => {
                self.push_source_line(&raw.replacen(raw.trim_matches(is_blank), text, 1), OURS);
            }
            None => self.push_source_line(text, THEIRS),
        }
    }

    /// Appends a raw line. One that is not ours gets our line break.
    fn push_source_line(&mut self, raw: &str, side: usize) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push_str(self.line_break);
        }
        if side == OURS {
            self.text.push_str(raw);
        } else {
            self.text.extend([raw.trim_end_matches(is_blank), self.line_break]);
        }
    }
}
