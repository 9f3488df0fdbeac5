//! Classifies the raw arguments into the command, its options and its words.
//!
//! clap alone would read `-home` as `-h`, and does not allow anything before the command:
//!
//! | typed | parsed as |
//! |---|---|
//! | `4 7 done` | `done 4,7` |
//! | `4` | `show 4` |
//! | `+home --all` | `list +home --all` |

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use clap::{Arg, Command};
use task_file::Clock;

use super::{
    command_kind::CommandKind,
    definition::{IDS, WORDS, has_argument},
    ids::is_id_like,
    known_attributes::{AttributeWord, Key},
};

const HELP_FLAGS: [&str; 2] = ["-h", "--help"];

/// The arguments, split at `--` and without the `--state` options.
#[derive(Default)]
pub(super) struct RawArguments<'a> {
    pub(super) main: Vec<&'a OsStr>,
    /// The arguments after `--`.
    pub(super) text: &'a [OsString],
    pub(super) state_options: Vec<StateOption>,
}

pub(super) struct StateOption {
    pub(super) path: PathBuf,
    /// The number of main arguments before the option, or `None` for the form `--state=PATH`.
    pub(super) position: Option<usize>,
}

/// A command and its classified arguments.
pub(super) struct ClassifiedArguments<'a, 'cli> {
    pub(super) kind: CommandKind,
    pub(super) definition: &'cli Command,
    /// Whether the command is an implied `list`.
    pub(super) is_overview: bool,
    /// Each option, followed by its value if that is a separate argument.
    pub(super) options: Vec<&'a OsStr>,
    /// The positional arguments before `--`, including ids that preceded the command.
    pub(super) words: Vec<OsString>,
    /// How many of `words` precede `--description`. A later number may be part of its value.
    pub(super) description_index: Option<usize>,
}

/// Why `classify_arguments` found no command.
pub(super) enum ClassifyError {
    /// clap handles the arguments: they ask for the top-level help or the version.
    TopLevel,
    /// The argument after this many ids is not a command that could follow them.
    Unknown { id_count: usize },
}

impl<'a> RawArguments<'a> {
    pub(super) fn new(arguments: &'a [OsString], cli: &Command) -> Self {
        let mut raw = Self::default();
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            if argument == "--state"
                && let Some(path) = rest.next()
            {
                raw.state_options
                    .push(StateOption { path: path.into(), position: Some(raw.main.len()) });
            } else if let Some(path) = strip_state_prefix(argument) {
                raw.state_options.push(StateOption { path, position: None });
            } else if argument == "--"
                && !raw.main.last().is_some_and(|last| expects_any_value(last, cli))
            {
                raw.text = rest.as_slice();
                break;
            } else {
                raw.main.push(argument);
            }
        }
        raw
    }
}

/// Returns the path in `--state=PATH`, which need not be Unicode.
fn strip_state_prefix(argument: &OsStr) -> Option<PathBuf> {
    clap_lex::OsStrExt::strip_prefix(argument, "--state=").map(PathBuf::from)
}

/// Whether `argument` is an option of any command that accepts a value such as `--`.
fn expects_any_value(argument: &OsStr, cli: &Command) -> bool {
    let Some(name) = to_str(argument).strip_prefix("--") else { return false };
    let mut options = cli.get_subcommands().flat_map(Command::get_arguments);
    options.any(|option| option.get_long() == Some(name) && option.is_allow_hyphen_values_set())
}

/// Returns an empty string for an argument that is not Unicode, which clap rejects later.
pub(super) fn to_str(argument: &OsStr) -> &str {
    argument.to_str().unwrap_or_default()
}

/// Whether `tasks` with this first argument is the overview: a list with no command.
pub(super) fn can_start_overview(argument: &str) -> bool {
    argument.starts_with(['-', '+', '@']) || AttributeWord::parse(argument).is_some()
}

