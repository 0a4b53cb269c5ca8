//! The `minpush` command.

/// The system's allocator keeps much of what a search frees, which would break the memory limit.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    minpush_cli::run(std::env::args_os()).into()
}
