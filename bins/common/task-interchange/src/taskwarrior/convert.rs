//! Converts Taskwarrior's objects to records.

use std::{borrow::Cow, collections::HashMap};

use jiff::{
    civil::{DateTime, Time},
    tz::TimeZone,
};
use task_file::{
    Clock,
    dates::parse_iso_date,
    identity::derive_named_uid,
    values::{PROJECT_PREFIX, parse_priority_level},
};
use taskmgr_core::{Date, Details, Repeat, SOMEDAY, Status};

use super::{
    object::{
        ANCHOR_FIELD, DATETIME_FIELDS, EARLY_PREFIX, Object, PRIORITY_FIELD, REPEAT_FIELD,
        UNDATED_FIELD, parse_timestamp, to_text,
    },
    schedule::{continue_repeat, find_date_after, parse_period, remove_drift},
};
use crate::record::{
    ImportError, Record, create_task, format_time, normalize_spaces, parse_recurrence, push_note,
};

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

#[derive(Default)]
pub(crate) struct Converted {
    pub(crate) records: Vec<Record>,
    pub(crate) deleted_count: usize,
    pub(crate) expired_count: usize,
}

pub(crate) fn convert_objects(
    objects: Vec<Object>,
    clock: &Clock,
) -> Result<Converted, ImportError> {
    let objects = keep_last_of_each_uuid(objects);
    let by_uuid = objects.iter().filter_map(|object| Some((object.get_text("uuid")?, object)));
    let converter =
        Converter { zone: clock.time_zone()?, today: clock.today()?, by_uuid: by_uuid.collect() };
    let all_series = converter.collect_series(&objects);

    let (mut result, no_series) = (Converted::default(), Series::default());
    for (index, object) in objects.iter().enumerate() {
        let series =
            get_series_key(object).and_then(|key| all_series.get(&key)).unwrap_or(&no_series);
        if object.has_status("deleted") {
            result.deleted_count += 1;
        } else if !object.has_status("recurring") {
            let carries_repeat = series.last_pending.is_some_and(|(_, last)| last == index);
            result.records.push(converter.convert_task(object, series, carries_repeat));
        } else if series.last_pending.is_none() {
            match converter.convert_template(object, series) {
                Some(record) => result.records.push(record),
                None => result.expired_count += 1,
            }
        }
    }
    Ok(result)
}

/// A sync log has one object for each change to a task. The last takes the first one's position.
fn keep_last_of_each_uuid(objects: Vec<Object>) -> Vec<Object> {
    let (mut unique, mut indexes) = (Vec::new(), HashMap::new());
    for object in objects {
        let uuid = object.get_text("uuid").map(|uuid| uuid.to_ascii_lowercase());
        let index = uuid.map_or(unique.len(), |uuid| *indexes.entry(uuid).or_insert(unique.len()));
        match unique.get_mut(index) {
            Some(earlier) => *earlier = object,
            None => unique.push(object),
        }
    }
    unique
}

/// Returns the template's UUID, for a template or one of its children.
fn get_series_key(object: &Object) -> Option<Cow<'_, str>> {
    // A deleted template no longer has the status `recurring`, so `recur` identifies it.
    object.get_text("parent").or_else(|| object.get("recur").and_then(|_| object.get_text("uuid")))
}

/// A template and its children. A filtered export may have only the children.
#[derive(Default)]
struct Series<'a> {
    template: Option<&'a Object>,
    /// The template's due time, or else that of the earliest child.
    start: Option<DateTime>,
    /// The due time and the index of the pending child that is due last.
    last_pending: Option<(DateTime, usize)>,
    /// The latest due time of any child.
    last_due: Option<DateTime>,
}

struct Converter<'a> {
    zone: &'a TimeZone,
    today: Date,
    by_uuid: HashMap<Cow<'a, str>, &'a Object>,
}

/// The dates and the status of a record.
struct Schedule {
    due: Option<DateTime>,
    wait: Option<DateTime>,
    status: Status,
    /// The `recur` value, if it is current but has no equivalent repeat.
    unsupported_period: Option<String>,
}

impl<'a> Converter<'a> {
    fn collect_series(&self, objects: &'a [Object]) -> HashMap<Cow<'a, str>, Series<'a>> {
        let mut all_series = HashMap::<_, Series<'a>>::new();
        for (index, object) in objects.iter().enumerate() {
            let Some(key) = get_series_key(object) else { continue };
            let series = all_series.entry(key).or_default();
            let due = object.get_datetime("due", self.zone);
            let is_pending = !["completed", "deleted", "recurring"]
                .iter()
                .any(|status| object.has_status(status));
            if object.get("parent").is_none() && !is_pending {
                (series.template, series.start) = (Some(object), due);
                continue;
            }
            if series.template.is_none() {
                series.start = series.start.into_iter().chain(due).min();
            }
            series.last_due = series.last_due.max(due);
            if is_pending {
                series.last_pending = series.last_pending.max(due.map(|due| (due, index)));
            }
        }
        all_series
    }

