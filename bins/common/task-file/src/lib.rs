//! A task list's state file, the expressions for its field values, and its three-way merge.
//!
//! Every line carries its task's id, so no edit renumbers another task:
//!
//! ```text
//! # taskmgr state, format 5
//! next id 7
//!
//! 1 pending 2027-02-01 wait:2027-01-25 3 "Pay the landlord" "by bank transfer"
//! # ask about the crown
//! 4 completed:2027-01-05 someday 0 Dentist
//! 5 pending 2027-01-07+1w uid:8c1f03a97e5d2b46 0 "Bins +home"
//! 6 pending 2027-02-18 after:6w 0 Haircut
//! ```
//!
//! Formats 2 to 4 are subsets of format 5, so one parser reads them all.

mod clock;
mod commit_id;
pub mod dates;
mod decode;
mod editor;
mod encode;
pub mod fields;
mod format_1;
pub mod identity;
mod line;
mod list;
#[cfg(feature = "merge")]
pub mod merge;
mod partial_list;
mod reservation;
mod sync_line;
mod text_edits;
pub mod values;

pub use clock::{Clock, TimeZoneError};
pub use commit_id::CommitId;
pub use editor::ListEditor;
pub use identity::UidSource;
pub use list::{FORMAT, TaskList};
pub use partial_list::PartialList;
pub use reservation::Reservation;
pub use sync_line::SyncLine;
pub use text_edits::{find_sync_line, raise_next_id, set_sync_line};
