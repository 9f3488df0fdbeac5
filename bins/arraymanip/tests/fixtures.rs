//! Runs every fixture. Its `.out` file has the standard output, and its snapshot has the trace,
//! the messages and the exit status. `INSTA_GLOB_FILTER='*/08-*'` selects single cases.

use harness::ARRAYMANIP;

#[test]
fn fixtures_match_output_and_snapshots() {
    insta::glob!("../../../fixtures/arraymanip", "*/*.in", |case| {
        insta::assert_snapshot!("case", ARRAYMANIP.run_fixture(case));
    });
}

#[test]
fn help_matches_snapshot() {
    let help = ARRAYMANIP.create_sandbox().run(&["--help"], "").assert_success();
    insta::assert_snapshot!("help", help.replace(".exe", ""));
}
