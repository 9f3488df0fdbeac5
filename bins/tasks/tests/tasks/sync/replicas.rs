//! Runs random commands, editor changes, undos and syncs on three machines.
//!
//! Titles collide all the time, so a task is tracked by its priority, which is unique, never edited
//! and inherited by a next occurrence. A note starts with its task's priority.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use super::machines::Machines;

const TITLES: &[&str] = &["a", "b", "hw1", "hw3"];
const MACHINES: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Add,
    AddRepeat,
    Note,
    Rename,
    Complete,
    Remove,
    CopyLine,
    RetitleLine,
    Undo,
    ForceUndo,
    Redo,
    BackUp,
    Restore,
    RenameList,
    Sync,
    FailedSync,
}

fn arbitrary_action() -> impl Strategy<Value = Action> {
    use Action::*;
    prop_oneof![
        8 => Just(Sync),
        4 => Just(Undo),
        3 => Just(Add),
        8 => select(&[AddRepeat, Note, Note, Rename, Complete, Remove, CopyLine, RetitleLine]),
        7 => select(&[ForceUndo, Redo, Redo, BackUp, Restore, RenameList, FailedSync]),
    ]
}

/// The facts in a list that must not be lost.
#[derive(Debug, Default, PartialEq)]
struct Contents {
    /// The priority of the task with each id.
    tasks: BTreeMap<u32, String>,
    /// Each priority and each note.
    facts: BTreeSet<String>,
}

/// Parses the task lines of `text`, and asserts that each note is on its own task.
fn parse_contents(text: &str) -> Contents {
    let mut contents = Contents::default();
    for line in text.lines() {
        let mut words = line.split(' ').map(|word| word.trim_matches(['"', ';']));
        let Ok(id) = words.next().unwrap().parse() else { continue };
        let priority = words.find(|word| word.parse::<u32>().is_ok()).unwrap();
        for note in words.filter(|word| word.contains('/')) {
            assert!(note.starts_with(&format!("{priority}/")), "a note is on another task: {line}");
            contents.facts.insert(note.into());
        }
        contents.facts.insert(priority.into());
        contents.tasks.insert(id, priority.into());
    }
    contents
}

struct Replicas {
    machines: Machines,
    /// The current name of each machine's list.
    names: [&'static str; 3],
    /// The facts that each machine created.
    created: [BTreeSet<String>; 3],
    /// The facts that someone removed from a list that had them.
    removed: BTreeSet<String>,
}

impl Replicas {
    fn get_path(&self, machine: usize) -> String {
        format!("{}/{}", MACHINES[machine], self.names[machine])
    }

    fn read_contents(&self, machine: usize) -> Contents {
        parse_contents(&self.machines.read_file(&self.get_path(machine)))
    }

    /// Performs `action`, and checks what it did to the list. `serial` is unique.
    fn perform_action(
        &mut self,
        machine: usize,
        action: Action,
        index: Index,
        title: &str,
        serial: usize,
    ) {
        let before = self.read_contents(machine);
        let script = self.build_script(machine, action, &before, index, title, serial);
        let path = self.get_path(machine);
        let run = self.machines.run(&format!("t() {{ tasks --state {path} \"$@\"; }}; {script}"));
        if action == Action::RenameList {
            self.names[machine] = if self.names[machine] == "list" { "todo" } else { "list" };
        }
        let after = self.read_contents(machine);
        let lost: BTreeSet<_> = before.facts.difference(&after.facts).cloned().collect();
        match action {
            Action::Sync | Action::FailedSync => {
                assert!(run.status == Some(0) || action == Action::FailedSync, "{run:?}");
                assert!(lost.is_subset(&self.removed), "a sync lost {lost:?}");
                for (id, priority) in &before.tasks {
                    assert!(
                        after.tasks.get(id).is_none_or(|new| new == priority),
                        "id {id} names another task"
                    );
                }
            }
            // A whole version returns, and the remote keeps what it has received.
            Action::Restore | Action::ForceUndo
                if run.status == Some(0) && self.changed_sync_line(machine) =>
            {
                let remote = self
                    .machines
                    .capture(&format!("git -C remote show HEAD:{} || :", self.names[machine]));
                self.removed.extend(lost.difference(&parse_contents(&remote).facts).cloned());
            }
            Action::Undo => {
                assert!(lost.is_subset(&self.created[machine]), "an undo lost {lost:?}");
                self.removed.extend(lost);
            }
            _ => self.removed.extend(lost),
        }
        if !matches!(action, Action::Sync | Action::FailedSync) {
            self.created[machine].extend(after.facts.difference(&before.facts).cloned());
        }
    }

