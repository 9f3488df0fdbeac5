//! taskmgr's state file under external edits and merges.

use harness::TASKMGR;

const HEADER: &str = "# taskmgr state, format 5\n";
const A: &str = "1 pending 2999-01-01 1 a\n";
const B: &str = "2 completed 2999-01-02 2 b\n";
const C: &str = "3 pending someday 0 c \"and d\"\n";

/// Runs `script` on a file with `lines`, and returns the resulting lines after the header.
fn apply_script(lines: &str, script: &str) -> String {
    let sandbox = TASKMGR.create_sandbox();
    sandbox.write_state(format!("{HEADER}{lines}"));
    sandbox.run_script(script).assert_success();
    sandbox.read_state().strip_prefix(HEADER).unwrap().to_owned()
}

/// Returns the error for a file with `lines`, and asserts that the file is unchanged.
fn get_error_message(lines: &str) -> String {
    let (sandbox, text) = (TASKMGR.create_sandbox(), format!("{HEADER}{lines}"));
    sandbox.write_state(&text);
    let run = sandbox.run_with_state(TASKMGR.change);
    assert_eq!((run.status, sandbox.read_state()), (Some(1), text));
    run.stderr
}

#[test]
fn deleting_line_does_not_renumber_tasks() {
    let sandbox = TASKMGR.create_sandbox();
    sandbox
        .run_script("ADD a 2999-01-01 1\nADD b 2999-01-02 1\nADD c 2999-01-03 1\nMARK_COMPLETED 2")
        .assert_success();
    let kept = sandbox
        .read_state()
        .lines()
        .filter(|line| !line.contains("2999-01-01"))
        .collect::<Vec<_>>()
        .join("\n");
    sandbox.write_state(kept);
    assert_eq!(sandbox.run_with_state("GET_PENDING").assert_success(), "3\n");
}

#[test]
fn lines_can_be_moved_changed_or_commented_out() {
    let edited = format!("{C}# {A}{}next id 4\n", B.replace(" b", " new"));
    let expected = format!("{C}# {A}2 pending 2999-01-02 2 new\nnext id 4\n");
    assert_eq!(apply_script(&edited, "REOPEN 2"), expected);
}

#[test]
fn next_id_exceeds_every_stated_id() {
    let cases = [
        ("next id 2\n70 pending someday 0 mine\n", 71),
        ("next id 5\nnext id 9\nNEXT  ID 7\n", 9),
        ("next id -3\n", 1),
    ];
    for (lines, id) in cases {
        let saved = mask_uids(&apply_script(lines, "ADD new someday 0"));
        assert!(saved.contains(&format!("next id {}\n", id + 1)), "{saved}");
        assert!(saved.ends_with(&format!("\n{id} pending someday uid:UID 0 new\n")), "{saved}");
    }
}

#[test]
fn save_preserves_comment_groups() {
    let d = "4  pending  2999-1-4   0  d\n";
    let lines = format!("next id 5\n# WORK\n{A}{d}\n# HOME\n{B}{C}# last");
    let expected =
        format!("next id 6\n# WORK\n{A}{d}\n# HOME\n{C}# last\n5 pending someday uid:UID 0 e\n");
    assert_eq!(mask_uids(&apply_script(&lines, "REMOVE 2\nADD e someday 0")), expected);
}

#[test]
fn next_occurrence_follows_completed_task() {
    let sandbox = TASKMGR.create_sandbox();
    sandbox.write_state(format!("{HEADER}next id 6\n5 pending 2001-01-31+1m 0 rent\r\n{A}"));
    let script = "MARK_COMPLETED 1\nMARK_COMPLETED 5\nADD b someday 0\nMARK_COMPLETED 6\n\
        MARK_COMPLETED 8\nREMOVE 6";
    assert_eq!(sandbox.run_script(script).assert_success(), "");
    let expected = "# taskmgr state, format 5\nnext id 10\n\
        5 completed 2001-01-31 0 rent\r\n\
        8 completed 2001-03-31 uid:UID 0 rent\r\n\
        9 pending 2001-04-30+1m@2001-03-31 uid:UID 0 rent\r\n\
        1 completed 2999-01-01 1 a\n\
        7 pending someday uid:UID 0 b\n";
    assert_eq!(mask_uids(&sandbox.read_state()), expected);
}

