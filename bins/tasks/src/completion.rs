//! Shell completion. The shell's script runs `tasks` again, with the words typed so far.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use clap::{Arg, Command};
use clap_complete::{ArgValueCompleter, CompleteEnv, CompletionCandidate, env::Shells};
use line_syntax::format_excerpt;

use crate::{
    cli::{
        attribute::list_date_words,
        command_kind::CommandKind,
        definition::{IDS, SHELLS, WORDS, define_cli},
        known_attributes::{AttributeWord, Key},
    },
    commands::select_tasks,
    request::{Filter, StatusFilter},
    storage::Storage,
};

/// The variable that the script sets to the shell's name.
const SHELL_VARIABLE: &str = "TASKS_COMPLETE";

pub(crate) fn generate_script(shell: &str) -> String {
    let mut script = Vec::new();
    if let Some(shell) = Shells::builtins().completer(shell) {
        // Writing to a `Vec` cannot fail.
        _ = shell.write_registration(SHELL_VARIABLE, "tasks", "tasks", "tasks", &mut script);
    }
    String::from_utf8_lossy_owned(script)
}

/// If a completion script started this process, prints the candidates and returns the exit status.
///
/// A script sets `TASKS_COMPLETE` to its shell's name, and passes `--` as the first of `arguments`.
pub fn complete_if_requested(
    arguments: &[OsString],
    state_variable: Option<&PathBuf>,
) -> Option<ExitCode> {
    let shell = env::var(SHELL_VARIABLE).ok().filter(|shell| SHELLS.contains(&&**shell))?;
    let (_, words) = arguments.split_first().filter(|(first, _)| *first == "--")?;
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let storage =
        Arc::new(Storage::new(find_state_option(&shell, &words), state_variable.cloned()));
    let follows_date_key = shell == "bash" && is_cursor_after_date_key(&words);

    let completer = CompleteEnv::with_factory(|| {
        define_cli().mut_subcommands(|command| add_completers(command, &storage, follows_date_key))
    });
    let arguments = [OsString::from("tasks")].into_iter().chain(arguments.iter().cloned());
    let result =
        completer.var(SHELL_VARIABLE).try_complete(arguments, env::current_dir().ok().as_deref());
    Some(if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn add_completers(command: Command, storage: &Arc<Storage>, follows_date_key: bool) -> Command {
    let status = if command.get_name() == CommandKind::Reopen.name() {
        StatusFilter::Completed(None)
    } else {
        StatusFilter::Pending
    };
    command.mut_args(|argument| {
        let storage = Arc::clone(storage);
        match argument.get_id().as_str() {
            IDS => set_completer(argument, move |prefix| list_ids(&storage, status, prefix)),
            WORDS if follows_date_key => set_completer(argument, |prefix| list_dates("", prefix)),
            WORDS => set_completer(argument, |word| {
                find_date_value(word)
                    .map_or_default(|prefix| list_dates(word.trim_suffix(prefix), prefix))
            }),
            _ if argument.get_value_names().is_some_and(|names| names == ["DATE"]) => {
                set_completer(argument, |prefix| list_dates("", prefix))
            }
            _ => argument,
        }
    })
}

fn set_completer(
    argument: Arg,
    complete: impl Fn(&str) -> Vec<CompletionCandidate> + Send + Sync + 'static,
) -> Arg {
    argument.add(ArgValueCompleter::new(move |word: &OsStr| complete(&word.to_string_lossy())))
}

/// Returns the value in `word`, if it is an attribute that takes a date.
fn find_date_value(word: &str) -> Option<&str> {
    let attribute = AttributeWord::parse(word)?;
    matches!(attribute.key(), Some(Key::Due | Key::Wait)).then_some(attribute.value)
}

/// Lists the date words that start with `prefix`, each preceded by `key`.
fn list_dates(key: &str, prefix: &str) -> Vec<CompletionCandidate> {
    let words = list_date_words().filter(|word| word.starts_with(prefix));
    words.map(|word| CompletionCandidate::new(format!("{key}{word}"))).collect()
}

/// Lists the ids that start with `prefix`. An unreadable list has none.
fn list_ids(storage: &Storage, status: StatusFilter, prefix: &str) -> Vec<CompletionCandidate> {
    let list = storage.read_list().unwrap_or_default();
    let selection =
        select_tasks(list.manager(), &Filter { status, ..Filter::default() }, None, None);
    let mut candidates = Vec::new();
    for task in selection.tasks {
        let id = task.id().to_string();
        if id.starts_with(prefix) {
            candidates
                .push(CompletionCandidate::new(id).help(Some(format_excerpt(task.title()).into())));
        }
    }
    candidates
}

/// Whether the word at bash's cursor follows `due:` or `wait:`. bash makes a colon a separate word.
fn is_cursor_after_date_key(words: &[String]) -> bool {
    let cursor = env::var("_CLAP_COMPLETE_INDEX").ok().and_then(|index| index.parse().ok());
    let Some([.., key, colon]) = cursor.and_then(|cursor: usize| words.get(..cursor)) else {
        return false;
    };
    colon == ":" && find_date_value(&format!("{key}:")).is_some()
}

/// Returns the path after `--state` in `words`, which `shell` has not expanded yet.
fn find_state_option(shell: &str, words: &[String]) -> Option<PathBuf> {
    let index = words.iter().rposition(|word| word == "--state" || word.starts_with("--state="))?;
    let path = if matches!(shell, "bash" | "zsh") {
        // These pass each word with its quotes, and bash makes `=` and `:` separate words.
        let line = words[index..].join(" ").replace(" = ", "=").replace(" : ", ":");
        shlex::Shlex::new(line.trim_prefix("--state").trim_prefix('=')).next()?
    } else {
        words[index]
            .strip_prefix("--state=")
            .or(words.get(index + 1).map(String::as_str))?
            .to_owned()
    };
    match path.strip_prefix("~/").or_else(|| path.strip_prefix("$HOME/")) {
        Some(relative) => Some(env::home_dir()?.join(relative)),
        None => Some(path.into()),
    }
}
