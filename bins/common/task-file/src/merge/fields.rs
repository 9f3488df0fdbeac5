//! Merges the fields of each task. Every rule gives the same result if the sides are swapped.

use std::{cmp, collections::HashMap, convert::identity};

use taskmgr_core::{Date, Repeat, Status, Task};

use super::{
    content::Content,
    entry::{Entries, Entry, EntryIndex},
    occurrences::Role,
    rank::{EarlierSchedule, LaterSchedule, PresentFirst, Schedule, StatusRank},
    report::{FieldValue, UnnumberedConflict},
    side::Side,
    text::{append_note, merge_appended_words, merge_notes},
};
use crate::values::{PriorityRank, to_interval};

/// Sets the result of each entry, and returns the conflicts that were resolved.
pub(super) fn merge_entries<'a>(
    entries: &mut Entries<'a>,
    roles: &HashMap<EntryIndex, Role<'a>>,
) -> Vec<UnnumberedConflict> {
    let (mut conflicts, no_role) = (Vec::new(), Role::default());
    for (index, entry) in (0..).map(EntryIndex).zip(&mut entries.all) {
        if !entry.survives() {
            continue;
        }
        let role = roles.get(&index).unwrap_or(&no_role);
        let mut result = FieldMerger { index, role, conflicts: &mut conflicts }.merge_entry(entry);
        if role.is_superseded || result.status != Status::Pending {
            result.repeat = None;
        }
        entry.result = Some(result);
    }
    conflicts
}

/// Merges the entry at `index`, and records its conflicts.
struct FieldMerger<'a, 'b> {
    index: EntryIndex,
    role: &'b Role<'a>,
    conflicts: &'b mut Vec<UnnumberedConflict>,
}

