//! Converts results and errors to text. User text is always escaped.

mod confirmation;
mod error;
mod filter;
mod json;
mod report;
mod shell;
mod table;
mod task;

pub(crate) use confirmation::Confirmation;
pub(crate) use error::render_error;
pub(crate) use filter::{render_no_match, render_unused_tag, render_waiting_count};
pub(crate) use json::render_json;
pub(crate) use report::{
    render_import_report, render_merge_details, render_other_lists, render_sync_summary,
};
pub(crate) use shell::format_command;
pub(crate) use table::{TableOptions, render_table, render_tag_counts, render_tsv};
pub(crate) use task::{format_count, render_task};
