//! Inputs with the most tasks and commands, and with dates on both sides of each calendar boundary.

use fastrand::Rng;
use taskmgr_core::Date;

use super::command::{Command, Fields, MAX_COMMANDS, MAX_PRIORITY, YEARS};

const LISTINGS: [Command; 3] =
    [Command::RetrieveDue, Command::RetrievePriority, Command::GetPending];

pub(super) fn generate_inputs(rng: &mut Rng) -> Vec<Vec<Command>> {
    let mut inputs = generate_long_lists(rng);
    // The limits, each side of a leap year, and the year in which a 32-bit time overflows.
    let years = [2000, 2001, 2023, 2024, 2038, 2096, 2099, rng.i16(YEARS)];
    let month_ends = years
        .into_iter()
        .flat_map(|year| (1..=12).map(move |month| Date::constant(year, month, 1).last_of_month()));
    let days_before_leap_day = [2000, 2024].map(|year| Date::constant(year, 2, 28));
    let month = Date::constant(2038, 1, 1).series(taskmgr_core::jiff::Span::new().days(1)).take(30);
    let year_ends = YEARS.map(|year| Date::constant(year, 12, 31));
    let days: Vec<_> =
        month_ends.chain(days_before_leap_day).chain(month).chain(year_ends).collect();
    inputs.extend(days.chunks((MAX_COMMANDS - LISTINGS.len()) / 4).map(compare_with_next_days));
    inputs
}

/// Returns commands that compare each of `days` with the day after it in every way.
fn compare_with_next_days(days: &[Date]) -> Vec<Command> {
    let mut pairs: Vec<_> = days
        .iter()
        .filter_map(|&day| {
            Some([day.tomorrow().ok().filter(|next| YEARS.contains(&next.year()))?, day])
        })
        .collect();
    // The later date gets the lower id, so that a false tie has the wrong order.
    pairs.sort_unstable_by(|a, b| b.cmp(a));
    let mut dates = pairs.concat();
    dates.dedup();
    let mut commands: Vec<_> =
        dates.iter().map(|&due| Command::Add(create_fields(due, 1))).collect();
    let find_id = |date| 1 + dates.partition_point(|&other| other > date);
    for [next, day] in pairs {
        commands.extend([
            Command::IsOverdue(find_id(day), next),
            Command::IsOverdue(find_id(next), day),
        ]);
    }
    commands.extend(LISTINGS);
    commands
}

fn generate_long_lists(rng: &mut Rng) -> Vec<Vec<Command>> {
    let [first_day, last_day] =
        [Date::constant(*YEARS.start(), 1, 1), Date::constant(*YEARS.end(), 12, 31)];
    let mut generate_additions = |count: usize| {
        let mut years: Vec<_> = YEARS.collect();
        rng.shuffle(&mut years);
        let mut priorities: Vec<_> = (1..=MAX_PRIORITY).rev().take(count).collect();
        rng.shuffle(&mut priorities[2..]);
        let to_addition =
            |(year, priority)| Command::Add(create_fields(Date::constant(year, 6, 15), priority));
        years.into_iter().zip(priorities).map(to_addition).collect::<Vec<_>>()
    };
    let mut inputs = Vec::new();
    // Each query is the last command allowed, after the most tasks that leave room for it.
    for query in LISTINGS.into_iter().chain([Command::IsOverdue(MAX_COMMANDS - 1, last_day)]) {
        inputs.push([generate_additions(MAX_COMMANDS - 1), vec![query]].concat());
    }
    // Each change applies to the newest task and to the 50th.
    for count in [50, 84] {
        let mut commands = generate_additions(count);
        for change in [
            Command::Modify(count, create_fields(first_day, 1)),
            Command::MarkCompleted(50),
            Command::Remove(count),
        ] {
            commands.extend([Command::IsOverdue(50, last_day), change]);
            commands.extend(LISTINGS);
        }
        inputs.push(commands);
    }
    // Every task has the same due date and priority.
    let additions =
        vec![Command::Add(create_fields(last_day, MAX_PRIORITY)); MAX_COMMANDS - LISTINGS.len()];
    inputs.push([&additions, &LISTINGS[..]].concat());
    inputs
}

fn create_fields(due: Date, priority: i32) -> Fields {
    Fields { title: "Task", description: "Report", due, priority }
}
