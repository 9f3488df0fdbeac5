//! Turns lines of text into words and values, and formats text for display. It does no I/O.
//!
//! A [`Grammar`] declares commands, [`Words`] reads the arguments of one, and a [`Diagnostic`] shows
//! an error in its [`Line`].

mod diagnostic;
mod encoding;
mod error;
mod grammar;
mod keywords;
mod line;
mod lines;
mod list;
mod quote;
mod rule;
mod scan;
mod spelling;
mod table;
mod text;
mod word;
mod words;

pub use diagnostic::Diagnostic;
pub use encoding::{build_encoding_error, decode_text, get_valid_prefix, reject_lone_cr};
pub use error::{ParseResult, SyntaxError};
pub use grammar::Grammar;
pub use keywords::Choice;
pub use line::{LINE_LIMIT, Line};
pub use lines::ParsedLines;
pub use list::{ListChunk, ListParser, parse_number_list, starts_like_list};
pub use quote::{push_quoted, quote_argument};
pub use rule::{Form, Rule};
pub use scan::is_numeric;
pub use spelling::find_nearest;
pub use table::{Column, TableLayout, format_table};
pub use text::{
    escape_text, format_abridged, format_excerpt, is_blank, is_unprintable, truncate_end,
};
pub use word::{Integer, Word};
pub use words::Words;

/// Returns a property test configuration with a fixed seed.
#[cfg(test)]
fn create_seeded_config(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), ..Config::with_cases(cases) }
}
