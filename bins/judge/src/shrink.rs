//! Smaller variants of a case.

use std::{collections::BTreeSet, iter, ops::Range};

use crate::case::{Case, Problem, Scope};

/// Returns valid cases that are smaller than `case`, with the largest reductions first.
pub(crate) fn list_smaller_cases<P: Problem>(case: &Case<P>, scope: Scope) -> Vec<Case<P>> {
    let mut candidates = Vec::new();
    let mut add_variant = |edit: &dyn Fn(&mut Case<P>)| {
        let mut variant = case.clone();
        edit(&mut variant);
        candidates.push(variant);
    };
    for range in list_chunks(case.commands.len()) {
        add_variant(&|case| _ = case.commands.drain(range.clone()));
    }
    for range in list_chunks(case.list.len()) {
        add_variant(&|case| _ = case.list.drain(range.clone()));
    }
    for (index, &command) in case.commands.iter().enumerate() {
        for simpler in P::simplify_command(command) {
            add_variant(&|case| case.commands[index] = simpler);
        }
    }
    for value in case.list.iter().copied().collect::<BTreeSet<_>>() {
        for simpler in simplify_number(value) {
            // Equal elements change together, which preserves ties.
            let replace = |&element: &i32| if element == value { simpler } else { element };
            add_variant(&|case| case.list = case.list.iter().map(replace).collect());
        }
    }
    candidates.extend(P::remove_items(case));
    let mut inputs = BTreeSet::new();
    candidates
        .retain(|candidate| candidate.is_within(scope) && inputs.insert(candidate.format_input()));
    // Stable, so the order of equally long candidates is deterministic.
    candidates.sort_by_key(Case::size);
    candidates
}

/// Returns the whole of `0..length`, then its halves, and so on down to single indexes.
pub(crate) fn list_chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| start..length.min(start + size))
    })
}

/// Returns numbers of smaller magnitude than `number`, smallest first.
pub(crate) fn simplify_number(number: i32) -> impl Iterator<Item = i32> {
    let mut candidates = vec![0, 1, -1, 2, 3, number / 4 * 2 + number % 2];
    candidates.retain(|candidate| candidate.unsigned_abs() < number.unsigned_abs());
    candidates.into_iter()
}

/// Returns `case` without each chunk of its list in turn. `renumber` adjusts a command to the
/// removal of one index.
pub(crate) fn remove_each_chunk<P: Problem>(
    case: &Case<P>,
    renumber: impl Fn(P::Command, i32) -> P::Command,
) -> Vec<Case<P>> {
    let remove_chunk = |range: Range<usize>| {
        let start = range.start.try_into().expect("a list has at most 50 elements");
        let adjust = |&command| range.clone().fold(command, |command, _| renumber(command, start));
        let mut list = case.list.clone();
        list.drain(range.clone());
        Case { list, commands: case.commands.iter().map(adjust).collect() }
    };
    list_chunks(case.list.len()).map(remove_chunk).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{
        cases::list_cases,
        problems::{ArrayManipulator, Planner, TaskManager},
    };

    /// Calls `assert_limits` with the words of each line and the reference's output, for generated
    /// cases and random shrinking paths. The assertions share no code with the validators.
    fn assert_all_inputs<P: Problem>(assert_limits: fn(&[Vec<&str>], &[cli_support::Evaluation])) {
        let mut rng = Rng::with_seed(7);
        for case in list_cases::<P>(7, 40, Scope::Files) {
            let shrink = |case: &Case<P>| rng.choice(list_smaller_cases(case, Scope::Check));
            for case in iter::successors(Some(case), shrink).take(5) {
                let lines = case.format_lines();
                let words: Vec<_> = lines.iter().map(|line| line.split(' ').collect()).collect();
                assert_limits(&words, &case.evaluate_lines());
            }
        }
    }

    fn is_in_range(word: &str, low: i32, high: i32) -> bool {
        word.parse().is_ok_and(|number| (low..=high).contains(&number))
    }

    #[test]
    fn planner_inputs_are_within_limits() {
        assert_all_inputs::<Planner>(|lines, evaluations| {
            assert!(lines.len() <= 52 && lines[0].len() <= 50);
            assert!(lines[0].iter().all(|hours| is_in_range(hours, -5, 5)));
            assert!(lines.iter().all(|line| line[0] != "Change" || is_in_range(line[2], 1, 5)));
            assert_ne!(evaluations.last().unwrap().output, "\n");
        });
    }

    #[test]
    fn arraymanip_inputs_are_within_limits() {
        assert_all_inputs::<ArrayManipulator>(|lines, _| {
            assert!(lines.len() <= 50 && lines[0].len() <= 50);
            assert!(lines[0].iter().all(|value| is_in_range(value, 0, 1000)));
            let mut counted = lines.iter().filter(|line| matches!(line[0], "first" | "last"));
            assert!(counted.all(|line| is_in_range(line[1], 1, i32::MAX)));
        });
    }

    #[test]
    fn taskmgr_inputs_are_within_limits() {
        assert_all_inputs::<TaskManager>(|lines, evaluations| {
            assert!(is_in_range(lines[0][0], 1, 100));
            for (line, evaluation) in lines.iter().zip(evaluations) {
                if let ["ADD" | "MODIFY", .., due, priority] = line[..] {
                    assert!(is_in_range(&due[..4], 2000, 2099) && is_in_range(priority, 1, 100));
                }
                assert_ne!(evaluation.output, "\n");
                let reason = evaluation.no_op_reason.as_deref().unwrap_or_default();
                assert!(!reason.contains("no task"), "{reason}");
            }
        });
    }
}
