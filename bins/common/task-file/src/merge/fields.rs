//! Merges the fields of each task. Every rule gives the same result if the sides are swapped.

use std::{borrow::Cow, cmp::Reverse, collections::HashMap};

use taskmgr_core::{Date, Repeat, Span, Status, Task};

use super::{
    content::Content,
    entry::{BASE, Entries, Entry},
    occurrences::Role,
    report::{FieldValue, UnnumberedConflict},
};
use crate::values::{NOTE_SEPARATOR, rank_priority, split_notes};

/// Sets the result of each entry, and returns the conflicts that were resolved.
pub(super) fn merge_entries<'a>(
    entries: &mut Entries<'a>,
    roles: &HashMap<usize, Role<'a>>,
) -> Vec<UnnumberedConflict> {
    let (mut conflicts, no_role) = (Vec::new(), Role::default());
    for (index, entry) in entries.all.iter_mut().enumerate() {
        if !entry.survives() {
            continue;
        }
        let role = roles.get(&index).unwrap_or(&no_role);
        let mut result = FieldMerger { index, conflicts: &mut conflicts }.merge_entry(entry, role);
        if role.is_superseded || result.status != Status::Pending {
            result.repeat = None;
        }
        entry.result = Some(result);
    }
    conflicts
}

/// Merges the entry at `index`, and records its conflicts.
struct FieldMerger<'c> {
    index: usize,
    conflicts: &'c mut Vec<UnnumberedConflict>,
}

