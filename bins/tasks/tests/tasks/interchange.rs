//! `import` and `export`. Today is Thursday 2027-01-07 in Berlin.

use std::fs;

use harness::get_repository_path;
use insta::assert_snapshot;

use crate::support::{TestList, format_run};

fn read_fixture(name: &str) -> String {
    fs::read_to_string(get_repository_path(&format!("fixtures/tasks/{name}"))).unwrap()
}

/// Imports `input` into an empty list, and returns the report and the task lines.
fn import_with_report(input: impl AsRef<[u8]>) -> String {
    let list = TestList::from_lines("");
    list.run_with_stdin("import", input).assert_success() + &list.read_task_lines()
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
fn expired_template_is_skipped() {
    let json = r#"{"status":"recurring","recur":"weekly","due":"20261022T220000Z","until":"20261222T230000Z"}"#;
    assert_snapshot!(import_with_report(json), @"
    imported 0 tasks from Taskwarrior
    skipped
      repeats that have ended: 1
    ");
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
