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
    definition::{IDS, WORDS, has_argument},
    ids::is_id_like,
    known_attributes::{AttributeWord, Key},
};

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
    pub(super) command: &'cli Command,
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

pub(super) fn classify_arguments<'a, 'cli>(
    main: &[&'a OsStr],
    cli: &'cli Command,
    clock: &Clock,
) -> Result<ClassifiedArguments<'a, 'cli>, ClassifyError> {
    let id_count = main.iter().take_while(|argument| is_id_like(to_str(argument))).count();
    let (ids, rest) = main.split_at(id_count);
    let next = rest.first().map(|argument| to_str(argument));
    let named = next.and_then(|name| cli.find_subcommand(name));
    let find = |name| cli.find_subcommand(name).ok_or(ClassifyError::TopLevel);
    let (command, rest) = match (named, next) {
        (Some(command), _) if ids.is_empty() || has_argument(command, IDS) => (command, &rest[1..]),
        (_, Some("help" | "-h" | "--help" | "-V" | "--version")) if ids.is_empty() => {
            return Err(ClassifyError::TopLevel);
        }
        (None, _) if ids.is_empty() && next.is_none_or(can_start_overview) => (find("list")?, rest),
        (None, None | Some("--json")) => (find("show")?, rest),
        _ => return Err(ClassifyError::Unknown { id_count }),
    };

    let is_overview = named.is_none() && ids.is_empty();
    let mut classified = ClassifiedArguments {
        command,
        is_overview,
        options: Vec::new(),
        words: Vec::new(),
        description_index: None,
    };
    if !ids.is_empty() {
        classified.words.push(ids.iter().map(|id| to_str(id)).collect::<Vec<_>>().join(",").into());
    }
    let mut rest = rest.iter();
    let mut help_flags = Vec::new();
    while let Some(&argument) = rest.next() {
        if to_str(argument).starts_with("--description") {
            classified.description_index.get_or_insert(classified.words.len());
        }
        match classify_argument(to_str(argument), command, clock) {
            ArgumentKind::Word => classified.words.push(argument.into()),
            ArgumentKind::Help => {
                help_flags.push(argument);
                classified.words.push(argument.into());
            }
            ArgumentKind::Option => classified.options.push(argument),
            ArgumentKind::OptionWithValue => {
                classified.options.extend([&argument].into_iter().chain(rest.next()));
            }
        }
    }
    classified.resolve_help_flags(&help_flags);
    Ok(classified)
}

impl<'a> ClassifiedArguments<'a, '_> {
    /// Whether any word is text, as opposed to an id or an attribute.
    pub(super) fn has_text(&self) -> bool {
        let mut words = self.words.iter().map(|word| to_str(word));
        let has_ids = has_argument(self.command, IDS);
        let is_text = |word: &str| AttributeWord::parse(word).is_none() && !is_help_flag(word);
        has_argument(self.command, WORDS)
            && words.by_ref().skip_while(|word| has_ids && is_id_like(word)).any(is_text)
    }

    /// Moves the help flags from the words to the options, unless they may be part of a text.
    fn resolve_help_flags(&mut self, help_flags: &[&'a OsStr]) {
        // `note 1 -h` adds a note, since a note has no short options.
        let is_note =
            self.command.get_name() == "note" && self.words.len() > 1 && help_flags == ["-h"];
        if !help_flags.is_empty() && !is_note && !self.has_text() {
            self.words.retain(|word| !is_help_flag(to_str(word)));
            self.options.extend(help_flags);
        }
    }
}

pub(super) fn is_help_flag(argument: &str) -> bool {
    matches!(argument, "-h" | "--help")
}

enum ArgumentKind {
    Word,
    Help,
    Option,
    /// An option whose value is the next argument.
    OptionWithValue,
}

fn classify_argument(argument: &str, command: &Command, clock: &Clock) -> ArgumentKind {
    let takes_value = |option: &Arg| option.get_action().takes_values();
    let options = || command.get_arguments().filter(|option| !option.is_positional());
    if is_help_flag(argument) {
        return ArgumentKind::Help;
    }
    // In a command that has words but no options, every argument is a word.
    if !argument.starts_with('-') || options().next().is_none() && has_argument(command, WORDS) {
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
