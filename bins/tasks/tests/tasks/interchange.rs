//! `import` and `export`. Today is Thursday 2027-01-07 in Berlin.

use std::fs;

use harness::get_repository_path;
use insta::assert_snapshot;
use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::{TestList, format_run};

fn read_fixture(name: &str) -> String {
    fs::read_to_string(get_repository_path(&format!("fixtures/tasks/{name}"))).unwrap()
}

/// Imports `input` into an empty list, and returns the report and the task lines.
fn import_with_report(input: impl AsRef<[u8]>) -> String {
    let list = TestList::from_lines("");
    list.run_with_stdin("import", input).assert_success() + &list.read_task_lines()
}

/// Imports `input` into an empty list, runs `commands`, and returns the task lines.
fn import_and_run(input: &str, commands: &[&str]) -> String {
    let list = TestList::from_lines("");
    list.run_with_stdin("import", input).assert_success();
    for command in commands {
        list.run(command).assert_success();
    }
    list.read_task_lines()
}

/// Formats a Taskwarrior template with `fields`, and a pending child for each of `child_dues`.
fn format_series(fields: &str, child_dues: &[&str]) -> String {
    let template = format!(r#"{{"description":"a","uuid":"t","status":"recurring",{fields}}}"#);
    let format_child =
        |due| format!(r#"{{"description":"a","parent":"t","status":"pending","due":"{due}"}}"#);
    child_dues.iter().map(format_child).fold(template, |json, child| json + &child)
}

#[test]
fn todo_txt_fixture_imports() {
    assert_snapshot!(import_with_report(read_fixture("messy-todo.txt")));
}

#[test]
fn taskwarrior_fixture_imports() {
    assert_snapshot!(import_with_report(read_fixture("taskwarrior.json")));
}

#[test]
fn todo_txt_schedules_keep_their_meaning() {
    let cases = [
        ("Descale due:2027-01-01 rec:10d", "2027-01-17 after:10d 0 Descale"),
        ("Haircut rec:6w due:2026-12-01", "2027-02-18 after:6w 0 Haircut"),
        ("Standup due:2027-01-08 rec:+1b", "2027-01-11+1b 0 Standup"),
        ("Meter t:2027-01-05 due:2027-01-07 rec:+1m", "2027-02-07+1m wait:2027-02-05 0 Meter"),
        ("Gutter t:2027-03-01 rec:+1y", "2028-03-01+1y wait:2028-03-01 0 Gutter"),
        ("Rent anchor:2027-01-31 due:2027-02-28 rec:+1m", "2027-03-31+1m 0 Rent"),
    ];
    for (line, next) in cases {
        let lines = import_and_run(line, &["done 20"]);
        assert!(lines.ends_with(&format!("\n21 pending {next}")), "{lines}");
    }
}

#[test]
fn todo_txt_time_of_day_becomes_text() {
    assert_snapshot!(import_with_report("Vet due:2027-01-09T14:30"), @"
    imported 1 task from todo.txt, with id 20
      with a due date: 1
    kept as text in the description
      at: id 20
    20 pending 2027-01-09 0 Vet at:14:30
    ");
}

#[test]
fn todo_txt_leading_date_must_be_iso() {
    assert_snapshot!(import_and_run("2027.1.5 release notes", &[]), @r#"20 pending someday 0 "2027.1.5 release notes""#);
}

#[test]
fn no_break_spaces_separate_words() {
    assert_eq!(import_and_run("(B)\u{a0}a\u{a0}due:2999-01-04", &[]), "20 pending 2999-01-04 2 a");
}

#[test]
fn child_that_drifted_at_clock_change_stays_on_schedule() {
    let list = TestList::from_lines("").with_today("2026-10-27");
    let json = format_series(r#""recur":"weekly","due":"20261019T220000Z""#, &["20261026T220000Z"]);
    list.run_with_stdin("import", json).assert_success();
    list.run("done 20").assert_success();
    assert_eq!(
        list.read_task_lines(),
        "20 completed:2026-10-27 2026-10-27 0 a\n21 pending 2026-11-03+1w 0 a"
    );
}

#[test]
fn next_occurrence_is_half_interval_after_drifted_child() {
    let json = format_series(r#""recur":"1mo","due":"20261214T230000Z""#, &["20270113T230000Z"]);
    assert!(import_and_run(&json, &["done 20"]).ends_with("21 pending 2027-02-15+1m 0 a"));
}

#[test]
fn template_without_pending_child_is_due_next_from_today() {
    let deleted_child = r#"{"status":"deleted","parent":"t","due":"20270106T230000Z"}"#;
    let cases = [
        (r#""recur":"weekly","due":"20261222T230000Z""#, "", "2027-01-13+1w 0 a"),
        (r#""recur":"weekly","due":"20261223T230000Z""#, "", "2027-01-07+1w 0 a"),
        (r#""recur":"weekly","due":"20261223T230000Z""#, deleted_child, "2027-01-14+1w 0 a"),
        (r#""recur":"weekdays","due":"20261223T230000Z""#, "", "2027-01-07+1b 0 a"),
        (r#""recur":"12h","due":"20261223T230000Z""#, "", "2026-12-24 0 a recur:12h"),
    ];
    for (fields, child, expected) in cases {
        assert_eq!(
            import_and_run(&(format_series(fields, &[]) + child), &[]),
            format!("20 pending {expected}")
        );
    }
}

#[test]
fn expired_template_is_skipped() {
    let json = format_series(
        r#""recur":"weekly","due":"20261022T220000Z","until":"20261222T230000Z""#,
        &[],
    );
    assert_snapshot!(import_with_report(json), @"
    imported 0 tasks from Taskwarrior
    skipped
      repeats that have ended: 1
    ");
}

#[test]
fn repeating_child_due_someday_does_not_repeat() {
    let json = format_series(r#""recur":"weekly","due":"20261222T230000Z""#, &["99991230T000000Z"]);
    assert_eq!(import_and_run(&json, &["list"]), "20 pending someday 0 a recur:weekly");
}

#[test]
fn last_record_of_each_uuid_wins() {
    let log = r#"{"uuid":"a","description":"old"} {"uuid":"b","description":"b"}
        {"uuid":"a","description":"new"} {"uuid":"b","status":"deleted"}"#;
    assert_eq!(import_and_run(log, &[]), "20 pending someday 0 new");
}

#[test]
fn odd_records_are_imported() {
    let json = "[{\"description\":\"raw\u{7}bell\",\"priority\":5,\"due\":\"20270109T133000Z\"},{\"uuid\":\"u\"}]";
    assert_snapshot!(import_with_report(json), @r#"
    imported 2 tasks from Taskwarrior, with ids 20 to 21
      with a due date: 1
    kept as text in the description
      at: id 20
      priority: id 20
    20 pending 2027-01-09 0 "raw bell" "priority:5; at:14:30"
    21 pending someday 0 "(no description)"
    "#);
}

#[test]
fn encoding_and_layout_do_not_affect_import() {
    let json = read_fixture("taskwarrior.json");
    let objects: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    let lines: Vec<_> = objects.iter().map(ToString::to_string).collect();
    let layouts =
        [serde_json::to_string_pretty(&objects).unwrap(), lines.join("\n"), lines.join(",\n")];
    for (clean, layouts) in [(json, &layouts[..]), (read_fixture("messy-todo.txt"), &[])] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let expected = import_with_report(&clean);
        let respaced = [clean.replace('\n', "\r"), clean.replace(' ', "\u{a0} "), windows.clone()];
        for text in layouts.iter().chain(&respaced) {
            assert_eq!(import_with_report(text), expected);
        }
        assert_eq!(
            import_with_report(
                windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
            ),
            expected
        );
    }
}

#[test]
fn second_import_and_own_export_add_nothing() {
    for name in ["taskwarrior.json", "messy-todo.txt"] {
        let list = TestList::from_lines("");
        list.run_with_stdin("import", read_fixture(name)).assert_success();
        let (before, list) = (list.sandbox.read_state(), list.with_today("2027-01-20"));
        let exports = ["export", "export --format taskwarrior"]
            .map(|command| list.run(command).assert_success());
        for input in exports.into_iter().chain([read_fixture(name), before.clone()]) {
            assert!(
                list.run_with_stdin("import", input)
                    .assert_success()
                    .starts_with("imported 0 tasks")
            );
        }
        assert_eq!(list.sandbox.read_state(), before);
    }
}

#[test]
fn each_task_absorbs_one_record_and_no_second_repeat_starts() {
    let list = TestList::from_lines("1 pending someday 0 Milk\n2 pending 2027-01-07+1m 0 Rent\n");
    let run = list.run_with_stdin("import", "(A) Milk\nMilk\nRent due:2027-01-09 rec:+1w");
    assert_snapshot!(run.assert_success() + &list.read_task_lines(), @"
    imported 2 tasks from todo.txt, with ids 20 to 21
      with a due date: 1
    kept as text in the description
      rec: id 21
    skipped
      already in the list: 1
      with a record that differs: id 1
    1 pending someday 0 Milk
    2 pending 2027-01-07+1m 0 Rent
    20 pending someday 0 Milk
    21 pending 2027-01-09 0 Rent rec:+1w
    ");
}

#[test]
fn text_that_differs_only_in_spaces_is_not_duplicate() {
    let list = TestList::from_lines("1 pending someday 0 \"Read chapters 1 2\"");
    let report = list.run_with_stdin("import", "Read chapters 12").assert_success();
    assert_eq!(report, "imported 1 task from todo.txt, with id 20\n");
}

#[test]
fn iterative_task_repeats() {
    let cases = [
        ("fixed", "2027-01-15+1m 0 a"),
        ("fixed+", "2027-01-15+1m 0 a"),
        ("chained", "2027-01-15 after:1m 0 a"),
        ("other", r#"2027-01-15 0 a "iter:monthly; iter_type:other; status:iterative""#),
    ];
    for (kind, expected) in cases {
        let fields =
            r#""description":"a","status":"iterative","iter":"monthly","due":"20270114T230000Z""#;
        let json = format!(r#"{{{fields},"iter_type":"{kind}"}}"#);
        assert_eq!(import_and_run(&json, &[]), format!("20 pending {expected}"));
    }
}

#[test]
fn taskwarrior_export_has_no_timestamp_before_1980() {
    let lines = "20 pending 1975-06-01 wait:1975-05-01 created:1970-01-01 0 a \"1950-06-01 born in Cork; at:07:30\"\n\
        21 completed:1979-12-31 1980-01-01 0 b\n\
        22 pending 1975-06-01+1y 0 c\n\
        23 pending 1980-03-01+1y@1979-06-01 0 d";
    let json = TestList::from_lines(lines).run("export --format taskwarrior").assert_success();
    let mut timestamps = json.split('"').filter(|text| text.ends_with('Z'));
    assert!(timestamps.all(|timestamp| timestamp > "1980"), "{json}");
    assert_eq!(import_and_run(&json, &[]), lines);
}

#[test]
fn taskwarrior_export_counts_years_and_months_in_months() {
    for (span, period) in [("3y", "36m"), ("2m", "2m")] {
        let line = format!("20 pending 2027-02-15+{span} 0 a");
        let json = TestList::from_lines(&line).run("export --format taskwarrior").assert_success();
        assert!(json.contains(&format!(r#""recur":"{period}""#)), "{json}");
        assert_eq!(import_and_run(&json, &[]), line);
    }
}

#[test]
fn todo_txt_export_adds_no_date_to_title_that_starts_with_punctuation() {
    for title in [
        r#""Dune" review"#,
        "[urgent] call",
        "[{x}] y",
        "{name} bug",
        r#"{"a":1} fails"#,
        "#12",
        "/etc",
        "`ls`",
    ] {
        let line = format!("20 pending someday 0 {}", line_syntax::quote_argument(title));
        let text = TestList::from_lines(&line).run("export").assert_success();
        assert_eq!((text.trim_end(), import_and_run(&text, &[])), (title, line));
    }
}

#[test]
fn todo_txt_export_is_never_mistaken_for_another_format() {
    for title in ["[]", r#"{"description":"a"} b"#, "# taskmgr state, format 5"] {
        let lines = format!(
            "1 pending someday 0 {}\n2 pending someday 0 #12",
            line_syntax::quote_argument(title)
        );
        let text = TestList::from_lines(&lines).run("export").assert_success();
        assert!(text.ends_with(&format!("{title}\n#12\n")), "{text}");
        assert!(import_with_report(text).starts_with("imported 2 tasks from todo.txt"));
    }
}

#[test]
fn several_files_are_one_undo_step() {
    let list = TestList::sample();
    let before = list.sandbox.read_state();
    fs::write(list.sandbox.path("todo.txt"), "[ ] not JSON\n{nor} this\n").unwrap();
    let conflict_copy =
        before.replace("0 \"Buy oat", "1 \"Buy oat") + "8 pending someday wait:2027-02-01 0 New\n";
    fs::write(list.sandbox.path("copy"), conflict_copy).unwrap();
    assert_snapshot!(format_run(&list.run("import $DIR/todo.txt $DIR/copy")), @"
    imported 3 tasks from todo.txt and a state file, with ids 20 to 22
      with a wait date: 1
    skipped
      already in the list: 7
      with a record that differs: id 1
    ");
    assert!(list.run("show 20").assert_success().starts_with("20: [ ] not JSON\n"));
    assert!(list.run("undo").assert_success().starts_with("undone: imported 3 tasks\n"));
    assert_eq!(list.sandbox.read_state(), before);
}

#[test]
fn invalid_input_is_rejected_whole() {
    let list = TestList::sample();
    let before = list.sandbox.read_state();
    let (many_lines, many_objects) = ("a\n".repeat(1_000_001), "{}".repeat(1_000_001));
    let cases: [(&[u8], &str); _] = [
        (b"# planner state, format 2\n1", "this state file belongs to planner"),
        (
            b"[\n{\"description\":\"a\"},\n{\"description\":\"b\" \"status\"}]",
            "line 3: invalid Taskwarrior JSON",
        ),
        (b"{\"title\":\"b\"}", "no JSON object has a `description`"),
        (b"[{\"description\":\"a\"},", "line 1: invalid Taskwarrior JSON: missing `]`"),
        (b"{\"description\":\"a\"}\noops", "line 2: invalid Taskwarrior JSON: expected an object"),
        (
            b"TASKRC override: rc\n[\n{\"description\":\"a\"}\n]",
            "other text precedes Taskwarrior's",
        ),
        (b"```json\n[{\"description\" : \"a\"}]\n```", "other text precedes Taskwarrior's"),
        (b"/* mine */ [{\"description\":\"a\"}]", "other text precedes Taskwarrior's"),
        (b"a\ncaf\xe9\n", "standard input: line 2: byte 0xE9 is not UTF-8"),
        (b"\xff\xfea\0\x3d\xd8", "not valid UTF-16"),
        (many_lines.as_bytes(), "exceeds the limit of 1000000"),
        (many_objects.as_bytes(), "exceeds the limit of 1000000"),
    ];
    for (input, cause) in cases {
        list.run_with_stdin("import", input).assert_failure_with(cause);
    }
    let long_value = format!("[{{\"description\":\"a\"}}, \"{}\"]", "x".repeat(10_000));
    assert!(
        list.run_with_stdin("import", long_value).assert_failure_with("invalid").stderr.len() < 200
    );
    list.run("import $DIR/absent").assert_failure_with("absent: cannot open the file");
    fs::File::create(list.sandbox.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    list.run("import $DIR/huge").assert_failure_with("huge: the input exceeds the limit");
    assert_eq!(list.sandbox.read_state(), before);
}

#[test]
fn todo_txt_export_keeps_text_as_text() {
    let list = TestList::from_lines(
        "1 pending 2999-01-04+2w 2 \"Bins +home\" \"the green one\"\n\
         2 completed:2001-01-05 2001-01-01 created:2000-12-30 1 Done\n\
         3 completed someday 0 \"2001-01-01 was the day\"\n\
         4 pending someday 27 \"x marks the spot\"\n\
         5 pending someday -1 \"(B) is a grade\"\n\
         6 pending someday 0 \"Ask due:fri rec:1w pri:A t:1 overdue:yes\" \"a\ttab\"\n\
         7 pending 2027-02-28+1m@2027-01-31 wait:2027-02-21 0 Rent\n\
         8 pending 2027-02-18 after:6w 0 Haircut\n",
    );
    assert_snapshot!(list.run("export").assert_success(), @"
    (B) Bins +home the green one due:2999-01-04 rec:+2w
    x 2001-01-05 2000-12-30 Done due:2001-01-01 pri:A
    x 2027-01-07 2027-01-07 2001-01-01 was the day
    (Z) x marks the spot
    (A) (B) is a grade
    Ask due: fri rec: 1w pri: A t: 1 overdue:yes a tab
    Rent t:2027-02-21 due:2027-02-28 rec:+1m anchor:2027-01-31
    Haircut due:2027-02-18 rec:6w
    ");
}

#[test]
fn taskwarrior_export_uses_native_fields() {
    let list = TestList::from_lines(
        "1 pending 2027-01-09+1w@2027-01-07 wait:2027-01-08 1 \"Bins project:home +out\" \"2027-01-02 green; lid; at:07:30\"\n\
         2 pending 2027-02-18 after:6w created:2026-10-20 7 Haircut\n\
         3 completed:2027-01-05 someday uid:0f1e2d3c-4b5a-4978-8695-a4b3c2d1e0f9 0 Done\n",
    );
    assert_snapshot!(list.run("export --format taskwarrior").assert_success());
}

/// Generates the fields of a task's line after its id.
fn arbitrary_task_line() -> impl Strategy<Value = String> {
    const WORDS: &[&str] = &[
        "a",
        "x",
        "(A)",
        "2027-01-05",
        "2027/1/5",
        "due:2027-01-05",
        "due:due:2027-01-05",
        "rec:1w",
        "t:2027-01-05",
        "anchor:2027-01-05",
        "pri:B",
        "+home",
        "project:a",
        "{\"\"",
        "[{",
        "#",
        "я",
    ];
    const SCHEDULES: &[&str] = &[
        "pending someday",
        "pending 2999-01-31",
        "pending 2999-01-31+1m",
        "pending 2001-01-01+12d",
        "pending 2027-02-28+1m@2027-01-31",
        "pending 2027-07-10+1w@2027-01-07",
        "pending 2027-01-04+2w@2027-01-21",
        "pending 2027-01-09+1b",
        "pending 2027-01-08+3b@2027-01-04",
        "pending 2028-02-29+2y",
        "pending 2027-03-28+5m",
        "pending 2027-02-18 after:6w",
        "completed:2001-02-03 someday",
        "completed:2001-02-03 2001-01-01",
    ];
    let text = |min_len| vec(select(WORDS), min_len..3).prop_map(|words| words.join(" "));
    let wait = select(&["", " wait:2027-03-01", " wait:2027-01-01", " wait:someday"]);
    (select(SCHEDULES), wait, 0..=26, text(1), text(0)).prop_map(
        |(schedule, wait, priority, title, description)| {
            format!("{schedule}{wait} {priority} \"{title}\" \"{description}\"")
        },
    )
}

/// Returns the schedule and the priority of each task, and its text without spaces.
fn read_comparable_tasks(list: &TestList) -> Vec<(String, String)> {
    let state = list.sandbox.read_state();
    let document =
        state_file::Document::new("state".as_ref(), task_file::FORMAT, state.as_bytes()).unwrap();
    let list = task_file::TaskList::decode(&document).unwrap();
    let to_comparable = |task: &taskmgr_core::Task| {
        let schedule = format!("{:?}", (task.status(), task.due(), task.wait(), task.priority()));
        // Taskwarrior stores each tag and project once.
        let mut tags = std::collections::HashSet::new();
        let words = task.title().split(' ').chain(task.description().split(' '));
        (
            schedule,
            words
                .filter(|&word| !matches!(word, "+home" | "project:a") || tags.insert(word))
                .collect(),
        )
    };
    list.manager().iter().map(to_comparable).collect()
}

proptest! {
    #![proptest_config(harness::create_seeded_config(100))]

    #[test]
    fn export_then_import_keeps_each_task(lines in vec(arbitrary_task_line(), 1..12)) {
        let numbered: Vec<_> = (1..).zip(lines).map(|(id, line)| format!("{id} {line}")).collect();
        let original = TestList::from_lines(&numbered.join("\n"));
        for command in ["export", "export --format taskwarrior"] {
            let copy = TestList::from_lines("");
            copy.run_with_stdin("import", original.run(command).assert_success()).assert_success();
            prop_assert_eq!(read_comparable_tasks(&copy), read_comparable_tasks(&original), "{}", command);
        }
    }

    #[test]
    fn every_successful_import_can_be_loaded(
        objects in vec(vec((select(FIELD_NAMES), select(FIELD_VALUES)), 0..7), 1..6),
        lines in vec(vec(select(TODO_WORDS), 1..5), 1..6),
    ) {
        let format_object = |fields: &Vec<(&str, &str)>| {
            let fields: Vec<_> = fields.iter().map(|(name, value)| format!(",\"{name}\":{value}")).collect();
            format!("{{\"description\":\"a\"{}}}", fields.concat())
        };
        let todo_txt: Vec<_> = lines.iter().map(|words| words.join(" ")).collect();
        for input in [objects.iter().map(format_object).collect(), todo_txt.join("\n")] {
            let list = TestList::from_lines("");
            list.run_with_stdin("import", input).assert_success();
            for command in ["--all", "export", "export --format taskwarrior"] {
                prop_assert_eq!(list.run(command).status, Some(0));
            }
        }
    }
}

const FIELD_NAMES: &[&str] = &[
    "due",
    "due",
    "wait",
    "until",
    "end",
    "entry",
    "recur",
    "recur",
    "status",
    "status",
    "uuid",
    "parent",
    "priority",
    "tags",
    "annotations",
    "depends",
    "tasks_repeat",
    "tasks_anchor",
    "description",
];
const FIELD_VALUES: &[&str] = &[
    "\"99991230T000000Z\"",
    "\"99981230T000000Z\"",
    "\"00000101T000000Z\"",
    "\"20270109T133000Z\"",
    "\"recurring\"",
    "\"completed\"",
    "\"weekly\"",
    "\"65535y\"",
    "\"+1w\"",
    "\"9999-12-31\"",
    "\"t\"",
    "\"\\u0000\\n\\\"\"",
    "7",
    "null",
    "[1,{\"entry\":2}]",
];
const TODO_WORDS: &[&str] = &[
    "x",
    "(A)",
    "9999-12-31",
    "due:9999-12-31",
    "due:0000-01-01T23:59",
    "t:9999-12-31",
    "t:0000-01-01",
    "rec:+1w",
    "rec:65535y",
    "rec:0d",
    "anchor:9999-12-31",
    "a\"",
    "\u{1b}",
];
