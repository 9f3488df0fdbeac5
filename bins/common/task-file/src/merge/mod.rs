//! The three-way merge of task lists. It is a pure function, and symmetric in its two sides.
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
mod side;
mod text;
mod version;

use cli_support::Diagnostic;
use entry::Entries;
pub use report::{Conflict, FieldValue, Renumbering, Report};
use side::{Side, ThreeWay};
pub use version::ListVersion;

/// The result of a merge.
#[derive(Debug)]
pub struct Merged {
    /// The text of the merged state file, with no `synced` line.
    pub text: String,
    /// The changed ids and the resolved conflicts.
    pub report: Report,
}

/// Merges `ours` and `theirs`, which both descend from `base`.
///
/// With no base, or if either side is blank, no task is removed.
///
/// # Errors
///
/// If a merged value cannot be saved.
pub fn merge(
    base: Option<&ListVersion<'_>>,
    ours: &ListVersion<'_>,
    theirs: &ListVersion<'_>,
) -> Result<Merged, Diagnostic> {
    let empty = ListVersion::parse("".as_ref(), b"")?;
    let base = base.filter(|_| !ours.text().is_empty() && !theirs.text().is_empty());
    let versions = ThreeWay { base: base.unwrap_or(&empty), ours, theirs };
    let mut entries = Entries::match_tasks(versions.map(|version| &version.list));

    // If one side is unchanged, the result is exactly the other. Otherwise two machines with
    // different line endings would rewrite each other's file in every sync.
    for side in Side::BOTH {
        if versions[side.other()].text() == versions.base.text() {
            entries.take_side(side);
            let report = Report::new(&entries, Vec::new());
            return Ok(Merged { text: versions[side].text().into(), report });
        }
    }

    entries.join_equal_additions();
    let next_ids = versions.map(|version| version.list.manager.next_id());
    let roles = occurrences::assign_roles(&entries, next_ids);
    let conflicts = fields::merge_entries(&mut entries, &roles);
    let next_id = ids::assign_ids(&mut entries, next_ids);
    let text = layout::merge_lines(versions.map(|version| &version.document), &entries, next_id)?;
    Ok(Merged { text, report: Report::new(&entries, conflicts) })
}
