//! The three-way merge, one rule at a time.

use state_file::Document;
use task_file::{
    FORMAT, TaskList, UidSource,
    merge::{ListVersion, Merged, merge},
};
use taskmgr_core::{Command, Date, Details, Field, Recurrence, SOMEDAY, TaskId};

const HEADER: &str = "# taskmgr state, format 5\n";
const ID: TaskId = TaskId::new(1);

fn parse_document(text: &str) -> Document<'_> {
    Document::new("list".as_ref(), FORMAT, text.as_bytes()).unwrap()
}

fn create_january_date(day: i8) -> Date {
    Date::constant(2027, 1, day)
}

/// Merges in both directions, and asserts that the tasks and the report's ids agree.
#[track_caller]
fn merge_texts(base: &str, ours: &str, theirs: &str) -> Merged {
    let [merged, swapped] = [(ours, theirs), (theirs, ours)].map(|(ours, theirs)| {
        let parse = |text| ListVersion::parse("list".as_ref(), str::as_bytes(text));
        merge(
            parse(base).ok().as_ref(),
            &parse(ours).unwrap(),
            &parse(theirs).unwrap(),
            &mut UidSource::with_seed(0),
        )
        .unwrap()
    });
    assert_eq!(list_tasks(&merged.text), list_tasks(&swapped.text));
    assert_eq!(merged.report.conflicts, swapped.report.conflicts);
    merged
}

/// Lists the task lines in id order, without their uids.
fn list_tasks(text: &str) -> String {
    let normalize = |line: &str| line.trim().replace("  PENDING", " pending");
    let mut lines: Vec<_> =
        text.lines().map(normalize).filter(|line| line.starts_with(char::is_numeric)).collect();
    lines.sort_unstable();
    let remove_uid = |line: &String| {
        line.split(' ').filter(|word| !word.starts_with("uid:")).collect::<Vec<_>>().join(" ")
    };
    lines.iter().map(remove_uid).collect::<Vec<_>>().join("|")
}

/// Merges three versions of a list whose `next id` is 2, given as their task lines.
#[track_caller]
fn merge_lines(lines: [&str; 3]) -> String {
    let [base, ours, theirs] = lines.map(|lines| format!("{HEADER}next id 2\n{lines}\n"));
    list_tasks(&merge_texts(&base, &ours, &theirs).text)
}

/// Applies each side's commands to the task `line`, with one save per command, and merges.
#[track_caller]
fn merge_commands(line: &str, ours: &[Command], theirs: &[Command]) -> String {
    let base = format!("{HEADER}next id 2\n1 pending {line}\n");
    let mut uid_source = UidSource::with_seed(1);
    let [ours, theirs] = [ours, theirs].map(|commands| {
        let mut text = base.clone();
        for command in commands {
            let document = parse_document(&text);
            let mut list = TaskList::decode(&document).unwrap();
            list.apply(command.clone()).unwrap();
            text = document.revise(|revision| list.encode(revision, &mut uid_source)).unwrap();
        }
        text
    });
    list_tasks(&merge_texts(&base, &ours, &theirs).text)
}

fn create_completion(id: i64, day: i8) -> Command {
    Command::Complete { id: id.into(), today: create_january_date(day) }
}

fn create_rename(title: &str) -> Command {
    Command::Set(ID, Field::Title(title.into()))
}

fn create_addition(title: &str) -> Command {
    Command::Add(Details::new(title, SOMEDAY))
}

fn set_interval(span: &str) -> Command {
    Command::SetRecurrence {
        id: ID,
        recurrence: Recurrence::Every(span.parse().unwrap()),
        today: create_january_date(1),
    }
}

