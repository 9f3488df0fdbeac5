//! taskmgr's handling of text and dates.

use harness::TASKMGR;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::TestRunner};

#[test]
fn title_is_saved_exactly_or_rejected() {
    const PARTS: &str = "a| |\"|'|\\|#|-|--undo|due|today|2027-01-01|1|я|日本|\u{a0}|\u{feff}|\t";
    let parts: Vec<_> = PARTS.split('|').collect();
    let part = prop_oneof![30 => select(parts), 1 => select(&["\n", "\r", "\x1b", "\u{9b}"])];
    let text = vec(part, 0..4).prop_map(|parts| parts.concat());
    let result = TestRunner::new(harness::create_seeded_config(150)).run(
        &(text.clone(), text),
        |(title, description)| {
            let sandbox = TASKMGR.create_sandbox();
            let added =
                sandbox.run_args_with_state(&["add", &title, &description, "2999-01-01", "1"]);
            if format!("{title}{description}").contains(|c: char| c.is_control() && c != '\t') {
                prop_assert_eq!((added.status, sandbox.path("state").exists()), (Some(1), false));
                return Ok(());
            }
            sandbox.run_args_with_state(&["add", &title, "2999-01-01", "1"]).assert_success();
            sandbox
                .run_args_with_state(&["modify", "2", "description", &description])
                .assert_success();
            sandbox.run_with_state("add x 2999-01-01 1").assert_success();
            sandbox
                .run_args_with_state(&["modify", "3", &title, &description, "2999-01-01", "1"])
                .assert_success();
            let output = sandbox.run_with_state("show").assert_success();
            let row = [title, description]
                .map(|text| {
                    let prefix = if text.starts_with(['"', '-']) { "\\" } else { "" };
                    prefix.to_owned() + &text.replace('\\', r"\\").replace('\t', r"\t")
                })
                .join("\t");
            prop_assert_eq!(
                output.matches(&format!("\tpending\t{row}\n")).count(),
                3,
                "{}",
                output
            );
            Ok(())
        },
    );
    result.unwrap();
}

#[cfg(unix)]
#[test]
fn relative_dates_use_local_time_zone() {
    use jiff::{Timestamp, ToSpan, tz};

    // Whatever the time, these two zones are on different days.
    for (zone, hours) in [("EAST-14", 14), ("WEST+12", -12)] {
        let today = || tz::offset(hours).to_datetime(Timestamp::now()).date();
        let words = "yesterday today TOMORROW +3d +2w monday tue wednesday thu friday sat sunday";
        let adds = format!("for due in {words}; do with_state add x $due 1 > /dev/null; done");
        let script = format!(
            "export TZ={zone}; {adds}; with_state is_overdue 2; with_state get_overdue tomorrow"
        );
        // A run that spans midnight is repeated.
        let (day, sandbox, answers) = loop {
            let (day, sandbox) = (today(), TASKMGR.create_sandbox());
            let answers = sandbox.run_shell(&script).assert_success();
            if day == today() {
                break (day, sandbox, answers);
            }
        };
        let mut week: Vec<_> = (1..=7).map(|days| day + days.days()).collect();
        week.sort_by_key(|date| date.weekday().to_monday_zero_offset());
        let dates = [-1, 0, 1, 3, 14].map(|days| day + days.days()).into_iter().chain(week);
        let expected = dates.zip(1..).map(|(date, id)| format!("{id} pending {date} 1 x"));
        assert!(
            sandbox.read_state_without_uids().lines().skip(3).eq(expected),
            "{}",
            sandbox.read_state()
        );
        assert_eq!(answers, "No\n1 2\n");
    }
}

#[cfg(unix)]
#[test]
fn invalid_time_zone_fails_only_relative_dates() {
    let sandbox = TASKMGR.create_initialized_sandbox();
    let run = |command| sandbox.run_shell(&format!("TZ=Europe/Nowhere with_state {command}"));
    for command in ["add x today 1", "add x jan15 1", "is_overdue 1", "get_overdue", "show"] {
        run(command).assert_failure_with("the time zone in TZ cannot be read");
    }
    assert_eq!(
        run("add x someday 1").assert_success() + &run("is_overdue 1 2999-01-02").assert_success(),
        "2\nYes\n"
    );
}

#[cfg(unix)]
#[test]
fn terminal_table_aligns_by_display_width() {
    let sandbox = TASKMGR.create_sandbox();
    sandbox
        .run_script("ADD 日本語の本 wide 2999-01-01 1\nADD cafe\u{301} narrow someday -10")
        .assert_success();
    let expected = [
        "ID  DUE         PRIORITY  STATUS   TITLE       DESCRIPTION",
        " 1  2999-01-01         1  pending  日本語の本  wide",
        " 2  9999-12-31       -10  pending  cafe\u{301}        narrow",
    ];
    assert_eq!(sandbox.capture_screen("with_state show").lines().collect::<Vec<_>>(), expected);
}

#[cfg(unix)]
#[test]
fn time_zone_name_is_not_read_from_working_directory() {
    let sandbox = TASKMGR.create_sandbox();
    // A TZif file for a zone that is 14 hours ahead, and one for 12 hours behind.
    for offset in [14 * 3600_i32, -12 * 3600] {
        let counts = [0_u32, 0, 0, 0, 1, 4].map(u32::to_be_bytes).concat();
        let tzif = [&b"TZif"[..], &[0; 16], &counts, &offset.to_be_bytes(), b"\0\0ABC\0"].concat();
        std::fs::write(sandbox.path("UTC"), tzif).unwrap();
        let script = "for TZ in UTC0 UTC UTC0; do export TZ; with_state add x today 1; done";
        sandbox.run_shell(script).assert_success();
        let state = sandbox.read_state();
        let dates: Vec<_> =
            state.lines().rev().take(3).map(|line| line.split(' ').nth(2)).collect();
        assert!(dates[1] == dates[0] || dates[1] == dates[2], "{state}");
    }
}
