//! Runs every fixture. Its `.out` file has the standard output, and its snapshot has the trace,
//! the messages and the exit status. `INSTA_GLOB_FILTER='*/08-*'` selects single cases.

use harness::PLANNER;

#[test]
fn fixtures_match_output_and_snapshots() {
    insta::glob!("../../../fixtures/planner", "*/*.in", |case| {
        insta::assert_snapshot!("case", PLANNER.run_fixture(case));
    });
}

#[test]
fn help_matches_snapshot() {
    let help = PLANNER.create_sandbox().run(&["--help"], "").assert_success();
    insta::assert_snapshot!("help", help.replace(".exe", ""));
}
