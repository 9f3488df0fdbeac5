//! Edits the tags, the contexts and the project in a title. They match in any letter case.

use std::collections::HashSet;

use task_file::values::{list_labels, parse_project};

use crate::request::{Setting, TagEdit};

/// Returns `title` with `edit` applied.
pub(super) fn edit_tags(title: &str, edit: &TagEdit) -> String {
    let removed: HashSet<_> = edit.removed.iter().filter_map(|tag| to_key(tag)).collect();
    let mut words = split_title(title);
    words.retain(|word| !to_key(word).is_some_and(|key| removed.contains(&key)));
    append_missing(words, edit.added.iter().map(String::as_str))
}

/// Returns `title` with `project` in the position of its first project, and with no other.
pub(super) fn set_project(title: &str, project: &Setting<String>) -> String {
    let mut new_word = match project {
        Setting::Value(word) => Some(&**word),
        Setting::Cleared => None,
    };
    let replace = |word| if parse_project(word).is_some() { new_word.take() } else { Some(word) };
    let mut words: Vec<_> = split_title(title).into_iter().filter_map(replace).collect();
    words.extend(new_word);
    words.join(" ")
}

/// Returns `new_title` with the tags and contexts of `old_title`, and with its project unless
/// `new_title` has one.
pub(super) fn copy_labels(old_title: &str, new_title: &str) -> String {
    let (words, mut labels) = (split_title(new_title), list_labels(old_title));
    if words.iter().any(|word| parse_project(word).is_some()) {
        labels.retain(|label| parse_project(label).is_none());
    }
    append_missing(words, labels)
}

/// Joins `words`, and each of `labels` that they lack.
fn append_missing<'a>(
    mut words: Vec<&'a str>,
    labels: impl IntoIterator<Item = &'a str>,
) -> String {
    let mut present: HashSet<_> = words.iter().filter_map(|word| to_key(word)).collect();
    words.extend(
        labels.into_iter().filter(|label| to_key(label).is_some_and(|key| present.insert(key))),
    );
    words.join(" ")
}

/// Splits `title` so that joining the words with spaces restores it.
fn split_title(title: &str) -> Vec<&str> {
    if title.is_empty() { Vec::new() } else { title.split(' ').collect() }
}

fn to_key(word: &str) -> Option<String> {
    list_labels(word).first().map(|label| label.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edit_tags_matches_whole_words_ignoring_case() {
        let edit = TagEdit {
            added: vec!["+WORK".into(), "@home".into(), "@home".into()],
            removed: vec!["+shop".into()],
        };
        let title = "a  project:old +work, +Shop +shopping project:older";
        let title = set_project(title, &Setting::Value("project:new".into()));
        assert_eq!(edit_tags(&title, &edit), "a  project:new +work, +shopping @home");
    }
}
