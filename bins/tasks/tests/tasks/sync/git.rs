//! How `sync` uses git.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::machines::Machines;

/// Makes `ssh://localhost/PATH` run the remote's command here, with no connection. Each use appends
/// a line to `connections`, and runs `$ON_CONNECT`.
const FAKE_SSH: &str = r#"export GIT_SSH_VARIANT=simple GIT_SSH_COMMAND='connect() { echo >> ~/connections; eval "$ON_CONNECT"; sh -c "$2"; }; connect'"#;

#[test]
fn later_sync_opens_one_connection_to_fetch_and_one_to_push() {
    let machines = Machines::new();
    let count_connections = |script: &str| {
        machines.set_up(&format!("{FAKE_SSH}; : > connections; {script}"));
        machines.read_file("connections").len()
    };
    count_connections("a sync ssh://localhost$PWD/remote");
    assert_eq!(count_connections("a sync"), 1);
    assert_eq!(count_connections("b rm 1; b sync; a sync"), 1);
    assert_eq!(
        count_connections("git -C remote branch other; b note 2 x; b sync; a add three; a sync"),
        2
    );
    assert_eq!(count_connections("reject_pushes remote; a add four; a sync || :"), 2);
}

#[test]
fn message_from_git_is_shown_before_it_finishes() {
    let machines = Machines::new();
    // Each connection continues only after its own message has reached the file.
    let wait_for_message =
        "code=code-$(wc -l < ~/connections | xargs)-end; printf \"enter $code\" >&2
        until grep -q $code ~/stderr; do sleep 0.01; done";
    let sync = "a add three; a sync ssh://localhost$PWD/remote 2> stderr";
    machines.set_up(&format!("{FAKE_SSH}; export ON_CONNECT='{wait_for_message}'; {sync}"));
    assert_eq!(machines.read_file("stderr"), "enter code-1-endenter code-2-end");
}

#[test]
fn sync_says_that_another_holds_lock() {
    let machines = Machines::new();
    let lock = File::open(machines.0.path("a/.list.sync/lock")).unwrap();
    lock.lock().unwrap();
    let mut command = machines.0.command(harness::find_executable("tasks"));
    command.args(["--state", "a/list", "sync"]).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let line = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(line, "note: waiting for another sync to release its lock");
    drop(lock);
    assert!(child.wait().unwrap().success());
}

#[test]
fn pathspec_variables_do_not_affect_sync() {
    for kind in ["LITERAL", "GLOB", "NOGLOB", "ICASE"] {
        let machines = Machines::new();
        machines.set_up("b add three; b sync");
        machines.change_remote("rm list; echo mine > readme");
        let titles =
            machines.capture(&format!("GIT_{kind}_PATHSPECS=1 a sync > /dev/null; titles a"));
        assert_eq!(titles, "1 one 2 two 53 three");
    }
}

#[test]
fn relative_url_without_suffix_works_from_any_directory() {
    let machines = Machines::new();
    machines.set_up(
        "mv remote other.git; a sync other; cd a; tasks --state list rm 1; tasks --state list sync",
    );
    assert_eq!(machines.capture("b sync other > /dev/null; titles b"), "2 two");
}

#[test]
fn old_or_rejected_url_leaves_no_credential_on_disk() {
    let machines = Machines::new();
    let find_password = "! grep -r hunter2 a";
    machines.set_up(&format!(
        "{FAKE_SSH}; url=ssh://me:hunter2@localhost$PWD; a sync $url/remote; grep -rq hunter2 a; a sync remote; {find_password}"
    ));
    machines.set_up(&format!(
        "{FAKE_SSH}; git init -q --bare wrong; reject_pushes wrong; a sync ssh://me:hunter2@localhost$PWD/wrong && false; {find_password}"
    ));
}

#[test]
fn remote_without_default_branch_is_error_that_lists_branches() {
    let machines = Machines::new();
    machines
        .set_up("git -C remote branch other; git -C remote symbolic-ref HEAD refs/heads/absent");
    for script in ["a sync", "c sync remote"] {
        machines.run(script).assert_failure_with("its branches are `other`, `trunk`");
    }
}

#[test]
fn sync_follows_new_default_branch() {
    let machines = Machines::new();
    machines.set_up("git -C remote branch -m trunk other; a rm 1");
    machines.assert_converges_to("2 two");
}

#[test]
fn first_sync_creates_private_list_and_ignored_repository() {
    let run = Machines::new()
        .run("git init -q b; git -C b status --short; ls -ld b/list b/.list.sync | cut -c 1-10");
    assert_eq!(run.assert_success_with("").stdout, "?? list\ndrwx------\n-rw-------\n");
}

#[test]
fn failure_names_cause_and_loses_nothing() {
    let machines = Machines::new();
    machines.set_up("a add three; cp a/list before");
    machines
        .run("mv remote away; trap 'mv away remote' EXIT; a sync")
        .assert_failure_with("`git fetch` failed");
    machines
        .run("program=$(command -v tasks); PATH=/nonexistent $program --state a/list sync")
        .assert_failure_with("cannot run git");
    machines.run("a sync mistyped").assert_failure_with("mistyped");
    machines.change_remote("echo oops >> list");
    machines
        .run("a sync")
        .assert_failure_with("list in the remote: line 6: the line does not start with a task id");
    machines.set_up("cmp before a/list");
    machines.change_remote("git revert -n HEAD");
    machines.assert_converges_to("1 one 2 two 3 three");
}

#[test]
fn rejected_push_is_error_and_next_sync_completes() {
    let machines = Machines::new();
    machines.set_up("a add three; reject_pushes remote");
    machines.run("a sync").assert_failure_with("pre-receive hook declined");
    machines.set_up("rm remote/hooks/pre-receive");
    machines.assert_converges_to("1 one 2 two 3 three");
}

#[test]
fn url_is_never_option_and_credentials_are_never_printed() {
    let machines = Machines::new();
    machines.run("a sync -- '--upload-pack=touch injected'").assert_failure_with("failed");
    assert!(!machines.0.path("injected").exists());
    let run = machines.run("a sync file://me:hunter2@localhost/absent");
    assert!(!run.assert_failure_with("failed").stderr.contains("hunter2"));
    // This `ssh` is a script that echoes its arguments, and opens no connection.
    let run = machines.run("GIT_SSH_COMMAND='echo >&2' a sync ssh://me:hunter2@localhost/absent");
    assert!(!run.assert_failure_with("***").stderr.contains("hunter2"));
}

#[test]
fn git_configuration_does_not_affect_sync() {
    let machines = Machines::new();
    let settings = [
        "user.useConfigOnly true",
        "core.autocrlf true",
        "commit.gpgSign true",
        "push.gpgSign true",
        "gpg.program false",
    ];
    machines.set_up(&settings.map(|setting| format!("git config --global {setting}")).join("; "));
    machines.set_up("git init -q other; export GIT_DIR=$PWD/other/.git; rm -r a/.list.sync; a add three; a sync remote; b sync");
    machines.assert_converges_to("1 one 2 two 53 three");
    assert_eq!(
        machines.run("git -C other count-objects").assert_success(),
        "0 objects, 0 kilobytes\n"
    );
}
