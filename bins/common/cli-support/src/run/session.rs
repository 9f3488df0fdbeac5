//! Storage of the prompt's state between lines: in a state file, or in memory.

use std::{collections::VecDeque, io, mem};

use file_store::HistoryAction;
use line_syntax::{Diagnostic, Line, format_excerpt};
use state_file::{HistoryCommands, StateFile};

use super::{
    execute::{ExecutionResult, execute_end, is_change},
    input_header::{self, LineKind},
    single_line::SingleLine,
};
use crate::{
    output::Output,
    program::{Effect, Program},
};

/// The spelling of the history commands at the prompt.
pub(super) fn create_history_commands() -> HistoryCommands {
    HistoryCommands { force_undo: "undo --force".into(), redo: "redo".into() }
}

/// State storage for the prompt. The undo and redo methods return their confirmation text.
pub(super) trait SessionStore<P: Program> {
    /// The word that confirms a change.
    const CONFIRMATION: &str;

    fn run(
        &mut self,
        output: &mut Output,
        line: Line<'_>,
    ) -> Result<ExecutionResult<P>, Diagnostic>;

    fn undo(&mut self) -> Result<String, Diagnostic>;

    fn force_undo(&mut self) -> Result<String, Diagnostic>;

    fn redo(&mut self) -> Result<String, Diagnostic>;

    fn is_finished(&self) -> bool {
        false
    }

    fn finish(&mut self, _: &mut Output) {}
}

impl<P: Program> SessionStore<P> for StateFile {
    const CONFIRMATION: &'static str = "saved";

    fn run(
        &mut self,
        output: &mut Output,
        line: Line<'_>,
    ) -> Result<ExecutionResult<P>, Diagnostic> {
        SingleLine::<P>::parse(line)?.run_with_state_file(output, self)
    }

    fn undo(&mut self) -> Result<String, Diagnostic> {
        self.move_in_history(HistoryAction::Undo, &mut io::stderr())
    }

    fn force_undo(&mut self) -> Result<String, Diagnostic> {
        self.move_in_history(HistoryAction::ForceUndo, &mut io::stderr())
    }

    fn redo(&mut self) -> Result<String, Diagnostic> {
        self.move_in_history(HistoryAction::Redo, &mut io::stderr())
    }
}

/// A session with no state file, which accepts the original problem's input including its count.
pub(super) struct MemorySession<P> {
    state: Option<P>,
    /// The state before each change, and the line that made the change. The latest is first.
    done: VecDeque<(Option<P>, String)>,
    /// The state after each change that was undone, and its line. The next to redo is last.
    undone: Vec<(Option<P>, String)>,
    is_first_line: bool,
    /// The number of commands that the input header still requires.
    remaining_commands: Option<u64>,
}

impl<P: Program> MemorySession<P> {
    const UNDO_STEPS: usize = 100;

    pub(super) fn new() -> Self {
        Self {
            state: input_header::create_initial_state(),
            done: VecDeque::new(),
            undone: Vec::new(),
            is_first_line: true,
            remaining_commands: None,
        }
    }
}

impl<P: Program> SessionStore<P> for MemorySession<P> {
    const CONFIRMATION: &'static str = "ok";

    fn run(
        &mut self,
        output: &mut Output,
        line: Line<'_>,
    ) -> Result<ExecutionResult<P>, Diagnostic> {
        if self.is_first_line
            && matches!(line.first().map(LineKind::<P>::of), Some(LineKind::Count))
        {
            self.remaining_commands = Some(input_header::read_count(line)?);
            self.is_first_line = false;
            return Ok(Ok(Effect::Answered));
        }
        let before = self.state.clone();
        let result = SingleLine::parse(line)?.run(output, &mut self.state)?;
        if is_change::<P>(&result) {
            self.done.push_front((before, format_excerpt(line.text())));
            self.done.truncate(Self::UNDO_STEPS);
            self.undone.clear();
        }
        self.remaining_commands =
            self.remaining_commands.map(|remaining_commands| remaining_commands - 1);
        self.is_first_line = false;
        Ok(result)
    }

    fn undo(&mut self) -> Result<String, Diagnostic> {
        let (before, line) =
            self.done.pop_front().ok_or_else(|| Diagnostic::new("there is nothing to undo"))?;
        let message = create_history_commands().format_confirmation(HistoryAction::Undo, &line);
        self.undone.push((mem::replace(&mut self.state, before), line));
        self.remaining_commands =
            self.remaining_commands.map(|remaining_commands| remaining_commands + 1);
        Ok(message)
    }

    fn force_undo(&mut self) -> Result<String, Diagnostic> {
        self.undo()
    }

    fn redo(&mut self) -> Result<String, Diagnostic> {
        let (after, line) =
            self.undone.pop().ok_or_else(|| Diagnostic::new("there is nothing to redo"))?;
        let message = create_history_commands().format_confirmation(HistoryAction::Redo, &line);
        self.done.push_front((mem::replace(&mut self.state, after), line));
        self.remaining_commands =
            self.remaining_commands.map(|remaining_commands| remaining_commands - 1);
        Ok(message)
    }

    fn is_finished(&self) -> bool {
        self.remaining_commands == Some(0)
    }

    fn finish(&mut self, output: &mut Output) {
        if let Some(program) = &mut self.state {
            execute_end(program, output);
        }
    }
}
