//! One file a subcommand.

mod analyze;
mod best;
mod completions;
mod convert;
mod generate;
mod hint;
mod improve;
mod merge;
mod render;
mod solve;
mod trace;
mod verify;

use crate::console::Console;
use crate::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Verify(verify::Args),
    Convert(convert::Args),
    Merge(merge::Args),
    Improve(improve::Args),
    Best(best::Args),
    Render(render::Args),
    Hint(hint::Args),
    Analyze(analyze::Args),
    Generate(generate::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        match self {
            Self::Solve(args) => args.run(console),
            Self::Verify(args) => args.run(console),
            Self::Convert(args) => args.run(console),
            Self::Merge(args) => args.run(console),
            Self::Improve(args) => args.run(console),
            Self::Best(args) => args.run(console),
            Self::Render(args) => args.run(console),
            Self::Hint(args) => args.run(console),
            Self::Analyze(args) => args.run(console),
            Self::Generate(args) => args.run(console),
            Self::Completions(args) => args.run(console),
        }
    }
}