/// Finds the command in `arguments`, and separates its options from its words.
pub(super) fn classify_arguments<'a, 'cli>(
    arguments: &[&'a OsStr],
    cli: &'cli Command,
    clock: &Clock,
) -> Result<ClassifiedArguments<'a, 'cli>, ClassifyError> {
    let id_count = arguments.iter().take_while(|argument| is_id_like(to_str(argument))).count();
    let (ids, after_ids) = arguments.split_at(id_count);
    let command = find_command(after_ids.first().map(|argument| to_str(argument)), id_count, cli)?;
    let (kind, after_command) = match command {
        FoundCommand::Named(kind) => (kind, &after_ids[1..]),
        FoundCommand::Implied(kind) => (kind, after_ids),
    };
    let mut classified = ClassifiedArguments {
        kind,
        definition: kind.get_definition(cli),
        is_overview: command == FoundCommand::Implied(CommandKind::List),
        options: Vec::new(),
        words: Vec::new(),
        description_index: None,
    };
    if !ids.is_empty() {
        classified.words.push(ids.join(OsStr::new(",")));
    }
    classified.add_arguments(after_command, clock);
    classified.resolve_help_flags();
    Ok(classified)
}

#[derive(Clone, Copy, PartialEq)]
enum FoundCommand {
    Named(CommandKind),
    Implied(CommandKind),
}

/// Finds the command, given the `argument` that follows `id_count` leading ids.
fn find_command(
    argument: Option<&str>,
    id_count: usize,
    cli: &Command,
) -> Result<FoundCommand, ClassifyError> {
    let named_kind = argument.and_then(|name| CommandKind::find(name, cli));
    if id_count > 0 {
        return match named_kind {
            Some(kind) if has_argument(kind.get_definition(cli), IDS) => {
                Ok(FoundCommand::Named(kind))
            }
            None if matches!(argument, None | Some("--json")) => {
                Ok(FoundCommand::Implied(CommandKind::Show))
            }
            _ => Err(ClassifyError::Unknown { id_count }),
        };
    }
    if let Some(kind) = named_kind {
        Ok(FoundCommand::Named(kind))
    } else if matches!(argument, Some("help" | "-h" | "--help" | "-V" | "--version")) {
        Err(ClassifyError::TopLevel)
    } else if argument.is_none_or(can_start_overview) {
        Ok(FoundCommand::Implied(CommandKind::List))
    } else {
        Err(ClassifyError::Unknown { id_count })
    }
}

impl<'a> ClassifiedArguments<'a, '_> {
    /// Whether any word is text, as opposed to an id or an attribute.
    pub(super) fn has_text(&self) -> bool {
        let mut words = self.words.iter().map(|word| to_str(word));
        let has_ids = has_argument(self.definition, IDS);
        let is_text = |word: &str| AttributeWord::parse(word).is_none() && !is_help_flag(word);
        has_argument(self.definition, WORDS)
            && words.by_ref().skip_while(|word| has_ids && is_id_like(word)).any(is_text)
    }

    /// Adds each of `arguments` to the options or to the words. A help flag counts as a word.
    fn add_arguments(&mut self, arguments: &[&'a OsStr], clock: &Clock) {
        let mut arguments = arguments.iter().copied();
        while let Some(argument) = arguments.next() {
            if to_str(argument).starts_with("--description") {
                self.description_index.get_or_insert(self.words.len());
            }
            match classify_argument(to_str(argument), self.definition, clock) {
                ArgumentKind::Word => self.words.push(argument.into()),
                ArgumentKind::Option => self.options.push(argument),
                ArgumentKind::OptionWithValue => {
                    self.options.push(argument);
                    self.options.extend(arguments.next());
                }
            }
        }
    }

    /// Moves the help flags from the words to the options, unless they may be part of a text.
    fn resolve_help_flags(&mut self) {
        let find_flag = |word: &OsString| HELP_FLAGS.into_iter().find(|&flag| word == flag);
        let flags: Vec<_> = self.words.iter().filter_map(find_flag).collect();
        // `note 1 -h` adds a note, since a note has no short options.
        let is_note = self.kind == CommandKind::Note && self.words.len() > 1 && flags == ["-h"];
        if !is_note && !self.has_text() {
            self.words.retain(|word| find_flag(word).is_none());
            self.options.extend(flags.into_iter().map(OsStr::new));
        }
    }
}

pub(super) fn is_help_flag(argument: &str) -> bool {
    HELP_FLAGS.contains(&argument)
}

enum ArgumentKind {
    Word,
    Option,
    /// An option whose value is the next argument.
    OptionWithValue,
}

fn classify_argument(argument: &str, command: &Command, clock: &Clock) -> ArgumentKind {
    let takes_value = |option: &Arg| option.get_action().takes_values();
    let options = || command.get_arguments().filter(|option| !option.is_positional());
    if is_help_flag(argument) {
        return ArgumentKind::Word;
    }
    // In a command that has words but no options, every argument is a word.
    let has_only_words = options().next().is_none() && has_argument(command, WORDS);
    if !argument.starts_with('-') || has_only_words {
        return ArgumentKind::Word;
    }
    if let Some(name) = argument.strip_prefix("--") {
        let has_value =
            options().any(|option| option.get_long() == Some(name) && takes_value(option));
        return if has_value { ArgumentKind::OptionWithValue } else { ArgumentKind::Option };
    }

    // `-ad` and `-dfri` are options, but `-dentist` is a word.
    let mut letters = argument[1..].chars();
    while let Some(letter) = letters.next() {
        let Some(option) = options().find(|option| option.get_short() == Some(letter)) else {
            return ArgumentKind::Word;
        };
        let value = letters.as_str();
        match (takes_value(option), Key::from_option(option.get_id().as_str())) {
            (false, _) if value.is_empty() => return ArgumentKind::Option,
            (false, _) => {}
            (true, _) if value.is_empty() => return ArgumentKind::OptionWithValue,
            (true, Some(key)) if key.accepts(value.trim_prefix('='), clock) => {
                return ArgumentKind::Option;
            }
            (true, _) => break,
        }
    }
    ArgumentKind::Word
}
