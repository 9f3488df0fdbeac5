//! Import and export of tasks as todo.txt and as Taskwarrior's JSON.
//!
//! An import has two steps, so that the input is parsed before the list is locked:
//! [`Batch::parse`] reads the files, and [`Batch::deduplicate`] selects the tasks that the list lacks.

mod batch;
mod deduplicate;
mod detect;
mod record;
pub mod taskwarrior;
pub mod todo_txt;

pub use batch::{Batch, InputFile};
pub use deduplicate::{Import, ImportReport};
pub use record::{ImportError, MAX_TASK_COUNT};
