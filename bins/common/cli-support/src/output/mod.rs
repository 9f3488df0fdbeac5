//! Buffered output of numbers, text and tables.

mod digits;
mod stream;

pub use stream::Output;
