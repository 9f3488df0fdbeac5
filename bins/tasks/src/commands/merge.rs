//! `merge`, the git merge driver.

use std::path::{Path, PathBuf};

use file_store::Store;
use line_syntax::Diagnostic;
use state_file::{Document, to_store_diagnostic};
use task_file::{
    FORMAT, find_sync_line,
    merge::{ListVersion, merge},
    set_sync_line,
};

use crate::{environment::Environment, error::CliError, render::render_merge_details};

/// Merges the files at `[base, ours, theirs]`, and writes the result to `ours`.
pub(super) fn merge_files(
    [base, ours, theirs]: &[PathBuf; 3],
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let (base_bytes, our_bytes, their_bytes) =
        (read_existing(base)?, read_existing(ours)?, read_existing(theirs)?);
    let mut merge_sides = || -> Result<_, Diagnostic> {
        let our_document = Document::new(ours, FORMAT, &our_bytes)?;
        let mut merged = merge(
            // A malformed base must not block the merge.
            ListVersion::parse(base, &base_bytes).ok().as_ref(),
            &ListVersion::decode(&our_document)?,
            &ListVersion::parse(theirs, &their_bytes)?,
            &mut environment.uid_source,
        )?;
        if let Some(line) = find_sync_line(&our_document) {
            merged.text =
                set_sync_line(&Document::from_text(ours, FORMAT, merged.text)?, Some(&line))?;
        }
        Ok(merged)
    };
    let overwrite = |bytes: &[u8]| {
        Store::new(ours).overwrite(bytes).map_err(|error| to_store_diagnostic(&error))
    };
    match merge_sides() {
        Ok(merged) => {
            overwrite(merged.text.as_bytes())?;
            environment.write_confirmation(&render_merge_details(&merged.report), true)
        }
        Err(diagnostic) => {
            // git would leave our side as it is, which `git add` would take for the merged list.
            overwrite(&format_conflict(&our_bytes, &their_bytes))?;
            Err(diagnostic
                .with_note("the file now holds both sides, between conflict markers")
                .into())
        }
    }
}

fn format_conflict(ours: &[u8], theirs: &[u8]) -> Vec<u8> {
    let [ours, theirs] = [ours, theirs].map(|side| side.trim_suffix(b"\n"));
    [b"<<<<<<< ours\n", ours, b"\n=======\n", theirs, b"\n>>>>>>> theirs\n"].concat()
}

fn read_existing(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let bytes = Store::new(path).read().map_err(|error| to_store_diagnostic(&error))?;
    bytes.ok_or_else(|| Diagnostic::new("the file does not exist").with_path(path))
}
