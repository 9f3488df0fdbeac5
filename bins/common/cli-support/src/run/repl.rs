//! The interactive prompt. It confirms every command, and continues after an error.

use line_syntax::{Diagnostic, Form, Line};
use state_file::StateFile;

use super::{
    editor::{Editor, Entry},
    execute::{ExecutionResult, get_no_op_reason},
    input_header,
    session::{MemorySession, SessionStore, create_history_commands},
};
use crate::{
    help::{self, HELP},
    output::Output,
    program::{Effect, Program},
};

/// The commands that the prompt adds to the program's grammar.
const REPL_COMMANDS: &[Form] = &[
    Form {
        usage: "undo [--force]",
        about: "reverts the last change; with --force, an external edit",
    },
    Form { usage: "redo", about: "reapplies the last undone change" },
    Form { usage: "help [COMMAND]", about: "lists the commands, or explains one" },
    Form { usage: "quit|exit", about: "exits, as Ctrl-D does" },
];

enum Next {
    Prompt,
    Stop,
}

pub(crate) fn run<P: Program>(output: &mut Output) -> Result<(), Diagnostic> {
    print_greeting(output, input_header::create_initial_state::<P>().as_ref());
    output.write_stderr(format_args!(
        "Nothing is saved: start with `--state PATH` to keep your changes.\n"
    ));
    run_repl(output, MemorySession::<P>::new())
}

/// Runs each line as a separate transaction, so that an idle prompt holds no lock.
pub(crate) fn run_with_state_file<P: Program>(
    output: &mut Output,
    mut file: StateFile,
) -> Result<(), Diagnostic> {
    print_greeting(output, file.read(input_header::load_state::<P>)?.as_ref());
    file.commands = create_history_commands();
    run_repl::<P>(output, file)
}

fn print_greeting<P: Program>(output: &mut Output, state: Option<&P>) {
    let first = match state {
        Some(_) => "a command".into(),
        None => format!("{}, like `3 2 5`", input_header::describe_expected::<P>()),
    };
    output.write_stderr(format_args!(
        "Type {first}. `{HELP}` lists the commands, and `quit` exits.\n"
    ));
}

fn run_repl<P: Program>(
    output: &mut Output,
    mut session: impl SessionStore<P>,
) -> Result<(), Diagnostic> {
    let mut editor = Editor::new(P::INFO.name, list_next_keywords::<P>)?;
    loop {
        output.flush()?;
        let next = match editor.read()? {
            Entry::Text(text) => run_lines(output, &mut session, &text),
            Entry::NotUtf8 => {
                Err(Diagnostic::new("the line is not valid UTF-8, and was discarded")
                    .with_note("set the terminal to UTF-8"))
            }
            Entry::End => Ok(quit(output, &mut session)),
        };
        match next {
            Ok(Next::Prompt) => {}
            Ok(Next::Stop) => return Ok(()),
            Err(diagnostic) => output.write_stderr(format_args!("{diagnostic}")),
        }
    }
}

/// Runs the lines of `text`, and stops at the first error, as a script does.
fn run_lines<P: Program>(
    output: &mut Output,
    session: &mut impl SessionStore<P>,
    text: &str,
) -> Result<Next, Diagnostic> {
    let mut lines = text.lines().map(Line::unnumbered).filter(|line| line.first().is_some());
    while let Some(line) = lines.next() {
        match run_line(output, session, line) {
            Ok(Next::Prompt) => {}
            Err(diagnostic) if lines.next().is_some() => {
                return Err(diagnostic.with_note("the pasted lines after this one were not run"));
            }
            result => return result,
        }
    }
    Ok(Next::Prompt)
}

fn run_line<P: Program, K: SessionStore<P>>(
    output: &mut Output,
    session: &mut K,
    line: Line<'_>,
) -> Result<Next, Diagnostic> {
    let lowercase = line.text().to_ascii_lowercase();
    let words: Vec<_> = lowercase.split_whitespace().collect();
    let message = match words[..] {
        ["quit" | "exit"] => return Ok(quit(output, session)),
        ["undo"] => session.undo()?,
        ["undo", "--force"] => session.force_undo()?,
        ["redo"] => session.redo()?,
        _ if help::is_request(line) => help::format_help::<P>(line, REPL_COMMANDS)?,
        _ => {
            let result = session.run(output, line)?;
            format_confirmation::<P>(&result, K::CONFIRMATION, output)
        }
    };
    output.write_stderr(format_args!("{message}"));
    let is_last = line.first().is_some_and(|word| P::GRAMMAR.is_last(word));
    Ok(if is_last || session.is_finished() { Next::Stop } else { Next::Prompt })
}

fn quit<P: Program>(output: &mut Output, session: &mut impl SessionStore<P>) -> Next {
    session.finish(output);
    Next::Stop
}

/// Formats the status line for `result`. `confirmation` is the word printed for a change.
fn format_confirmation<P: Program>(
    result: &ExecutionResult<P>,
    confirmation: &str,
    output: &Output,
) -> String {
    match result {
        Ok(Effect::Changed) => format!("{confirmation}\n"),
        Ok(Effect::Created(id)) => format!("{confirmation}, with id {id}\n"),
        // The trace has already printed the reason.
        _ if output.is_tracing => String::new(),
        _ => get_no_op_reason::<P>(result).map_or_default(|why| format!("nothing done: {why}\n")),
    }
}

fn list_next_keywords<P: Program>(start: &str) -> Vec<&'static str> {
    // `help` takes any keyword that can start a line.
    let start = if start.trim().eq_ignore_ascii_case(HELP) { "" } else { start.trim() };
    let mut keywords = P::GRAMMAR.list_next_keywords(start);
    if start.is_empty() {
        keywords.extend(REPL_COMMANDS.iter().flat_map(|form| form.keyword().split('|')));
    }
    keywords
}
