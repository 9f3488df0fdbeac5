//! A line reader with a fixed-size buffer.

use std::{
    io::{self, Read},
    mem,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use line_syntax::{Diagnostic, LINE_LIMIT, SyntaxError, build_encoding_error, get_valid_prefix};
use memchr::memchr;

use super::spool::Spool;

/// Larger than `LINE_LIMIT`, so that a full buffer implies an overlong line. Small enough that a
/// block and its commands fit in the CPU cache.
const CAPACITY: usize = LINE_LIMIT + 1024;

pub(crate) struct Reader {
    source: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has been read but not consumed.
    start: usize,
    end: usize,
    is_at_end: bool,
}

/// The rest of the current line, or as much of it as the buffer holds.
#[derive(Clone, Copy)]
pub(crate) struct PeekedLine<'a> {
    pub(crate) text: &'a str,
    pub(crate) ends_line: bool,
}

impl<'a> PeekedLine<'a> {
    /// Returns the text, or an error if it exceeds `LINE_LIMIT`.
    pub(crate) fn line(self) -> Result<&'a str, Diagnostic> {
        if content_len(self.text) > LINE_LIMIT {
            let error = SyntaxError::new(
                0..self.text.trim_end().len(),
                "the line's length exceeds the limit of 64 KiB",
            );
            return Err(Diagnostic::from_syntax_error(self.text, error));
        }
        Ok(self.text)
    }
}

impl Reader {
    pub(crate) fn new(source: impl Read + Send + 'static) -> Self {
        // This transcodes UTF-16 and strips a byte order mark. Other bytes pass through unvalidated.
        let source = Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
        );
        Self { source, buffer: vec![0; CAPACITY], start: 0, end: 0, is_at_end: false }
    }

    /// Spools the input while `wait` runs, so that the process writing it does not block.
    pub(crate) fn read_during<T>(&mut self, wait: impl FnOnce() -> T) -> Result<T, Diagnostic> {
        let source = mem::replace(&mut self.source, Box::new(io::empty()));
        let (spool, value) = Spool::during(source, wait)
            .map_err(|error| Diagnostic::from_io_error("read the input", &error))?;
        self.source = Box::new(spool);
        Ok(value)
    }

    /// Blocks until the current line is available, without consuming it. `None` at end of input.
    pub(crate) fn peek(&mut self) -> Result<Option<PeekedLine<'_>>, Diagnostic> {
        let line_break = self.wait_for_line()?;
        let bytes = self.unread_bytes();
        let ends_line = line_break.is_some() || self.is_at_end;
        let bytes = &bytes[..line_break.map_or(bytes.len(), |offset| offset + 1)];
        let text = get_valid_prefix(bytes);
        // A full buffer may end inside a character. A real error there is detected by a later call.
        let max_truncated_bytes = if ends_line { 0 } else { char::MAX_LEN_UTF8 - 1 };
        if bytes.len() - text.len() > max_truncated_bytes {
            return Err(build_encoding_error(bytes, text.len()));
        }
        Ok((!text.is_empty()).then_some(PeekedLine { text, ends_line }))
    }

    pub(crate) fn consume(&mut self, len: usize) {
        self.start += len;
    }

    /// Blocks until one line is available, and consumes every complete line in the buffer.
    ///
    /// The result ends before an invalid line, so an error always refers to the next line.
    pub(crate) fn lines(&mut self) -> Result<Option<String>, Diagnostic> {
        let Some(first) = self.peek()? else { return Ok(None) };
        let first_len = first.line()?.len();
        let valid = get_valid_prefix(self.unread_bytes());
        let len = valid.rfind('\n').map_or(first_len, |offset| offset + 1);
        let lines = valid[..len].to_owned();
        self.consume(lines.len());
        Ok(Some(lines))
    }

    fn unread_bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads until the line ends or fills the buffer, and returns the offset of its line break.
    fn wait_for_line(&mut self) -> Result<Option<usize>, Diagnostic> {
        let mut searched = 0;
        loop {
            if let Some(offset) = memchr(b'\n', &self.unread_bytes()[searched..]) {
                return Ok(Some(searched + offset));
            }
            searched = self.unread_bytes().len();

            if self.is_at_end || searched == CAPACITY {
                return Ok(None);
            }
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, searched);
            // Reading at most `LINE_LIMIT` bytes ensures that only the first buffered line can be
            // too long.
            let free_range = self.end..CAPACITY.min(self.end + LINE_LIMIT);
            match self.source.read(&mut self.buffer[free_range]) {
                Ok(0) => self.is_at_end = true,
                Ok(len) => self.end += len,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Diagnostic::from_io_error("read the input", &error)),
            }
        }
    }
}

/// The length of a line without its line break.
pub(super) fn content_len(line: &str) -> usize {
    line.trim_suffix('\n').trim_suffix('\r').len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns at most `step` bytes per read, and fails every other read with `Interrupted`.
    struct ChunkedReader {
        bytes: io::Cursor<Vec<u8>>,
        step: usize,
        is_interrupted: bool,
    }

    impl Read for ChunkedReader {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.is_interrupted = !self.is_interrupted;
            if self.is_interrupted {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let len = buffer.len().min(self.step);
            self.bytes.read(&mut buffer[..len])
        }
    }

    /// Asserts the lines that are read and the error after them, for several read sizes.
    fn assert_lines(bytes: &[u8], lines: &str, diagnostic: Option<&str>) {
        for step in [1, 7, 4096, usize::MAX] {
            let bytes = io::Cursor::new(bytes.to_vec());
            let mut reader = Reader::new(ChunkedReader { bytes, step, is_interrupted: false });
            let mut text = String::new();
            let end = loop {
                match reader.lines() {
                    Ok(Some(lines)) => text += &lines,
                    other => break other.err().map(|diagnostic| diagnostic.to_string()),
                }
            };
            assert!(text == lines, "reads of {step}: {} bytes, not {}", text.len(), lines.len());
            assert_eq!(end.as_deref().and_then(|end| end.lines().next()), diagnostic);
        }
    }

    #[test]
    fn lines_enforce_exact_limit_for_each_line_ending() {
        for (before, after) in [("", ""), ("a\n", "\n"), ("a\r\n", "\r\nb"), ("a\nb\n", "\nc\n")] {
            let longest = "я".repeat(LINE_LIMIT / 2);
            let fits = format!("{before}{longest}{after}");
            assert_lines(fits.as_bytes(), &fits, None);
            // The last value makes a full buffer end inside a character.
            for extra in ["x", &longest, &format!("x{longest}")] {
                let too_long = format!("{before}{extra}{longest}{after}");
                assert_lines(
                    too_long.as_bytes(),
                    before,
                    Some("error: the line's length exceeds the limit of 64 KiB"),
                );
            }
        }
    }

    #[test]
    fn lines_stop_before_invalid_utf8() {
        assert_lines(b"a\nb\nc\xff\nd\n", "a\nb\n", Some("error: byte 0xFF is not UTF-8"));
        assert_lines(b"a\nb\xd1", "a\n", Some("error: byte 0xD1 is not UTF-8"));
    }
}
