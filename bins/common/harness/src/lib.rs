//! Support for the tests and the benchmark that run the executables.

#![expect(clippy::missing_panics_doc, reason = "a test fails by panicking")]

mod fixtures;
mod paths;
mod sandbox;
mod tools;

pub use fixtures::FIXTURE_DIRECTORIES;
pub use paths::{find_executable, get_repository_path};
use proptest::test_runner::{Config, RngSeed};
pub use sandbox::{Run, Sandbox};
pub use tools::{ARRAYMANIP, PLANNER, TASKMGR, TOOLS, Tool};

/// Creates a property test configuration that runs the same `cases` inputs every time.
pub fn create_seeded_config(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../README.md")]
struct Readme;
