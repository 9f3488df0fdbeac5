//! A task is serialized as the six fields that release 0.2 wrote, plus optional ones.
//!
//! A text format names the optional fields. A binary format identifies fields by position, so
//! there they follow the due date, in the same string:
//!
//! ```text
//! 2027-01-08 on 2027-01-05
//! 2027-02-28 every 1m from 2027-01-31
//! 2027-02-18 after 6w wait 2027-02-11 created 2026-10-20
//! ```

use std::{error::Error, fmt::Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Date, Details, Repeat, Status, Task, TaskId, Text, Uid};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Task")]
struct Readable {
    id: TaskId,
    title: Text,
    description: Text,
    due: Date,
    priority: i32,
    completed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    completed_on: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    repeat: Option<Repeat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wait: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    created: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    uid: Option<Uid>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Task")]
struct Binary {
    id: TaskId,
    title: Text,
    description: Text,
    due: String,
    priority: i32,
    completed: bool,
}

impl Serialize for Task {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Details { title, description, due, priority } = self.details();
        let task = Readable {
            id: self.id(),
            title,
            description,
            due,
            priority,
            completed: self.is_completed(),
            completed_on: self.completed_on(),
            repeat: self.repeat(),
            wait: self.wait(),
            created: self.created(),
            uid: self.uid(),
        };
        if serializer.is_human_readable() {
            task.serialize(serializer)
        } else {
            pack_task(task).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Task {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = if deserializer.is_human_readable() {
            Readable::deserialize(deserializer)?
        } else {
            unpack_task(Binary::deserialize(deserializer)?).map_err(de::Error::custom)?
        };
        let status = match (stored.completed, stored.completed_on, stored.repeat) {
            (false, None, None) => Status::Pending,
            (false, None, Some(repeat)) => Status::Repeating(repeat),
            (true, day, None) => Status::Completed(day),
            (true, _, Some(_)) => return Err(de::Error::custom("a completed task cannot repeat")),
            (false, Some(_), _) => {
                return Err(de::Error::custom("a pending task cannot have a completion date"));
            }
        };
        let Readable { id, title, description, due, priority, wait, created, uid, .. } = stored;
        let task = Self::with_status(id, Details { title, description, due, priority }, status);
        Ok(task.with_wait(wait).with_created(created).with_uid(uid))
    }
}

impl Serialize for Uid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Uid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

fn pack_task(task: Readable) -> Binary {
    let mut due = task.due.to_string();
    match task.repeat {
        Some(repeat) if repeat.is_after_completion() => _ = write!(due, " after {}", repeat.span()),
        Some(repeat) => _ = write!(due, " every {} from {}", repeat.span(), repeat.start()),
        None => {}
    }
    for (key, date) in [("on", task.completed_on), ("wait", task.wait), ("created", task.created)] {
        if let Some(date) = date {
            _ = write!(due, " {key} {date}");
        }
    }
    if let Some(uid) = task.uid {
        _ = write!(due, " uid {uid}");
    }
    let Readable { id, title, description, priority, completed, .. } = task;
    Binary { id, title, description, due, priority, completed }
}

fn unpack_task(task: Binary) -> Result<Readable, Box<dyn Error>> {
    let Binary { id, title, description, due, priority, completed } = task;
    let mut words = due.split(' ');
    let due = words.next().unwrap_or_default().parse()?;
    let (mut completed_on, mut repeat, mut wait, mut created, mut uid) = Default::default();
    while let Some(key) = words.next() {
        let value = words.next().unwrap_or_default();
        match key {
            "on" => completed_on = Some(value.parse()?),
            "every" => repeat = Some(Repeat::new(value.parse()?, due)?),
            "from" if let Some(fixed) = repeat => {
                repeat = Some(Repeat::with_start(fixed, value.parse()?));
            }
            "after" => repeat = Some(Repeat::after_completion(value.parse()?, due)?),
            "wait" => wait = Some(value.parse()?),
            "created" => created = Some(value.parse()?),
            "uid" => uid = Some(value.parse()?),
            _ => return Err(format!("unexpected `{key}` after the due date").into()),
        }
    }
    Ok(Readable {
        id,
        title,
        description,
        due,
        priority,
        completed,
        completed_on,
        repeat,
        wait,
        created,
        uid,
    })
}
