//! A single line from the arguments or the prompt.

use std::{io, iter};

use line_syntax::{Diagnostic, Line, Word};
use state_file::StateFile;

use super::{
    execute::{ExecutionResult, execute, is_change, trace_list},
    input_header::{self, LineKind},
};
use crate::{
    input::Numbers,
    output::Output,
    program::{Effect, Program},
};

pub(super) struct SingleLine<'a, P: Program> {
    line: Line<'a>,
    first: Word<'a>,
    content: LineContent<P>,
}

enum LineContent<P: Program> {
    List(Vec<i32>, fn(Numbers<'_>) -> P),
    Command(P::Command),
}

impl<'a, P: Program> SingleLine<'a, P> {
    pub(super) fn parse(line: Line<'a>) -> Result<Self, Diagnostic> {
        let first = line.first().ok_or_else(|| Diagnostic::new("missing command"))?;
        let content = match LineKind::of(first) {
            LineKind::List(build) => {
                let numbers = line_syntax::parse_number_list(line.text())
                    .map_err(|error| line.build_diagnostic(error))?;
                LineContent::List(numbers, build)
            }
            // A single line has no command count, so the grammar rejects a number.
            LineKind::Count | LineKind::Command => {
                LineContent::Command(line.parse_command(P::GRAMMAR)?)
            }
        };
        Ok(Self { line, first, content })
    }

    pub(super) fn is_query(&self) -> bool {
        matches!(&self.content, LineContent::Command(command) if P::is_query(command))
    }

    pub(super) fn run(
        self,
        output: &mut Output,
        state: &mut Option<P>,
    ) -> Result<ExecutionResult<P>, Diagnostic> {
        let Self { line, first, content } = self;
        match content {
            LineContent::Command(command) => {
                let program = input_header::require_list(state.as_mut(), line, first)?;
                Ok(execute(program, command, line, output))
            }
            LineContent::List(numbers, build) => {
                input_header::require_no_list(state.as_ref(), line, first)?;
                let program = state.insert(build(&mut iter::once(numbers)));
                trace_list(program, line, output);
                Ok(Ok(Effect::Changed))
            }
        }
    }

    /// Runs the line on the current contents of `file`, and saves any change.
    pub(super) fn run_with_state_file(
        self,
        output: &mut Output,
        file: &StateFile,
    ) -> Result<ExecutionResult<P>, Diagnostic> {
        if self.is_query() {
            return self.run(output, &mut file.read(input_header::load_state)?);
        }
        let label = self.line.text();
        file.begin(&mut io::stderr())?.update(&mut io::stderr(), |document| {
            let mut state = input_header::load_state(document)?;
            let result = self.run(output, &mut state)?;
            // Flush the trace before the save writes any warning.
            output.write_buffers();
            let changed = state.filter(|_| is_change::<P>(&result));
            let replacement =
                changed.map(|program| input_header::encode_state(&program, document, label.into()));
            Ok((result, replacement.transpose()?))
        })
    }
}