fn mask_uids(text: &str) -> String {
    let words = text.split(' ').map(|word| if word.starts_with("uid:") { "uid:UID" } else { word });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn commands_preserve_format_4_fields() {
    let sandbox = TASKMGR.create_sandbox();
    let lines = "1 completed:2001-01-05 someday created:2001-01-01 0 a\n\
        2 pending 2999-02-28+1m@2999-01-31 wait:2999-02-01 0 b\n";
    sandbox.write_state(format!("# taskmgr state, format 3\nnext id 3\n{lines}"));
    let lines_after = |script: &str| {
        sandbox.run_script(script).assert_success();
        mask_uids(&sandbox.read_state()).lines().skip(2).collect::<Vec<_>>().join("|")
    };
    assert_eq!(
        lines_after(
            "MODIFY 1 c d 2999-01-01 1\nMODIFY 2 e f 2999-02-28 2\nMARK_COMPLETED 1\nREOPEN 2"
        ),
        "1 completed:2001-01-05 2999-01-01 created:2001-01-01 uid:UID 1 c d|\
        2 pending 2999-02-28+1m@2999-01-31 wait:2999-02-01 uid:UID 2 e f"
    );
    sandbox
        .run_with_state("MODIFY 2 due someday")
        .assert_failure_with("task 2 repeats, so it needs a due date");
    assert_eq!(
        lines_after("REOPEN 1\nMODIFY 2 due 2999-03-03"),
        "1 pending 2999-01-01 created:2001-01-01 uid:UID 1 c d|\
        2 pending 2999-03-03+1m wait:2999-02-01 uid:UID 2 e f"
    );
}

#[test]
fn line_without_id_is_rejected() {
    insta::assert_snapshot!(get_error_message(&format!("next id 6\n{A}ADD milk 2999-01-01 1\n")), @r#"
    error: state: line 4: the line does not start with a task id
      4 | ADD milk 2999-01-01 1
        | ^^^^^^^^^^^^^^^^^^^^^ write a task like `6 pending someday 0 "Buy oat milk"`
    "#);
}

#[test]
fn duplicate_id_is_rejected() {
    insta::assert_snapshot!(get_error_message(&format!("next id 3\n{B}{A}2 pending someday 0 other\n")), @r#"
    error: state: line 5: two tasks have id 2
      5 | 2 pending someday 0 other
        | ^^^^^^^^^^^^^^^^^^^^^^^^^ to keep both, give this one the id 3
    note: the other is line 3: 2 completed 2999-01-02 2 b
    note: git's text merge can cause this; to merge with the driver, run `git config merge.tasks.driver 'tasks merge %O %A %B || { command -v tasks || git merge-file %A %O %B; exit 1; }'`, add the line `FILE merge=tasks` to .gitattributes, and repeat the merge or pull after `git merge --abort`, `git rebase --abort` or, if it was committed, `git reset --keep ORIG_HEAD`
    "#);
}

#[test]
fn missing_next_id_is_rejected() {
    insta::assert_snapshot!(get_error_message(&format!("{A}{C}")), @"error: state: `next id` is missing: add the line `next id 4`");
    assert!(get_error_message("").contains("add the line `next id 1`"));
}

#[test]
fn malformed_line_is_rejected() {
    let cases = [
        ("1 pending tomorrow 0 a", "`tomorrow` is a relative date"),
        ("1 pending friday 0 a", "`friday` is a relative date"),
        ("1 pending soon 0 a", "`soon` is not a date"),
        ("1 pending 01/02/2027 0 a", "`01/02/2027` is an ambiguous date"),
        ("1 done someday 0 a", "`done` is not `pending` or `completed`"),
        ("1 pending +1w 0 a", "`+1w` is a relative date"),
        ("1 completed:today someday 0 a", "`today` is a relative date"),
        ("1 pending:2027-01-05 someday 0 a", "`pending:2027-01-05` is not `pending` or"),
        ("1 pending 2027-01-07+0w 0 a", "`0w` is not a repeat"),
        ("1 pending 2027-01-07+1w@ 0 a", "`` is not a date"),
        ("1 pending someday+1w 0 a", "`someday+1w` repeats, but has no date"),
        ("1 completed 2027-01-07+1w 0 a", "`2027-01-07+1w` repeats, but the task is completed"),
        ("1 pending 2027-01-07+1w after:1d 0 a", "`after:1d` is a second repeat"),
        ("1 pending someday after:1d 0 a", "`after:1d` repeats, but has no date"),
        ("1 pending someday wait:someday wait:someday 0 a", "`wait` appears twice"),
        ("1 pending someday uid:12 0 a", "`12` is not a uid"),
        ("1 pending someday hide:1 0 a", "`hide` is not `after`, `wait`, `created` or `uid`"),
        ("synced --all", "`--all` is not a commit id"),
        ("1 pending someday 0", "missing TITLE"),
        ("1 pending someday 0 Buy oat milk", "`milk` is an unexpected argument"),
        ("1 pending someday 0 a \"b", "unterminated quoted string"),
        ("0 pending someday 0 a", "`0` is out of range"),
        ("9223372036854775807 pending someday 0 a", "`9223372036854775807` is out of range"),
        ("next id 9223372036854775807", "`9223372036854775807` is out of range"),
        ("next 5", "`5` is not `id`"),
    ];
    for (line, cause) in cases {
        let message = get_error_message(&format!("next id 2\n{line}\n"));
        assert!(message.starts_with(&format!("error: state: line 3: {cause}")), "{message}");
    }
}

#[test]
fn out_of_range_next_id_is_not_saved() {
    assert!(
        get_error_message(&format!("next id {}\n", 1_i64 << 62))
            .contains("is out of range, and cannot be saved")
    );
}

#[cfg(unix)]
#[test]
fn git_merges_unrelated_changes_and_ignores_history() {
    let sandbox = TASKMGR.create_sandbox();
    let script = "set -e; git() { command git -c user.name=a -c user.email=a@example.com \"$@\"; }
        for title in a b c d; do with_state add $title someday 0 > /dev/null; done
        git init -q -b main; git add -A; git commit -qm start; git ls-files
        git checkout -qb other; with_state remove 1; git commit -qam other
        git checkout -q main; with_state mark_completed 3; with_state add e someday 0; git commit -qam main
        git merge -q --no-edit other > /dev/null; with_state get_pending";
    assert_eq!(sandbox.run_shell(script).assert_success(), "state\n5\n2 4 5\n");
}
