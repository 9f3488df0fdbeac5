//! Reading lines from a terminal, with history and completion.

use std::io::{self, ErrorKind, IsTerminal};

use line_syntax::{Diagnostic, is_blank};
use rustyline::{
    Behavior, CompletionType, Config, Context, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::MemHistory, validate::Validator,
};

/// Returns the keywords that can follow a line prefix.
type Keywords = fn(&str) -> Vec<&'static str>;

pub(super) enum Entry {
    /// One line, or several that were pasted.
    Text(String),
    NotUtf8,
    End,
}

pub(super) struct Editor {
    lines: rustyline::Editor<Completion, MemHistory>,
    prompt: String,
}

impl Editor {
    pub(super) fn new(name: &str, keywords: Keywords) -> Result<Self, Diagnostic> {
        let config = Config::builder()
            .auto_add_history(true)
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            .build();
        let mut lines = rustyline::Editor::with_history(config, MemHistory::new())
            .map_err(|error| build_readline_error_error(&error))?;
        lines.set_helper(Some(Completion(keywords)));
        // Without line editing, rustyline writes the prompt to stdout, so omit it if stdout is
        // redirected.
        let prompt = if io::stdout().is_terminal() { format!("{name}> ") } else { String::new() };
        Ok(Self { lines, prompt })
    }

    pub(super) fn read(&mut self) -> Result<Entry, Diagnostic> {
        match self.lines.readline(&self.prompt) {
            Ok(text) => Ok(Entry::Text(text)),
            Err(ReadlineError::Interrupted) => Ok(Entry::Text(String::new())),
            // After Ctrl-V, rustyline reports a window resize as an error instead of redrawing.
            #[cfg(unix)]
            Err(ReadlineError::Signal(_)) => Ok(Entry::Text(String::new())),
            Err(ReadlineError::Eof) => Ok(Entry::End),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                // Discard the rest of a paste, so that it is not run as a separate line.
                #[cfg(unix)]
                let _ =
                    rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
                Ok(Entry::NotUtf8)
            }
            Err(error) => Err(build_readline_error_error(&error)),
        }
    }
}

fn build_readline_error_error(error: &ReadlineError) -> Diagnostic {
    Diagnostic::new(format!("cannot read from the terminal: {error}"))
}

struct Completion(Keywords);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let before = line[..cursor].trim_end_matches(|c| !is_blank(c));
        let prefix = line[before.len()..cursor].to_lowercase();
        let keywords = self.0(before)
            .into_iter()
            .filter(|keyword| keyword.to_lowercase().starts_with(&prefix));
        Ok((before.len(), keywords.map(|keyword| format!("{keyword} ")).collect()))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}

impl Validator for Completion {}

impl Helper for Completion {}
