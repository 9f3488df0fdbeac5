//! Runs every fixture. Its `.out` file has the standard output, and its snapshot has the trace,
//! the messages and the exit status. `INSTA_GLOB_FILTER='*/08-*'` selects single cases.

use harness::TASKMGR;

#[test]
fn fixtures_match_output_and_snapshots() {
    insta::glob!("../../../fixtures/taskmgr", "*/*.in", |case| {
        insta::assert_snapshot!("case", TASKMGR.run_fixture(case));
    });
}

#[test]
fn help_matches_snapshot() {
    let help = TASKMGR.create_sandbox().run(&["--help"], "").assert_success();
    insta::assert_snapshot!("help", help.replace(".exe", ""));
}
