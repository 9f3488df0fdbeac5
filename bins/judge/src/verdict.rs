//! Comparison of a run with the reference.

use cli_support::Evaluation;

use crate::solution::{Run, Termination};

/// Shrinking preserves this, so that it does not drift to an unrelated failure.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FailureKind {
    WrongAnswer,
    Crash,
    Timeout,
    OutputLimit,
}

/// The first wrong answer.
pub(crate) struct Mismatch {
    /// The index of the input line that the answer belongs to.
    pub(crate) line_index: usize,
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
}

pub(crate) fn classify_failure(run: &Run, evaluations: &[Evaluation]) -> Option<FailureKind> {
    match run.termination {
        Termination::TimedOut(_) => Some(FailureKind::Timeout),
        Termination::OutputLimitExceeded => Some(FailureKind::OutputLimit),
        Termination::Exited(status) if !status.success() => Some(FailureKind::Crash),
        Termination::Exited(_) => {
            find_mismatch(&run.stdout, evaluations).map(|_| FailureKind::WrongAnswer)
        }
    }
}

/// Compares `stdout` with the reference's answers, ignoring trailing whitespace.
pub(crate) fn find_mismatch(stdout: &str, evaluations: &[Evaluation]) -> Option<Mismatch> {
    let actual: Vec<_> = stdout.trim_end().lines().map(str::trim_end).collect();
    let (line_indexes, mut expected): (Vec<_>, Vec<_>) = (evaluations.iter().enumerate())
        .flat_map(|(index, evaluation)| evaluation.output.lines().map(move |line| (index, line)))
        .unzip();
    while expected.pop_if(|line| line.is_empty()).is_some() {}
    if actual == expected {
        return None;
    }

    let position = actual.iter().zip(&expected).take_while(|(left, right)| left == right).count();
    let (actual, expected) = (&actual[position..], &expected[position..]);
    let answer_index = line_indexes.get(position).copied();
    let first_line = |lines: &[&str]| lines.first().map(ToString::to_string);
    if actual.ends_with(expected) {
        // An extra line most likely comes from a silent command that had no effect.
        let start = position.checked_sub(1).map_or(0, |previous| line_indexes[previous] + 1);
        let end = answer_index.unwrap_or(evaluations.len());
        let no_op_index = (start..end).find(|&index| evaluations[index].no_op_reason.is_some());
        let line_index = no_op_index.unwrap_or(end.saturating_sub(1));
        return Some(Mismatch { line_index, expected: None, actual: first_line(actual) });
    }
    Some(Mismatch {
        line_index: answer_index?,
        expected: first_line(expected),
        actual: first_line(actual).filter(|_| !expected.ends_with(actual)),
    })
}
