//! The permissions of a state file and its history, before and after a save.

use std::{fs, os::unix::fs::MetadataExt};

use harness::{PLANNER, Run, Sandbox, find_executable};

/// Reads the mode, the owner and the group of the file `name`.
fn read_access(sandbox: &Sandbox, name: &str) -> (u32, u32, u32) {
    let metadata = sandbox.path(name).metadata().unwrap();
    (metadata.mode() & 0o7777, metadata.uid(), metadata.gid())
}

/// Runs planner as a user with a strict umask. `groups` are options of `setpriv`.
fn run_as_user(sandbox: &Sandbox, user: u32, groups: &str, arguments: &str) -> Run {
    fs::copy(find_executable("planner"), sandbox.path("planner")).unwrap();
    let setpriv = format!("setpriv --reuid {user} {groups}");
    sandbox.run_shell(&format!("umask 077; {setpriv} ./planner --state team/state {arguments}"))
}

/// Runs planner as `user`, who has a private group and is also a member of group 2000.
fn run_as_member(sandbox: &Sandbox, user: u32, arguments: &str) -> Run {
    run_as_user(sandbox, user, &format!("--regid {user} --groups 2000"), arguments)
}

/// Creates a list that group 2000 shares, and that its members 1001 and 1002 have each saved.
fn create_shared_list() -> Sandbox {
    let sandbox = PLANNER.create_sandbox();
    sandbox.write_state(PLANNER.format_state_file(0));
    let script =
        "chmod 755 .; install -d -m 770 -g 2000 team; install -m 660 -o 1001 -g 2000 state team";
    sandbox.run_shell(script).assert_success();
    for user in [1001, 1002, 1001] {
        run_as_member(&sandbox, user, "add 4").assert_success();
    }
    sandbox
}

#[test]
fn save_follows_symbolic_link() {
    let sandbox = PLANNER.create_sandbox();
    sandbox
        .run_shell("mkdir real; ln -s real/file state; with_state 3 -1 5; with_state add 4; with_state add 4; with_state --undo")
        .assert_success_with("undone");
    assert!(sandbox.path("state").is_symlink());
    assert_eq!(sandbox.read_state(), PLANNER.format_state_file(1));
    assert_eq!(
        [sandbox.list_files(""), sandbox.list_files("real")],
        ["real state", ".file.history file"]
    );
}

#[test]
fn copies_are_no_more_readable_than_list() {
    for mode in [0o600, 0o640] {
        let sandbox = PLANNER.create_sandbox();
        sandbox.write_state("# planner state, format 1\n1\n");
        sandbox
            .run_shell(&format!("umask 0; chmod {mode:o} state; with_state add 4"))
            .assert_success_with("format 2");
        let names = ["state", "state.format-1", ".state.history/1.done", ".state.history/2.done"];
        assert_eq!(names.map(|name| read_access(&sandbox, name).0), [mode, mode, 0o600, 0o600]);
    }
}

