//! `minpush improve`

use std::path::PathBuf;

use minpush::format::Moves;
use minpush::{Metric, Solver};

use crate::console::Console;
use crate::flags::named;
use crate::pipe::Pace;
use crate::report::{Finding, SearchFlags, Start};
use crate::{Exit, Failure};

/// Shorten a solution, or those stored in a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minpush improve pack.sok --level 1 --solution rldrruL --objective moves
  minpush improve solved.sok --time-limit 10 --format sok > better.sok
  minpush improve pack.sok --both --update
  minpush improve pack.sok --first box-lines --objective moves")]
pub struct Args {
    /// A file of levels in any format; none, or -, is standard input
    #[arg(value_parser = crate::files::one())]
    file: Option<PathBuf>,

    /// The solution to shorten [default: each level's best stored one]
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,

    /// Search by moves, then pushes, and by pushes, then moves, each with half of the limits
    #[arg(long, conflicts_with = "objective")]
    both: bool,

    /// Put this metric before the objective's counts; nothing is then proven
    #[arg(long, value_name = "METRIC", conflicts_with_all = ["both", "proof", "checkpoint"])]
    #[arg(value_parser = named(&[Metric::BoxLines, Metric::BoxChanges], Metric::name))]
    first: Option<Metric>,

    #[command(flatten)]
    search: SearchFlags,
}

impl Args {
    pub fn run(mut self, console: &Console) -> Result<Exit, Failure> {
        (self.search.both, self.search.first) = (self.both, self.first);
        let (flags, files) = (&self.search, self.file.as_slice());
        let given = flags.moves.read("--solution", self.solution.as_deref())?;
        let improve = |solver: &Solver, start: Start<'_>| self.improve(solver, start, given.as_ref());
        let (exit, improved) = if given.is_some() && !flags.input.selects_levels() {
            let mut item = flags.input.one(self.file.as_ref(), console)?;
            item.entry.warnings.clear();
            flags.run(std::iter::once(Ok(item)), files, console, improve)?
        } else {
            flags.run(
                flags.input.items(files, console).pace(flags.pace(Pace::Plain)),
                files,
                console,
                improve,
            )?
        };
        if improved == 0 && exit < Exit::BadInput {
            return Err(Failure("no solution is stored there; give one with --solution".to_owned()));
        }
        Ok(exit)
    }

    fn improve(&self, solver: &Solver, start: Start<'_>, given: Option<&Moves>) -> Result<Finding, Failure> {
        let solution = match given {
            Some(moves) => moves.verify(start.level, self.search.moves.rules()).legal()?.played,
            None => match start.best_stored() {
                Some(solution) => solution,
                None => return Ok(Finding::Skipped(Some("no stored game solves it".to_owned()))),
            },
        };
        let moves = Vec::from_iter(
            start
                .objective
                .best([&solution].into_iter().chain(start.found))
                .unwrap_or(&solution)
                .directions(),
        );
        let outcome = match start.first {
            Some(first) => solver.improve_first(start.level, &moves, first)?,
            None => solver.improve(start.level, &moves)?,
        };
        Ok(start.finding(outcome, Some(solution)))
    }
}
