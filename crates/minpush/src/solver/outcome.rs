//! What a run found and proved.

use std::time::Duration;

use crate::{Certificate, Limit, Objective, Proof, Solution, Stats};

const CONTRADICTION: &str =
    "internal error: a bound contradicted this solution, so nothing is proven; please report this level";

/// The result of [`Solver::solve`](crate::Solver::solve).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What was found and proven.
    pub answer: Answer,
    /// Under an objective with two counts, once the solution's first is proven the fewest: no solution with that
    /// first count has a lower second one.
    pub second_lower_bound: Option<u64>,
    /// The positions expanded. The bitboard engine counts one for each layer of its search.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// What each search did, if [`Solver::with_stats`](crate::Solver::with_stats) asked and one ran.
    pub stats: Option<Stats>,
    /// The proof of the answer, if one was asked for.
    pub certificate: Option<Box<Certificate>>,
    /// Whether some part of a [checkpoint](crate::Solver::checkpoints) proved false, and was left out.
    pub has_refused_checkpoint: bool,
    /// Set if a bound was above the solution. That is a bug, so the bound is withheld.
    pub(super) contradiction: bool,
}

/// What is known about a level. Bounds are on the objective's first count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A solution, proven best for the whole objective. For `any`, that is the fewest pushes.
    #[non_exhaustive]
    Optimal {
        /// The moves, replayed.
        solution: Solution,
        /// The solution's first count.
        lower_bound: u64,
    },
    /// A solution, not proven best.
    #[non_exhaustive]
    Solved {
        /// The moves, replayed.
        solution: Solution,
        /// No solution has a lower first count.
        lower_bound: u64,
        /// What stopped the search, or `None` if any solution was enough.
        limit: Option<Limit>,
    },
    /// Proven to have no solution.
    #[non_exhaustive]
    Unsolvable {
        /// Why.
        proof: Proof,
    },
    /// A limit came first.
    #[non_exhaustive]
    Unknown {
        /// No solution has a lower first count.
        lower_bound: u64,
        /// What stopped the search.
        limit: Limit,
    },
}

impl Outcome {
    /// `optimal`, `solved`, `unsolvable` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self.answer {
            Answer::Optimal { .. } => "optimal",
            Answer::Solved { .. } => "solved",
            Answer::Unsolvable { .. } => "unsolvable",
            Answer::Unknown { .. } => "unknown",
        }
    }

    /// The best solution found.
    pub fn solution(&self) -> Option<&Solution> {
        match &self.answer {
            Answer::Optimal { solution, .. } | Answer::Solved { solution, .. } => Some(solution),
            Answer::Unsolvable { .. } | Answer::Unknown { .. } => None,
        }
    }

    /// The proven bound on the objective's first count, unless the level is unsolvable or
    /// [`Self::reason`] reports an internal error.
    pub fn lower_bound(&self) -> Option<u64> {
        match self.answer {
            _ if self.contradiction => None,
            Answer::Optimal { lower_bound, .. }
            | Answer::Solved { lower_bound, .. }
            | Answer::Unknown { lower_bound, .. } => Some(lower_bound),
            Answer::Unsolvable { .. } => None,
        }
    }

    /// The limit that cut the run short, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self.answer {
            Answer::Solved { limit, .. } => limit,
            Answer::Unknown { limit, .. } => Some(limit),
            Answer::Optimal { .. } | Answer::Unsolvable { .. } => None,
        }
    }

    /// What is proven of the first count of the objective that was searched for.
    pub fn count(&self, objective: Objective) -> Count {
        match self.answer {
            Answer::Optimal { lower_bound, .. } => Count::Fewest(lower_bound),
            Answer::Solved { ref solution, lower_bound, .. }
                if objective.first_count(solution) == lower_bound =>
            {
                Count::Fewest(lower_bound)
            }
            Answer::Solved { limit, .. } => Count::Solvable(limit),
            Answer::Unsolvable { .. } => Count::Unsolvable,
            Answer::Unknown { limit, .. } => Count::Unknown(limit),
        }
    }

    /// Why the level is unsolvable, or which limit stopped the search, in words.
    pub fn reason(&self) -> Option<String> {
        match &self.answer {
            Answer::Unsolvable { proof } => Some(proof.to_string()),
            _ if self.contradiction => Some(CONTRADICTION.into()),
            _ => self.limit().map(|limit| limit.to_string()),
        }
    }
}

/// The result of [`Solver::count`](crate::Solver::count).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Count {
    /// The proven minimum of the objective's first count.
    Fewest(u64),
    /// Proven to have no solution.
    Unsolvable,
    /// A solution exists, but the minimum is not proven. The limit is `None` for `any`.
    Solvable(Option<Limit>),
    /// A limit came first.
    Unknown(Limit),
}

/// A search under way, as [`Solver::on_progress`](crate::Solver::on_progress) sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// No solution has a lower first count.
    pub lower_bound: u64,
    /// The best solution so far, replayed.
    pub best: Option<&'a Solution>,
    /// The positions expanded so far.
    pub nodes: u64,
    /// The time taken so far.
    pub elapsed: Duration,
}
