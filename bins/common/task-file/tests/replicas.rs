//! Runs random commands, editor changes and syncs on three replicas, and checks the merge's four
//! guarantees and convergence. It covers every field, while the test in `tasks` covers identity,
//! undo and git.
//!
//! Every task has a unique marker such as `<7>` in its title, which its next occurrences inherit.
//! A note repeats its task's marker, so a note on the wrong task is detectable.

use std::collections::{BTreeSet, HashMap};

use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};
use state_file::Document;
use task_file::{
    FORMAT, TaskList, UidSource,
    identity::get_uid,
    merge::{ListVersion, merge},
    values::split_notes,
};
use taskmgr_core::{
    Command, Date, Details, Field, Recurrence, Span, Task, TaskId, TaskManager, Uid, Unit,
};

const EMPTY_LIST: &str = "# taskmgr state, format 5\nnext id 1\n";

fn parse_document(text: &str) -> Document<'_> {
    Document::new("list".as_ref(), FORMAT, text.as_bytes()).unwrap()
}

fn decode_manager(text: &str) -> TaskManager {
    TaskList::decode(&parse_document(text)).unwrap().manager().clone()
}

fn get_marker(title: &str) -> &str {
    &title[..=title.find('>').unwrap()]
}

#[derive(Clone)]
struct Replica {
    text: String,
    /// The text after the last sync.
    base: String,
    uid_source: UidSource,
    /// The title's marker that each id has had on this replica.
    markers: HashMap<TaskId, String>,
}

impl Replica {
    /// Applies `command`, unless the core rejects it.
    fn apply(&mut self, command: Command) {
        let document = parse_document(&self.text);
        let mut list = TaskList::decode(&document).unwrap();
        if list.apply(command).is_ok() {
            self.text =
                document.revise(|revision| list.encode(revision, &mut self.uid_source)).unwrap();
        }
    }

    /// Performs the action `kind` on the task or line at `index`. `serial` makes its text unique.
    fn perform_action(&mut self, kind: u8, index: Index, value: u8, serial: usize) {
        let (manager, today) =
            (decode_manager(&self.text), Date::constant(2027, 1, 7 + value.cast_signed() * 5));
        let span = Span::new(u32::from(value) + 1, Unit::Weeks);
        if kind < 2 || manager.is_empty() {
            // The same shared task may be added on several replicas.
            let title = if kind == 1 { format!("<shared{value}>") } else { format!("<{serial}>") };
            return self.apply(Command::Add(Details::new(title, today)));
        }
        let task = manager.iter().nth(index.index(manager.len())).unwrap();
        let (id, marker) = (task.id(), get_marker(task.title()));
        let is_shared = marker.starts_with("<shared");
        // A second repeat with one marker would be deliberate, and not a fault of the merge.
        let may_repeat = !is_shared
            && manager
                .iter()
                .filter(|other| other.title().starts_with(marker) && other.id() != id)
                .all(|_| task.repeat().is_some());
        self.apply(match kind {
            2 => {
                let notes: Vec<_> = split_notes(task.description())
                    .map(String::from)
                    .chain([format!("{marker}note{serial}")])
                    .collect();
                Command::Set(id, Field::Description(notes.join("; ").into()))
            }
            3 => Command::Set(id, Field::Title(format!("{} +{value}", task.title()).into())),
            4 => Command::Set(id, Field::Title(format!("{marker} name{value}").into())),
            5 => Command::Set(id, Field::Priority(value.into())),
            6 => Command::SetWait(id, (value > 0).then_some(today)),
            7 => Command::Postpone { id, span, today },
            8 | 9 if may_repeat => {
                Command::SetRecurrence { id, recurrence: Recurrence::Every(span), today }
            }
            10 if may_repeat => {
                Command::SetRecurrence { id, recurrence: Recurrence::AfterCompletion(span), today }
            }
            11 => Command::EndRepeat(id),
            12 => Command::Remove(id),
            13 => Command::Reopen(id),
            14..=16 => return self.edit_lines(kind, index, value, serial),
            _ => Command::Complete { id, today },
        });
    }

