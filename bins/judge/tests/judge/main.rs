//! `judge` as a process.

#![cfg(unix)]

mod explanations;
mod generate;
mod languages;
mod support;
mod usage;
mod verdicts;
