//! Compares the manager with its reference model, and tests the API that commands do not cover.

mod model;

use std::{borrow::Cow, collections::HashSet};

use model::{Answer, Model, Row, calendar::Schedule};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use taskmgr_core::{
    Command, Completion, Date, Details, Error, Field, Outcome, OwnedOutcome, Recurrence, Repeat,
    SOMEDAY, Span, Status, Task, TaskId, TaskManager, Text, Uid, Unit,
};

const DATES: &[Date] = &[
    Date::MIN,
    Date::constant(2026, 12, 31),
    Date::constant(2027, 1, 1),
    Date::constant(2027, 1, 31),
    Date::constant(2027, 2, 1),
    Date::MAX,
];

/// Dates close enough for the model to iterate between: month ends and a leap day.
const NEAR_DATES: &[Date] = &[
    Date::constant(2027, 1, 1),
    Date::constant(2027, 1, 31),
    Date::constant(2027, 2, 28),
    Date::constant(2027, 3, 30),
    Date::constant(2028, 2, 29),
];
const UNITS: &[Unit] = &[Unit::Days, Unit::BusinessDays, Unit::Weeks, Unit::Months, Unit::Years];

fn arbitrary_id() -> impl Strategy<Value = TaskId> {
    prop_oneof![12 => 1..5i64, 12 => -1..30i64, 1 => select(&[i64::MIN, i64::MAX])]
        .prop_map(TaskId::new)
}

fn arbitrary_text() -> impl Strategy<Value = Text> {
    select(&["", "two lines,\nand too long to be stored inline"]).prop_map(Text::from)
}

fn arbitrary_priority() -> impl Strategy<Value = i32> {
    select(&[i32::MIN, -1, 0, 1, i32::MAX])
}

fn arbitrary_details() -> impl Strategy<Value = Details> {
    (arbitrary_text(), arbitrary_text(), select(DATES), arbitrary_priority()).prop_map(
        |(title, description, due, priority)| Details { title, description, due, priority },
    )
}

fn arbitrary_field() -> impl Strategy<Value = Field> {
    prop_oneof![
        arbitrary_text().prop_map(Field::Title),
        arbitrary_text().prop_map(Field::Description),
        select(DATES).prop_map(Field::Due),
        arbitrary_priority().prop_map(Field::Priority),
    ]
}

fn arbitrary_change() -> impl Strategy<Value = Command> {
    prop_oneof![
        arbitrary_details().prop_map(Command::Add),
        arbitrary_id().prop_map(Command::Remove),
        (arbitrary_id(), arbitrary_details())
            .prop_map(|(id, details)| Command::Modify(id, details)),
        (arbitrary_id(), arbitrary_field()).prop_map(|(id, field)| Command::Set(id, field)),
        arbitrary_id().prop_map(Command::MarkCompleted),
        arbitrary_id().prop_map(Command::Reopen),
    ]
}

/// Generates schedule commands on so few ids that they interact.
fn arbitrary_calendar_change() -> impl Strategy<Value = Command> {
    let id = || (1..6_i64).prop_map(TaskId::new);
    let due = || prop_oneof![5 => select(NEAR_DATES), 1 => Just(Date::MAX)];
    let count = prop_oneof![12 => 0..4_u32, 1 => Just(u32::MAX)];
    let arguments = (id(), (count, select(UNITS)), select(NEAR_DATES), due());
    (0..15, arguments).prop_map(|(kind, (id, (count, unit), today, due))| {
        let span = Span::new(count, unit);
        match kind {
            0 => Command::Add(Details::new("a", due)),
            1 => Command::Modify(id, Details::new("b", due)),
            2 => Command::Set(id, Field::Due(due)),
            3 => Command::MarkCompleted(id),
            4 => Command::Complete { id, today },
            5 => Command::Reopen(id),
            6 => Command::EndRepeat(id),
            7 => Command::Postpone { id, span, today },
            8 => Command::PostponeTo { id, due, today },
            9 => Command::SetWait(id, (count > 0).then_some(due)),
            10 | 11 => {
                Command::SetRecurrence { id, recurrence: Recurrence::AfterCompletion(span), today }
            }
            12 => Command::SetRecurrence {
                id,
                recurrence: Recurrence::OnWeekday(due.weekday()),
                today,
            },
            _ => Command::SetRepeat { id, span, today },
        }
    })
}