    fn convert_task(&self, object: &Object, series: &Series<'_>, carries_repeat: bool) -> Record {
        let template_wait =
            series.template.and_then(|template| template.get_datetime("wait", self.zone));
        let mut schedule = Schedule {
            due: object.get_datetime("due", self.zone).map(|due| remove_drift(due, series.start)),
            wait: object
                .get_datetime("wait", self.zone)
                .map(|wait| remove_drift(wait, template_wait)),
            status: Status::Pending,
            unsupported_period: None,
        };
        let due = schedule.due.map(DateTime::date).filter(|&due| due != SOMEDAY);
        let anchor = object.get_text(ANCHOR_FIELD).and_then(|anchor| parse_iso_date(&anchor));
        let source = series.template.unwrap_or(object);
        let has_ended = source.has_status("deleted") || source.has_status("completed");

        if object.has_status("completed") {
            schedule.status =
                Status::Completed(object.get_datetime("end", self.zone).map(DateTime::date));
        } else if let Some(due) = due
            && let Some(text) = object.get_text(REPEAT_FIELD)
            && let Some(repeat) = parse_recurrence(&text, anchor.unwrap_or(due))
        {
            schedule.status = Status::Repeating(repeat);
        } else if let Some(repeat) =
            self.parse_iteration(object, due.or(schedule.wait.map(DateTime::date)))
        {
            schedule.due = schedule.due.or(Some(repeat.start().into()));
            schedule.status = Status::Repeating(repeat);
        } else if (carries_repeat
            || series.last_pending.is_none() && object.get("parent").is_none())
            && !has_ended
        {
            let repeat = self.parse_repeat(source, series).filter(|_| !self.is_expired(source));
            match (repeat.zip(due), anchor) {
                (Some((repeat, _)), Some(anchor)) => {
                    schedule.status = Status::Repeating(repeat.with_start(anchor));
                }
                (Some((repeat, due)), None) => {
                    let last_child =
                        series.last_due.map_or(due, |last| remove_drift(last, series.start).date());
                    schedule.status = Status::Repeating(continue_repeat(repeat, due, last_child));
                }
                (None, _) => {
                    schedule.unsupported_period = source.get_text("recur").map(Cow::into_owned);
                }
            }
        }
        self.create_record(object, schedule)
    }

    /// Converts a template with no pending child to its next occurrence, unless it has expired.
    fn convert_template(&self, template: &Object, series: &Series<'_>) -> Option<Record> {
        if self.is_expired(template) {
            return None;
        }
        let start = template.get_datetime("due", self.zone);
        let wait = template.get_datetime("wait", self.zone);
        let series = &Series { start, ..*series };
        let next = self.parse_repeat(template, series).and_then(|repeat| {
            let earliest = match series.last_due {
                Some(last) => find_date_after(repeat, remove_drift(last, start).date())?,
                None => self.today,
            };
            Some((repeat, repeat.first_from(earliest.max(self.today))?, start?))
        });
        let schedule = if let Some((repeat, due, start)) = next {
            Schedule {
                due: Some(due.to_datetime(start.time())),
                wait: wait.map(|wait| wait.saturating_add(due - start.date())),
                status: Status::Repeating(repeat.rebased(due)),
                unsupported_period: None,
            }
        } else {
            let unsupported_period = template.get_text("recur").map(Cow::into_owned);
            Schedule { due: start, wait, status: Status::Pending, unsupported_period }
        };
        Some(self.create_record(template, schedule))
    }

    fn parse_repeat(&self, source: &Object, series: &Series<'_>) -> Option<Repeat> {
        let start = series.start.or_else(|| source.get_datetime("due", self.zone))?;
        Repeat::new(parse_period(&source.get_text("recur")?)?, start.date()).ok()
    }

    /// Parses the repeat of an iterative task, which Taskwarrior 3.6 stores with no template.
    fn parse_iteration(&self, object: &Object, start: Option<Date>) -> Option<Repeat> {
        let create_repeat = match &*object.get_text("iter_type")? {
            "fixed" | "fixed+" => Repeat::new,
            "chained" => Repeat::after_completion,
            _ => return None,
        };
        let start = Some(start.unwrap_or(self.today)).filter(|&start| start != SOMEDAY)?;
        let repeat = create_repeat(parse_period(&object.get_text("iter")?)?, start).ok();
        repeat.filter(|_| !self.is_expired(object))
    }

    fn is_expired(&self, object: &Object) -> bool {
        object.get_datetime("until", self.zone).is_some_and(|until| until.date() < self.today)
    }

    fn create_record(&self, object: &Object, schedule: Schedule) -> Record {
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
