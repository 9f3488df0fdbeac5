//! Removes the records that a list already has from a batch.

use std::collections::{BTreeMap, HashMap, HashSet};

use task_file::{identity::DistinctUids, values::to_interval};
use taskmgr_core::{Date, Details, Status, Task, TaskId, TaskManager};

use crate::{
    batch::Batch,
    record::{Record, format_recurrence, push_note, rebuild_task},
    todo_txt::format_text,
};

/// The tasks that an import adds, and what it skips.
#[derive(Debug, Default)]
pub struct Import {
    /// The tasks that the list lacks. Their ids are not meaningful.
    pub new_tasks: Vec<Task>,
    /// The rest of the result.
    pub report: ImportReport,
}

/// What an import converted to text, and what it skipped.
#[derive(Debug, Default)]
pub struct ImportReport {
    /// The names of the input formats.
    pub formats: Vec<&'static str>,
    /// For each field, the indexes of the new tasks that hold it as text in their description.
    pub text_fields: BTreeMap<String, Vec<usize>>,
    /// The number of records that the list already had.
    pub duplicate_count: usize,
    /// The ids of the existing tasks whose skipped record had different values.
    pub differing_ids: Vec<TaskId>,
    /// The number of deleted Taskwarrior tasks.
    pub deleted_count: usize,
    /// The number of Taskwarrior repeats that have no further occurrence.
    pub expired_count: usize,
}

impl Batch {
    /// Selects each record that `list` does not already have.
    pub fn deduplicate(mut self, list: &TaskManager) -> Import {
        let mut report = ImportReport {
            formats: self.formats,
            deleted_count: self.deleted_count,
            expired_count: self.expired_count,
            ..ImportReport::default()
        };
        let matches = find_matches(&mut self.records, list);
        let mut new_tasks = Vec::new();
        let mut added_uids = HashSet::new();
        for (Record { task, text_fields }, matched_id) in self.records.into_iter().zip(matches) {
            if let Some(existing) = matched_id.and_then(|id| list.get(id)) {
                report.duplicate_count += 1;
                if to_comparable(existing) != to_comparable(&task) {
                    report.differing_ids.push(existing.id());
                }
            } else if task.uid().is_some_and(|uid| !added_uids.insert(uid)) {
                report.duplicate_count += 1;
            } else {
                for name in text_fields {
                    report.text_fields.entry(name).or_default().push(new_tasks.len());
                }
                new_tasks.push(task);
            }
        }
        report.differing_ids.sort_unstable();
        report.differing_ids.dedup();
        Import { new_tasks, report }
    }
}

/// Returns the id of the existing task that each record duplicates, if any. A record that would
/// start a second repeat with an existing title has its repeat converted to text.
fn find_matches(records: &mut [Record], existing: &TaskManager) -> Vec<Option<TaskId>> {
    if existing.is_empty() {
        return vec![None; records.len()];
    }
    let uids = DistinctUids::new(existing, None);
    let by_uid: HashMap<_, _> =
        existing.iter().map(|task| (uids.get_uid(task), task.id())).collect();
    let mut matches: Vec<_> =
        records.iter().map(|record| by_uid.get(&record.task.uid()?).copied()).collect();

    // Each task absorbs one record, so a task that matched by uid cannot also match by text.
    let matched_ids: HashSet<_> = matches.iter().flatten().collect();
    let mut by_key = HashMap::<_, Vec<TaskId>>::new();
    for task in existing.iter().rev().filter(|task| !matched_ids.contains(&task.id())) {
        by_key.entry(to_key(task)).or_default().push(task.id());
    }
    let mut repeats_by_title = HashMap::<_, Vec<&Task>>::new();
    for task in existing.iter().filter(|task| task.repeat().is_some()) {
        repeats_by_title.entry(task.title()).or_default().push(task);
    }

    for (record, matched_id) in records.iter_mut().zip(&mut matches) {
        let mut take_match = |task: &Task| by_key.get_mut(&to_key(task))?.pop();
        *matched_id = matched_id.or_else(|| take_match(&record.task));
        if matched_id.is_none()
            && record.task.repeat().is_some()
            && let Some(repeats) = repeats_by_title.get(record.task.title())
        {
            // Another occurrence of the same repeat differs only in its dates.
            let to_rule = |task: &Task| (format_text(task), to_interval(task.repeat()));
            *matched_id = repeats
                .iter()
                .find(|task| to_rule(task) == to_rule(&record.task))
                .map(|task| task.id());
            if matched_id.is_none() {
                convert_repeat_to_text(record);
                *matched_id = take_match(&record.task);
            }
        }
    }
    matches
}

fn convert_repeat_to_text(record: &mut Record) {
    let Some(repeat) = record.task.repeat() else { return };
    let mut description = record.task.description().to_owned();
    push_note(&mut description, &format!("rec:{}", format_recurrence(repeat)));
    let details = Details { description: description.into(), ..record.task.details() };
    record.task = rebuild_task(&record.task, details, Status::Pending);
    record.text_fields.push("rec".into());
}

fn to_key(task: &Task) -> (String, Date, bool) {
    (format_text(task), task.due(), task.is_completed())
}

fn to_comparable(task: &Task) -> impl PartialEq + use<> {
    (to_key(task), task.priority(), task.wait(), to_interval(task.repeat()))
}
