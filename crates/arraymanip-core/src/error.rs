/// Why an [`Array`](crate::Array) rejected an operation.
///
/// The `i128` fields hold a command's `i64` and a method's `usize` alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Error {
    /// No element has this index.
    #[error("index {index} is outside {}", format_index_range(*len))]
    InvalidIndex {
        /// The index asked for.
        index: i128,
        /// The array's length.
        len: usize,
    },
    /// The count is negative, or exceeds the whole array's length.
    #[error("count {count} is outside the range 0 to {len}")]
    InvalidCount {
        /// The count asked for.
        count: i128,
        /// The array's length.
        len: usize,
    },
    /// [`Array::query`](crate::Array::query) received a command that changes the array.
    #[error("`query` requires a read-only command, but received a change")]
    NotAQuery,
}

fn format_index_range(len: usize) -> String {
    len.checked_sub(1).map_or("the empty array".into(), |last| format!("the range 0 to {last}"))
}
