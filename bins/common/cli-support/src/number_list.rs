//! Encoding and decoding of a state that is a number list.

use std::fmt::NumBuffer;

use line_syntax::Diagnostic;
use state_file::{Document, Revision, replay_command};

use crate::{output::Output, program::Program};

/// Parses the number list in `document` and passes it to `build`. In format 1, the commands after
/// the list are replayed.
///
/// # Errors
///
/// If the list is malformed, or is followed by a line that the format does not allow.
pub fn decode_list<P: Program>(
    document: &Document<'_>,
    build: impl FnOnce(Vec<i32>) -> P,
) -> Result<P, Diagnostic> {
    let mut lines = document.lines();
    let mut program = build(match lines.next() {
        Some(line) => line_syntax::parse_number_list(line.text())
            .map_err(|error| line.build_diagnostic(error))?,
        None => Vec::new(),
    });
    let mut discarded_output = Output::sink();
    for line in lines {
        if !document.is_format_1() {
            let diagnostic = line.to_diagnostic("unexpected line after the number list");
            return Err(diagnostic.with_hint("keep one list, on one line, and no commands"));
        }
        replay_command(line, P::GRAMMAR, |command| {
            let is_change = !P::is_query(&command);
            program.execute(command, &mut discarded_output).map(|_| is_change)
        })?;
    }
    Ok(program)
}

/// Replaces the number list in `revision` with `numbers`.
pub fn encode_list(numbers: impl Iterator<Item = i32>, revision: &mut Revision<'_>) {
    let mut line = String::new();
    for number in numbers {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(number.format_into(&mut NumBuffer::new()));
    }
    // An empty line would be skipped, so an empty list is written in brackets.
    revision.set_only_line(if line.is_empty() { "[]" } else { &line });
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use state_file::Format;

    use super::*;

    proptest! {
        #![proptest_config(crate::create_seeded_config(200))]

        #[test]
        fn encoded_list_round_trips(numbers in vec(any::<i32>(), 0..20)) {
            let format = Format::new("tool");
            let text = Document::new("list".as_ref(), format, b"")?.revise(|revision| {
                encode_list(numbers.iter().copied(), revision);
                Ok(())
            })?;
            let saved = Document::new("list".as_ref(), format, text.as_bytes())?;
            let lines: Vec<_> = saved.lines().map(|line| line_syntax::parse_number_list(line.text()).ok()).collect();
            prop_assert_eq!(lines, [Some(numbers)]);
        }
    }
}
