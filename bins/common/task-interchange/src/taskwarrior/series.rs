//! Groups each template with its children.

use std::{borrow::Cow, collections::HashMap};

use jiff::{civil::DateTime, tz::TimeZone};

use super::object::Object;

/// A template and its children. A filtered export may have only the children.
#[derive(Clone, Copy, Default)]
pub(super) struct Series<'a> {
    pub(super) template: Option<&'a Object>,
    /// The template's due time, or else that of the earliest child.
    pub(super) start: Option<DateTime>,
    /// The latest due time of any child.
    pub(super) last_due: Option<DateTime>,
    /// The pending child that is due last.
    last_pending: Option<PendingChild>,
}

/// Of two children with one due time, the later in the input compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PendingChild {
    due: DateTime,
    index: usize,
}

impl<'a> Series<'a> {
    pub(super) fn has_pending_child(&self) -> bool {
        self.last_pending.is_some()
    }

    /// Returns the object whose `recur` applies to `object`, which is at `index` in the input. Only
    /// the last pending child of a series repeats, or else a task that has no template.
    pub(super) fn find_repeat_source(
        &self,
        object: &'a Object,
        index: usize,
    ) -> Option<&'a Object> {
        let continues_series = match self.last_pending {
            Some(child) => child.index == index,
            None => object.get("parent").is_none(),
        };
        let source = self.template.unwrap_or(object);
        let has_ended = source.has_status("deleted") || source.has_status("completed");
        (continues_series && !has_ended).then_some(source)
    }

    fn add_object(&mut self, object: &'a Object, index: usize, zone: &TimeZone) {
        let due = object.get_datetime("due", zone);
        let is_pending =
            !["completed", "deleted", "recurring"].iter().any(|status| object.has_status(status));
        if object.get("parent").is_none() && !is_pending {
            (self.template, self.start) = (Some(object), due);
            return;
        }
        if self.template.is_none() {
            self.start = self.start.into_iter().chain(due).min();
        }
        self.last_due = self.last_due.max(due);
        if is_pending {
            self.last_pending = self.last_pending.max(due.map(|due| PendingChild { due, index }));
        }
    }
}

/// The series of an input, by the template's UUID.
pub(super) struct SeriesMap<'a>(HashMap<Cow<'a, str>, Series<'a>>);

impl<'a> SeriesMap<'a> {
    pub(super) fn new(objects: &'a [Object], zone: &TimeZone) -> Self {
        let mut by_key = HashMap::<_, Series<'a>>::new();
        for (index, object) in objects.iter().enumerate() {
            if let Some(key) = get_series_key(object) {
                by_key.entry(key).or_default().add_object(object, index, zone);
            }
        }
        Self(by_key)
    }

    /// Returns the series of `object`, which is empty if `object` does not repeat.
    pub(super) fn get_series(&self, object: &Object) -> Series<'a> {
        get_series_key(object).and_then(|key| self.0.get(&*key).copied()).unwrap_or_default()
    }
}

/// Returns the template's UUID, for a template or one of its children.
fn get_series_key(object: &Object) -> Option<Cow<'_, str>> {
    // A deleted template no longer has the status `recurring`, so `recur` identifies it.
    object.get_text("parent").or_else(|| object.get("recur").and_then(|_| object.get_text("uuid")))
}
