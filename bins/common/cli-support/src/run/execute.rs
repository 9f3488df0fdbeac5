//! Execution and tracing of one command.

use line_syntax::{Line, format_excerpt};

use crate::{
    output::Output,
    program::{Effect, Program},
};

/// The effect of a command, or the engine's error.
pub(super) type ExecutionResult<P> = Result<Effect, <P as Program>::Error>;

pub(super) fn execute<P: Program>(
    program: &mut P,
    command: P::Command,
    line: Line<'_>,
    output: &mut Output,
) -> ExecutionResult<P> {
    trace_line(line, output);
    let result = program.execute(command, output);
    if output.is_tracing
        && let Some(reason) = get_no_op_reason::<P>(&result)
    {
        output.write_stderr(format_args!("  nothing done: {reason}\n"));
    }
    trace_state(program, output);
    result
}

/// Executes the grammar's terminating command, which end of input implies, if there is one.
pub(super) fn execute_end<P: Program>(
    program: &mut P,
    output: &mut Output,
) -> Option<ExecutionResult<P>> {
    let command = P::GRAMMAR.last()?;
    Some(execute(program, command, Line::unnumbered("end of the input"), output))
}

/// Traces a number list, and the engine that it built.
pub(super) fn trace_list(program: &impl Program, line: Line<'_>, output: &mut Output) {
    trace_line(line, output);
    trace_state(program, output);
}

fn trace_line(line: Line<'_>, output: &mut Output) {
    if output.is_tracing {
        output.write_stderr(format_args!(
            "{}{}\n",
            line.format_prefix(),
            format_excerpt(line.text())
        ));
    }
}

fn trace_state(program: &impl Program, output: &mut Output) {
    if output.is_tracing {
        output.write_stderr(format_args!("  state: {}\n", program.format_state()));
    }
}

/// Returns why a command was rejected or was a no-op. `None` for a change or an answered query.
pub(super) fn get_no_op_reason<P: Program>(result: &ExecutionResult<P>) -> Option<String> {
    match result {
        Ok(Effect::Unchanged(reason)) => Some((*reason).to_owned()),
        Ok(_) => None,
        Err(error) => Some(error.to_string()),
    }
}

pub(super) fn is_change<P: Program>(result: &ExecutionResult<P>) -> bool {
    matches!(result, Ok(Effect::Changed | Effect::Created(_)))
}
