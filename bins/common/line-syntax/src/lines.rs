//! Parsing a block of lines at once.
//!
//! Commands arrive in random order, so a sequential parser mispredicts a branch on every line. This
//! parser first classifies each line by rule, and then runs each rule over all of its lines.

use std::iter::zip;

use memchr::memchr_iter;

use crate::{
    error::{ParseResult, SyntaxError},
    grammar::Grammar,
    rule::ClassifiedLines,
    scan::find_byte_offsets,
    words::Words,
};

/// Sentinel rule index for a line whose first byte does not start a keyword.
const UNCLASSIFIED: u8 = 0xfe;

/// The commands in a text, up to the terminating command or the first syntax error.
#[derive(Debug)]
pub struct ParsedLines<C> {
    /// One for each line, with `None` for a blank line or a comment.
    pub commands: Vec<Option<C>>,
    /// `Some(Ok(()))` after the terminating command, and `Some(Err(_))` if the next line is
    /// invalid.
    pub end: Option<ParseResult<()>>,
}

impl<C> ParsedLines<C> {
    /// Parses each line of `text` with `grammar`.
    pub fn parse(text: &str, grammar: &Grammar<C>) -> Self {
        let mut lines = find_rules(text, grammar);
        let commands = Vec::from_fn(lines.rules.len(), |_| None);
        let mut parsed = Self { commands, end: None };
        if let Err((line, error)) = classify_remaining_lines(&mut lines, grammar) {
            parsed.stop(line, Err(error));
        }
        for (number, rule) in (0..).zip(grammar.rules) {
            if rule.is_last
                && let Some(line) =
                    find_byte_offsets(number, &lines.rules[..parsed.commands.len()]).next()
            {
                parsed.stop(line + 1, Ok(()));
            }
            if let Err((line, error)) = rule.parse.parse_each(&lines, number, &mut parsed.commands)
            {
                parsed.stop(line, Err(error.with_hint(rule.format_usage_hint())));
            }
        }
        parsed
    }

    /// Truncates the commands to `len`, and replaces any later reason for stopping with `end`.
    pub fn stop(&mut self, len: usize, end: ParseResult<()>) {
        self.commands.truncate(len);
        self.end = Some(end);
    }
}

#[inline(never)]
#[expect(clippy::cast_possible_truncation, reason = "a block is far smaller than 4 GiB")]
fn find_rules<'a, C>(text: &'a str, grammar: &Grammar<C>) -> ClassifiedLines<'a> {
    let line = |start: u32| match grammar.keywords.read(text, start as usize) {
        Some((rule, arguments)) => (rule, arguments as u32),
        None => (UNCLASSIFIED, start),
    };
    let inner = text.trim_suffix('\n').as_bytes();
    let count = memchr_iter(b'\n', inner).count() + 1;
    let mut lines = ClassifiedLines { text, rules: vec![0; count], arguments: vec![0; count] };
    (lines.rules[0], lines.arguments[0]) = line(0);
    // For lines as short as these, a bitmap finds the breaks faster than `memchr` does.
    let mut breaks = find_byte_offsets(b'\n', inner);
    for (rule, arguments) in zip(&mut lines.rules[1..], &mut lines.arguments[1..]) {
        let Some(offset) = breaks.next() else { break };
        (*rule, *arguments) = line(offset as u32 + 1);
    }
    lines
}

/// Finds the rule of each `UNCLASSIFIED` line that is not blank or a comment.
#[expect(clippy::cast_possible_truncation, reason = "a block is far smaller than 4 GiB")]
fn classify_remaining_lines<C>(
    lines: &mut ClassifiedLines<'_>,
    grammar: &Grammar<C>,
) -> Result<(), (usize, SyntaxError)> {
    for line in find_byte_offsets(UNCLASSIFIED, &lines.rules.clone()) {
        if let Some(keyword) = Words::at(lines.text, lines.arguments[line] as usize).first() {
            lines.rules[line] = grammar.find(keyword).map_err(|error| (line, error))?;
            lines.arguments[line] = keyword.end as u32;
        }
    }
    Ok(())
}
