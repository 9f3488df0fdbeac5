//! Reads and runs the cases in `fixtures/`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{paths::get_repository_path, tools::Tool};

/// The directories of each program that hold `.in` and `.out` pairs.
pub const FIXTURE_DIRECTORIES: [&str; 4] = ["judge", "rulings", "extended", "errors"];

impl Tool {
    /// Runs `case` with and without a trace, asserts its output, and returns its snapshot text.
    pub fn run_fixture(&self, case: &Path) -> String {
        let (sandbox, name) = (self.create_sandbox(), case.to_str().unwrap());
        let status = i32::from(case.parent().unwrap().ends_with("errors"));
        let plain = sandbox.run(&[], fs::read(case).unwrap());
        let traced = sandbox.run(&["--trace", "--file", name], "");
        let expected = fs::read_to_string(case.with_extension("out")).unwrap();
        for run in [&plain, &traced] {
            assert_eq!(
                (&run.stdout, run.status),
                (&expected, Some(status)),
                "{name}: {}",
                run.stderr
            );
        }
        let is_trace = |line: &&str| {
            let prefixes = ["line ", "end of", "  state: ", "  nothing done: "];
            prefixes.iter().any(|prefix| line.starts_with(prefix))
        };
        let messages: String =
            traced.stderr.split_inclusive('\n').filter(|line| !is_trace(line)).collect();
        assert_eq!(plain.stderr, messages, "{name}");
        format!("{}status {status}", traced.stderr)
    }

    /// Lists the files in the fixture `directory`, sorted by name.
    pub fn list_fixture_files(&self, directory: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.get_fixture_path(directory)).unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        assert_ne!(files.len(), 0);
        files
    }

    /// Reads each input in the fixture `directory`, with its expected output.
    pub fn read_cases(&self, directory: &str) -> Vec<(Vec<u8>, String)> {
        let read =
            |pair: &[PathBuf]| (fs::read(&pair[0]).unwrap(), fs::read_to_string(&pair[1]).unwrap());
        self.list_fixture_files(directory).chunks(2).map(read).collect()
    }

    /// Reads the file `name` in the fixture directory `saved`.
    pub fn read_saved_fixture(&self, name: &str) -> String {
        fs::read_to_string(self.get_fixture_path("saved").join(name)).unwrap()
    }

    fn get_fixture_path(&self, directory: &str) -> PathBuf {
        get_repository_path(&format!("fixtures/{}/{directory}", self.name))
    }
}
