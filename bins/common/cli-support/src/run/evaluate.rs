//! In-process evaluation of an input, with each line's output kept separate.

use line_syntax::{Diagnostic, Form, Line};

use super::{
    execute::get_no_op_reason, input_header::create_initial_state, single_line::SingleLine,
};
use crate::{output::Output, program::Program};

/// The result of one input line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// The first form of the line's command, unless the line is a number list.
    pub form: Option<Form>,
    /// What the line writes to standard output.
    pub output: String,
    /// Why the line was rejected or had no effect, if so.
    pub no_op_reason: Option<String>,
    /// The state after the line, as `--trace` prints it.
    pub state: String,
}

/// Runs `lines` through program `P`, and returns the result of each. `lines` must not include a
/// command count, and the output of one line must not exceed 64 KiB.
///
/// # Errors
///
/// If a line is malformed.
pub fn evaluate<P: Program>(lines: &[String]) -> Result<Vec<Evaluation>, Diagnostic> {
    let (mut state, mut output) = (create_initial_state::<P>(), Output::sink());
    let mut evaluations = Vec::new();
    for line in lines {
        let result =
            SingleLine::<P>::parse(Line::unnumbered(line))?.run(&mut output, &mut state)?;
        let forms =
            Line::unnumbered(line).first().and_then(|word| P::GRAMMAR.find_forms(word).ok());
        evaluations.push(Evaluation {
            form: forms.map(|forms| forms[0]),
            output: output.take_buffered_text(),
            no_op_reason: get_no_op_reason::<P>(&result),
            state: state.as_ref().map_or_default(P::format_state),
        });
    }
    Ok(evaluations)
}
