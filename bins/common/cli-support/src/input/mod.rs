//! Decodes bytes into lines, and lines into commands.

mod commands;
mod encoding;
mod line;
mod list_chunks;
mod prefetch;
mod reader;
mod spool;

pub(crate) use commands::parse_blocks;
pub use encoding::decode_text;
pub(crate) use encoding::reject_lone_cr;
pub use line::Line;
pub use list_chunks::Numbers;
pub(crate) use list_chunks::read_list;
pub(crate) use reader::{LINE_LIMIT, Reader};
