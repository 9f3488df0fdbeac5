#![doc = include_str!("../README.md")]

mod caches;
mod command;
mod error;
mod incomplete;
mod outcome;
mod planner;
mod status;

pub use command::Command;
pub use error::Error;
pub use incomplete::Incomplete;
pub use outcome::{Outcome, OwnedOutcome};
pub use planner::Planner;
pub use status::{ParseStatusError, Status};
