//! Text in double quotes. Inside them a quote is written twice, and nothing else is special.

use std::borrow::Cow;

use crate::{
    error::{ParseResult, SyntaxError},
    text::is_blank,
};

/// Formats `text` as one argument, in quotes unless it is a single word.
///
/// ```
/// # use line_syntax::quote_argument;
/// assert_eq!(quote_argument("Bob's"), "Bob's");
/// assert_eq!(quote_argument(r#"say "hi""#), r#""say ""hi""""#);
/// ```
pub fn quote_argument(text: &str) -> String {
    let mut argument = String::new();
    push_quoted(&mut argument, text);
    argument
}

/// Appends the result of [`quote_argument`] to `line`.
pub fn push_quoted(line: &mut String, text: &str) {
    if text.is_empty() || text.starts_with('"') || text.contains(is_blank) {
        let doubled = if has_quote(text) { &text.replace('"', "\"\"") } else { text };
        line.extend(["\"", doubled, "\""]);
    } else {
        line.push_str(text);
    }
}

fn has_quote(text: &str) -> bool {
    memchr::memchr(b'"', text.as_bytes()).is_some()
}

/// Returns the offset after the quote that closes the one at `start`.
pub(crate) fn find_quoted_end(text: &str, start: usize) -> ParseResult<usize> {
    let mut offset = start + 1;
    loop {
        let found =
            memchr::memchr2(b'"', b'\n', &text.as_bytes()[offset..]).map(|len| offset + len);
        let Some(quote) = found.filter(|&found| text[found..].starts_with('"')) else {
            return Err(SyntaxError::new(start..start + 1, "unterminated quoted string")
                .with_hint("end the text with `\"`"));
        };
        match text[quote + 1..].chars().next() {
            Some('"') => offset = quote + 2,
            Some(next) if !is_blank(next) => {
                let error = SyntaxError::new(quote..quote + 1, "text follows a closing quote");
                return Err(error.with_hint("inside quotes, write a quote twice: `\"\"`"));
            }
            _ => return Ok(quote + 1),
        }
    }
}

/// Strips the quotes from `argument` and collapses doubled quotes.
#[inline(always)]
pub(crate) fn unquote(argument: &str) -> Cow<'_, str> {
    match argument.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if has_quote(inner) => inner.replace("\"\"", "\"").into(),
        Some(inner) => inner.into(),
        None => argument.into(),
    }
}
