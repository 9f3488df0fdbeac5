//! Comparison of a run with the reference.

use crate::{
    case::Answer,
    solution::{Run, Termination},
};

/// Shrinking preserves this, so that it does not drift to an unrelated failure.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FailureKind {
    WrongAnswer,
    /// A line is missing or extra, but equals its neighbor, so either may be the wrong one.
    AmbiguousAnswer,
    Crash,
    Timeout,
    OutputLimit,
}

impl FailureKind {
    /// Whether the solution finished normally, with the wrong output.
    pub(crate) fn is_wrong_output(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::AmbiguousAnswer)
    }
}

/// The first difference between a solution's output and the expected answers.
#[derive(Debug, PartialEq)]
pub(crate) enum Mismatch<'a> {
    /// The answer at `index` is wrong, or missing if `actual` is `None`.
    Answer {
        index: usize,
        actual: Option<&'a str>,
    },
    /// The line `actual` precedes the answer at `index`, or follows the last.
    ExtraLine {
        index: usize,
        actual: &'a str,
    },
    Ambiguous,
}

pub(crate) fn classify_failure(run: &Run, answers: &[Answer]) -> Option<FailureKind> {
    Some(match run.termination {
        Termination::TimedOut(_) => FailureKind::Timeout,
        Termination::OutputLimitExceeded => FailureKind::OutputLimit,
        Termination::Exited(status) if !status.success() => FailureKind::Crash,
        Termination::Exited(_) => match find_mismatch(&run.stdout, answers)? {
            Mismatch::Ambiguous => FailureKind::AmbiguousAnswer,
            _ => FailureKind::WrongAnswer,
        },
    })
}

/// Compares `stdout` with `answers`, ignoring trailing ASCII whitespace.
pub(crate) fn find_mismatch<'a>(stdout: &'a str, mut answers: &[Answer]) -> Option<Mismatch<'a>> {
    let lines: Vec<_> = stdout.trim_ascii_end().lines().map(str::trim_ascii_end).collect();
    while let [rest @ .., last] = answers
        && last.text.is_empty()
    {
        answers = rest;
    }
    let is_match = |(answer, line): &(&Answer, &&str)| answer.accepts(line);
    let index = answers.iter().zip(&lines).take_while(is_match).count();
    if lines.len() == answers.len() {
        return lines.get(index).map(|&line| Mismatch::Answer { index, actual: Some(line) });
    }

    let suffix_len = answers.iter().rev().zip(lines.iter().rev()).take_while(is_match).count();
    let shared_len = lines.len().min(answers.len());
    let is_missing = lines.len() < answers.len();
    let repeats_previous = index.checked_sub(1).is_some_and(|previous| {
        if is_missing {
            answers[index].accepts(lines[previous])
        } else {
            answers[previous].accepts(lines[index])
        }
    });
    Some(if repeats_previous || index + suffix_len > shared_len {
        Mismatch::Ambiguous
    } else if index + suffix_len < shared_len {
        Mismatch::Answer { index, actual: Some(lines[index]) }
    } else if is_missing {
        Mismatch::Answer { index, actual: None }
    } else {
        Mismatch::ExtraLine { index, actual: lines[index] }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn find_mismatch_locates_only_unambiguous_lines() {
        let cases = [
            ("a b", "a \r\nb\n\n", None),
            ("a b", "a\nb\u{a0}", Some(Mismatch::Answer { index: 1, actual: Some("b\u{a0}") })),
            ("a b", "b", Some(Mismatch::Answer { index: 0, actual: None })),
            ("a b", "a", Some(Mismatch::Answer { index: 1, actual: None })),
            ("a b", "a\nx\nb", Some(Mismatch::ExtraLine { index: 1, actual: "x" })),
            ("a a", "a", Some(Mismatch::Ambiguous)),
            ("a b", "a\na\nb", Some(Mismatch::Ambiguous)),
            ("a b a b", "a\nb", Some(Mismatch::Ambiguous)),
        ];
        for (expected, stdout, mismatch) in cases {
            let to_answer =
                |text: &str| Answer { line_index: 0, text: text.into(), tie_lengths: Vec::new() };
            let answers: Vec<_> = expected.split(' ').map(to_answer).collect();
            assert_eq!(find_mismatch(stdout, &answers), mismatch, "{stdout}");
        }
    }
}
