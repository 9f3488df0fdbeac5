//! Runs one command from the arguments on a state file. A rejected command is an error.

use line_syntax::{Diagnostic, Line, quote_argument, starts_like_list};
use state_file::StateFile;

use super::single_line::SingleLine;
use crate::{
    help,
    output::Output,
    program::{Effect, Program},
};

pub(crate) fn run<P: Program>(
    output: &mut Output,
    file: &StateFile,
    arguments: &[&str],
) -> Result<(), Diagnostic> {
    let text = join_arguments(arguments)?;
    let line = Line::unnumbered(&text);
    if help::is_request(line) {
        output.write_text(&help::format_help::<P>(line, &[])?);
        return Ok(());
    }
    let single_line = SingleLine::<P>::parse(line)?;
    if single_line.is_query() {
        file.require_existing()?;
    }
    match single_line.run_with_state_file(output, file)? {
        Ok(Effect::Created(id)) => {
            output.write_spaced([id]);
            output.flush().map_err(|diagnostic| diagnostic.with_note("the change was saved"))
        }
        Ok(_) => Ok(()),
        Err(error) => Err(line.to_diagnostic(error.to_string())),
    }
}

/// Joins `arguments` into a line. Each is one field of a command, or any part of a number list.
fn join_arguments(arguments: &[&str]) -> Result<String, Diagnostic> {
    let joined = arguments.join(" ");
    if joined.trim_end_matches('\r').contains(['\n', '\r']) {
        return Err(Diagnostic::new("an argument contains a line break"));
    }
    if Line::unnumbered(&joined).first().is_none_or(starts_like_list) {
        return Ok(joined);
    }
    let fields: Vec<_> = arguments.iter().map(|argument| quote_argument(argument)).collect();
    Ok(fields.join(" "))
}
