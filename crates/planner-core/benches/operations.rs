//! Each operation of the planner, beside the plain model.

#[path = "../tests/model/mod.rs"]
mod model;

use divan::{Bencher, black_box, black_box_drop};
use model::Model;
use planner_core::{Command, Outcome, Planner, Status};

const SIZES: [i32; 3] = [50, 10_000, 1_000_000];

fn main() {
    divan::main();
}

fn generate_hours(len: i32) -> Vec<i32> {
    (0..len).map(|index| (index.wrapping_mul(index) >> 3).rem_euclid(7) - 1).collect()
}

/// Times a command on both engines. Each call gets the next of a scattered cycle of indexes.
macro_rules! operation {
    ($name:ident, $command:expr) => {
        #[divan::bench_group(max_time = 0.3)]
        mod $name {
            use super::*;

            fn commands(len: i32) -> impl FnMut() -> Command {
                let mut index = 0;
                move || {
                    index = (index + 7919) % i64::from(len);
                    black_box($command(index))
                }
            }

            #[divan::bench(args = SIZES)]
            fn engine(bencher: Bencher, len: i32) {
                let (mut planner, mut next) = (Planner::from(generate_hours(len)), commands(len));
                bencher.bench_local(|| match planner.apply(next()) {
                    Ok(Outcome::Incomplete(hours)) => hours.for_each(black_box_drop),
                    other => black_box_drop(other),
                });
            }

            #[divan::bench(args = SIZES)]
            fn model(bencher: Bencher, len: i32) {
                let (mut model, mut next) = (Model(generate_hours(len)), commands(len));
                bencher.bench_local(|| model.apply(next()));
            }
        }
    };
}

operation!(add, |_| Command::Add { hours: 3 });
operation!(change, |index| Command::Change { index, hours: 3 });
operation!(complete, |index| Command::Complete { index });
operation!(drop, |index| Command::Drop { index });
operation!(count, |_| Command::Count(Status::Dropped));
operation!(incomplete, |_| Command::Incomplete);

#[divan::bench(args = SIZES, max_time = 0.3)]
fn build(bencher: Bencher, len: i32) {
    bencher.with_inputs(|| generate_hours(len)).bench_values(Planner::from_iter);
}

/// Times a change followed by a listing of the only incomplete task.
#[divan::bench(args = SIZES, max_time = 0.3)]
fn one_incomplete(bencher: Bencher, len: i32) {
    let mut planner: Planner = (0..len).map(|_| 0).collect();
    let mut hours = 0;
    bencher.bench_local(|| {
        hours = hours % 5 + 1;
        black_box_drop(planner.change(planner.len() / 2, hours));
        planner.incomplete().for_each(black_box_drop);
    });
}
