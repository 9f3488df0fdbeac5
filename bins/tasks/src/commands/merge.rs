//! `merge`, the git merge driver.

use std::path::{Path, PathBuf};

use cli_support::{Diagnostic, Document, report_store_error};
use file_store::Store;
use task_file::{FORMAT, merge::merge};

use crate::{environment::Environment, error::CliError, render::render_merge_details};

/// Merges the files at `[base, ours, theirs]`, and writes the result to `ours`.
pub(super) fn merge_files(
    paths: &[PathBuf; 3],
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let [base, ours, theirs] = paths;
    let bytes = [read_existing(base)?, read_existing(ours)?, read_existing(theirs)?];
    let merged = merge(
        &parse_base(base, &bytes[0])?,
        &Document::new(ours, FORMAT, &bytes[1])?,
        &Document::new(theirs, FORMAT, &bytes[2])?,
    )?;
    Store::new(ours)
        .overwrite(merged.text.as_bytes())
        .map_err(|error| report_store_error(&error))?;
    environment.write_confirmation(&render_merge_details(&merged.report), true)
}

/// Parses a merge base. A malformed one counts as empty, so that it cannot block a merge.
pub(super) fn parse_base<'a>(path: &'a Path, bytes: &'a [u8]) -> Result<Document<'a>, Diagnostic> {
    Document::new(path, FORMAT, bytes).or_else(|_| Document::new(path, FORMAT, b""))
}

fn read_existing(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let bytes = Store::new(path).read().map_err(|error| report_store_error(&error))?;
    bytes.ok_or_else(|| Diagnostic::new("the file does not exist").with_path(path))
}