    /// Inserts a comment or a blank line, moves a line, or switches the line endings.
    fn edit_lines(&mut self, kind: u8, index: Index, value: u8, serial: usize) {
        let mut lines: Vec<_> = self.text.lines().map(String::from).collect();
        let position = 1 + index.index(lines.len() - 1);
        match kind {
            14 => lines
                .insert(position, if value == 0 { String::new() } else { format!("# {serial}") }),
            15 => {
                let line = lines.remove(position);
                lines.insert(1 + usize::from(value) * (lines.len() - 1) / 2, line);
            }
            _ => {}
        }
        let line_break = if self.text.contains('\r') == (kind == 16) { "\n" } else { "\r\n" };
        self.text = lines.join(line_break) + line_break;
    }

    /// Merges `remote` into this replica, and pushes the result unless the push is `interrupted`.
    fn sync(&mut self, remote: &mut String, is_interrupted: bool) {
        let [base, ours, theirs] = [&self.base, &self.text, &*remote]
            .map(|text| ListVersion::decode(&parse_document(text)).unwrap());
        let merged = merge(Some(&base), &ours, &theirs, &mut self.uid_source).unwrap().text;
        let swapped = merge(Some(&base), &theirs, &ours, &mut self.uid_source).unwrap().text;
        let to_tasks = |text: &str| {
            decode_manager(text)
                .into_iter()
                .map(|task| task.clone().with_uid(Some(get_uid(&task))))
                .collect::<Vec<_>>()
        };
        assert_eq!(to_tasks(&merged), to_tasks(&swapped), "the merge is not symmetric");
        for side in [&self.text, &*remote] {
            assert_nothing_is_lost(&self.base, side, &merged);
        }
        self.base.clone_from(if is_interrupted { remote } else { &merged });
        remote.clone_from(&self.base);
        self.text = merged;
    }

    fn assert_invariants(&mut self) {
        let mut repeating = BTreeSet::new();
        for task in &decode_manager(&self.text) {
            let marker = get_marker(task.title());
            assert_eq!(
                self.markers.entry(task.id()).or_insert_with(|| marker.into()),
                marker,
                "an id names another task"
            );
            assert!(
                split_notes(task.description()).all(|note| note.starts_with(marker)),
                "a note is on another task"
            );
            assert!(
                task.repeat().is_none() || repeating.insert(marker.to_owned()),
                "a repeat is doubled:\n{}",
                self.text
            );
        }
    }
}

/// Asserts that each task, note, completion and comment that `side` added to `base` is in `merged`.
fn assert_nothing_is_lost(base: &str, side: &str, merged: &str) {
    let by_uid = |text: &str| {
        decode_manager(text)
            .into_iter()
            .map(|task| (get_uid(&task), task))
            .collect::<HashMap<Uid, Task>>()
    };
    let (base_tasks, merged_tasks) = (by_uid(base), by_uid(merged));
    for (uid, task) in by_uid(side) {
        let old = base_tasks.get(&uid);
        let is_new_note = |note: &&str| !old.is_some_and(|old| old.description().contains(note));
        let new_notes: Vec<_> = split_notes(task.description()).filter(is_new_note).collect();
        let is_new_completion = task.is_completed() && !old.is_some_and(Task::is_completed);
        if old.is_none() || is_new_completion || !new_notes.is_empty() {
            let result = merged_tasks.get(&uid).expect("a task is lost");
            assert!(!is_new_completion || result.is_completed(), "a completion is lost");
            assert!(
                new_notes.iter().all(|note| result.description().contains(note)),
                "a note is lost"
            );
        }
    }
    for comment in side.lines().filter(|line| line.starts_with('#')) {
        assert!(merged.lines().any(|line| line == comment), "`{comment}` is lost");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn replicas_keep_guarantees_and_converge(actions in vec((0..3_usize, 0..27_u8, any::<Index>(), 0..3_u8), 0..80)) {
        let mut remote = EMPTY_LIST.to_owned();
        let mut replicas = [0, 1, 2].map(|seed| Replica { text: remote.clone(), base: remote.clone(), uid_source: UidSource::with_seed(seed), markers: HashMap::new() });
        for (serial, (replica, kind, index, value)) in actions.into_iter().enumerate() {
            let replica = &mut replicas[replica];
            match kind {
                ..21 => replica.perform_action(kind, index, value, serial),
                _ => replica.sync(&mut remote, kind == 21),
            }
            replica.assert_invariants();
        }
        for index in [0, 1, 2, 0, 1] {
            replicas[index].sync(&mut remote, false);
            replicas[index].assert_invariants();
        }
        prop_assert!(replicas.iter().all(|replica| replica.text == remote));
    }
}
