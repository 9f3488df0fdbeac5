//! A manager is serialized as its tasks and its highest issued id. The indexes are rebuilt.

mod repeat;
mod task;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Task, TaskId, TaskManager};

#[derive(Serialize, Deserialize)]
#[serde(rename = "TaskManager")]
struct Stored<T> {
    last_id: i64,
    tasks: Vec<T>,
}

impl Serialize for TaskManager {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { last_id: self.next_id().get() - 1, tasks: self.iter().collect() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TaskManager {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Task> { last_id, tasks } = Stored::deserialize(deserializer)?;
        Self::restore(tasks, TaskId::new(last_id.saturating_add(1))).map_err(Error::custom)
    }
}
