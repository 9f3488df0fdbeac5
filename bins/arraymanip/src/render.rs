//! The array manipulator's output format.

use arraymanip_core::{Error, Outcome};
use cli_support::{Effect, Output};

#[inline(always)]
pub(crate) fn render_outcome(outcome: Outcome<'_>, output: &mut Output) -> Effect {
    match outcome {
        Outcome::Changed => return Effect::Changed,
        Outcome::Unchanged => return Effect::Unchanged("no element comes after that index"),
        Outcome::Index(Some(index)) => output.write_number(index),
        Outcome::Index(None) => output.write_line("No matches"),
        Outcome::Matching(elements) => output.write_bracketed(elements),
        Outcome::All(elements) => output.write_bracketed(elements),
    }
    Effect::Answered
}

/// Writes `error` to standard output, as the problem specifies, and returns it.
#[inline(always)]
pub(crate) fn render_error(error: Error, output: &mut Output) -> Error {
    match error {
        Error::InvalidIndex { .. } => output.write_line("Invalid index"),
        Error::InvalidCount { .. } => output.write_line("Invalid count"),
        // The problem specifies no output for any other error.
        _ => output.write_line(&error.to_string()),
    }
    error
}
