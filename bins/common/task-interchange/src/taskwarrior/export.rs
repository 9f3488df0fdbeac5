//! Converts tasks to the JSON that `task import` accepts.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
};

use jiff::{
    SignedDuration, Timestamp,
    civil::{DateTime, Time},
    tz::TimeZone,
};
use serde::Serialize;
use task_file::{
    Clock, TimeZoneError,
    dates::parse_iso_date,
    identity::{DistinctUids, derive_named_uid},
    values::{PRIORITY_LEVELS, is_tag, parse_project, split_notes},
};
use taskmgr_core::{Date, Repeat, SOMEDAY, Task, TaskManager};

use super::{
    object::{
        ANCHOR_FIELD, DATETIME_FIELDS, EARLY_PREFIX, PRIORITY_FIELD, REPEAT_FIELD,
        TIMESTAMP_FORMAT, UNDATED_FIELD,
    },
    schedule::format_period,
};
use crate::record::{format_recurrence, format_time};

/// The timestamp with which Taskwarrior stores `someday`.
const SOMEDAY_TIMESTAMP: &str = "99991230T000000Z";

/// The start of 1980. `task import` aborts at any timestamp that is not later.
const EARLY_LIMIT: Timestamp = Timestamp::constant(315_532_800, 0);

#[derive(Clone, Default, Serialize)]
struct ExportedTask<'a> {
    #[serde(flatten)]
    fields: BTreeMap<Cow<'static, str>, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imask: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<Annotation<'a>>,
}

impl ExportedTask<'_> {
    fn set_field(&mut self, name: impl Into<Cow<'static, str>>, value: impl Into<String>) {
        self.fields.insert(name.into(), value.into());
    }
}

#[derive(Clone, Serialize)]
struct Annotation<'a> {
    entry: String,
    description: &'a str,
}

/// Formats every task as a JSON array with one object per line. A repeat that Taskwarrior can
/// express becomes a template and its pending child.
///
/// # Errors
///
/// If the time zone is unknown.
pub fn export(manager: &TaskManager, clock: &Clock) -> Result<String, TimeZoneError> {
    let exporter = Exporter {
        zone: clock.time_zone()?,
        now: clock.now(),
        uids: DistinctUids::new(manager, None),
    };
    let objects = manager.iter().flat_map(|task| exporter.convert_task(task));
    // Serializing strings and numbers cannot fail.
    let lines: Vec<_> = objects.filter_map(|object| serde_json::to_string(&object).ok()).collect();
    Ok(format!("[\n{}\n]\n", lines.join(",\n")))
}

struct Exporter<'a> {
    zone: &'a TimeZone,
    now: Timestamp,
    uids: DistinctUids,
}

