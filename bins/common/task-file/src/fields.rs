//! The arguments of `ADD` and `MODIFY`, which taskmgr's input and a format 1 file share.
//!
//! The two differ only in their dates, so each parser takes a `parse_date` function.

use line_syntax::{Choice, ParseResult, SyntaxError, Word, Words};
use taskmgr_core::{Command, Date, Details, Field, TaskId, Text};

use crate::dates::{DateError, parse_numeric_date};

#[derive(Clone, Copy)]
enum FieldName {
    Title,
    Description,
    Due,
    Priority,
}

const FIELD_NAME: Choice<FieldName> = Choice::new(&[
    ("title", FieldName::Title),
    ("description", FieldName::Description),
    ("due", FieldName::Due),
    ("priority", FieldName::Priority),
]);

/// Parses `ID`.
///
/// # Errors
///
/// If the next word is not an integer.
#[inline(always)]
pub fn parse_id(words: &mut Words<'_>) -> ParseResult<TaskId> {
    words.parse_number("ID").map(TaskId::new)
}

/// Parses `TITLE [DESCRIPTION] DUE PRIORITY`.
///
/// # Errors
///
/// If an argument is missing or malformed.
#[inline]
pub fn parse_details(
    words: &mut Words<'_>,
    parse_date: impl Fn(Word<'_>) -> ParseResult<Date>,
) -> ParseResult<Details> {
    words.parse_either(|words| parse_quoted_details(words, parse_date), parse_original_details)
}

/// Parses the arguments of `MODIFY`: an id, and then all of the details or one named field.
///
/// # Errors
///
/// If an argument is missing or malformed.
#[inline]
pub fn parse_modify(
    words: &mut Words<'_>,
    parse_date: impl Fn(Word<'_>) -> ParseResult<Date>,
) -> ParseResult<Command> {
    let id = parse_id(words)?;
    let has_field_name = words.clone().next().is_some_and(|word| FIELD_NAME.get(word).is_some());
    if !has_field_name {
        return Ok(Command::Modify(id, parse_details(words, parse_date)?));
    }
    // A field's name is a new title only in the original form, which has a description and a
    // numeric date. So `due next monday 2` is an error, and renames nothing.
    words.parse_either(
        |words| Ok(Command::Set(id, parse_field(words, parse_date)?)),
        |words| {
            Ok(Command::Modify(id, words.parse_either(parse_four_fields, parse_original_details)?))
        },
    )
}

/// Creates the syntax error for a `word` that is not a date.
#[cold]
pub fn build_date_error(word: Word<'_>, error: DateError) -> SyntaxError {
    let quoting =
        if error == DateError::Unknown { "; put \"several words\" in quotes" } else { "" };
    word.error(&error.to_string()).with_hint(format!("{}{quoting}", error.hint()))
}

fn parse_field(
    words: &mut Words<'_>,
    parse_date: impl Fn(Word<'_>) -> ParseResult<Date>,
) -> ParseResult<Field> {
    let field = match words.parse_choice(&FIELD_NAME)? {
        FieldName::Title => Field::Title(words.parse_text("VALUE")?.into()),
        FieldName::Description => Field::Description(words.parse_text("VALUE")?.into()),
        FieldName::Due => Field::Due(parse_date(words.parse_word("VALUE")?)?),
        FieldName::Priority => Field::Priority(words.parse_number("VALUE")?),
    };
    let hint = "give one field one VALUE, with \"several words\" in quotes";
    words.parse_to_end(|_| Ok(field)).map_err(|error| error.with_hint(hint))
}

fn parse_four_fields(words: &mut Words<'_>) -> ParseResult<Details> {
    let title = words.parse_text("TITLE")?.into();
    let description = words.parse_text("DESCRIPTION")?.into();
    parse_original_tail(title, description, words)
}

/// The number of arguments determines whether there is a description.
#[inline]
fn parse_quoted_details(
    words: &mut Words<'_>,
    parse_date: impl Fn(Word<'_>) -> ParseResult<Date>,
) -> ParseResult<Details> {
    let title = words.parse_text("TITLE")?.into();
    let (description, due, priority) =
        match [words.parse_argument()?, words.parse_argument()?, words.parse_argument()?] {
            [Some(description), Some(due), Some(priority)] => {
                (description.unquote(), due, priority)
            }
            // A date as the last argument means that the priority is missing.
            [_, Some(last), None] if parse_date(last).is_ok() => {
                return Err(words.build_missing_argument_error("PRIORITY"));
            }
            [Some(due), Some(priority), None] => ("".into(), due, priority),
            [Some(due), None, _] => {
                parse_date(due)?;
                return Err(words.build_missing_argument_error("PRIORITY"));
            }
            [None, ..] => return Err(words.build_missing_argument_error("DUE")),
        };
    let (due, priority) = (parse_date(due)?, priority.number()?);
    Ok(Details { title, description: description.into(), due, priority })
}

/// The original grammar accepts any two words, including ones with quotes or tabs.
fn parse_original_details(words: &mut Words<'_>) -> ParseResult<Details> {
    let [title, description] = words.parse_verbatim("TITLE")?;
    parse_original_tail(title.into(), description.into(), words)
}

/// Parses a numeric date and a priority. The original grammar has no relative dates.
fn parse_original_tail(
    title: Text,
    description: Text,
    words: &mut Words<'_>,
) -> ParseResult<Details> {
    let word = words.parse_word("DUE")?;
    let due = parse_numeric_date(word.as_str()).unwrap_or(Err(DateError::Unknown));
    let due = due.map_err(|error| word.error(&error.to_string()))?;
    Ok(Details { title, description, due, priority: words.parse_number("PRIORITY")? })
}
