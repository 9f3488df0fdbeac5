//! The `--state` option of all three programs.

use std::fs;

use harness::{ARRAYMANIP, PLANNER, TASKMGR, TOOLS, Tool};

#[test]
fn format_2_round_trips() {
    // The second command of each pair reverts the first.
    let inverse_commands =
        [["Drop 0", "Change 0 4"], ["MARK_COMPLETED 1", "REOPEN 1"], ["exchange 0", "exchange 3"]];
    for (tool, [command, inverse]) in TOOLS.iter().zip(inverse_commands) {
        let (sandbox, text) = (tool.create_sandbox(), tool.read_saved_fixture("format-2.txt"));
        sandbox.write_state(&text);
        assert_eq!(
            sandbox.run_with_state(tool.show).assert_success(),
            tool.read_saved_fixture("format-2.out")
        );
        sandbox.run_with_state(command).assert_success();
        let text = text.replace("format 2", &format!("format {}", tool.format));
        let changed =
            sandbox.read_state().lines().zip(text.lines()).filter(|(new, old)| new != old).count();
        assert_eq!(changed, 1);
        sandbox.run_with_state(inverse).assert_success();
        assert_eq!(sandbox.read_state(), text);
    }
}

#[test]
fn formats_3_to_5_round_trip() {
    for name in ["format-3", "format-4", "format-5"] {
        let (sandbox, text) =
            (TASKMGR.create_sandbox(), TASKMGR.read_saved_fixture(&format!("{name}.txt")));
        sandbox.write_state(&text);
        let expected = TASKMGR.read_saved_fixture(&format!("{name}.out"));
        assert_eq!(sandbox.run_with_state(TASKMGR.show).assert_success(), expected);
        for priority in [7, 0] {
            let script = [2, 3, 5, 6].map(|id| format!("MODIFY {id} priority {priority}\n"));
            sandbox.run_script(script.concat()).assert_success();
            assert_eq!(
                sandbox.read_state() == text.replace(&name.replace('-', " "), "format 5"),
                priority == 0
            );
        }
    }
}

#[test]
fn queries_and_rejected_commands_do_not_rewrite_file() {
    for tool @ Tool { query: (query, answer), rejected: (rejected, reason), .. } in TOOLS {
        let (sandbox, irregular) =
            (tool.create_sandbox(), tool.format_state_file(1).replace(' ', "  "));
        sandbox.write_state(&irregular);
        assert_eq!(sandbox.run_with_state(query).assert_success(), format!("{answer}\n"));
        assert_eq!(sandbox.list_files(""), "state");
        sandbox.run_with_state(rejected).assert_failure_with(reason);
        assert_eq!(sandbox.run_script(format!("{query}\n{rejected}")).status, Some(0));
        assert_eq!(sandbox.read_state(), irregular);
    }
}

#[test]
fn invalid_command_argument_reports_cause() {
    for tool @ Tool { change, query: (query, _), .. } in TOOLS {
        tool.create_sandbox()
            .run_with_state(query)
            .assert_failure_with("state: the file does not exist");
        let sandbox = tool.create_initialized_sandbox();
        sandbox.run_with_state("# note").assert_failure_with("missing command");
        sandbox.run_with_state(&format!("{change} \n{change}")).assert_failure_with("line break");
        sandbox.run_with_state(&format!("{change} \r{change}")).assert_failure_with("line break");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
    }
    TASKMGR.create_sandbox().run_with_state("5").assert_failure_with("expected a command");
}

#[test]
fn number_list_comes_first_and_only_once() {
    for tool in [PLANNER, ARRAYMANIP] {
        let sandbox = tool.create_sandbox();
        sandbox.run_with_state(tool.change).assert_failure_with("start with a list");
        sandbox.run_script(tool.change).assert_failure_with("start with a list");
        assert!(!sandbox.path("state").exists());
        let sandbox = tool.create_initialized_sandbox();
        sandbox.run_with_state("-1 2").assert_failure_with("already has a number list");
        sandbox.run_script("1 2").assert_failure_with("already has a number list");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
    }
}

#[test]
fn list_argument_accepts_any_separator() {
    for (list, saved) in [
        ("-1,2", "-1 2"),
        ("-1 , +2", "-1 2"),
        ("-1;-2", "-1 -2"),
        ("-1 -2", "-1 -2"),
        ("[]", "[]"),
    ] {
        let sandbox = PLANNER.create_sandbox();
        sandbox.run_with_state(list).assert_success();
        assert_eq!(sandbox.read_state(), format!("# planner state, format 2\n{saved}\n"));
    }
}