impl Exporter<'_> {
    fn convert_task<'a>(&self, task: &'a Task) -> Vec<ExportedTask<'a>> {
        let mut object = convert_title(task.title());
        let mut notes: Vec<_> = split_notes(task.description()).collect();
        let due =
            (task.due() != SOMEDAY).then(|| task.due().to_datetime(take_time(&mut notes, "at:")));
        let wait = task.wait().map(|wait| wait.to_datetime(take_time(&mut notes, "wait-at:")));
        self.add_annotations(&mut object, &notes);

        object.set_field("uuid", self.uids.get_uid(task).to_string());
        object.set_field("status", if task.is_completed() { "completed" } else { "pending" });
        let [entry, end] =
            [task.created(), task.completed_on()].map(|date| date.map(DateTime::from));
        for (name, datetime) in DATETIME_FIELDS.into_iter().zip([due, wait, entry, end]) {
            let Some(datetime) = datetime else { continue };
            match self.format_timestamp(datetime) {
                Some(timestamp) => object.set_field(name, timestamp),
                None => object.set_field(format!("{EARLY_PREFIX}{name}"), datetime.to_string()),
            }
        }
        match usize::try_from(task.priority()) {
            Ok(0) => {}
            Ok(priority @ 1..=3) => object.set_field("priority", PRIORITY_LEVELS[priority - 1]),
            _ => object.set_field(PRIORITY_FIELD, task.priority().to_string()),
        }

        let (Some(repeat), Some(due)) = (task.repeat(), due) else { return vec![object] };
        let template = self.split_off_template(&mut object, repeat, due, wait);
        if template.is_none() {
            object.set_field(REPEAT_FIELD, format_recurrence(repeat));
        }
        if repeat.start() != task.due() {
            object.set_field(ANCHOR_FIELD, repeat.start().to_string());
        }
        template.into_iter().chain([object]).collect()
    }

    /// Makes `child` the first child of a new template, and returns that template, if Taskwarrior
    /// can express `repeat`.
    fn split_off_template<'a>(
        &self,
        child: &mut ExportedTask<'a>,
        repeat: Repeat,
        due: DateTime,
        wait: Option<DateTime>,
    ) -> Option<ExportedTask<'a>> {
        let period = format_period(repeat.span()).filter(|_| !repeat.is_after_completion())?;
        // A postponed child is off the schedule, which the template has to keep.
        let shift = repeat.last_until(due.date()).unwrap_or(due.date()) - due.date();
        let format_shifted =
            |datetime: DateTime| self.format_timestamp(datetime.saturating_add(shift));
        let template_due = format_shifted(due)?;
        // A wait date after the due date applies to this occurrence only.
        let template_wait = match wait.filter(|wait| wait.date() <= due.date()) {
            Some(wait) => Some(format_shifted(wait)?),
            None => None,
        };

        let uuid = derive_named_uid(&format!("template of {}", child.fields["uuid"])).to_string();
        child.set_field("recur", period);
        child.set_field("rtype", "periodic");
        let mut template = child.clone();
        child.set_field("parent", &uuid);
        child.imask = Some(0);
        template.fields.remove("wait");
        template.fields.extend(template_wait.map(|wait| ("wait".into(), wait)));
        for (name, value) in
            [("due", &*template_due), ("uuid", &uuid), ("status", "recurring"), ("mask", "-")]
        {
            template.set_field(name, value);
        }
        Some(template)
    }

    /// Adds each note as an annotation, dated by the note's leading date if it has one.
    fn add_annotations<'a>(&self, object: &mut ExportedTask<'a>, notes: &[&'a str]) {
        let (mut used_seconds, mut undated) = (HashSet::new(), Vec::new());
        for note in notes {
            let dated = note.split_once(' ').and_then(|(date, text)| {
                let timestamp = self.zone.to_timestamp(parse_iso_date(date)?.into()).ok()?;
                (timestamp > EARLY_LIMIT).then_some((timestamp, text))
            });
            let (mut timestamp, description) = dated.unwrap_or((self.now, note));
            // Taskwarrior identifies an annotation by its second.
            while !used_seconds.insert(timestamp.as_second()) && timestamp < Timestamp::MAX {
                timestamp =
                    timestamp.checked_add(SignedDuration::from_secs(1)).unwrap_or(Timestamp::MAX);
            }
            let entry = timestamp.strftime(TIMESTAMP_FORMAT).to_string();
            if dated.is_none() {
                undated.push(entry.clone());
            }
            object.annotations.push(Annotation { entry, description });
        }
        if !undated.is_empty() {
            object.set_field(UNDATED_FIELD, undated.join(","));
        }
    }

    /// Returns `None` if `datetime` is too early for Taskwarrior.
    fn format_timestamp(&self, datetime: DateTime) -> Option<String> {
        match self.zone.to_timestamp(datetime) {
            Ok(timestamp) if timestamp <= EARLY_LIMIT => None,
            Ok(timestamp) if datetime.date() != Date::MAX => {
                Some(timestamp.strftime(TIMESTAMP_FORMAT).to_string())
            }
            _ => Some(SOMEDAY_TIMESTAMP.into()),
        }
    }
}

/// Splits `title` into the description, the project and the tags. Only a trailing project and
/// trailing tags leave the description, so that an import restores the same title.
fn convert_title(title: &str) -> ExportedTask<'_> {
    fn parse_tag(word: &str) -> Option<&str> {
        word.strip_prefix('+').filter(|_| is_tag(word) && !word.contains(','))
    }
    let mut object = ExportedTask::default();
    let mut seen_tags = HashSet::new();
    object.tags =
        title.split(' ').filter_map(parse_tag).filter(|tag| seen_tags.insert(*tag)).collect();
    let project = title.split(' ').filter_map(parse_project).next_back();

    let mut description = title;
    while let Some((rest, last)) = description.rsplit_once(' ')
        && parse_tag(last).is_some()
    {
        description = rest;
    }
    match description.rsplit_once(' ') {
        Some((rest, last)) if parse_project(last).is_some() => description = rest,
        _ => {}
    }
    // Taskwarrior rejects an empty description.
    let description = if description.trim().is_empty() { "(no description)" } else { description };
    object.set_field("description", description);
    if let Some(project) = project {
        object.set_field("project", project);
    }
    object
}

/// Removes the last note if it is `key` and a time of day, and returns that time or else midnight.
fn take_time(notes: &mut Vec<&str>, key: &str) -> Time {
    let text = notes.last().and_then(|note| note.strip_prefix(key));
    let time = text.and_then(|text| text.parse().ok().filter(|&time| format_time(time) == text));
    let Some(time) = time.filter(|&time| time != Time::MIN) else { return Time::MIN };
    notes.pop();
    time
}
