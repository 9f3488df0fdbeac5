//! The task manager's grammar.

use line_syntax::{Grammar, ParseResult, Rule, Word, Words};
use task_file::{
    Clock, TimeZoneError, dates,
    fields::{build_date_error, parse_details, parse_id, parse_modify},
};
use taskmgr_core::{Command, Date, TaskId};

use self::Request::Core;

/// A parsed line.
#[derive(Debug)]
pub enum Request {
    /// A command whose output depends only on its outcome.
    Core(Command),
    /// `MARK_COMPLETED`, which prints nothing even if it adds a next occurrence.
    MarkCompleted(TaskId),
    /// `IS_OVERDUE`, which prints `No` for an unknown id.
    IsOverdue {
        /// The task's id.
        id: TaskId,
        /// The date to compare the due date with.
        today: Date,
    },
    /// `SHOW`, which prints a table.
    Show {
        /// The tasks in the table.
        selection: Selection,
        /// The date that determines which tasks are overdue.
        today: Date,
    },
}

/// The tasks that `SHOW` prints.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// The pending tasks.
    Pending,
    /// Every task.
    All,
    /// The task with this id.
    One(TaskId),
}

pub(crate) const GRAMMAR: Grammar<Request> = Grammar::new(&[
    Rule::new("ADD TITLE [DESCRIPTION] DUE PRIORITY", "adds a task with the next id", &|words| {
        Ok(Core(Command::Add(parse_details(words, parse_date)?)))
    }),
    Rule::new("REMOVE ID", "deletes a task", &|words| Ok(Core(Command::Remove(parse_id(words)?)))),
    Rule::new("MODIFY ID TITLE [DESCRIPTION] DUE PRIORITY", "replaces all four fields", &|words| {
        parse_modify(words, parse_date).map(Core)
    })
    .or("MODIFY ID title|description|due|priority VALUE", "replaces one field"),
    Rule::new("MARK_COMPLETED ID", "completes a task", &|words| {
        Ok(Request::MarkCompleted(parse_id(words)?))
    }),
    Rule::new("REOPEN ID", "makes a task pending again", &|words| {
        Ok(Core(Command::Reopen(parse_id(words)?)))
    }),
    Rule::new(
        "IS_OVERDUE ID [DATE]",
        "says if a task is pending and due before DATE, or today",
        &|words| {
            Ok(Request::IsOverdue { id: parse_id(words)?, today: parse_date_or_today(words)? })
        },
    ),
    Rule::new("RETRIEVE_DUE", "prints all ids, earliest due first", &|_| Ok(Core(Command::ByDue))),
    Rule::new(
        "RETRIEVE_PRIORITY",
        "prints all ids, lowest priority number first, then by id",
        &|_| Ok(Core(Command::ByPriority)),
    ),
    Rule::new("GET_PENDING", "prints the pending ids, earliest due first", &|_| {
        Ok(Core(Command::Pending))
    }),
    Rule::new("GET_OVERDUE [DATE]", "prints the ids overdue on DATE, or today", &|words| {
        Ok(Core(Command::Overdue { today: parse_date_or_today(words)? }))
    }),
    Rule::new("SHOW [all|ID]", "prints a table of the pending tasks, all, or one", &|words| {
        let selection = match words.next() {
            None => Selection::Pending,
            Some(word) if word.is("all") => Selection::All,
            Some(word) => Selection::One(TaskId::new(word.number()?)),
        };
        Ok(Request::Show { selection, today: read_today(words)? })
    }),
]);

#[inline(always)]
fn parse_date(word: Word<'_>) -> ParseResult<Date> {
    static CLOCK: Clock = Clock::System;
    dates::parse_date(word.as_str(), &CLOCK).map_err(|error| build_date_error(word, error))
}

#[inline(always)]
fn parse_date_or_today(words: &mut Words<'_>) -> ParseResult<Date> {
    match words.next() {
        Some(word) => parse_date(word),
        None => read_today(words),
    }
}

#[cold]
fn read_today(words: &Words<'_>) -> ParseResult<Date> {
    let today = Clock::System.today();
    today.map_err(|error| words.error(error.to_string()).with_hint(TimeZoneError::HINT))
}
