//! The drivers. `script`, `arguments` and `repl` each handle a rejected command differently.

pub(crate) mod arguments;
mod editor;
pub(crate) mod evaluate;
mod execute;
mod input_header;
pub(crate) mod repl;
pub(crate) mod script;
mod session;
mod single_line;
mod warnings;
