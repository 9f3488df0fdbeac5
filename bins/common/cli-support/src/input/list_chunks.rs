//! Streams the number list's line in chunks, so that it is never entirely in memory.

use std::iter;

use line_syntax::{Diagnostic, ListChunk, ListParser, SyntaxError, is_numeric};
use memchr::memchr;

use super::{
    prefetch::map_prefetched,
    reader::{PeekedLine, Reader, content_len},
};

/// Maximum length in bytes of the list's line, excluding the line break.
const LIST_LIMIT: usize = 128 << 20;

/// The numbers of a list, one chunk at a time.
pub type Numbers<'a> = &'a mut dyn Iterator<Item = Vec<i32>>;

/// A chunk of the list's line that does not end inside a number.
struct TextChunk {
    text: String,
    /// The last chunk returns ownership of the reader, which the worker thread may hold.
    reader: Option<Reader>,
}

/// Streams the numbers on the reader's current line into `build`.
pub(crate) fn read_list<T>(
    reader: Reader,
    build: impl FnOnce(Numbers<'_>) -> T,
) -> Result<(T, Reader), Diagnostic> {
    let len = |text_chunk: &Result<TextChunk, _>| {
        text_chunk.as_ref().map_or(0, |text_chunk| text_chunk.text.len())
    };
    let decode = |text_chunk: Result<TextChunk, _>| {
        text_chunk.map(|text_chunk| (ListChunk::decode(&text_chunk.text), text_chunk))
    };
    let chunks = map_prefetched(split_line(reader, LIST_LIMIT), len, decode);
    let mut numbers = CheckedNumbers { chunks, parser: ListParser::default(), end: None };
    let value = build(&mut numbers);
    // `build` may have stopped early.
    numbers.by_ref().for_each(drop);
    let reader = numbers.end.expect("the last part has the reader")?;
    Ok((value, reader))
}

/// Yields the numbers of each chunk, up to the end of the line or the first error.
struct CheckedNumbers<I> {
    chunks: I,
    parser: ListParser,
    end: Option<Result<Reader, Diagnostic>>,
}

impl<I> CheckedNumbers<I> {
    fn check(&mut self, chunk: ListChunk, text_chunk: TextChunk) -> Result<Vec<i32>, Diagnostic> {
        let within = |error| Diagnostic::from_syntax_error(&text_chunk.text, error);
        let numbers = self.parser.read(&text_chunk.text, chunk).map_err(within)?;
        if let Some(reader) = text_chunk.reader {
            self.parser.finish(&text_chunk.text).map_err(within)?;
            self.end = Some(Ok(reader));
        }
        Ok(numbers)
    }
}

impl<I: Iterator<Item = Result<(ListChunk, TextChunk), Diagnostic>>> Iterator
    for CheckedNumbers<I>
{
    type Item = Vec<i32>;

    fn next(&mut self) -> Option<Vec<i32>> {
        if self.end.is_some() {
            return None;
        }
        match self.chunks.next()?.and_then(|(chunk, text_chunk)| self.check(chunk, text_chunk)) {
            Ok(numbers) => Some(numbers),
            Err(diagnostic) => {
                self.end = Some(Err(diagnostic));
                None
            }
        }
    }
}

/// Splits the current line into chunks, and fails if it exceeds `remaining_bytes`.
fn split_line(
    reader: Reader,
    mut remaining_bytes: usize,
) -> impl Iterator<Item = Result<TextChunk, Diagnostic>> {
    let mut open_reader = Some(reader);
    iter::from_fn(move || {
        let mut reader = open_reader.take()?;
        let (text, ends_line) = match read_chunk(&mut reader, remaining_bytes) {
            Ok(text_chunk) => text_chunk,
            Err(diagnostic) => return Some(Err(diagnostic)),
        };
        if ends_line {
            return Some(Ok(TextChunk { text, reader: Some(reader) }));
        }
        remaining_bytes = remaining_bytes.saturating_sub(text.len());
        open_reader = Some(reader);
        Some(Ok(TextChunk { text, reader: None }))
    })
}

/// Returns the text of the next chunk, and whether that chunk ends the line.
fn read_chunk(reader: &mut Reader, remaining_bytes: usize) -> Result<(String, bool), Diagnostic> {
    let Some(PeekedLine { text, ends_line }) = reader.peek()? else {
        return Ok((String::new(), true));
    };
    let mut text_chunk = text;
    if !ends_line {
        // A trailing CR or number may continue in the next read, so it stays in the buffer.
        let before_cr = memchr(b'\r', text.as_bytes()).unwrap_or(text.len());
        text_chunk = text[..before_cr].trim_end_matches(is_numeric);
        if text_chunk.is_empty() {
            let error =
                SyntaxError::new(0..text.len(), "a number's length exceeds the limit of 64 KiB");
            return Err(Diagnostic::from_syntax_error(text, error));
        }
    }
    if content_len(text_chunk) > remaining_bytes {
        return Err(Diagnostic::new("the list's length exceeds the limit of 128 MiB"));
    }
    let text_chunk = text_chunk.to_owned();
    reader.consume(text_chunk.len());
    Ok((text_chunk, ends_line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn split_line_enforces_exact_limit_across_chunks() {
        let list = "12\u{a0}".repeat(50_000);
        for ending in ["", "\n", "\r\nEnd"] {
            let fits = |limit| {
                split_line(Reader::new(std::io::Cursor::new(format!("{list}{ending}"))), limit)
                    .all(|chunk| chunk.is_ok())
            };
            assert!(fits(list.len()) && !fits(list.len() - 1), "{ending:?}");
        }
    }
}
