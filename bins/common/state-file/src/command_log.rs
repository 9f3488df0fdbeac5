//! Format 1, in which a state file is a log of commands.

use std::fmt::Display;

use line_syntax::{Diagnostic, Grammar, LINE_LIMIT, Line};

/// Replays one line of a format 1 log. `apply` returns whether the command was a change.
///
/// # Errors
///
/// If the line is malformed, is a query, or is rejected by `apply`.
pub fn replay_command<C, E: Display>(
    line: Line<'_>,
    grammar: &Grammar<C>,
    apply: impl FnOnce(C) -> Result<bool, E>,
) -> Result<(), Diagnostic> {
    if line.text().len() > LINE_LIMIT {
        return Err(line.to_diagnostic("the line's length exceeds the limit of 64 KiB"));
    }
    match apply(line.parse_command(grammar)?) {
        Ok(true) => Ok(()),
        Ok(false) => Err(line
            .to_diagnostic("a query is not allowed in a format 1 state file")
            .with_hint("remove this line")),
        Err(error) => Err(line.to_diagnostic(error.to_string())),
    }
}
