//! The notes that keep an empty or partial list from being mistaken for a complete one.

use line_syntax::format_excerpt;
use taskmgr_core::Recurrence;

use super::task::{format_count, format_date};
use crate::request::{Attributes, Filter, Setting, StatusFilter};

/// Describes `filter`, which matched no task.
pub(crate) fn render_no_match(filter: &Filter) -> String {
    let subject = match filter.status {
        StatusFilter::Pending => "no pending tasks".into(),
        StatusFilter::Overdue => "no overdue tasks".into(),
        StatusFilter::Waiting => "no waiting tasks".into(),
        StatusFilter::All => "no tasks".into(),
        StatusFilter::Completed(None) => "no completed tasks".into(),
        StatusFilter::Completed(Some(since)) => {
            format!("no tasks completed since {}", format_date(since))
        }
    };
    let Attributes { due, wait, priority, repeat, .. } = filter.attributes;
    let mut conditions = Vec::new();
    for (preposition, words) in
        [("with", &filter.required_words), ("without", &filter.excluded_words)]
    {
        conditions
            .extend(words.iter().map(|word| format!("{preposition} `{}`", format_excerpt(word))));
    }
    conditions.extend(due.map(|due| match due {
        Setting::Cleared => "with no date".into(),
        Setting::Value(date) => format!("due by {}", format_date(date)),
    }));
    conditions.extend(wait.map(|wait| match wait {
        Setting::Cleared => "with no wait date".into(),
        Setting::Value(date) => format!("with a wait date by {}", format_date(date)),
    }));
    conditions.extend(priority.map(|priority| match priority {
        0 => "with no priority".into(),
        _ => format!("at least as urgent as {priority}"),
    }));
    conditions.extend(repeat.map(|repeat| match repeat {
        Setting::Cleared => "with no repeat".into(),
        Setting::Value(Recurrence::AfterCompletion(span)) => format!("repeating after {span}"),
        Setting::Value(Recurrence::OnWeekday(weekday)) => format!("repeating every {weekday:?}"),
        Setting::Value(recurrence) => format!("repeating every {}", recurrence.span()),
    }));
    format!("{subject} {}", conditions.join(" and ")).trim_end().to_owned() + "\n"
}

pub(crate) fn render_waiting_count(count: usize) -> String {
    format!("{} not shown: add `--waiting` or `--all`\n", format_count(count, "waiting task"))
}

/// Says that excluding `tag`, which starts with `+` or `@`, had no effect.
pub(crate) fn render_unused_tag(tag: &str) -> String {
    let (tag, word) = (format_excerpt(tag), format_excerpt(&tag[1..]));
    format!("no task has the tag `{tag}`: to exclude the word, write `--not {word}`\n")
}
