//! `sync` and `merge`, with real git and a local bare remote.

mod base;
mod driver;
mod git;
mod identity;
mod ids;
mod interruptions;
mod machines;
mod replicas;
mod undo;
