//! A command that takes words, in parts, from which a suggestion is built with one part replaced.

use std::ops::Range;

use super::{command_kind::CommandKind, known_attributes::Key};

#[derive(Clone)]
pub(super) struct CommandLine {
    pub(super) command: CommandKind,
    /// The ids joined by commas, for a command that takes them.
    pub(super) ids: Option<String>,
    pub(super) options: Vec<CliOption>,
    /// The words before `--`.
    pub(super) words: Vec<String>,
    /// The words after `--`.
    pub(super) text: Vec<String>,
}

#[derive(Clone)]
pub(super) enum CliOption {
    /// An option such as `--due fri`, which means the same as the word `due:fri`.
    Attribute(Key, String),
    Description(String),
    /// An option that only its own command reads.
    Other {
        name: String,
        value: Option<String>,
    },
}

impl CommandLine {
    pub(super) fn attribute_options(&self) -> impl Iterator<Item = (Key, &str)> {
        self.options.iter().filter_map(|option| match option {
            CliOption::Attribute(key, value) => Some((*key, &**value)),
            _ => None,
        })
    }

    /// The new description, which is empty for `--description none`.
    pub(super) fn description(&self) -> Option<String> {
        self.options.iter().find_map(|option| match option {
            CliOption::Description(text) if text == "none" => Some(String::new()),
            CliOption::Description(text) => Some(text.clone()),
            _ => None,
        })
    }

    pub(super) fn with_command(&self, command: CommandKind) -> Self {
        Self { command, ..self.clone() }
    }

    /// Returns a copy in which each attribute option is a word, after the other words.
    pub(super) fn with_attribute_words(&self) -> Self {
        let mut line = self.clone();
        line.options.retain(|option| !matches!(option, CliOption::Attribute(..)));
        line.words.extend(self.attribute_options().map(|(key, value)| key.format_word(value)));
        line
    }

    /// Formats the command line for a suggestion.
    pub(super) fn to_arguments(&self) -> Vec<String> {
        let Self { command, ids, options, words, text } = self.with_attribute_words();
        let mut arguments = vec![command.name().to_owned()];
        arguments.extend(ids);
        for option in options {
            match option {
                CliOption::Attribute(..) => {}
                CliOption::Description(text) => arguments.extend(["--description".into(), text]),
                CliOption::Other { name, value } => {
                    arguments.extend([format!("--{name}")].into_iter().chain(value));
                }
            }
        }
        arguments.extend(words);
        if !text.is_empty() {
            arguments.push("--".into());
        }
        arguments.extend(text);
        arguments
    }

    /// Returns the arguments with the words in `range` replaced by `new`.
    pub(super) fn replace_words(&self, range: Range<usize>, new: &[&str]) -> Vec<String> {
        let mut line = self.clone();
        line.words.splice(range, new.iter().map(ToString::to_string));
        line.to_arguments()
    }
}
