//! Writes a task list's changes to its state file. Only the lines of changed tasks are rewritten.

use std::{cell::OnceCell, collections::HashSet};

use cli_support::{Diagnostic, Line, Revision, format_excerpt};
use taskmgr_core::{Task, TaskId, Uid};

use crate::{
    identity::{derive_next_uid, get_uid},
    line::{LineKind, classify_line, format_next_id, format_task, parse_next_id, parse_task},
    list::TaskList,
};

impl TaskList {
    /// Records the changes in `revision`, which must edit the document that `self` was decoded
    /// from. A new task is appended, except that a next occurrence follows its predecessor.
    ///
    /// # Errors
    ///
    /// If a line could not be parsed again, or would add a control character to the file.
    pub fn encode(&self, revision: &mut Revision<'_>) -> Result<(), Diagnostic> {
        let path = revision.document().path();
        let mut encoder = Encoder {
            list: self,
            revision,
            written_ids: HashSet::new(),
            existing_controls: OnceCell::new(),
        };
        encoder.encode_changes().map_err(|diagnostic| diagnostic.with_path(path))
    }
}

struct Encoder<'a, 'file> {
    list: &'a TaskList,
    revision: &'a mut Revision<'file>,
    /// The next occurrences that have been written below their predecessors.
    written_ids: HashSet<TaskId>,
    /// The control characters that an external edit put in the file, which must not block a save.
    existing_controls: OnceCell<HashSet<char>>,
}

impl<'file> Encoder<'_, 'file> {
    fn encode_changes(&mut self) -> Result<(), Diagnostic> {
        let mut highest_id = TaskId::new(0);
        let mut next_id_lines = Vec::new();
        for line in self.revision.lines() {
            match classify_line(line) {
                LineKind::Task(id) => {
                    highest_id = highest_id.max(id);
                    if self.list.dirty_ids.contains(&id) {
                        self.update_task(line, id)?;
                    }
                }
                LineKind::NextId => next_id_lines.push(line),
                LineKind::Synced | LineKind::Unknown => {}
            }
        }
        self.update_next_id(&next_id_lines)?;
        for task in self.list.manager.iter().filter(|task| task.id() > highest_id) {
            if !self.written_ids.contains(&task.id()) {
                let line = self.format_line(task)?;
                self.revision.append(&line);
                for line in self.format_next_occurrences(task.id(), || get_uid(task))? {
                    self.revision.append(&line);
                }
            }
        }
        Ok(())
    }

    fn update_task(&mut self, line: Line<'file>, id: TaskId) -> Result<(), Diagnostic> {
        let old = line.read(parse_task)?.to_task();
        let task = self.list.manager.get(id);
        if task == Some(&old) && !self.list.next_occurrences.contains_key(&id) {
            return Ok(());
        }
        let owned_uid = old.uid().filter(|&uid| self.list.find_uid_owner(uid) == Some(id));
        let old = old.with_uid(owned_uid);
        let uid = get_uid(&old);

        let mut lines = Vec::new();
        match task {
            // The implicit uid depends on the title, so a renamed task stores the uid that it had.
            Some(task) if task.title() != old.title() => {
                lines.push(self.format_line(&task.clone().with_uid(Some(uid)))?);
            }
            Some(task) => lines.push(self.format_line(task)?),
            None => {}
        }
        lines.extend(self.format_next_occurrences(id, || uid)?);
        if lines.is_empty() {
            self.revision.remove(line);
        } else {
            self.revision.replace(line, &lines.join("\n"));
        }
        Ok(())
    }

    /// Updates the highest of the `next id` lines, or appends one.
    fn update_next_id(&mut self, lines: &[Line<'file>]) -> Result<(), Diagnostic> {
        let next_id = self.list.manager.next_id();
        let text = format_next_id(next_id)?;
        let stated = lines.iter().map(|&line| (line.read(parse_next_id).ok(), line));
        match stated.max_by_key(|&(number, _)| number) {
            Some((number, _)) if number == Some(next_id.get()) => {}
            Some((_, line)) => self.revision.replace(line, &text),
            None => {
                self.revision.append(&text);
                self.revision.append("");
            }
        }
        Ok(())
    }

    /// Formats the occurrences that follow task `id`. A script may have completed several.
    fn format_next_occurrences(
        &mut self,
        mut id: TaskId,
        get_first_uid: impl Fn() -> Uid,
    ) -> Result<Vec<String>, Diagnostic> {
        let (mut lines, mut previous_uid) = (Vec::new(), None);
        while let Some(&next_id) = self.list.next_occurrences.get(&id) {
            let uid = derive_next_uid(previous_uid.unwrap_or_else(&get_first_uid));
            if let Some(task) = self.list.manager.get(next_id) {
                // A task that was reopened and made to repeat again already has a next occurrence.
                let is_unused = self.list.find_uid_owner(uid).is_none();
                lines.push(self.format_line(&task.clone().with_uid(is_unused.then_some(uid)))?);
                self.written_ids.insert(next_id);
            }
            (id, previous_uid) = (next_id, Some(uid));
        }
        Ok(lines)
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
