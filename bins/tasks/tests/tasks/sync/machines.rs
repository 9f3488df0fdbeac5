//! Several machines' lists and their remote, in one sandbox.

use std::fs;

use harness::{Run, Sandbox};

/// Defines `a`, `b` and `c`, which run `tasks` on each machine's list; `titles`, which prints the
/// ids and titles in a list; and `reject_pushes`, which installs a hook in a repository.
const PRELUDE: &str = r#"set -e; export GIT_CONFIG_NOSYSTEM=1 LC_ALL=C
    a() { tasks --state a/list "$@"; }; b() { tasks --state b/list "$@"; }; c() { tasks --state c/list "$@"; }
    git_as_user() { git -c user.name=user -c user.email=user@example.com "$@"; }
    titles() { tasks --state $1/list --all | tail -n +2 | cut -f 1,5 | sort -n | xargs; }
    reject_pushes() { mkdir -p $1/hooks; ln -s /usr/bin/false $1/hooks/pre-receive; }
"#;

pub(super) struct Machines(pub(super) Sandbox);

impl Machines {
    /// Creates an empty remote, and no list.
    pub(super) fn empty() -> Self {
        let machines = Self(Sandbox::new("tasks"));
        machines.set_up("mkdir a b c; git init -q --bare -b trunk remote");
        machines
    }

    /// Runs `script` on machine A, and syncs A and then B. A has the 50 ids after its tasks' ids.
    pub(super) fn with_list(script: &str) -> Self {
        let machines = Self::empty();
        machines.set_up(&format!("{script}; a sync remote; b sync remote"));
        machines
    }

    /// Creates two synced lists with the tasks `one` and `two`.
    pub(super) fn new() -> Self {
        Self::with_list("a add one; a add two")
    }

    pub(super) fn run(&self, script: &str) -> Run {
        self.0.run_shell(&format!("{PRELUDE}{script}"))
    }

    #[track_caller]
    pub(super) fn set_up(&self, script: &str) {
        self.run(script).assert_success_with("");
    }

    /// Runs `script`, and returns its standard output without the last line break.
    #[track_caller]
    pub(super) fn capture(&self, script: &str) -> String {
        self.run(script).assert_success_with("").stdout.trim_end().into()
    }

    pub(super) fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path(name)).unwrap()
    }

    /// Commits the result of `script` to the remote, from a working tree.
    #[track_caller]
    pub(super) fn change_remote(&self, script: &str) {
        self.set_up(&format!("rm -rf tree; git clone -q remote tree; cd tree; {script}; git add -A; git_as_user commit -qm change; git push -q"));
    }

    /// Syncs both machines, and asserts that they have the same file with the `expected` tasks.
    #[track_caller]
    pub(super) fn assert_converges_to(&self, expected: &str) {
        self.set_up("a sync; b sync; a sync; git -C remote show HEAD:list > remote.txt");
        for name in ["a/list", "b/list"] {
            let text = self.read_file(name);
            let unsynced: String =
                text.split_inclusive('\n').filter(|line| !line.starts_with("synced ")).collect();
            assert_eq!(unsynced, self.read_file("remote.txt"));
        }
        assert_eq!(self.run("titles a").assert_success().trim_end(), expected);
    }

    /// Installs `bin/git`, a wrapper that runs the shell commands `before` and `after` each call.
    pub(super) fn install_git_wrapper(&self, before: &str, after: &str) {
        let wrapper = format!(
            "#!/bin/bash\nPATH=${{PATH#*:}}\n{before}\ngit \"$@\"; status=$?\n{after}\nexit $status"
        );
        fs::write(self.0.path("wrapper"), wrapper).unwrap();
        self.set_up("mkdir bin; install -m 755 wrapper bin/git");
    }
}
