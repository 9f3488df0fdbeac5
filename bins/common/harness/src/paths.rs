//! Locates the repository and the executables.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

use serde_json::{Deserializer, Value};

/// Cargo builds a package's own executables for its tests, but not those of other packages.
static EXECUTABLES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--quiet",
        "--workspace",
        "--exclude=harness",
        "--bins",
        "--example=total",
    ]);
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let build = cargo.output().unwrap();
    assert!(build.status.success(), "the executables do not build");
    let messages = Deserializer::from_slice(&build.stdout).into_iter::<Value>();
    messages.filter_map(|message| message.unwrap()["executable"].as_str().map(Into::into)).collect()
});

/// Returns the path of the program `name`, after building it if it belongs to another package.
pub fn find_executable(name: &str) -> PathBuf {
    if let Some(path) = env::var_os(format!("CARGO_BIN_EXE_{name}")) {
        return path.into();
    }
    let is_match = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == name);
    EXECUTABLES.iter().find(is_match).unwrap().clone()
}

/// Resolves `path` relative to the repository's root.
pub fn get_repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}
