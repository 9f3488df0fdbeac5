//! The line `synced COMMIT`, which names the git commit that a list was last synced with.
//!
//! It is stored in the list itself, so that an undo or a restored backup also restores the base of
//! the next merge.

use cli_support::{Diagnostic, Document};

use crate::{
    commit_id::CommitId,
    line::{LineKind, classify_line, parse_synced},
    list::TaskList,
};

/// Returns the commit that `document` names, unless it names none or several.
pub fn find_commit(document: &Document<'_>) -> Option<CommitId> {
    let mut lines = document.lines().filter(|&line| classify_line(line) == LineKind::Synced);
    let commit = lines.next()?.read(parse_synced).ok();
    commit.filter(|_| lines.next().is_none())
}

/// Returns the text of `document` in the current format, with `commit` as its only `synced` line.
///
/// # Errors
///
/// If `document` has format 1, and is malformed.
pub fn set_commit(
    document: &Document<'_>,
    commit: Option<&CommitId>,
) -> Result<String, Diagnostic> {
    if document.is_new() {
        return Ok(String::new());
    }
    document.revise(|revision| {
        let mut new_line = commit.map(|commit| format!("synced {commit}"));
        if document.is_format_1() {
            TaskList::decode(document)?.encode(revision)?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FORMAT;

    fn parse(text: &str) -> Document<'_> {
        Document::new("list".as_ref(), FORMAT, text.as_bytes()).unwrap()
    }

    #[test]
    fn set_commit_is_reversible() {
        let original = "# taskmgr state, format 4\r\nnext id 2\r\n1 pending someday 0 a\r\n";
        let commit = CommitId::parse(&"ab".repeat(20)).unwrap();
        let synced = set_commit(&parse(original), Some(&commit)).unwrap();
        assert_eq!(find_commit(&parse(&synced)), Some(commit.clone()));
        assert_eq!(set_commit(&parse(&synced), None).unwrap(), original);
        assert_eq!(find_commit(&parse(&format!("{synced}synced {commit}"))), None);
    }
}
