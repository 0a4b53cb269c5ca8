//! The `minpush` command.

fn main() -> std::process::ExitCode {
    minpush_cli::run(std::env::args_os()).into()
}
