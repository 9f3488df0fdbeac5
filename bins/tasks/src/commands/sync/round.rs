//! The two transactions on the list, before and after a push.
//!
//! With a base, the merged list is saved before the push, with a `synced` line that names both the
//! new commit and the fetched one. Whichever the remote then has is the next base, so a kill at
//! any point is harmless.
//!
//! With no base, the remote may be a mistake. The merged list is then saved only after the push.

use std::path::Path;

use line_syntax::Diagnostic;
use state_file::Document;
use task_file::{
    CommitId, FORMAT, ListEditor, Reservation, SyncLine, UidSource, find_sync_line,
    merge::{ListVersion, Report, merge},
    raise_next_id, set_sync_line,
};

use super::remote_list::RemoteList;
use crate::{error::CliError, storage::SyncDirectory};

/// One merge of the local list with the remote's.
pub(super) struct Round<'a> {
    pub(super) remote: &'a RemoteList<'a>,
    pub(super) directory: &'a SyncDirectory,
    /// The name of the list's file.
    pub(super) name: &'a str,
    /// Whether this list has been synced under `name`, which a format 4 line does not record.
    pub(super) was_synced: bool,
}

/// The result of the transaction before the push.
#[derive(Default)]
pub(super) struct Prepared {
    pub(super) report: Report,
    /// Whether two lists with no base were united.
    pub(super) is_union: bool,
    /// The text to save now.
    pub(super) text: Option<String>,
    pub(super) push: Option<Push>,
}

/// A commit to push, and what remains to be saved once it is in the remote.
pub(super) struct Push {
    pub(super) commit: CommitId,
    /// The ids that the commit reserves.
    block: Option<Reservation>,
    /// The list's `synced` line during the push.
    expected_line: Option<SyncLine>,
    unsaved: Option<UnsavedMerge>,
}

struct UnsavedMerge {
    /// The local list that was merged, without its `synced` line.
    local_text: String,
    merged_text: String,
    line: SyncLine,
}

impl Push {
    /// Whether the merged list is saved only after the push.
    pub(super) fn is_unsaved(&self) -> bool {
        self.unsaved.is_some()
    }

    /// Whether [`Round::finish`] has anything to do.
    pub(super) fn needs_save(&self) -> bool {
        self.is_unsaved() || self.block.is_some()
    }
}

