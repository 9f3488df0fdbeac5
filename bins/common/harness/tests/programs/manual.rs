//! Checks the help and the examples in the documentation.

use harness::{Sandbox, TOOLS};

#[test]
fn version_flag_prints_version() {
    for tool in TOOLS {
        let sandbox = tool.create_sandbox();

        let version = format!("{} {}\n", tool.name, env!("CARGO_PKG_VERSION"));
        assert_eq!(sandbox.run(&["--version"], "").assert_success(), version);
    }
}

#[test]
fn help_command_prints_grammar_or_one_command() {
    for tool in TOOLS {
        let sandbox = tool.create_sandbox();
        let help = sandbox.run(&["--help"], "").assert_success();
        let grammar = &help[help.find("The first line").unwrap()..help.find("\nExample").unwrap()];
        assert_eq!(sandbox.run_with_state("help").assert_success(), grammar);

        let keyword = tool.change.split(' ').next().unwrap();
        let one = sandbox.run_with_state(&format!("HELP {keyword}")).assert_success();
        let commands: Vec<_> = one.lines().filter_map(|line| line.strip_prefix("  ")).collect();
        assert!(commands.len() == 1 && commands[0].starts_with(keyword), "{one}");
        sandbox.run_with_state("help me").assert_failure_with("unknown command `me`");
        assert_eq!(sandbox.list_files(""), "");
    }
}

#[test]
fn usage_error_exits_2() {
    let wrong = [
        "--trcae",
        "--state",
        "--undo",
        "show",
        "-1,2",
        "--state state --bogus",
        "--state state -x",
        "--state state --undo show",
        "--state state --undo --redo",
        "--state state --redo --force",
        "--state state --force",
        "--state state --force show",
        "--redo",
        "--state state --file script show",
        "--state state --file script --undo",
    ];
    for tool in TOOLS {
        for arguments in wrong {
            let run = tool.create_sandbox().run(&arguments.split(' ').collect::<Vec<_>>(), "");
            assert_eq!((run.status, &*run.stdout), (Some(2), ""), "{arguments}");
            assert!(run.stderr.starts_with("error: "), "{run:?}");
        }
    }
}

#[test]
fn suggests_keyword_within_edit_distance() {
    let suggestion = |word| {
        let run = Sandbox::new("taskmgr").run(&[], word);
        let rest =
            run.assert_failure_with("unknown command").stderr.split_once("did you mean `")?.1;
        rest.split([' ', '`']).next().map(str::to_owned)
    };
    for (word, expected) in [
        ("ad", "ADD"),
        ("remvoe", "REMOVE"),
        ("pending", "GET_PENDING"),
        ("retreive_du", "RETRIEVE_DUE"),
    ] {
        assert_eq!(suggestion(word).as_deref(), Some(expected));
    }
    for word in ["redo", "list", "ls", "set", "done", "undo", "move", "rename", "mark"] {
        assert_eq!(suggestion(word), None, "{word}");
    }
}

#[test]
fn program_without_input_header_runs() {
    let sandbox = Sandbox::new("total");
    assert_eq!(sandbox.run(&[], "add 3\nadd 4\n").assert_success(), "7\n");
    sandbox.run(&[], "1\nadd 3\n").assert_failure_with("line 1: expected a command");
    assert_eq!(
        sandbox.run_with_state("add 3").assert_success()
            + &sandbox.run_script("add 4").assert_success(),
        "7\n"
    );
    assert_eq!(sandbox.read_state(), "# total state, format 2\n7\n");
}

#[cfg(unix)]
#[test]
fn help_example_runs() {
    for (tool, answer) in
        TOOLS.iter().zip(["1\n3 5\n", "\tpending\tCall Bob\t\n", "[5, 1]\n[4, 5, 1, 2, 3]\n"])
    {
        let sandbox = tool.create_sandbox();
        let help = sandbox.run(&["--help"], "").assert_success();
        assert!(sandbox.run_shell(help.lines().last().unwrap()).assert_success().contains(answer));
    }
}

#[cfg(unix)]
#[test]
fn console_blocks_in_docs_match_output() {
    use std::fs;

    use harness::get_repository_path;

    let docs =
        fs::read_dir(get_repository_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([get_repository_path("README.md")])
        .map(|page| fs::read_to_string(page).unwrap());
    let pages: String = pages.collect();
    let blocks = pages.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    assert!(blocks.clone().count() > 5);
    for block in blocks {
        let sandbox = Sandbox::new("planner");
        std::os::unix::fs::symlink(get_repository_path("fixtures"), sandbox.path("fixtures"))
            .unwrap();
        let (commands, expected): (Vec<_>, Vec<_>) =
            block.lines().partition(|line| line.starts_with("$ "));
        let script: Vec<_> = commands
            .iter()
            .map(|line| match line[2..].split_once("cargo run -q -p ") {
                Some((pipe, command)) => pipe.to_owned() + &command.replacen(" -- ", " ", 1),
                None => line[2..].to_owned(),
            })
            .collect();
        let output = sandbox.capture_screen(&format!("export NO_COLOR=1\n{}", script.join("\n")));
        // The date that a word such as `today` stands for depends on the day.
        let undated = |line: &str| match line.split_once("(due ") {
            Some((start, rest)) if block.contains("due:today") => {
                [start, &rest["Mon 2027-01-04".len()..]].concat()
            }
            _ => line.to_owned(),
        };
        assert!(
            output.lines().map(undated).eq(expected.into_iter().map(undated)),
            "{block}\n{output}"
        );
    }
}
