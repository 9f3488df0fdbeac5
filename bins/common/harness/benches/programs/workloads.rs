//! Seeded inputs. A name starts with its program's. `tiny` is the size of a judge's case, and `only`
//! is one command over and over, where a simple parser mispredicts least and so is hardest to beat.

use std::fmt::Write;

use fastrand::Rng;
use jiff::{ToSpan, civil::date};

type Workload = (&'static str, fn(&mut Rng) -> String);

pub(crate) const WORKLOADS: [Workload; 18] = [
    ("planner-tiny", |rng| generate_planner_input(rng, 50, 48)),
    ("planner-commands", |rng| generate_planner_input(rng, 1_000_000, 4_000_000)),
    ("planner-small", |rng| generate_planner_input(rng, 50, 4_000_000)),
    ("planner-wide", |rng| generate_planner_input(rng, 10_000_000, 48)),
    ("arraymanip-tiny", |rng| generate_arraymanip_input(rng, 50, 48, 50)),
    ("arraymanip-commands", |rng| generate_arraymanip_input(rng, 1_000_000, 3_000_000, 10)),
    ("arraymanip-small", |rng| generate_arraymanip_input(rng, 50, 3_000_000, 3)),
    ("arraymanip-slices", |rng| generate_arraymanip_input(rng, 100_000, 4_000, 50_000)),
    ("arraymanip-wide", |rng| generate_arraymanip_input(rng, 10_000_000, 48, 10)),
    ("taskmgr-tiny", |rng| generate_taskmgr_input(rng, 10, 32, 8)),
    ("taskmgr-writes", |rng| generate_taskmgr_input(rng, 300_000, 1_000_000, 6)),
    ("taskmgr-small", |rng| generate_fixed_size_input(rng, 50, 2_000_000)),
    ("taskmgr-listings", |rng| generate_taskmgr_input(rng, 20_000, 10_000, 1_000)),
    ("taskmgr-archive", |rng| generate_archive_input(rng, 500_000)),
    ("planner-only-drop", |rng| repeat_command(rng, |rng| format!("Drop {}", rng.u8(..50)))),
    ("planner-only-signed", |rng| {
        repeat_command(rng, |rng| format!("Change {} {}", rng.u8(..50), rng.i8(-5..=5)))
    }),
    ("arraymanip-only-exchange", |rng| {
        repeat_command(rng, |rng| format!("exchange {}", rng.u8(..50)))
    }),
    ("taskmgr-only-overdue", |rng| {
        let tasks: String = (0..50).map(|_| generate_add(rng)).collect();
        let questions = (0..2_000_000)
            .map(|_| format!("IS_OVERDUE {} {}\n", rng.u8(1..=50), generate_date(rng)));
        prepend_count(&(tasks + &questions.collect::<String>()))
    }),
];

/// A list of 50 numbers, and then millions of one command.
fn repeat_command(rng: &mut Rng, command: fn(&mut Rng) -> String) -> String {
    let list = Vec::from_fn(50, |_| rng.u8(1..=5).to_string());
    let commands = Vec::from_fn(3_000_000, |_| command(rng));
    format!("{}\n{}\n", list.join(" "), commands.join("\n"))
}

fn generate_planner_input(rng: &mut Rng, tasks: u32, commands: u32) -> String {
    let hours: Vec<_> = (0..tasks).map(|_| rng.i32(-1..=5).to_string()).collect();
    let commands = (0..commands).map(|_| match (rng.u8(..100), generate_index(rng, tasks)) {
        (..20, index) => format!("Complete {index}\n"),
        (20..60, index) => format!("Change {index} {}\n", rng.u8(1..=5)),
        (60..75, index) => format!("Drop {index}\n"),
        _ => format!("Count {}\n", ["Completed", "Incomplete", "Dropped"][rng.usize(..3)]),
    });
    format!("{}\n{}End\n", hours.join(" "), commands.collect::<String>())
}

fn generate_arraymanip_input(rng: &mut Rng, len: u32, commands: u32, longest: u32) -> String {
    let elements: Vec<_> = (0..len).map(|_| rng.u32(..=1000).to_string()).collect();
    let commands = (0..commands).map(|_| match (rng.u8(..100), ["even", "odd"][rng.usize(..2)]) {
        (..35, _) => format!("exchange {}\n", generate_index(rng, len)),
        (35..50, parity) => format!("min {parity}\n"),
        (50..65, parity) => format!("max {parity}\n"),
        (65..82, parity) => format!("first {} {parity}\n", rng.u32(1..=longest)),
        (_, parity) => format!("last {} {parity}\n", rng.u32(1..=longest)),
    });
    format!("{}\n{}end\n", elements.join(" "), commands.collect::<String>())
}

/// One index in fifty is out of range.
fn generate_index(rng: &mut Rng, len: u32) -> u32 {
    rng.u32(..len + len / 50)
}

/// Commands on single tasks that exist, with the listings spread evenly among them.
fn generate_taskmgr_input(rng: &mut Rng, tasks: u32, writes: usize, listings: usize) -> String {
    let mut text: String = (0..tasks).map(|_| generate_add(rng)).collect();
    let (mut live, mut last_id, every) =
        ((1..=tasks).collect::<Vec<_>>(), tasks, writes / listings);
    for step in 1..=writes {
        let offset = rng.usize(..live.len().max(1));
        let command = match if live.is_empty() { 0 } else { rng.u8(..100) } {
            ..30 => {
                last_id += 1;
                live.push(last_id);
                generate_add(rng)
            }
            30..50 => format!("MODIFY {} {}\n", live[offset], generate_fields(rng)),
            50..65 => format!("MARK_COMPLETED {}\n", live[offset]),
            65..80 => format!("REMOVE {}\n", live.swap_remove(offset)),
            _ => format!("IS_OVERDUE {} {}\n", live[offset], generate_date(rng)),
        };
        text += &command;
        if step % every == 0 {
            text += ["RETRIEVE_DUE\n", "RETRIEVE_PRIORITY\n", "GET_PENDING\n"][step / every % 3];
        }
    }
    prepend_count(&text)
}

/// A short list with many queries and occasional changes.
fn generate_fixed_size_input(rng: &mut Rng, tasks: u32, commands: u32) -> String {
    let mut text: String = (0..tasks).map(|_| generate_add(rng)).collect();
    text.extend((0..commands).map(|_| match (rng.u8(..10), rng.u32(1..=tasks)) {
        (0, id) => format!("MODIFY {id} {}\n", generate_fields(rng)),
        (_, id) => format!("IS_OVERDUE {id} {}\n", generate_date(rng)),
    }));
    prepend_count(&text)
}

/// A long history in which almost every task is completed, and the 20 pending are listed often.
fn generate_archive_input(rng: &mut Rng, tasks: u32) -> String {
    let (mut text, mut pending) = (String::new(), Vec::new());
    for id in 1..=tasks {
        text += &generate_add(rng);
        pending.push(id);
        if pending.len() > 20 {
            _ = writeln!(text, "MARK_COMPLETED {}", pending.remove(rng.usize(..pending.len())));
        }
        text += if id % 2 == 0 { "GET_PENDING\n" } else { "" };
    }
    prepend_count(&text)
}

fn prepend_count(commands: &str) -> String {
    format!("{}\n{commands}", commands.lines().count())
}

fn generate_add(rng: &mut Rng) -> String {
    format!("ADD {}\n", generate_fields(rng))
}

fn generate_fields(rng: &mut Rng) -> String {
    const WORDS: [&str; 10] = [
        "Report",
        "Website",
        "Invoice",
        "Dentist",
        "Backup",
        "Groceries",
        "Taxes",
        "Review",
        "Deploy",
        "Call",
    ];
    let [title, description] = [(); 2].map(|()| WORDS[rng.usize(..WORDS.len())]);
    format!("{title}{} {description} {} {}", rng.u16(..1024), generate_date(rng), rng.u8(1..=10))
}

fn generate_date(rng: &mut Rng) -> String {
    (date(2024, 1, 1) + rng.i32(0..1500).days()).to_string()
}
