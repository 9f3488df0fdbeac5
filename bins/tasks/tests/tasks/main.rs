//! The tests of `tasks`. Most call `tasks::run` in process, with a fixed clock.

mod add;
#[cfg(unix)]
mod completion;
mod edit;
mod habits;
mod history;
mod interchange;
mod list;
mod process;
mod rejections;
mod schedule;
mod support;
#[cfg(unix)]
mod sync;
mod terminal;
