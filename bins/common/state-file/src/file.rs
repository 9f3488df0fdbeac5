//! A [`Store`] that holds a [`Document`], and the diagnostics for its errors.

use std::{error::Error as _, io::Write, path::Path};

use file_store::{Divergence, Error, HistoryAction, HistoryMove, Saved, Step, Store};
use line_syntax::{Diagnostic, decode_text, escape_text, is_blank, truncate_end};

use crate::{
    document::Document,
    header::{Format, Header},
};

const MAX_LABEL_CHARS: usize = 200;

/// The spelling of the history commands, for the messages that suggest them.
#[derive(Debug)]
pub struct HistoryCommands {
    /// The forced undo command, such as `--undo --force`.
    pub force_undo: String,
    /// The redo command, such as `--redo`.
    pub redo: String,
}

/// The new text of a state file.
#[derive(Debug)]
pub struct Replacement {
    /// The complete text.
    pub text: String,
    /// What the history records as the cause of the change.
    pub step: Step,
}

/// A program's state file. The methods that take `stderr` write notes and warnings to it.
#[derive(Debug)]
pub struct StateFile {
    store: Store,
    format: Format,
    /// The spelling of the history commands.
    pub commands: HistoryCommands,
}

impl StateFile {
    /// Creates a handle to the file in `store`, without accessing it.
    pub fn new(store: Store, format: Format, commands: HistoryCommands) -> Self {
        Self { store, format, commands }
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        self.store.path()
    }

    /// Reads the file without locking it, and passes it to `decode`. A missing file counts as new.
    ///
    /// # Errors
    ///
    /// If the file is unreadable, belongs to another program or was truncated, or `decode` fails.
    pub fn read<T>(
        &self,
        decode: impl FnOnce(&Document<'_>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let bytes = self.store.read().map_err(|error| self.build_diagnostic(&error))?;
        decode(&self.parse_document(bytes.as_deref())?)
    }

    /// Checks that the file exists, for a command in which a missing file implies a mistyped path.
    ///
    /// # Errors
    ///
    /// If the file does not exist.
    pub fn require_existing(&self) -> Result<(), Diagnostic> {
        if self.path().is_file() {
            return Ok(());
        }
        // Reading reports a more specific cause, such as a missing directory.
        self.read(|_| Ok(()))?;
        Err(Diagnostic::new("the file does not exist").with_path(self.path()))
    }

    /// Acquires the lock, and reads the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or locked, or is read-only.
    pub fn begin(&self, stderr: &mut dyn Write) -> Result<Transaction<'_>, Diagnostic> {
        if !self.store.has_history() {
            // Validate first, so that an unrelated file gets no history directory.
            self.read(|_| Ok(()))?;
        }
        let name = get_file_name(self.path());
        let notice = format!("note: waiting for another process to release the lock on {name}");
        let locked = self.store.begin_with_notice(|| write_message(stderr, &notice));
        let locked = locked.map_err(|error| self.build_diagnostic(&error))?;
        for path in locked.conflict_paths() {
            let cause = format!("an interrupted save displaced an external edit to {name}");
            let copy = get_file_name(path);
            write_message(stderr, &format!("warning: {cause}, which is preserved as {copy}"));
        }
        Ok(Transaction { file: self, locked })
    }

    /// Undoes or redoes one step, and returns the confirmation.
    ///
    /// # Errors
    ///
    /// If there is no such step, a sync has followed it, or the file cannot be saved.
    pub fn move_in_history(
        &self,
        action: HistoryAction,
        stderr: &mut dyn Write,
    ) -> Result<String, Diagnostic> {
        self.apply_move(self.prepare_move(action, stderr)?, action, stderr)
    }

