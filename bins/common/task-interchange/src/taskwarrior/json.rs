//! Splits an export into objects: in an array, or one after another as older versions print them.

use line_syntax::{format_excerpt, is_blank};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::object::Object;
use crate::{detect::IDENTIFYING_FIELDS, record::ImportError};

/// Parses the objects in `text`, unless there are more than `limit`.
pub(crate) fn parse_objects(text: &str, limit: usize) -> Result<Vec<Object>, ImportError> {
    let json = replace_blanks(text);
    // Counting first rejects an oversized input without allocating its objects.
    if json.matches('{').nth(limit).is_some() {
        split_objects::<IgnoredAny>(text, &json, limit)?;
    }
    let objects: Vec<Object> = split_objects(text, &json, limit)?;
    let is_task =
        |object: &Object| IDENTIFYING_FIELDS.iter().any(|name| object.get(name).is_some());
    (objects.is_empty() || objects.iter().any(is_task)).ok_or(ImportError::NoTaskFields)?;
    Ok(objects)
}

/// Replaces each blank and control character with spaces, keeping every byte offset. Strict JSON
/// allows no control character in a string, and no other blank between tokens.
fn replace_blanks(text: &str) -> String {
    let mut json = String::with_capacity(text.len());
    let mut copied_len = 0;
    for (offset, blank) in text.match_indices(|c: char| c != ' ' && (c.is_control() || is_blank(c)))
    {
        json.extend([&text[copied_len..offset], &"    "[..blank.len()]]);
        copied_len = offset + blank.len();
    }
    json + &text[copied_len..]
}

/// Parses each top-level object of `json`. Line numbers in errors refer to `text`.
fn split_objects<T: DeserializeOwned>(
    text: &str,
    json: &str,
    limit: usize,
) -> Result<Vec<T>, ImportError> {
    let to_error = |offset: usize, cause: &str| {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.matches(if text.contains('\n') { '\n' } else { '\r' }).count() + 1;
        ImportError::InvalidJson { line, cause: format_excerpt(cause) }
    };
    let (mut objects, mut offset, mut is_in_array) = (Vec::new(), 0, false);
    while let Some(&byte) = json.as_bytes().get(offset) {
        match byte {
            b' ' | b',' => offset += 1,
            b'[' | b']' if is_in_array == (byte == b']') => {
                is_in_array = !is_in_array;
                offset += 1;
            }
            b'{' if objects.len() == limit => return Err(ImportError::TooManyTasks),
            b'{' => {
                let mut values = serde_json::Deserializer::from_str(&json[offset..]).into_iter();
                objects.extend(values.next().transpose().map_err(|error| {
                    let message = error.to_string();
                    let cause =
                        message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                    to_error(offset + error.column().saturating_sub(1), cause)
                })?);
                offset += values.byte_offset();
            }
            _ => return Err(to_error(offset, "expected an object")),
        }
    }
    if is_in_array {
        return Err(to_error(json.trim_end().len(), "missing `]` at the end of the input"));
    }
    Ok(objects)
}