impl Round<'_> {
    /// Merges the remote's list into `document`, and creates the commit with the result.
    pub(super) fn prepare(
        &self,
        document: &Document<'_>,
        uid_source: &mut UidSource,
    ) -> Result<Prepared, CliError> {
        let (remote, old_line) = (self.remote, find_sync_line(document));
        let own_line =
            old_line.as_ref().filter(|line| line.is_about(self.name).unwrap_or(self.was_synced));
        let base_commit = remote.find_base(own_line.map_or(&[], |line| &line.commits))?;
        let has_name = own_line.is_some_and(|line| line.is_about(self.name).is_some());
        let is_identical = set_sync_line(document, None)? == remote.text;
        let is_base_at_tip = base_commit.is_some() && base_commit == remote.tip;
        let earlier_version = match base_commit {
            Some(commit) if !is_base_at_tip => remote.read_version(commit)?,
            _ => None,
        };
        // If only other files in the remote have changed, the line still names a valid base.
        let is_remote_unchanged = is_base_at_tip
            || earlier_version.as_ref().is_some_and(|base| base.text() == remote.text);
        if is_identical && has_name && is_remote_unchanged {
            return Ok(Prepared::default());
        }

        let (ours, theirs) = (ListVersion::decode(document)?, remote.decode()?);
        let base = if is_base_at_tip { Some(&theirs) } else { earlier_version.as_ref() };
        let merged = merge(base, &ours, &theirs, uid_source)?;
        if merged.text.is_empty() {
            return Ok(Prepared::default());
        }

        let merged_document = Document::from_text(document.path(), FORMAT, &*merged.text)?;
        let mut commits = Vec::from_iter(remote.tip.cloned());
        let mut push = None;
        if !remote.is_in_tip || merged.text != remote.text {
            let reservation = self.directory.read_reservation().drop_if_used(ours.tasks());
            let block = (base.is_none() || reservation.is_low())
                .then(|| Reservation::from_start(merged.next_id));
            let commit = self.commit_list(&merged_document, block, uid_source)?;
            commits.insert(0, commit.clone());
            push = Some(Push { commit, block, expected_line: None, unsaved: None });
        }
        let line = SyncLine::new(commits, self.name);

        let mut text = None;
        if let (None, Some(push)) = (base, &mut push) {
            let (local_text, merged_text) = (ours.text().into(), merged.text.clone());
            (push.expected_line, push.unsaved) =
                (old_line, Some(UnsavedMerge { local_text, merged_text, line }));
        } else {
            if base.is_none() {
                self.directory.write_reservation(Reservation::default())?;
            }
            self.directory.add_joined_uids(&merged.report.joined_uids)?;
            text = Some(set_sync_line(&merged_document, Some(&line))?);
            if let Some(push) = &mut push {
                push.expected_line = Some(line);
            }
        }
        let is_union = base.is_none() && !ours.text().is_empty() && !theirs.text().is_empty();
        Ok(Prepared { report: merged.report, is_union, text, push })
    }

    /// Returns the text to save after `push` has succeeded. `document` may have changed during the push.
    pub(super) fn finish(
        &self,
        push: &Push,
        report: &Report,
        document: &Document<'_>,
        uid_source: &mut UidSource,
    ) -> Result<Option<String>, CliError> {
        // Another version of the list, such as a backup, has a base of its own.
        if find_sync_line(document) != push.expected_line {
            return Ok(None);
        }
        let path = document.path();
        let mut text = document.text().to_owned();
        let mut reservation = self.directory.read_reservation();
        if let Some(unsaved) = &push.unsaved {
            self.directory.add_joined_uids(&report.joined_uids)?;
            text = unsaved.apply_to(document, uid_source)?;
            reservation = Reservation::default();
        }
        if let Some(block) = push.block {
            let document = parse_text(path, &text)?;
            let editor = ListEditor::open(&document, &[], reservation)?;
            self.directory.write_reservation(
                editor.reservation().extend_or_replace(block, editor.next_id()),
            )?;
            text = raise_next_id(&document, block.end())?;
        }
        Ok(Some(text))
    }

    /// Creates the commit with `list`, whose `next id` is raised past `block`.
    fn commit_list(
        &self,
        list: &Document<'_>,
        block: Option<Reservation>,
        uid_source: &mut UidSource,
    ) -> Result<CommitId, CliError> {
        let subject = format!("Update {}", self.name);
        let Some(block) = block else { return self.remote.commit(list.text(), &subject) };
        // Without the nonce, two machines could create the same commit, and both own its ids.
        let message =
            format!("{subject}\n\nReserved-ids: {block}\nNonce: {}", uid_source.generate_uid());
        self.remote.commit(&raise_next_id(list, block.end())?, &message)
    }
}

impl UnsavedMerge {
    /// Returns the merged list, with each change that was made to `document` during the push.
    fn apply_to(
        &self,
        document: &Document<'_>,
        uid_source: &mut UidSource,
    ) -> Result<String, Diagnostic> {
        let path = document.path();
        let mut text = self.merged_text.clone();
        if set_sync_line(document, None)? != self.local_text {
            let base = ListVersion::parse(path, self.local_text.as_bytes())?;
            let theirs = ListVersion::parse(path, text.as_bytes())?;
            text = merge(Some(&base), &ListVersion::decode(document)?, &theirs, uid_source)?.text;
        }
        set_sync_line(&parse_text(path, &text)?, Some(&self.line))
    }
}

fn parse_text<'a>(path: &'a Path, text: &'a str) -> Result<Document<'a>, Diagnostic> {
    Document::from_text(path, FORMAT, text)
}
