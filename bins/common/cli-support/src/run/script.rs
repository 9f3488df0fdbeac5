//! Runs a complete input by the original problem's rules. A rejected command does not stop it.

use std::io;

use line_syntax::{Diagnostic, Line, ParsedLines, SyntaxError, format_excerpt};
use state_file::StateFile;

use super::{
    execute::{ExecutionResult, execute, execute_end, is_change, trace_list},
    input_header::{self, LineKind},
    warnings::Warnings,
};
use crate::{
    input::{Reader, parse_blocks, read_list},
    output::Output,
    program::Program,
};

pub(crate) fn run<P: Program>(output: &mut Output, reader: Reader) -> Result<(), Diagnostic> {
    Script::new(output).run::<P>(reader, None).map(drop)
}

/// Runs the script as one transaction.
pub(crate) fn run_with_state_file<P: Program>(
    output: &mut Output,
    file: &StateFile,
    mut reader: Reader,
) -> Result<(), Diagnostic> {
    let nothing_saved = |diagnostic: Diagnostic| diagnostic.with_note("nothing was saved");
    // Wait for input before locking: an earlier pipeline stage may use the same file before its
    // first line.
    reader.peek().map_err(|diagnostic| nothing_saved(diagnostic.with_line_number(1)))?;
    let transaction =
        reader.read_during(|| file.begin(&mut io::stderr())).map_err(nothing_saved)??;
    transaction.update(&mut io::stderr(), |document| {
        let state = input_header::load_state::<P>(document)?;
        let mut script = Script { changes: Some(0), ..Script::new(output) };
        let program = script.run(reader, state).map_err(nothing_saved)?;
        let label = match script.changes.unwrap_or(0) {
            0 => return Ok(((), None)),
            1 => "a script with 1 change".into(),
            changes => format!("a script with {changes} changes"),
        };
        Ok(((), Some(input_header::encode_state(&program, document, label)?)))
    })
}

struct Script<'a> {
    output: &'a mut Output,
    warnings: Warnings,
    /// The number of changes so far, or `None` if there is no state file.
    changes: Option<u64>,
    /// The number of the line that is read next.
    line: u64,
    count: Option<CommandCount>,
}

impl<'a> Script<'a> {
    fn new(output: &'a mut Output) -> Self {
        Self { output, warnings: Warnings::default(), changes: None, line: 1, count: None }
    }

    fn run<P: Program>(&mut self, reader: Reader, saved: Option<P>) -> Result<P, Diagnostic> {
        let header = self.read_header(reader, saved);
        let (state, reader) =
            header.map_err(|diagnostic| diagnostic.with_line_number(self.line))?;
        let Some(mut program) = state else {
            let expected = input_header::describe_expected::<P>();
            return Err(Diagnostic::new(format!("the input is empty: expected {expected}")));
        };
        let result = self.run_commands(&mut program, reader);
        self.warnings.write_summary(self.output);
        result.and(self.output.flush())?;
        Ok(program)
    }

    /// Skips leading comments, and reads the input header if there is one.
    fn read_header<P: Program>(
        &mut self,
        mut reader: Reader,
        saved: Option<P>,
    ) -> Result<(Option<P>, Reader), Diagnostic> {
        let (peeked, line, first) = loop {
            let Some(peeked) = reader.peek()? else { return Ok((saved, reader)) };
            let line = Line::numbered(self.line, peeked.text);
            if let Some(first) = line.first() {
                break (peeked, line, first);
            }
            let len = peeked.line()?.len();
            reader.consume(len);
            self.line += 1;
        };
        let mut state = saved.or_else(input_header::create_initial_state);
        match LineKind::<P>::of(first) {
            LineKind::List(build) => {
                input_header::require_no_list(state.as_ref(), line, first)?;
                let start = format_excerpt(line.text());
                let (program, reader) = read_list(reader, build)?;
                trace_list(&program, Line::numbered(self.line, &start), self.output);
                self.count_change();
                self.line += 1;
                return Ok((Some(program), reader));
            }
            LineKind::Count => {
                let len = peeked.line()?.len();
                self.count = Some(CommandCount {
                    expected_count: input_header::read_count(line)?,
                    actual_count: 0,
                });
                reader.consume(len);
                self.line += 1;
            }
            LineKind::Command => {
                input_header::require_list(state.as_mut(), line, first)?;
            }
        }
        Ok((state, reader))
    }

