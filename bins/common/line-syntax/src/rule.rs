//! One command of a grammar.

use std::fmt;

use crate::{
    error::{ParseResult, SyntaxError},
    scan::find_byte_offsets,
    text::format_alternatives,
    words::Words,
};

const MAX_FORMS: usize = 4;

/// One usage line of a command, and its description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// The keyword and its arguments.
    pub usage: &'static str,
    /// What the command does, as a phrase that follows `usage`.
    pub about: &'static str,
}

impl Form {
    /// The first word of the usage line.
    pub const fn keyword(self) -> &'static str {
        let mut len = 0;
        while len < self.usage.len() && self.usage.as_bytes()[len] != b' ' {
            len += 1;
        }
        self.usage.split_at(len).0
    }
}

/// A command's keyword and the parser of its arguments.
///
/// A usage line is the keyword and then its arguments: `NAME` for a value, `one|other` for a choice
/// of keywords, and `[...]` around what may be left out.
pub struct Rule<C: 'static> {
    /// The first `form_count` of these are in use.
    forms: [Form; MAX_FORMS],
    form_count: usize,
    pub(crate) parse: &'static dyn ParseEach<C>,
    pub(crate) is_last: bool,
}

impl<C> Rule<C> {
    /// Creates a rule. `parse` reads the arguments, and any unconsumed argument is an error.
    pub const fn new(
        usage: &'static str,
        about: &'static str,
        parse: &'static (impl Fn(&mut Words<'_>) -> ParseResult<C> + Sync),
    ) -> Self {
        Self { forms: [Form { usage, about }; MAX_FORMS], form_count: 1, parse, is_last: false }
    }

    /// Creates the rule that terminates the input. End of input implies this command.
    pub const fn last(
        usage: &'static str,
        about: &'static str,
        parse: &'static (impl Fn(&mut Words<'_>) -> ParseResult<C> + Sync),
    ) -> Self {
        Self { is_last: true, ..Self::new(usage, about, parse) }
    }

    /// Documents another form that the same `parse` reads.
    ///
    /// # Panics
    ///
    /// If the rule has four forms already. In a constant, that is a compile error.
    #[must_use]
    pub const fn or(mut self, usage: &'static str, about: &'static str) -> Self {
        assert!(self.form_count < MAX_FORMS, "a rule has at most four forms");
        self.forms[self.form_count] = Form { usage, about };
        self.form_count += 1;
        self
    }

    /// Parses the arguments of `line`, which start at byte offset `arguments`.
    pub(crate) fn parse_one(&self, line: &str, arguments: u32) -> ParseResult<C> {
        let mut command = [None];
        let lines = ClassifiedLines { text: line, rules: vec![0], arguments: vec![arguments] };
        let parsed = self.parse.parse_each(&lines, 0, &mut command);
        parsed.map_err(|(_, error)| error.with_hint(self.format_usage_hint()))?;
        Ok(command.into_iter().flatten().next().expect("there is one line"))
    }

    pub(crate) fn format_usage_hint(&self) -> String {
        format!("write {}", format_alternatives(self.forms().iter().map(|form| form.usage)))
    }

    pub(crate) const fn keyword(&self) -> &'static str {
        self.forms[0].keyword()
    }

    pub(crate) fn forms(&self) -> &[Form] {
        &self.forms[..self.form_count]
    }
}

impl<C> fmt::Debug for Rule<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.forms()).finish()
    }
}

/// The rule index and the offset of the arguments for each line of `text`.
pub(crate) struct ClassifiedLines<'a> {
    pub(crate) text: &'a str,
    pub(crate) rules: Vec<u8>,
    pub(crate) arguments: Vec<u32>,
}

/// A rule's parser together with its loop, so that the parser is inlined into the loop.
pub(crate) trait ParseEach<C>: Sync {
    /// Parses the lines of rule index `rule` into `commands`, up to its length. An error includes
    /// the line index.
    fn parse_each(
        &self,
        lines: &ClassifiedLines<'_>,
        rule: u8,
        commands: &mut [Option<C>],
    ) -> Result<(), (usize, SyntaxError)>;
}

impl<C, F: Fn(&mut Words<'_>) -> ParseResult<C> + Sync> ParseEach<C> for F {
    fn parse_each(
        &self,
        lines: &ClassifiedLines<'_>,
        rule: u8,
        commands: &mut [Option<C>],
    ) -> Result<(), (usize, SyntaxError)> {
        let (text, arguments) = (lines.text, &lines.arguments[..commands.len()]);
        for index in find_byte_offsets(rule, &lines.rules[..commands.len()]) {
            let parsed = Words::at(text, arguments[index] as usize).parse_to_end(self);
            commands[index] = Some(parsed.map_err(|error| (index, error))?);
        }
        Ok(())
    }
}
