//! The trait that each problem's program implements.

use std::fmt::Display;

use line_syntax::{Diagnostic, Grammar};
use state_file::{Document, Format, Revision};

use crate::{input::Numbers, output::Output};

/// One problem's engine, with its grammar and its output format.
pub trait Program: Clone + 'static {
    /// A parsed line.
    type Command: Send;
    /// The engine's error for a rejected command. A script continues after one.
    type Error: Display;

    /// The metadata that `--help` and `--version` print.
    const INFO: ProgramInfo;
    /// The format of the first input line.
    const INPUT_HEADER: InputHeader<Self>;
    /// The grammar of the remaining input lines.
    const GRAMMAR: &'static Grammar<Self::Command>;
    /// Whether a script prints a warning for each rejected command.
    const WARN_ON_ERROR: bool = false;
    /// The identity and version of the program's state files.
    const FORMAT: Format = Format::new(Self::INFO.name);

    /// Executes `command` and writes its result to `output`.
    ///
    /// # Errors
    ///
    /// The engine's error. Any output that the problem specifies for that error is still written.
    fn execute(
        &mut self,
        command: Self::Command,
        output: &mut Output,
    ) -> Result<Effect, Self::Error>;

    /// Whether `command` is read-only, and therefore needs no lock on the state file.
    fn is_query(command: &Self::Command) -> bool;

    /// Formats the state as one line for `--trace`, in bounded length and time.
    fn format_state(&self) -> String;

    /// Records in `revision` the line edits that make the state file match `self`.
    ///
    /// # Errors
    ///
    /// If the state contains a value that [`decode`](Self::decode) cannot parse.
    fn encode(&self, revision: &mut Revision<'_>) -> Result<(), Diagnostic>;

    /// Parses the state in `document`.
    ///
    /// # Errors
    ///
    /// If the file is malformed or ambiguous.
    fn decode(document: &Document<'_>) -> Result<Self, Diagnostic>;
}

/// A program's metadata for `--help` and `--version`.
#[derive(Clone, Copy, Debug)]
pub struct ProgramInfo {
    /// The executable's name.
    pub name: &'static str,
    /// The version number.
    pub version: &'static str,
    /// A one-line summary.
    pub about: &'static str,
    /// Lines printed after the list of commands. May be empty.
    pub notes: &'static str,
    /// A short, valid input.
    pub example: &'static str,
}

/// The format of the first input line, and the constructor of the engine.
#[derive(Debug)]
pub enum InputHeader<P> {
    /// A list of numbers.
    List {
        /// A noun phrase that describes the numbers.
        about: &'static str,
        /// Builds the engine while the list streams in.
        build: fn(Numbers<'_>) -> P,
    },
    /// The optional number of commands.
    Count {
        /// Builds the empty engine.
        build: fn() -> P,
    },
    /// No header: the first line is a command.
    None {
        /// Builds the empty engine.
        build: fn() -> P,
    },
}

/// The effect of a command on the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The command was a query.
    Answered,
    /// The command changed the state.
    Changed,
    /// The command created an item with this id.
    Created(i64),
    /// The command was a no-op, for this reason.
    Unchanged(&'static str),
}
