//! The fixtures in other encodings and layouts, and with random corruption.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::TestRunner,
};

use harness::{FIXTURE_DIRECTORIES, TOOLS, Tool};

#[test]
fn input_variants_give_same_output() {
    for tool in TOOLS {
        let sandbox = tool.create_sandbox();
        for (input, answers) in tool.read_cases("judge") {
            for form in generate_variants(&tool, str::from_utf8(&input).unwrap()) {
                let output = String::from_utf8_lossy(&form).into_owned();
                assert_eq!(sandbox.run(&[], form).assert_success(), answers, "{output:?}");
            }
        }
    }
}

fn generate_variants(tool: &Tool, clean: &str) -> Vec<Vec<u8>> {
    let (first_line, after_first) = clean.split_once('\n').unwrap();
    let unframed =
        if tool.list.is_empty() { after_first } else { &clean[..clean.len() - "end\n".len()] };
    let mut texts = vec![
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r\r\n"),
        clean.trim_end().to_owned(),
        format!("\u{feff}{clean}"),
        format!("\n # note\n{}", clean.replace('\n', "\n \t\r\n#note\n")),
        format!("  {}", clean.replace(' ', " \t ").replace('\n', " \n\t")),
        clean.replace(' ', "\u{a0}").replace('\n', "\u{202f}\n"),
        clean.to_uppercase(),
        clean.to_lowercase(),
        unframed.to_owned(),
    ];
    if !tool.list.is_empty() {
        for (open, separator, close) in
            [("", ",", ""), ("", "; ", ""), ("[", ", ", "]"), ("[", " ", "]")]
        {
            texts.push(format!(
                "{open}{}{close}\n{after_first}",
                first_line.replace(' ', separator)
            ));
        }
    }
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect());
    texts.into_iter().map(String::into_bytes).chain(utf16).collect()
}

#[test]
fn lone_cr_is_rejected() {
    for tool @ Tool { list, change, .. } in TOOLS {
        let long_list = format!("{}\r1\n", "1 ".repeat(100_000));
        let inputs = [
            (format!("{list}\r{change}\r"), 1),
            (format!("# note\r{change}\n{list}\n"), 1),
            (format!("{list}\r\n{change}\r\n# note\r{change}\r\n"), 3),
            (format!("{list}\n{}\n", change.replace(' ', "\r")), 2),
            ("1 2\r3 4\r".into(), 1),
        ];
        for (input, line) in inputs.into_iter().chain((!list.is_empty()).then_some((long_list, 1)))
        {
            let cause = format!("line {line}: a CR without an LF is not a valid line break");
            tool.create_sandbox().run(&[], input).assert_failure_with(&cause);
        }
    }
}

#[test]
fn arbitrary_bytes_never_crash_or_print_control_characters() {
    const SPLICES: &[&str] =
        &["", "\n", " ", "\"", "-", "#", "[", ",", "0", "99999999999", "я", "\u{a0}", "\r", "\x1b"];
    for tool in TOOLS {
        let sandbox = tool.create_sandbox();
        let fixtures =
            FIXTURE_DIRECTORIES.into_iter().flat_map(|directory| tool.read_cases(directory));
        let splice =
            prop_oneof![4 => select(SPLICES).prop_map(Vec::from), 1 => vec(any::<u8>(), 1..3)];
        let mutated = (
            select(fixtures.map(|(input, _)| input).collect::<Vec<_>>()),
            vec((any::<Index>(), 0..3_usize, splice), 1..4),
        )
            .prop_map(|(mut bytes, edits)| {
                for (index, cut, splice) in edits {
                    let offset = index.index(bytes.len() + 1);
                    bytes.splice(offset..bytes.len().min(offset + cut), splice);
                }
                bytes
            });
        let inputs = prop_oneof![1 => vec(any::<u8>(), 0..200), 5 => mutated];
        let result = TestRunner::new(harness::create_seeded_config(600)).run(&inputs, |input| {
            let run = sandbox.run(&["--trace"], input);
            let has_error = run.stderr.lines().any(|line| line.starts_with("error: "));
            prop_assert_eq!(run.status, Some(has_error.into()), "{}", run.stderr);
            prop_assert!(
                !(run.stdout + &run.stderr)
                    .contains(|c: char| c.is_control() && !"\n\t".contains(c))
            );
            Ok(())
        });
        result.unwrap();
    }
}
