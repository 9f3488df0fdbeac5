//! Sample commands for each program, so that one test can cover all three.

use crate::Sandbox;

/// One of the three interpreters.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// The executable's name.
    pub name: &'static str,
    /// The number list, or an empty string for a program that has none.
    pub list: &'static str,
    /// A command that changes the state every time.
    pub change: &'static str,
    /// A query that no `change` affects, and its one-line answer.
    pub query: (&'static str, &'static str),
    /// A command on a missing task or index, and its error message.
    pub rejected: (&'static str, &'static str),
    /// The command that prints the whole state.
    pub show: &'static str,
    /// The format number that a save writes.
    pub format: u32,
    /// Formats the content lines after the list and the given number of changes.
    body: fn(usize) -> String,
}

/// The three interpreters.
pub const TOOLS: [Tool; 3] = [PLANNER, TASKMGR, ARRAYMANIP];

/// The samples for `planner`.
pub const PLANNER: Tool = Tool {
    name: "planner",
    list: "3 -1 5",
    change: "Add 4",
    query: ("Count Dropped", "1"),
    rejected: ("Drop -1", "index -1 is outside the range 0 to "),
    show: "Show",
    format: 2,
    body: |changes| format!("3 -1 5{}\n", " 4".repeat(changes)),
};

/// The samples for `taskmgr`.
pub const TASKMGR: Tool = Tool {
    name: "taskmgr",
    list: "",
    change: "ADD rent 2999-01-01 1",
    query: ("GET_OVERDUE", ""),
    rejected: ("REMOVE -1", "no task has id -1"),
    show: "SHOW all",
    format: 5,
    body: |changes| {
        let head = format!("next id {}\n\n", changes + 1);
        (1..=changes).fold(head, |text, id| format!("{text}{id} pending 2999-01-01 1 rent\n"))
    },
};

/// The samples for `arraymanip`.
pub const ARRAYMANIP: Tool = Tool {
    name: "arraymanip",
    list: "3 1 5 7 9 11 13",
    change: "exchange 0",
    query: ("max even", "No matches"),
    rejected: ("exchange 9", "index 9 is outside the range 0 to 6"),
    show: "show",
    format: 2,
    body: |changes| {
        let mut elements = ["3", "1", "5", "7", "9", "11", "13"];
        elements.rotate_left(changes % 7);
        elements.join(" ") + "\n"
    },
};

impl Tool {
    /// Creates an empty sandbox for the program.
    pub fn create_sandbox(&self) -> Sandbox {
        Sandbox::new(self.name)
    }

    /// Creates a sandbox whose state file has the list and one change.
    pub fn create_initialized_sandbox(&self) -> Sandbox {
        let sandbox = self.create_sandbox();
        if !self.list.is_empty() {
            sandbox.run_with_state(self.list).assert_success();
        }
        sandbox.run_with_state(self.change).assert_success();
        assert_eq!(sandbox.read_state_without_uids(), self.format_state_file(1));
        sandbox
    }

    /// Formats the state file after the list and `changes` changes.
    pub fn format_state_file(&self, changes: usize) -> String {
        format!("# {} state, format {}\n{}", self.name, self.format, (self.body)(changes))
    }
}
