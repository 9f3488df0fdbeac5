//! The tests that span several programs. `cargo test -p harness NAME` runs one of them.

#[cfg(target_os = "linux")]
mod faults;
mod fixtures;
mod input_variants;
mod manual;
mod migration;
#[cfg(unix)]
mod permissions;
#[cfg(unix)]
mod pipes;
#[cfg(unix)]
mod prompt;
mod state_file;
mod streams;
mod transactions;
mod undo;