    /// Whether the list's `synced` line differs from that of `previous`, its copy before the action.
    fn changed_sync_line(&self, machine: usize) -> bool {
        let [old, new] = ["previous".into(), self.get_path(machine)].map(|path| {
            self.machines
                .read_file(&path)
                .lines()
                .find(|line| line.starts_with("synced"))
                .map(String::from)
        });
        old != new
    }

    fn build_script(
        &self,
        machine: usize,
        action: Action,
        contents: &Contents,
        index: Index,
        title: &str,
        serial: usize,
    ) -> String {
        let (path, directory) = (self.get_path(machine), MACHINES[machine]);
        let tasks = Vec::from_iter(&contents.tasks);
        let (id, priority) =
            if tasks.is_empty() { (&0, &String::new()) } else { *index.get(&tasks) };
        match action {
            Action::Add => format!("t add {title} pri:{serial}"),
            Action::AddRepeat => format!("t add {title} pri:{serial} due:2999-01-01 every:1w"),
            Action::Note => format!("t note {id} {priority}/{serial}"),
            Action::Rename => format!("t rename {id} {title}"),
            Action::Complete => format!("t done {id}"),
            Action::Remove => format!("t rm {id}"),
            Action::CopyLine => format!(
                "uid=$(grep '^{id} ' {path} | grep -o 'uid:[0-9a-f]*'); new_id=$(awk '/^next id/ {{ print $3 }}' {path})
                sed -i.old \"s/^next id.*/next id $((new_id + 1))/\" {path}
                echo $new_id pending someday $uid {serial} {title} >> {path}"
            ),
            Action::RetitleLine => {
                format!("sed -i.old -E 's/^({id} .* uid:[0-9a-f]+ [0-9]+) [a-z0-9]+/\\1 {title}/' {path}")
            }
            Action::Undo => "t undo".into(),
            Action::ForceUndo => format!("cp {path} previous; t undo --force"),
            Action::Redo => "t redo".into(),
            Action::BackUp => format!("cp {path} {directory}/backup"),
            Action::Restore => format!("cp {path} previous; cp {directory}/backup {path}"),
            Action::RenameList if self.names[machine] == "list" => format!("mv {path} {directory}/todo"),
            Action::RenameList => format!("mv {path} {directory}/list"),
            Action::Sync => "t sync remote".into(),
            Action::FailedSync => "reject_pushes remote; trap 'rm remote/hooks/pre-receive' EXIT; t sync remote".into(),
        }
    }
}

proptest! {
    #![proptest_config(harness::create_seeded_config(12))]

    #[test]
    fn replicas_lose_nothing_and_converge(
        actions in vec((0..3_usize, arbitrary_action(), any::<Index>(), select(TITLES)), 30..60),
    ) {
        let machines = Machines::empty();
        let lines = "# taskmgr state, format 4\nnext id 4\n1 pending someday 1 hw1\n3 pending someday 3 hw3\n";
        fs::write(machines.0.path("a/list"), lines)?;
        machines.set_up("for m in a b c; do $m sync remote; cp $m/list $m/backup; done");
        let mut replicas = Replicas { machines, names: ["list"; 3], created: Default::default(), removed: BTreeSet::new() };
        replicas.created[0] = replicas.read_contents(0).facts;
        for (serial, (machine, action, index, title)) in (10..).zip(&actions) {
            replicas.perform_action(*machine, *action, *index, title, serial);
        }

        // Every list is synced under both names, so that no task remains only in the other file.
        let (.., index, title) = actions[0];
        for machine in [0, 1, 2] {
            replicas.perform_action(machine, Action::Sync, index, title, 0);
            for _ in 0..=usize::from(replicas.names[machine] == "list") {
                replicas.perform_action(machine, Action::RenameList, index, title, 0);
                replicas.perform_action(machine, Action::Sync, index, title, 0);
            }
        }
        for machine in [0, 1] {
            replicas.perform_action(machine, Action::Sync, index, title, 0);
        }
        let contents = replicas.read_contents(0);
        prop_assert_eq!([&replicas.read_contents(1), &replicas.read_contents(2)], [&contents; 2]);
        for fact in replicas.created.iter().flatten() {
            prop_assert!(contents.facts.contains(fact) || replicas.removed.contains(fact), "{fact} is lost");
        }
    }
}