impl FieldMerger<'_> {
    fn merge_entry<'a>(&mut self, entry: &Entry<'a>, role: &Role<'a>) -> Content<'a> {
        let base = entry.versions[BASE].map(Content::of);
        match entry.sides().map(|side| side.map(Content::of)) {
            [Some(ours), Some(theirs)] if ours == theirs => ours,
            [Some(ours), Some(theirs)] => {
                self.merge_both_sides(base.as_ref(), [&ours, &theirs], role)
            }
            [Some(only), None] => self.merge_one_side(only, base.is_some(), role, 1),
            [None, Some(only)] => self.merge_one_side(only, base.is_some(), role, 0),
            [None, None] => unreachable!("a task that both sides lack does not survive"),
        }
    }

    /// Merges a task that the side at `other_side` in `role.latest` lacks.
    fn merge_one_side<'a>(
        &mut self,
        mut only: Content<'a>,
        is_in_base: bool,
        role: &Role<'a>,
        other_side: usize,
    ) -> Content<'a> {
        if is_in_base {
            self.record_conflict(FieldValue::Edited, FieldValue::Removed);
        }
        let (Some(origin), Some(latest), Status::Pending) = (role.origin, role.latest, only.status)
        else {
            return only;
        };
        // The other side's changes to an earlier occurrence also apply to this one.
        let Some(earlier) = latest[other_side] else { return Content { repeat: None, ..only } };
        if to_interval(earlier.repeat()) != to_interval(origin.repeat()) {
            only.repeat = adopt_interval(only.repeat, earlier.repeat(), only.due);
        }
        let sides = [&only.clone(), &Content::of(earlier)];
        self.merge_details(&mut only, Some(&Content::of(origin)), sides);
        only
    }

    fn merge_both_sides<'a>(
        &mut self,
        base: Option<&Content<'a>>,
        sides: [&Content<'a>; 2],
        role: &Role<'a>,
    ) -> Content<'a> {
        let mut result = sides[0].clone();
        let origin = role.origin.map(Content::of);
        self.merge_details(&mut result, base.or(origin.as_ref()), sides);

        let rank_status = |status: &Status| match *status {
            Status::Completed(Some(day)) => (0, Some(day)),
            Status::Completed(None) => (1, None),
            Status::Pending | Status::Repeating(_) => (2, None),
        };
        result.status =
            self.merge_field(base, sides, |task| task.status, rank_status, FieldValue::Status);
        let rank_created = |created: &Option<Date>| (created.is_none(), *created);
        result.created =
            self.merge_field(base, sides, |task| task.created, rank_created, FieldValue::Created);

        let is_pending = result.status == Status::Pending;
        let get_schedule = |task: &Content<'_>| (task.due, task.repeat.filter(|_| is_pending));
        let to_value = |(due, repeat)| FieldValue::Schedule(due, repeat);
        if base.is_none() && role.is_next_occurrence {
            let rank = |&(due, repeat): &_| (Reverse(due), rank_repeat(repeat));
            (result.due, result.repeat) =
                self.merge_field(None, sides, get_schedule, rank, to_value);
            let rank_wait = |&wait: &_| Reverse(wait);
            result.wait =
                self.merge_field(None, sides, |task| task.wait, rank_wait, FieldValue::Wait);
            // An interval that only one side changed applies whichever side has the later date.
            let original = to_interval(role.origin.and_then(Task::repeat));
            if role.origin.is_some()
                && to_interval(result.repeat) == original
                && let Some(changed) =
                    sides.iter().find(|side| to_interval(side.repeat) != original)
            {
                result.repeat = adopt_interval(result.repeat, changed.repeat, result.due);
            }
        } else {
            let rank = |&(due, repeat): &(Date, Option<Repeat>)| {
                (repeat.is_none(), due, rank_repeat(repeat))
            };
            (result.due, result.repeat) =
                self.merge_field(base, sides, get_schedule, rank, to_value);
            result.wait =
                self.merge_field(base, sides, |task| task.wait, |&wait| wait, FieldValue::Wait);
        }
        result
    }

    /// Merges the title, the description and the priority into `result`.
    fn merge_details<'a>(
        &mut self,
        result: &mut Content<'a>,
        base: Option<&Content<'a>>,
        sides: [&Content<'a>; 2],
    ) {
        let rank = |&priority: &i32| rank_priority(priority);
        result.priority =
            self.merge_field(base, sides, |task| task.priority, rank, FieldValue::Priority);

        let base_description = base.map(|base| &base.description);
        let descriptions = sides.map(|side| &side.description);
        result.description = match find_only_change(base_description.as_ref(), descriptions) {
            Some(description) => description.clone(),
            None => merge_notes(base_description.map_or("", |base| base), descriptions).into(),
        };

        let base_title = base.map(|base| &base.title);
        let mut titles = sides.map(|side| &side.title);
        titles.sort_unstable();
        result.title = if let Some(title) = find_only_change(base_title.as_ref(), titles) {
            title.clone()
        } else if let Some(title) = base_title.and_then(|base| merge_appended_words(base, titles)) {
            title.into()
        } else {
            let [kept, other] = titles;
            self.record_conflict(
                FieldValue::Title(kept.to_string()),
                FieldValue::Title(other.to_string()),
            );
            append_note(result.description.to_mut(), other);
            kept.clone()
        };
    }

    /// Merges the field that `get_field` selects. If both sides changed it, the lower `rank` wins.
    fn merge_field<T: Copy + PartialEq, R: Ord>(
        &mut self,
        base: Option<&Content<'_>>,
        sides: [&Content<'_>; 2],
        get_field: impl Fn(&Content<'_>) -> T,
        rank: impl Fn(&T) -> R,
        to_value: impl Fn(T) -> FieldValue,
    ) -> T {
        let mut values = sides.map(&get_field);
        if let Some(value) = find_only_change(base.map(&get_field).as_ref(), values) {
            return value;
        }
        values.sort_by_key(rank);
        self.record_conflict(to_value(values[0]), to_value(values[1]));
        values[0]
    }

    fn record_conflict(&mut self, kept: FieldValue, discarded: FieldValue) {
        self.conflicts.push(UnnumberedConflict { index: self.index, kept, discarded });
    }
}

/// Returns the merged value, unless the two sides changed it in different ways.
fn find_only_change<T: PartialEq>(base: Option<&T>, [first, second]: [T; 2]) -> Option<T> {
    if first == second || base == Some(&second) {
        Some(first)
    } else {
        (base == Some(&first)).then_some(second)
    }
}

/// The part of a repeat that does not depend on its dates.
fn to_interval(repeat: Option<Repeat>) -> Option<(Span, bool)> {
    repeat.map(|repeat| (repeat.span(), repeat.is_after_completion()))
}

/// Returns `current` if it has the interval of `other`, and otherwise `other` restarted on `due`.
fn adopt_interval(current: Option<Repeat>, other: Option<Repeat>, due: Date) -> Option<Repeat> {
    if to_interval(current) == to_interval(other) {
        current
    } else {
        other.map(|repeat| repeat.with_start(due))
    }
}

/// An arbitrary total order that puts every repeat before `None`.
fn rank_repeat(repeat: Option<Repeat>) -> impl Ord {
    let to_key = |repeat: Repeat| {
        let Span { count, unit } = repeat.span();
        (unit as u8, count, repeat.is_after_completion(), repeat.start())
    };
    (repeat.is_none(), repeat.map(to_key))
}

/// Returns the notes of `base` that both sides kept, followed by each side's additions.
fn merge_notes(base: &str, sides: [&Cow<'_, str>; 2]) -> String {
    let mut additions = sides.map(|side| split_notes(side).collect::<Vec<_>>());
    let mut notes = Vec::new();
    for note in split_notes(base) {
        if additions.each_mut().map(|side| remove_first(side, note)) == [true, true] {
            notes.push(note);
        }
    }
    notes.extend(join_additions(additions));
    notes.join(NOTE_SEPARATOR)
}

/// Returns `base` followed by both sides' additions, if both sides only appended words.
fn merge_appended_words(base: &str, sides: [&Cow<'_, str>; 2]) -> Option<String> {
    let [first, second] = sides.map(|side| side.strip_prefix(base)?.strip_prefix(' '));
    let additions = [first?, second?].map(|words| words.split(' ').collect());
    Some(format!("{base} {}", join_additions(additions).join(" ")))
}

/// Concatenates the two lists in sorted order. An item that both lists have is included once.
fn join_additions(mut additions: [Vec<&str>; 2]) -> Vec<&str> {
    additions.sort_unstable();
    let [mut first, mut second] = additions;
    for item in &first {
        remove_first(&mut second, item);
    }
    first.extend(second);
    first
}

/// Removes the first occurrence of `item`, and returns whether there was one.
fn remove_first(items: &mut Vec<&str>, item: &str) -> bool {
    items.iter().position(|other| *other == item).map(|index| items.remove(index)).is_some()
}

fn append_note(description: &mut String, note: &str) {
    if !split_notes(description).any(|existing| existing == note) {
        let separator = if description.is_empty() { "" } else { NOTE_SEPARATOR };
        description.extend([separator, note]);
    }
}
