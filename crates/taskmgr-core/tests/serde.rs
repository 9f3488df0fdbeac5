//! The serialized forms, and the rejection of inconsistent ones.

use serde_json::{Value, json};
use taskmgr_core::{
    Command, Completion, Date, Details, Error, Field, Outcome, OwnedOutcome, Recurrence, Repeat,
    Span, Status, Task, TaskId, TaskManager, Uid, Unit,
};

const DUE: Date = Date::constant(2027, 1, 8);

fn create_json(last_id: i64, ids: &[i64]) -> Value {
    let task = |id| json!({"id": id, "title": "a", "description": "", "due": "2027-01-08", "priority": 0, "completed": id == 2});
    json!({"last_id": last_id, "tasks": ids.iter().copied().map(task).collect::<Value>()})
}

#[test]
fn manager_round_trips_without_reusing_ids() {
    let mut manager = TaskManager::from_iter(vec![Details::new("a", DUE); 3]);
    manager.mark_completed(TaskId::new(2)).unwrap();
    manager.remove(TaskId::new(3)).unwrap();
    assert_eq!(serde_json::to_value(&manager).unwrap(), create_json(3, &[1, 2]));

    let mut restored: TaskManager = serde_json::from_value(create_json(3, &[1, 2])).unwrap();
    assert_eq!(restored, manager);
    assert_eq!(restored.add(Details::new("b", DUE)), TaskId::new(4));
    assert!(restored.pending().map(TaskId::get).eq([1, 4]));
}

#[test]
fn sparse_ids_deserialize() {
    let huge = i64::MAX / 2;
    let mut manager: TaskManager = serde_json::from_value(create_json(huge, &[1, huge])).unwrap();
    manager.add(Details::new("b", DUE));
    assert!(manager.by_due().tasks().map(|task| task.id().get()).eq([1, huge, huge + 1]));
}

#[test]
fn deserialize_rejects_inconsistent_ids() {
    let cases: [(i64, &[i64], &str); 5] = [
        (-1, &[], "the next id, 0, is outside the range 1 to"),
        (i64::MAX, &[], "the next id, 9223372036854775807, is outside the range 1 to"),
        (3, &[0], "task id 0 is not positive and below the next id, 4"),
        (3, &[4], "task id 4 is not positive and below the next id, 4"),
        (3, &[2, 1, 2], "two tasks have id 2"),
    ];
    for (last_id, ids, message) in cases {
        let error = serde_json::from_value::<TaskManager>(create_json(last_id, ids)).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn command_round_trips() {
    let command = Command::Set(TaskId::new(2), Field::Due(DUE));
    let json = json!({"Set": [2, {"Due": "2027-01-08"}]});
    assert_eq!(serde_json::to_value(&command).unwrap(), json);
    assert_eq!(serde_json::from_value::<Command>(json).unwrap(), command);
}

#[test]
fn binary_format_of_release_0_2_loads() {
    let bytes = b"\x04\x02\x02\x01a\x00\n2027-01-08\x00\x00\x04\x01a\x00\n2027-01-08\x00\x01";
    let expected: TaskManager = serde_json::from_value(create_json(2, &[1, 2])).unwrap();
    assert_eq!(postcard::from_bytes::<TaskManager>(bytes).unwrap(), expected);
}

#[test]
fn repeat_and_completion_date_round_trip() {
    let mut manager = TaskManager::new();
    let id = manager.add(Details::new("a", Date::constant(2027, 1, 31)));
    manager.set_repeat(id, Span::new(1, Unit::Months), DUE).unwrap();
    manager.complete(id, DUE).unwrap();

    let mut json = serde_json::to_value(&manager).unwrap();
    assert_eq!(json["tasks"][0]["completed_on"], "2027-01-08");
    let repeat = json!({"count": 1, "unit": "Months", "start": "2027-01-31"});
    assert_eq!(json["tasks"][1]["repeat"], repeat);
    assert_eq!(serde_json::from_value::<TaskManager>(json.clone()).unwrap(), manager);
    let bytes = postcard::to_vec(&manager).unwrap();
    assert_eq!(postcard::from_bytes::<TaskManager>(&bytes).unwrap(), manager);

    json["tasks"][0]["repeat"] = repeat;
    let error = serde_json::from_value::<TaskManager>(json).unwrap_err();
    assert_eq!(error.to_string(), "a completed task cannot repeat");
}

#[track_caller]
fn assert_round_trips<T>(value: &T)
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_vec(value).unwrap()).unwrap(), value);
}

#[test]
fn binary_format_of_release_0_3_loads() {
    let repeat = Repeat::new(Span::new(1, Unit::Months), Date::constant(2027, 1, 31)).unwrap();
    assert_eq!(postcard::from_bytes::<Repeat>(b"\x01\x02\n2027-01-31").unwrap(), repeat);
    let bytes = b"\x02\x01a\x00\x232027-02-28 every 1m from 2027-01-31\x00\x00";
    assert_eq!(postcard::from_bytes::<Task>(bytes).unwrap().repeat(), Some(repeat));
    let bytes = b"\x02\x01a\x00\x182027-02-28 on 2027-01-08\x00\x01";
    assert_eq!(postcard::from_bytes::<Task>(bytes).unwrap().completed_on(), Some(DUE));
}

#[test]
fn schedules_and_metadata_round_trip() {
    let (id, span) = (TaskId::new(1), Span::new(3, Unit::BusinessDays));
    for repeat in [Repeat::new(span, DUE), Repeat::after_completion(span, DUE)] {
        let status = Status::Repeating(repeat.unwrap());
        let task = Task::with_status(id, Details::new("a", DUE), status);
        assert_round_trips(&status);
        assert_round_trips(
            &task.with_wait(Some(DUE)).with_created(Some(DUE)).with_uid(Some(Uid::new(7))),
        );
    }
    let recurrence = Recurrence::OnWeekday(DUE.weekday());
    assert_round_trips(&Command::SetRecurrence { id, recurrence, today: DUE });
    assert_round_trips(&Completion::Repeated { next: id, skipped: 2 });
}

#[test]
fn results_round_trip() {
    let mut manager = TaskManager::new();
    let commands = [Command::Add(Details::new("a", DUE)), Command::Pending, Command::Get(7.into())];
    let results: [Result<OwnedOutcome, Error>; 3] =
        commands.map(|command| manager.apply(command).map(Outcome::into_owned));
    let json = r#"[{"Ok":{"Added":1}},{"Ok":{"Listing":[1]}},{"Err":{"UnknownId":7}}]"#;
    assert_eq!(serde_json::to_string(&results).unwrap(), json);
    assert_round_trips(&results);
}
