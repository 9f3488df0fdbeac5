//! The text that explains a verdict.

use std::io::{self, Write};

use cli_support::Evaluation;
use line_syntax::{Form, escape_text};

use crate::{
    case::{Answer, Problem},
    search::{Failure, Verdict},
    solution::{OUTPUT_LIMIT, Termination},
    verdict::{FailureKind, Mismatch, find_mismatch},
};

/// The lines shown at each end of standard error or of a compiler's message.
const STDERR_END_LEN: usize = 8;
const COMPILER_END_LEN: usize = 25;
/// The lines shown at each end of an output. A correct one has at most 100.
const OUTPUT_END_LEN: usize = 55;
const MAX_LINE_LEN: usize = 400;

/// A comment on one input line.
struct Mark {
    line_index: usize,
    text: String,
}

pub(crate) fn get_verdict_name(kind: FailureKind) -> &'static str {
    match kind {
        FailureKind::WrongAnswer | FailureKind::AmbiguousAnswer => "Wrong answer",
        FailureKind::Crash => "Crash",
        FailureKind::Timeout => "Timeout",
        FailureKind::OutputLimit => "Too much output",
    }
}

pub(crate) fn write_compile_error(output: &mut impl Write, message: &str) -> io::Result<()> {
    write_section(output, "Compile error", message, COMPILER_END_LEN, format_message_line)
}

pub(crate) fn write_verdict<P: Problem>(
    output: &mut impl Write,
    verdict: &Verdict<P>,
    case_count: usize,
) -> io::Result<()> {
    if let Some(failure) = &verdict.failure {
        write!(output, "{}", get_verdict_name(failure.kind))?;
        writeln!(output, "{} on this input:", format_termination(failure.run.termination))?;
        write_failure(output, failure)?;
    } else {
        writeln!(output, "Passed {case_count} of {case_count} cases.")?;
    }
    for (ruling, difference) in &verdict.differences {
        writeln!(output, "\nNote: the problem leaves this open, but here {ruling}.")?;
        writeln!(
            output,
            "The solution differs{} on this input:",
            format_termination(difference.run.termination)
        )?;
        let mark = find_mark(difference);
        write_input(output, difference, mark.as_ref())?;
        if mark.is_none() {
            write_outputs(output, difference)?;
        }
    }
    if verdict.has_leftover_child {
        writeln!(output, "Note: the solution left a child process running, which was killed.")?;
    }
    Ok(())
}

fn format_termination(termination: Termination) -> String {
    match termination {
        Termination::TimedOut(timeout) => format!(" (stopped after {timeout:?})"),
        Termination::OutputLimitExceeded => format!(" (more than {} MiB)", OUTPUT_LIMIT >> 20),
        Termination::Exited(status) if !status.success() => format!(" ({status})"),
        Termination::Exited(_) => String::new(),
    }
}

fn write_failure<P: Problem>(output: &mut impl Write, failure: &Failure<P>) -> io::Result<()> {
    let (evaluations, mark) = (failure.case.evaluate_lines(), find_mark(failure));
    write_input(output, failure, mark.as_ref())?;
    if let Some(mark) = mark {
        write_state::<P>(output, &evaluations, mark.line_index)?;
    }
    write_rules(output, &evaluations)?;
    write_outputs(output, failure)?;
    if !failure.run.stderr.trim().is_empty() {
        write_section(
            output,
            "Standard error",
            &failure.run.stderr,
            STDERR_END_LEN,
            format_message_line,
        )?;
    }
    if failure.run.is_stdin_unread {
        writeln!(output, "The solution did not read its standard input.")?;
    }
    Ok(())
}

/// Writes the expected and the actual output, if the solution finished normally.
fn write_outputs<P: Problem>(output: &mut impl Write, failure: &Failure<P>) -> io::Result<()> {
    if !failure.kind.is_wrong_output() {
        return Ok(());
    }
    let expected: String =
        failure.case.evaluate_lines().into_iter().map(|line| line.output).collect();
    write_section(output, "Expected output", &expected, OUTPUT_END_LEN, format_output_line)?;
    write_section(output, "Actual output", &failure.run.stdout, OUTPUT_END_LEN, format_output_line)
}

