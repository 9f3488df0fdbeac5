//! The naming convention of the fixtures. Each program's own tests run them.

use harness::{FIXTURE_DIRECTORIES, TOOLS};

#[test]
fn cases_are_pairs_numbered_in_order() {
    for (tool, directory) in
        TOOLS.iter().flat_map(|tool| FIXTURE_DIRECTORIES.map(|directory| (tool, directory)))
    {
        for (pair, number) in tool.list_fixture_files(directory).chunks(2).zip(1..) {
            let name = pair[0].file_stem().unwrap().to_str().unwrap();
            let slug = name.strip_prefix(&format!("{number:02}-"));
            assert!(
                slug.is_some_and(|slug| slug.chars().all(|c| c.is_ascii_lowercase() || c == '-')),
                "{name}"
            );
            assert_eq!(pair, ["in", "out"].map(|extension| pair[0].with_extension(extension)));
        }
    }
}
