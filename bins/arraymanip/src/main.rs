//! The `arraymanip` executable.

fn main() -> std::process::ExitCode {
    cli_support::main::<arraymanip::App>()
}
