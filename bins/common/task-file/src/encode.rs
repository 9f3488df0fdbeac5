//! Writes a task list's changes to its state file. Only the lines of changed tasks are rewritten.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet, HashSet},
};

use line_syntax::{Diagnostic, Line, format_excerpt};
use state_file::Revision;
use taskmgr_core::{Task, TaskId, Uid};

use crate::{
    identity::{UidSource, derive_next_uid, get_uid},
    line::{LineKind, classify_line, format_next_id, format_task, parse_next_id, parse_task},
    list::TaskList,
};

impl TaskList {
    /// Records the changes in `revision`, which must edit the document that `self` was decoded
    /// from. A new task is appended, except that a next occurrence follows its predecessor. One
    /// that has no uid gets one from `uid_source`.
    ///
    /// # Errors
    ///
    /// If a line could not be parsed again, or would add a control character to the file.
    pub fn encode(
        &self,
        revision: &mut Revision<'_>,
        uid_source: &mut UidSource,
    ) -> Result<(), Diagnostic> {
        let path = revision.document().path();
        let mut encoder = Encoder {
            list: self,
            revision,
            uid_source,
            copy_ids: self.find_copies_to_separate(),
            written_ids: HashSet::new(),
            stored_uids: OnceCell::new(),
            existing_controls: OnceCell::new(),
        };
        encoder.encode_changes().map_err(|diagnostic| diagnostic.with_path(path))
    }

    /// Records the conversion of an unchanged format 1 list in `revision`.
    pub(crate) fn migrate(&self, revision: &mut Revision<'_>) -> Result<(), Diagnostic> {
        // No task was added, so no uid is generated.
        self.encode(revision, &mut UidSource::with_seed(0))
    }

    /// Returns the ids of the lines that an editor copied with their uid, and that now lose it.
    ///
    /// Only a merge can tell a copy from its original, so both keep the uid while they can. But once
    /// one is removed or has a next occurrence, the other would take over its identity. The lowest
    /// id then counts as the original.
    fn find_copies_to_separate(&self) -> BTreeSet<TaskId> {
        let has_ended = |id: &TaskId| {
            self.dirty_ids.contains(id)
                && (self.manager.get(*id).is_none() || self.next_occurrences.contains_key(id))
        };
        let ended = self.stored_uids.iter().filter(|(_, id)| has_ended(id));
        let mut ids_by_uid: BTreeMap<_, _> = ended.map(|(uid, _)| (uid, BTreeSet::new())).collect();
        for (uid, id) in &self.stored_uids {
            if let Some(ids) = ids_by_uid.get_mut(uid) {
                ids.insert(*id);
            }
        }
        ids_by_uid.into_values().flat_map(|ids| ids.into_iter().skip(1)).collect()
    }
}

/// Sets the highest of the `next id` lines to `next_id`, or appends such a line.
pub(crate) fn update_next_id<'file>(
    revision: &mut Revision<'file>,
    lines: &[Line<'file>],
    next_id: TaskId,
) -> Result<(), Diagnostic> {
    let text = format_next_id(next_id)?;
    let stated = lines.iter().map(|&line| (line.read(parse_next_id).ok(), line));
    match stated.max_by_key(|&(number, _)| number) {
        Some((number, _)) if number == Some(next_id.get()) => {}
        Some((_, line)) => revision.replace(line, &text),
        None => {
            revision.append(&text);
            revision.append("");
        }
    }
    Ok(())
}

struct Encoder<'a, 'file> {
    list: &'a TaskList,
    revision: &'a mut Revision<'file>,
    uid_source: &'a mut UidSource,
    /// The lines that lose their uid.
    copy_ids: BTreeSet<TaskId>,
    /// The next occurrences that have been written below their predecessors.
    written_ids: HashSet<TaskId>,
    stored_uids: OnceCell<HashSet<Uid>>,
    /// The control characters that an external edit put in the file, which must not block a save.
    existing_controls: OnceCell<HashSet<char>>,
}

