//! `judge generate`.

use harness::Sandbox;

use crate::support::PROBLEMS;

#[test]
fn generated_files_match_program_and_are_never_overwritten() {
    for problem in PROBLEMS {
        let sandbox = Sandbox::new("judge");
        let generate = format!("judge generate {problem} test --cases 9");
        let compare = format!("{problem} < test/00$n.in | cmp - test/00$n.out");
        let script = format!("set -e; {generate}; for n in $(seq 9); do {compare}; done");
        sandbox.run_shell(&script).assert_success();

        let run = sandbox.run_shell(&format!("rm test/001.*; {generate}"));
        assert_eq!(run.stderr, "error: test/002.in already exists; nothing was written\n");
        assert!(!sandbox.path("test/001.in").exists());
    }
}
