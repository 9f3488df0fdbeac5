//! The line protocol that `planner`, `taskmgr` and `arraymanip` share.
//!
//! A [`Program`] declares its grammar and renders its outcomes. [`main`] provides the flags, input,
//! diagnostics, tracing, state files and the prompt.
//!
//! A complete program:
//!
#![doc = concat!("```no_run\n", include_str!("../examples/total.rs"), "```")]

mod cli;
mod help;
mod input;
mod number_list;
mod output;
mod program;
mod run;

pub use cli::main;
pub use input::Numbers;
pub use number_list::{decode_list, encode_list};
pub use output::Output;
pub use program::{Effect, InputHeader, Program, ProgramInfo};
pub use run::evaluate::{Evaluation, evaluate};

/// Returns a property test configuration with a fixed seed.
#[cfg(test)]
fn create_seeded_config(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), ..Config::with_cases(cases) }
}
