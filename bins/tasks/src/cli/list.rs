//! Parses the words and options of `list`.

use clap::ArgMatches;
use task_file::{Clock, dates::is_date_expression, values::PROJECT_PREFIX};

use super::{
    command_line::CommandLine,
    edit::parse_negated_tag,
    known_attributes::{AttributeWord, Key},
    schedule::parse_past_date,
    words::WordKind,
};
use crate::{
    error::{CliError, ErrorKind, Purpose},
    request::{Command, Filter, ListFormat, Listing, Setting, SortKey, StatusFilter},
};

/// The words that are filters in other tools, and the equivalent of each.
const FILTER_WORDS: [(&str, &str); 7] = [
    ("overdue", "--overdue"),
    ("+overdue", "--overdue"),
    ("+WAITING", "--waiting"),
    ("done", "--done"),
    ("completed", "--done"),
    ("all", "--all"),
    ("someday", "due:none"),
];

/// Parses a list with no command. It takes no text, so that `tasks +home done` is not a search.
pub(super) fn parse_overview(
    line: &CommandLine,
    matches: &ArgMatches,
    definition: &clap::Command,
    clock: &Clock,
) -> Result<Command, CliError> {
    let is_text = |&index: &usize| {
        matches!(line.classify_word(index), WordKind::Text)
            && !line.words[index].starts_with(['+', '@'])
    };
    let Some(index) = (0..line.words.len()).find(is_text) else {
        let listing = parse_listing(line, matches, definition, clock)?;
        return Ok(Command::List(Listing {
            full_list_arguments: Some(line.to_arguments()),
            ..listing
        }));
    };
    // Taskwarrior has the filter before the command.
    if definition.get_name_and_visible_aliases().contains(&&*line.words[index]) {
        let mut line = line.clone();
        line.words.remove(index);
        return parse_listing(&line, matches, definition, clock).map(Command::List);
    }
    Err(ErrorKind::UnexpectedWord((&line.words[index]).into())
        .suggest(Purpose::ListIds, line.replace_words(index..line.words.len(), &[]))
        .suggest(Purpose::Search, line.move_to_text(index)))
}

pub(super) fn parse_listing(
    line: &CommandLine,
    matches: &ArgMatches,
    definition: &clap::Command,
    clock: &Clock,
) -> Result<Listing, CliError> {
    let mut parsed = line.parse_words(clock)?;
    let mut filter = Filter { status: parse_status_filter(matches, clock)?, ..Filter::default() };
    for index in parsed.other_indexes {
        if matches!(line.classify_word(index), WordKind::Hyphenated) {
            filter.excluded_words.push(parse_excluded_tag(line, index, definition)?);
        } else {
            reject_filter_word(line, index)?;
            filter.required_words.push(line.words[index].clone());
        }
    }
    match parsed.attributes.project.take() {
        Some(Setting::Value(word)) => filter.required_words.push(word),
        Some(Setting::Cleared) => filter.excluded_words.push(PROJECT_PREFIX.into()),
        None => {}
    }
    filter.required_words.extend(line.text.clone());
    let excluded = matches.get_many::<String>("not").unwrap_or_default();
    filter.excluded_words.extend(excluded.map(|word| expand_project(word)));
    filter.attributes = parsed.attributes;
    filter.shows_waiting =
        matches.get_flag("all") || matches!(filter.attributes.wait, Some(Setting::Value(_)));

    let to_sort_key = |name: &String| if name == "due" { SortKey::Due } else { SortKey::Priority };
    let format = match (matches.get_flag("json"), matches.get_flag("table")) {
        (true, _) => ListFormat::Json,
        (_, true) => ListFormat::Table,
        _ => ListFormat::Auto,
    };
    Ok(Listing {
        filter,
        sort_key: matches.get_one("sort").map(to_sort_key),
        format,
        full_list_arguments: None,
    })
}

/// Expands an abbreviation such as `pro:NAME` to `project:NAME`. Any other word is unchanged.
fn expand_project(word: &str) -> String {
    match AttributeWord::parse(word) {
        Some(attribute) if attribute.key() == Some(Key::Project) => {
            Key::Project.format_word(attribute.value)
        }
        _ => word.into(),
    }
}

fn parse_status_filter(matches: &ArgMatches, clock: &Clock) -> Result<StatusFilter, CliError> {
    Ok(match matches.get_one::<String>("since") {
        Some(since) => StatusFilter::Completed(Some(parse_past_date(since, clock)?)),
        None if matches.get_flag("overdue") => StatusFilter::Overdue,
        None if matches.get_flag("waiting") => StatusFilter::Waiting,
        None if matches.get_flag("done") => StatusFilter::Completed(None),
        None if matches.get_flag("all") => StatusFilter::All,
        None => StatusFilter::Pending,
    })
}

/// Parses the `-tag` at `index`, unless it may be a long option with one hyphen missing.
fn parse_excluded_tag(
    line: &CommandLine,
    index: usize,
    definition: &clap::Command,
) -> Result<String, CliError> {
    let word = &line.words[index];
    let tag = parse_negated_tag(word).ok_or_else(|| line.build_hyphenated_word_error(index))?;
    if definition.get_arguments().any(|option| option.get_long() == Some(&word[1..])) {
        return Err(ErrorKind::AmbiguousTag(word.into())
            .suggest(
                Purpose::Correction,
                line.replace_words(index..index + 1, &[&format!("-{word}")]),
            )
            .suggest(Purpose::ExcludeTag, line.replace_words(index..index + 1, &["--not", &tag])));
    }
    Ok(tag)
}

/// Rejects the word at `index` if it may be meant as a filter. A search for it would find nothing,
/// which looks as if no task were due.
fn reject_filter_word(line: &CommandLine, index: usize) -> Result<(), CliError> {
    let word = &line.words[index];
    let lowercase = word.to_lowercase();
    let date = lowercase.trim_prefix('+');
    let error = CliError::from(ErrorKind::AmbiguousFilter(word.into()));
    let error = if let Some((_, filter)) =
        FILTER_WORDS.iter().find(|(name, _)| *name == lowercase || name == word)
    {
        error.suggest(Purpose::Correction, line.replace_words(index..index + 1, &[filter]))
    } else if is_date_expression(date) {
        error.suggest(
            Purpose::Correction,
            line.replace_words(index..index + 1, &[&Key::Due.format_word(date)]),
        )
    } else if lowercase == "or" {
        // A task has to match every word, so each alternative is a command of its own.
        error
            .suggest(Purpose::SearchAlternative, line.replace_words(index..line.words.len(), &[]))
            .suggest(Purpose::SearchAlternative, line.replace_words(0..index + 1, &[]))
    } else {
        return Ok(());
    };
    Err(line.suggest_text(error, index))
}
