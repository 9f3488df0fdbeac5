//! Which solutions pass.

use insta::assert_snapshot;

use crate::support::{PROBLEMS, check_script, get_failure_report};

#[test]
fn reference_passes_with_crlf_and_trailing_spaces() {
    for problem in PROBLEMS {
        let script = format!(r#"{problem} 2> /dev/null | awk "{{ print \$0 \" \r\" }}""#);
        let run = check_script(&format!("{problem} --cases 20"), &script);
        assert_eq!(run.assert_success(), "Passed 20 of 20 cases.\n");
    }
}

#[test]
fn solution_that_shares_scratch_file_passes() {
    // Only one run at a time can create the directory.
    let script = "mkdir lock || exit; cat > scratch; sleep 0.02; planner < scratch; rmdir lock";
    assert_eq!(
        check_script("planner --cases 10", script).assert_success(),
        "Passed 10 of 10 cases.\n"
    );
}

/// Returns a taskmgr solution that filters the ids of `RETRIEVE_DUE` with `sort_options`. Its input
/// has the due date and the id of each task.
fn create_due_listing_solution(sort_options: &str) -> String {
    format!(
        r#"read count; while read line; do if [ "$line" = RETRIEVE_DUE ]; then
            printf "%s\nSHOW all" "$changes" | taskmgr | awk "NR > 1 {{ print \$2, \$1 }}" | sort {sort_options} | cut -d " " -f 2 | xargs
        else case $line in
            IS*|RET*|GET*) printf "%s\n%s" "$changes" "$line" | taskmgr;;
            *) changes="$changes
$line";;
        esac; fi; done"#
    )
}

#[test]
fn any_order_within_tie_passes_with_note() {
    let report =
        check_script("taskmgr --cases 16", &create_due_listing_solution("-k 1,1 -k 2,2nr"))
            .assert_success();
    assert!(report.starts_with("Passed 16 of 16 cases.\n\nNote: "), "{report}");
    assert!(
        report.matches("Note: ").count() == 1 && report.contains("equal due dates"),
        "{report}"
    );
}

#[test]
fn dropping_tasks_with_equal_due_dates_fails() {
    let report =
        get_failure_report("taskmgr --cases 16", &create_due_listing_solution("-u -k 1,1"));
    assert!(
        report.contains("<- expected `1 2` (equal due dates in any order), got `1`"),
        "{report}"
    );
}

#[test]
fn arraymanip_inputs_that_statement_excludes_get_no_note() {
    let script = r#"sed -E "s/st (0|-1) /st 99 /; 1s/-//g" | arraymanip"#;
    assert_eq!(check_script("arraymanip", script).assert_success(), "Passed 200 of 200 cases.\n");
}

#[test]
fn different_ruling_is_note() {
    let run = check_script("planner --cases 80", r#"sed -E "/^Change .* (0|-.)$/d" | planner"#);
    assert_snapshot!(run.assert_success(), @"
    Passed 80 of 80 cases.

    Note: the problem leaves this open, but here `Change` stores any number: 0 completes and a negative number drops.
    The solution differs on this input:
      1  1 1
      2  Change 0 0
      3  End     <- expected `1`, got `1 1`
    ");
}

#[test]
fn mistake_that_ruling_case_exposes_is_failure() {
    // The only ordinary case has no `Drop 0`, but the cases of the rulings have.
    let report = get_failure_report("planner --cases 1 --seed 2", r#"sed "/^Drop 0/d" | planner"#);
    assert!(report.starts_with("Wrong answer") && !report.contains("Note"), "{report}");
}

#[test]
fn endless_output_is_named() {
    assert!(
        get_failure_report("planner --timeout 60", "yes")
            .starts_with("Too much output (more than 1 MiB)")
    );
}

#[test]
fn leftover_child_is_killed_and_named() {
    let report = check_script("planner --cases 2", "sleep 60 & planner").assert_success();
    assert!(report.contains("left a child process running"), "{report}");
}
