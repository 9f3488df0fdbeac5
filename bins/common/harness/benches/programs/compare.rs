//! Timing two programs in turn on one file.

use std::{
    env,
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use harness::{TOOLS, find_executable, get_repository_path};
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use crate::workloads::WORKLOADS;

pub(crate) fn run() {
    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let rng = fastrand::Rng::with_seed(
        env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number")),
    );
    let directory = tempfile::tempdir().unwrap();
    let (input, baseline) = (directory.path().join("input"), |tool| directory.path().join(tool));
    for tool in TOOLS {
        let source = get_repository_path(&format!(
            "bins/common/harness/benches/programs/baseline/{}.cpp",
            tool.name
        ));
        let mut compiler = Command::new("g++");
        compiler.args(["-O3", "-std=c++20", "-o"]).args([baseline(tool.name), source]);
        assert!(compiler.status().expect("the baselines need g++").success());
    }

    println!("workload                     ms  C++ ms   speed  one core   MiB  C++ MiB");
    let (mut speeds, mut one_core_speeds) = (Vec::new(), Vec::new());
    for (name, generate) in WORKLOADS {
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let (tool, kind) = name.split_once('-').unwrap();
        fs::write(&input, generate(&mut rng.clone())).unwrap();
        let programs = [&*find_executable(tool), &baseline(tool)];
        let [ours, theirs] = programs
            .map(|item| with_input(&input, &mut Command::new(item)).output().unwrap().stdout);
        assert!(ours == theirs, "{name}: the outputs differ");

        let runs = if kind == "tiny" { 201 } else { 5 };
        let Timing { ms, their_ms, speed } = measure_pair(programs, &input, runs);
        let one_core = run_on_one_core(|| measure_pair(programs, &input, runs)).speed;
        let [mib, their_mib] = programs.map(|item| {
            measure_peak_mib(item, &input).map_or("?".into(), |mib| format!("{mib:.0}"))
        });
        println!(
            "{name:24}{ms:7.1}{their_ms:8.1}{speed:7.2}x{one_core:9.2}x{mib:>6}{their_mib:>9}"
        );
        if kind != "tiny" && !kind.starts_with("only") {
            speeds.push(speed);
            one_core_speeds.push(one_core);
        }
    }
    let (speed, one_core) = (geometric_mean(&speeds), geometric_mean(&one_core_speeds));
    println!("{:39}{speed:7.2}x{one_core:9.2}x", "geometric mean of the large mixed ones");
}

/// Medians over several pairs of runs.
struct Timing {
    ms: f64,
    their_ms: f64,
    /// The ratio within a pair.
    speed: f64,
}

fn measure_pair(programs: [&Path; 2], input: &Path, runs: usize) -> Timing {
    let milliseconds = |program| {
        let mut command = Command::new(program);
        with_input(input, &mut command).stdout(Stdio::null());
        let start = Instant::now();
        assert!(command.status().unwrap().success());
        start.elapsed().as_secs_f64() * 1000.0
    };
    let pairs = Vec::from_fn(runs, |_| programs.map(milliseconds));
    let median = |figure: fn(&[f64; 2]) -> f64| {
        let mut figures: Vec<_> = pairs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[runs / 2]
    };
    Timing {
        ms: median(|&[ours, _]| ours),
        their_ms: median(|&[_, theirs]| theirs),
        speed: median(|[ours, theirs]| theirs / ours),
    }
}

#[expect(clippy::cast_precision_loss, reason = "there are a dozen figures")]
fn geometric_mean(figures: &[f64]) -> f64 {
    figures.iter().product::<f64>().powf(1.0 / figures.len() as f64)
}

/// A child may use only the cores that its parent may.
fn run_on_one_core<T>(run: impl FnOnce() -> T) -> T {
    let (all, mut one) = (sched_getaffinity(None).unwrap(), CpuSet::new());
    one.set(sched_getcpu());
    sched_setaffinity(None, &one).unwrap();
    let result = run();
    sched_setaffinity(None, &all).unwrap();
    result
}

/// `None` without GNU time. The kernel's own figure for a child would include this process.
fn measure_peak_mib(program: &Path, input: &Path) -> Option<f64> {
    let mut time = Command::new("time");
    let report = with_input(input, time.args(["-f", "%M"]).arg(program))
        .stdout(Stdio::null())
        .output()
        .ok()?;
    Some(str::from_utf8(&report.stderr).ok()?.trim().parse::<f64>().ok()? / 1024.0)
}

fn with_input<'a>(input: &Path, command: &'a mut Command) -> &'a mut Command {
    command.stdin(File::open(input).unwrap())
}
