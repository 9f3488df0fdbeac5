//! The cases of one run: the fixtures, the problem's boundary cases, and random ones.

use fastrand::Rng;

use crate::case::{Case, Problem, Scope};

/// Returns `count` cases within `scope`, smallest first, so that a failure needs little shrinking.
/// At least half of them are random.
pub(crate) fn list_cases<P: Problem>(seed: u64, count: usize, scope: Scope) -> Vec<Case<P>> {
    let mut rng = Rng::with_seed(seed);
    let mut cases = match scope {
        // The fixtures are public, so they have no place among a teacher's hidden tests.
        Scope::Files => P::generate_boundary_cases(&mut rng),
        Scope::Check => parse_fixtures().chain(P::generate_boundary_cases(&mut rng)).collect(),
        Scope::Ruling(_) => Vec::new(),
    };
    cases.retain(|case| case.is_within(scope));
    cases.truncate(count / 2);

    let random_count = count - cases.len();
    for number in 1..=random_count {
        let size = 10 + 90 * number / random_count;
        let is_suitable = |case: &Case<P>| match scope {
            Scope::Ruling(_) => case.is_within(scope) && !case.is_within(Scope::Files),
            Scope::Files | Scope::Check => case.is_within(scope),
        };
        let generate_case = || P::generate_candidate(&mut rng, size, scope.get_ruling::<P>());
        cases.extend(std::iter::repeat_with(generate_case).find(is_suitable));
    }
    cases.sort_by_key(Case::size);
    cases
}

fn parse_fixtures<P: Problem>() -> impl Iterator<Item = Case<P>> {
    P::FIXTURES
        .split_terminator("\n\n")
        .map(|input| Case::parse(input).expect("a fixture is well-formed"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{
        problems::{ArrayManipulator, Planner, TaskManager},
        verdict::find_mismatch,
    };

    const DEFAULT_COUNT: usize = 200;

    /// Asserts that `check` runs each input in `fixtures/NAME/judge`, which a package cannot include.
    fn assert_fixtures_are_checked<P: Problem>(name: &str) {
        let inputs: Vec<_> = list_cases::<P>(1, DEFAULT_COUNT, Scope::Check)
            .iter()
            .map(Case::format_input)
            .collect();
        let directory = harness::get_repository_path(&format!("fixtures/{name}/judge"));
        for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
            let is_checked = path.extension().unwrap() == "out"
                || inputs.contains(&fs::read_to_string(&path).unwrap());
            assert!(is_checked, "append {} and a blank line to {name}.txt", path.display());
        }
    }

    #[test]
    fn check_runs_every_fixture() {
        assert_fixtures_are_checked::<Planner>("planner");
        assert_fixtures_are_checked::<TaskManager>("taskmgr");
        assert_fixtures_are_checked::<ArrayManipulator>("arraymanip");
    }

    /// Asserts that each of `mistakes` fails a boundary case on every seed. A mistake is simulated
    /// by changing the input that the reference gets.
    fn assert_mistakes_are_caught<P: Problem>(mistakes: &[fn(&mut Vec<String>)]) {
        for seed in 1..=5 {
            let cases = P::generate_boundary_cases(&mut Rng::with_seed(seed));
            assert!(cases.iter().all(|case| case.is_within(Scope::Check)));
            assert!(cases.len() + parse_fixtures::<P>().count() <= DEFAULT_COUNT / 2);
            for (index, apply_mistake) in mistakes.iter().enumerate() {
                let is_caught = cases.iter().any(|case| {
                    let mut lines =
                        case.format_lines().split_off(usize::from(P::END_LINE.is_none()));
                    apply_mistake(&mut lines);
                    let evaluations = cli_support::evaluate::<P::App>(&lines).unwrap();
                    let output: String = evaluations.into_iter().map(|line| line.output).collect();
                    find_mismatch(&output, &case.list_answers(Scope::Check)).is_some()
                });
                assert!(is_caught, "mistake {index} passes with seed {seed}");
            }
        }
    }

    fn replace_text(lines: &mut [String], old: &str, new: &str) {
        for line in lines {
            *line = format!("{line}\n").replace(old, new).trim_end().into();
        }
    }

    /// Removes the line at `index`, unless it is the last.
    fn skip_line(lines: &mut Vec<String>, index: usize) {
        if index + 1 < lines.len() {
            lines.remove(index);
        }
    }

    fn keep_49_numbers(lines: &mut [String]) {
        lines[0] = lines[0].split(' ').take(49).collect::<Vec<_>>().join(" ");
    }

    #[test]
    fn planner_mistakes_at_limits_are_caught() {
        assert_mistakes_are_caught::<Planner>(&[
            |lines| keep_49_numbers(lines),
            |lines| replace_text(lines, "Complete 49\n", "Complete -1"),
            |lines| replace_text(lines, "Drop 49\n", "Drop -1"),
            |lines| replace_text(lines, "Change 49 ", "Change -1 "),
            |lines| replace_text(lines, "Drop 50\n", "Drop 49"),
            |lines| skip_line(lines, 50),
        ]);
    }

    #[test]
    fn arraymanip_mistakes_at_limits_are_caught() {
        assert_mistakes_are_caught::<ArrayManipulator>(&[
            |lines| keep_49_numbers(lines),
            |lines| replace_text(lines, "exchange 49\n", "exchange 50"),
            |lines| replace_text(lines, "exchange 50\n", "exchange 49"),
            |lines| replace_text(lines, "first 50 odd", "first 49 odd"),
            |lines| replace_text(lines, "last 50 even", "last 49 even"),
            |lines| replace_text(lines, "last 51 ", "last 50 "),
            |lines| skip_line(lines, 48),
        ]);
    }

    #[test]
    fn taskmgr_mistakes_at_limits_and_in_dates_are_caught() {
        assert_mistakes_are_caught::<TaskManager>(&[
            |lines| lines.truncate(99),
            |lines| replace_text(lines, "MARK_COMPLETED 50\n", "MARK_COMPLETED 0"),
            |lines| replace_text(lines, "REMOVE 50\n", "REMOVE 0"),
            |lines| replace_text(lines, "IS_OVERDUE 99 ", "IS_OVERDUE 0 "),
            |lines| replace_text(lines, " 100\n", " 99"),
            |lines| replace_text(lines, "-02-29", "-03-01"),
            |lines| replace_text(lines, "2000-02-29", "2000-02-28"),
            |lines| replace_text(lines, "-08-31", "-09-01"),
            |lines| replace_text(lines, "2069-", "1969-"),
        ]);
    }
}
