//! Help text generated from a program's grammar.

use std::fmt::Write;

use line_syntax::{Diagnostic, Form, Line};

use crate::program::{InputHeader, Program};

/// The keyword that prints help, in the arguments and at the prompt.
pub(crate) const HELP: &str = "help";

pub(crate) fn is_request(line: Line<'_>) -> bool {
    line.first().is_some_and(|word| word.is(HELP))
}

/// Formats the output of `help` or `help COMMAND`. `extra_forms` are listed after the program's
/// commands.
pub(crate) fn format_help<P: Program>(
    line: Line<'_>,
    extra_forms: &[Form],
) -> Result<String, Diagnostic> {
    line.read(|words| {
        let Some(keyword) = words.nth(1) else { return Ok(format_grammar::<P>(extra_forms)) };
        let matches_keyword = |form: &&Form| form.keyword().split('|').any(|name| keyword.is(name));
        if let Some(&form) = extra_forms.iter().find(matches_keyword) {
            return Ok(format_forms(&[form]));
        }
        Ok(format_forms(P::GRAMMAR.find_forms(keyword)?) + P::INFO.notes)
    })
}

/// Formats the description of the input header and of every command.
pub(crate) fn format_grammar<P: Program>(extra_forms: &[Form]) -> String {
    let input_header = match P::INPUT_HEADER {
        InputHeader::List { about, .. } => {
            format!("The first line is {about}, like `3 2 5`.\nThen come")
        }
        InputHeader::Count { .. } => {
            "The first line may be the number of commands.\nThen come".into()
        }
        InputHeader::None { .. } => "The input is".into(),
    };
    let forms: Vec<_> = P::GRAMMAR.forms().chain(extra_forms.iter().copied()).collect();
    let (table, notes) = (format_forms(&forms), P::INFO.notes);
    format!(
        "{input_header} commands, one a line, with keywords in any letter case:\n{table}{notes}"
    )
}

pub(crate) fn format_example<P: Program>() -> String {
    format!("Example:\n  printf '{}' | {}\n", P::INFO.example.replace('\n', "\\n"), P::INFO.name)
}

fn format_forms(forms: &[Form]) -> String {
    let width = forms.iter().map(|form| form.usage.len()).max().unwrap_or_default();
    let mut text = String::new();
    for Form { usage, about } in forms {
        _ = writeln!(text, "  {usage:width$}  {about}");
    }
    text
}
