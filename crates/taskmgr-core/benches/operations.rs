//! Each operation of the manager, beside the plain model.

#[path = "../tests/model/mod.rs"]
mod model;

use divan::{Bencher, black_box, black_box_drop};
use model::Model;
use taskmgr_core::{Command, Date, Details, Field, Outcome, Span, TaskId, TaskManager, Unit};

const SIZES: [i64; 3] = [50, 10_000, 1_000_000];
const WEEK: Span = Span::new(1, Unit::Weeks);

fn main() {
    divan::main();
}

fn generate_date(seed: i64) -> Date {
    let part = |range: i64| i8::try_from(seed % range + 1).unwrap();
    Date::new(2020 + i16::from(part(5)), part(12), part(23)).unwrap()
}

fn generate_details(seed: i64) -> Details {
    Details {
        priority: (seed % 11).try_into().unwrap(),
        ..Details::new("Report", generate_date(seed))
    }
}

/// Fills an engine, then times the commands of one step. Steps are numbered, and each is handed the
/// next id of a scattered cycle.
fn time_commands<const N: usize>(
    bencher: Bencher,
    len: i64,
    step: impl Fn(i64, TaskId) -> [Command; N],
    mut apply: impl FnMut(Command),
) {
    (0..len).map(generate_details).map(Command::Add).for_each(&mut apply);
    [Command::ByDue, Command::ByPriority, Command::Pending].into_iter().for_each(&mut apply);
    let mut number = len;
    bencher.bench_local(|| {
        number += 1;
        black_box(step(number, TaskId::new(number * 7919 % len + 1)))
            .into_iter()
            .for_each(&mut apply);
    });
}

macro_rules! operation {
    ($name:ident, $step:expr) => {
        #[divan::bench_group(min_time = 0.5, max_time = 1)]
        mod $name {
            use super::*;

            #[divan::bench(args = SIZES)]
            fn engine(bencher: Bencher, len: i64) {
                let mut manager = TaskManager::new();
                time_commands(bencher, len, $step, |command| match manager.apply(command) {
                    Ok(Outcome::Listing(ids)) => ids.for_each(black_box_drop),
                    other => black_box_drop(other),
                });
            }

            #[divan::bench(args = SIZES)]
            fn model(bencher: Bencher, len: i64) {
                let mut model = Model::default();
                time_commands(bencher, len, $step, |command| black_box_drop(model.apply(command)));
            }
        }
    };
}

/// A change followed by a listing, so that the index has to be updated.
fn after_a_change(listing: &Command) -> impl Fn(i64, TaskId) -> [Command; 2] {
    |number, id| [Command::Modify(id, generate_details(number)), listing.clone()]
}

operation!(add_and_remove, |number, _| [
    Command::Add(generate_details(number)),
    Command::Remove(TaskId::new(number))
]);
operation!(modify, |number, id| [Command::Modify(id, generate_details(number))]);
operation!(set, |number, id| [Command::Set(id, Field::Due(generate_date(number)))]);
operation!(mark_completed, |_, id| [Command::MarkCompleted(id)]);
// Completing adds the next occurrence, whose id is the step's number.
operation!(complete_a_repeat, |number, id| [
    Command::SetRepeat { id, span: WEEK, today: generate_date(number) },
    Command::Complete { id, today: generate_date(number) },
    Command::Reopen(id),
    Command::Remove(TaskId::new(number))
]);
operation!(get, |_, id| [Command::Get(id)]);
operation!(is_overdue, |number, id| [Command::IsOverdue { id, today: generate_date(number) }]);
operation!(by_due, after_a_change(&Command::ByDue));
operation!(by_priority, after_a_change(&Command::ByPriority));
operation!(pending, after_a_change(&Command::Pending));
operation!(overdue, after_a_change(&Command::Overdue { today: generate_date(1) }));
operation!(none_overdue, after_a_change(&Command::Overdue { today: Date::MIN }));