impl<'a> FieldMerger<'a, '_> {
    fn merge_entry(&mut self, entry: &Entry<'a>) -> Content<'a> {
        if entry.is_removed_on_one_side() {
            self.record_conflict(FieldValue::Edited, FieldValue::Removed);
        }
        let versions = entry.versions.map(|task| task.map(Content::of));
        match (versions.ours, versions.theirs) {
            (Some(ours), Some(theirs)) if ours == theirs => ours,
            (Some(ours), Some(theirs)) => {
                self.merge_both_sides(versions.base.as_ref(), [&ours, &theirs])
            }
            (Some(ours), None) => self.merge_one_side(ours, Side::Ours),
            (None, Some(theirs)) => self.merge_one_side(theirs, Side::Theirs),
            (None, None) => unreachable!("a task that both sides lack does not survive"),
        }
    }

    /// Merges a task that only `side` has.
    fn merge_one_side(&mut self, mut task: Content<'a>, side: Side) -> Content<'a> {
        if task.status != Status::Pending {
            return task;
        }
        if let Some(other) = self.role.pending[side.other()]
            && other.due() > task.due
        {
            (task.due, task.wait) = (other.due(), other.wait());
            if to_interval(other.repeat()) == to_interval(task.repeat) {
                task.repeat = other.repeat();
            }
        }
        let (Some(origin), Some(latest)) = (self.role.origin, self.role.latest) else {
            return task;
        };
        // The other side's changes to an earlier occurrence also apply to this one.
        let Some(earlier) = latest[side.other()] else { return Content { repeat: None, ..task } };
        if to_interval(earlier.repeat()) != to_interval(origin.repeat()) {
            task.repeat = adopt_interval(task.repeat, earlier.repeat(), task.due);
        }
        let sides = [&task.clone(), &Content::of(earlier)];
        self.merge_details(&mut task, Some(&Content::of(origin)), sides);
        task
    }

    fn merge_both_sides(
        &mut self,
        base: Option<&Content<'a>>,
        sides: [&Content<'a>; 2],
    ) -> Content<'a> {
        let mut result = sides[0].clone();
        let origin = self.role.origin.map(Content::of);
        self.merge_details(&mut result, base.or(origin.as_ref()), sides);
        let is_new_occurrence = base.is_none() && self.role.is_next_occurrence;
        // Completing a task or a repeat on both sides is no conflict, whatever the dates.
        result.status = if is_new_occurrence
            || sides.iter().all(|side| side.status != Status::Pending)
        {
            let statuses = sides.map(|side| side.status);
            find_only_change(base.map(|base| base.status), statuses)
                .unwrap_or_else(|| select_preferred(statuses, StatusRank::from))
        } else {
            self.merge_field(base, sides, |task| task.status, StatusRank::from, FieldValue::Status)
        };
        result.created = self.merge_field(
            base,
            sides,
            |task| task.created,
            PresentFirst::from,
            FieldValue::Created,
        );

        let is_pending = result.status == Status::Pending;
        let get_schedule = |task: &Content<'_>| Schedule {
            due: task.due,
            repeat: task.repeat.filter(|_| is_pending),
        };
        let to_value = |Schedule { due, repeat }| FieldValue::Schedule(due, repeat);
        if is_new_occurrence {
            Schedule { due: result.due, repeat: result.repeat } =
                select_preferred(sides.map(get_schedule), LaterSchedule::from);
            result.wait = sides[0].wait.max(sides[1].wait);
            // An interval that only one side changed applies whichever side has the later date.
            let original = to_interval(self.role.origin.and_then(Task::repeat));
            if self.role.origin.is_some()
                && to_interval(result.repeat) == original
                && let Some(changed) =
                    sides.iter().find(|side| to_interval(side.repeat) != original)
            {
                result.repeat = adopt_interval(result.repeat, changed.repeat, result.due);
            }
        } else {
            Schedule { due: result.due, repeat: result.repeat } =
                self.merge_field(base, sides, get_schedule, EarlierSchedule::from, to_value);
            result.wait =
                self.merge_field(base, sides, |task| task.wait, identity, FieldValue::Wait);
        }
        result
    }

    /// Merges the title, the description and the priority into `result`.
    fn merge_details(
        &mut self,
        result: &mut Content<'a>,
        base: Option<&Content<'a>>,
        sides: [&Content<'a>; 2],
    ) {
        result.priority = self.merge_field(
            base,
            sides,
            |task| task.priority,
            PriorityRank::from,
            FieldValue::Priority,
        );

        let base_description = base.map(|base| &*base.description);
        let descriptions = sides.map(|side| &*side.description);
        result.description = match find_only_change(base_description, descriptions) {
            Some(description) => description.to_owned().into(),
            None => merge_notes(base_description.unwrap_or_default(), descriptions).into(),
        };

        let base_title = base.map(|base| &*base.title);
        let mut titles = sides.map(|side| &*side.title);
        titles.sort_unstable();
        result.title = if let Some(title) = find_only_change(base_title, titles) {
            title.to_owned().into()
        } else if let Some(title) = base_title.and_then(|base| merge_appended_words(base, titles)) {
            title.into()
        } else {
            let [kept, other] = titles;
            self.record_conflict(FieldValue::Title(kept.into()), FieldValue::Title(other.into()));
            append_note(result.description.to_mut(), other);
            kept.to_owned().into()
        };
    }

    /// Merges the field that `get_field` selects. If both sides changed it, the lower rank is kept.
    fn merge_field<T: Copy + PartialEq, R: Ord>(
        &mut self,
        base: Option<&Content<'_>>,
        sides: [&Content<'_>; 2],
        get_field: impl Fn(&Content<'_>) -> T,
        to_rank: impl Fn(T) -> R,
        to_value: impl Fn(T) -> FieldValue,
    ) -> T {
        let mut values = sides.map(&get_field);
        if let Some(value) = find_only_change(base.map(&get_field), values) {
            return value;
        }
        values.sort_by_key(|&value| to_rank(value));
        let [kept, discarded] = values;
        self.record_conflict(to_value(kept), to_value(discarded));
        kept
    }

    fn record_conflict(&mut self, kept: FieldValue, discarded: FieldValue) {
        self.conflicts.push(UnnumberedConflict { index: self.index, kept, discarded });
    }
}

fn select_preferred<T: Copy, R: Ord>([first, second]: [T; 2], to_rank: impl Fn(T) -> R) -> T {
    cmp::min_by_key(first, second, |&value| to_rank(value))
}

/// Returns the merged value, unless the two sides changed it in different ways.
fn find_only_change<T: Copy + PartialEq>(base: Option<T>, [first, second]: [T; 2]) -> Option<T> {
    if first == second || base == Some(second) {
        Some(first)
    } else {
        (base == Some(first)).then_some(second)
    }
}

/// Returns `current` if it has the interval of `other`, and otherwise `other` restarted on `due`.
fn adopt_interval(current: Option<Repeat>, other: Option<Repeat>, due: Date) -> Option<Repeat> {
    if to_interval(current) == to_interval(other) {
        current
    } else {
        other.map(|repeat| repeat.with_start(due))
    }
}
