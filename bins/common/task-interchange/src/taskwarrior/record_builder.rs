//! Builds a record from an object's fields. A field with no equivalent becomes text.

use std::{borrow::Cow, collections::HashMap};

use jiff::{
    civil::{DateTime, Time},
    tz::TimeZone,
};
use task_file::{
    identity::derive_named_uid,
    values::{PROJECT_PREFIX, parse_priority_level},
};
use taskmgr_core::{Details, SOMEDAY, Status};

use super::object::{
    ANCHOR_FIELD, DATETIME_FIELDS, EARLY_PREFIX, Object, PRIORITY_FIELD, REPEAT_FIELD,
    UNDATED_FIELD, parse_timestamp, to_text,
};
use crate::record::{Record, create_task, format_time, normalize_spaces, push_note};

/// The fields that are bookkeeping, or that are converted whatever their value.
const CONSUMED_FIELDS: [&str; 17] = [
    "annotations",
    "depends",
    "description",
    "id",
    "imask",
    "last",
    "mask",
    "modified",
    "parent",
    "project",
    "recur",
    "rtype",
    "tags",
    "template",
    "urgency",
    "uuid",
    UNDATED_FIELD,
];
const STATUSES: [&str; 5] = ["pending", "waiting", "completed", "deleted", "recurring"];

/// The dates and the status of a record.
pub(super) struct Schedule {
    pub(super) due: Option<DateTime>,
    pub(super) wait: Option<DateTime>,
    pub(super) status: Status,
    /// The `recur` value, if it is current but has no equivalent repeat.
    pub(super) unsupported_period: Option<String>,
}

pub(super) struct RecordBuilder<'a> {
    zone: &'a TimeZone,
    by_uuid: HashMap<Cow<'a, str>, &'a Object>,
}

impl<'a> RecordBuilder<'a> {
    /// Creates a builder that looks up dependencies in `objects`.
    pub(super) fn new(objects: &'a [Object], zone: &'a TimeZone) -> Self {
        let by_uuid = objects.iter().filter_map(|object| Some((object.get_text("uuid")?, object)));
        Self { zone, by_uuid: by_uuid.collect() }
    }

    pub(super) fn build_record(&self, object: &Object, schedule: Schedule) -> Record {
        let Schedule { due, wait, status, unsupported_period } = schedule;
        let mut description = Description::default();
        self.add_annotations(object, &mut description);

        let level = object.get_text("priority").and_then(|level| parse_priority_level(&level));
        let number = object.get_text(PRIORITY_FIELD).and_then(|number| number.parse().ok());
        let created = object.get_datetime("entry", self.zone).map(DateTime::date);
        for (name, value) in object.iter() {
            let is_converted = match name {
                "due" => due.is_some(),
                "wait" => wait.is_some(),
                "entry" => created.is_some(),
                "end" => matches!(status, Status::Completed(Some(_))),
                "priority" => level.is_some(),
                "status" if value == "iterative" => matches!(status, Status::Repeating(_)),
                "status" => STATUSES.iter().any(|status| value == status),
                "iter" | "iter_type" => status != Status::Pending,
                _ if let Some(name) = name.strip_prefix(EARLY_PREFIX)
                    && DATETIME_FIELDS.contains(&name) =>
                {
                    object.get_datetime(name, self.zone).is_some()
                }
                PRIORITY_FIELD => number.is_some() && level.is_none(),
                REPEAT_FIELD => matches!(status, Status::Repeating(_)),
                ANCHOR_FIELD => true,
                _ => CONSUMED_FIELDS.contains(&name),
            };
            if !is_converted {
                description.add_field(name, &self.format_value(&to_text(value)));
            }
        }
        let dependencies = object.get_list("depends").into_iter().map(|uuid| {
            self.by_uuid.get(&uuid).and_then(|other| other.get_text("description")).unwrap_or(uuid)
        });
        description.add_field("depends", &dependencies.collect::<Vec<_>>().join(", "));
        description.add_field("recur", &unsupported_period.unwrap_or_default());
        for (name, datetime) in [("wait-at", wait), ("at", due)] {
            description
                .add_field(name, &datetime.and_then(get_time_of_day).map_or_default(format_time));
        }

        let details = Details {
            title: format_title(object).into(),
            description: description.text.into(),
            due: due.map_or(SOMEDAY, DateTime::date),
            priority: level.or(number).unwrap_or(0),
        };
        let uid = object
            .get_text("uuid")
            .map(|uuid| uuid.parse().unwrap_or_else(|_| derive_named_uid(&uuid)));
        let task = create_task(details, status).with_wait(wait.map(DateTime::date));
        Record {
            task: task.with_created(created).with_uid(uid),
            text_fields: description.field_names,
        }
    }

    fn add_annotations(&self, object: &Object, description: &mut Description) {
        let Some(value) = object.get("annotations") else { return };
        let undated = object.get_list(UNDATED_FIELD);
        let mut has_date = false;
        for annotation in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            let text =
                normalize_spaces(&to_text(annotation.get("description").unwrap_or(annotation)));
            let entry = annotation["entry"]
                .as_str()
                .filter(|entry| !undated.iter().any(|other| other == entry));
            let date =
                entry.and_then(|entry| parse_timestamp(entry, self.zone)).map(DateTime::date);
            has_date |= date.is_some();
            let note = date.map_or_default(|date| format!("{date} ")) + &text;
            push_note(&mut description.text, note.trim_end());
        }
        if has_date {
            description.field_names.push("annotation date".into());
        }
    }

    /// Formats a timestamp in local time, and returns any other `text` unchanged.
    fn format_value(&self, text: &str) -> String {
        let is_timestamp = text.len() == "20270101T000000Z".len() && text.ends_with('Z');
        match parse_timestamp(text, self.zone).filter(|_| is_timestamp) {
            Some(datetime) if datetime.date() == SOMEDAY => "someday".into(),
            Some(datetime) => match get_time_of_day(datetime) {
                Some(time) => format!("{}T{}", datetime.date(), format_time(time)),
                None => datetime.date().to_string(),
            },
            None => text.into(),
        }
    }
}

/// A description under construction, and the names of the fields that it holds as text.
#[derive(Default)]
struct Description {
    text: String,
    field_names: Vec<String>,
}

impl Description {
    /// Adds the note `name:value`, unless `value` is empty.
    fn add_field(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            push_note(&mut self.text, &normalize_spaces(&format!("{name}:{value}")));
            self.field_names.push(name.into());
        }
    }
}

/// Returns the time, unless it is the start or the end of a day, which a plain date gives.
fn get_time_of_day(datetime: DateTime) -> Option<Time> {
    const END_OF_DAY: Time = Time::constant(23, 59, 59, 0);
    Some(datetime.time()).filter(|&time| time != Time::MIN && time != END_OF_DAY)
}

/// Joins the description, the project and each tag that the description does not already have.
fn format_title(object: &Object) -> String {
    let mut title = normalize_spaces(&object.get_text("description").unwrap_or_default());
    if title.is_empty() {
        title.push_str("(no description)");
    }
    let to_word =
        |prefix: &str, name: &str| format!("{prefix}{}", normalize_spaces(name).replace(' ', "_"));
    let project = object.get_text("project").map(|name| to_word(PROJECT_PREFIX, &name));
    let tags = object.get_list("tags").into_iter().map(|name| to_word("+", &name));
    let description_len = title.len();
    for word in project.into_iter().chain(tags) {
        if !title[..description_len].split(' ').any(|other| other == word) {
            title.extend([" ", &word]);
        }
    }
    title
}
