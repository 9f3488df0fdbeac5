//! The error for a command line that has no valid command.

use clap::Command;
use line_syntax::find_nearest;

use super::{arguments::can_start_overview, command_kind::CommandKind};
use crate::error::{CliError, ErrorKind, Purpose};

/// The commands of Taskwarrior and todo.txt, and likely guesses, with the equivalent of each.
const SYNONYMS: [(&[&str], &[&str]); 10] = [
    (&["a", "new", "create"], &["add"]),
    (&["complete", "finish", "check", "close"], &["done"]),
    (&["replace"], &["rename"]),
    (&["pri", "set", "update", "change"], &["edit"]),
    (&["snooze", "defer"], &["postpone"]),
    (&["undone", "uncheck"], &["reopen"]),
    (&["view"], &["show"]),
    (&["search", "find"], &["list"]),
    (&["lsa", "listall"], &["list", "--all"]),
    (&["projects", "listproj", "listcon"], &["tags"]),
];

/// Creates the error for `arguments`, in which the word after `id_count` ids is not a valid command.
pub(super) fn build_unknown_command_error(
    cli: &Command,
    arguments: &[String],
    id_count: usize,
) -> CliError {
    let (ids, others) = arguments.split_at(id_count);
    let Some((word, rest)) = others.split_first() else { return ErrorKind::MissingCommand.into() };
    let ids = (!ids.is_empty()).then(|| ids.join(","));
    let build = |command: &[&str], arguments: &[String]| {
        let command = command.iter().map(ToString::to_string);
        command.chain(ids.clone()).chain(arguments.iter().cloned()).collect::<Vec<_>>()
    };
    let unknown = ErrorKind::UnknownCommand(word.into());

    if cli.find_subcommand(word).is_some() {
        ErrorKind::UnexpectedIds(word.into()).into()
    } else if let Some(command) = find_similar_command(cli, &word.to_lowercase()) {
        unknown.suggest(Purpose::Correction, build(&command, rest))
    } else if can_start_overview(word) {
        ErrorKind::MissingCommand.suggest(Purpose::Correction, build(&["edit"], others))
    } else if ids.is_some() {
        unknown.into()
    } else if let [filter @ .., last] = others
        && CommandKind::find(last, cli) == Some(CommandKind::List)
    {
        // Taskwarrior has the filter before the command.
        unknown.suggest(Purpose::Correction, build(&["list"], filter))
    } else if let [only] = others
        && matches!(&**only, "waiting" | "overdue" | "completed" | "all")
    {
        let option = if only == "completed" { "--done".into() } else { format!("--{only}") };
        unknown.suggest(Purpose::Correction, build(&["list"], &[option]))
    } else {
        unknown
            .suggest(Purpose::Search, build(&["list"], others))
            .suggest(Purpose::AddTask, build(&["add"], others))
    }
}

/// Returns the command of which `word` is a synonym, a prefix or a misspelling.
fn find_similar_command<'a>(cli: &'a Command, word: &str) -> Option<Vec<&'a str>> {
    if let Some((_, equivalent)) = SYNONYMS.iter().find(|(synonyms, _)| synonyms.contains(&word)) {
        return Some(equivalent.to_vec());
    }
    // Nearly every two-letter word is within one edit of a command.
    if word.len() <= 2 || word == "all" {
        return None;
    }
    let names = || cli.get_subcommands().flat_map(Command::get_name_and_visible_aliases);
    let name =
        names().find(|name| name.starts_with(word)).or_else(|| find_nearest(word, names()))?;
    Some(vec![cli.find_subcommand(name)?.get_name()])
}
