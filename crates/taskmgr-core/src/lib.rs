#![doc = include_str!("../README.md")]

mod calendar;
mod command;
mod error;
mod id;
mod index;
mod iter;
mod listing;
mod manager;
mod outcome;
mod recurrence;
mod repeat;
mod schedule;
#[cfg(feature = "serde")]
mod serialize;
mod slot;
mod sorted;
mod span;
mod store;
mod task;
mod text;
mod uid;

pub use calendar::SOMEDAY;
pub use command::Command;
pub use error::{Error, RestoreError};
pub use id::TaskId;
pub use iter::{IntoIter, Iter};
/// The crate that [`Date`] comes from, for its spans, weekdays and errors.
pub use jiff;
/// A day in the calendar, from the [`jiff`] crate.
#[doc(no_inline)]
pub use jiff::civil::Date;
pub use listing::Listing;
pub use manager::TaskManager;
pub use outcome::{Outcome, OwnedOutcome};
pub use recurrence::Recurrence;
pub use repeat::Repeat;
pub use schedule::Completion;
pub use span::{ParseSpanError, Span, Unit};
pub use task::{Details, Field, Status, Task};
pub use text::Text;
pub use uid::{ParseUidError, Uid};
