#![doc = include_str!("../README.md")]

mod array;
mod bitmap;
mod command;
mod elements;
mod error;
mod extreme;
mod iter;
mod outcome;
mod parity;

pub use array::Array;
pub use command::Command;
pub use error::Error;
pub use iter::{Iter, Matching};
pub use outcome::{Outcome, OwnedOutcome};
pub use parity::{Parity, ParseParityError};
