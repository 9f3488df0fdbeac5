//! The `taskmgr` executable.

fn main() -> std::process::ExitCode {
    cli_support::main::<taskmgr::App>()
}
