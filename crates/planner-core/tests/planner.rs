//! Compares the planner with its reference model, and tests the API that commands do not cover.

mod model;

use model::{Answer, Model};
use planner_core::{Command, Error, Outcome, OwnedOutcome, Planner, Status};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

fn arbitrary_hours() -> impl Strategy<Value = i32> {
    prop_oneof![9 => -2..4, 1 => select(&[i32::MIN, i32::MAX])]
}

fn arbitrary_command() -> impl Strategy<Value = Command> {
    let index = || prop_oneof![9 => -1..10i64, 1 => select(&[i64::MIN, 1 << 32, i64::MAX])];
    prop_oneof![
        arbitrary_hours().prop_map(|hours| Command::Add { hours }),
        index().prop_map(|index| Command::Complete { index }),
        (index(), arbitrary_hours()).prop_map(|(index, hours)| Command::Change { index, hours }),
        index().prop_map(|index| Command::Drop { index }),
        select(&[Status::Completed, Status::Incomplete, Status::Dropped]).prop_map(Command::Count),
        select(&[Command::Incomplete, Command::Show]),
    ]
}

fn to_answer(result: Result<Outcome<'_>, Error>) -> Answer {
    match result.map(Outcome::into_owned) {
        Err(_) => Answer::Rejected,
        Ok(OwnedOutcome::Added(index)) => Answer::Added(index),
        Ok(OwnedOutcome::Changed) => Answer::Changed(true),
        Ok(OwnedOutcome::Unchanged) => Answer::Changed(false),
        Ok(OwnedOutcome::Count(count)) => Answer::Count(count),
        Ok(OwnedOutcome::Incomplete(hours) | OwnedOutcome::Tasks(hours)) => Answer::Hours(hours),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn apply_matches_model(
        start in vec(arbitrary_hours(), 0..4),
        more in vec(arbitrary_hours(), 0..4),
        commands in vec(arbitrary_command(), 0..60),
    ) {
        let mut planner = Planner::from_iter(start.clone());
        planner.extend(more.clone());
        let mut model = Model([start, more].concat());
        for command in commands {
            let expected = model.apply(command);
            prop_assert_eq!(command.is_query(), matches!(expected, Answer::Count(_) | Answer::Hours(_)));
            if command.is_query() {
                prop_assert_eq!(&to_answer(planner.query(command)), &expected);
            } else {
                prop_assert_eq!(planner.query(command), Err(Error::NotAQuery));
            }
            let mut copy = planner.clone();
            prop_assert_eq!(&to_answer(copy.apply(command.as_change())), &expected);
            prop_assert_eq!(to_answer(planner.apply(command)), expected);
            prop_assert_eq!(&copy, &planner);
            prop_assert_eq!(&planner, &Planner::from(model.0.clone()));
            prop_assert_eq!(planner.get(2), model.0.get(2).copied());
        }
        prop_assert_eq!(planner.is_empty(), model.0.is_empty());
        prop_assert!((&planner).into_iter().eq(model.0.clone()));
        prop_assert!(planner.clone().into_iter().eq(model.0.clone()));
        prop_assert_eq!(Vec::from(planner), model.0);
    }

    #[test]
    fn sparse_index_matches_model(
        commands in vec((arbitrary_command(), arbitrary_hours()), 0..60),
    ) {
        let (mut planner, mut model) = (Planner::from([0; 200]), Model(vec![0; 200]));
        for (command, more) in commands {
            if command == Command::Show {
                planner.extend([more]);
                model.0.push(more);
            }
            prop_assert_eq!(to_answer(planner.apply(command)), model.apply(command));
            let expected: Vec<_> = model.0.iter().copied().filter(|&hours| hours > 0).collect();
            prop_assert!(planner.incomplete().rev().eq(expected.iter().rev().copied()));
            prop_assert_eq!(planner.incomplete().map(i64::from).sum::<i64>(), planner.hours_left());
            prop_assert_eq!(planner.incomplete().collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn incomplete_iterator_methods_agree(start in vec(arbitrary_hours(), 0..600)) {
        let planner = Planner::from(start.clone());
        let mut actual = planner.incomplete();
        let mut expected = start.into_iter().filter(|&hours| hours > 0);
        prop_assert_eq!(
            (actual.next(), actual.next_back()),
            (expected.next(), expected.next_back())
        );
        let rest: Vec<_> = expected.collect();
        prop_assert_eq!(actual.len(), rest.len());
        prop_assert_eq!(
            planner.hours_left(),
            planner.iter().map(|hours| i64::from(hours.max(0))).sum::<i64>()
        );
        let mut folded = Vec::new();
        actual.for_each(|hours| folded.push(hours));
        prop_assert_eq!(folded, rest);
    }
}

#[test]
fn error_names_index_and_range() {
    let message = |hours: Vec<i32>, index| {
        Planner::from(hours).apply(Command::Drop { index }).unwrap_err().to_string()
    };
    insta::assert_snapshot!(message(vec![1; 6], 9), @"index 9 is outside the range 0 to 5");
    insta::assert_snapshot!(message(vec![1], -1), @"index -1 is outside the range 0 to 0");
    insta::assert_snapshot!(message(vec![], 0), @"index 0 is outside the empty list");
    insta::assert_snapshot!(Error::NotAQuery, @"`query` requires a read-only command, but received a change");
}

#[test]
fn status_round_trips_through_text() {
    for status in [Status::Completed, Status::Incomplete, Status::Dropped] {
        assert_eq!(status.to_string().to_uppercase().parse(), Ok(status));
    }
    let error = "done".parse::<Status>().unwrap_err();
    insta::assert_snapshot!(error, @"expected the status `completed`, `incomplete` or `dropped`");
}

#[test]
fn equality_and_debug_use_visible_state() {
    let [a, b, c] = [vec![0, 2], vec![2, -1], vec![3]].map(Planner::from);
    assert_ne!(a, b);
    assert_eq!(a.incomplete(), b.incomplete());
    assert_ne!(a.incomplete(), c.incomplete());
    assert_eq!(format!("{a:?} {:?}", a.incomplete()), "[0, 2] [2]");
}

const _: fn() = || {
    fn assert_send_sync<T: Send + Sync>() {}
    assert_send_sync::<(Planner, Command, Outcome<'_>, Error)>();
};
