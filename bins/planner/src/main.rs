//! The `planner` executable.

fn main() -> std::process::ExitCode {
    cli_support::main::<planner::App>()
}
