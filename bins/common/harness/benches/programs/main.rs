//! The three programs beside C++ baselines, as whole processes. It needs Linux and `g++`.
//!
//! `cargo bench -p harness -- planner small` runs the workloads whose names have one of those words,
//! and the variable `SEED` changes the inputs.

#[cfg(target_os = "linux")]
mod compare;
#[cfg(target_os = "linux")]
mod workloads;

fn main() {
    // `cargo test --benches` runs this too, without the flag.
    #[cfg(target_os = "linux")]
    if std::env::args().any(|argument| argument == "--bench") {
        compare::run();
    }
}
