/// Why a [`Planner`](crate::Planner) rejected an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Error {
    /// No task has this index.
    #[error("index {index} is outside {}", format_index_range(*len))]
    InvalidIndex {
        /// The index asked for. The type holds a command's `i64` and a method's `usize` alike.
        index: i128,
        /// The number of tasks.
        len: usize,
    },
    /// [`Planner::query`](crate::Planner::query) received a command that changes the planner.
    #[error("`query` requires a read-only command, but received a change")]
    NotAQuery,
}

fn format_index_range(len: usize) -> String {
    len.checked_sub(1).map_or("the empty list".into(), |last| format!("the range 0 to {last}"))
}
