//! `undo` and `redo`.

use std::path::Path;

use file_store::{Divergence, HistoryAction};
use state_file::Document;
use task_file::{
    FORMAT, find_sync_line,
    merge::{ListVersion, RevertError, apply_step},
    set_sync_line,
};

use crate::{
    environment::Environment,
    error::{CliError, ErrorKind},
    storage::Storage,
};

pub(super) fn move_in_history(
    action: HistoryAction,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let verb = if action == HistoryAction::Redo { "redo" } else { "undo" };
    let file = storage.open_history(verb)?;
    let confirmation = file.move_across_syncs(action, environment.stderr, |divergence| {
        resolve_divergence(divergence, verb, file.path(), storage)
    })?;
    environment.write_confirmation(&confirmation, true)
}

/// Returns the list with one step undone or redone, and with all that later syncs received.
fn resolve_divergence(
    Divergence { source, target, current }: Divergence<'_>,
    verb: &'static str,
    path: &Path,
    storage: &Storage,
) -> Result<Vec<u8>, CliError> {
    let read_sync_line = |bytes| find_sync_line(&Document::new(path, FORMAT, bytes).ok()?);
    // The step replaced the base too, as a restored backup does. Reverting only its tasks would
    // make the next sync remove those that it had brought.
    if read_sync_line(source) != read_sync_line(target) {
        return Ok(target.into());
    }
    let result = apply_step(
        &ListVersion::parse(path, source)?,
        &ListVersion::parse(path, target)?,
        &ListVersion::parse(path, current)?,
        &storage.get_sync_directory()?.read_joined_uids(),
    );
    let text = result.map_err(|error| match error {
        RevertError::Conflict(task) => {
            ErrorKind::ChangedBySync { verb, id: task.id(), title: task.title().into() }
        }
        RevertError::Invalid(diagnostic) => diagnostic.into(),
    })?;
    let document = Document::from_text(path, FORMAT, text)?;
    Ok(set_sync_line(&document, read_sync_line(current).as_ref())?.into())
}
