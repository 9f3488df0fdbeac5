use std::ops::Range;

/// A parsed value, or a syntax error.
pub type ParseResult<T> = Result<T, SyntaxError>;

/// A syntax error and its byte span. [`Word::error`](crate::Word::error) creates one.
// Boxed, so that the results on the hot path stay small.
#[derive(Debug)]
pub struct SyntaxError(Box<Parts>);

#[derive(Debug)]
struct Parts {
    message: String,
    span: Range<usize>,
    hint: Option<String>,
}

impl SyntaxError {
    /// Creates an error about the bytes in `span`.
    #[cold]
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), span, hint: None }))
    }

    /// Sets the hint, unless a more specific one is already set.
    #[cold]
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint.get_or_insert(hint.into());
        self
    }

    pub(crate) fn into_parts(self) -> (String, Range<usize>, Option<String>) {
        (self.0.message, self.0.span, self.0.hint)
    }
}