impl<'file> Encoder<'_, 'file> {
    fn encode_changes(&mut self) -> Result<(), Diagnostic> {
        let mut next_id_lines = Vec::new();
        for line in self.revision.lines() {
            match classify_line(line) {
                LineKind::Task(id)
                    if self.list.dirty_ids.contains(&id) || self.copy_ids.contains(&id) =>
                {
                    self.update_task(line, id)?;
                }
                LineKind::NextId => next_id_lines.push(line),
                _ => {}
            }
        }
        update_next_id(self.revision, &next_id_lines, self.list.manager.next_id())?;

        let is_migration = self.revision.document().is_format_1();
        for task in &self.list.manager {
            let is_added = self.list.is_added(task.id());
            if (is_added || is_migration) && !self.written_ids.contains(&task.id()) {
                let uid = task.uid().or_else(|| is_added.then(|| self.uid_source.generate_uid()));
                let task = task.clone().with_uid(uid);
                let line = self.format_line(&task)?;
                self.revision.append(&line);
                for line in self.format_next_occurrences(&task)? {
                    self.revision.append(&line);
                }
            }
        }
        Ok(())
    }

    fn update_task(&mut self, line: Line<'file>, id: TaskId) -> Result<(), Diagnostic> {
        let stored = line.read(parse_task)?.to_task();
        let uid = stored.uid().filter(|_| !self.copy_ids.contains(&id));
        let old = stored.clone().with_uid(uid);
        let new =
            if self.list.dirty_ids.contains(&id) { self.list.manager.get(id) } else { Some(&old) };
        // The implicit uid depends on the title, so a renamed task stores the uid that it had.
        let new = new.map(|new| {
            new.clone().with_uid(if new.title() == old.title() { uid } else { Some(get_uid(&old)) })
        });
        let next_lines = self.format_next_occurrences(&old)?;
        if new == Some(stored) && next_lines.is_empty() {
            return Ok(());
        }

        let mut lines = Vec::from_iter(new.map(|new| self.format_line(&new)).transpose()?);
        lines.extend(next_lines);
        if lines.is_empty() {
            self.revision.remove(line);
        } else {
            self.revision.replace(line, &lines.join("\n"));
        }
        Ok(())
    }

    /// Formats the occurrences that follow `first`. A script may have completed several.
    fn format_next_occurrences(&mut self, first: &Task) -> Result<Vec<String>, Diagnostic> {
        let (mut lines, mut id, mut uid) = (Vec::new(), first.id(), get_uid(first));
        while let Some(&next_id) = self.list.next_occurrences.get(&id) {
            (id, uid) = (next_id, derive_next_uid(uid));
            // A task that was reopened and made to repeat again already has a next occurrence.
            if self.is_stored(uid) {
                uid = self.uid_source.generate_uid();
            }
            if let Some(task) = self.list.manager.get(id) {
                lines.push(self.format_line(&task.clone().with_uid(Some(uid)))?);
                self.written_ids.insert(id);
            }
        }
        Ok(lines)
    }

    fn is_stored(&self, uid: Uid) -> bool {
        let collect_uids = || self.list.stored_uids.iter().map(|&(uid, _)| uid).collect();
        self.stored_uids.get_or_init(collect_uids).contains(&uid)
    }

    fn format_line(&self, task: &Task) -> Result<String, Diagnostic> {
        for text in [task.title(), task.description()] {
            if text.contains(|c| self.is_forbidden(c)) {
                let text = format_excerpt(text);
                let message = format!("`{text}` has a control character, and cannot be saved");
                return Err(Diagnostic::new(message));
            }
        }
        format_task(task)
    }

    fn is_forbidden(&self, c: char) -> bool {
        let find_controls = || {
            let characters = self.revision.document().lines().flat_map(|line| line.text().chars());
            characters.filter(|c| c.is_control()).collect()
        };
        c.is_control()
            && c != '\t'
            && !self.existing_controls.get_or_init(find_controls).contains(&c)
    }
}
