//! Changes some tasks of a state file, without decoding the others.

use std::{collections::BTreeSet, mem};

use line_syntax::Diagnostic;
use state_file::Document;
use taskmgr_core::{Command, Completion, Date, Error, Task, TaskId, TaskManager};

use crate::{identity::UidSource, list::TaskList, reservation::Reservation};

/// Changes to single tasks of one document. It may hold only some of the tasks, so it cannot list
/// them, and its result is always that document with some lines edited.
#[derive(Debug)]
pub struct ListEditor<'a> {
    document: &'a Document<'a>,
    list: TaskList,
    reservation: Reservation,
}

impl<'a> ListEditor<'a> {
    /// Validates `document`, and decodes the tasks with `ids`. New tasks take the ids in
    /// `reservation`, unless a task already has one of them.
    ///
    /// # Errors
    ///
    /// If the file is malformed or ambiguous.
    pub fn open(
        document: &'a Document<'a>,
        ids: &[TaskId],
        reservation: Reservation,
    ) -> Result<Self, Diagnostic> {
        let ids = BTreeSet::from_iter(ids);
        let list =
            TaskList::decode_where(document, |id| ids.contains(&id) || reservation.contains(id))?;
        Ok(Self::from_list(document, list, reservation))
    }

    /// Creates an editor from `list`, which must have been decoded from `document`.
    pub fn from_list(document: &'a Document<'a>, list: TaskList, reservation: Reservation) -> Self {
        Self { document, reservation: reservation.drop_if_used(&list.manager), list }
    }

    /// The reserved ids that are still unused.
    pub fn reservation(&self) -> Reservation {
        self.reservation
    }

    /// The id that a new task gets if no id is reserved.
    pub fn next_id(&self) -> TaskId {
        self.list.manager.next_id()
    }

    /// Returns a task that was requested or added.
    ///
    /// # Errors
    ///
    /// If there is no such task.
    pub fn get_task(&self, id: TaskId) -> Result<&Task, Error> {
        self.list.manager.get(id).ok_or(Error::UnknownId(id))
    }

    /// Applies `command`, which changes one task and adds none.
    ///
    /// # Errors
    ///
    /// The error from [`TaskManager::apply`].
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        self.list.apply(command).map(drop)
    }

    /// Adds `tasks` under new ids, and returns those ids.
    pub fn add_tasks(&mut self, tasks: impl IntoIterator<Item = Task>) -> Vec<TaskId> {
        let ids = tasks.into_iter().map(|task| self.list.manager.add_task(task)).collect();
        self.move_to_reserved_ids(ids)
    }

    /// Completes task `id` on `today`, and returns the id of its next occurrence, if it has one.
    ///
    /// # Errors
    ///
    /// If the task does not exist.
    pub fn complete(&mut self, id: TaskId, today: Date) -> Result<Option<TaskId>, Error> {
        let completion = self.list.manager.complete(id, today)?;
        self.list.dirty_ids.insert(id);
        let Completion::Repeated { next, .. } = completion else { return Ok(None) };
        let next = self.move_to_reserved_ids(vec![next])[0];
        self.list.next_occurrences.insert(id, next);
        Ok(Some(next))
    }

    /// Returns the document's text with the changes. A new task that has no uid gets one from
    /// `uid_source`.
    ///
    /// # Errors
    ///
    /// If a changed task cannot be saved.
    pub fn format_text(&self, uid_source: &mut UidSource) -> Result<String, Diagnostic> {
        self.document.revise(|revision| self.list.encode(revision, uid_source))
    }

    /// Renumbers the newest tasks, whose consecutive ids are `ids`, and returns their new ids. They
    /// take reserved ids while there are any, and the manager issues the freed ids again.
    fn move_to_reserved_ids(&mut self, ids: Vec<TaskId>) -> Vec<TaskId> {
        let Some(&first_id) = ids.first() else { return ids };
        // A restored backup may predate the reservation. A higher id would raise its next id over
        // tasks that it has not received, and the next sync would renumber them all.
        let mut new_ids: Vec<_> =
            ids.iter().map_while(|_| self.reservation.take_id_below(first_id)).collect();
        if new_ids.is_empty() {
            return ids;
        }
        self.list.issued_reserved_ids.extend(&new_ids);
        let next_id = ids[ids.len() - new_ids.len()];
        new_ids.extend(ids.iter().take_while(|&&id| id < next_id));

        let tasks = mem::take(&mut self.list.manager).into_iter().map(|task| {
            match ids.binary_search(&task.id()) {
                Ok(index) => task.with_id(new_ids[index]),
                Err(_) => task,
            }
        });
        self.list.manager =
            TaskManager::restore(tasks, next_id).expect("no task has a reserved id");
        new_ids
    }
}
