//! Converts tasks to the JSON that `task import` accepts.

use std::collections::HashSet;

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
    object::{ANCHOR_FIELD, PRIORITY_FIELD, REPEAT_FIELD, TIMESTAMP_FORMAT, UNDATED_FIELD},
    schedule::format_period,
};
use crate::record::{format_recurrence, format_time};

/// The timestamp with which Taskwarrior stores `someday`.
const SOMEDAY_TIMESTAMP: &str = "99991230T000000Z";

#[derive(Clone, Default, Serialize)]
struct ExportedTask<'a> {
    #[serde(flatten)]
    fields: std::collections::BTreeMap<&'static str, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imask: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<Annotation<'a>>,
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

        let fields = &mut object.fields;
        fields.insert("uuid", self.uids.get_uid(task).to_string());
        fields.insert("status", if task.is_completed() { "completed" } else { "pending" }.into());
        let [entry, end] =
            [task.created(), task.completed_on()].map(|date| date.map(DateTime::from));
        for (name, datetime) in [("due", due), ("wait", wait), ("entry", entry), ("end", end)] {
            fields.extend(datetime.map(|datetime| (name, self.format_datetime(datetime))));
        }
        match usize::try_from(task.priority()) {
            Ok(0) => {}
            Ok(priority @ 1..=3) => {
                _ = fields.insert("priority", PRIORITY_LEVELS[priority - 1].into());
            }
            _ => _ = fields.insert(PRIORITY_FIELD, task.priority().to_string()),
        }

        let (Some(repeat), Some(due)) = (task.repeat(), due) else { return vec![object] };
        let template = self.split_off_template(&mut object, repeat, due, wait);
        if repeat.start() != task.due() {
            object.fields.insert(ANCHOR_FIELD, repeat.start().to_string());
        }
        template.into_iter().chain([object]).collect()
    }

    /// Makes `child` the first child of a new template, and returns that template. If Taskwarrior
    /// cannot express `repeat`, it is stored in a user-defined field instead.
    fn split_off_template<'a>(
        &self,
        child: &mut ExportedTask<'a>,
        repeat: Repeat,
        due: DateTime,
        wait: Option<DateTime>,
    ) -> Option<ExportedTask<'a>> {
        let Some(period) = format_period(repeat.span()).filter(|_| !repeat.is_after_completion())
        else {
            child.fields.insert(REPEAT_FIELD, format_recurrence(repeat));
            return None;
        };
        let uuid = derive_named_uid(&format!("template of {}", child.fields["uuid"])).to_string();
        child.fields.extend([("recur", period), ("rtype", "periodic".into())]);
        let mut template = child.clone();
        child.fields.insert("parent", uuid.clone());
        child.imask = Some(0);

        // A postponed child is off the schedule, which the template has to keep.
        let shift = repeat.last_until(due.date()).unwrap_or(due.date()) - due.date();
        for (name, datetime) in [("due", Some(due)), ("wait", wait)] {
            let shifted =
                datetime.map(|datetime| self.format_datetime(datetime.saturating_add(shift)));
            template.fields.extend(shifted.map(|timestamp| (name, timestamp)));
        }
        template.fields.extend([
            ("uuid", uuid),
            ("status", "recurring".into()),
            ("mask", "-".into()),
        ]);
        Some(template)
    }

    /// Adds each note as an annotation, dated by the note's leading date if it has one.
    fn add_annotations<'a>(&self, object: &mut ExportedTask<'a>, notes: &[&'a str]) {
        let (mut used_seconds, mut undated) = (HashSet::new(), Vec::new());
        for note in notes {
            let dated = note.split_once(' ').and_then(|(date, text)| {
                Some((self.zone.to_timestamp(DateTime::from(parse_iso_date(date)?)).ok()?, text))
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
            object.fields.insert(UNDATED_FIELD, undated.join(","));
        }
    }

    fn format_datetime(&self, datetime: DateTime) -> String {
        match self.zone.to_timestamp(datetime) {
            Ok(timestamp) if datetime.date() != Date::MAX => {
                timestamp.strftime(TIMESTAMP_FORMAT).to_string()
            }
            _ => SOMEDAY_TIMESTAMP.into(),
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
    object.fields.insert("description", description.into());
    object.fields.extend(project.map(|project| ("project", project.into())));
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