fn arbitrary_query() -> impl Strategy<Value = Command> {
    prop_oneof![
        arbitrary_id().prop_map(Command::Get),
        (arbitrary_id(), select(DATES)).prop_map(|(id, today)| Command::IsOverdue { id, today }),
        select(DATES).prop_map(|today| Command::Overdue { today }),
        select(vec![Command::ByDue, Command::ByPriority, Command::Pending]),
    ]
}

fn to_row(task: &Task) -> Row {
    let (title, description) = (task.title().into(), task.description().into());
    let details = Details { title, description, due: task.due(), priority: task.priority() };
    assert_eq!(details, task.details());
    Row {
        id: task.id(),
        details,
        completed: task.is_completed(),
        completed_on: task.completed_on(),
        repeat: task.repeat().map(|repeat| Schedule {
            is_after_completion: repeat.is_after_completion(),
            ..Schedule::fixed(repeat.span(), repeat.start())
        }),
        wait: task.wait(),
    }
}

/// Replaces the repeat's start, which the manager may rebase, with its next scheduled dates.
fn with_schedule(mut row: Row) -> (Row, Option<(Span, bool, Vec<Date>)>) {
    let due = row.details.due;
    let next_dates = |schedule: Schedule| {
        let dates = schedule.iterate_dates().filter(|&date| date >= due).take(4).collect();
        (schedule.span, schedule.is_after_completion, dates)
    };
    let schedule = row.repeat.take().map(next_dates);
    (row, schedule)
}

