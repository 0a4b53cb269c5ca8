//! The facade: picks an engine, replays its solution, and builds the outcome.

mod options;
mod outcome;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use options::{Algorithm, Objective};
pub use outcome::{Answer, Count, Outcome, Progress};

use crate::budget::{Budget, Limits, MemoryPool};
use crate::one_box::{self, Route};
use crate::{Cancel, Error, ErrorKind, Game, Level};

type OnProgress = Arc<dyn Fn(&Progress<'_>) + Send + Sync>;

/// Solves levels. It has no limits until you set them, and many threads can share one.
///
/// ```
/// use minpush::{Level, Solver};
///
/// let level = Level::from_grid(&["T.B.", "...S"])?;
/// let outcome = Solver::new().solve(&level)?;
/// assert_eq!(outcome.status(), "optimal");
/// assert_eq!(outcome.solution().unwrap().lurd(), "uLL");
/// # Ok::<(), minpush::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Solver {
    objective: Objective,
    algorithm: Algorithm,
    limits: Limits,
    threads: usize,
    on_progress: Option<OnProgress>,
}

impl Solver {
    /// A solver for the fewest pushes, on one thread, with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what to minimise.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Sets the search to run.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Limits the time for each level.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Limits the positions expanded for each level.
    pub fn node_limit(mut self, limit: u64) -> Self {
        self.limits.nodes = Some(limit);
        self
    }

    /// Limits the bytes held at once by all the searches of this solver and its clones.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.limits.memory = Some(MemoryPool::new(bytes));
        self
    }

    /// Sets the most threads that one hard level may use.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Stops the searches when this flag is set.
    pub fn cancel_on(mut self, cancel: Cancel) -> Self {
        self.limits.cancel = Some(cancel);
        self
    }

    /// Calls this about ten times a second during a long search, on the thread that called
    /// [`Self::solve`].
    pub fn on_progress(mut self, callback: impl Fn(&Progress<'_>) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(callback));
        self
    }

    /// Searches for the best solution.
    ///
    /// # Errors
    ///
    /// If the level is too large for the search, or the algorithm does not apply to it.
    pub fn solve(&self, level: &Level) -> Result<Outcome, Error> {
        let budget = Budget::new(&self.limits);
        let answer = match self.route(level, &budget)? {
            Route::Found(pushes) => match one_box::with_walks(level, &pushes, &budget) {
                Ok(moves) => {
                    let solution = Game::replay(level, &moves).ok_or_else(|| {
                        Error::new(
                            ErrorKind::Internal,
                            "a solution failed its replay; please report this level",
                        )
                    })?;
                    Answer::Optimal { lower_bound: solution.pushes(), solution }
                }
                Err(limit) => Answer::Unknown { lower_bound: pushes.len() as u64, limit },
            },
            Route::Impossible => Answer::Unsolvable { proof: one_box::explain(level) },
            Route::Stopped { lower_bound, limit } => Answer::Unknown { lower_bound, limit },
        };
        Ok(Outcome { answer, nodes: budget.nodes(), elapsed: budget.elapsed() })
    }

    /// Proves the minimum of the objective's first count, without building the moves where that
    /// saves time.
    ///
    /// # Errors
    ///
    /// As [`Self::solve`].
    pub fn count(&self, level: &Level) -> Result<Count, Error> {
        let budget = Budget::new(&self.limits);
        if level.boxes().len() == 1
            && self.algorithm == Algorithm::Auto
            && !self.objective.counts_moves_first()
            && let Some(pushes) = one_box::quick_count(level, &budget)
        {
            return Ok(pushes.map_or(Count::Unsolvable, |pushes| Count::Fewest(pushes.into())));
        }
        Ok(match self.route(level, &budget)? {
            Route::Found(pushes) => Count::Fewest(pushes.len() as u64),
            Route::Impossible => Count::Unsolvable,
            Route::Stopped { limit, .. } => Count::Unknown(limit),
        })
    }

    fn route(&self, level: &Level, budget: &Budget<'_>) -> Result<Route, Error> {
        if level.boxes().len() > 1 || !matches!(self.objective, Objective::Pushes | Objective::Any) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "not supported: only one box, for the fewest pushes",
            ));
        }
        one_box::route(level, self.algorithm, budget)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("objective", &self.objective)
            .field("algorithm", &self.algorithm)
            .field("limits", &self.limits)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
