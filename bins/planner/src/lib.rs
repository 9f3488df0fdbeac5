//! The "Tasks Planner" problem as a program.

mod parse;
mod render;

use cli_support::{Effect, InputHeader, Output, Program, ProgramInfo, decode_list, encode_list};
use line_syntax::{Diagnostic, Grammar, format_abridged};
use planner_core::{Command, Error, Planner};
use state_file::{Document, Revision};

/// The `planner` program.
#[derive(Clone, Debug)]
pub struct App(Planner);

impl Program for App {
    type Command = Command;
    type Error = Error;

    const INFO: ProgramInfo = ProgramInfo {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        about: env!("CARGO_PKG_DESCRIPTION"),
        notes: "Indexes start at 0. 0 hours means completed, and negative hours mean dropped.\n",
        example: "3 2 5\nComplete 1\nCount Completed\nEnd\n",
    };
    const INPUT_HEADER: InputHeader<Self> = InputHeader::List {
        about: "the hours of each task",
        build: |chunks| {
            let mut planner = Planner::new();
            chunks.for_each(|hours| planner.extend(hours));
            Self(planner)
        },
    };
    const GRAMMAR: &Grammar<Command> = &parse::GRAMMAR;

    #[inline(always)]
    fn execute(&mut self, command: Command, output: &mut Output) -> Result<Effect, Error> {
        Ok(render::render_outcome(self.0.apply(command)?, output))
    }

    fn is_query(command: &Command) -> bool {
        command.is_query()
    }

    fn format_state(&self) -> String {
        format_abridged(self.0.iter())
    }

    fn encode(&self, revision: &mut Revision<'_>) -> Result<(), Diagnostic> {
        encode_list(self.0.iter(), revision);
        Ok(())
    }

    fn decode(document: &Document<'_>) -> Result<Self, Diagnostic> {
        decode_list(document, |hours| Self(Planner::from(hours)))
    }
}
