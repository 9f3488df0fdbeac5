//! The uid by which a merge or an import matches a task.
//!
//! A line with no uid has an implicit one, the hash of its id and title. A derived uid is a
//! version 8 UUID that holds a 64-bit hash, and the file stores only the hash:
//!
//! ```text
//! 8c1f03a97e5d2b46   is   8c1f03a9-7e5d-8000-8000-000000002b46
//! ```
//!
//! The hashes are part of the file format.

use taskmgr_core::{Task, TaskId, Uid};
use twox_hash::XxHash3_64;

/// The bits of a derived uid that do not hold the hash, and their value.
const CONSTANT_MASK: u128 = 0x0000_0000_0000_ffff_ffff_ffff_ffff_0000;
const CONSTANT_BITS: u128 = 0x0000_0000_0000_8000_8000_0000_0000_0000;

/// Returns the uid that is stored on `task`, or else its implicit uid.
pub fn get_uid(task: &Task) -> Uid {
    task.uid().unwrap_or_else(|| derive_implicit_uid(task.id(), task.title()))
}

/// Derives the uid of a line that stores none.
pub fn derive_implicit_uid(id: TaskId, title: &str) -> Uid {
    from_hash(XxHash3_64::oneshot_with_seed(id.get().cast_unsigned(), title.as_bytes()))
}

/// Derives the uid of the occurrence that follows the one with `uid`.
pub fn derive_next_uid(uid: Uid) -> Uid {
    from_hash(XxHash3_64::oneshot(&uid.get().to_be_bytes()))
}

/// Derives a uid from `name`, such as another tool's identifier that is not a UUID.
pub fn derive_named_uid(name: &str) -> Uid {
    // No task has id 0, so this differs from every implicit uid.
    derive_implicit_uid(TaskId::new(0), name)
}

/// Returns `task` with `uid`, which is stored only if it is not the implicit one.
pub fn assign_uid(task: Task, uid: Uid) -> Task {
    let is_implicit = uid == derive_implicit_uid(task.id(), task.title());
    task.with_uid((!is_implicit).then_some(uid))
}

/// Formats a derived uid as 16 hexadecimal digits, and any other as a UUID.
pub(crate) fn format_uid(uid: Uid) -> String {
    let bits = uid.get();
    if bits & CONSTANT_MASK == CONSTANT_BITS {
        format!("{:012x}{:04x}", bits >> 80, bits & 0xffff)
    } else {
        uid.to_string()
    }
}

pub(crate) fn parse_uid(text: &str) -> Option<Uid> {
    if text.len() == 16 {
        u64::from_str_radix(text, 16).ok().map(from_hash)
    } else {
        text.parse().ok()
    }
}

fn from_hash(hash: u64) -> Uid {
    let hash = u128::from(hash);
    Uid::new((hash >> 16) << 80 | CONSTANT_BITS | hash & 0xffff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn derived_uids_are_stable() {
        let uid = derive_implicit_uid(TaskId::new(4), "Buy oat milk");
        insta::assert_snapshot!(format_uid(uid), @"22de91dadffb0c50");
        insta::assert_snapshot!(uid, @"22de91da-dffb-8000-8000-000000000c50");
        insta::assert_snapshot!(format_uid(derive_next_uid(uid)), @"54ebb4b838a58895");
    }

    #[test]
    fn both_spellings_round_trip() {
        for text in ["8c1f03a97e5d2b46", "8c1f03a9-7e5d-4000-8000-000000002b46"] {
            assert_eq!(format_uid(parse_uid(text).unwrap()), text);
        }
    }
}
