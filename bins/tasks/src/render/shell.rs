//! Quotes a command so that it runs as printed: for PowerShell on Windows, and otherwise for bash,
//! zsh, fish and sh.

use std::{ffi::OsStr, fmt::Write, path::Path};

use line_syntax::is_unprintable;

/// Formats `tasks` with `arguments`, and with `--state` if `state_option` is given.
pub(crate) fn format_command(
    state_option: Option<&Path>,
    arguments: &[impl AsRef<OsStr>],
) -> String {
    let state = state_option.into_iter().flat_map(|path| ["--state".as_ref(), path.as_os_str()]);
    let quote = if cfg!(windows) { quote_for_powershell } else { quote_for_posix };
    let mut command = String::from("tasks");
    for argument in state.chain(arguments.iter().map(AsRef::as_ref)) {
        command.extend([" ", &quote(argument)]);
    }
    command
}

/// Whether `word` has only letters, digits and `punctuation`. A leading `@` is always quoted,
/// because PowerShell, which also runs on Unix, would expand it.
fn is_bare_word(word: &str, punctuation: &str) -> bool {
    !word.is_empty()
        && !word.starts_with('@')
        && word.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c))
}

fn quote_for_posix(argument: &OsStr) -> String {
    if let Some(word) = argument.to_str().filter(|word| !word.contains(is_unprintable)) {
        if is_bare_word(word, "+,-./:@_") {
            return word.into();
        }
        // `try_quote` fails only for NUL, which is unprintable.
        let quoted = shlex::try_quote(word).unwrap_or_default();
        return if quoted == word { format!("'{word}'") } else { quoted.into() };
    }
    // `printf` is the one way to write an unprintable byte that all of these shells have.
    let mut format = String::new();
    for (index, &byte) in argument.as_encoded_bytes().iter().enumerate() {
        match byte {
            b'\t' => format.push_str("\\t"),
            b'-' if index > 0 => format.push('-'),
            _ if byte.is_ascii_alphanumeric() || b" +,./:@_".contains(&byte) => {
                format.push(byte.into());
            }
            _ => _ = write!(format, "\\{byte:03o}"),
        }
    }
    format!("\"$(printf '{format}')\"")
}

fn quote_for_powershell(argument: &OsStr) -> String {
    let word = argument.to_string_lossy();
    // PowerShell splits a bare word that starts with a hyphen at a dot or a colon.
    if is_bare_word(&word, if word.starts_with('-') { "-_" } else { "+-./:@_" }) {
        return word.into();
    }
    let mut quoted = String::from("'");
    for c in word.chars() {
        match c {
            '\'' | '‘' | '’' | '‚' | '‛' => quoted.extend([c, c]),
            _ if is_unprintable(c) => _ = write!(quoted, "'+[char]{}+'", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    if word.contains(is_unprintable) { format!("({quoted}')") } else { quoted + "'" }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: [&str; 8] =
        ["due:fri", "4,7", "@phone", "Bob’s", "Bob's", r"C:\Users", "a\tb", ""];

    #[test]
    fn posix_quoting_protects_special_words() {
        insta::assert_snapshot!(WORDS.map(|word| quote_for_posix(word.as_ref())).join(" "), @r#"due:fri 4,7 '@phone' 'Bob’s' "Bob's" "C:\\Users" "$(printf 'a\tb')" ''"#);
    }

    #[test]
    fn powershell_quoting_protects_special_words() {
        insta::assert_snapshot!(WORDS.map(|word| quote_for_powershell(word.as_ref())).join(" "), @r"due:fri '4,7' '@phone' 'Bob’’s' 'Bob''s' 'C:\Users' ('a'+[char]9+'b') ''");
    }
}
