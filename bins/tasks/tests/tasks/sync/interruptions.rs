//! Kills, races and edits during a sync.

use super::machines::Machines;

/// Installs a `git` wrapper that runs `action` before or after the call whose number is `$STOP_AT`.
fn install_step_action(machines: &Machines, action: &str) {
    let step = format!(
        r#"echo >> "$HOME/steps"; if (( $(wc -l < "$HOME/steps") == STOP_AT )); then {action}; fi"#
    );
    machines.install_git_wrapper(&step, &step);
}

/// Lets `run_sync` kill a sync of machine B, which reserves ids. B then contradicts each change
/// that it was sending, which only the right base can merge. Returns whether the sync finished.
fn check_recovery(machines: &Machines, run_sync: &str, removes_clone: bool) -> bool {
    machines.set_up("a add three; a rm 2; a sync; b note 1 first; b rename 1 eins; b edit 1 pri:1; b add temporary");
    let is_finished = machines.run(run_sync).status == Some(0);
    if removes_clone {
        machines.set_up("rm -rf b/.list.sync/repository");
    }
    machines.set_up("b note 1 second; b rename 1 uno; b edit 1 pri:2; b rm 53; a add four; a sync");
    machines.assert_converges_to("1 uno 3 three 4 four");
    assert!(machines.read_file("a/list").contains(" 2 uno \"first; second\"\n"));
    machines.set_up("for _ in 1 2 3 4 5; do b undo; done");
    machines.assert_converges_to("1 eins 3 three 4 four");
    is_finished
}

#[test]
fn kill_around_any_git_call_converges_with_later_edits() {
    for step in 1.. {
        let machines = Machines::new();
        install_step_action(&machines, "kill -KILL $PPID; exit 1");
        // Steps come in pairs, before and after a call, so each state is tried with both choices.
        if check_recovery(
            &machines,
            &format!("STOP_AT={step} PATH=$HOME/bin:$PATH b sync"),
            step % 2 == 0,
        ) {
            assert!(step > 20, "{step}");
            break;
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn kill_in_any_save_converges_with_later_edits() {
    for call in ["?rename,?renameat", "renameat2", "fsync", "?unlink,?unlinkat", "write"] {
        for number in 1.. {
            let sync = format!(
                "strace -o /dev/null -e 'inject={call}:signal=KILL:when={number}' tasks --state b/list sync"
            );
            if check_recovery(&Machines::new(), &sync, number % 2 == 0) {
                assert!(number > 2, "{call}");
                break;
            }
        }
    }
}

#[test]
fn addition_during_push_is_kept() {
    for setup in [":", "sed -i.old /^synced/d b/list"] {
        let machines = Machines::new();
        let add = r#"[[ " $* " != *" push "* ]] || (cd; tasks --state b/list add three >&2)"#;
        machines.install_git_wrapper(add, "");
        machines
            .set_up(&format!("{setup}; b note 1 first; PATH=$HOME/bin:$PATH b sync; b add four"));
        machines.assert_converges_to("1 one 2 two 53 three 54 four");
    }
}

#[test]
fn remote_that_moves_at_any_git_call_is_merged() {
    for step in (1..30).step_by(2) {
        let machines = Machines::new();
        install_step_action(&machines, "(cd; tasks --state b/list sync > /dev/null < /dev/null)");
        machines.set_up("a note 1 first; b add three");
        machines.set_up(&format!("STOP_AT={step} PATH=$HOME/bin:$PATH a sync; git -C remote show HEAD:list | grep -q first"));
        machines.assert_converges_to("1 one 2 two 53 three");
    }
}

#[test]
fn external_edit_during_sync_is_kept() {
    for step in (1..30).step_by(2) {
        let machines = Machines::new();
        install_step_action(&machines, r#"echo '9 pending someday 0 nine' >> "$HOME/a/list""#);
        machines.set_up("a note 1 first; b note 2 second; b sync");
        machines.set_up(&format!("STOP_AT={step} PATH=$HOME/bin:$PATH a sync || :; (( $(wc -l < steps) >= {step} )) || echo '9 pending someday 0 nine' >> a/list"));
        machines.assert_converges_to("1 one 2 two 9 nine");
    }
}

#[test]
fn simultaneous_syncs_both_succeed() {
    let machines = Machines::new();
    machines.set_up(
        "for n in 1 2 3 4 5; do a note 1 a$n; b note 2 b$n; a sync & b sync; wait $!; done",
    );
    machines.assert_converges_to("1 one 2 two");
    let output = machines.run("a show 1 2").assert_success();
    assert!(
        output.contains("a1; a2; a3; a4; a5") && output.contains("b1; b2; b3; b4; b5"),
        "{output}"
    );
}
