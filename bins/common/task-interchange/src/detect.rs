//! Tells the three input formats apart.

use line_syntax::is_blank;
use state_file::has_header;

/// The fields of which a Taskwarrior task has at least one.
pub(crate) const IDENTIFYING_FIELDS: [&str; 3] = ["description", "uuid", "status"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InputFormat {
    StateFile,
    Json,
    /// JSON after other text, such as a comment.
    EmbeddedJson,
    TodoTxt,
}

pub(crate) fn detect_format(text: &str) -> InputFormat {
    let is_json_line = |line: &str| {
        line.trim_start_matches(is_blank).starts_with(['{', '[', '"', '/', '`'])
            && has_identifying_field(line)
    };
    // A title may start like JSON too, as in `{"a":1} is rejected`.
    let ends_like_json = text.trim_end_matches(is_blank).ends_with(['{', '[', '}', ']']);
    if has_header(text) {
        InputFormat::StateFile
    } else if starts_like_json(text) && (ends_like_json || has_identifying_field(text)) {
        InputFormat::Json
    } else if text.contains('"') && text.split(['\n', '\r']).any(is_json_line) {
        InputFormat::EmbeddedJson
    } else {
        InputFormat::TodoTxt
    }
}

/// Whether `text` starts like a JSON object or an array of objects. `[ ] Buy milk` does not.
pub(crate) fn starts_like_json(text: &str) -> bool {
    let start: String = text.chars().filter(|&c| !is_blank(c)).take(3).collect();
    matches!(start.as_bytes(), b"[]" | b"[" | b"{" | [b'[', b'{', ..] | [b'{', b'"' | b'}', ..])
}

fn has_identifying_field(text: &str) -> bool {
    IDENTIFYING_FIELDS.iter().any(|name| {
        let after = text.split_once(&format!("\"{name}\"")).map(|(_, after)| after);
        after.is_some_and(|after| after.trim_start_matches(is_blank).starts_with(':'))
    })
}
