//! Each operation of the array, beside the plain model.

#[path = "../tests/model/mod.rs"]
mod model;

use arraymanip_core::{Array, Command, Outcome, Parity};
use divan::{Bencher, black_box};
use model::Model;

const SIZES: [i32; 3] = [50, 10_000, 1_000_000];

fn main() {
    divan::main();
}

fn generate_values(len: i32) -> Vec<i32> {
    (0..len).map(|index| (index.wrapping_mul(index) >> 3).rem_euclid(1001)).collect()
}

/// Times a command on both engines, each rotated by a third. Both copy the answer to a `Vec`.
macro_rules! operation {
    ($name:ident, $command:expr) => {
        #[divan::bench_group(max_time = 0.3)]
        mod $name {
            use super::*;

            #[divan::bench(args = SIZES)]
            fn engine(bencher: Bencher, len: i32) {
                let mut array = Array::from(generate_values(len));
                array.exchange(array.len() / 3).unwrap();
                bencher.bench_local(|| array.apply(black_box($command)).map(Outcome::into_owned));
            }

            #[divan::bench(args = SIZES)]
            fn model(bencher: Bencher, len: i32) {
                let mut model = Model(generate_values(len));
                model.apply(Command::Exchange { index: i64::from(len / 3) });
                bencher.bench_local(|| model.apply(black_box($command)));
            }
        }
    };
}

operation!(exchange, Command::Exchange { index: 17 });
operation!(max, Command::Max(Parity::Odd));
operation!(min, Command::Min(Parity::Even));
operation!(first_ten, Command::First { count: 10, parity: Parity::Odd });
operation!(last_ten, Command::Last { count: 10, parity: Parity::Even });
operation!(show, Command::Show);

/// Sums the elements through `Array::iter`, and through the model's `Vec`.
#[divan::bench_group(max_time = 0.3)]
mod iter {
    use super::{Array, Bencher, Model, SIZES, black_box, generate_values};

    #[divan::bench(args = SIZES)]
    fn engine(bencher: Bencher, len: i32) {
        let mut array = Array::from(generate_values(len));
        array.exchange(array.len() / 3).unwrap();
        bencher.bench_local(|| black_box(&array).iter().fold(0, i32::wrapping_add));
    }

    #[divan::bench(args = SIZES)]
    fn model(bencher: Bencher, len: i32) {
        let model = Model(generate_values(len));
        bencher.bench_local(|| black_box(&model.0).iter().copied().fold(0, i32::wrapping_add));
    }
}

#[divan::bench(args = SIZES, max_time = 0.3)]
fn build(bencher: Bencher, len: i32) {
    bencher.with_inputs(|| generate_values(len)).bench_values(Array::from_iter);
}
