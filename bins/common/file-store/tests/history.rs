//! Compares the history with a model that is a plain list of versions.

use std::{collections::BTreeSet, fs};

use file_store::{Divergence, Error, HistoryAction, Saved, Step, Store, Transaction};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

/// Few enough values that a change often restores an earlier version.
const TEXTS: &[&str] = &["", "a", "b", "c\nd"];

#[derive(Clone, Debug)]
enum Action {
    Save(&'static str),
    Edit(&'static str),
    Delete,
    Undo,
    ForceUndo,
    Redo,
}

fn arbitrary_action() -> impl Strategy<Value = Action> {
    prop_oneof![
        4 => select(TEXTS).prop_map(Action::Save),
        2 => select(TEXTS).prop_map(Action::Edit),
        1 => Just(Action::Delete),
        3 => Just(Action::Undo),
        3 => Just(Action::ForceUndo),
        3 => Just(Action::Redo),
    ]
}

#[derive(Debug, PartialEq)]
enum Rejection {
    NothingToUndo,
    NothingToRedo,
    ExternalEdit,
}

fn to_rejection(error: Error) -> Rejection {
    match error {
        Error::NothingToUndo { .. } => Rejection::NothingToUndo,
        Error::NothingToRedo { .. } => Rejection::NothingToRedo,
        Error::ExternalEdit { .. } => Rejection::ExternalEdit,
        error => panic!("{error:?}"),
    }
}

#[derive(Default)]
struct Model {
    file: &'static str,
    /// The versions up to the cursor, each with the step that led to it.
    done: Vec<(Step, &'static str)>,
    /// The versions after the cursor, the nearest last.
    undone: Vec<(Step, &'static str)>,
}

impl Model {
    fn is_edited_externally(&self) -> bool {
        self.done.last().is_none_or(|&(_, text)| text != self.file)
    }

    fn push(&mut self, step: Step, text: &'static str) {
        self.done.push((step, text));
        self.undone.clear();
        self.file = text;
    }

    fn save(&mut self, text: &'static str, label: &str) -> Step {
        let step = Step::Command(label.into());
        if text != self.file {
            if self.is_edited_externally() {
                self.push(Step::External, self.file);
            }
            self.push(step.clone(), text);
        }
        step
    }

    fn undo(&mut self) -> Result<Step, Rejection> {
        let is_external = match &self.done[..] {
            [] => false,
            _ if self.is_edited_externally() => true,
            [_] => false,
            [.., (step, _)] => *step == Step::External,
        };
        if is_external { Err(Rejection::ExternalEdit) } else { self.force_undo() }
    }

    fn force_undo(&mut self) -> Result<Step, Rejection> {
        if !self.done.is_empty() && self.is_edited_externally() {
            self.push(Step::External, self.file);
        }
        let [.., (_, earlier), (step, _)] = &self.done[..] else {
            return Err(Rejection::NothingToUndo);
        };
        let step = step.clone();
        self.file = earlier;
        self.undone.extend(self.done.pop());
        Ok(step)
    }

    fn redo(&mut self) -> Result<Step, Rejection> {
        if self.is_edited_externally() {
            return Err(Rejection::NothingToRedo);
        }
        let (step, text) = self.undone.pop().ok_or(Rejection::NothingToRedo)?;
        self.done.push((step.clone(), text));
        self.file = text;
        Ok(step)
    }
}

fn apply_move(transaction: Transaction, action: HistoryAction) -> Result<Saved, Error> {
    transaction.prepare_move(action)?.apply()
}

fn to_lines(bytes: &[u8]) -> BTreeSet<String> {
    str::from_utf8(bytes).unwrap().lines().map(String::from).collect()
}

fn to_bytes(lines: BTreeSet<String>) -> Vec<u8> {
    Vec::from_iter(lines).join("\n").into()
}

fn to_step(saved: Saved) -> Step {
    assert!(saved.record_error.is_none() && saved.prune_error.is_none(), "{saved:?}");
    saved.step
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(100) })]

    #[test]
    fn history_matches_model(actions in vec(arbitrary_action(), 0..40)) {
        let directory = tempfile::tempdir()?;
        let path = directory.path().join("list");
        let (store, mut model) = (Store::new(&path), Model::default());
        for (number, action) in actions.into_iter().enumerate() {
            let label = format!("change {number}");
            let (actual, expected) = match action {
                Action::Save(text) => {
                    (store.begin()?.save(text.as_bytes(), Step::Command(label.clone())), Ok(model.save(text, &label)))
                }
                Action::Undo => (apply_move(store.begin()?, HistoryAction::Undo), model.undo()),
                Action::ForceUndo => (apply_move(store.begin()?, HistoryAction::ForceUndo), model.force_undo()),
                Action::Redo => (apply_move(store.begin()?, HistoryAction::Redo), model.redo()),
                Action::Edit(text) => {
                    fs::write(&path, text)?;
                    model.file = text;
                    continue;
                }
                Action::Delete => {
                    if path.exists() {
                        fs::remove_file(&path)?;
                    }
                    model.file = "";
                    continue;
                }
            };
            prop_assert_eq!(actual.map(to_step).map_err(to_rejection), expected);
            prop_assert_eq!(store.read()?.unwrap_or_default(), model.file.as_bytes());
            prop_assert_eq!(store.read_last_saved(), model.done.last().map(|&(_, text)| text.into()));
        }
    }

    /// A command adds a lowercase line and a sync an uppercase one, so the file must always hold
    /// every sync's line and the lines of the commands that are not undone.
    #[test]
    fn moves_pass_syncs_and_keep_their_changes(actions in vec(0..4_u8, 0..40)) {
        let directory = tempfile::tempdir()?;
        let store = Store::new(directory.path().join("list"));
        let (mut done, mut undone, mut synced) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (number, action) in actions.into_iter().enumerate() {
            let transaction = store.begin()?;
            let mut lines = to_lines(transaction.bytes().unwrap_or_default());
            if action < 2 {
                let line = format!("{}{number}", if action == 0 { 'c' } else { 'S' });
                lines.insert(line.clone());
                transaction.save(&to_bytes(lines), if action == 0 { Step::Command(line.clone()) } else { Step::Sync })?;
                if action == 0 {
                    done.push(line);
                    undone.clear();
                } else {
                    synced.insert(line);
                }
            } else {
                let (action, from, to) = match action {
                    2 => (HistoryAction::Undo, &mut done, &mut undone),
                    _ => (HistoryAction::Redo, &mut undone, &mut done),
                };
                let prepared = transaction.prepare_move(action);
                prop_assert_eq!(prepared.is_ok(), !from.is_empty());
                let (Ok(mut prepared), Some(line)) = (prepared, from.pop()) else { continue };
                if let Some(Divergence { source, target, current }) = prepared.divergence() {
                    prepared.resolve(to_bytes(&to_lines(current) ^ &(&to_lines(source) ^ &to_lines(target))));
                }
                prop_assert_eq!(to_step(prepared.apply()?), Step::Command(line.clone()));
                to.push(line);
            }
            let expected = to_bytes(done.iter().chain(&synced).cloned().collect());
            prop_assert_eq!(store.read()?.unwrap_or_default(), expected);
        }
    }

    /// Each text is its parent plus one line, which is also the label, so a move's label determines
    /// its only correct result.
    #[test]
    fn copied_versions_never_cause_wrong_undo_or_redo(
        actions in vec((0..2_usize, 0..6_u8, any::<prop::sample::Index>()), 0..40),
    ) {
        let directories = [tempfile::tempdir()?, tempfile::tempdir()?];
        let histories = directories.each_ref().map(|directory| directory.path().join(".list.history"));
        let stores = directories.each_ref().map(|directory| Store::new(directory.path().join("list")));
        for store in &stores {
            store.begin()?.save(b"base\n", Step::Command("base".into()))?;
        }
        for (number, (side, action, choice)) in actions.into_iter().enumerate() {
            let read_text = || String::from_utf8(stores[side].read().unwrap().unwrap()).unwrap();
            let (before, transaction) = (read_text(), stores[side].begin()?);
            let (result, is_undo) = match action {
                0 | 1 => {
                    let text = format!("{before}{number}\n");
                    (transaction.save(text.as_bytes(), Step::Command(number.to_string())), false)
                }
                2 => (apply_move(transaction, HistoryAction::Undo), true),
                3 => (apply_move(transaction, HistoryAction::Redo), false),
                _ => {
                    let mut names = fs::read_dir(&histories[1 - side])?.flatten().map(|entry| entry.file_name()).collect::<Vec<_>>();
                    names.retain(|name| name.to_string_lossy().ends_with("done"));
                    names.sort();
                    let name = choice.get(&names);
                    fs::copy(histories[1 - side].join(name), histories[side].join(name))?;
                    continue;
                }
            };
            match result.map(|saved| saved.step) {
                Ok(Step::Command(label)) if is_undo => prop_assert_eq!(format!("{}{label}\n", read_text()), before),
                Ok(Step::Command(label)) => prop_assert_eq!(read_text(), format!("{before}{label}\n")),
                Ok(Step::External | Step::Sync) => prop_assert!(!is_undo),
                Err(_) => prop_assert_eq!(read_text(), before),
            }
        }
    }
}

#[test]
fn syncs_use_no_step_and_old_ones_are_pruned() {
    let directory = tempfile::tempdir().unwrap();
    let store = Store::new(directory.path().join("list"));
    for number in 0..330_u32 {
        let step = if number % 3 == 0 { Step::Command(number.to_string()) } else { Step::Sync };
        store.begin().unwrap().save(&number.to_be_bytes(), step).unwrap();
    }
    // 100 steps have 101 versions and 100 bases. The others are the head, the lock and `.gitignore`.
    assert_eq!(fs::read_dir(directory.path().join(".list.history")).unwrap().count(), 204);
}

#[test]
fn errors_name_path_and_keep_source() {
    let error = Store::new(".").read().unwrap_err();
    insta::assert_snapshot!(error, @". is not a regular file");
    let error = Store::new("absent-list").overwrite(b"").unwrap_err();
    insta::assert_snapshot!(error, @"cannot save absent-list");
    assert!(
        std::error::Error::source(&error)
            .is_some_and(<dyn std::error::Error>::is::<std::io::Error>)
    );
}

/// Simulates a virus scanner that briefly holds a file open.
#[cfg(windows)]
#[test]
fn sharing_violation_is_retried() {
    use std::{os::windows::fs::OpenOptionsExt, thread, time::Duration};

    for name in ["list", ".list.history/3.done"] {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::new(directory.path().join("list"));
        store.begin().unwrap().save(b"a", Step::Command("a".into())).unwrap();
        store.begin().unwrap().save(b"b", Step::Command("b".into())).unwrap();
        // Read sharing is allowed, so that only the rename meets the violation.
        let mut options = fs::File::options();
        let held = options.read(true).share_mode(1).open(directory.path().join(name)).unwrap();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(100));
            drop(held);
        });
        apply_move(store.begin().unwrap(), HistoryAction::Undo).unwrap();
        assert_eq!(store.read().unwrap().unwrap(), b"a");
    }
}
