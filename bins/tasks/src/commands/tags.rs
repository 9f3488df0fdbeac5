//! `tags`, which counts the tasks of each tag, context and project.

use std::collections::BTreeMap;

use line_syntax::TableLayout;
use task_file::values::list_labels;

use crate::{
    environment::Environment, error::CliError, render::render_tag_counts, storage::Storage,
};

pub(super) fn print_tag_counts(
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let list = storage.read_list()?;
    let mut counts = BTreeMap::new();
    for task in list.manager().iter().filter(|task| !task.is_completed()) {
        for label in list_labels(task.title()) {
            *counts.entry(label).or_default() += 1;
        }
    }
    let layout = if environment.is_stdout_terminal {
        TableLayout::Aligned
    } else {
        TableLayout::TabSeparated
    };
    environment.write_stdout(&render_tag_counts(&Vec::from_iter(counts), layout))
}
