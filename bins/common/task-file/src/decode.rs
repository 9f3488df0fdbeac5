//! Parses a state file into a task list.

use line_syntax::{Diagnostic, Line, format_excerpt};
use state_file::Document;
use taskmgr_core::{RestoreError, TaskId, TaskManager};

use crate::{
    format_1,
    line::{LineKind, classify_line, parse_next_id, parse_task},
    list::{MERGE_HINT, TaskList},
    sync_line::SyncLine,
};

impl TaskList {
    /// Parses all of the tasks in `document`, which may have any format.
    ///
    /// # Errors
    ///
    /// If the file is malformed or ambiguous.
    pub fn decode(document: &Document<'_>) -> Result<Self, Diagnostic> {
        Self::decode_where(document, |_| true)
    }

    /// Validates every line of `document`, but may omit each task whose id `is_requested` rejects.
    /// That makes a change to a long list much faster.
    pub(crate) fn decode_where(
        document: &Document<'_>,
        is_requested: impl Fn(TaskId) -> bool,
    ) -> Result<Self, Diagnostic> {
        if document.is_new() || document.is_format_1() {
            let manager = format_1::replay_log(document)?;
            let stored_next_id = Some(manager.next_id());
            return Ok(Self { manager, stored_next_id, ..Self::default() });
        }
        let mut tasks = Vec::with_capacity(document.lines().len());
        let mut ids = Vec::with_capacity(document.lines().len());
        let mut stored_uids = Vec::with_capacity(document.lines().len());
        let mut stated_next_id = None;
        for line in document.lines() {
            // Nearly every line is a task, so that is tried first.
            match line.read(parse_task) {
                Ok(task) => {
                    ids.push(task.id);
                    stored_uids.extend(task.uid.map(|uid| (uid, task.id)));
                    if is_requested(task.id) {
                        tasks.push(task.to_task());
                    }
                }
                Err(error) => match classify_line(line) {
                    LineKind::Task(_) => return Err(error),
                    LineKind::NextId => {
                        stated_next_id = stated_next_id.max(Some(line.read(parse_next_id)?));
                    }
                    LineKind::Synced => _ = line.read(SyncLine::parse)?,
                    LineKind::Unknown => return Err(build_missing_id_error(document, line)),
                },
            }
        }
        let Some(stated_next_id) = stated_next_id else {
            let next_id = find_free_id(document);
            let message = format!("`next id` is missing: add the line `next id {next_id}`");
            return Err(Diagnostic::new(message).with_path(document.path()));
        };
        ids.sort_unstable();
        if let Some(&[id, _]) = ids.array_windows().find(|[a, b]| a == b) {
            return Err(build_duplicate_id_error(document, id));
        }
        let next_id = stated_next_id.max(ids.last().map_or(1, |highest| highest.get() + 1));

        let manager = TaskManager::restore(tasks, TaskId::new(next_id))
            .map_err(|error| Diagnostic::new(error.to_string()).with_path(document.path()))?;
        let stored_next_id = Some(manager.next_id());
        Ok(Self { manager, stored_next_id, stored_uids, ..Self::default() })
    }
}

fn build_missing_id_error(document: &Document<'_>, line: Line<'_>) -> Diagnostic {
    let example = format!("{} pending someday 0 \"Buy oat milk\"", find_free_id(document));
    line.to_diagnostic("the line does not start with a task id")
        .with_hint(format!("write a task like `{example}`"))
}

fn build_duplicate_id_error(document: &Document<'_>, id: TaskId) -> Diagnostic {
    let lines: Vec<_> =
        document.lines().filter(|&line| classify_line(line) == LineKind::Task(id)).collect();
    let (number, first) = (lines[0].number().unwrap_or_default(), format_excerpt(lines[0].text()));
    lines[1]
        .to_diagnostic(RestoreError::DuplicateId(id).to_string())
        .with_hint(format!("to keep both, give this one the id {}", find_free_id(document)))
        .with_note(format!("the other is line {number}: {first}"))
        .with_note(format!("git's text merge can cause this; {MERGE_HINT}"))
}

/// Returns the id to suggest for a new line in an invalid file.
fn find_free_id(document: &Document<'_>) -> i64 {
    let get_lower_bound = |line: Line<'_>| match classify_line(line) {
        LineKind::Task(id) => Some(id.get().saturating_add(1)),
        LineKind::NextId => line.read(parse_next_id).ok(),
        LineKind::Synced | LineKind::Unknown => None,
    };
    document.lines().filter_map(get_lower_bound).fold(1, i64::max)
}
