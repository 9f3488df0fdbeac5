//! The serialized forms.

use planner_core::{Command, Error, Outcome, OwnedOutcome, Planner};

#[test]
fn planner_serializes_as_hours() {
    let planner = Planner::from_iter([3, 0, -2]);
    assert_eq!(serde_json::to_string(&planner).unwrap(), "[3,0,-2]");
    assert_eq!(serde_json::from_str::<Planner>("[3,0,-2]").unwrap(), planner);
    assert!(serde_json::from_str::<Planner>("[2147483648]").is_err());
}

#[test]
fn command_serializes_with_field_names() {
    let (command, json) =
        (Command::Change { index: 1, hours: 4 }, r#"{"Change":{"index":1,"hours":4}}"#);
    assert_eq!(serde_json::to_string(&command).unwrap(), json);
    assert_eq!(serde_json::from_str::<Command>(json).unwrap(), command);
}

#[test]
fn results_round_trip() {
    let mut planner = Planner::from([3, 0]);
    let results = [Command::Incomplete, Command::Drop { index: 9 }]
        .map(|command| planner.apply(command).map(Outcome::into_owned));
    let json = r#"[{"Ok":{"Incomplete":[3]}},{"Err":{"InvalidIndex":{"index":9,"len":2}}}]"#;
    assert_eq!(serde_json::to_string(&results).unwrap(), json);
    assert_eq!(serde_json::from_str::<[Result<OwnedOutcome, Error>; 2]>(json).unwrap(), results);
}
