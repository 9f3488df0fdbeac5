//! todo.txt.

use insta::assert_snapshot;

use crate::support::{
    TODAY, decode_lines, export_todo_txt, import_and_complete, import_lines, select_new_tasks,
};

#[test]
fn text_that_differs_only_in_spaces_is_not_duplicate() {
    let list = decode_lines("1 pending someday 0 \"Read chapters 1 2\"");
    let import = select_new_tasks("Read chapters 12\nRead  chapters 1 2", &list, TODAY);
    let titles: Vec<_> = import.new_tasks.iter().map(taskmgr_core::Task::title).collect();
    assert_eq!(titles, ["Read chapters 12"]);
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
        let lines = import_and_complete(line, TODAY);
        assert!(lines.ends_with(&format!("\n21 pending {next}")), "{lines}");
    }
}

#[test]
fn todo_txt_leading_date_must_be_iso() {
    assert_snapshot!(import_lines("2027.1.5 release notes"), @r#"20 pending someday 0 "2027.1.5 release notes""#);
}

#[test]
fn no_break_spaces_separate_words() {
    assert_eq!(import_lines("(B)\u{a0}a\u{a0}due:2999-01-04"), "20 pending 2999-01-04 2 a");
}

#[test]
fn todo_txt_export_keeps_text_as_text() {
    let text = export_todo_txt(
        "1 pending 2999-01-04+2w 2 \"Bins +home\" \"the green one\"\n\
         2 completed:2001-01-05 2001-01-01 created:2000-12-30 1 Done\n\
         3 completed someday 0 \"2001-01-01 was the day\"\n\
         4 pending someday 27 \"x marks the spot\"\n\
         5 pending someday -1 \"(B) is a grade\"\n\
         6 pending someday 0 \"Ask due:fri rec:1w pri:A t:1 overdue:yes\" \"a\ttab\"\n\
         7 pending 2027-02-28+1m@2027-01-31 wait:2027-02-21 0 Rent\n\
         8 pending 2027-02-18 after:6w 0 Haircut\n",
    );
    assert_snapshot!(text, @"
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
        let text = export_todo_txt(&line);
        assert_eq!((text.trim_end(), import_lines(&text)), (title, line));
    }
}

#[test]
fn todo_txt_export_is_never_mistaken_for_another_format() {
    for title in ["[]", r#"{"description":"a"} b"#, "# taskmgr state, format 5"] {
        let lines = format!(
            "1 pending someday 0 {}\n2 pending someday 0 #12",
            line_syntax::quote_argument(title)
        );
        let text = export_todo_txt(&lines);
        assert!(text.ends_with(&format!("{title}\n#12\n")), "{text}");
        assert_eq!(import_lines(&text).lines().count(), 2);
    }
}
