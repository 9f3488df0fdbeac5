use std::fmt;

use crate::{
    Date, Details, Error, Field, IntoIter, Iter, Listing, RestoreError, Status, Task, TaskId,
    index::{Entry, Index},
    store::Store,
};

/// A list of tasks with stable ids.
///
/// Every listing breaks ties by ascending id. Two managers are equal if they hold the same tasks
/// and would issue the same next id.
#[derive(Clone, Default)]
pub struct TaskManager {
    store: Store,
    by_due: Index,
    by_priority: Index,
    pending: Index,
    /// The highest id issued, or 0 before the first.
    last_id: i64,
}

impl TaskManager {
    /// Creates a manager with no tasks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a manager of `tasks`, in any order, that will issue `next_id` next. O(n log n).
    ///
    /// ```
    /// # use taskmgr_core::{Date, Details, Task, TaskId, TaskManager};
    /// let details = Details::new("Water the plants", Date::constant(2027, 1, 4));
    /// let done = Task::new(TaskId::new(3), details.clone(), true);
    /// let mut manager = TaskManager::restore([done], TaskId::new(7))?;
    /// assert_eq!(manager.add(details), TaskId::new(7));
    /// # Ok::<(), taskmgr_core::RestoreError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `next_id` is out of range, or a task's id is duplicated or not in `1..next_id`.
    pub fn restore(
        tasks: impl IntoIterator<Item = Task>,
        next_id: TaskId,
    ) -> Result<Self, RestoreError> {
        if !(1..=TaskId::MAX_RESTORED.get() + 1).contains(&next_id.get()) {
            return Err(RestoreError::InvalidNextId(next_id));
        }
        let mut tasks = Vec::from_iter(tasks);
        tasks.sort_unstable_by_key(Task::id);
        if let Some(id) =
            tasks.iter().map(Task::id).find(|id| !(1..next_id.get()).contains(&id.get()))
        {
            return Err(RestoreError::InvalidId { id, next_id });
        }
        if let Some([task, _]) = tasks.array_windows().find(|[a, b]| a.id() == b.id()) {
            return Err(RestoreError::DuplicateId(task.id()));
        }
        Ok(Self { store: Store::new(tasks), last_id: next_id.get() - 1, ..Self::new() })
    }

    /// The id that [`add`](Self::add) will issue. O(1).
    pub fn next_id(&self) -> TaskId {
        TaskId::new(self.last_id + 1)
    }

    /// Adds a pending task and returns its id. O(log n), amortised.
    pub fn add(&mut self, details: Details) -> TaskId {
        self.add_with_status(details, Status::Pending)
    }

    /// Adds a task with `status`, and returns its id. O(log n), amortised. A repeat is dropped if
    /// the task is due [`SOMEDAY`](crate::SOMEDAY).
    pub fn add_with_status(&mut self, details: Details, status: Status) -> TaskId {
        self.add_task(Task::with_status(self.next_id(), details, status))
    }

    /// Adds `task` under the next id, which replaces its own, and returns that id. O(log n),
    /// amortised.
    #[inline]
    pub fn add_task(&mut self, task: Task) -> TaskId {
        self.last_id += 1;
        let id = TaskId::new(self.last_id);
        let task = task.with_id(id);
        self.reindex(IndexEntries::default(), IndexEntries::of(&task));
        self.store.push(task);
        id
    }

    /// Removes a task and returns it. Its id is never issued again. O(log n), amortised.
    ///
    /// ```
    /// # use taskmgr_core::{Date, Details, TaskManager};
    /// let mut manager = TaskManager::new();
    /// let first = manager.add(Details::new("Water the plants", Date::constant(2027, 1, 4)));
    /// let task = manager.remove(first)?;
    /// assert_ne!(manager.add(task.into()), first);
    /// # Ok::<(), taskmgr_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist.
    pub fn remove(&mut self, id: TaskId) -> Result<Task, Error> {
        let task = self.store.remove(id).ok_or(Error::UnknownId(id))?;
        self.reindex(IndexEntries::of(&task), IndexEntries::default());
        Ok(task)
    }

    /// Replaces a task's details, and returns whether they changed. O(log n), amortised.
    ///
    /// A completed task stays completed. A new due date restarts a repeat's schedule.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist, and [`Error::RepeatNeedsDate`] if it repeats
    /// and would be due [`SOMEDAY`](crate::SOMEDAY).
    pub fn modify(&mut self, id: TaskId, details: Details) -> Result<bool, Error> {
        self.update(id, |task| task.set_details(details))
    }

    /// Replaces one of a task's details, and returns whether it changed. O(log n), amortised.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist, and [`Error::RepeatNeedsDate`] if it
    /// repeats and would be due [`SOMEDAY`](crate::SOMEDAY).
    pub fn set(&mut self, id: TaskId, field: Field) -> Result<bool, Error> {
        self.update(id, |task| task.set(field))
    }

    /// Makes a task pending again, and returns whether it was completed. O(log n), amortised.
    ///
    /// The completion date is cleared. A repeat stays with the next occurrence.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist.
    pub fn reopen(&mut self, id: TaskId) -> Result<bool, Error> {
        self.update(id, |task| Ok(task.is_completed() && task.set_status(Status::Pending)))
    }

