//! Source files in each language. A test is skipped if its toolchain is missing, unless
//! `REQUIRED_TOOLS` names it.

use std::{
    env, fs,
    io::{self, Write},
    process::Command,
};

use harness::{Run, Sandbox, get_repository_path};
use insta::assert_snapshot;

const PASSED: &str = "Passed 6 of 6 cases.\n";

fn is_installed(tool: &str) -> bool {
    let is_installed =
        Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
    if !is_installed {
        let required_tools = env::var("REQUIRED_TOOLS").unwrap_or_default();
        assert!(!required_tools.split(' ').any(|name| name == tool), "`{tool}` is not installed");
        // Unlike `eprintln!`, this is not captured.
        _ = writeln!(io::stderr(), "skipped a test that needs `{tool}`");
    }
    is_installed
}

fn read_solution(extension: &str) -> String {
    fs::read_to_string(get_repository_path(&format!(
        "bins/judge/tests/solutions/planner.{extension}"
    )))
    .unwrap()
}

/// Checks `source` from a path with spaces, and asserts that no file is left anywhere.
fn check_source(extension: &str, source: impl AsRef<[u8]>) -> Run {
    // A version manager finds its toolchains in the real home directory.
    let sandbox = Sandbox::new("judge").with_env("HOME", env::var("HOME").unwrap());
    let name = format!("01. my solution.{extension}");
    for directory in ["my code", "temp"] {
        fs::create_dir(sandbox.path(directory)).unwrap();
    }
    fs::write(sandbox.path("my code").join(&name), source).unwrap();
    let run = sandbox
        .run_shell(&format!("TMPDIR=$PWD/temp judge check planner --cases 6 'my code/{name}'"));
    assert_eq!(
        (sandbox.list_files(""), sandbox.list_files("my code")),
        ("my code temp".into(), name)
    );
    assert!(!sandbox.list_files("temp").contains("judge"));
    run
}

/// Checks a correct solution as Windows saves it, a wrong one, and one that does not compile.
fn assert_verdicts(tool: &str, extension: &str) {
    if !is_installed(tool) {
        return;
    }
    let source = read_solution(extension);
    let saved = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    assert_eq!(check_source(extension, saved).assert_success(), PASSED);
    let cases = [
        (source.replace("value > 0", "value >= 0"), "Wrong answer"),
        (source + "\noops(", "oops("),
    ];
    for (source, expected_text) in cases {
        let run = check_source(extension, source);
        let is_explained = run.stdout.contains(expected_text) || run.stdout.contains(": error CS");
        assert!(run.status == Some(1) && is_explained, "{run:?}");
        assert_eq!(run.stdout.starts_with("Compile error:"), expected_text == "oops(");
    }
}

#[test]
fn python_file_is_built_and_checked() {
    assert_verdicts("python3", "py");
}

#[test]
fn java_file_is_built_and_checked() {
    assert_verdicts("javac", "java");
}

#[test]
fn c_sharp_file_is_built_and_checked() {
    assert_verdicts("dotnet", "cs");
}

#[test]
fn javascript_file_is_built_and_checked() {
    assert_verdicts("node", "js");
}

#[test]
fn c_file_is_built_and_checked() {
    assert_verdicts("gcc", "c");
}

#[test]
fn cpp_file_is_built_and_checked() {
    assert_verdicts("g++", "cpp");
}

#[test]
fn rust_file_is_built_and_checked() {
    assert_verdicts("rustc", "rs");
}

#[test]
fn javascript_may_be_any_form_of_function_or_read_stdin() {
    if !is_installed("node") {
        return;
    }
    let source = read_solution("js");
    let (definitions, _) = source.split_once("console.log(tasksPlanner").unwrap();
    let call = r#"console.log(tasksPlanner(readFileSync(0, "utf8").trim().split("\n")));"#;
    let sources = [
        source
            .replace("function tasksPlanner(lines)", "const tasksPlanner = (lines) =>")
            .replace("}\n\nconsole", "};\nconsole"),
        source.replace("function tasksPlanner", "export default function tasksPlanner"),
        format!("// Bare\nfunction (input) {{ {definitions} return tasksPlanner(input); }}"),
        format!("const {{ readFileSync }} = require('fs');\n{definitions}{call}"),
        format!("import {{ readFileSync }} from 'node:fs';\n{definitions}{call}"),
    ];
    for source in sources {
        assert_eq!(check_source("js", &source).stdout, PASSED, "{source}");
    }
}

#[test]
fn exception_is_shown_above_its_stack_frames() {
    let java =
        "class A { static void f(int n) { if (n == 0) throw new Error(\"cause\"); f(n - 1); }
        public static void main(String[] a) { f(40); } }";
    let javascript = "function solve(input) { throw new Error('ca' + 'use'); }";
    for (tool, extension, source) in [("javac", "java", java), ("node", "js", javascript)] {
        if is_installed(tool) {
            let report = check_source(extension, source).stdout;
            assert!(report.starts_with("Crash") && report.contains("Error: cause"), "{report}");
        }
    }
}

#[test]
fn missing_toolchain_is_named() {
    let run = Sandbox::new("judge").with_env("PATH", "").run(
        &[
            "check",
            "planner",
            &get_repository_path("bins/judge/tests/solutions/planner.java").to_string_lossy(),
        ],
        "",
    );
    assert_eq!(
        (run.status, &*run.stderr),
        (Some(2), "error: a Java solution needs `javac` on the PATH\n")
    );
}

#[test]
fn several_files_get_one_row_each() {
    if !is_installed("gcc") {
        return;
    }
    let (sandbox, source) = (Sandbox::new("judge"), read_solution("c"));
    let files = [
        ("a.c", &*source),
        ("b.txt", ""),
        ("broken.c", "oops"),
        ("crash.c", "int main() { return 3; }"),
        ("wrong.c", "int main() {}"),
    ];
    for (name, text) in files {
        fs::write(sandbox.path(name), text).unwrap();
    }
    let run = sandbox.run_shell("judge check planner * --cases 6");
    assert_snapshot!(run.assert_failure_with("check one file alone").stdout, @"
    a.c       Passed
    b.txt     Not checked: the extension of b.txt is none of .py, .java, .cs, .js, .c, .cpp, .rs
    broken.c  Compile error
    crash.c   Crash
    wrong.c   Wrong answer
    ");
    assert_eq!(sandbox.run_shell("judge check planner a.c a.c --cases 6").status, Some(0));
    assert_eq!(sandbox.run_shell("judge check planner a.c b.txt --cases 6").status, Some(2));
}
