//! Keeps a running total.

use cli_support::{Effect, InputHeader, Output, Program, ProgramInfo};
use line_syntax::{Diagnostic, Grammar, Rule};
use state_file::{Document, Revision};

#[derive(Clone)]
struct Total(i64);

enum Command {
    Add(i64),
    Print,
}

impl Program for Total {
    type Command = Command;
    type Error = &'static str;

    const INFO: ProgramInfo =
        ProgramInfo { name: "total", version: "1.0", about: "Adds", notes: "", example: "add 3\n" };
    const INPUT_HEADER: InputHeader<Self> = InputHeader::None { build: || Self(0) };
    const GRAMMAR: &Grammar<Command> = &Grammar::new(&[
        Rule::new("add N", "adds N", &|words| Ok(Command::Add(words.parse_number("N")?))),
        Rule::last("end", "prints the total", &|_| Ok(Command::Print)),
    ]);

    fn execute(&mut self, command: Command, output: &mut Output) -> Result<Effect, Self::Error> {
        let Command::Add(n) = command else {
            output.write_spaced([self.0]);
            return Ok(Effect::Answered);
        };
        self.0 = self.0.checked_add(n).ok_or("the total is too large")?;
        Ok(Effect::Changed)
    }

    fn is_query(command: &Command) -> bool {
        matches!(command, Command::Print)
    }

    fn format_state(&self) -> String {
        self.0.to_string()
    }

    fn encode(&self, revision: &mut Revision<'_>) -> Result<(), Diagnostic> {
        revision.set_only_line(&self.0.to_string());
        Ok(())
    }

    fn decode(document: &Document<'_>) -> Result<Self, Diagnostic> {
        let [line] = document.lines().collect::<Vec<_>>()[..] else {
            return Err(Diagnostic::new("expected one number").with_path(document.path()));
        };
        line.read(|words| words.parse_number("TOTAL")).map(Self)
    }
}

fn main() -> std::process::ExitCode {
    cli_support::main::<Total>()
}
