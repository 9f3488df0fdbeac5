//! Executes a parsed command.

mod change;
mod filter;
mod history;
mod interchange;
mod labels;
mod merge;
mod pattern;
mod query;
mod sync;
mod tags;

use line_syntax::escape_text;

use crate::{environment::Environment, error::CliError, request::Command, storage::Storage};
pub(crate) use filter::select_tasks;

pub(crate) fn execute(
    command: Command,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    match command {
        Command::Add { title, attributes } => {
            change::add_task(&title, &attributes, storage, environment)
        }
        Command::Change(ids, change) => change::change_tasks(&ids, &change, storage, environment),
        Command::List(listing) => query::print_list(&listing, storage, environment),
        Command::Show { ids, is_json } => query::show_tasks(&ids, is_json, storage, environment),
        Command::Tags => tags::print_tag_counts(storage, environment),
        Command::History(action) => history::move_in_history(action, storage, environment),
        Command::Import(paths) => interchange::import_tasks(&paths, storage, environment),
        Command::Export(format) => interchange::export_tasks(format, storage, environment),
        Command::Sync { url } => sync::sync_list(url, storage, environment),
        Command::Merge(paths) => merge::merge_files(&paths, environment),
        Command::Help { text, shows_path } => {
            let location = if shows_path { describe_location(storage) } else { String::new() };
            environment.write_stdout(&(text + &location))
        }
    }
}

fn describe_location(storage: &Storage) -> String {
    let path = storage.resolve_path().map_or("unknown".into(), |path| path.display().to_string());
    format!(
        "\nThe state file is the one that --state names, else $TASKS_STATE, else the one in your\n\
         data directory. It is currently {}\n",
        escape_text(&path)
    )
}
