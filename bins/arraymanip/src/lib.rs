//! The "Array Manipulator" problem as a program.

mod parse;
mod render;

use arraymanip_core::{Array, Command, Error};
use cli_support::{Effect, InputHeader, Output, Program, ProgramInfo, decode_list, encode_list};
use line_syntax::{Diagnostic, Grammar, format_abridged};
use state_file::{Document, Revision};

/// The `arraymanip` program.
#[derive(Clone, Debug)]
pub struct App(Array);

impl Program for App {
    type Command = Command;
    type Error = Error;

    const INFO: ProgramInfo = ProgramInfo {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        about: env!("CARGO_PKG_DESCRIPTION"),
        notes: "Indexes start at 0.\n",
        example: "1 2 3 4 5\nexchange 2\nfirst 2 odd\nend\n",
    };
    const INPUT_HEADER: InputHeader<Self> = InputHeader::List {
        about: "the array's elements",
        build: |elements| Self(elements.flatten().collect()),
    };
    const GRAMMAR: &Grammar<Command> = &parse::GRAMMAR;

    #[inline(always)]
    fn execute(&mut self, command: Command, output: &mut Output) -> Result<Effect, Error> {
        match self.0.apply(command) {
            Ok(outcome) => Ok(render::render_outcome(outcome, output)),
            Err(error) => Err(render::render_error(error, output)),
        }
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
        decode_list(document, |elements| Self(Array::from(elements)))
    }
}
