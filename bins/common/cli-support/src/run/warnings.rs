//! Warnings about rejected commands in a script.

use line_syntax::Diagnostic;

use super::execute::ExecutionResult;
use crate::{
    output::Output,
    program::{Effect, Program},
};

const MAX_WARNINGS: u64 = 20;

#[derive(Default)]
pub(super) struct Warnings {
    count: u64,
}

impl Warnings {
    /// Warns if the command was rejected, and fails if a query's output could not be written.
    #[inline(always)]
    pub(super) fn check<P: Program>(
        &mut self,
        result: ExecutionResult<P>,
        line: u64,
        output: &mut Output,
    ) -> Result<(), Diagnostic> {
        match result {
            Ok(Effect::Answered) => return output.take_error(),
            Err(error) if P::WARN_ON_ERROR => {
                self.count += 1;
                if self.count <= MAX_WARNINGS {
                    output.write_stderr(format_args!("warning: line {line}: {error}\n"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes the number of suppressed warnings.
    pub(super) fn write_summary(&self, output: &mut Output) {
        if self.count > MAX_WARNINGS {
            output.write_stderr(format_args!(
                "warning: {} more not shown\n",
                self.count - MAX_WARNINGS
            ));
        }
    }
}
