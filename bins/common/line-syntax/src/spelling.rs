//! Finds the name that a misspelled word stands for.

/// Returns the name with the smallest edit distance from `word`, if that is at most 1, or 2 for a
/// name of eight or more letters.
pub fn find_nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let candidates =
        names.filter_map(|name| Some((get_distance_to_name(&word, &name.to_lowercase())?, name)));
    candidates.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// Also compares the last segment of `name`, so that `pending` finds `get_pending`. A segment as
/// short as `due` would give false matches.
fn get_distance_to_name(word: &str, name: &str) -> Option<usize> {
    let last_segment = name.rsplit('_').next().filter(|part| part.len() > "due".len());
    last_segment
        .into_iter()
        .chain([name])
        .filter_map(|target| get_bounded_distance(word, target))
        .min()
}

/// Returns the edit distance if it is at most 1, or 2 for a long `target`.
fn get_bounded_distance(word: &str, target: &str) -> Option<usize> {
    const LONG_WORD_LEN: usize = 8;
    let max_distance = if target.len() < LONG_WORD_LEN { 1 } else { 2 };
    let distance = strsim::osa_distance(word, target);
    (distance <= max_distance).then_some(distance)
}
