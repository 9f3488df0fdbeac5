//! Text decoding and validation: Unicode, with CR only at the end of a line.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter};

use crate::{diagnostic::Diagnostic, error::SyntaxError, text::is_blank};

/// Decodes a complete file as UTF-8, or as UTF-16 if it starts with that byte order mark.
///
/// # Errors
///
/// If `bytes` is malformed. Decoding is never lossy, because the text may be saved again.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    let malformed =
        |_| Diagnostic::new("the file is not valid UTF-16").with_hint("save the file as UTF-8");
    match bytes {
        [0xff, 0xfe, utf16 @ ..] => String::from_utf16le(utf16).map(Cow::from).map_err(malformed),
        [0xfe, 0xff, utf16 @ ..] => String::from_utf16be(utf16).map(Cow::from).map_err(malformed),
        _ => str::from_utf8(bytes)
            .map(Cow::from)
            .map_err(|error| build_file_encoding_error(bytes, error.valid_up_to())),
    }
}

/// Checks that `text` has a CR only at the end of a line.
///
/// # Errors
///
/// If a CR is followed by other text on its line.
pub fn reject_lone_cr(text: &str) -> Result<(), Diagnostic> {
    match find_lone_cr(text) {
        Some(offset) => Err(build_file_encoding_error(text.as_bytes(), offset)),
        None => Ok(()),
    }
}

fn build_file_encoding_error(file: &[u8], offset: usize) -> Diagnostic {
    let preceding_line_count = memchr_iter(b'\n', &file[..offset]).count();
    build_encoding_error(file, offset).with_line_number(preceding_line_count as u64 + 1)
}

/// Returns the longest prefix of `bytes` with no invalid UTF-8 and no lone CR.
pub fn get_valid_prefix(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => &text[..find_lone_cr(text).unwrap_or(text.len())],
        Err(error) => get_valid_prefix(&bytes[..error.valid_up_to()]),
    }
}

/// Returns the offset of the first CR that is followed by non-blank text on its line.
#[expect(clippy::needless_bitwise_bool, reason = "a branch would stop the vectorizer")]
fn find_lone_cr(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut offset = memchr(b'\r', bytes)?;
    // Fast path: an LF follows every CR. With no early exit, this check is vectorized.
    let pairs = bytes.iter().zip(&bytes[1..]);
    if pairs.fold(true, |all, (&byte, &next)| all & ((byte != b'\r') | (next == b'\n'))) {
        return None;
    }
    loop {
        let next = offset + text[offset..].find(|c| c == '\n' || !is_blank(c))?;
        if bytes[next] != b'\n' {
            return Some(offset);
        }
        offset = next + memchr(b'\r', &bytes[next..])?;
    }
}

/// Creates the diagnostic for the lone CR or invalid UTF-8 at `offset`.
pub fn build_encoding_error(bytes: &[u8], offset: usize) -> Diagnostic {
    let error = match bytes[offset] {
        b'\r' => {
            SyntaxError::new(offset..offset + 1, "a CR without an LF is not a valid line break")
                .with_hint("save the file with LF or CRLF")
        }
        byte => {
            let span = offset..offset + char::REPLACEMENT_CHARACTER.len_utf8();
            SyntaxError::new(span, format!("byte 0x{byte:02X} is not UTF-8"))
                .with_hint("save the file as UTF-8")
        }
    };
    Diagnostic::from_syntax_error(&String::from_utf8_lossy(bytes), error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn find_lone_cr_allows_only_trailing_blanks() {
        for text in ["a\r\nb\r\n", "a\r", "a\r\r\nb", "a\r \t\nb\r\u{a0}"] {
            assert_eq!(find_lone_cr(text), None, "{text:?}");
        }
        for (text, offset) in [("a\rb", 1), ("\r a\n", 0), ("a\r\r\n# b\rc\r\n", 7)] {
            assert_eq!(find_lone_cr(text), Some(offset), "{text:?}");
        }
    }
}
