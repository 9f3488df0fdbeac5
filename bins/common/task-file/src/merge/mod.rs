//! The three-way merge of task lists. It does no I/O, and its tasks and fields do not depend on
//! which side is ours.
//!
//! | step | module |
//! |---|---|
//! | match the tasks of the three lists by uid | `entry` |
//! | find the occurrences of each repeat | `occurrences` |
//! | merge each task's fields | `fields`, with `rank` and `text` |
//! | keep or reassign each id | `ids` |
//! | merge the order of the lines, comments included | `interleave` |
//! | write the result | `layout` |

mod content;
mod entry;
mod fields;
mod ids;
mod interleave;
mod layout;
mod multiset;
mod occurrences;
mod rank;
mod report;
mod revert;
mod side;
mod text;
mod version;

use entry::Entries;
use line_syntax::Diagnostic;
use side::{Side, ThreeWay};
use taskmgr_core::{TaskId, TaskManager};

use crate::identity::UidSource;
pub use report::{Conflict, FieldValue, Removal, Renumbering, Report};
pub use revert::{RevertError, apply_step};
pub use version::ListVersion;

/// The result of a merge.
#[derive(Debug)]
pub struct Merged {
    /// The text of the merged state file, with no `synced` line.
    pub text: String,
    /// The next id of the merged list.
    pub next_id: TaskId,
    /// The changed ids and the resolved conflicts.
    pub report: Report,
}

/// Merges `ours` and `theirs`, which both descend from `base`.
///
/// With no base, or if any of the three is blank, no task is removed, and equal tasks are joined.
/// `uid_source` provides the uid of a line that our side copied.
///
/// # Errors
///
/// If a merged value cannot be saved.
pub fn merge(
    base: Option<&ListVersion<'_>>,
    ours: &ListVersion<'_>,
    theirs: &ListVersion<'_>,
    uid_source: &mut UidSource,
) -> Result<Merged, Diagnostic> {
    let empty = ListVersion::parse("".as_ref(), b"")?;
    let base = base.filter(|base| [base, ours, theirs].iter().all(|list| !list.text().is_empty()));
    let versions = ThreeWay { base: base.unwrap_or(&empty), ours, theirs };
    let lists = versions.map(ListVersion::tasks);
    let next_ids = lists.map(TaskManager::next_id);
    let mut next_id = next_ids.ours.max(next_ids.theirs);
    let mut entries = Entries::match_tasks(lists, |_| uid_source.generate_uid());

    // If one side is unchanged, the result is exactly the other. Otherwise two machines with
    // different line endings would rewrite each other's file in every sync.
    for side in Side::BOTH {
        if versions[side.other()].text() == versions.base.text()
            && !entries.has_copies
            && next_ids[side] == next_id
            && !ids::reassigns_id(lists[side], lists[side.other()])
        {
            entries.take_side(side);
            let report = Report::new(&entries, Vec::new());
            return Ok(Merged { text: versions[side].text().into(), next_id, report });
        }
    }

    if base.is_none() {
        entries.join_equal_additions();
    }
    let roles = occurrences::assign_roles(&entries, next_ids);
    let conflicts = fields::merge_entries(&mut entries, &roles);
    next_id = ids::assign_ids(&mut entries, next_ids);
    let text = layout::merge_lines(versions.map(|version| &version.document), &entries, next_id)?;
    Ok(Merged { text, next_id, report: Report::new(&entries, conflicts) })
}
