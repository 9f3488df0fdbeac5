//! The uid by which a merge or an import matches a task.
//!
//! A command gives a new task a random uid. A line with no uid has an implicit one, the hash of its
//! id and title. Either is a version 8 UUID that holds 64 bits, and the file stores only those:
//!
//! ```text
//! 8c1f03a97e5d2b46   is   8c1f03a9-7e5d-8000-8000-000000002b46
//! ```
//!
//! The hashes are part of the file format.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{BuildHasher, RandomState},
};

use taskmgr_core::{Task, TaskId, TaskManager, Uid};
use twox_hash::XxHash3_64;

/// The bits of a derived uid that do not hold the hash, and their value.
const CONSTANT_MASK: u128 = 0x0000_0000_0000_ffff_ffff_ffff_ffff_0000;
const CONSTANT_BITS: u128 = 0x0000_0000_0000_8000_8000_0000_0000_0000;

/// The length in bytes up to which XXH3 combines a title with the seed by XOR, so that a change to
/// one can cancel a change to the other.
const MAX_SHORT_TITLE_LEN: usize = 8;

/// The source of the uids of new tasks.
#[derive(Clone, Debug)]
pub struct UidSource(fastrand::Rng);

impl UidSource {
    /// Creates a source that the operating system seeds.
    pub fn from_entropy() -> Self {
        // fastrand's own seed is only a hash of the uptime.
        Self::with_seed(RandomState::new().hash_one(()))
    }

    /// Creates a source whose uids depend only on `seed`.
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Generates a uid.
    pub fn generate_uid(&mut self) -> Uid {
        from_hash(self.0.u64(..))
    }
}

/// A distinct uid for each task of a list, in which an editor may have copied a line with its uid.
#[derive(Debug)]
pub struct DistinctUids {
    /// The uid of each copy.
    copies: BTreeMap<TaskId, Uid>,
}

impl DistinctUids {
    /// Finds the copies in `tasks`. Of the lines with one uid, the original is the one whose id has
    /// that uid in `base`, else the one with the lowest id.
    pub fn new(tasks: &TaskManager, base: Option<&TaskManager>) -> Self {
        let mut by_uid: Vec<_> = tasks.iter().map(|task| (get_uid(task), task)).collect();
        by_uid.sort_unstable_by_key(|&(uid, task)| (uid, task.id()));
        let (mut copies, mut copy_uids) = (BTreeMap::new(), BTreeSet::new());
        for lines in by_uid.chunk_by(|a, b| a.0 == b.0).filter(|lines| lines.len() > 1) {
            let is_in_base = |&&(uid, task): &&(Uid, &Task)| {
                base.and_then(|base| base.get(task.id())).map(get_uid) == Some(uid)
            };
            let (_, original) = lines.iter().find(is_in_base).unwrap_or(&lines[0]);
            for (_, copy) in lines.iter().filter(|(_, task)| task.id() != original.id()) {
                let mut uid = derive_implicit_uid(copy.id(), copy.title());
                while by_uid.binary_search_by_key(&uid, |line| line.0).is_ok()
                    || !copy_uids.insert(uid)
                {
                    uid = derive_named_uid(&format!("copy of {uid}"));
                }
                copies.insert(copy.id(), uid);
            }
        }
        Self { copies }
    }

    /// Returns the uid of `task`, which must be in the list.
    pub fn get_uid(&self, task: &Task) -> Uid {
        self.copies.get(&task.id()).copied().unwrap_or_else(|| get_uid(task))
    }
}

/// Returns the uid that is stored on `task`, or else its implicit uid.
pub fn get_uid(task: &Task) -> Uid {
    task.uid().unwrap_or_else(|| derive_implicit_uid(task.id(), task.title()))
}

/// Derives the uid of a line that stores none.
pub fn derive_implicit_uid(id: TaskId, title: &str) -> Uid {
    from_hash(if title.len() <= MAX_SHORT_TITLE_LEN {
        XxHash3_64::oneshot(&[&id.get().to_be_bytes(), title.as_bytes()].concat())
    } else {
        XxHash3_64::oneshot_with_seed(id.get().cast_unsigned(), title.as_bytes())
    })
}

/// Derives the uid of the occurrence that follows the one with `uid`.
pub fn derive_next_uid(uid: Uid) -> Uid {
    from_hash(XxHash3_64::oneshot(&uid.get().to_be_bytes()))
}

/// Derives a uid from `name`, such as another tool's identifier that is not a UUID.
pub fn derive_named_uid(name: &str) -> Uid {
    from_hash(XxHash3_64::oneshot(name.as_bytes()))
}

/// Returns `task` with `uid`, which is stored only if it is not the implicit one.
#[cfg(feature = "merge")]
pub(crate) fn assign_uid(task: Task, uid: Uid) -> Task {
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
        insta::assert_snapshot!(format_uid(derive_implicit_uid(TaskId::new(1), "hw1")), @"39e1acd753c13b08");
        insta::assert_snapshot!(format_uid(derive_named_uid("hw1")), @"5a799a4953cad0d6");
    }

    #[test]
    fn implicit_uids_of_short_titles_are_distinct() {
        let mut uids = BTreeSet::new();
        for id in (1..100).map(TaskId::new) {
            for number in 0..100 {
                for title in [format!("{number}"), format!("hw{number}"), format!("week {number}")]
                {
                    assert!(uids.insert(derive_implicit_uid(id, &title)), "{id} {title}");
                }
            }
        }
    }

    #[test]
    fn both_spellings_round_trip() {
        for text in ["8c1f03a97e5d2b46", "8c1f03a9-7e5d-4000-8000-000000002b46"] {
            assert_eq!(format_uid(parse_uid(text).unwrap()), text);
        }
    }
}
