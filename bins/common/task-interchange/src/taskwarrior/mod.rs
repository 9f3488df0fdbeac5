//! The JSON of Taskwarrior's `task export` and `task import`.
//!
//! Taskwarrior stores a repeat as a *template*, whose status is `recurring`, and one *child* task
//! for each occurrence.

mod convert;
mod export;
mod json;
mod object;
mod record_builder;
mod schedule;
mod series;

pub(crate) use convert::convert_objects;
pub use export::export;
pub(crate) use json::parse_objects;
