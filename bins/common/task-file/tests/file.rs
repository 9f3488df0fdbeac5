//! Encodes and decodes random lists, with random external edits.

use line_syntax::Diagnostic;
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use state_file::Document;
use task_file::{FORMAT, ListEditor, Reservation, TaskList, UidSource, identity};
use taskmgr_core::{
    Command, Date, Details, Field, Repeat, SOMEDAY, Span, Status, Task, TaskId, TaskManager, Uid,
    Unit,
};

fn decode_manager(text: &str) -> Result<TaskManager, Diagnostic> {
    Ok(TaskList::decode(&Document::new("list".as_ref(), FORMAT, text.as_bytes())?)?
        .manager()
        .clone())
}

/// Applies `commands` to the list in `text`, and returns the new text.
fn apply_commands(
    text: &str,
    commands: impl IntoIterator<Item = Command>,
) -> Result<String, Diagnostic> {
    let document = Document::new("list".as_ref(), FORMAT, text.as_bytes())?;
    let mut list = TaskList::decode(&document)?;
    for command in commands {
        list.apply(command).unwrap();
    }
    document.revise(|revision| list.encode(revision, &mut UidSource::with_seed(1)))
}

/// Encodes `manager` as a new file. Placeholders that are removed again skip the unused ids.
fn encode_manager(manager: &TaskManager) -> Result<String, Diagnostic> {
    let document = Document::new("list".as_ref(), FORMAT, b"")?;
    let mut editor = ListEditor::open(&document, &[], Reservation::default())?;
    for id in (1..manager.next_id().get()).map(TaskId::new) {
        if let Some(task) = manager.get(id) {
            editor.add_tasks([task.clone()]);
        } else {
            editor.add_tasks([Task::new(id, Details::new("", SOMEDAY), false)]);
            editor.apply(Command::Remove(id)).unwrap();
        }
    }
    editor.format_text(&mut UidSource::with_seed(1))
}

const DATES: &[Date] = &[Date::ZERO, Date::constant(2027, 1, 4), SOMEDAY];

fn arbitrary_schedule() -> impl Strategy<Value = (Date, Status)> {
    let units = select(&[Unit::Days, Unit::BusinessDays, Unit::Weeks, Unit::Months, Unit::Years]);
    let repeat = (1..20_u32, units, select(&DATES[..2]), any::<bool>()).prop_map(
        |(count, unit, start, is_fixed)| {
            let create = if is_fixed { Repeat::new } else { Repeat::after_completion };
            create(Span::new(count, unit), start).unwrap()
        },
    );
    prop_oneof![
        (select(DATES), select(&[Status::Pending, Status::Completed(None)])),
        (select(DATES), select(DATES).prop_map(|day| Status::Completed(Some(day)))),
        (select(&DATES[..2]), repeat.prop_map(Status::Repeating)),
    ]
}

/// Generates an irregularly formatted file as lines, each with the id of its task.
fn arbitrary_layout() -> impl Strategy<Value = Vec<(Option<i64>, String)>> {
    let mut lines = Vec::from_fn(6, |offset| {
        let id = i64::try_from(offset).unwrap() + 1;
        (Some(id), format!("{id:03}  PENDING\t2027/1/{id}   +{id}  \"task\" \"\""))
    });
    lines.extend(["# WORK", "# HOME", "", "\u{a0}", "Next  ID 7"].map(|line| (None, line.into())));
    let edges = (select(&["", "  "]), select(&["\n", "\r\n", " \n", "\r\r\n"]));
    (Just(lines).prop_shuffle(), vec(edges, 12)).prop_map(|(lines, edges)| {
        let header = (None, "\u{feff}#  TASKMGR state, format 5".to_owned());
        let lines = [header].into_iter().chain(lines).zip(edges);
        lines.map(|((id, line), (start, end))| (id, format!("{start}{line}{end}"))).collect()
    })
}

