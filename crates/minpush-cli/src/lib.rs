//! The `minpush` command as a function, so that other packages can ship it.

mod certificates;
mod checkpoints;
mod commands;
mod console;
mod files;
mod flags;
mod input;
mod interrupt;
mod memory;
mod pack;
mod pipe;
mod pipeline;
mod replace;
mod report;
mod request;
mod update;

use std::ffi::OsString;

use clap::Parser;

pub use certificates::store_certificate;
pub use checkpoints::{FALSE_CHECKPOINT, with_checkpoints};
pub use memory::{default_memory_limit, usable_threads};

use commands::Command;
use console::Console;

const EXAMPLES: &str = "\
Examples:
  echo '[\"T.B.\",\"...S\"]' | minpush solve
  minpush solve pack.sok --level 3,7-9 --objective moves --format json
  minpush verify pack.sok --level 1 --solution drruL
  minpush convert pack.slc --to sok > pack.sok

Exit status: 0 answered; 1 cut short by a limit, or rejected; 2 bad input or usage; 130 Ctrl-C.";

/// A Sokoban solver whose every answer says what is proven
#[derive(Parser)]
#[command(name = "minpush", bin_name = "minpush", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// How a run ends. Of two, the greater is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Answered = 0,
    /// A limit cut a level short, or a check failed.
    Short = 1,
    BadInput = 2,
}

/// What ends a command with [`Exit::BadInput`], in words.
#[derive(Debug)]
struct Failure(String);

impl Failure {
    fn no_thread(error: impl std::fmt::Display) -> Self {
        Self(format!(
            "cannot start a thread: {error}; see the limits on memory and processes (ulimit -v, -u)"
        ))
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Runs the command on the process's standard streams, and returns its exit status. The first
/// argument is the program's name.
///
/// It takes over Ctrl-C and SIGTERM for the rest of the process's life. If one comes during the run,
/// the process ends by it once the results are out.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { Exit::BadInput } else { Exit::Answered } as u8;
        }
    };
    let console = Console::new();
    let watch = interrupt::watch(console.clone());
    let ran = watch.as_ref().map_err(Failure::no_thread).and_then(|_| cli.command.run(&console));
    let exit = ran.unwrap_or_else(|Failure(cause)| {
        if !console.is_stopped() {
            console.error(cause);
        }
        Exit::BadInput
    });
    let exit = console.finish(exit);
    interrupt::end_by_signal().unwrap_or(exit as u8)
}
