//! The prompt, on a real pseudo-terminal.

use std::io::Write;

use harness::{PLANNER, Sandbox, TASKMGR, TOOLS, Tool};
use rexpect::session::PtySession;

struct Terminal(PtySession);

impl Terminal {
    fn open(sandbox: &Sandbox, command: &str) -> Self {
        Self(sandbox.spawn_terminal(&format!("{command}; echo status $?")))
    }

    /// Waits for a prompt, presses keys, and waits for a response. Returns what came before it.
    #[track_caller]
    fn send_keys(&mut self, keys: impl AsRef<[u8]>, response: &str) -> String {
        self.0.exp_regex("(planner|taskmgr|arraymanip)> ").unwrap();
        self.0.process().get_file_handle().unwrap().write_all(keys.as_ref()).unwrap();
        self.0.exp_string(response).unwrap()
    }
}

#[test]
fn typed_example_prints_only_expected_output() {
    for tool in TOOLS {
        let (sandbox, (input, answers)) =
            (tool.create_sandbox(), tool.read_cases("judge").remove(0));
        let Terminal(mut terminal) = Terminal::open(&sandbox, &format!("{} > state", tool.name));
        terminal.exp_string("Nothing is saved").unwrap();
        terminal.send(str::from_utf8(&input).unwrap()).unwrap();
        terminal.flush().unwrap();
        terminal.exp_string("status 0").unwrap();
        assert_eq!(sandbox.read_state(), answers);
    }
}

#[test]
fn prompt_survives_errors_history_completion_and_ctrl_c() {
    for tool @ Tool {
        name,
        list,
        change,
        query: (query, answer),
        rejected: (rejected, reason),
        ..
    } in TOOLS
    {
        let sandbox = tool.create_sandbox();
        let mut terminal = Terminal::open(&sandbox, name);
        terminal.send_keys("oops\r", "error: unknown command");
        if !list.is_empty() {
            terminal.send_keys(format!("{list}\r"), "\nok");
        }
        terminal.send_keys(format!("{change}\r"), "\nok");
        terminal.send_keys("\x1b[A\r", "\nok");
        terminal.send_keys(format!("{rejected}\r"), &format!("nothing done: {reason}"));
        terminal.send_keys("discarded\x03", "\n");
        // No space is typed: Tab adds it.
        let unfinished: String =
            query.split(' ').flat_map(|word| [&word[..word.len() - 1], "\t"]).collect();
        terminal.send_keys(unfinished + "\r", &format!("\n{answer}\r\n"));
        terminal.send_keys("\x04", "status 0");
    }
}

#[test]
fn help_lists_commands_or_explains_one() {
    let sandbox = TASKMGR.create_sandbox();
    let mut terminal = Terminal::open(&sandbox, "taskmgr");
    assert!(terminal.send_keys("he\t\r", "quit|exit").contains("REMOVE ID"));
    let modify = terminal.send_keys("he\tmod\t\r", "A date is");
    assert!(modify.matches("  MODIFY ID ").count() == 2 && !modify.contains("REMOVE"), "{modify}");
    terminal.send_keys("help exit\r", "exits, as Ctrl-D does");
    terminal.send_keys("help remvoe\r", "did you mean `REMOVE ID`?");
}

#[test]
fn exit_runs_terminating_command() {
    for keys in ["\x04", "quit\r", " EXIT\r", "end\r"] {
        let sandbox = PLANNER.create_sandbox();
        let mut terminal = Terminal::open(&sandbox, "planner");
        terminal.send_keys("0 41,\x7f 42\r", "\nok");
        terminal.send_keys("Complete 0\r", "nothing done: the task has those hours already");
        terminal.send_keys(keys, "\n41 42\r\nstatus 0");
    }
}

#[test]
fn undo_and_redo_work_with_and_without_file() {
    for command in ["planner", "with_state"] {
        let sandbox = PLANNER.create_sandbox();
        let mut terminal = Terminal::open(&sandbox, command);
        terminal.send_keys("undo\r", "there is nothing to undo");
        terminal.send_keys("9\rundo\r1 2\rDrop 0\rDrop 1\rCount Dropped\rundo\r", "undone: Drop 1");
        terminal.send_keys("undo\rredo\r", "redone: Drop 0");
        terminal.send_keys("Add 7\rredo\r", "there is nothing to redo");
        terminal.send_keys("End\r", "\n2 7\r\nstatus 0");
    }
}

#[test]
fn forced_undo_reverts_external_edit() {
    let sandbox = PLANNER.create_initialized_sandbox();
    let mut terminal = Terminal::open(&sandbox, "with_state");
    terminal.0.exp_string("exits.").unwrap();
    sandbox.write_state("");
    terminal.send_keys("Show\r", "`undo --force` restores the list");
    terminal.send_keys("undo --force\r", "`redo` brings it back");
    assert_eq!(sandbox.read_state(), PLANNER.format_state_file(1));
}

#[test]
fn prompt_survives_resize_after_ctrl_v() {
    let sandbox = PLANNER.create_sandbox();
    let resize = "while sleep 0.1 && kill -WINCH $$ 2> /dev/null; do :; done &";
    let mut terminal = Terminal(sandbox.spawn_terminal(&format!("{resize} exec planner")));
    terminal.send_keys("41 42\r", "\nok");
    // The line is discarded, as after Ctrl-C.
    terminal.send_keys("\x16", "\n");
    terminal.send_keys("End\r", "\n41 42\r\n");
}

#[test]
fn paste_stops_at_first_error() {
    let (sandbox, change) = (TASKMGR.create_sandbox(), TASKMGR.change);
    let mut terminal = Terminal::open(&sandbox, "with_state");
    let paste = format!("\x1b[200~{change}\rADD oops\r{change}\r\x1b[201~\r");
    terminal.send_keys(paste, "the pasted lines after this one were not run");
    terminal.send_keys("quit\r", "status 0");
    assert_eq!(sandbox.read_state_without_uids(), TASKMGR.format_state_file(1));
}

#[test]
fn prompt_survives_invalid_utf_8() {
    for term in ["xterm", "dumb"] {
        let sandbox = TASKMGR.create_sandbox();
        let mut terminal = Terminal::open(&sandbox, &format!("TERM={term} with_state"));
        terminal.send_keys(b"ADD caf\xe9 2999-01-01 1\r", "error: the line is not valid UTF-8");
        terminal.send_keys(format!("{}\r", TASKMGR.change), "saved, with id 1");
        assert_eq!(sandbox.read_state_without_uids(), TASKMGR.format_state_file(1));
    }
}

#[test]
fn number_is_not_count_with_state_file() {
    let sandbox = TASKMGR.create_sandbox();
    let mut terminal = Terminal::open(&sandbox, "with_state");
    assert!(!terminal.0.exp_string("exits.\r\n").unwrap().contains("Nothing is saved"));
    terminal.send_keys("1\r", "expected a command");
    terminal.send_keys(format!("{0}\r{0}\r", TASKMGR.change), "saved, with id 2");
}

#[test]
fn prompt_saves_each_line_and_holds_no_lock() {
    for tool @ Tool { change, .. } in TOOLS {
        let sandbox = tool.create_initialized_sandbox();
        let mut terminal = Terminal::open(&sandbox, "with_state");
        terminal.send_keys(format!("{change}\r"), "\nsaved");
        sandbox.run_with_state(change).assert_success();
        terminal.send_keys(format!("{change}\r"), "\nsaved");
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(4));
        terminal.send_keys("\x04", "status 0");
    }
}
