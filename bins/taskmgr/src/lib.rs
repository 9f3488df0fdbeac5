//! The "Task Manager System" problem as a program.

mod parse;
mod render;

use cli_support::{Effect, InputHeader, Output, Program, ProgramInfo};
use line_syntax::{Diagnostic, Grammar};
pub use parse::{Request, Selection};
use state_file::{Document, Format, Revision};
use task_file::{TaskList, UidSource};
use taskmgr_core::{Command, Error, Outcome};

/// The `taskmgr` program.
#[derive(Clone, Debug, Default)]
pub struct App(TaskList);

impl Program for App {
    type Command = Request;
    type Error = Error;

    const INFO: ProgramInfo = ProgramInfo {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        about: env!("CARGO_PKG_DESCRIPTION"),
        notes: "A date is like 2027-01-15, jan15, today, tomorrow, fri, 3d, 2w, 1m or someday.\n\
                Put \"several words\" in quotes.\n",
        example: "ADD Rent 2027-02-01 1\nADD \"Call Bob\" tomorrow 2\nSHOW\n",
    };
    const INPUT_HEADER: InputHeader<Self> = InputHeader::Count { build: Self::default };
    const GRAMMAR: &Grammar<Request> = &parse::GRAMMAR;
    const WARN_ON_ERROR: bool = true;
    const FORMAT: Format = task_file::FORMAT;

    #[inline(always)]
    fn execute(&mut self, request: Request, output: &mut Output) -> Result<Effect, Error> {
        match request {
            Request::Core(command) => Ok(render::render_outcome(self.0.apply(command)?, output)),
            Request::MarkCompleted(id) => Ok(match self.0.apply(Command::MarkCompleted(id))? {
                Outcome::Unchanged => render::UNCHANGED,
                // The id of a next occurrence is not printed.
                _ => Effect::Changed,
            }),
            Request::IsOverdue { id, today } => {
                let result = self.0.manager().is_overdue(id, today);
                // The problem specifies `No` for an unknown id.
                render::render_yes_or_no(result == Ok(true), output);
                result.map(|_| Effect::Answered)
            }
            Request::Show { selection, today } => {
                render::render_selection(self.0.manager(), selection, today, output)?;
                Ok(Effect::Answered)
            }
        }
    }

    fn is_query(request: &Request) -> bool {
        match request {
            Request::Core(command) => command.is_query(),
            Request::MarkCompleted(_) => false,
            Request::IsOverdue { .. } | Request::Show { .. } => true,
        }
    }

    fn format_state(&self) -> String {
        render::format_tasks(self.0.manager())
    }

    fn encode(&self, revision: &mut Revision<'_>) -> Result<(), Diagnostic> {
        self.0.encode(revision, &mut UidSource::from_entropy())
    }

    fn decode(document: &Document<'_>) -> Result<Self, Diagnostic> {
        TaskList::decode(document).map(Self)
    }
}
