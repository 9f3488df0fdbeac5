//! Reads and edits the lines that a sync maintains, without decoding the tasks.

use line_syntax::{Diagnostic, Line};
use state_file::Document;
use taskmgr_core::TaskId;

use crate::{
    encode::update_next_id,
    line::{LineKind, classify_line, parse_next_id},
    list::TaskList,
    sync_line::SyncLine,
};

/// Returns the `synced` line of `document`, unless it has none or several.
pub fn find_sync_line(document: &Document<'_>) -> Option<SyncLine> {
    let mut lines = document.lines().filter(|&line| classify_line(line) == LineKind::Synced);
    let sync_line = lines.next()?.read(SyncLine::parse).ok();
    sync_line.filter(|_| lines.next().is_none())
}

/// Returns the text of `document` in the current format, with `sync_line` as its only such line.
///
/// # Errors
///
/// If `document` has format 1, and is malformed.
pub fn set_sync_line(
    document: &Document<'_>,
    sync_line: Option<&SyncLine>,
) -> Result<String, Diagnostic> {
    if document.is_new() {
        return Ok(String::new());
    }
    document.revise(|revision| {
        let mut new_line = sync_line.map(SyncLine::to_string);
        if document.is_format_1() {
            TaskList::decode(document)?.migrate(revision)?;
        }
        for line in revision.lines() {
            match classify_line(line) {
                LineKind::Synced => revision.remove(line),
                LineKind::NextId if let Some(new_line) = new_line.take() => {
                    revision.replace(line, &format!("{}\n{new_line}", line.text()));
                }
                _ => {}
            }
        }
        if let Some(new_line) = new_line {
            revision.append(&new_line);
        }
        Ok(())
    })
}

/// Returns the text of `document`, which must not have format 1, with a `next id` of at least
/// `next_id`.
///
/// # Errors
///
/// If `next_id` is out of range.
pub fn raise_next_id(document: &Document<'_>, next_id: TaskId) -> Result<String, Diagnostic> {
    document.revise(|revision| {
        let lines: Vec<_> =
            revision.lines().filter(|&line| classify_line(line) == LineKind::NextId).collect();
        let stated = lines.iter().filter_map(|line: &Line<'_>| line.read(parse_next_id).ok());
        update_next_id(revision, &lines, stated.map(TaskId::new).fold(next_id, TaskId::max))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CommitId, FORMAT};

    fn parse(text: &str) -> Document<'_> {
        Document::new("list".as_ref(), FORMAT, text.as_bytes()).unwrap()
    }

    #[test]
    fn set_sync_line_is_reversible() {
        let original = "# taskmgr state, format 5\r\nnext id 2\r\n1 pending someday 0 a\r\n";
        let commits = ["ab", "cd"].map(|digits| CommitId::parse(&digits.repeat(20)).unwrap());
        for name in ["list", "\"my\" list\n"] {
            let line = SyncLine::new(commits.to_vec(), name);
            let synced = set_sync_line(&parse(original), Some(&line)).unwrap();
            assert_eq!(find_sync_line(&parse(&synced)), Some(line.clone()));
            assert_eq!(set_sync_line(&parse(&synced), None).unwrap(), original);
            assert_eq!(find_sync_line(&parse(&format!("{synced}{line}"))), None);
        }
    }
}
