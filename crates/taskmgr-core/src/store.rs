//! The tasks in a vector, in id order.
//!
//! A removed task leaves a tombstone. The vector is compacted once tombstones outnumber tasks:
//!
//! ```text
//! 1 (2) (3) 4 (5)   →   1 4
//! ```

use crate::{IntoIter, Iter, Task, TaskId, slot::Slot};

#[derive(Clone, Default)]
pub(crate) struct Store {
    slots: Vec<Slot>,
    len: usize,
}

impl Store {
    /// Creates a store from `tasks`, which must be in id order.
    pub(crate) fn new(tasks: Vec<Task>) -> Self {
        Self { len: tasks.len(), slots: tasks.into_iter().map(Slot::Task).collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Appends `task`, whose id must be higher than every stored id.
    pub(crate) fn push(&mut self, task: Task) {
        self.slots.push(Slot::Task(task));
        self.len += 1;
    }

    pub(crate) fn get(&self, id: TaskId) -> Option<&Task> {
        self.slots[self.find(id)?].task()
    }

    pub(crate) fn get_mut(&mut self, id: TaskId) -> Option<&mut Task> {
        let index = self.find(id)?;
        match &mut self.slots[index] {
            Slot::Task(task) => Some(task),
            Slot::Tombstone(_) => None,
        }
    }

    pub(crate) fn remove(&mut self, id: TaskId) -> Option<Task> {
        let index = self.find(id)?;
        let task = std::mem::replace(&mut self.slots[index], Slot::Tombstone(id)).into_task()?;
        self.len -= 1;
        if self.slots.len() > 2 * self.len {
            self.slots.retain(|slot| slot.task().is_some());
            self.slots.shrink_to(2 * self.len);
        }
        Some(task)
    }

    pub(crate) fn iter(&self) -> Iter<'_> {
        Iter { slots: self.slots.iter(), len: self.len }
    }

    pub(crate) fn into_iter(self) -> IntoIter {
        IntoIter { slots: self.slots.into_iter(), len: self.len }
    }

    fn find(&self, id: TaskId) -> Option<usize> {
        // Ids issued since the last compaction are consecutive, so their index follows from the
        // newest id.
        let newer = usize::try_from(self.slots.last()?.id().get().checked_sub(id.get())?).ok()?;
        let guess = (self.slots.len() - 1).saturating_sub(newer);
        if self.slots[guess].id() == id {
            return Some(guess);
        }
        self.slots.binary_search_by_key(&id, Slot::id).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Date, Details};

    #[test]
    fn remove_compacts_when_tombstones_outnumber_tasks() {
        let mut store = Store::default();
        for number in 1..=100 {
            store.push(Task::new(TaskId::new(number), Details::new("", Date::MIN), false));
        }
        (1..=50).for_each(|number| _ = store.remove(TaskId::new(number)));
        assert_eq!(store.slots.len(), 100);
        store.remove(TaskId::new(51));
        assert_eq!((store.slots.len(), store.slots.capacity()), (49, 98));
    }
}
