//! `list` and `show`.

use taskmgr_core::{Task, TaskId};

use super::filter::{Selection, list_unused_excluded_tags, select_tasks};
use crate::{
    environment::Environment,
    error::CliError,
    render::{self, TableOptions},
    request::{Attributes, Filter, ListFormat, Listing, StatusFilter},
    storage::Storage,
};

/// The rows of a screen that hold no task: the headings, the count of the rest, and the prompt.
const RESERVED_ROWS: usize = 3;

pub(super) fn print_list(
    listing: &Listing,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let Listing { ref filter, sort_key, format, .. } = *listing;
    let list = storage.read_list()?;
    // An invalid `TZ` must not block a list that does not depend on the date.
    let needs_today = filter.status == StatusFilter::Overdue
        || list.manager().iter().any(|task| task.wait().is_some());
    let today = needs_today.then(|| environment.clock.today()).transpose()?;
    let Selection { tasks, hidden_count } = select_tasks(list.manager(), filter, sort_key, today);

    let text = match format {
        ListFormat::Json => render::render_json(&tasks, today),
        _ if environment.is_stdout_terminal && tasks.is_empty() => String::new(),
        ListFormat::Auto if !environment.is_stdout_terminal => render::render_tsv(&tasks, today),
        ListFormat::Auto | ListFormat::Table => {
            render_screen(&tasks, listing, storage, environment)?
        }
    };
    environment.write_stdout(&text)?;
    if tasks.is_empty() {
        environment.write_stderr(&render::render_no_match(filter));
    }
    for tag in list_unused_excluded_tags(list.manager(), filter) {
        environment.write_stderr(&render::render_unused_tag(tag));
    }
    if hidden_count > 0 && (tasks.is_empty() || is_search(filter)) {
        environment.write_stderr(&render::render_waiting_count(hidden_count));
    }
    Ok(())
}

/// Whether `filter` has any condition. The plain list hides waiting tasks without a note.
fn is_search(filter: &Filter) -> bool {
    filter.status != StatusFilter::Pending
        || !filter.required_words.is_empty()
        || !filter.excluded_words.is_empty()
        || filter.attributes != Attributes::default()
}

/// Renders the table. On a terminal, the overview stops at one screen.
fn render_screen(
    tasks: &[&Task],
    listing: &Listing,
    storage: &Storage,
    environment: &Environment<'_>,
) -> Result<String, CliError> {
    let options = TableOptions {
        today: environment.clock.today()?,
        shows_completion: matches!(listing.filter.status, StatusFilter::Completed(_)),
        max_width: environment.screen_size.columns,
        use_color: environment.use_color,
    };
    let row_count = environment.screen_size.rows.saturating_sub(RESERVED_ROWS).max(1);
    Ok(match &listing.full_list_arguments {
        // One more task fits in the row that would count it.
        Some(arguments) if environment.is_stdout_terminal && tasks.len() > row_count + 1 => {
            let command = render::format_command(storage.state_option(), arguments);
            let table = render::render_table(&tasks[..row_count], options);
            format!("{table}{} more: `{command}` shows all\n", tasks.len() - row_count)
        }
        _ => render::render_table(tasks, options),
    })
}

pub(super) fn show_tasks(
    ids: &[TaskId],
    is_json: bool,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let list = storage.read_tasks(ids)?;
    let today = environment.clock.today()?;
    let tasks: Vec<_> = ids.iter().map(|&id| list.get_task(id)).collect::<Result<_, _>>()?;
    let text = if is_json {
        render::render_json(&tasks, Some(today))
    } else {
        tasks.iter().map(|task| render::render_task(task, today)).collect()
    };
    environment.write_stdout(&text)
}
