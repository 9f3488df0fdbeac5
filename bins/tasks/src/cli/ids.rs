//! Task ids, which are typed as `4 7` or `4,7`.

use std::collections::HashSet;

use taskmgr_core::TaskId;

use crate::error::{CliError, ErrorKind, Purpose};

/// Whether `word` is one number, or several joined by commas.
pub(super) fn is_id_list(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || c == ',')
}

/// Whether `word` is an id list that may include ranges, which get a specific error.
pub(super) fn is_id_like(word: &str) -> bool {
    word.trim_suffix(',').split(',').all(|part| is_id_list(part) || is_range(part))
}

fn is_range(word: &str) -> bool {
    word.split_once('-').is_some_and(|(from, to)| is_id_list(from) && is_id_list(to))
}

/// Parses the ids in `words`, in order and without duplicates.
pub(super) fn parse_ids(words: &[impl AsRef<str>]) -> Result<Vec<TaskId>, CliError> {
    let (mut ids, mut seen) = (Vec::new(), HashSet::new());
    // `4, 7` is joined into `4,,7`, so an empty part is not an error.
    let parts = words.iter().flat_map(|word| word.as_ref().split(','));
    for part in parts.filter(|part| !part.is_empty()) {
        let id = part.parse().map_err(|_| build_invalid_id_error(part))?;
        if seen.insert(id) {
            ids.push(id);
        }
    }
    if ids.is_empty() { Err(build_invalid_id_error("")) } else { Ok(ids) }
}

fn build_invalid_id_error(word: &str) -> CliError {
    if is_range(word) {
        ErrorKind::IdRange(word.into()).suggest(Purpose::ListIds, ["list"])
    } else if word.starts_with(char::is_alphabetic) && !word.contains(':') {
        ErrorKind::InvalidId(word.into()).suggest(Purpose::Search, ["list", word])
    } else {
        ErrorKind::InvalidId(word.into()).suggest(Purpose::ListIds, ["list"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_ids_deduplicates_in_order() {
        assert_eq!(parse_ids(&["7,", "4,,7"]).unwrap(), [7, 4].map(TaskId::new));
    }

    #[test]
    fn is_id_like_accepts_ranges_but_not_dates() {
        assert!(is_id_like("1-3,5") && !is_id_like("2027-01-15") && !is_id_like(""));
    }
}
