//! Unknown commands, and the commands that take no task.

use insta::assert_snapshot;

use crate::support::reject;
#[cfg(unix)]
use crate::support::{TestList, list_suggestions};

#[test]
fn misspelled_command_suggests_nearest() {
    assert_snapshot!(reject("dnoe 1"), @"
    error: `dnoe` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks done 1`?
    [status 2]
    ");
}

#[test]
fn misspelled_command_hides_credentials() {
    assert_snapshot!(reject("snyc https://me:secret@example.org/a.git"), @"
    error: `snyc` is not a command
    note: `tasks --help` lists the commands
    [status 2]
    ");
}

#[test]
fn unknown_command_after_id_is_rejected() {
    assert_snapshot!(reject("2 start"), @"
    error: `start` is not a command
    note: `tasks --help` lists the commands
    [status 2]
    ");
}

#[test]
fn attribute_without_command_suggests_edit() {
    assert_snapshot!(reject("2 due:fri"), @"
    error: a command is missing after the ids
    note: did you mean `tasks edit 2 due:fri`?
    [status 2]
    ");
}

#[test]
fn text_without_command_suggests_list_and_add() {
    assert_snapshot!(reject("Buy bread"), @"
    error: `Buy` is not a command
    note: `tasks --help` lists the commands
    note: to search, type `tasks list Buy bread`
    note: to add a task, type `tasks add Buy bread`
    [status 2]
    ");
}

#[test]
fn filter_before_list_suggests_reordering() {
    assert_snapshot!(reject("milk list"), @"
    error: `milk` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks list milk`?
    [status 2]
    ");
}

#[test]
fn todo_txt_command_suggests_equivalent() {
    assert_snapshot!(reject("pri 2 A"), @"
    error: `pri` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks edit 2 pri:A`?
    [status 2]
    ");
}

#[test]
fn completions_rejects_powershell() {
    assert_snapshot!(reject("completions powershell"), @"
    error: invalid value 'powershell' for '<SHELL>'
      [possible values: bash, elvish, fish, zsh]

    For more information, try '--help'.
    [status 2]
    ");
}

#[test]
fn sync_requires_remote() {
    assert_snapshot!(reject("sync"), @"
    error: the list has no remote URL
    note: the first `tasks sync` needs a git repository's URL
    [status 1]
    ");
}

#[cfg(unix)]
#[test]
fn suggestion_runs_in_shell_on_same_list() {
    for title in [r#"Bob's "$HOME" \n `date` ! * ; # é due:fri"#, "@phone\t100% -x due:fri"] {
        let sandbox = TestList::empty().sandbox;
        let run = sandbox.run(&["--state", "my list", "add", title], "");
        sandbox
            .run_shell(list_suggestions(&run.stderr).last().unwrap())
            .assert_success_with("created my list");
        assert!(
            std::fs::read_to_string(sandbox.path("my list"))
                .unwrap()
                .contains(&line_syntax::quote_argument(title))
        );
    }
}

#[test]
fn report_name_suggests_list_option() {
    assert_snapshot!(reject("overdue"), @"
    error: `overdue` is not a command
    note: `tasks --help` lists the commands
    note: did you mean `tasks list --overdue`?
    [status 2]
    ");
}
