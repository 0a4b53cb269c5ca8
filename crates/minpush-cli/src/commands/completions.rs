//! `minpush completions`

use clap::CommandFactory;

use crate::console::Console;
use crate::{Cli, Exit, Failure};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minpush completions bash > ~/.local/share/bash-completion/completions/minpush
  minpush completions fish > ~/.config/fish/completions/minpush.fish")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "minpush", &mut script);
        console.print(script);
        Ok(Exit::Answered)
    }
}
