//! The comment that identifies a state file, as in `# planner state, format 2`.

use line_syntax::{format_excerpt, is_blank};

/// The identity and version of a program's state files.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The program name in the header.
    pub tool: &'static str,
    /// The format number that a save writes. Every format from 1 up to it is read.
    pub version: u32,
    /// The hint that the error for a git conflict marker shows.
    pub conflict_hint: &'static str,
    /// The hint that the error for an undo or a redo across a sync shows.
    pub sync_hint: &'static str,
}

impl Format {
    /// Creates format 2, the first that stores the state itself, for the program `tool`.
    pub const fn new(tool: &'static str) -> Self {
        let conflict_hint = "resolve the conflict in an editor, and delete the markers";
        let sync_hint = "use the program that synced the file";
        Self { tool, version: 2, conflict_hint, sync_hint }
    }

    /// Formats the header line, without a line break.
    pub fn format_header(self) -> String {
        format!("# {} state, format {}", self.tool, self.version)
    }
}

/// A parsed header line.
#[derive(Debug, PartialEq)]
pub(crate) struct Header {
    pub(crate) tool: String,
    pub(crate) version: u32,
}

impl Header {
    /// Finds the header among the leading comments of `text`. Also returns its trimmed line.
    pub(crate) fn find(text: &str) -> Option<(Self, &str)> {
        let lines = text.lines().map(|line| line.trim_matches(is_blank));
        let mut comments = lines.take_while(|line| line.is_empty() || line.starts_with('#'));
        comments.find_map(|line| Some((Self::parse(line)?, line)))
    }

    fn parse(line: &str) -> Option<Self> {
        let line = line.to_lowercase();
        let words: Vec<_> = line.split(is_blank).filter(|word| !word.is_empty()).collect();
        let ["#", tool, "state,", "format", version] = words[..] else { return None };
        Some(Self { tool: format_excerpt(tool), version: version.parse().ok()? })
    }
}

/// Whether `text` has the state file header of any program.
pub fn has_header(text: &str) -> bool {
    Header::find(text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn find_searches_only_leading_comments() {
        let (header, line) = Header::find("\n# note\n #  A State,\tformat 3 \n1").unwrap();
        assert_eq!(header, Header { tool: "a".into(), version: 3 });
        assert_eq!(line, "#  A State,\tformat 3");
        assert!(!has_header("1\n# a state, format 3"));
    }
}