#[test]
fn each_field_has_its_conflict_rule() {
    let cases = [
        ["pending someday 0", "pending 2027-01-05 0", "pending someday 3", "pending 2027-01-05 3"],
        [
            "pending someday 0",
            "completed:2027-01-06 someday 0",
            "completed:2027-01-05 someday 0",
            "completed:2027-01-05 someday 0",
        ],
        [
            "completed:2027-01-06 someday 0",
            "pending someday 0",
            "completed:2027-01-07 someday 0",
            "completed:2027-01-07 someday 0",
        ],
        [
            "pending someday 0",
            "pending 2027-01-15 0",
            "pending 2027-01-11 0",
            "pending 2027-01-11 0",
        ],
        [
            "pending someday 0",
            "pending 2027-01-15+1w 0",
            "pending 2027-01-11 0",
            "pending 2027-01-15+1w 0",
        ],
        [
            "pending someday 0",
            "pending 2027-01-15+1w 0",
            "completed someday 0",
            "completed 2027-01-15 0",
        ],
        ["pending someday 5", "pending someday 0", "pending someday 7", "pending someday 7"],
        [
            "pending someday 0",
            "pending someday wait:2027-01-09 2",
            "pending someday wait:2027-01-08 3",
            "pending someday wait:2027-01-08 2",
        ],
        [
            "pending someday wait:2027-01-05 0",
            "pending someday 0",
            "pending someday wait:2027-01-08 0",
            "pending someday 0",
        ],
        [
            "pending someday 0",
            "pending someday created:2027-01-02 0",
            "pending someday created:2027-01-01 0",
            "pending someday created:2027-01-01 0",
        ],
    ];
    for fields in cases {
        let [base, ours, theirs, expected] = fields.map(|fields| format!("1 {fields} a"));
        assert_eq!(merge_lines([&base, &ours, &theirs]), expected);
    }
}

#[test]
fn notes_are_merged_once_each() {
    let [base, ours, theirs] = ["p; q; r", "p; r; both; x", "q; r; y; both"]
        .map(|notes| format!("1 pending someday 0 a \"{notes}\""));
    assert_eq!(merge_lines([&base, &ours, &theirs]), "1 pending someday 0 a \"r; both; x; y\"");
}

#[test]
fn titles_keep_both_sides_text() {
    assert_eq!(
        merge_commands("someday 0 a", &[create_rename("a +y +x")], &[create_rename("a +x +z")]),
        "1 pending someday 0 \"a +x +z +y\""
    );
    assert_eq!(
        merge_commands("someday 0 a", &[create_rename("c")], &[create_rename("b")]),
        "1 pending someday 0 b c"
    );
}

#[test]
fn removal_loses_only_to_edit() {
    assert_eq!(
        merge_commands("someday 0 a", &[Command::Remove(ID)], &[create_addition("b")]),
        "2 pending someday 0 b"
    );
    assert_eq!(
        merge_commands("someday 0 a", &[Command::Remove(ID)], &[create_rename("b")]),
        "2 pending someday 0 b"
    );
}

#[test]
fn colliding_additions_are_both_renumbered() {
    let merged = merge_commands(
        "someday 0 a",
        &[create_addition("b")],
        &[create_addition("c"), create_addition("d")],
    );
    assert_eq!(merged.split('|').map(|line| &line[..1]).collect::<String>(), "1345");
    assert!(merged.contains("3 pending someday 0 d"));
}

#[test]
fn equal_additions_are_two_tasks() {
    let merged =
        merge_commands("someday 0 a", &[create_addition("same")], &[create_addition("same")]);
    assert_eq!(merged, "1 pending someday 0 a|3 pending someday 0 same|4 pending someday 0 same");
}

#[test]
fn title_changed_in_editor_is_removal_plus_addition() {
    let (base, edited) = ("1 pending someday 0 a", "1 pending someday 0 b");
    assert_eq!(merge_lines([base, edited, &format!("# note\n{base}")]), edited);
    let merged = merge_lines([base, edited, "1 pending someday 3 a"]);
    assert!(
        merged.starts_with('2')
            && merged.contains(" someday 3 a")
            && merged.contains(" someday 0 b"),
        "{merged}"
    );
}

