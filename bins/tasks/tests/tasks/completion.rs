//! Shell completion.

use crate::support::TestList;

/// Returns what bash's script offers for the last of `words`, which are split as bash splits them.
fn complete_in_bash(words: &str) -> String {
    let script = format!(
        "source <(tasks completions bash); unset TASKS_STATE; cp state 'my list'
         COMP_WORDS=(tasks {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
         _clap_complete_tasks tasks \"${{COMP_WORDS[-1]}}\"
         printf '%s\\n' \"${{COMPREPLY[@]}}\" | grep -v '^-' | xargs"
    );
    TestList::sample().sandbox.run_shell(&script).assert_success().trim_end().to_owned()
}

fn complete_in_fish(words: &str) -> String {
    let script = format!("mv state \"bob's.txt\"; TASKS_COMPLETE=fish tasks -- tasks {words}");
    TestList::sample().sandbox.run_shell(&script).assert_success()
}

#[test]
fn bash_offers_commands_ids_dates_and_paths() {
    let cases = [
        ("reo", "reopen"),
        ("--state state done ''", "6 5 7 3 2 1"),
        ("--state = state reopen ''", "4"),
        (r#"--state '~/"my list"' edit 7"#, "7"),
        ("--state absent done ''", ""),
        ("add x --due to", "today tomorrow"),
        ("add x due : to", "today tomorrow"),
        ("add ''", ""),
        ("import st", "state"),
        ("--state st", "state"),
    ];
    for (words, expected) in cases {
        assert_eq!(complete_in_bash(words), expected, "{words}");
    }
}

#[test]
fn fish_gets_titles_from_unquoted_path() {
    assert_eq!(complete_in_fish("--state \"bob's.txt\" rm 2"), "2\tRenew my passport\n");
}

#[test]
fn fish_completes_date_attribute() {
    assert_eq!(complete_in_fish("add x due:to"), "due:today\ndue:tomorrow\n");
}

#[test]
fn completion_variable_does_not_swallow_command() {
    for value in ["0", "bash"] {
        let sandbox = TestList::sample().sandbox.with_env("TASKS_COMPLETE", value);
        assert_eq!(sandbox.run(&["add", "x"], "").assert_success(), "added 20: x\n");
    }
}
