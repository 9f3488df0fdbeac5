//! The line protocol that `planner`, `taskmgr` and `arraymanip` share.
//!
//! A [`Program`] declares its grammar and renders its outcomes. [`main`] provides the flags, input,
//! diagnostics, tracing, state files and the prompt.
//!
//! A complete program:
//!
#![doc = concat!("```no_run\n", include_str!("../examples/total.rs"), "```")]
//!
//! A program with its own command line can use [`StateFile`] without [`main`].

mod cli;
mod diagnostic;
mod help;
mod input;
mod number_list;
mod output;
mod program;
mod run;
mod state_file;
mod syntax;
mod table;
mod text;

pub use cli::main;
pub use diagnostic::Diagnostic;
pub use input::{Line, Numbers, decode_text};
pub use number_list::{decode_list, encode_list};
pub use output::Output;
pub use program::{Effect, InputHeader, Program, ProgramInfo};
pub use run::evaluate::{Evaluation, evaluate};
pub use state_file::{
    Document, Format, HistoryCommands, Replacement, Revision, StateFile, Transaction, has_header,
    replay_command, report_store_error,
};
pub use syntax::{
    Choice, Form, Grammar, Integer, ParseResult, Rule, SyntaxError, Word, Words, find_nearest,
    push_quoted, quote_argument,
};
pub use table::{Column, TableLayout, format_table};
pub use text::{escape_text, format_abridged, format_excerpt, is_blank, is_unprintable};

/// Returns a property test configuration with a fixed seed.
#[cfg(test)]
fn create_seeded_config(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), ..Config::with_cases(cases) }
}
