//! Counts and edits the tags in titles.

use std::collections::{BTreeMap, HashSet};

use cli_support::TableLayout;
use task_file::values::{list_labels, parse_project};

use crate::{
    environment::Environment,
    error::CliError,
    render::render_tag_counts,
    request::{Setting, TagEdit},
    storage::Storage,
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

/// Returns `title` with `edit` applied. Tags match in any letter case.
pub(super) fn edit_tags(title: &str, edit: &TagEdit) -> String {
    let to_key = |word: &str| list_labels(word).first().map(|label| label.to_lowercase());
    let removed: HashSet<_> = edit.removed.iter().filter_map(|tag| to_key(tag)).collect();
    let mut new_project = match &edit.project {
        Some(Setting::Value(word)) => Some(&**word),
        Some(Setting::Cleared) | None => None,
    };

    let (mut words, mut present) = (Vec::new(), HashSet::new());
    for word in title.split(' ').filter(|_| !title.is_empty()) {
        if edit.project.is_some() && parse_project(word).is_some() {
            words.extend(new_project.take());
        } else if !to_key(word).is_some_and(|key| removed.contains(&key)) {
            words.push(word);
            present.extend(to_key(word));
        }
    }
    words.extend(new_project);
    let is_missing = |tag: &&String| to_key(tag).is_some_and(|key| present.insert(key));
    words.extend(edit.added.iter().filter(is_missing).map(String::as_str));
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edit_tags_matches_whole_words_ignoring_case() {
        let edit = TagEdit {
            added: vec!["+WORK".into(), "@home".into(), "@home".into()],
            removed: vec!["+shop".into()],
            project: Some(Setting::Value("project:new".into())),
        };
        let title = "a  project:old +work, +Shop +shopping project:older";
        assert_eq!(edit_tags(title, &edit), "a  project:new +work, +shopping @home");
    }
}
