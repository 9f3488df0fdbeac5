//! Parses the input's commands one block of lines at a time.

use std::iter;

use line_syntax::{Diagnostic, Grammar, ParsedLines};

use super::{prefetch::map_prefetched, reader::Reader};

/// Yields the text and the parsed commands of each remaining block. An error refers to the first
/// line after the previous block.
pub(crate) fn parse_blocks<C: Send>(
    mut reader: Reader,
    grammar: &'static Grammar<C>,
) -> impl Iterator<Item = Result<(String, ParsedLines<C>), Diagnostic>> {
    let blocks = iter::from_fn(move || reader.lines().transpose());
    let len = |block: &Result<String, _>| block.as_ref().map_or(0, String::len);
    map_prefetched(blocks, len, move |block| {
        let text = block?;
        let parsed = ParsedLines::parse(&text, grammar);
        Ok((text, parsed))
    })
}
