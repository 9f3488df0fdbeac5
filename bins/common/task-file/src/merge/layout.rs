//! Writes the merged file. A line whose task is unchanged keeps its bytes.

use std::collections::HashMap;

use line_syntax::{Diagnostic, Line, is_blank};
use state_file::Document;
use taskmgr_core::{Task, TaskId};

use super::{
    entry::{Entries, EntryIndex},
    interleave::{Key, SourceLine, interleave_lines},
    side::{Side, ThreeWay},
};
use crate::{
    identity::{assign_uid, get_uid},
    line::{LineKind, classify_line, format_next_id, format_task, parse_next_id},
    list::FORMAT,
};

pub(super) fn merge_lines(
    documents: ThreeWay<&Document<'_>>,
    entries: &Entries<'_>,
    next_id: TaskId,
) -> Result<String, Diagnostic> {
    let mut lines = ThreeWay {
        base: list_lines(documents.base, entries, |tasks| tasks.base),
        ours: list_lines(documents.ours, entries, |tasks| tasks.ours),
        theirs: list_lines(documents.theirs, entries, |tasks| tasks.theirs),
    };
    // A task that one side removed and the other edited counts as an insertion by the other.
    lines.base.retain(
        |line| !matches!(line.key, Key::Task(index) if entries[index].is_removed_on_one_side()),
    );

    let mut writer = LayoutWriter {
        entries,
        next_id,
        task_lines: vec![ThreeWay::default(); entries.all.len()],
        our_lines: HashMap::new(),
        is_task_written: vec![false; entries.all.len()],
        has_header: false,
        has_next_id: false,
        line_break: documents.ours.line_break(),
        text: String::with_capacity(documents.ours.text().len()),
    };
    for side in Side::BOTH {
        for line in &lines[side] {
            match line.key {
                Key::Task(index) => writer.task_lines[index.0][side] = Some(line.raw),
                Key::Header | Key::NextId if side == Side::Ours => {
                    writer.our_lines.entry(line.key).or_insert(line.raw);
                }
                _ => {}
            }
        }
    }
    for (side, line) in interleave_lines(&lines, entries.all.len()) {
        writer.write_line(line, side)?;
    }
    writer.write_header();
    writer.write_next_id()?;
    Ok(writer.text)
}

/// Lists the lines of `document`, without removed tasks. `select` picks its version of a task.
fn list_lines<'a>(
    document: &'a Document<'_>,
    entries: &Entries<'_>,
    select: fn(ThreeWay<Option<&Task>>) -> Option<&Task>,
) -> Vec<SourceLine<'a>> {
    let mut indexes: Vec<_> = entries
        .iter()
        .filter_map(|(index, entry)| Some((select(entry.versions)?.id(), index)))
        .collect();
    indexes.sort_unstable();
    let header = document.header_line();

    let mut lines = Vec::with_capacity(document.lines().len());
    let mut position = 0;
    for raw in document.text().split_inclusive('\n') {
        let line = Line::unnumbered(raw);
        let key = match classify_line(line) {
            LineKind::Task(id) => {
                // Most lines are in order of id, and need no search.
                if indexes.get(position).is_none_or(|&(other, _)| other != id) {
                    position = indexes.partition_point(|&(other, _)| other < id);
                }
                let (_, index) = indexes[position];
                position += 1;
                if entries[index].result.is_none() {
                    continue;
                }
                Key::Task(index)
            }
            LineKind::NextId => Key::NextId,
            _ if header == Some(line.text()) => Key::Header,
            _ => Key::Comment(line.text()),
        };
        lines.push(SourceLine { key, raw });
    }
    lines
}

struct LayoutWriter<'a> {
    entries: &'a Entries<'a>,
    next_id: TaskId,
    /// The raw line of each entry on each side.
    task_lines: Vec<ThreeWay<Option<&'a str>>>,
    /// Our raw header and `next id` lines.
    our_lines: HashMap<Key<'a>, &'a str>,
    is_task_written: Vec<bool>,
    has_header: bool,
    has_next_id: bool,
    line_break: &'static str,
    text: String,
}

impl LayoutWriter<'_> {
    fn write_line(&mut self, line: SourceLine<'_>, side: Side) -> Result<(), Diagnostic> {
        // The header must precede every line that is not a comment.
        if !matches!(line.key, Key::Comment(_)) {
            self.write_header();
        }
        match line.key {
            Key::Task(index) => self.write_task(index)?,
            Key::NextId => self.write_next_id()?,
            Key::Header => {}
            Key::Comment(_) => self.push_source_line(line.raw, side),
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
                Some(raw) => self.push_source_line(raw, Side::Ours),
                None => self.push_replacement(ours, &format_next_id(self.next_id)?),
            }
        }
        Ok(())
    }

    fn write_task(&mut self, index: EntryIndex) -> Result<(), Diagnostic> {
        let (entry, lines) = (&self.entries[index], self.task_lines[index.0]);
        let Some(result) = &entry.result else { return Ok(()) };
        if std::mem::replace(&mut self.is_task_written[index.0], true) {
            return Ok(());
        }
        let is_reusable = |side: Side| {
            entry.versions[side]
                .is_some_and(|task| task.id() == entry.id && get_uid(task) == entry.uid)
                && entry.result_matches(side)
        };
        match (lines.ours, lines.theirs) {
            (Some(raw), _) if is_reusable(Side::Ours) => self.push_source_line(raw, Side::Ours),
            (None, Some(raw)) if is_reusable(Side::Theirs) => {
                self.push_source_line(raw, Side::Theirs);
            }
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
                self.push_source_line(
                    &raw.replacen(raw.trim_matches(is_blank), text, 1),
                    Side::Ours,
                );
            }
            None => self.push_source_line(text, Side::Theirs),
        }
    }

    /// Appends a raw line. One that is not ours gets our line break.
    fn push_source_line(&mut self, raw: &str, side: Side) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push_str(self.line_break);
        }
        if side == Side::Ours {
            self.text.push_str(raw);
        } else {
            self.text.extend([raw.trim_end_matches(is_blank), self.line_break]);
        }
    }
}
