//! Creates a program's initial state from its input header or its state file.
//!
//! A state is an `Option<P>`, which is `None` until a program has read its number list.

use file_store::Step;
use line_syntax::{Diagnostic, Line, Word, format_excerpt, starts_like_list};
use state_file::{Document, Replacement};

use crate::{
    input::Numbers,
    program::{InputHeader, Program},
};

/// The classification of the first input line.
pub(super) enum LineKind<P> {
    List(fn(Numbers<'_>) -> P),
    Count,
    Command,
}

impl<P: Program> LineKind<P> {
    /// Classifies the line whose first word is `first`.
    pub(super) fn of(first: Word<'_>) -> Self {
        match P::INPUT_HEADER {
            InputHeader::List { build, .. } if starts_like_list(first) => Self::List(build),
            InputHeader::Count { .. } if starts_like_list(first) => Self::Count,
            _ => Self::Command,
        }
    }
}

/// Returns the state before any input.
pub(super) fn create_initial_state<P: Program>() -> Option<P> {
    match P::INPUT_HEADER {
        InputHeader::List { .. } => None,
        InputHeader::Count { build } | InputHeader::None { build } => Some(build()),
    }
}

/// Returns the state in `document`, or the initial state if the file is new.
pub(super) fn load_state<P: Program>(document: &Document<'_>) -> Result<Option<P>, Diagnostic> {
    let lacks_list =
        matches!(P::INPUT_HEADER, InputHeader::List { .. }) && document.lines().len() == 0;
    if document.is_new() || lacks_list {
        Ok(create_initial_state())
    } else {
        P::decode(document).map(Some)
    }
}

/// Creates the replacement that stores `program` in `document`, with `label` for undo.
pub(super) fn encode_state(
    program: &impl Program,
    document: &Document<'_>,
    label: String,
) -> Result<Replacement, Diagnostic> {
    Ok(Replacement {
        text: document.revise(|revision| program.encode(revision))?,
        step: Step::Command(label),
    })
}

/// Describes the expected first line, for error messages.
pub(super) fn describe_expected<P: Program>() -> &'static str {
    match P::INPUT_HEADER {
        InputHeader::List { about, .. } => about,
        InputHeader::Count { .. } | InputHeader::None { .. } => "commands",
    }
}

pub(super) fn read_count(line: Line<'_>) -> Result<u64, Diagnostic> {
    let hint = "the first line is the number of commands, or a command";
    line.read(|words| {
        words
            .parse_to_end(|words| words.parse_number("COUNT"))
            .map_err(|error| error.with_hint(hint))
    })
}

/// Rejects a number list if `state` already has one.
pub(super) fn require_no_list<P>(
    state: Option<&P>,
    line: Line<'_>,
    first: Word<'_>,
) -> Result<(), Diagnostic> {
    state.is_none().ok_or_else(|| {
        line.build_diagnostic(
            first.error_with_message("the state already has a number list".into()),
        )
        .with_hint("a second list never replaces the first")
    })
}

/// Rejects a command if `state` has no number list yet.
pub(super) fn require_list<'a, P: Program>(
    state: Option<&'a mut P>,
    line: Line<'_>,
    first: Word<'_>,
) -> Result<&'a mut P, Diagnostic> {
    state.ok_or_else(|| {
        let message = format!(
            "expected {}, found `{}`",
            describe_expected::<P>(),
            format_excerpt(first.as_str())
        );
        line.build_diagnostic(first.error_with_message(message))
            .with_hint("start with a list like `3 2 5`; a comment starts with `#`")
    })
}
