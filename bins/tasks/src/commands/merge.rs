//! `merge`, the git merge driver.

use std::path::{Path, PathBuf};

use cli_support::{Diagnostic, Document, report_store_error};
use file_store::Store;
use task_file::{
    FORMAT,
    merge::{ListVersion, merge},
    sync_line,
};

use crate::{environment::Environment, error::CliError, render::render_merge_details};

/// Merges the files at `[base, ours, theirs]`, and writes the result to `ours`.
pub(super) fn merge_files(
    paths: &[PathBuf; 3],
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let [base, ours, theirs] = paths;
    let (base_bytes, our_bytes, their_bytes) =
        (read_existing(base)?, read_existing(ours)?, read_existing(theirs)?);
    let our_document = Document::new(ours, FORMAT, &our_bytes)?;
    let merged = merge(
        // A malformed base must not block the merge.
        ListVersion::parse(base, &base_bytes).ok().as_ref(),
        &ListVersion::decode(&our_document)?,
        &ListVersion::parse(theirs, &their_bytes)?,
    )?;
    let commit = sync_line::find_commit(&our_document);
    let text = sync_line::set_commit(&our_document.with_text(merged.text)?, commit.as_ref())?;
    Store::new(ours).overwrite(text.as_bytes()).map_err(|error| report_store_error(&error))?;
    environment.write_confirmation(&render_merge_details(&merged.report), true)
}

fn read_existing(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let bytes = Store::new(path).read().map_err(|error| report_store_error(&error))?;
    bytes.ok_or_else(|| Diagnostic::new("the file does not exist").with_path(path))
}