#[test]
fn versions_are_readable_only_by_writers_of_list() {
    for (umask, list_mode, version_mode) in [("022", 0o644, 0o600), ("002", 0o664, 0o660)] {
        let sandbox = PLANNER.create_sandbox();
        // Neither emptying the file nor restoring it takes the narrower mode of a version.
        let script = "with_state 1; with_state --undo; with_state --redo; rm state; with_state --undo --force";
        sandbox.run_shell(&format!("umask {umask}; {script}")).assert_success_with("undone");
        let modes = ["state", ".state.history/2.done"].map(|name| read_access(&sandbox, name).0);
        assert_eq!(modes, [list_mode, version_mode]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn save_preserves_user_extended_attributes() {
    let sandbox = PLANNER.create_initialized_sandbox();
    xattr::set(sandbox.path("state"), "user.xdg.tags", b"home").unwrap();
    sandbox.run_shell("with_state add 4; with_state --undo").assert_success_with("undone");
    assert_eq!(xattr::get(sandbox.path("state"), "user.xdg.tags").unwrap().unwrap(), b"home");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs root"]
fn owner_outside_group_keeps_access_when_member_saves() {
    let sandbox = PLANNER.create_sandbox();
    sandbox.write_state(PLANNER.format_state_file(0));
    let script = "chmod 755 .; install -d -m 777 team; install -m 660 -o 1001 -g 2000 state team";
    sandbox.run_shell(script).assert_success();
    run_as_member(&sandbox, 1002, "add 4").assert_success();
    let run_as_non_member =
        |user| run_as_user(&sandbox, user, "--regid 100 --clear-groups", "count dropped");
    assert_eq!(run_as_non_member(1001).assert_success(), "1\n");
    run_as_non_member(1003).assert_failure_with("Permission denied");
}

#[test]
fn symbolic_link_as_history_directory_is_rejected() {
    let sandbox = PLANNER.create_sandbox();
    sandbox
        .run_shell("mkdir -m 700 private; ln -s private .state.history; with_state 1")
        .assert_failure_with("not a directory");
    assert_eq!((read_access(&sandbox, "private").0, &*sandbox.list_files("private")), (0o700, ""));
}

#[test]
fn versions_narrow_with_list_and_never_widen() {
    let sandbox = PLANNER.create_sandbox();
    sandbox
        .run_shell("umask 022; with_state 4711; with_state drop 0; with_state add 1; with_state --undo; chmod 600 state")
        .assert_success_with("undone");
    for script in ["with_state --undo", "chmod 644 state; with_state --redo"] {
        sandbox.run_shell(script).assert_success_with("done");
        assert_eq!(
            sandbox.run_shell("find .state.history -name '*done' ! -perm 600").assert_success(),
            ""
        );
    }
}

#[test]
fn save_keeps_restricted_history_directory() {
    let sandbox = PLANNER.create_initialized_sandbox();
    sandbox.run_shell("chmod 700 .state.history; with_state add 4").assert_success();
    assert_eq!(read_access(&sandbox, ".state.history").0, 0o700);
}

#[test]
fn deleted_private_list_is_restored_as_private() {
    for in_between in [":", "with_state 2; with_state --undo"] {
        let sandbox = PLANNER.create_sandbox();
        let script = format!(
            "umask 077; with_state 1; umask 022; rm state; {in_between}; with_state --undo --force"
        );
        sandbox.run_shell(&script).assert_success_with("something else");
        assert_eq!(read_access(&sandbox, "state").0, 0o600);
    }
}

#[cfg(target_os = "linux")]
const ACL: &str = "system.posix_acl_access";

/// Encodes `user::rw-,user:GUEST:rw-,group::---,mask::rw-,other::---` as the kernel stores it.
#[cfg(target_os = "linux")]
fn encode_acl_with_user(guest: u32) -> Vec<u8> {
    let entries = [(1, 6, !0), (2, 6, guest), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    let words =
        entries.into_iter().flat_map(|(tag, rights, id): (u32, u32, u32)| [tag | rights << 16, id]);
    [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn save_preserves_acl_and_adds_none() {
    let acl = encode_acl_with_user(1234);
    let sandbox = PLANNER.create_initialized_sandbox();
    xattr::set(sandbox.path("state"), ACL, &acl).unwrap();
    sandbox.run_with_state(PLANNER.change).assert_success();
    for name in ["state", ".state.history/4.done"] {
        assert_eq!(xattr::get(sandbox.path(name), ACL).unwrap().as_ref(), Some(&acl));
    }

    let sandbox = PLANNER.create_initialized_sandbox();
    xattr::set(sandbox.path(""), "system.posix_acl_default", &acl).unwrap();
    sandbox.run_with_state(PLANNER.change).assert_success();
    assert_eq!(xattr::get(sandbox.path("state"), ACL).unwrap(), None);
}

#[test]
#[ignore = "needs root"]
fn group_can_share_initially_private_list() {
    let sandbox = PLANNER.create_sandbox();
    sandbox.run_shell("chmod 755 .; install -d -m 700 -o 1001 team").assert_success();
    let member = |user, arguments| run_as_member(&sandbox, user, arguments);
    member(1001, "3 -1 5").assert_success();
    sandbox
        .run_shell("chgrp 2000 team team/state; chmod 770 team; chmod 660 team/state")
        .assert_success();

    // The history directory keeps its permissions until its owner changes them.
    member(1002, "add 4").assert_success_with("cannot be undone");
    assert_eq!(read_access(&sandbox, "team/state"), (0o660, 1002, 2000));
    sandbox
        .run_shell("chgrp 2000 team/.state.history; chmod 775 team/.state.history")
        .assert_success();
    member(1001, "add 4").assert_success();
    member(1002, "add 4").assert_success();
    member(1001, "--undo").assert_success_with("undone");
    sandbox.run_shell("planner --state team/state add 4").assert_success();
    assert_eq!(read_access(&sandbox, "team/state"), (0o660, 1001, 2000));

    run_as_user(&sandbox, 1001, "--regid 1001 --clear-groups", "add 4")
        .assert_failure_with("only a member of group 2000")
        .assert_failure_with("nothing was saved");
    assert_eq!(
        fs::read_to_string(sandbox.path("team/state")).unwrap(),
        PLANNER.format_state_file(3)
    );
}

#[test]
#[ignore = "needs root"]
fn read_only_list_allows_queries_and_rejects_changes() {
    let sandbox = PLANNER.create_sandbox();
    sandbox.write_state(PLANNER.format_state_file(0));
    sandbox
        .run_shell("chmod 755 .; install -d -m 555 -o 1001 team; install -m 444 -o 1001 state team")
        .assert_success();
    assert_eq!(
        run_as_user(&sandbox, 1001, "--regid 1001 --clear-groups", "count dropped")
            .assert_success(),
        "1\n"
    );
    run_as_user(&sandbox, 1001, "--regid 1001 --clear-groups", "add 4")
        .assert_failure_with("Permission denied");
    assert_eq!(sandbox.list_files("team"), "state");
    sandbox.run_shell("chmod 755 team").assert_success();
    run_as_user(&sandbox, 1001, "--regid 1001 --clear-groups", "add 4")
        .assert_failure_with("for writing: Permission denied");
}

#[test]
#[ignore = "needs root"]
fn group_member_can_undo_other_members_changes() {
    let sandbox = create_shared_list();
    for _ in 0..3 {
        run_as_member(&sandbox, 1002, "--undo").assert_success_with("undone");
    }
}

#[test]
#[ignore = "needs root"]
fn former_member_cannot_read_any_version() {
    let sandbox = create_shared_list();
    sandbox.run_shell("chmod 600 team/state").assert_success();
    run_as_member(&sandbox, 1001, "add 4").assert_success();
    let find = "find team/.state.history -name '*done' -readable";
    assert_eq!(
        sandbox
            .run_shell(&format!("setpriv --reuid 1002 --regid 2000 --clear-groups {find}"))
            .assert_success(),
        ""
    );
    run_as_member(&sandbox, 1001, "--undo").assert_success_with("undone");
}

#[test]
#[ignore = "needs root"]
fn save_needs_search_permission_on_history_directory() {
    let sandbox = create_shared_list();
    sandbox.run_shell("chmod 711 team/.state.history").assert_success();
    run_as_member(&sandbox, 1002, "add 4").assert_success_with("cannot be undone");
    sandbox.run_shell("chmod 700 team/.state.history").assert_success();
    run_as_member(&sandbox, 1002, "add 4")
        .assert_failure_with("team/.state.history: Permission denied");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs root"]
fn owner_keeps_access_when_acl_user_saves() {
    let sandbox = PLANNER.create_sandbox();
    let user =
        |user, arguments| run_as_user(&sandbox, user, "--regid 100 --clear-groups", arguments);
    sandbox.run_shell("chmod 755 .; install -d -m 777 team").assert_success();
    user(1001, "3 -1 5").assert_success();
    xattr::set(sandbox.path("team/state"), ACL, &encode_acl_with_user(1002)).unwrap();
    for id in [1002, 1001, 1002] {
        user(id, "add 4").assert_success();
    }
    user(1001, "--undo").assert_success_with("undone");
    user(1003, "show").assert_failure_with("Permission denied");
}
