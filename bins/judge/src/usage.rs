//! Recognizes a command line that would check something other than what the user meant.

use std::{
    ffi::{OsStr, OsString},
    path::Path,
};

use crate::{error::Error, language::Language};

/// The options of `check`, each of which takes a value.
const OPTIONS: [&str; 4] = ["--cases", "--seed", "--timeout", "--output"];

/// Rejects `files` if they are a command with no `--`. `arguments` is the whole command line.
pub(crate) fn check_files(arguments: &[OsString], files: &[OsString]) -> Result<(), Error> {
    let first = &files[0];
    // A wildcard may match any file, but a program is normally on the `PATH` or alone.
    if Language::from_path(first).is_some() || (files.len() > 1 && Path::new(first).exists()) {
        return Ok(());
    }
    let start = arguments.iter().rposition(|argument| argument == first).unwrap_or_default();
    let (options, command) = split_options(&arguments[start..]);
    let cause =
        format!("`{}` is not a source file, and a command needs `--` before it", first.display());
    Err(build_error(cause, &[&arguments[..start], &options, &["--".into()], &command]))
}

/// Rejects a `command` that has one of judge's options, or several solutions, or only a source file.
pub(crate) fn check_command(arguments: &[OsString], command: &[OsString]) -> Result<(), Error> {
    let before_separator = &arguments[..arguments.len() - command.len() - 1];
    let (options, command) = split_options(command);
    if let Some(option) = options.first() {
        let cause = format!("`{}` follows the command, which would receive it", option.display());
        return Err(build_error(cause, &[before_separator, &options, &["--".into()], &command]));
    }
    let is_source_file =
        |word: &&OsString| Language::from_path(word).is_some() && Path::new(word).is_file();
    let sources: Vec<_> = command.iter().filter(is_source_file).cloned().collect();
    let cause = if sources.len() > 1 {
        format!("the command has {} source files, but would run only one", sources.len())
    } else if sources.first() == command.first() && !is_runnable(&command[0]) {
        format!("`{}` is a source file, not a command", command[0].display())
    } else {
        return Ok(());
    };
    Err(build_error(cause, &[before_separator, &sources]))
}

/// Whether `path` names a script that the system runs by itself, such as `./mine.py` with `#!`.
fn is_runnable(path: &OsStr) -> bool {
    cfg_select! {
        unix => {
            use rustix::fs::{Access, access};
            path.as_encoded_bytes().contains(&b'/') && access(path, Access::EXEC_OK).is_ok()
        }
        _ => {
            _ = path;
            false
        }
    }
}

/// Splits `words` into judge's options with their values, and the rest.
fn split_options(words: &[OsString]) -> (Vec<OsString>, Vec<OsString>) {
    let (mut options, mut rest) = (Vec::new(), Vec::new());
    let mut words = words.iter().cloned();
    while let Some(word) = words.next() {
        match OPTIONS.iter().find_map(|name| word.to_str()?.strip_prefix(name)) {
            Some("") => options.extend([word].into_iter().chain(words.next())),
            Some(suffix) if suffix.starts_with('=') => options.push(word),
            _ => rest.push(word),
        }
    }
    (options, rest)
}

/// Builds the error that suggests the command line in `parts`, whose first word is the program.
fn build_error(cause: String, parts: &[&[OsString]]) -> Error {
    let format_word = |word: &OsString| {
        let word = word.to_string_lossy();
        let is_plain = |c: char| {
            c.is_alphanumeric() || "-_./=:,+".contains(c) || c == std::path::MAIN_SEPARATOR
        };
        if word.chars().all(is_plain) {
            word.into_owned()
        } else if cfg!(windows) {
            format!("\"{word}\"")
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    let words: Vec<_> = parts.concat().iter().skip(1).map(format_word).collect();
    Error::Usage { cause, corrected_command: format!("judge {}", words.join(" ")) }
}
