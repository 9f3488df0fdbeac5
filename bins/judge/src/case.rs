//! A structured input, and what a problem supplies to generate, validate and shrink one.

use std::{collections::BTreeSet, fmt::Display, iter};

use cli_support::{Evaluation, Program};
use fastrand::Rng;

/// The statement of a behavior that the original problem leaves unspecified.
pub(crate) type Ruling = &'static str;

pub(crate) trait Problem: Sized {
    /// The reference implementation.
    type App: Program;
    /// One input line.
    type Command: Copy + Display + PartialEq + Send + Sync;

    const RULINGS: &[Ruling];
    /// The last input line. Without one, the first line is the command count instead of a list.
    const END_LINE: Option<&str>;
    /// What a report calls the state.
    const STATE_NAME: &str;

    /// Returns a random case that may exercise `ruling`, where `size` is 1 to 100 percent of the
    /// limits. The caller discards an invalid result.
    fn generate_candidate(rng: &mut Rng, size: usize, ruling: Option<Ruling>) -> Case<Self>;

    /// Returns the rulings that the expected output depends on, or `None` beyond the limits.
    fn find_rulings(case: &Case<Self>) -> Option<BTreeSet<Ruling>>;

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
    /// Whether the case is within the limits and depends on exactly `ruling`.
    pub(crate) fn is_valid(&self, ruling: Option<Ruling>) -> bool {
        P::find_rulings(self).is_some_and(|rulings| rulings.into_iter().eq(ruling))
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
}

/// Returns `count` valid cases, smallest first, so that a failure needs little shrinking.
pub(crate) fn generate_cases<P: Problem>(
    seed: u64,
    count: usize,
    ruling: Option<Ruling>,
) -> Vec<Case<P>> {
    let mut rng = Rng::with_seed(seed);
    let generate_case = |number: usize| loop {
        let size = 10 + 90 * number / count;
        let case = P::generate_candidate(&mut rng, size, ruling);
        if case.is_valid(ruling) {
            break case;
        }
    };
    (1..=count).map(generate_case).collect()
}
