//! Standard output and standard error, buffered so that they still interleave in order.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
};

use line_syntax::{Column, Diagnostic, TableLayout, format_table};

use super::digits;

const CAPACITY: usize = 64 << 10;
/// Bytes after `CAPACITY`, so that a number and its separator need only one bounds check.
const PADDING_BYTES: usize = 64;
/// Length from which a list is written out of line.
const LONG_LIST_LEN: usize = 32;

/// A program's buffered standard output and standard error.
///
/// The write methods are infallible. The first I/O error is stored, and ends the run after the
/// current command.
pub struct Output {
    stdout: Box<dyn Write>,
    buffer: Box<[u8; CAPACITY + PADDING_BYTES]>,
    len: usize,
    /// Text for standard error that precedes everything in `buffer`.
    stderr_buffer: Vec<u8>,
    write_error: Option<Diagnostic>,
    ignores_broken_pipe: bool,
    pub(crate) is_tracing: bool,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        Self::new(open_stdout())
    }

    pub(crate) fn sink() -> Self {
        Self::new(Box::new(io::sink()))
    }

    fn new(stdout: Box<dyn Write>) -> Self {
        Self {
            stdout,
            buffer: vec![0; CAPACITY + PADDING_BYTES].try_into().expect("the length matches"),
            len: 0,
            stderr_buffer: Vec::new(),
            write_error: None,
            ignores_broken_pipe: false,
            is_tracing: false,
        }
    }

    /// Writes text and a line break.
    #[inline(always)]
    pub fn write_line(&mut self, text: &str) {
        self.write_text(text);
        self.write_text("\n");
    }

    /// Writes a count or an index, and a line break.
    #[inline(always)]
    pub fn write_number(&mut self, number: usize) {
        self.len =
            self.write_number_at(self.len, i64::try_from(number).unwrap_or(i64::MAX), *b"\n");
    }

    /// Writes numbers with spaces between them, and a line break.
    #[inline(always)]
    pub fn write_spaced(&mut self, numbers: impl IntoIterator<Item: Into<i64>>) {
        self.write_separated(numbers, *b" ");
        self.write_text("\n");
    }

    /// Writes numbers as in `[4, 5, 1]`, and a line break.
    #[inline(always)]
    pub fn write_bracketed(&mut self, numbers: impl IntoIterator<Item: Into<i64>>) {
        self.write_text("[");
        self.write_separated(numbers, *b", ");
        self.write_text("]\n");
    }

    /// Writes a table, which is aligned on a terminal and tab-separated otherwise.
    pub fn write_table<T>(
        &mut self,
        columns: &[Column<'_, T>],
        rows: impl Iterator<Item = T> + Clone,
    ) {
        let is_terminal = io::stdout().is_terminal();
        let layout = if is_terminal { TableLayout::Aligned } else { TableLayout::TabSeparated };
        format_table(columns, rows, layout, |_, line| self.write_line(line));
    }

    /// Returns the text that has not been flushed, and clears it.
    pub(crate) fn take_buffered_text(&mut self) -> String {
        String::from_utf8_lossy(&self.buffer[..std::mem::take(&mut self.len)]).into_owned()
    }

    #[inline(always)]
    fn write_separated<const N: usize>(
        &mut self,
        numbers: impl IntoIterator<Item: Into<i64>>,
        separator: [u8; N],
    ) {
        let numbers = numbers.into_iter();
        if numbers.size_hint().0 < LONG_LIST_LEN {
            self.write_list(numbers, separator);
        } else {
            self.write_long_list(numbers, separator);
        }
    }

    /// Out of line, the loop does not share its registers with the caller's loop over commands.
    #[inline(never)]
    fn write_long_list<const N: usize>(
        &mut self,
        numbers: impl Iterator<Item: Into<i64>>,
        separator: [u8; N],
    ) {
        self.write_list(numbers, separator);
    }

    /// Writes `separator` after every number and then removes the last one, which avoids a branch.
    #[inline(always)]
    fn write_list<const N: usize>(
        &mut self,
        numbers: impl Iterator<Item: Into<i64>>,
        separator: [u8; N],
    ) {
        // The cores' iterators are fastest in a fold, where the length also stays in a register.
        let (len, is_empty) = numbers.fold(
            (self.len, true),
            #[inline(always)]
            |(len, _), number| (self.write_number_at(len, number.into(), separator), false),
        );
        self.len = if is_empty { len } else { len - N };
    }

    /// Writes `number` and `after` at `offset`, flushing first if the buffer is full. Returns the
    /// end offset.
    #[inline(always)]
    fn write_number_at<const N: usize>(
        &mut self,
        mut offset: usize,
        number: i64,
        after: [u8; N],
    ) -> usize {
        if offset > CAPACITY {
            self.len = offset;
            self.write_buffers();
            offset = 0;
        }
        let buffer = &mut self.buffer[offset..offset + PADDING_BYTES];
        let len = digits::write_decimal(buffer, number);
        buffer[len..len + N].copy_from_slice(&after);
        offset + len + N
    }

    #[inline(always)]
    pub(crate) fn write_text(&mut self, text: &str) {
        match self.buffer[..CAPACITY].get_mut(self.len..self.len + text.len()) {
            Some(buffer) => {
                buffer.copy_from_slice(text.as_bytes());
                self.len += text.len();
            }
            None => self.write_long_text(text),
        }
    }

    #[cold]
    fn write_long_text(&mut self, text: &str) {
        for part in text.as_bytes().chunks(CAPACITY) {
            self.write_buffers();
            self.buffer[..part.len()].copy_from_slice(part);
            self.len = part.len();
        }
    }

    /// Writes to standard error, ordered after all earlier standard output.
    pub(crate) fn write_stderr(&mut self, note: fmt::Arguments<'_>) {
        if self.len > 0 || self.stderr_buffer.len() > CAPACITY {
            self.write_buffers();
        }
        _ = self.stderr_buffer.write_fmt(note);
    }

    /// Continues the run after a broken pipe, so that a pending save completes.
    pub(crate) fn ignore_broken_pipe(&mut self) {
        self.ignores_broken_pipe = true;
    }

    /// Returns the stored write error, if any, and clears it.
    #[inline(always)]
    pub(crate) fn take_error(&mut self) -> Result<(), Diagnostic> {
        // Checking first avoids a store per command.
        if self.write_error.is_none() {
            return Ok(());
        }
        self.write_error.take().map_or(Ok(()), Err)
    }

    pub(crate) fn flush(&mut self) -> Result<(), Diagnostic> {
        self.write_buffers();
        self.take_error()
    }

    /// Writes both buffers to their streams. An error is stored for `take_error`.
    #[cold]
    pub(crate) fn write_buffers(&mut self) {
        // A failed write to standard error must not stop the run or change the exit status.
        _ = io::stderr().write_all(&self.stderr_buffer);
        let stdout = &self.buffer[..self.len];
        if let Err(error) = self.stdout.write_all(stdout).and_then(|()| self.stdout.flush()) {
            self.stdout = Box::new(io::sink());
            self.write_error = match error.kind() {
                io::ErrorKind::BrokenPipe => {
                    (!self.ignores_broken_pipe).then(Diagnostic::from_closed_pipe)
                }
                _ => Some(Diagnostic::from_io_error("write to standard output", &error)),
            };
        }
        self.stderr_buffer.clear();
        self.len = 0;
    }
}

/// On Unix, bypasses the standard line buffer, which scans every write for a line break.
fn open_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").finish_non_exhaustive()
    }
}