/// Returns the comment on the line that the failure belongs to, if that is certain.
fn find_mark<P: Problem>(failure: &Failure<P>) -> Option<Mark> {
    // The first line is the list or the count.
    let last_command_index = failure.needs_last_command.then_some(failure.case.commands.len());
    if !failure.kind.is_wrong_output() {
        return Some(Mark {
            line_index: last_command_index?,
            text: "the solution passes without this line".into(),
        });
    }
    let answers = failure.case.list_answers(failure.scope);
    match find_mismatch(&failure.run.stdout, &answers)? {
        Mismatch::Answer { index, actual } => {
            let Answer { line_index, ref text, ref tie_lengths } = answers[index];
            let has_tie = tie_lengths.iter().any(|&len| len > 1);
            let order = if has_tie { " (equal due dates in any order)" } else { "" };
            let text = format!(
                "expected {}{order}, got {}",
                format_answer(Some(text)),
                format_answer(actual)
            );
            Some(Mark { line_index, text })
        }
        Mismatch::ExtraLine { index, actual } => {
            // Any line from the previous answer's to the next one's may have printed it.
            let get_line_index = |index: usize| answers.get(index).map(|answer| answer.line_index);
            let first = index.checked_sub(1).and_then(get_line_index).unwrap_or(0);
            let last = get_line_index(index).unwrap_or(usize::MAX);
            let line_index = match last_command_index {
                Some(line_index) if (first..=last).contains(&line_index) => line_index,
                None if failure.case.commands.is_empty() => first,
                _ => return None,
            };
            Some(Mark {
                line_index,
                text: format!("got {}, which is extra", format_answer(Some(actual))),
            })
        }
        Mismatch::Ambiguous => None,
    }
}

fn write_input<P: Problem>(
    output: &mut impl Write,
    failure: &Failure<P>,
    mark: Option<&Mark>,
) -> io::Result<()> {
    for (index, line) in failure.case.format_lines().iter().enumerate() {
        let comment = mark
            .filter(|mark| mark.line_index == index)
            .map_or_default(|mark| format!("     <- {}", mark.text));
        writeln!(output, "{:3}  {line}{comment}", index + 1)?;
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

fn write_rules(output: &mut impl Write, evaluations: &[Evaluation]) -> io::Result<()> {
    let mut forms = Vec::new();
    for form in evaluations.iter().filter_map(|evaluation| evaluation.form) {
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    writeln!(output, "Rules:")?;
    forms.iter().try_for_each(|Form { usage, about }| writeln!(output, "  `{usage}` {about}"))
}

/// Writes `text` under `heading`, with at most `end_len` lines from its start and from its end.
fn write_section(
    output: &mut impl Write,
    heading: &str,
    text: &str,
    end_len: usize,
    format_line: fn(&str) -> String,
) -> io::Result<()> {
    let lines: Vec<_> = text.trim_ascii_end().lines().collect();
    writeln!(output, "{heading}:{}", if lines.is_empty() { " empty" } else { "" })?;
    let omitted = end_len..lines.len().saturating_sub(end_len);
    for (index, line) in lines.iter().enumerate() {
        if omitted.len() < 2 || !omitted.contains(&index) {
            writeln!(output, "{}", format!("  {}", format_line(line)).trim_ascii_end())?;
        } else if index == omitted.start {
            writeln!(output, "  ... {} more lines ...", omitted.len())?;
        }
    }
    Ok(())
}

fn format_answer(line: Option<&str>) -> String {
    match line {
        None => "nothing".into(),
        Some("") => "an empty line".into(),
        Some(line) => format!("`{}`", format_output_line(line)),
    }
}

/// Every answer is printable ASCII, so any other character is a difference, and is escaped.
fn format_output_line(line: &str) -> String {
    let escape =
        |c: char| if matches!(c, ' '..='~') { c.into() } else { c.escape_default().to_string() };
    truncate_line(line).chars().map(escape).collect()
}

fn format_message_line(line: &str) -> String {
    escape_text(&truncate_line(line).replace('\t', "    ")).into_owned()
}

fn truncate_line(line: &str) -> String {
    let (head, rest) = line.split_at(line.floor_char_boundary(MAX_LINE_LEN));
    format!("{head}{}", if rest.is_empty() { "" } else { "..." })
}
