//! The `minpush` command as a function, so that other packages can ship it.

mod commands;
mod console;
mod flags;
mod input;
mod interrupt;
mod memory;
mod pipe;
mod pipeline;
mod report;

use std::ffi::OsString;

use clap::Parser;

pub use memory::default_memory_limit;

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
    Interrupted = 130,
}

/// What ends a command with [`Exit::BadInput`], in words.
#[derive(Debug)]
struct Failure(String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Runs the command on the process's standard streams, and returns its exit status. The first
/// argument is the program's name.
///
/// It takes over Ctrl-C for the rest of the process's life.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { Exit::BadInput } else { Exit::Answered } as u8;
        }
    };
    let console = Console::new();
    let _watch = interrupt::watch(&console);
    let exit = cli.command.run(&console).unwrap_or_else(|Failure(cause)| {
        if !console.is_stopped() {
            console.error(cause);
        }
        Exit::BadInput
    });
    console.finish(exit) as u8
}
