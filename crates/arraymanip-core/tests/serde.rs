//! The serialized forms.

use arraymanip_core::{Array, Command, Error, Outcome, OwnedOutcome, Parity};

#[test]
fn array_serializes_in_current_order() {
    let mut array = Array::from_iter([1, 2, 3]);
    array.exchange(0).unwrap();
    assert_eq!(serde_json::to_string(&array).unwrap(), "[2,3,1]");
    let restored: Array = serde_json::from_str("[2,3,1]").unwrap();
    assert_eq!(restored, array);
    assert_eq!(restored.min_index(Parity::Odd), Some(2));
}

#[test]
fn command_serializes_with_field_names() {
    let command = Command::First { count: 2, parity: Parity::Odd };
    let json = r#"{"First":{"count":2,"parity":"Odd"}}"#;
    assert_eq!(serde_json::to_string(&command).unwrap(), json);
    assert_eq!(serde_json::from_str::<Command>(json).unwrap(), command);
}

#[test]
fn results_round_trip() {
    let mut array = Array::from([1, 2, 3]);
    let last = |count| Command::Last { count, parity: Parity::Odd };
    let results = [Command::Exchange { index: 0 }, Command::Show, last(2), last(4)]
        .map(|command| array.apply(command).map(Outcome::into_owned));
    let json = r#"[{"Ok":"Changed"},{"Ok":{"All":[2,3,1]}},{"Ok":{"Matching":[3,1]}},{"Err":{"InvalidCount":{"count":4,"len":3}}}]"#;
    assert_eq!(serde_json::to_string(&results).unwrap(), json);
    assert_eq!(serde_json::from_str::<[Result<OwnedOutcome, Error>; 4]>(json).unwrap(), results);
}
