//! Compares the array with its reference model, and tests the API that commands do not cover.

mod model;

use std::hash::{BuildHasher, RandomState};

use arraymanip_core::{Array, Command, Error, Outcome, Parity};
use model::{Answer, Model};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

const PARITIES: &[Parity] = &[Parity::Even, Parity::Odd];

/// Short arrays, and ones that span several 64-bit words with ties both dense and sparse.
fn arbitrary_values() -> impl Strategy<Value = Vec<i32>> {
    let rare_extremes = prop_oneof![30 => -3..4, 1 => select(&[i32::MIN, -9, 8, i32::MAX])];
    prop_oneof![vec(-3..4, 0..8), vec(-3..4, 128), vec(rare_extremes, 60..260)]
}

fn arbitrary_command() -> impl Strategy<Value = Command> {
    let number =
        || prop_oneof![4 => -1..9i64, 4 => 0..260i64, 1 => select(&[i64::MIN, 1 << 32, i64::MAX])];
    prop_oneof![
        number().prop_map(|index| Command::Exchange { index }),
        select(PARITIES).prop_map(Command::Max),
        select(PARITIES).prop_map(Command::Min),
        (number(), select(PARITIES)).prop_map(|(count, parity)| Command::First { count, parity }),
        (number(), select(PARITIES)).prop_map(|(count, parity)| Command::Last { count, parity }),
        Just(Command::Show),
    ]
}

fn to_answer(result: Result<Outcome<'_>, Error>) -> Answer {
    match result {
        Err(Error::InvalidIndex { .. }) => Answer::InvalidIndex,
        Err(_) => Answer::InvalidCount,
        Ok(Outcome::Changed) => Answer::Changed(true),
        Ok(Outcome::Unchanged) => Answer::Changed(false),
        Ok(Outcome::Index(index)) => Answer::Index(index),
        Ok(Outcome::Matching(values)) => Answer::List(collect_and_verify(values)),
        Ok(Outcome::All(values)) => Answer::List(collect_and_verify(values)),
    }
}

/// Collects `values`, and asserts that reverse iteration, `len` and `fold` agree.
fn collect_and_verify(
    mut values: impl DoubleEndedIterator<Item = i32> + ExactSizeIterator + Clone,
) -> Vec<i32> {
    let forward: Vec<_> = values.clone().collect();
    assert_eq!(values.len(), forward.len());
    assert!(values.clone().rev().eq(forward.iter().rev().copied()));
    let mut folded = Vec::from_iter(values.next());
    let last = values.next_back();
    values.for_each(|value| folded.push(value));
    folded.extend(last);
    assert_eq!(folded, forward);
    forward
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn apply_matches_model(start in arbitrary_values(), commands in vec(arbitrary_command(), 0..40)) {
        let mut array = Array::from(start.clone());
        let mut model = Model(start);
        for command in commands {
            let expected = model.apply(command);
            let is_change = matches!(expected, Answer::Changed(_) | Answer::InvalidIndex);
            prop_assert_eq!(command.is_query(), !is_change);
            if is_change {
                prop_assert_eq!(array.query(command), Err(Error::NotAQuery));
            } else {
                prop_assert_eq!(&to_answer(array.query(command)), &expected);
            }
            prop_assert_eq!(to_answer(array.apply(command)), expected);
        }
        for index in (0..=array.len()).chain([usize::MAX]) {
            prop_assert_eq!(array.get(index), model.0.get(index).copied());
        }
        prop_assert_eq!(array.is_empty(), model.0.is_empty());
        prop_assert!(array.into_iter().eq(model.0));
    }
}

#[test]
fn queries_match_model_on_all_small_rotations() {
    for (len, digits) in
        (1..=5).flat_map(|len| (0..1 << (2 * len)).map(move |digits| (len, digits)))
    {
        let mut model =
            Model((0..len).map(|position| (digits >> (2 * position) & 3) - 1).collect());
        let mut array = Array::from(model.0.clone());
        for &parity in PARITIES.iter().cycle().take(2 * model.0.len()) {
            let slices = (0..=len + 1).flat_map(|count| {
                [Command::First { count, parity }, Command::Last { count, parity }]
            });
            let rotation = (parity == Parity::Odd).then_some(Command::Exchange { index: 0 });
            for command in
                slices.chain([Command::Min(parity), Command::Max(parity)]).chain(rotation)
            {
                assert_eq!(
                    to_answer(array.apply(command)),
                    model.apply(command),
                    "{command:?} on {array:?}"
                );
            }
        }
    }
}

#[test]
fn errors_name_value_and_range() {
    let message =
        |values: Vec<i32>, command| Array::from(values).apply(command).unwrap_err().to_string();
    let exchange = |index| Command::Exchange { index };
    let last = Command::Last { count: -1, parity: Parity::Odd };
    insta::assert_snapshot!(message(vec![1; 6], exchange(9)), @"index 9 is outside the range 0 to 5");
    insta::assert_snapshot!(message(vec![], exchange(0)), @"index 0 is outside the empty array");
    insta::assert_snapshot!(message(vec![1; 6], last), @"count -1 is outside the range 0 to 6");
    insta::assert_snapshot!(Error::NotAQuery, @"`query` requires a read-only command, but received a change");
}

#[test]
fn parity_round_trips_through_text() {
    for &parity in PARITIES {
        assert_eq!(parity.to_string().to_uppercase().parse(), Ok(parity));
    }
    let error = "both".parse::<Parity>().unwrap_err();
    insta::assert_snapshot!(error, @"expected the parity `even` or `odd`");
}

#[test]
fn equality_hash_and_debug_use_current_order() {
    let (mut rotated, plain) = (Array::from([1, 2, 3]), Array::from_iter([2, 3, 1]));
    assert_eq!(Array::new(), Array::from([]));
    let hasher = RandomState::new();
    assert_ne!(rotated, plain);
    assert_ne!(hasher.hash_one(&rotated), hasher.hash_one(&plain));
    assert_ne!(rotated.first(2, Parity::Odd), plain.first(2, Parity::Odd));
    rotated.exchange(0).unwrap();
    assert_eq!(rotated, plain);
    assert_eq!(hasher.hash_one(&rotated), hasher.hash_one(&plain));
    assert_eq!(rotated.first(2, Parity::Odd), plain.first(2, Parity::Odd));
    assert_eq!(format!("{rotated:?}"), "[2, 3, 1]");
    assert!((&rotated).into_iter().eq([2, 3, 1]));
}

const _: fn() = || {
    fn assert_send_sync<T: Send + Sync>() {}
    assert_send_sync::<(Array, Command, Outcome<'_>, Error)>();
};
