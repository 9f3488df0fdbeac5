//! Command lines that are rejected.

use harness::Sandbox;
use insta::assert_snapshot;

/// Returns the error of `judge check planner ARGUMENTS`, among the files `a.py`, `my b.py` and `c.go`.
fn get_error(arguments: &str) -> String {
    let script = format!("echo pass | tee a.py 'my b.py' > c.go; judge check planner {arguments}");
    let run = Sandbox::new("judge").run_shell(&script);
    assert_eq!((run.status, &*run.stdout), (Some(2), ""));
    run.stderr
}

#[test]
fn missing_separator_is_suggested() {
    assert_snapshot!(get_error("python a.py --seed 2"), @"
    error: `python` is not a source file, and a command needs `--` before it
    note: type `judge check planner --seed 2 -- python a.py`
    ");
    assert_snapshot!(get_error("java -cp out Main"), @"
    error: `java` is not a source file, and a command needs `--` before it
    note: type `judge check planner -- java -cp out Main`
    ");
}

#[test]
fn source_file_as_command_suggests_file_form() {
    assert_snapshot!(get_error("-- a.py"), @"
    error: `a.py` is a source file, not a command
    note: type `judge check planner a.py`
    ");
}

#[test]
fn several_solutions_in_command_suggest_file_form() {
    assert_snapshot!(get_error("-- python *.py"), @"
    error: the command has 2 source files, but would run only one
    note: type `judge check planner a.py 'my b.py'`
    ");
}

#[test]
fn option_after_command_is_moved_before_it() {
    assert_snapshot!(get_error("-- python a.py --cases 5 --seed=2"), @"
    error: `--cases` follows the command, which would receive it
    note: type `judge check planner --cases 5 --seed=2 -- python a.py`
    ");
}

#[test]
fn output_option_never_overwrites_source_file() {
    for path in ["a.py", "c.go"] {
        let expected =
            format!("error: --output would overwrite {path}, which is not an input file\n");
        assert_eq!(get_error(&format!("--output {path} -- true")), expected);
    }
}

#[test]
fn missing_command_exits_with_status_2() {
    let run = Sandbox::new("judge").run(&["check", "planner", "--", "./absent"], "");
    assert_eq!(run.status, Some(2));
    assert!(run.stderr.starts_with("error: cannot run `./absent`"), "{run:?}");
}

#[test]
fn output_option_writes_shrunk_input() {
    let script =
        "echo 5 > input; judge check planner --output input -- true > /dev/null; cat input";
    assert_eq!(Sandbox::new("judge").run_shell(script).assert_success(), "1\nEnd\n");
}
