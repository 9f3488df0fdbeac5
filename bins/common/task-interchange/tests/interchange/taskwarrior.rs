//! Taskwarrior's JSON.

use insta::assert_snapshot;

use crate::support::{TODAY, export_taskwarrior, import_and_complete, import_lines};

/// Formats a Taskwarrior template with `fields`, and a pending child for each of `child_dues`.
fn format_series(fields: &str, child_dues: &[&str]) -> String {
    let template = format!(r#"{{"description":"a","uuid":"t","status":"recurring",{fields}}}"#);
    let format_child =
        |due| format!(r#"{{"description":"a","parent":"t","status":"pending","due":"{due}"}}"#);
    child_dues.iter().map(format_child).fold(template, |json, child| json + &child)
}

#[test]
fn child_that_drifted_at_clock_change_stays_on_schedule() {
    let json = format_series(r#""recur":"weekly","due":"20261019T220000Z""#, &["20261026T220000Z"]);
    assert_eq!(
        import_and_complete(&json, "2026-10-27".parse().unwrap()),
        "20 completed:2026-10-27 2026-10-27 0 a\n21 pending 2026-11-03+1w 0 a"
    );
}

#[test]
fn next_occurrence_is_half_interval_after_drifted_child() {
    let json = format_series(r#""recur":"1mo","due":"20261214T230000Z""#, &["20270113T230000Z"]);
    assert!(import_and_complete(&json, TODAY).ends_with("21 pending 2027-02-15+1m 0 a"));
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
            import_lines(&(format_series(fields, &[]) + child)),
            format!("20 pending {expected}")
        );
    }
}

#[test]
fn repeating_child_due_someday_does_not_repeat() {
    let json = format_series(r#""recur":"weekly","due":"20261222T230000Z""#, &["99991230T000000Z"]);
    assert_eq!(import_lines(&json), "20 pending someday 0 a recur:weekly");
}

#[test]
fn last_record_of_each_uuid_wins() {
    let log = r#"{"uuid":"a","description":"old"} {"uuid":"b","description":"b"}
        {"uuid":"a","description":"new"} {"uuid":"b","status":"deleted"}"#;
    assert_eq!(import_lines(log), "20 pending someday 0 new");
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
        assert_eq!(import_lines(&json), format!("20 pending {expected}"));
    }
}

#[test]
fn taskwarrior_export_has_no_timestamp_before_1980() {
    let lines = "20 pending 1975-06-01 wait:1975-05-01 created:1970-01-01 0 a \"1950-06-01 born in Cork; at:07:30\"\n\
        21 completed:1979-12-31 1980-01-01 0 b\n\
        22 pending 1975-06-01+1y 0 c\n\
        23 pending 1980-03-01+1y@1979-06-01 0 d";
    let json = export_taskwarrior(lines);
    let mut timestamps = json.split('"').filter(|text| text.ends_with('Z'));
    assert!(timestamps.all(|timestamp| timestamp > "1980"), "{json}");
    assert_eq!(import_lines(&json), lines);
}

#[test]
fn taskwarrior_export_counts_years_and_months_in_months() {
    for (span, period) in [("3y", "36m"), ("2m", "2m")] {
        let line = format!("20 pending 2027-02-15+{span} 0 a");
        let json = export_taskwarrior(&line);
        assert!(json.contains(&format!(r#""recur":"{period}""#)), "{json}");
        assert_eq!(import_lines(&json), line);
    }
}

#[test]
fn taskwarrior_export_uses_native_fields() {
    let json = export_taskwarrior(
        "1 pending 2027-01-09+1w@2027-01-07 wait:2027-01-08 1 \"Bins project:home +out\" \"2027-01-02 green; lid; at:07:30\"\n\
         2 pending 2027-02-18 after:6w created:2026-10-20 7 Haircut\n\
         3 completed:2027-01-05 someday uid:0f1e2d3c-4b5a-4978-8695-a4b3c2d1e0f9 0 Done\n",
    );
    assert_snapshot!(json);
}