    /// Undoes or redoes one step, and returns the confirmation. If a sync has followed the step,
    /// `resolve` computes the file's new contents.
    ///
    /// # Errors
    ///
    /// If there is no such step, `resolve` fails, or the file cannot be saved.
    pub fn move_across_syncs<E: From<Diagnostic>>(
        &self,
        action: HistoryAction,
        stderr: &mut dyn Write,
        resolve: impl FnOnce(Divergence<'_>) -> Result<Vec<u8>, E>,
    ) -> Result<String, E> {
        let mut history_move = self.prepare_move(action, stderr)?;
        if let Some(divergence) = history_move.divergence() {
            let bytes = resolve(divergence)?;
            history_move.resolve(bytes);
        }
        Ok(self.apply_move(history_move, action, stderr)?)
    }

    fn parse_document<'a>(&'a self, bytes: Option<&'a [u8]>) -> Result<Document<'a>, Diagnostic> {
        let document = Document::new(self.path(), self.format, bytes.unwrap_or_default())?;
        if bytes.is_some() && document.is_new() && self.was_truncated() {
            return Err(Diagnostic::new("the file is empty, but its last saved version is not")
                .with_path(self.path())
                .with_note(format!("`{}` restores the list", self.commands.force_undo))
                .with_note("to start a new list, delete the file"));
        }
        Ok(document)
    }

    fn was_truncated(&self) -> bool {
        let has_text =
            |bytes: Vec<u8>| decode_text(&bytes).is_ok_and(|text| !text.chars().all(is_blank));
        // A reader holds no lock, so a first save may have completed since it read the file.
        self.store.read_last_saved().is_some_and(has_text)
            && !self.store.read().ok().flatten().is_some_and(has_text)
    }

    fn prepare_move(
        &self,
        action: HistoryAction,
        stderr: &mut dyn Write,
    ) -> Result<HistoryMove, Diagnostic> {
        let locked = self.begin(stderr)?.locked;
        // A malformed file is a reason to undo, but another program's file is a mistyped path.
        let bytes = locked.bytes().unwrap_or_default();
        if self.belongs_to_another_program(bytes) {
            Document::new(self.path(), self.format, bytes)?;
        }
        locked.prepare_move(action).map_err(|error| self.build_diagnostic(&error))
    }

    fn apply_move(
        &self,
        history_move: HistoryMove,
        action: HistoryAction,
        stderr: &mut dyn Write,
    ) -> Result<String, Diagnostic> {
        let saved = history_move.apply().map_err(|error| self.build_diagnostic(&error))?;
        warn_about_history(&saved, stderr);
        let step = match &saved.step {
            Step::Command(label) => escape_text(label),
            Step::External | Step::Sync => "a change that something else made".into(),
        };
        Ok(self.commands.format_confirmation(action, &step))
    }

    fn belongs_to_another_program(&self, bytes: &[u8]) -> bool {
        let text = decode_text(bytes).unwrap_or_default();
        Header::find(&text).is_some_and(|(header, _)| header.tool != self.format.tool)
    }

    fn build_diagnostic(&self, error: &Error) -> Diagnostic {
        let diagnostic = to_store_diagnostic(error);
        match error {
            Error::ExternalEdit { .. } => {
                diagnostic.with_note(format!("`{}` reverts that edit", self.commands.force_undo))
            }
            Error::Diverged { .. } => diagnostic.with_note(self.format.sync_hint),
            Error::MissingDirectory { .. } if self.path().starts_with("~") => {
                diagnostic.with_note("the shell did not expand `~`, so write $HOME instead")
            }
            _ => diagnostic,
        }
    }
}

impl HistoryCommands {
    /// Formats the confirmation that `action` was applied to `step`.
    pub fn format_confirmation(&self, action: HistoryAction, step: &str) -> String {
        match action {
            HistoryAction::Undo | HistoryAction::ForceUndo => {
                format!("undone: {step}\n`{}` brings it back\n", self.redo)
            }
            HistoryAction::Redo => format!("redone: {step}\n"),
        }
    }
}

/// Exclusive access to a [`StateFile`]. Dropping it saves nothing.
#[derive(Debug)]
pub struct Transaction<'a> {
    file: &'a StateFile,
    locked: file_store::Transaction,
}

impl Transaction<'_> {
    /// Whether the file existed at the start of the transaction.
    pub fn file_exists(&self) -> bool {
        self.locked.bytes().is_some()
    }

    /// Passes the document to `edit`, and saves the replacement that `edit` returns, if any. A format 1
    /// file is backed up first. Returns the value from `edit`.
    ///
    /// # Errors
    ///
    /// If the file is invalid, `edit` fails, or the save fails. After a failed save, the diagnostic
    /// says whether the file was changed.
    pub fn update<T, E: From<Diagnostic>>(
        self,
        stderr: &mut dyn Write,
        edit: impl FnOnce(&Document<'_>) -> Result<(T, Option<Replacement>), E>,
    ) -> Result<T, E> {
        let Self { file, mut locked } = self;
        let document = file.parse_document(locked.bytes())?;
        let is_migration = document.is_format_1();
        let (value, replacement) = edit(&document)?;
        let Some(Replacement { text, mut step }) = replacement else { return Ok(value) };

        let backup = is_migration.then(|| locked.create_backup(".format-1")).transpose();
        let backup = backup.map_err(|error| file.build_diagnostic(&error))?;
        if let Step::Command(label) = &mut step {
            *label = truncate_end(label, MAX_LABEL_CHARS);
        }
        let saved =
            locked.save(text.as_bytes(), step).map_err(|error| file.build_diagnostic(&error))?;
        if let Some(path) = backup {
            let (version, name) = (file.format.version, get_file_name(&path));
            let note = format!("the file now has format {version}, and its backup is {name}");
            write_message(stderr, &format!("note: {note}"));
        }
        warn_about_history(&saved, stderr);
        Ok(value)
    }
}

/// Converts `error` to a diagnostic that includes its source and says whether the file changed.
pub fn to_store_diagnostic(error: &Error) -> Diagnostic {
    let diagnostic = Diagnostic::new(escape_text(&format_with_source(error)));
    match error {
        Error::Save { .. } | Error::ConcurrentEdit { .. } => {
            diagnostic.with_note("nothing was saved")
        }
        Error::Sync { .. } => {
            diagnostic.with_note("the change was saved, but a power failure could lose it")
        }
        Error::Rollback { .. } => {
            diagnostic.with_note("the change was saved, and the external edit is in that file")
        }
        _ => diagnostic,
    }
}

fn format_with_source(error: &Error) -> String {
    match error.source() {
        Some(source) => format!("{error}: {source}"),
        None => error.to_string(),
    }
}

fn warn_about_history(saved: &Saved, stderr: &mut dyn Write) {
    let (consequence, error) = match (&saved.record_error, &saved.prune_error) {
        (Some(error), _) => ("this change cannot be undone", error),
        (None, Some(error)) => ("old versions could not be removed or made private", error),
        (None, None) => return,
    };
    write_message(stderr, &format!("warning: {consequence}: {}", format_with_source(error)));
}

fn get_file_name(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

fn write_message(stderr: &mut dyn Write, message: &str) {
    // A failed write to standard error must not abort the transaction.
    _ = writeln!(stderr, "{}", escape_text(message));
}
