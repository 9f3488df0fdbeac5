//! Converts Taskwarrior's objects to records, and decides which of them repeat.

use std::{borrow::Cow, collections::HashMap};

use jiff::{civil::DateTime, tz::TimeZone};
use task_file::{Clock, dates::parse_iso_date};
use taskmgr_core::{Date, Repeat, SOMEDAY, Status};

use super::{
    object::{ANCHOR_FIELD, Object, REPEAT_FIELD},
    record_builder::{RecordBuilder, Schedule},
    schedule::{continue_repeat, find_date_after, parse_period, remove_drift},
    series::{Series, SeriesMap},
};
use crate::record::{ImportError, Record, parse_recurrence};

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
    let scheduler = Scheduler { zone: clock.time_zone()?, today: clock.today()? };
    let (series_map, builder) =
        (SeriesMap::new(&objects, scheduler.zone), RecordBuilder::new(&objects, scheduler.zone));

    let mut result = Converted::default();
    for (index, object) in objects.iter().enumerate() {
        let series = series_map.get_series(object);
        if object.has_status("deleted") {
            result.deleted_count += 1;
        } else if !object.has_status("recurring") {
            let schedule = scheduler.schedule_task(object, index, &series);
            result.records.push(builder.build_record(object, schedule));
        } else if series.has_pending_child() {
            // The last pending child takes over the template's repeat.
        } else if scheduler.is_expired(object) {
            result.expired_count += 1;
        } else {
            let schedule = scheduler.schedule_template(object, &series);
            result.records.push(builder.build_record(object, schedule));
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

struct Scheduler<'a> {
    zone: &'a TimeZone,
    today: Date,
}

impl Scheduler<'_> {
    /// Returns the schedule of `object`, which is not a template and is at `index` in the input.
    fn schedule_task(&self, object: &Object, index: usize, series: &Series<'_>) -> Schedule {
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
        let wait = schedule.wait.map(DateTime::date);

        if object.has_status("completed") {
            schedule.status =
                Status::Completed(object.get_datetime("end", self.zone).map(DateTime::date));
        } else if let Some(repeat) = due.and_then(|due| parse_exported_repeat(object, due)) {
            schedule.status = Status::Repeating(repeat);
        } else if let Some(repeat) = self.parse_iteration(object, due.or(wait)) {
            schedule.due = schedule.due.or(Some(repeat.start().into()));
            schedule.status = Status::Repeating(repeat);
        } else if let Some(source) = series.find_repeat_source(object, index) {
            match due.and_then(|due| self.continue_series(object, due, source, series)) {
                Some(repeat) => schedule.status = Status::Repeating(repeat),
                None => schedule.unsupported_period = source.get_text("recur").map(Cow::into_owned),
            }
        }
        schedule
    }

    /// Returns the repeat in `source` for `child`, the last pending one, which is due on `due`.
    fn continue_series(
        &self,
        child: &Object,
        due: Date,
        source: &Object,
        series: &Series<'_>,
    ) -> Option<Repeat> {
        if self.is_expired(source) {
            return None;
        }
        let start = series.start.or_else(|| source.get_datetime("due", self.zone))?;
        let repeat = parse_repeat(source, start)?;
        if let Some(anchor) = parse_anchor(child) {
            return Some(repeat.with_start(anchor));
        }
        let last_due = series.last_due.map_or(due, |last| remove_drift(last, series.start).date());
        Some(continue_repeat(repeat, due, last_due))
    }

    /// Returns the schedule of the next occurrence of `template`, which has no pending child.
    fn schedule_template(&self, template: &Object, series: &Series<'_>) -> Schedule {
        let start = template.get_datetime("due", self.zone);
        let wait = template.get_datetime("wait", self.zone);
        let schedule_next = |start: DateTime| {
            let repeat = parse_repeat(template, start)?;
            let earliest = match series.last_due {
                Some(last) => find_date_after(repeat, remove_drift(last, Some(start)).date())?,
                None => self.today,
            };
            let due = repeat.first_from(earliest.max(self.today))?;
            Some(Schedule {
                due: Some(due.to_datetime(start.time())),
                wait: wait.map(|wait| wait.saturating_add(due - start.date())),
                status: Status::Repeating(repeat.rebased(due)),
                unsupported_period: None,
            })
        };
        start.and_then(schedule_next).unwrap_or_else(|| {
            let unsupported_period = template.get_text("recur").map(Cow::into_owned);
            Schedule { due: start, wait, status: Status::Pending, unsupported_period }
        })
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
}

fn parse_repeat(source: &Object, start: DateTime) -> Option<Repeat> {
    Repeat::new(parse_period(&source.get_text("recur")?)?, start.date()).ok()
}

/// Parses a repeat that an export stored in a user-defined field.
fn parse_exported_repeat(object: &Object, due: Date) -> Option<Repeat> {
    parse_recurrence(&object.get_text(REPEAT_FIELD)?, parse_anchor(object).unwrap_or(due))
}

fn parse_anchor(object: &Object) -> Option<Date> {
    parse_iso_date(&object.get_text(ANCHOR_FIELD)?)
}
