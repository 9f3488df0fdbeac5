//! Long inputs, and inputs that come a line at a time.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
};

use harness::{ARRAYMANIP, PLANNER, TOOLS, Tool};

/// Enough lines to start the second thread.
const LINE_COUNT: usize = 100_000;

#[test]
fn output_is_flushed_before_each_blocking_read() {
    for tool @ Tool { list, change, query: (query, answer), .. } in TOOLS {
        let sandbox = tool.create_sandbox();
        let mut child = sandbox.spawn(&[]);
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for before in [list, change, &"# a flood of comments\n".repeat(LINE_COUNT), change] {
            stdin.write_all(format!("{before}\n{query}\n").as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        if list.is_empty() {
            drop(stdin);
        } else {
            // The program ends here, although its input is still open.
            writeln!(stdin, "end").unwrap();
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn late_error_prints_all_earlier_output() {
    for tool @ Tool { list, change, query: (query, answer), .. } in TOOLS {
        let lines = format!("{change}\n\n{query}\n").repeat(LINE_COUNT);
        let run =
            tool.create_sandbox().run(&[], format!("{list}\n{lines}{query} x y\n{lines}oops\n"));
        run.assert_failure_with(&format!("error: line {}: ", 3 * LINE_COUNT + 2));
        assert_eq!(run.stdout, format!("{answer}\n").repeat(LINE_COUNT));
    }
}

#[test]
fn number_list_may_exceed_line_limit() {
    for tool in [PLANNER, ARRAYMANIP] {
        let numbers: Vec<_> = (1..=2 * LINE_COUNT).map(|number| number.to_string()).collect();
        let printed = tool.create_sandbox().run(&[], numbers.join(",\u{a0}")).assert_success();
        let words = printed.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        assert!(words.eq(&numbers));
        let mixed = tool.create_sandbox().run(&[], numbers.join(" ") + ",1");
        mixed.assert_failure_with("line 1: the list mixes spaces and commas");
    }
}

#[test]
fn trace_line_length_is_bounded() {
    for tool in TOOLS {
        let [list, changes] = [format!("{} ", tool.list), format!("{}\n", tool.change)];
        let input = format!("{}\n{}", list.repeat(1000), changes.repeat(1000));
        let trace = tool.create_sandbox().run(&["--trace"], input).stderr;
        assert!(trace.matches("  state: ").count() >= 1000);
        assert!(trace.lines().all(|line| line.len() < 500));
    }
}

#[test]
fn file_option_reads_script() {
    for tool @ Tool { list, change, query: (query, answer), .. } in TOOLS {
        let sandbox = tool.create_sandbox();
        sandbox
            .run(&["-f", "script"], "")
            .assert_failure_with("error: script: cannot open the script");
        fs::write(sandbox.path("script"), format!("{list}\n{change}\n{query}\n")).unwrap();
        let answers = sandbox.run(&["-f", "script"], "ignored").assert_success();
        assert_eq!(answers.lines().next(), Some(answer));
        assert_eq!(sandbox.run_with_state("--file script").assert_success(), answers);
        assert_eq!(sandbox.read_state_without_uids(), tool.format_state_file(1));
    }
}