#[test]
fn repeat_completed_on_both_sides_has_one_next_occurrence() {
    let merged = merge_commands(
        "2027-01-07+1w wait:2027-01-06 0 a",
        &[create_completion(1, 7)],
        &[create_completion(1, 15)],
    );
    assert_eq!(
        merged,
        "1 completed:2027-01-07 2027-01-07 wait:2027-01-06 0 a|2 pending 2027-01-21+1w wait:2027-01-20 0 a"
    );
}

#[test]
fn changes_carry_over_to_next_occurrence() {
    let completed = [create_completion(1, 7), create_completion(2, 14)];
    let changes = [create_rename("b"), Command::Set(ID, Field::Priority(2)), set_interval("2w")];
    let merged = merge_commands("2027-01-07+1w 0 a", &completed, &changes);
    assert!(merged.ends_with("|3 pending 2027-01-21+2w 2 b"), "{merged}");
    let merged = merge_commands(
        "2027-01-07+1w 0 a",
        &[create_completion(1, 21)],
        &[create_rename("b"), set_interval("2d"), create_completion(1, 7)],
    );
    assert!(merged.ends_with("|2 pending 2027-01-21+2d 0 b"), "{merged}");
}

#[test]
fn ended_or_removed_repeat_leaves_plain_next_occurrence() {
    for ending in [Command::EndRepeat(ID), Command::Remove(ID)] {
        let merged = merge_commands("2027-01-07+1w 0 a", &[create_completion(1, 7)], &[ending]);
        assert!(merged.contains("2 pending 2027-01-14 0 a") && !merged.contains('+'), "{merged}");
    }
}

#[test]
fn removed_occurrences_do_not_double_repeat() {
    let mut cleaned =
        vec![create_completion(1, 7), create_completion(2, 14), create_completion(3, 21)];
    cleaned.extend([1, 2, 3].map(|id| Command::Remove(id.into())));
    assert_eq!(
        merge_commands("2027-01-07+1w 0 a", &cleaned, &[create_completion(1, 7)])
            .matches("+1w")
            .count(),
        1
    );
}

#[test]
fn layout_keeps_our_bytes_and_takes_their_comments_and_moves() {
    let [a, b, c] = ["1 pending someday 0 a", "2 pending someday 0 b", "3 pending someday 0 c"];
    let base = format!("{HEADER}next id 4\n# work\n{a}\n{b}\n# home\n{c}\n");
    let ours = format!(
        "\u{feff}{HEADER}next  id 4\n# office\n  1  PENDING someday 0 a\n\t{b}\n# home\n{c}\n# both"
    )
    .replace('\n', "\r\n");
    let theirs = format!(
        "# top\n{HEADER}next id 4\n# job\n{a}\n\n# home\n{c}\n2 pending someday 1 b\n# both\n"
    );
    let expected = "# top\n\u{feff}# taskmgr state, format 5\nnext  id 4\n# office\n# job\n  1  PENDING someday 0 a\n\n# home\n\
        3 pending someday 0 c\n# both\n\t2 pending someday 1 b\n";
    assert_eq!(merge_texts(&base, &ours, &theirs).text, expected.replace('\n', "\r\n"));
}

#[test]
fn older_formats_and_malformed_base_merge() {
    let base = "# taskmgr state, format 1\nADD a 2027-01-05 0\n";
    let theirs =
        "# taskmgr state, format 2\nnext id 3\n1 pending 2027-01-05 0 a\n2 pending someday 0 b\n";
    let expected = "1 completed 2027-01-05 0 a|2 pending someday 0 b";
    for base_text in [base, &format!("{HEADER}oops"), ""] {
        assert_eq!(
            list_tasks(&merge_texts(base_text, &format!("{base}MARK_COMPLETED 1\n"), theirs).text),
            expected
        );
    }
}
