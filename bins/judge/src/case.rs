//! A structured input, and what a problem supplies to generate, validate and shrink one.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    iter,
};

use cli_support::{Evaluation, Program};
use fastrand::Rng;

/// The statement of a behavior that the original problem leaves unspecified.
pub(crate) type Ruling = &'static str;

/// Which rulings a case may depend on.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// None, because files are compared as bytes.
    Files,
    /// Only the order within a tie, which is not compared.
    Check,
    /// This one, which is compared.
    Ruling(Ruling),
}

impl Scope {
    pub(crate) fn get_ruling<P: Problem>(self) -> Option<Ruling> {
        match self {
            Self::Files => None,
            Self::Check => P::TIE_RULING,
            Self::Ruling(ruling) => Some(ruling),
        }
    }
}

/// One line of the expected output.
pub(crate) struct Answer {
    /// The index of the input line that prints it.
    pub(crate) line_index: usize,
    pub(crate) text: String,
    /// The length of each run of words that may come in any order. Empty if the text is exact.
    pub(crate) tie_lengths: Vec<usize>,
}

impl Answer {
    pub(crate) fn accepts(&self, line: &str) -> bool {
        fn sort_ties<'a>(text: &'a str, tie_lengths: &[usize]) -> Vec<&'a str> {
            let (mut words, mut start) = (text.split(' ').collect::<Vec<_>>(), 0);
            for len in tie_lengths {
                words.get_mut(start..start + len).unwrap_or_default().sort_unstable();
                start += len;
            }
            words
        }
        sort_ties(line, &self.tie_lengths) == sort_ties(&self.text, &self.tie_lengths)
    }
}

pub(crate) trait Problem: Sized {
    /// The reference implementation.
    type App: Program;
    /// One input line.
    type Command: Copy + Display + PartialEq + Send + Sync;

    const RULINGS: &[Ruling];
    /// The ruling that orders a tie, if the problem has one.
    const TIE_RULING: Option<Ruling> = None;
    /// The inputs in `fixtures/<tool>/judge`, each followed by a blank line.
    const FIXTURES: &str;
    /// The last input line. Without one, the first line is the command count instead of a list.
    const END_LINE: Option<&str>;
    /// What a report calls the state.
    const STATE_NAME: &str;

    /// Parses the words of a line, as `Command` displays it.
    fn parse_command(words: &[&'static str]) -> Option<Self::Command>;

    /// Returns cases that reach each limit, whatever the seed.
    fn generate_boundary_cases(rng: &mut Rng) -> Vec<Case<Self>>;

    /// Returns a random case that may exercise `ruling`, where `size` is 1 to 100 percent of the
    /// limits. The caller discards an invalid result.
    fn generate_candidate(rng: &mut Rng, size: usize, ruling: Option<Ruling>) -> Case<Self>;

    /// Returns the rulings that the expected output depends on, or `None` beyond the limits.
    fn find_rulings(case: &Case<Self>) -> Option<BTreeSet<Ruling>>;

    /// Returns [`Answer::tie_lengths`] for each command that has them, by command index.
    fn find_ties(_: &Case<Self>) -> BTreeMap<usize, Vec<usize>> {
        BTreeMap::new()
    }

    /// Returns variants of `command` with smaller arguments.
    fn simplify_command(command: Self::Command) -> Vec<Self::Command>;

    /// Returns variants of `case` with fewer elements or tasks, and its references renumbered.
    fn remove_items(case: &Case<Self>) -> Vec<Case<Self>>;
}

pub(crate) struct Case<P: Problem> {
    /// The numbers of the first line, if the problem starts with a list.
    pub(crate) list: Vec<i32>,
    pub(crate) commands: Vec<P::Command>,
}

impl<P: Problem> Clone for Case<P> {
    fn clone(&self) -> Self {
        Self { list: self.list.clone(), commands: self.commands.clone() }
    }
}

impl<P: Problem> Case<P> {
    /// Parses the text that [`Self::format_input`] returns.
    pub(crate) fn parse(input: &'static str) -> Option<Self> {
        let mut lines = input.lines().filter(|&line| Some(line) != P::END_LINE);
        let numbers = lines.next()?.split(' ').map(|word| word.parse().ok());
        let list = if P::END_LINE.is_some() { numbers.collect::<Option<_>>()? } else { Vec::new() };
        let commands = lines.map(|line| P::parse_command(&line.split(' ').collect::<Vec<_>>()));
        Some(Self { list, commands: commands.collect::<Option<_>>()? })
    }

    /// The number of list elements and commands.
    pub(crate) fn size(&self) -> usize {
        self.list.len() + self.commands.len()
    }

    /// Whether the case is within the limits, and depends on no ruling outside `scope`.
    pub(crate) fn is_within(&self, scope: Scope) -> bool {
        let is_allowed = |ruling| Some(ruling) == scope.get_ruling::<P>();
        P::find_rulings(self).is_some_and(|rulings| rulings.into_iter().all(is_allowed))
    }

    pub(crate) fn format_lines(&self) -> Vec<String> {
        let header = match P::END_LINE {
            Some(_) => self.list.iter().map(i32::to_string).collect::<Vec<_>>().join(" "),
            None => self.commands.len().to_string(),
        };
        let commands = self.commands.iter().map(ToString::to_string);
        iter::once(header).chain(commands).chain(P::END_LINE.map(String::from)).collect()
    }

    pub(crate) fn format_input(&self) -> String {
        self.format_lines().join("\n") + "\n"
    }

    /// Returns the reference's result for each of [`Self::format_lines`].
    pub(crate) fn evaluate_lines(&self) -> Vec<Evaluation> {
        let count_lines = usize::from(P::END_LINE.is_none());
        let evaluations = cli_support::evaluate::<P::App>(&self.format_lines()[count_lines..]);
        iter::repeat_n(Evaluation::default(), count_lines)
            .chain(evaluations.expect("a generated line is well-formed"))
            .collect()
    }

    /// Returns the lines of the expected output.
    pub(crate) fn list_answers(&self, scope: Scope) -> Vec<Answer> {
        let ties = if let Scope::Check = scope { P::find_ties(self) } else { BTreeMap::new() };
        let mut answers = Vec::new();
        for (line_index, evaluation) in self.evaluate_lines().iter().enumerate() {
            let tie_lengths = line_index.checked_sub(1).and_then(|index| ties.get(&index));
            for text in evaluation.output.lines() {
                answers.push(Answer {
                    line_index,
                    text: text.into(),
                    tie_lengths: tie_lengths.cloned().unwrap_or_default(),
                });
            }
        }
        answers
    }
}
