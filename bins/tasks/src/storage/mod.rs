//! Locates the list's state file, and reads or updates it.

mod sync_directory;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use file_store::{Step, Store};
use line_syntax::{Diagnostic, escape_text};
use state_file::{Document, HistoryCommands, Replacement, StateFile};
use sync_directory::create_private_directory;
use task_file::{FORMAT, ListEditor, PartialList, Reservation, TaskList, UidSource};
use taskmgr_core::TaskId;

use crate::{
    error::{CliError, ErrorKind, Purpose},
    render::format_command,
};

pub(crate) use sync_directory::SyncDirectory;

/// Where the list's path comes from.
pub(crate) enum Storage {
    /// The `--state` option.
    Option(PathBuf),
    /// The `TASKS_STATE` variable.
    Variable(PathBuf),
    /// The user's data directory.
    Default,
}

/// What an update does if the file does not exist.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IfMissing {
    Fail,
    Create,
    /// Creates the file for its owner alone, even if the user named it.
    CreatePrivate,
}

/// A change to save, with its label in the undo history.
pub(crate) struct ListChange<'a> {
    pub(crate) editor: ListEditor<'a>,
    pub(crate) label: String,
}

impl Storage {
    pub(crate) fn new(option: Option<PathBuf>, variable: Option<PathBuf>) -> Self {
        option.map(Self::Option).or(variable.map(Self::Variable)).unwrap_or(Self::Default)
    }

    /// The value of `--state`, which a suggested command has to repeat.
    pub(crate) fn state_option(&self) -> Option<&Path> {
        if let Self::Option(path) = self { Some(path) } else { None }
    }

    pub(crate) fn resolve_path(&self) -> Result<PathBuf, Diagnostic> {
        if let Self::Option(path) | Self::Variable(path) = self {
            return Ok(path.clone());
        }
        match etcetera::choose_base_strategy() {
            Ok(directories) => Ok(directories.data_dir().join("tasks").join("tasks.txt")),
            Err(error) => {
                Err(Diagnostic::new(error.to_string()).with_hint("name a file with --state PATH"))
            }
        }
    }

    pub(crate) fn get_sync_directory(&self) -> Result<SyncDirectory, Diagnostic> {
        Ok(SyncDirectory::beside(&self.resolve_path()?))
    }

    pub(crate) fn read_list(&self) -> Result<TaskList, CliError> {
        self.read_document(TaskList::decode)
    }

    /// Reads the tasks with `ids`, which is faster than reading the whole list.
    pub(crate) fn read_tasks(&self, ids: &[TaskId]) -> Result<PartialList, CliError> {
        self.read_document(|document| PartialList::decode(document, ids))
    }

    /// Runs `edit` in one transaction, with the ids that this machine has reserved, and saves the
    /// change that it returns.
    pub(crate) fn edit_list(
        &self,
        if_missing: IfMissing,
        stderr: &mut dyn Write,
        uid_source: &mut UidSource,
        edit: impl for<'a> FnOnce(
            &'a Document<'a>,
            Reservation,
        ) -> Result<Option<ListChange<'a>>, CliError>,
    ) -> Result<(), CliError> {
        self.update_document(if_missing, stderr, |document| {
            let directory = self.get_sync_directory()?;
            let reservation = directory.read_reservation();
            let Some(ListChange { editor, label }) = edit(document, reservation)? else {
                return Ok(((), None));
            };
            let text = editor.format_text(uid_source)?;
            // The range advances before the save, so that a kill cannot cause an id to be reissued.
            if editor.reservation() != reservation {
                directory.write_reservation(editor.reservation())?;
            }
            Ok(((), Some(Replacement { text, step: Step::Command(label) })))
        })
    }

    /// Runs `edit` on the file's text in one transaction, and saves the replacement that it returns.
    pub(crate) fn update_document<T>(
        &self,
        if_missing: IfMissing,
        stderr: &mut dyn Write,
        edit: impl FnOnce(&Document<'_>) -> Result<(T, Option<Replacement>), CliError>,
    ) -> Result<T, CliError> {
        let file = self.open(if_missing)?;
        let transaction = file.begin(stderr)?;
        let existed = transaction.file_exists();
        let value = transaction.update(stderr, edit)?;
        // A mistyped path would otherwise start a second list unnoticed.
        if !existed && !matches!(self, Self::Default) && file.path().exists() {
            _ = writeln!(stderr, "note: created {}", escape_text(&file.path().to_string_lossy()));
        }
        Ok(value)
    }

    /// Opens the file for `action`, an undo or a redo, which can restore a deleted file.
    pub(crate) fn open_history(&self, action: &'static str) -> Result<StateFile, CliError> {
        let path = self.resolve_path()?;
        if self.is_unused()? && !path.parent().is_some_and(Path::is_dir) {
            return Err(ErrorKind::NoHistory(action).into());
        }
        Ok(self.create_handle(path, false))
    }

    /// Opens the file. If it may be created, this also creates the default directory.
    pub(crate) fn open(&self, if_missing: IfMissing) -> Result<StateFile, CliError> {
        let path = self.resolve_path()?;
        if self.is_unused()? {
            match (if_missing, path.parent()) {
                (IfMissing::Fail, _) | (_, None) => {
                    return Err(
                        ErrorKind::NoList.suggest(Purpose::AddTask, ["add", "Buy", "oat", "milk"])
                    );
                }
                (_, Some(directory)) => create_private_directory(directory)?,
            }
        }
        let file = self.create_handle(path, if_missing == IfMissing::CreatePrivate);
        if if_missing == IfMissing::Fail {
            file.require_existing()?;
        }
        Ok(file)
    }

    /// Decodes the file. The default file counts as empty until it exists.
    fn read_document<T: Default>(
        &self,
        decode: impl FnOnce(&Document<'_>) -> Result<T, Diagnostic>,
    ) -> Result<T, CliError> {
        if self.is_unused()? {
            return Ok(T::default());
        }
        Ok(self.open(IfMissing::Fail)?.read(decode)?)
    }

    /// Whether this is the default file and it does not exist, with no broken link in its path.
    fn is_unused(&self) -> Result<bool, Diagnostic> {
        if !matches!(self, Self::Default) {
            return Ok(false);
        }
        let path = self.resolve_path()?;
        let nearest_existing =
            path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
        Ok(matches!(path.try_exists(), Ok(false)) && nearest_existing.is_some_and(Path::is_dir))
    }

    fn create_handle(&self, path: PathBuf, is_private: bool) -> StateFile {
        let is_private = is_private || matches!(self, Self::Default);
        let store = if is_private { Store::private(path) } else { Store::new(path) };
        let commands = HistoryCommands {
            force_undo: format_command(self.state_option(), &["undo", "--force"]),
            redo: format_command(self.state_option(), &["redo"]),
        };
        StateFile::new(store, FORMAT, commands)
    }
}
