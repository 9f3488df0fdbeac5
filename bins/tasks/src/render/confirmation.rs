//! The confirmation of a change, and its label in the undo history.

use std::fmt::Write;

use line_syntax::format_excerpt;
use taskmgr_core::Task;

use super::task::{
    describe_repeat, format_count, format_date, format_differences, format_heading, format_summary,
};

/// Collects the confirmation of each task that one command changes.
#[derive(Default)]
pub(crate) struct Confirmation {
    pub(crate) text: String,
    first_label: Option<String>,
    change_count: usize,
}

impl Confirmation {
    /// The label for undo, or `None` if no task changed.
    pub(crate) fn to_label(&self) -> Option<String> {
        let first = self.first_label.clone()?;
        Some(match self.change_count - 1 {
            0 => first,
            other_count => format!("{first}, and {other_count} more"),
        })
    }

    pub(crate) fn record_added(&mut self, task: &Task) {
        self.count_change("added", task);
        _ = writeln!(self.text, "added {}", format_summary(task));
    }

    pub(crate) fn record_edited(&mut self, before: &Task, after: &Task) {
        if before == after {
            self.write_unchanged(after, "it is like that already");
        } else {
            self.write_change("edited", after);
            self.text += &format_differences(before, after);
        }
        if let (Some(old), Some(new)) = (before.repeat(), after.repeat())
            && !new.is_after_completion()
            && (old != new || before.due() != after.due())
        {
            let start = format_date(new.start().max(after.due()));
            self.write_detail(&format!("the schedule restarts from {start}"));
        }
        if after.is_completed() {
            self.write_detail("this task is completed");
        }
    }

    pub(crate) fn record_postponed(&mut self, before: &Task, after: &Task) {
        if before == after {
            return self.write_unchanged(before, "it is due then already");
        }
        self.write_change("postponed", before);
        self.text += &format_differences(before, after);
        if let Some(repeat) = before.repeat() {
            self.write_detail("only this occurrence has moved");
            let skipped_count = repeat.count_dates_between(before.due(), after.due());
            if skipped_count > 0 {
                let dates = format_count(skipped_count as usize, "scheduled date");
                self.write_detail(&format!("skipped {dates}"));
            }
        }
    }

    /// Records the completion of the task that was `before`, and its `next` occurrence.
    pub(crate) fn record_completed(&mut self, before: &Task, next: Option<&Task>) {
        if before.is_completed() {
            return self.write_unchanged(before, "it is completed already");
        }
        self.write_change("completed", before);
        match (before.repeat(), next) {
            (Some(repeat), Some(next)) => {
                _ = writeln!(self.text, "added {}", format_summary(next));
                // The count includes the next occurrence's own date.
                let date_count = repeat.count_dates_between(before.due(), next.due());
                if date_count > 1 {
                    let dates = format_count(date_count as usize - 1, "date");
                    self.write_detail(&format!("skipped {dates} in the past"));
                }
            }
            (Some(_), None) => self.write_detail("its repeat has ended with the calendar"),
            (None, _) => {}
        }
    }

    pub(crate) fn record_reopened(&mut self, before: &Task) {
        if before.is_completed() {
            self.write_change("reopened", before);
        } else {
            self.write_unchanged(before, "it is pending already");
        }
    }

    pub(crate) fn record_removed(&mut self, task: &Task) {
        self.write_change("removed", task);
        if let Some(repeat) = task.repeat() {
            self.write_detail(&format!("its repeat, {}, has ended", describe_repeat(repeat)));
        }
    }

    fn write_change(&mut self, verb: &str, task: &Task) {
        self.count_change(verb, task);
        _ = writeln!(self.text, "{verb} {}", format_heading(task));
    }

    fn write_unchanged(&mut self, task: &Task, reason: &str) {
        _ = writeln!(self.text, "unchanged {} ({reason})", format_heading(task));
    }

    /// Writes an indented line about the task that was named last.
    fn write_detail(&mut self, detail: &str) {
        _ = writeln!(self.text, "  {detail}");
    }

    fn count_change(&mut self, verb: &str, task: &Task) {
        self.change_count += 1;
        self.first_label.get_or_insert_with(|| {
            format!("{verb} {}: {}", task.id(), format_excerpt(task.title()))
        });
    }
}