fn arbitrary_manager() -> impl Strategy<Value = TaskManager> {
    const PARTS: &[&str] = &[
        "a",
        " ",
        "\"",
        "#",
        "\t",
        "1",
        "next id",
        "wait:2027-01-05",
        "=======",
        "я",
        "\u{a0}",
        "\u{feff}",
        "\u{2028}",
    ];
    let text = || vec(select(PARTS), 0..4).prop_map(|parts| parts.concat());
    let date = || prop::option::of(select(DATES));
    let metadata = (date(), date(), any::<u128>().prop_map(|bits| Some(Uid::new(bits))));
    let fields = (text(), text(), arbitrary_schedule(), any::<i32>(), metadata);
    (btree_map(1..30_i64, fields, 0..8), 30..33_i64).prop_map(|(tasks, next_id)| {
        let tasks = tasks.into_iter().map(
            |(id, (title, description, (due, status), priority, (wait, created, uid)))| {
                let details =
                    Details { title: title.into(), description: description.into(), due, priority };
                Task::with_status(TaskId::new(id), details, status)
                    .with_wait(wait)
                    .with_created(created)
                    .with_uid(uid)
            },
        );
        TaskManager::restore(tasks, TaskId::new(next_id)).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn list_round_trips(manager in arbitrary_manager()) {
        prop_assert_eq!(decode_manager(&encode_manager(&manager)?)?, manager);
    }

    #[test]
    fn change_rewrites_only_its_line(
        lines in arbitrary_layout(),
        id in 1..=6_i64,
        is_removed: bool,
    ) {
        let before: String = lines.iter().map(|(_, line)| &**line).collect();
        let task_id = TaskId::new(id);
        let command = if is_removed { Command::Remove(task_id) } else { Command::Set(task_id, Field::Description("new".into())) };
        let new_line = format!("{id} pending 2027-01-0{id} {id} task new");
        let expected = lines.iter().map(|(line_id, line)| match *line_id == Some(id) {
            true if is_removed => String::new(),
            true => line.replace(line.trim(), &new_line),
            false => line.clone(),
        });
        prop_assert_eq!(apply_commands(&before, [command])?, expected.collect::<String>());
    }

    #[test]
    fn line_edits_never_reassign_id(
        manager in arbitrary_manager(),
        edits in vec((any::<Index>(), vec(any::<Index>(), 0..=2)), 1..4),
    ) {
        let text = encode_manager(&manager)?;
        let (header, body) = text.split_once('\n').unwrap();
        let mut lines: Vec<_> = body.split('\n').collect();
        // A line that is reinserted zero, one or two times is deleted, moved or duplicated.
        for (from, positions) in edits {
            let line = lines.remove(from.index(lines.len()));
            for position in positions {
                lines.insert(position.index(lines.len() + 1), line);
            }
        }
        let mut ids: Vec<TaskId> =
            lines.iter().filter_map(|line| line.split(' ').next()?.parse().ok()).collect();
        ids.sort_unstable();
        let is_unambiguous = ids.is_sorted_by(|a, b| a < b) && lines.iter().any(|line| line.starts_with("next"));

        let edited = decode_manager(&format!("{header}\n{}", lines.join("\n")));
        prop_assert_eq!(edited.is_ok(), is_unambiguous);
        if let Ok(edited) = edited {
            prop_assert!(edited.iter().eq(ids.into_iter().filter_map(|id| manager.get(id))));
            prop_assert_eq!(edited.next_id(), manager.next_id());
        }
    }
}

#[test]
fn encode_rejects_unparsable_values() {
    for (title, due) in [("two\nlines", Date::MAX), ("a\rb", Date::MAX), ("a", Date::MIN)] {
        let diagnostic =
            encode_manager(&TaskManager::from_iter([Details::new(title, due)])).unwrap_err();
        assert!(diagnostic.to_string().contains("cannot be saved"), "{diagnostic}");
    }
}

const HEADER: &str = "# taskmgr state, format 5\nnext id 3\n";

fn read_uids(text: &str) -> Vec<Uid> {
    decode_manager(text).unwrap().iter().map(identity::get_uid).collect()
}

#[test]
fn rename_and_completion_store_uids_derived_from_original_line() {
    let (text, id) = (format!("{HEADER}1 pending 2027-01-07+1w 0 a\n"), TaskId::new(1));
    let original = read_uids(&text)[0];
    let commands = [Command::Set(id, Field::Title("b".into())), Command::MarkCompleted(id)];
    let changed = apply_commands(&text, commands).unwrap();
    assert_eq!(read_uids(&changed), [original, identity::derive_next_uid(original)]);
}

#[test]
fn copied_line_does_not_take_over_uid_of_removed_original() {
    let line = "pending someday uid:8c1f03a97e5d2b46 0 a";
    let text = format!("{HEADER}2 {line}\n1 {line}\n");
    let changed = apply_commands(&text, [Command::Remove(TaskId::new(1))]).unwrap();
    assert_eq!(changed, format!("{HEADER}2 pending someday 0 a\n"));
}
