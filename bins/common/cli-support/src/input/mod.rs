//! Decodes bytes into lines, and lines into commands.

mod commands;
mod list_chunks;
mod prefetch;
mod reader;
mod spool;

pub(crate) use commands::parse_blocks;
pub use list_chunks::Numbers;
pub(crate) use list_chunks::read_list;
pub(crate) use reader::Reader;
