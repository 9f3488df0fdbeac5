//! The list's file in the remote, at the tip of the default branch and in its history.

use std::{ffi::OsStr, path::PathBuf};

use state_file::Document;
use task_file::{CommitId, FORMAT, merge::ListVersion, set_sync_line};

use super::repository::Repository;
use crate::error::CliError;

pub(super) struct RemoteList<'a> {
    repository: &'a Repository,
    name: &'a OsStr,
    /// The name that errors show.
    label: PathBuf,
    pub(super) tip: Option<&'a CommitId>,
    /// The list in the current format, with no `synced` line.
    pub(super) text: String,
    /// Whether the tip has the list. Otherwise `text` is the last version before its deletion, so
    /// that a machine which restores the file does not drop the tasks that it never received.
    pub(super) is_in_tip: bool,
}

impl<'a> RemoteList<'a> {
    pub(super) fn read(
        repository: &'a Repository,
        tip: Option<&'a CommitId>,
        name: &'a OsStr,
    ) -> Result<Self, CliError> {
        let label = PathBuf::from(format!("{} in the remote", name.display()));
        let mut list = Self { repository, name, label, tip, text: String::new(), is_in_tip: false };
        let Some(tip) = tip else { return Ok(list) };
        let bytes = repository.read_file(tip, name)?;
        list.text = set_sync_line(&Document::new(&list.label, FORMAT, &bytes)?, None)?;
        list.is_in_tip = !list.text.is_empty();
        if !list.is_in_tip {
            for commit in repository.list_changes(tip, name)? {
                if let Some(version) = list.read_version(&commit)? {
                    list.text = version.text().into();
                    break;
                }
            }
        }
        Ok(list)
    }

    pub(super) fn decode(&self) -> Result<ListVersion<'_>, CliError> {
        Ok(ListVersion::parse(&self.label, self.text.as_bytes())?)
    }

    /// Returns the first of `candidates` that is in the history of the list at the tip.
    pub(super) fn find_base<'b>(
        &self,
        candidates: &'b [CommitId],
    ) -> Result<Option<&'b CommitId>, CliError> {
        match self.tip {
            Some(tip) if self.is_in_tip => self.repository.find_ancestor(candidates, tip),
            _ => Ok(None),
        }
    }

    /// Reads the list as of `commit`, unless it is missing or malformed there.
    pub(super) fn read_version(
        &self,
        commit: &CommitId,
    ) -> Result<Option<ListVersion<'_>>, CliError> {
        let bytes = self.repository.read_file(commit, self.name)?;
        Ok(ListVersion::parse(&self.label, &bytes).ok().filter(|list| !list.text().is_empty()))
    }

    /// Lists the task lists at the tip, if this one is not among them.
    pub(super) fn list_other_lists(&self) -> Vec<String> {
        let Some(tip) = self.tip.filter(|_| !self.is_in_tip) else { return Vec::new() };
        let header = FORMAT.format_header();
        self.repository.find_files_containing(tip, header.trim_end_matches(char::is_numeric))
    }

    /// Creates the commit that gives the list `text`, on top of the tip.
    pub(super) fn commit(&self, text: &str, message: &str) -> Result<CommitId, CliError> {
        self.repository.commit_file(self.tip, self.name, text, message)
    }
}