fn to_answer(result: Result<Outcome<'_>, Error>) -> Answer {
    match result {
        Err(error) => Answer::Rejected(error),
        Ok(Outcome::Added(id)) => Answer::Added(id),
        Ok(Outcome::Changed) => Answer::Changed(true),
        Ok(Outcome::Unchanged) => Answer::Changed(false),
        Ok(Outcome::Task(task)) => Answer::Task(to_row(task)),
        Ok(Outcome::Overdue(overdue)) => Answer::Overdue(overdue),
        Ok(Outcome::Listing(listing)) => {
            let ids: Vec<_> = listing.clone().collect();
            assert_eq!(listing.len(), ids.len());
            assert_eq!(
                Outcome::Listing(listing.clone()).into_owned(),
                OwnedOutcome::Listing(ids.clone())
            );
            assert!(listing.tasks().rev().map(Task::id).eq(ids.iter().rev().copied()));
            Answer::Ids(ids)
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn apply_matches_model(commands in vec(prop_oneof![2 => arbitrary_change(), 1 => arbitrary_query()], 0..150)) {
        let (mut manager, mut model) = (TaskManager::new(), Model::default());
        for command in commands {
            let queried = manager.query(command.clone()).map(Outcome::into_owned);
            if command.is_query() {
                prop_assert_eq!(queried, manager.apply(command.clone()).map(Outcome::into_owned));
            } else {
                prop_assert_eq!(queried, Err(Error::NotAQuery));
            }
            prop_assert_eq!(to_answer(manager.apply(command.clone())), model.apply(command));
        }
        prop_assert_eq!(
            (manager.len(), manager.is_empty()),
            (model.rows.len(), model.rows.is_empty())
        );
        let copy = manager.clone();
        let restored = TaskManager::restore(manager.iter().rev().cloned(), manager.next_id())?;
        for other in [copy, restored] {
            prop_assert_eq!(&other, &manager);
            prop_assert_eq!(other.pending(), manager.pending());
            prop_assert_eq!(other.by_priority(), manager.by_priority());
        }
        prop_assert_eq!(manager.iter().len(), model.rows.len());
        prop_assert!(manager.iter().rev().map(to_row).eq(model.rows.iter().rev().cloned()));
        prop_assert!(manager.into_iter().map(|task| to_row(&task)).eq(model.rows));
    }

    #[test]
    fn schedule_commands_match_model(commands in vec(arbitrary_calendar_change(), 0..60)) {
        let (mut manager, mut model) = (TaskManager::new(), Model::default());
        for command in commands.into_iter().flat_map(|command| [command, Command::Pending]) {
            prop_assert_eq!(to_answer(manager.apply(command.clone())), model.apply(command));
        }
        let rows: Vec<_> = manager.iter().map(to_row).map(with_schedule).collect();
        prop_assert_eq!(rows, model.rows.into_iter().map(with_schedule).collect::<Vec<_>>());
    }

    #[test]
    fn next_occurrence_matches_day_by_day_iteration(
        start in prop_oneof![4 => select(NEAR_DATES), 1 => Just(Date::constant(9996, 1, 31))],
        (count, unit) in (1..5_u32, select(UNITS)),
        [to_start, to_due, to_today] in [0..3_u32, 0..700, 0..1400],
    ) {
        let later = |days| Span::new(days, Unit::Days).after(start).unwrap();
        let (span, due, today) = (Span::new(count, unit), later(to_due), later(to_today));
        let start = later(to_start);
        let mut manager = TaskManager::new();
        let status = Status::Repeating(Repeat::new(span, start)?);
        let id = manager.add_with_status(Details::new("a", due), status);
        let completion = manager.complete(id, today)?;

        let after_due = Schedule::fixed(span, start).iterate_dates().filter(|&date| date > due);
        let reached = after_due.take_while(|&date| date <= today).count();
        prop_assert_eq!(Repeat::new(span, start)?.count_dates_between(due, today) as usize, reached);
        let after_due = Schedule::fixed(span, start).iterate_dates().filter(|&date| date > due);
        let expected = (0..).zip(after_due).find(|&(_, date)| date >= today);
        let actual = match completion {
            Completion::Repeated { next, skipped } => Some((skipped, manager.get(next).unwrap().due())),
            Completion::Completed | Completion::Unchanged => None,
        };
        prop_assert_eq!(actual, expected);
        prop_assert_eq!(manager.get(id).unwrap().status(), Status::Completed(Some(today)));
    }

    #[test]
    fn month_end_schedule_matches_day_by_day_iteration(
        (year, month) in (2026..2030_i16, 1..=12_i8),
        (count, unit) in (1..14_u32, select(&[Unit::Months, Unit::Years])),
    ) {
        let (span, start) = (Span::new(count, unit), Date::new(year, month, 1)?.last_of_month());
        let mut manager = TaskManager::new();
        let mut id = manager.add(Details::new("a", start));
        manager.set_recurrence(id, Recurrence::MonthEnd(span), start)?;
        let schedule = Schedule { is_month_end: true, ..Schedule::fixed(span, start) };
        for expected in schedule.iterate_dates().take(5) {
            prop_assert_eq!(manager.get(id).unwrap().due(), expected);
            manager.mark_completed(id)?;
            id = TaskId::from(id.get() + 1);
        }
    }

    #[test]
    fn apply_changes_only_named_task(
        command in prop_oneof![arbitrary_change(), arbitrary_calendar_change()],
        start in vec(arbitrary_details(), 5),
    ) {
        let before = TaskManager::from_iter(start);
        let mut after = before.clone();
        _ = after.apply(command.clone());
        let mut changed = before.iter().filter(|task| after.get(task.id()) != Some(task));
        prop_assert!(changed.all(|task| Some(task.id()) == command.id()));
    }

    #[test]
    fn is_query_distinguishes_queries_from_changes(change in prop_oneof![arbitrary_change(), arbitrary_calendar_change()], query in arbitrary_query()) {
        prop_assert!(query.is_query() && !change.is_query());
    }

    #[test]
    fn listings_are_correct_after_indexes_are_dropped(
        start in vec(arbitrary_details(), 4),
        changes in vec((arbitrary_id(), arbitrary_details()), 200),
    ) {
        let (mut manager, mut model) = (TaskManager::new(), Model::default());
        let changes = changes.into_iter().map(|(id, details)| Command::Modify(id, details));
        let listings = [Command::ByDue, Command::ByPriority, Command::Pending];
        // The first listings build the indexes, and the unread changes then drop them.
        let adds = start.into_iter().map(Command::Add);
        for command in adds.chain(listings.clone()).chain(changes).chain(listings) {
            prop_assert_eq!(to_answer(manager.apply(command.clone())), model.apply(command));
        }
    }
}

#[test]
fn jiff_is_re_exported() {
    use taskmgr_core::jiff::ToSpan;
    assert_eq!(DATES[1] + 1.day(), DATES[2]);
}

#[test]
fn repeat_covers_date_range_and_ends_before_someday() {
    for &unit in UNITS {
        for count in [1, 65_535] {
            let repeat = Repeat::new(Span::new(count, unit), Date::MIN).unwrap();
            assert_eq!(repeat.first_from(Date::MIN), Some(Date::MIN));
            assert_eq!(repeat.first_from(Date::MAX), None);
        }
    }
}

#[test]
fn span_parses_count_and_unit_letter() {
    for (text, shown) in [("3d", "3d"), ("+2W", "2w"), ("01m", "1m"), ("0y", "0y")] {
        assert_eq!(text.parse::<Span>().unwrap().to_string(), shown);
    }
    for text in ["", "d", "3", "-3d", "++3d", "3dd", "3 d", "3я", "4294967296d"] {
        assert!(text.parse::<Span>().is_err(), "{text}");
    }
}

#[test]
fn errors_name_their_values() {
    let (id, due, current) = ("7".parse().unwrap(), DATES[1], DATES[2]);
    let errors = [
        TaskManager::new().remove(id).unwrap_err(),
        Error::Completed(id),
        Error::RepeatNeedsDate(id),
        Error::InvalidRepeat,
        Error::TooLate(id),
        Error::NotLater { id, due, current },
        Error::WeekdayMismatch { id, due },
        Error::NotAQuery,
    ];
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"), @"
    no task has id 7
    task 7 is completed
    task 7 repeats, so it needs a due date
    the count of a repeat's span is outside the range 1 to 65535
    due date of task 7 exceeds 9999-12-30
    cannot postpone task 7 to 2026-12-31, which is not after 2027-01-01
    task 7 is due on Thursday 2026-12-31, which is not the repeat's weekday
    `query` requires a read-only command, but received a change
    ");
}

#[test]
fn task_due_someday_never_repeats() {
    let (mut manager, week) = (TaskManager::new(), Span::new(1, Unit::Weeks));
    let status = Status::Repeating(Repeat::new(week, DATES[1]).unwrap());
    let id = manager.add_with_status(Details::new("a", SOMEDAY), status);
    assert_eq!(manager.set_repeat(id, week, SOMEDAY), Err(Error::RepeatNeedsDate(id)));
    assert_eq!(manager.get(id).unwrap().status(), Status::Pending);
}

#[test]
fn uid_parses_only_hyphenated_uuid() {
    let text = "0123abcd-4567-89ab-cdef-0123456789ab";
    assert_eq!(text.to_uppercase().parse::<Uid>().unwrap().to_string(), text);
    for invalid in [&text[1..], &text.replace('-', "0"), &text.replace('a', "+")] {
        assert!(invalid.parse::<Uid>().is_err(), "{invalid}");
    }
}

#[test]
fn equality_compares_tasks_and_next_id() {
    let task = Details::new("a", DATES[1]);
    let plain = TaskManager::from_iter([task.clone()]);
    let mut worked = TaskManager::from_iter([Details::new("b", DATES[2])]);
    assert_eq!(worked.by_due(), plain.by_due());
    assert_ne!(worked, plain);
    worked.modify(TaskId::new(1), task.clone()).unwrap();
    assert_eq!(worked, plain);
    let second = worked.add(task);
    assert_ne!(worked.by_due(), plain.by_due());
    worked.remove(second).unwrap();
    assert_ne!(worked, plain);
}

#[test]
fn debug_shows_visible_state() {
    let manager = TaskManager::from_iter([Details::new("a", DATES[1])]);
    let task = manager.get(TaskId::new(1)).unwrap();
    assert_eq!(format!("{manager:?}"), format!("TaskManager {{ last_id: 1, tasks: [{task:?}] }}"));
    assert_eq!(format!("{:?}", manager.pending()), "[1]");
}

#[test]
fn text_converts_and_compares_as_string() {
    let owned = String::from("rent");
    let texts: [Text; 3] = [(&owned).into(), Cow::from("rent").into(), owned.clone().into()];
    for text in texts {
        assert!(text.as_ref() == "rent" && text != "tax");
        assert_eq!([text == "rent", text == *"rent", text == owned], [true; 3]);
        assert_eq!(["rent" == text, owned == text, String::new() == text], [true, true, false]);
        assert_eq!(
            format!("{text:>5}{text:?}{}", String::from(text.clone())),
            r#" rent"rent"rent"#
        );
        assert!(HashSet::from([text]).contains("rent"));
    }
}

const _: fn() = || {
    fn assert_send_sync<T: Send + Sync>() {}
    assert_send_sync::<(TaskManager, Command, Outcome<'_>, Error)>();
};
