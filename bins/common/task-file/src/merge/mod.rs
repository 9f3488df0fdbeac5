//! The three-way merge of task lists. It is a pure function, and symmetric in its two sides.
//!
//! | step | module |
//! |---|---|
//! | match the tasks of the three lists by uid | `entry` |
//! | find the occurrences of each repeat | `occurrences` |
//! | merge each task's fields | `fields` |
//! | keep or reassign each id | `ids` |
//! | merge the lines, comments included | `layout` |

mod content;
mod entry;
mod fields;
mod ids;
mod layout;
mod occurrences;
mod report;

use cli_support::{Diagnostic, Document};
use entry::{BASE, Entries, OURS, THEIRS};
pub use report::{Conflict, FieldValue, Renumbering, Report};

use crate::{
    list::{FORMAT, TaskList},
    sync_line,
};

/// The result of a merge.
#[derive(Debug)]
pub struct Merged {
    /// The text of the merged state file.
    pub text: String,
    /// The changed ids and the resolved conflicts.
    pub report: Report,
}

/// Merges `ours` and `theirs`, which both descend from `base`.
///
/// The base counts as empty if it is malformed or either side is blank. That removes no task.
///
/// # Errors
///
/// If `ours` or `theirs` is malformed.
pub fn merge(
    base: &Document<'_>,
    ours: &Document<'_>,
    theirs: &Document<'_>,
) -> Result<Merged, Diagnostic> {
    let empty = Document::new(base.path(), FORMAT, b"")?;
    let sides = [TaskList::decode(ours)?, TaskList::decode(theirs)?];
    let (base, base_list) = match TaskList::decode(base) {
        Ok(list) if !ours.is_new() && !theirs.is_new() => (base, list),
        _ => (&empty, TaskList::default()),
    };
    let documents = [base, ours, theirs];
    if documents.iter().any(|document| document.is_format_1()) {
        return merge_after_migration(documents);
    }
    let [our_list, their_list] = &sides;
    let lists = [&base_list, our_list, their_list];
    let mut entries = Entries::match_tasks(lists);

    // If one side is unchanged, the result is exactly the other. Otherwise two machines with
    // different line endings would rewrite each other's file in every sync.
    for (unchanged, changed) in [(THEIRS, OURS), (OURS, THEIRS)] {
        if documents[unchanged].text() == documents[BASE].text() {
            entries.take_side(changed);
            let report = Report::new(&entries, Vec::new());
            return Ok(Merged { text: documents[changed].text().into(), report });
        }
    }

    entries.join_equal_additions();
    let next_ids = lists.map(|list| list.manager.next_id());
    let roles = occurrences::assign_roles(&entries, next_ids);
    let conflicts = fields::merge_entries(&mut entries, &roles);
    let next_id = ids::assign_ids(&mut entries, next_ids);
    let text = layout::merge_lines(documents, &entries, next_id)?;
    Ok(Merged { text, report: Report::new(&entries, conflicts) })
}

/// Converts each format 1 document to the current format, and merges the results.
fn merge_after_migration(documents: [&Document<'_>; 3]) -> Result<Merged, Diagnostic> {
    let [base, ours, theirs] =
        documents.map(|document| sync_line::set_commit(document, sync_line::find_commit(document)));
    let texts = [base?, ours?, theirs?];
    let parse = |side: usize| Document::new(documents[side].path(), FORMAT, texts[side].as_bytes());
    merge(&parse(BASE)?, &parse(OURS)?, &parse(THEIRS)?)
}
