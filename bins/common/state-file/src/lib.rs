//! The text of a state file, its transactions, and the diagnostics for both.

mod command_log;
mod document;
mod file;
mod header;
mod revision;

pub use command_log::replay_command;
pub use document::Document;
pub use file::{HistoryCommands, Replacement, StateFile, Transaction, to_store_diagnostic};
pub use header::{Format, has_header};
pub use revision::Revision;
