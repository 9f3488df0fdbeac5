//! Tokenizing and parsing of lines.

mod error;
mod grammar;
mod keywords;
mod lines;
mod list;
mod quote;
mod rule;
mod scan;
mod word;
mod words;

pub use error::{ParseResult, SyntaxError};
pub use grammar::Grammar;
pub use keywords::{Choice, find_nearest};
pub(crate) use lines::ParsedLines;
pub(crate) use list::{ListChunk, ListParser, parse_number_list, starts_like_list};
pub use quote::{push_quoted, quote_argument};

pub use rule::{Form, Rule};
pub(crate) use scan::is_numeric;
pub use word::{Integer, Word};
pub use words::Words;