#[test]
fn save_preserves_text_around_number_list() {
    let sandbox = PLANNER.create_sandbox();
    let around =
        |list| format!("# first\r\n# planner state, format 2\n # above\n\n\t{list} \r\n# below");
    sandbox.write_state(around("[1, 2]"));
    sandbox.run_with_state("Add 3").assert_success();
    assert_eq!(sandbox.read_state(), around("1 2 3"));
    sandbox.write_state("# planner state, format 2\n1 2\nDrop 0\n");
    sandbox
        .run_with_state("Show")
        .assert_failure_with("line 3: unexpected line after the number list");
}

#[test]
fn save_preserves_line_endings_and_header_spelling() {
    let forms: [fn(&str) -> String; 3] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| format!("\n {}", text.replace("state, format", "STATE, \t Format")),
    ];
    for tool in TOOLS {
        let changed = |contents: Vec<u8>| {
            let sandbox = tool.create_sandbox();
            sandbox.write_state(contents);
            sandbox.run_with_state(tool.change).assert_success();
            sandbox.read_state_without_uids()
        };
        let (text, next) = (tool.format_state_file(1), tool.format_state_file(2));
        for form in forms {
            assert_eq!(changed(form(&text).into()), form(&next));
        }
        assert_eq!(changed(text.trim_end().into()).trim_end(), next.trim_end());
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(changed(utf16), next);
    }
}

#[test]
fn malformed_utf_16_is_rejected() {
    let units =
        || "\u{feff}# taskmgr state, format 2\nnext id 2\n1 pending someday 0 a".encode_utf16();
    let lone_surrogate: Vec<_> = units().chain([0xd83d]).flat_map(u16::to_le_bytes).collect();
    let half_a_unit = units().flat_map(u16::to_be_bytes).chain([0]).collect();
    for bytes in [lone_surrogate, half_a_unit] {
        let sandbox = TASKMGR.create_sandbox();
        sandbox.write_state(&bytes);
        sandbox
            .run_with_state(TASKMGR.change)
            .assert_failure_with("state: the file is not valid UTF-16");
        assert_eq!(fs::read(sandbox.path("state")).unwrap(), bytes);
    }
}

#[test]
fn missing_directory_is_named() {
    for command in [PLANNER.list, PLANNER.show] {
        let run = |path| PLANNER.create_sandbox().run(&["--state", path, command], "");
        run("absent/state").assert_failure_with("absent does not exist");
        run("~/state").assert_failure_with("the shell did not expand `~`");
    }
}

#[test]
fn planner_rejects_format_3() {
    let sandbox = PLANNER.create_sandbox();
    sandbox.write_state(PLANNER.format_state_file(0).replace("format 2", "format 3"));
    sandbox
        .run_with_state("Show")
        .assert_failure_with("the file has format 3, and this planner reads 1 to 2");
}

#[test]
fn malformed_or_foreign_file_is_rejected_unchanged() {
    for tool in TOOLS {
        let text = tool.format_state_file(1);
        let next = text.lines().count() + 1;
        let cases = [
            (
                format!("{text}<<<<<<< HEAD\n"),
                format!("line {next}: unresolved git conflict marker"),
            ),
            (format!("<<<<<<< HEAD\n{text}"), "line 1: unresolved git conflict marker".into()),
            (
                format!("{text}# note\r1\n"),
                format!("line {next}: a CR without an LF is not a valid line break"),
            ),
            (text.replace(tool.name, "other"), "line 1: this state file belongs to other".into()),
            (text.replace(", format ", ", format 1"), "line 1: the file has format 1".into()),
            ("Dear diary\n".into(), "line 1: not a ".into()),
        ];
        for (contents, cause) in cases {
            let sandbox = tool.create_sandbox();
            sandbox.write_state(&contents);
            for command in [tool.change, tool.show, "--undo", ""] {
                sandbox
                    .run_with_state(command)
                    .assert_failure_with(&format!("error: state: {cause}"));
            }
            assert_eq!((sandbox.read_state(), &*sandbox.list_files("")), (contents, "state"));
        }
    }
}

#[test]
fn oversized_or_special_file_is_rejected() {
    let sandbox = PLANNER.create_sandbox();
    sandbox.write_state(b"# planner state, format 2\n# caf\xe9\n");
    sandbox.run_with_state("Show").assert_failure_with("state: line 2: byte 0xE9 is not UTF-8");
    fs::File::create(sandbox.path("state")).unwrap().set_len((1 << 30) + 1).unwrap();
    sandbox.run_with_state("Show").assert_failure_with("exceeds the limit of 1073741824 bytes");
    sandbox.run(&["--state", ".", "1"], "").assert_failure_with("not a regular file");
    #[cfg(unix)]
    sandbox
        .run_shell("rm state; mkfifo state; with_state 1")
        .assert_failure_with("not a regular file");
}
