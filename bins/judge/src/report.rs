//! The text that explains a failure.

use std::io::{self, Write};

use cli_support::{Evaluation, escape_text};

use crate::{
    case::{Case, Problem},
    solution::{OUTPUT_LIMIT, Run, Termination},
    verdict::{Mismatch, find_mismatch},
};

const STDERR_LINE_COUNT: usize = 10;
const MAX_LINE_LENGTH: usize = 300;

pub(crate) fn write_failure<P: Problem>(
    output: &mut impl Write,
    case: &Case<P>,
    run: &Run,
) -> io::Result<()> {
    let evaluations = case.evaluate_lines();
    let mut mismatch = None;
    match run.termination {
        Termination::TimedOut(timeout) => write!(output, "Timeout after {timeout:?}")?,
        Termination::OutputLimitExceeded => {
            write!(output, "More than {} MiB of output", OUTPUT_LIMIT >> 20)?;
        }
        Termination::Exited(status) if !status.success() => write!(output, "Crash ({status})")?,
        Termination::Exited(_) => {
            mismatch = find_mismatch(&run.stdout, &evaluations);
            write!(output, "Wrong answer")?;
        }
    }
    writeln!(output, " on this input:")?;
    for (index, line) in case.format_lines().iter().enumerate() {
        write!(output, "{:3}  {line}", index + 1)?;
        if let Some(Mismatch { expected, actual, .. }) =
            mismatch.as_ref().filter(|mismatch| mismatch.line_index == index)
        {
            let [expected, actual] = [expected, actual].map(|line| format_answer(line.as_deref()));
            write!(output, "     <- expected {expected}, got {actual}")?;
        }
        writeln!(output)?;
    }
    match mismatch {
        Some(mismatch) => write_state::<P>(output, &evaluations, mismatch.line_index)?,
        None => write_stderr_tail(output, &run.stderr)?,
    }
    if run.is_stdin_unread {
        writeln!(output, "The solution did not read its standard input.")?;
    }
    Ok(())
}

fn write_state<P: Problem>(
    output: &mut impl Write,
    evaluations: &[Evaluation],
    line_index: usize,
) -> io::Result<()> {
    let Some(previous) = evaluations[..line_index].last().filter(|line| !line.state.is_empty())
    else {
        return Ok(());
    };
    write!(output, "Before line {} the {} is {}", line_index + 1, P::STATE_NAME, previous.state)?;
    match &evaluations[line_index].no_op_reason {
        Some(reason) => writeln!(output, ", so {reason}."),
        None => writeln!(output, "."),
    }
}

fn write_stderr_tail(output: &mut impl Write, stderr: &str) -> io::Result<()> {
    let lines: Vec<_> = stderr.trim_end().lines().collect();
    if !lines.is_empty() {
        writeln!(output, "Its standard error ends with:")?;
    }
    for line in &lines[lines.len().saturating_sub(STDERR_LINE_COUNT)..] {
        writeln!(output, "  {}", format_line(&line.replace('\t', "    ")))?;
    }
    Ok(())
}

fn format_answer(line: Option<&str>) -> String {
    match line {
        None => "nothing".into(),
        Some("") => "an empty line".into(),
        Some(line) => format!("`{}`", format_line(line)),
    }
}

/// Truncates a line of the solution's output, and escapes its control characters.
fn format_line(line: &str) -> String {
    let (head, rest) = line.split_at(line.floor_char_boundary(MAX_LINE_LENGTH));
    format!("{}{}", escape_text(head), if rest.is_empty() { "" } else { "..." })
}
