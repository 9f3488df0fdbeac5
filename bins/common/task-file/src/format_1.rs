//! Format 1: a log of taskmgr commands, in which a task's id is the ordinal of its `ADD`.

use line_syntax::{Diagnostic, Grammar, Rule};
use state_file::{Document, replay_command};
use taskmgr_core::{Command, TaskManager};

use crate::{
    fields::{parse_details, parse_id, parse_modify},
    line::parse_absolute_date,
};

const GRAMMAR: Grammar<Command> = Grammar::new(&[
    Rule::new("ADD TITLE [DESCRIPTION] DUE PRIORITY", "", &|words| {
        parse_details(words, parse_absolute_date).map(Command::Add)
    }),
    Rule::new("REMOVE ID", "", &|words| parse_id(words).map(Command::Remove)),
    Rule::new("MODIFY ID FIELD VALUE", "", &|words| parse_modify(words, parse_absolute_date)),
    Rule::new("MARK_COMPLETED ID", "", &|words| parse_id(words).map(Command::MarkCompleted)),
]);

pub(crate) fn replay_log(document: &Document<'_>) -> Result<TaskManager, Diagnostic> {
    let mut manager = TaskManager::new();
    for line in document.lines() {
        replay_command(line, &GRAMMAR, |command| manager.apply(command).map(|_| true))?;
    }
    Ok(manager)
}