    /// Runs the remaining lines, and flushes standard output before each blocking read.
    fn run_commands<P: Program>(
        &mut self,
        program: &mut P,
        reader: Reader,
    ) -> Result<(), Diagnostic> {
        self.output.flush()?;
        for block in parse_blocks(reader, P::GRAMMAR) {
            let (text, mut lines) =
                block.map_err(|diagnostic| diagnostic.with_line_number(self.line))?;
            if let Some(count) = &mut self.count {
                count.count_commands(&mut lines, &text);
            }
            let line_count = lines.commands.len() as u64;
            if self.output.is_tracing {
                self.run_traced(program, lines.commands, &text)?;
            } else {
                self.run_untraced(program, lines.commands)?;
            }
            self.line += line_count;
            if let Some(end) = lines.end {
                return end.map_err(|error| {
                    Diagnostic::from_syntax_error(&text, error).with_line_number(self.line)
                });
            }
            self.output.flush()?;
        }
        if let Some(CommandCount { expected_count, actual_count }) = self.count
            && actual_count < expected_count
        {
            let message =
                format!("the command count is {expected_count}, but the input has {actual_count}");
            return Err(Diagnostic::new(message).with_line_number(self.line - 1));
        }
        if let Some(result) = execute_end(program, self.output) {
            self.record_result::<P>(result, self.line)?;
        }
        Ok(())
    }

    fn run_untraced<P: Program>(
        &mut self,
        program: &mut P,
        commands: Vec<Option<P::Command>>,
    ) -> Result<(), Diagnostic> {
        let Self { output, warnings, changes, line, .. } = self;
        match changes {
            Some(changes) => {
                execute_commands(program, commands, *line, output, warnings, |result| {
                    *changes += u64::from(is_change::<P>(result));
                })
            }
            // A separate instantiation, in which the compiler omits computing each command's
            // effect.
            None => execute_commands(program, commands, *line, output, warnings, |_| {}),
        }
    }

    fn run_traced<P: Program>(
        &mut self,
        program: &mut P,
        commands: Vec<Option<P::Command>>,
        text: &str,
    ) -> Result<(), Diagnostic> {
        for ((number, text), command) in (self.line..).zip(text.lines()).zip(commands) {
            let Some(command) = command else { continue };
            let result = execute(program, command, Line::numbered(number, text), self.output);
            self.record_result::<P>(result, number)?;
        }
        Ok(())
    }

    fn record_result<P: Program>(
        &mut self,
        result: ExecutionResult<P>,
        line: u64,
    ) -> Result<(), Diagnostic> {
        if is_change::<P>(&result) {
            self.count_change();
        }
        self.warnings.check::<P>(result, line, self.output)
    }

    fn count_change(&mut self) {
        if let Some(changes) = &mut self.changes {
            *changes += 1;
        }
    }
}

/// The hot loop. As a separate function, its arguments are known not to alias.
#[inline(never)]
fn execute_commands<P: Program>(
    program: &mut P,
    commands: Vec<Option<P::Command>>,
    first_line: u64,
    output: &mut Output,
    warnings: &mut Warnings,
    mut observe: impl FnMut(&ExecutionResult<P>),
) -> Result<(), Diagnostic> {
    for (index, command) in commands.into_iter().enumerate() {
        let Some(command) = command else { continue };
        let result = program.execute(command, output);
        observe(&result);
        warnings.check::<P>(result, first_line + index as u64, output)?;
    }
    Ok(())
}

/// The command count from the input header, and the number of commands read so far.
struct CommandCount {
    expected_count: u64,
    actual_count: u64,
}

impl CommandCount {
    /// Counts the commands in `lines`, and truncates them at the first that exceeds the count.
    fn count_commands<C>(&mut self, lines: &mut ParsedLines<C>, text: &str) {
        let remaining_commands =
            usize::try_from(self.expected_count - self.actual_count).unwrap_or(usize::MAX);
        let commands = lines.commands.iter().flatten().count();
        if commands <= remaining_commands {
            self.actual_count += commands as u64;
            return;
        }
        let numbered = text.lines().zip(&lines.commands).enumerate();
        let mut with_commands = numbered.filter(|(_, (_, command))| command.is_some());
        if let Some((index, (line, _))) = with_commands.nth(remaining_commands)
            && let Some(span) = text.substr_range(line.trim_end())
        {
            let count = self.expected_count;
            let message =
                format!("the command count is {count}, but this is command {}", count + 1);
            let error = SyntaxError::new(span.into(), message);
            lines.stop(index, Err(error.with_hint("increase the count, or omit it")));
        }
    }
}
