//! Selects and orders the tasks of a list.

use std::cmp::Reverse;

use task_file::values::{PriorityRank, is_tag};
use taskmgr_core::{Date, SOMEDAY, Task, TaskManager};

use super::pattern::{Pattern, fold_text};
use crate::request::{Attributes, Filter, Setting, SortKey, StatusFilter};

pub(crate) struct Selection<'a> {
    pub(crate) tasks: Vec<&'a Task>,
    /// The number of tasks that match, but are hidden because they are waiting.
    pub(crate) hidden_count: usize,
}

/// Selects the tasks that pass `filter`. Without `today`, no task is waiting or overdue.
pub(crate) fn select_tasks<'a>(
    manager: &'a TaskManager,
    filter: &Filter,
    sort_key: Option<SortKey>,
    today: Option<Date>,
) -> Selection<'a> {
    let [required, excluded] = [&filter.required_words, &filter.excluded_words]
        .map(|words| words.iter().map(|word| Pattern::new(word)).collect::<Vec<_>>());
    let is_match = |task: &&Task| {
        has_status(task, filter.status, today)
            && has_attributes(task, &filter.attributes)
            && has_words(task, &required, &excluded)
    };
    let mut tasks: Vec<_> = manager.iter().filter(is_match).collect();

    let match_count = tasks.len();
    if let Some(today) =
        today.filter(|_| !filter.shows_waiting && filter.status != StatusFilter::Waiting)
    {
        tasks.retain(|task| !task.is_waiting(today));
    }
    // The sorts are stable, and the tasks are in id order.
    match (sort_key, filter.status) {
        (None, StatusFilter::Completed(_)) => {
            tasks.sort_by_cached_key(|task| Reverse((task.completed_on(), task.id())));
        }
        (None | Some(SortKey::Due), _) => {
            tasks.sort_by_cached_key(|task| (task.due(), PriorityRank::from(task.priority())));
        }
        (Some(SortKey::Priority), _) => {
            tasks.sort_by_cached_key(|task| (PriorityRank::from(task.priority()), task.due()));
        }
    }
    Selection { hidden_count: match_count - tasks.len(), tasks }
}

/// Lists the tags that `filter` excludes although no task has them.
pub(super) fn list_unused_excluded_tags<'a>(
    manager: &TaskManager,
    filter: &'a Filter,
) -> Vec<&'a str> {
    let is_unused_tag = |word: &&str| {
        let pattern = [Pattern::new(word)];
        is_tag(word) && !manager.iter().any(|task| has_words(task, &pattern, &[]))
    };
    filter.excluded_words.iter().map(String::as_str).filter(is_unused_tag).collect()
}

fn has_status(task: &Task, status: StatusFilter, today: Option<Date>) -> bool {
    match status {
        StatusFilter::Pending => !task.is_completed(),
        StatusFilter::Overdue => today.is_some_and(|today| task.is_overdue(today)),
        StatusFilter::Waiting => today.is_some_and(|today| task.is_waiting(today)),
        StatusFilter::All => true,
        StatusFilter::Completed(since) => task.is_completed() && task.completed_on() >= since,
    }
}

fn has_attributes(task: &Task, attributes: &Attributes) -> bool {
    let has_due = attributes.due.is_none_or(|due| match due {
        Setting::Cleared => task.due() == SOMEDAY,
        Setting::Value(date) => task.due() <= date,
    });
    let has_wait = attributes.wait.is_none_or(|wait| match wait {
        Setting::Cleared => task.wait().is_none(),
        Setting::Value(date) => task.wait().is_some_and(|wait| wait <= date),
    });
    let has_priority = attributes.priority.is_none_or(|priority| match priority {
        0 => task.priority() == 0,
        _ => task.priority() != 0 && task.priority() <= priority,
    });
    let has_repeat = attributes.repeat.is_none_or(|repeat| match repeat {
        Setting::Cleared => task.repeat().is_none(),
        Setting::Value(recurrence) => {
            task.repeat().is_some_and(|repeat| recurrence.describes(repeat))
        }
    });
    has_due && has_wait && has_priority && has_repeat
}

fn has_words(task: &Task, required: &[Pattern], excluded: &[Pattern]) -> bool {
    if required.is_empty() && excluded.is_empty() {
        return true;
    }
    let texts = [fold_text(task.title()), fold_text(task.description())];
    let is_found = |pattern: &Pattern| texts.iter().any(|text| pattern.is_in(text));
    required.iter().all(is_found) && !excluded.iter().any(is_found)
}
