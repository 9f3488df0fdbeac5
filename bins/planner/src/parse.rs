//! The planner's grammar.

use line_syntax::{Choice, Grammar, Rule};
use planner_core::{Command, Status};

pub(crate) const GRAMMAR: Grammar<Command> = Grammar::new(&[
    Rule::new("Complete INDEX", "sets a task's hours to 0, if INDEX exists", &|words| {
        Ok(Command::Complete { index: words.parse_number("INDEX")? }.as_change())
    }),
    Rule::new("Change INDEX HOURS", "sets a task's hours to HOURS, if INDEX exists", &|words| {
        Ok(Command::Change {
            index: words.parse_number("INDEX")?,
            hours: words.parse_number("HOURS")?,
        })
    }),
    Rule::new("Drop INDEX", "sets a task's hours to -1, if INDEX exists", &|words| {
        Ok(Command::Drop { index: words.parse_number("INDEX")? }.as_change())
    }),
    Rule::new(
        "Count Completed|Incomplete|Dropped",
        "prints how many have zero, positive or negative hours",
        &|words| Ok(Command::Count(words.parse_choice(&STATUS)?)),
    ),
    Rule::new("Add HOURS", "appends a task", &|words| {
        Ok(Command::Add { hours: words.parse_number("HOURS")? })
    }),
    Rule::new("Show", "prints every task, and the hours left", &|_| Ok(Command::Show)),
    Rule::last("End", "prints the incomplete tasks' hours, and stops", &|_| {
        Ok(Command::Incomplete)
    }),
]);

const STATUS: Choice<Status> = Choice::new(&[
    ("Completed", Status::Completed),
    ("Incomplete", Status::Incomplete),
    ("Dropped", Status::Dropped),
]);
