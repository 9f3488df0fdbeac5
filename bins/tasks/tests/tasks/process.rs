//! The executable: which file it uses, its help, its time zone and its streams.

use harness::{Run, Sandbox, find_executable};

use crate::support::TestList;

#[test]
fn named_file_must_exist_except_for_add() {
    let sandbox = Sandbox::new("tasks");
    for command in ["", "show 1", "done 1", "rename 1 x", "export"] {
        sandbox.run_with_state(command).assert_failure_with("state: the file does not exist");
    }
    assert_eq!(sandbox.list_files(""), "");
    sandbox.run_with_state("add x").assert_success_with("note: created state\n");
    assert_eq!(
        sandbox.read_state_without_uids(),
        "# taskmgr state, format 5\nnext id 2\n\n1 pending someday 0 x\n"
    );
}

#[test]
fn state_option_after_text_accepts_existing_file_or_path() {
    let sandbox = Sandbox::new("tasks");
    sandbox.run_with_state("add x").assert_success_with("created");
    sandbox.run(&["note", "1", "try", "-d", "--not", "--state", "state"], "").assert_success();
    assert!(sandbox.read_state().ends_with(" x \"try -d --not\"\n"));
    for path in ["a.txt", "./b"] {
        sandbox.run(&["add", "x", "--state", path], "").assert_success_with(path);
    }
    assert!(
        sandbox
            .run(&["help", "add", "--state=state"], "")
            .assert_success()
            .starts_with("Add a task")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn state_option_accepts_path_that_is_not_utf_8() {
    let script = r"tasks add x --state=$'\xff' 2> /dev/null; test -f $'\xff' && test ! -e .local";
    assert_eq!(Sandbox::new("tasks").run_shell(script).assert_success(), "added 1: x\n");
}

#[test]
fn missing_directory_and_tilde_are_named() {
    for command in [&["list"][..], &["add", "x"]] {
        let run = |path| Sandbox::new("tasks").with_env("TASKS_STATE", path).run(command, "");
        run("absent/list").assert_failure_with("absent does not exist");
        run("~/list").assert_failure_with("the shell did not expand `~`");
    }
}

#[test]
fn option_overrides_variable_which_overrides_data_directory() {
    let sandbox = Sandbox::new("tasks");
    let run = |variable: &str, arguments: &[&str]| {
        let mut tasks = sandbox.command(find_executable("tasks"));
        tasks.env("TASKS_STATE", variable).env("XDG_DATA_HOME", sandbox.path(""));
        Run::from(tasks.args(arguments).output().unwrap())
    };
    run("named", &["--state", "flagged", "add", "x"]).assert_success_with("created flagged");
    assert_eq!(sandbox.list_files(""), ".flagged.history flagged");
    run("named", &["add", "x"]).assert_success_with("created named");
    assert_eq!(sandbox.list_files(""), ".flagged.history .named.history flagged named");
    run("", &["add", "x"]).assert_success();
    assert_eq!(sandbox.list_files("tasks"), ".tasks.txt.history tasks.txt");
    assert!(run("", &["--help"]).assert_success().ends_with("tasks.txt\n"));
}

#[test]
fn help_matches_snapshots() {
    let list = TestList::empty();
    for (name, command) in
        [("help", "--help"), ("edit_help", "edit 1 --help"), ("list_help", "list -h")]
    {
        insta::assert_snapshot!(name, list.run(command).assert_success());
    }
}

#[test]
fn invalid_time_zone_fails_only_commands_that_need_today() {
    let sandbox = TestList::sample().sandbox.with_env("TZ", "Europe/Nowhere");
    let failing = [
        "add x due:today",
        "add x every:1w",
        "done 1",
        "postpone 1 1d",
        "show 1",
        "ls --overdue",
        "ls --since mon",
        "ls --table",
        "export",
    ];
    for command in failing {
        sandbox.run_with_state(command).assert_failure_with("the time zone in TZ cannot be read");
    }
    for command in ["add x due:2999-01-01 every:1w", "rm 1", "ls"] {
        sandbox.run_with_state(command).assert_success();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn failed_confirmation_says_whether_change_was_saved() {
    let sandbox = TestList::sample().sandbox;
    sandbox.run_shell("tasks done 1 > /dev/full").assert_failure_with("the change was saved");
    assert!(sandbox.read_state().contains("\n1 completed:"));
    let again = sandbox.run_shell("tasks done 1 > /dev/full");
    assert!(!again.assert_failure_with("cannot write").stderr.contains("saved"));
}

#[cfg(unix)]
mod default_file {
    use std::os::unix::fs::MetadataExt;

    use harness::Sandbox;

    const DIRECTORY: &str = ".local/share/tasks";

    fn read_mode(sandbox: &Sandbox, path: &str) -> u32 {
        sandbox.path(path).metadata().unwrap().mode() & 0o777
    }

    #[test]
    fn first_save_creates_private_file() {
        for first in ["tasks add x", "echo x | tasks import"] {
            let sandbox = Sandbox::new("tasks");
            sandbox.run_shell("tasks").assert_success_with("no pending tasks\n");
            sandbox.run_shell("tasks done 1").assert_failure_with("there are no tasks yet");
            sandbox.run_shell("tasks undo").assert_failure_with("there is nothing to undo");
            sandbox.run_shell("tasks add").assert_failure_with("needs a title");
            sandbox.run_shell("tasks import < /dev/null").assert_success();
            assert_eq!(sandbox.list_files(""), "");
            sandbox.run_shell("tasks add $'\\e'").assert_failure_with("nothing was saved");
            assert_eq!(sandbox.list_files(DIRECTORY), "");

            sandbox
                .run_shell(&format!("umask 0; {first}; tasks undo; tasks add y"))
                .assert_success();
            let modes = [DIRECTORY, &format!("{DIRECTORY}/tasks.txt")]
                .map(|path| read_mode(&sandbox, path));
            assert_eq!(modes, [0o700, 0o600]);
            sandbox
                .run_shell(&format!("rm {DIRECTORY}/tasks.txt; tasks undo --force; tasks show 1"))
                .assert_success();
        }
    }

    #[test]
    fn dangling_link_is_error_until_its_directory_exists() {
        for (link, target) in [("tasks/tasks.txt", "sync/tasks.txt"), ("tasks", "sync")] {
            let sandbox = Sandbox::new("tasks");
            let link = format!(".local/share/{link}");
            sandbox
                .run_shell(&format!("mkdir -p $(dirname {link}); ln -s ~/{target} {link}"))
                .assert_success();
            for command in ["tasks", "tasks add x", "tasks done 1"] {
                sandbox
                    .run_shell(command)
                    .assert_failure_with("directory ")
                    .assert_failure_with("does not exist");
            }
            sandbox.run_shell("umask 0; mkdir sync; tasks add x").assert_success();
            assert_eq!(read_mode(&sandbox, "sync/tasks.txt"), 0o600);
        }
    }
}
