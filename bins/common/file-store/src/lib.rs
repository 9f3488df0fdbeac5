//! Atomic file replacement with locking, undo and redo.
//!
//! ```
//! use file_store::{Error, HistoryAction, Step, Store};
//!
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("list");
//! let store = Store::new(&path);
//! store.begin()?.save(b"milk\n", Step::Command("add milk".into()))?;
//! store.begin()?.save(b"milk\neggs\n", Step::Command("add eggs".into()))?;
//!
//! let prepare = |action| store.begin()?.prepare_move(action);
//! assert_eq!(prepare(HistoryAction::Undo)?.apply()?.step, Step::Command("add eggs".into()));
//! assert_eq!(store.read()?.unwrap(), b"milk\n");
//! prepare(HistoryAction::Redo)?.apply()?;
//!
//! // An external edit is a step too, but only `ForceUndo` reverts it.
//! std::fs::write(&path, "")?;
//! assert!(matches!(prepare(HistoryAction::Undo), Err(Error::ExternalEdit { .. })));
//! prepare(HistoryAction::ForceUndo)?.apply()?;
//! assert_eq!(store.read()?.unwrap(), b"milk\neggs\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The file is only ever replaced atomically, so a reader needs no lock. The lock and the history
//! are in a hidden directory beside the file:
//!
//! ```text
//! list
//! .list.history/lock       the writers' exclusive lock
//! .list.history/7.done     a version of the file
//! .list.history/8.undone   a version that redo can restore
//! ```

mod access;
mod contents;
mod error;
mod file_io;
mod gitignore;
mod history;
mod history_move;
mod lock;
mod locked_file;
mod replace;
mod resolved_path;
mod store;
mod transaction;
mod version;

pub use error::{Error, SIZE_LIMIT};
pub use gitignore::write_gitignore;
pub use history_move::{Divergence, HistoryAction, HistoryMove};
pub use locked_file::Saved;
pub use store::Store;
pub use transaction::Transaction;
pub use version::Step;
