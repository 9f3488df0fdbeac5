//! Rejected command lines. Each leaves the list unchanged, and each suggestion runs.

mod add;
mod commands;
mod edit;
mod ids;
mod list;
mod postpone;
mod text;