    /// Whether a task is pending and due strictly before `today`. O(log n).
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`] if the task does not exist.
    #[inline]
    pub fn is_overdue(&self, id: TaskId, today: Date) -> Result<bool, Error> {
        Ok(self.get(id).ok_or(Error::UnknownId(id))?.is_overdue(today))
    }

    /// The task with this id. O(log n).
    pub fn get(&self, id: TaskId) -> Option<&Task> {
        self.store.get(id)
    }

    /// All tasks, completed ones too, earliest due first. O(answer), amortised.
    #[inline]
    pub fn by_due(&self) -> Listing<'_> {
        self.listing(&self.by_due, |entries| entries.by_due, Entry::END)
    }

    /// All tasks, lowest priority number first. O(answer), amortised.
    #[inline]
    pub fn by_priority(&self) -> Listing<'_> {
        self.listing(&self.by_priority, |entries| entries.by_priority, Entry::END)
    }

    /// The pending tasks, earliest due first. O(answer), amortised.
    #[inline]
    pub fn pending(&self) -> Listing<'_> {
        self.listing(&self.pending, |entries| entries.pending, Entry::END)
    }

    /// The pending tasks due strictly before `today`, earliest first. O(log n + answer), amortised.
    ///
    /// ```
    /// # use taskmgr_core::{Date, Details, TaskManager};
    /// let due = Date::constant(2027, 1, 4);
    /// let manager = TaskManager::from_iter([Details::new("Water the plants", due)]);
    /// assert_eq!(manager.overdue(due).len(), 0);
    /// assert_eq!(manager.overdue(Date::constant(2027, 1, 5)).len(), 1);
    /// ```
    #[inline]
    pub fn overdue(&self, today: Date) -> Listing<'_> {
        let start_of_today = Entry::new(to_date_key(today), TaskId::new(0));
        self.listing(&self.pending, |entries| entries.pending, start_of_today)
    }

    /// All tasks in id order. O(n) to read them all.
    pub fn iter(&self) -> Iter<'_> {
        self.store.iter()
    }

    /// The number of tasks, completed ones too. O(1).
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether there are no tasks. O(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Applies `change` to task `id`, and updates the indexes. `change` returns whether it modified
    /// the task, and must not modify it on error.
    pub(crate) fn update(
        &mut self,
        id: TaskId,
        change: impl FnOnce(&mut Task) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let task = self.store.get_mut(id).ok_or(Error::UnknownId(id))?;
        let before = IndexEntries::of(task);
        let changed = change(task)?;
        if changed {
            let after = IndexEntries::of(task);
            self.reindex(before, after);
        }
        Ok(changed)
    }

    #[inline]
    fn reindex(&mut self, old: IndexEntries, new: IndexEntries) {
        self.by_due.replace(old.by_due, new.by_due, self.store.len());
        self.by_priority.replace(old.by_priority, new.by_priority, self.store.len());
        self.pending.replace(old.pending, new.pending, self.store.len());
    }

    /// Lists the entries of `index` that are below `bound`. `get_entry` selects a task's entry for
    /// `index`.
    #[inline(always)]
    fn listing<'a>(
        &'a self,
        index: &'a Index,
        get_entry: impl Fn(IndexEntries) -> Option<Entry>,
        bound: Entry,
    ) -> Listing<'a> {
        let (entries, len) =
            index.read(self.iter().map(IndexEntries::of).filter_map(get_entry)).below(bound);
        Listing { entries, len, store: &self.store }
    }
}

/// A task's entry in each index. The default is no entry in any.
#[derive(Clone, Copy, Default)]
struct IndexEntries {
    by_due: Option<Entry>,
    by_priority: Option<Entry>,
    pending: Option<Entry>,
}

impl IndexEntries {
    fn of(task: &Task) -> Self {
        let by_due = Some(Entry::new(to_date_key(task.due()), task.id()));
        let by_priority = Some(Entry::new(task.priority(), task.id()));
        Self { by_due, by_priority, pending: by_due.filter(|_| !task.is_completed()) }
    }
}

/// Encodes `date` as the integer YYYYMMDD, which has the same ordering.
fn to_date_key(date: Date) -> i32 {
    i32::from(date.year()) * 10_000 + i32::from(date.month()) * 100 + i32::from(date.day())
}

impl PartialEq for TaskManager {
    fn eq(&self, other: &Self) -> bool {
        self.last_id == other.last_id && self.iter().eq(other)
    }
}

impl Eq for TaskManager {}

#[expect(clippy::missing_fields_in_debug, reason = "the indexes are not visible state")]
impl fmt::Debug for TaskManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tasks = Vec::from_iter(self);
        f.debug_struct("TaskManager")
            .field("last_id", &self.last_id)
            .field("tasks", &tasks)
            .finish()
    }
}

impl Extend<Details> for TaskManager {
    fn extend<I: IntoIterator<Item = Details>>(&mut self, tasks: I) {
        for details in tasks {
            self.add(details);
        }
    }
}

impl FromIterator<Details> for TaskManager {
    fn from_iter<I: IntoIterator<Item = Details>>(tasks: I) -> Self {
        let mut manager = Self::new();
        manager.extend(tasks);
        manager
    }
}

impl IntoIterator for TaskManager {
    type Item = Task;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        self.store.into_iter()
    }
}

impl<'a> IntoIterator for &'a TaskManager {
    type Item = &'a Task;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}
