//! Where a level's search starts, and what becomes of it.

use minpush::format::{Entry, Moves, Rules};
use minpush::pack::{Gain, Stored};
use minpush::report::Report;
use minpush::{Count, Level, Metric, Objective, Outcome, Parting, Solution, Solver};

use crate::Failure;
use crate::console::counted;

#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub entry: &'a Entry,
    pub objective: Objective,
    /// A metric that comes before the objective's.
    pub first: Option<Metric>,
    pub rules: Rules,
    /// The position after the moves of `--after`.
    pub level: &'a Level,
    pub after: &'a Solution,
    /// What this run has found already, under another objective.
    pub found: Option<&'a Solution>,
}

impl Start<'_> {
    /// The best way on from here that the pack holds.
    pub fn best_stored(self) -> Option<Solution> {
        let (solutions, after) = (self.entry.solutions(self.rules), self.after.lurd());
        let rank = |it: &&Solution| {
            (self.first.map(|first| it.metrics().get(first)), self.objective.rank(it.lurd()))
        };
        let best = solutions.iter().flatten().filter(|it| it.lurd().starts_with(after)).min_by_key(rank)?;
        Some(Moves::from_iter(best.directions().skip(after.len())).verify(self.level, self.rules).played)
    }

    /// Searches, with any stored solution to beat.
    pub fn solve(self, solver: &Solver) -> Result<Finding, Failure> {
        let outcome = match self.best_stored() {
            Some(stored) => solver.solve_from(self.level, &Vec::from_iter(stored.directions()))?,
            None => solver.solve(self.level)?,
        };
        Ok(self.finding(outcome, None))
    }

    pub fn finding(self, outcome: Outcome, given: Option<Solution>) -> Finding {
        let (level, after) = (self.level.clone(), self.after.clone());
        Finding::Outcome(Box::new(Searched {
            outcome,
            level,
            after,
            given,
            first: self.first,
            proof: None,
            stored_bound: None,
        }))
    }
}

/// What became of one level.
pub enum Finding {
    Outcome(Box<Searched>),
    Count(Count),
    /// The pack says that there is nothing left to do.
    Stored(Box<Stored>),
    Invalid(String),
    /// The level is passed over, for this reason or after a signal.
    Skipped(Option<String>),
}

pub struct Searched {
    pub outcome: Outcome,
    /// Where the search started, and the moves that led there.
    pub level: Level,
    pub after: Solution,
    /// The solution that the search had to beat.
    pub given: Option<Solution>,
    /// The metric that came before the objective's.
    pub first: Option<Metric>,
    /// Where its certificate is.
    pub proof: Option<String>,
    /// The pack's bound, if that is above the proven one.
    pub stored_bound: Option<u64>,
}

impl Searched {
    /// What the search adds to its level. From a later position, that is only a solution of the whole.
    pub fn gain(&self, entry: &Entry, objective: Objective) -> Option<Gain> {
        let gain = if self.after.moves() == 0 {
            Gain::of(&self.outcome, objective)
        } else {
            let moves =
                Moves::from_iter(self.after.directions().chain(self.outcome.solution()?.directions()));
            Gain::new(objective, Some(&moves.verify(entry.level.as_ref().ok()?, Rules::Strict).played), 0)
        };
        Some(gain.with_first(self.first))
    }

    /// The given solution and the one found, if that has fewer pushes or moves.
    pub fn shortcut(&self) -> Option<(&Solution, &Solution)> {
        let pair = self.given.as_ref().zip(self.outcome.solution());
        pair.filter(|(given, found)| found.pushes() < given.pushes() || found.moves() < given.moves())
    }

    pub fn parting(&self) -> Option<Parting> {
        self.shortcut().and_then(|(given, found)| self.level.parting(given, found))
    }
}

/// The statuses, in the order of the closing summary.
pub const STATUSES: [&str; 7] =
    ["optimal", "solved", "unsolvable", "unknown", "invalid", "skipped", "stored"];

impl Finding {
    /// The place in [`STATUSES`], and whether a limit cut the search short.
    pub fn status(&self) -> (usize, bool) {
        match self {
            Self::Outcome(searched) => {
                let status = STATUSES.iter().position(|&status| status == searched.outcome.status());
                (status.unwrap_or(3), searched.outcome.limit().is_some())
            }
            Self::Count(Count::Fewest(_)) => (0, false),
            Self::Count(Count::Solvable(limit)) => (1, limit.is_some()),
            Self::Count(Count::Unsolvable) => (2, false),
            Self::Count(_) => (3, true),
            Self::Invalid(_) => (4, false),
            Self::Skipped(_) => (5, false),
            Self::Stored(_) => (6, false),
        }
    }

    pub fn stats(&self) -> Option<String> {
        let Self::Outcome(searched) = self else { return None };
        let Outcome { stats, nodes, elapsed, .. } = &searched.outcome;
        let alone = || {
            format!("no many-box search ran: {} in {:.6} s", counted(*nodes, "node"), elapsed.as_secs_f64())
        };
        Some(stats.as_ref().map_or_else(alone, ToString::to_string))
    }

    pub fn has_solution(&self) -> bool {
        self.status().0 <= 1 || self.solution().is_some()
    }

    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Outcome(searched) => searched.outcome.solution(),
            Self::Stored(stored) => stored.solution.as_ref(),
            _ => None,
        }
    }

    pub fn report(&self, objective: Objective) -> Report {
        match self {
            Self::Outcome(searched) => {
                let mut report = Report::of(&searched.outcome, objective);
                report.stored_bound = searched.stored_bound;
                report
            }
            Self::Stored(stored) => Report::stored(stored, objective),
            Self::Invalid(cause) => Report::invalid(cause.clone(), objective),
            Self::Count(_) | Self::Skipped(_) => Report::so_far(objective, None, None),
        }
    }

    /// The proven minimum, or -1 for unsolvable.
    #[inline]
    pub fn count(&self, objective: Objective) -> Option<i64> {
        let count = match self {
            Self::Count(count) => *count,
            Self::Outcome(searched) => searched.outcome.count(objective),
            _ => return None,
        };
        match count {
            Count::Fewest(count) => Some(count as i64),
            Count::Unsolvable => Some(-1),
            _ => None,
        }
    }
}
