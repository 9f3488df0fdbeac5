//! Properties of importing and exporting random tasks.

use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::{decode_lines, export_taskwarrior, export_todo_txt, import_lines};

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
fn list_comparable_tasks(lines: &str) -> Vec<(String, String)> {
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
    decode_lines(lines).iter().map(to_comparable).collect()
}

proptest! {
    #![proptest_config(harness::create_seeded_config(100))]

    #[test]
    fn export_then_import_keeps_each_task(lines in vec(arbitrary_task_line(), 1..12)) {
        let numbered: Vec<_> = (1..).zip(lines).map(|(id, line)| format!("{id} {line}")).collect();
        let lines = numbered.join("
");
        for text in [export_todo_txt(&lines), export_taskwarrior(&lines)] {
            prop_assert_eq!(list_comparable_tasks(&import_lines(&text)), list_comparable_tasks(&lines), "{}", text);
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
            let lines = import_lines(&input);
            let task_count = decode_lines(&lines).len();
            prop_assert_eq!(export_todo_txt(&lines).lines().count(), task_count);
            prop_assert_eq!(import_lines(&export_taskwarrior(&lines)).lines().count(), task_count);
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
