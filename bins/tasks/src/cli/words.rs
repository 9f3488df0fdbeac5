//! Separates text from attributes in a command's words, and rejects the ambiguous ones.

use task_file::{Clock, values::PROJECT_PREFIX};
use taskmgr_core::SOMEDAY;

use super::{
    arguments::is_help_flag,
    command_kind::CommandKind,
    command_line::CommandLine,
    known_attributes::{AttributeWord, Key},
};
use crate::{
    error::{CliError, ErrorKind, Purpose},
    request::{Attributes, Setting},
};

pub(super) struct ParsedWords {
    /// The indexes of the words that are not attributes.
    pub(super) other_indexes: Vec<usize>,
    pub(super) attributes: Attributes,
}

pub(super) enum WordKind<'a> {
    Text,
    /// A word such as `-home` that is neither an option nor a number.
    Hyphenated,
    Attribute(Key, &'a str),
    /// An attribute of another tool.
    Unsupported(AttributeWord<'a>),
    /// Several words in one argument, of which this one is an attribute.
    Quoted(&'a str),
}

impl CommandLine {
    pub(super) fn classify_word(&self, index: usize) -> WordKind<'_> {
        let word = &self.words[index];
        if word.len() > 1 && word.starts_with('-') && !word.parse().is_ok_and(f64::is_finite) {
            return WordKind::Hyphenated;
        }
        let attribute = AttributeWord::parse(word);
        if word.contains(char::is_whitespace) {
            // A project is a word of the title, so it means the same inside quotes.
            let is_attribute = |word: &&str| {
                !word.starts_with(PROJECT_PREFIX)
                    && AttributeWord::parse(word).is_some_and(|word| !word.value.is_empty())
            };
            if let Some(inner) = word.split_whitespace().find(is_attribute) {
                return WordKind::Quoted(inner);
            } else if attribute.and_then(AttributeWord::key) != Some(Key::Due) {
                return WordKind::Text;
            }
        }
        let Some(attribute) = attribute else { return WordKind::Text };
        // In a title, a name without a value is text, as in "Top priority: call Sam".
        let is_title_text = attribute.value.is_empty()
            && !attribute.has_modifier()
            && !matches!(self.command, CommandKind::Edit | CommandKind::List);
        match attribute.key() {
            Some(Key::Due) => WordKind::Attribute(Key::Due, attribute.value),
            _ if is_title_text => WordKind::Text,
            Some(key) => WordKind::Attribute(key, attribute.value),
            None => WordKind::Unsupported(attribute),
        }
    }

    /// Parses the attributes in the words and the options, and returns them with the indexes of the
    /// other words.
    pub(super) fn parse_words(&self, clock: &Clock) -> Result<ParsedWords, CliError> {
        let attributes = Attributes { description: self.description(), ..Attributes::default() };
        let mut parsed = ParsedWords { other_indexes: Vec::new(), attributes };
        let mut field_indexes: Vec<(Key, usize)> = Vec::new();
        let words = (0..self.words.len()).map(|index| self.classify_word(index));
        let options = self.attribute_options().map(|(key, value)| WordKind::Attribute(key, value));
        // An error shows an option as its word, which has the same index in this command line.
        let as_words = || self.with_attribute_words();
        for (index, kind) in words.chain(options).enumerate() {
            let error = match kind {
                WordKind::Text | WordKind::Hyphenated => {
                    parsed.other_indexes.push(index);
                    continue;
                }
                WordKind::Attribute(key, value) => {
                    if let Some(&(_, first)) =
                        field_indexes.iter().find(|(field, _)| *field == key.to_field())
                    {
                        as_words().build_conflict_error(first, index)
                    } else if let Err(kind) = key.parse_value(value, clock, &mut parsed.attributes)
                    {
                        as_words().build_invalid_value_error(kind, index, key, value, clock)
                    } else {
                        field_indexes.push((key.to_field(), index));
                        continue;
                    }
                }
                WordKind::Unsupported(attribute) => {
                    self.build_unsupported_attribute_error(index, attribute, clock)
                }
                WordKind::Quoted(inner) => {
                    let parts: Vec<_> = self.words[index].split_whitespace().collect();
                    ErrorKind::QuotedAttribute(inner.into())
                        .suggest(Purpose::Correction, self.replace_words(index..index + 1, &parts))
                }
            };
            let is_word = index < self.words.len();
            return Err(if is_word { self.suggest_text(error, index) } else { error });
        }
        if let (Some(Setting::Value(_)), Some(Setting::Cleared | Setting::Value(SOMEDAY))) =
            (parsed.attributes.repeat, parsed.attributes.due)
            && let Some(&(_, index)) = field_indexes.iter().find(|(field, _)| *field == Key::Due)
        {
            let without_due = as_words().replace_words(index..index + 1, &[]);
            return Err(ErrorKind::RepeatWithoutDate.suggest(Purpose::OmitWord, without_due));
        }
        Ok(parsed)
    }

    /// Creates the error for the hyphenated word at `index`, in a command that has no use for it.
    pub(super) fn build_hyphenated_word_error(&self, index: usize) -> CliError {
        let word = &self.words[index];
        let error = if is_help_flag(word) {
            ErrorKind::AmbiguousOption(word.into()).into()
        } else {
            let as_long_option = self.replace_words(index..index + 1, &[&format!("-{word}")]);
            ErrorKind::UnknownOption(word.into()).suggest(Purpose::Correction, as_long_option)
        };
        self.suggest_text(error, index)
    }

    /// Creates the error for the words at `first` and `second`, which set the same field.
    pub(super) fn build_conflict_error(&self, first: usize, second: usize) -> CliError {
        ErrorKind::ConflictingWords((&self.words[first]).into(), (&self.words[second]).into())
            .suggest(Purpose::Correction, self.replace_words(first..first + 1, &[]))
            .suggest(Purpose::Correction, self.replace_words(second..second + 1, &[]))
    }

    /// Adds the suggestion that treats the word at `index` as text.
    pub(super) fn suggest_text(&self, error: CliError, index: usize) -> CliError {
        match self.command {
            CommandKind::Edit => error.suggest(
                Purpose::AppendToTitle,
                self.with_command(CommandKind::Append).move_to_text(index),
            ),
            CommandKind::List => error.suggest(Purpose::Search, self.move_to_text(index)),
            _ => error.suggest(Purpose::KeepAsText, self.move_to_text(index)),
        }
    }

    /// Returns the arguments with the word at `index`, and every word that is not an attribute,
    /// moved after `--`.
    pub(super) fn move_to_text(&self, index: usize) -> Vec<String> {
        let mut line = Self { words: Vec::new(), text: Vec::new(), ..self.clone() };
        for (other, word) in self.words.iter().enumerate() {
            match self.classify_word(other) {
                WordKind::Attribute(..) if other != index && self.command != CommandKind::Note => {
                    line.words.push(word.clone());
                }
                _ => line.text.push(word.clone()),
            }
        }
        line.text.extend(self.text.clone());
        line.to_arguments()
    }

    fn build_unsupported_attribute_error(
        &self,
        index: usize,
        attribute: AttributeWord<'_>,
        clock: &Clock,
    ) -> CliError {
        let error = ErrorKind::UnsupportedAttribute((&self.words[index]).into());
        let equivalent = attribute
            .find_equivalent(clock)
            .filter(|_| self.command == CommandKind::List || !attribute.has_modifier());
        let Some(equivalent) = equivalent else {
            return error.suggest(Purpose::OmitWord, self.replace_words(index..index + 1, &[]));
        };
        let mut line = self.clone();
        let mut parts = equivalent.splitn(2, |word| word == "--");
        line.words.splice(index..=index, parts.next().unwrap_or_default().iter().cloned());
        line.text.extend_from_slice(parts.next().unwrap_or_default());
        error.suggest(Purpose::Correction, line.to_arguments())
    }

    fn build_invalid_value_error(
        &self,
        kind: ErrorKind,
        index: usize,
        key: Key,
        value: &str,
        clock: &Clock,
    ) -> CliError {
        // The value may continue in the next word, as in `due:next friday` or `due: fri`.
        let next = self
            .words
            .get(index + 1)
            .filter(|next| next.starts_with(char::is_alphanumeric) || key != Key::Project);
        let with_next = next.map(|next| format!("{value}{next}"));
        let (word_count, corrected) = match (
            with_next.and_then(|value| key.correct_value(&value, clock)),
            key.correct_value(value, clock),
        ) {
            (Some(both), alone) if alone.as_ref() != Some(&both) => (2, both),
            (_, Some(alone)) => (1, alone),
            // Taskwarrior clears an attribute that has no value.
            (_, None) if value.is_empty() => (1, "none".into()),
            (_, None) => return kind.into(),
        };
        let arguments =
            self.replace_words(index..index + word_count, &[&key.format_word(&corrected)]);
        kind.suggest(Purpose::Correction, arguments)
    }
}

/// Replaces each line break in pasted text with a space.
pub(super) fn join_lines(text: &str) -> String {
    text.replace("\r\n", " ").replace(['\r', '\n'], " ")
}
