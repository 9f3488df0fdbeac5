//! One task as a JSON object, with lenient access to its fields.

use std::borrow::Cow;

use jiff::{civil::DateTime, tz::TimeZone};
use serde::Deserialize;
use serde_json::{Map, Value};

/// The user-defined fields that hold what Taskwarrior cannot express.
pub(super) const REPEAT_FIELD: &str = "tasks_repeat";
pub(super) const ANCHOR_FIELD: &str = "tasks_anchor";
pub(super) const PRIORITY_FIELD: &str = "tasks_priority";
/// Lists the annotations whose `entry` is only a placeholder, since Taskwarrior requires one.
pub(super) const UNDATED_FIELD: &str = "tasks_undated";

/// The prefix of the field that holds a local time which is too early for Taskwarrior.
pub(super) const EARLY_PREFIX: &str = "tasks_";
pub(super) const DATETIME_FIELDS: [&str; 4] = ["due", "wait", "entry", "end"];

pub(super) const TIMESTAMP_FORMAT: &str = "%Y%m%dT%H%M%SZ";

/// The fields of a task, sorted by name. Any field may be absent, or have any type.
#[derive(Debug, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub(crate) struct Object(Vec<(String, Value)>);

impl From<Map<String, Value>> for Object {
    fn from(fields: Map<String, Value>) -> Self {
        // A vector takes a fraction of a map's memory.
        Self(fields.into_iter().filter(|(_, value)| !value.is_null() && value != "").collect())
    }
}

impl Object {
    pub(super) fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    pub(super) fn get_text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name).map(to_text)
    }

    /// Returns the items of an array, or of a comma-separated string as older versions write it.
    pub(super) fn get_list(&self, name: &str) -> Vec<Cow<'_, str>> {
        match self.get(name) {
            Some(Value::Array(items)) => items.iter().map(to_text).collect(),
            Some(Value::String(items)) => items.split(',').map(Cow::from).collect(),
            other => other.map(to_text).into_iter().collect(),
        }
    }

    pub(super) fn get_datetime(&self, name: &str, zone: &TimeZone) -> Option<DateTime> {
        let native = self.get(name).and_then(|value| parse_timestamp(value.as_str()?, zone));
        let early_field = self.iter().find(|(key, _)| key.strip_prefix(EARLY_PREFIX) == Some(name));
        let early = early_field.and_then(|(_, value)| value.as_str()?.parse().ok());
        let early = early.filter(|datetime: &DateTime| datetime.year() >= 0);
        // Taskwarrior makes up a missing `entry` or `end`, but only the user sets the others.
        if matches!(name, "entry" | "end") { early.or(native) } else { native.or(early) }
    }

    pub(super) fn has_status(&self, status: &str) -> bool {
        self.get("status").is_some_and(|value| value == status)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (&**key, value))
    }
}

/// Returns a string's contents, or the JSON text of any other value.
pub(super) fn to_text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

/// Converts a timestamp such as `20240902T220000Z` to local time. The year 9999, which is how
/// Taskwarrior stores `someday`, gives the maximum date.
pub(super) fn parse_timestamp(text: &str, zone: &TimeZone) -> Option<DateTime> {
    if text.starts_with("9999") && text.ends_with('Z') {
        return Some(taskmgr_core::SOMEDAY.into());
    }
    Some(zone.to_datetime(text.parse().ok()?)).filter(|datetime| datetime.year() >= 0)
}
