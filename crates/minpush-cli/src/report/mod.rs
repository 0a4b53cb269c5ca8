//! What `solve` and `improve` share: a search on each level, and its results in any format.

mod changes;
mod finding;
mod json;
mod printer;
mod progress;
mod run;
mod text;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use minpush::format::Entry;
use minpush::{Algorithm, Metric, Objective, Solver};
use parking_lot::Mutex;

pub use finding::{Finding, Start};

use printer::Printer;
use progress::Meter;
use run::Run;

use crate::console::{Console, printable};
use crate::flags::{LimitFlags, MoveFlags, named};
use crate::input::{InputFlags, Item};
use crate::pipe::Pace;
use crate::update::Updater;
use crate::{Exit, Failure, pipeline};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// One line a level: the proven minimum, -1 for unsolvable, or ?
    Count,
    /// The pack, with its solutions
    Sok,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ProgressFormat {
    Json,
}

#[derive(clap::Args)]
pub struct SearchFlags {
    /// What to minimise
    #[arg(long, value_name = "O", default_value = "pushes", value_parser = named(Objective::ALL, Objective::name))]
    pub objective: Objective,

    /// Start from the position after these moves
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,

    /// Where a level starts solved, ask for a solution with at least one push
    #[arg(long, conflicts_with_all = ["after", "proof"])]
    must_push: bool,

    /// Whether each level has a search by moves and one by pushes.
    #[arg(skip)]
    pub both: bool,

    /// A metric that comes before the objective's.
    #[arg(skip)]
    pub first: Option<Metric>,

    /// The search; astar and bfs-dfs are the textbook methods for one box
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = named(Algorithm::ALL, Algorithm::name))]
    pub algorithm: Algorithm,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: Output,

    /// Exit with 0 if every level has a solution, proven best or not, and with 1 otherwise
    #[arg(long)]
    expect_solvable: bool,

    /// On standard error, print each search's nodes, time and memory, and what each rule cut
    #[arg(long)]
    pub stats: bool,

    /// Store results in the pack as they come, and skip the levels that it says are settled
    #[arg(long, conflicts_with = "after")]
    update: bool,

    /// Keep what each level's run learns in this folder, and start from what is there
    #[arg(long, value_name = "FOLDER")]
    checkpoint: Option<PathBuf>,

    /// Change the searches' random choices
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write a certificate of each claim into this folder, for minpush-check
    #[arg(long, value_name = "FOLDER")]
    proof: Option<PathBuf>,

    /// On standard error, write a line whenever a bound or a best solution changes
    #[arg(long, value_enum, value_name = "FORMAT")]
    progress: Option<ProgressFormat>,

    #[command(flatten)]
    pub moves: MoveFlags,

    #[command(flatten)]
    pub input: InputFlags,

    #[command(flatten)]
    pub limits: LimitFlags,
}

impl SearchFlags {
    /// How to wait for the input. A pack is copied whole, whatever becomes of the searches.
    pub fn pace(&self, otherwise: Pace) -> Pace {
        if self.format == Output::Sok { Pace::Whole } else { otherwise }
    }

    /// Whether nothing but a level's count is wanted, and nothing is stored that would help.
    #[inline]
    pub fn only_counts(&self, entry: &Entry) -> bool {
        self.wants_only_counts() && entry.games.is_empty()
    }

    #[inline]
    fn wants_only_counts(&self) -> bool {
        self.format == Output::Count
            && !self.stats
            && !self.update
            && !self.both
            && self.proof.is_none()
            && self.checkpoint.is_none()
            && self.progress.is_none()
    }

    /// Whether no flag has a bearing on what is printed for a small one-box grid, or on the exit status.
    pub fn needs_no_items(&self) -> bool {
        self.wants_only_counts()
            && (self.algorithm, self.objective) == (Algorithm::Auto, Objective::Pushes)
            && self.after.is_none()
            && !self.must_push
            && self.limits.node_limit.is_none()
            && !self.expect_solvable
    }

    /// Runs the search on each item and prints the results. Gives the status, and how many levels
    /// were not skipped.
    pub fn run(
        &self,
        items: impl Iterator<Item = Result<Item, Failure>> + Send,
        files: &[PathBuf],
        console: &Console,
        search: impl Fn(&Solver, Start<'_>) -> Result<Finding, Failure> + Sync,
    ) -> Result<(Exit, u64), Failure> {
        let after = self.moves.read("--after", self.after.as_deref())?;
        let updater =
            self.update.then(|| Updater::new(files, &self.input, console).map(Arc::new)).transpose()?;
        console.hold(updater.is_some());
        let started = Instant::now();
        let shows_meter = console.is_watched() && self.progress.is_none();
        let share @ (threads, bytes) = self.limits.share(console);
        let mut solver = self
            .limits
            .solver_with(share, console)
            .objective(self.objective)
            .algorithm(self.algorithm)
            .seed(self.seed.unwrap_or(0));
        if self.must_push {
            solver = solver.must_push();
        }
        if self.stats {
            solver = solver.with_stats();
        }
        for (flag, folder) in [("--proof", &self.proof), ("--checkpoint", &self.checkpoint)] {
            let failure = |folder: &PathBuf, error| {
                format!("{flag}: cannot make the folder {}: {error}", printable(folder.display()))
            };
            folder.iter().try_for_each(|it| {
                std::fs::create_dir_all(it).map_err(|error| Failure(failure(it, error)))
            })?;
        }
        if self.proof.is_some() {
            solver = solver.with_certificate();
        }
        let run = Run {
            flags: self,
            console,
            search,
            solver,
            after,
            meter: shows_meter.then(|| Meter::new(self.input.count(files, console))),
            updater,
            saving: Mutex::default(),
            printer: Mutex::new(Printer::new(self, console, files.len() > 1)),
        };
        pipeline::run(&run, items, threads, (bytes / 16).min(64 << 20)).map_err(Failure::no_thread)?;
        run.save(true);
        Ok(run.printer.into_inner().finish(started.elapsed()))
    }
}
