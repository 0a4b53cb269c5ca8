//! Breaks a solution's ties as players rank games, by counted work.

use super::{Objective, Outcome, Solver};
use crate::board::Layout;
use crate::budget::{Budget, Limits, work_in};
use crate::search::{Finding, Tidying};
use crate::tuning::uses;
use crate::{Direction, Error, Game, Level, Limit, Metric};

/// Only `improve` tidies a solution with no more pushes than this. Such levels are solved by the thousand, each in
/// less time than a pass takes.
const SHORT: u64 = 40;

/// The work for each pair of pushes, and in all: about a fifth of a second.
const PAIR_WORK: u64 = 600;
const MOST_WORK: u64 = 10 << 20;

/// The passes in a row without a gain that end the tidying of five boxes or more, and [`Solver::improve_first`].
const PATIENCE: u64 = 10;
const LONG_PATIENCE: u64 = 200;

impl Solver {
    /// Looks for a solution with less of one metric than `moves` have, and then ranks as the objective does. It proves
    /// nothing, runs on one thread, and ends at a limit or when it has long found nothing.
    ///
    /// ```
    /// use minpush::format::{Actions, Rules};
    ///
    /// let level = minpush::Level::from_grid(&["S....", ".B...", ".....", "...T."])?;
    /// let zigzag = Actions::Lurd.read("dRurDldRurD")?.verify(&level, Rules::Strict).played;
    /// let moves = Vec::from_iter(zigzag.directions());
    /// let outcome = minpush::Solver::new().improve_first(&level, &moves, minpush::Metric::BoxLines)?;
    /// assert_eq!(outcome.solution().unwrap().metrics().box_lines, 2);
    /// # Ok::<(), minpush::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the moves do not solve the level, or it is too large for the search.
    pub fn improve_first(&self, level: &Level, moves: &[Direction], first: Metric) -> Result<Outcome, Error> {
        super::replay(level, moves)?;
        Layout::new(level)?;
        let (mut order, budget, mut best) =
            (self.objective.order(), Budget::new(&self.limits), moves.to_vec());
        order.sort_by_key(|&metric| metric != first);
        let tidying = Tidying { order, seed: self.seed, work: u64::MAX, patience: LONG_PATIENCE };
        let limit = keep_best(&tidying, level, &mut best, &budget).err();
        super::verdict::outcome(
            level,
            self.objective,
            Finding { best: Some(best), limit, ..Finding::default() },
            &budget,
        )
    }

    /// This comes after the search and its limits, and takes at most a tenth of the time limit.
    #[inline]
    pub(super) fn tidied(&self, level: &Level, mut moves: Vec<Direction>) -> Vec<Direction> {
        let least = if self.improves { 0 } else { SHORT };
        if self.objective == Objective::Any
            || self.only_counts
            || moves.len() as u64 <= least
            || !uses("tidy")
        {
            return moves;
        }
        let pushes = Game::replay(level, &moves).map_or(0, |solution| solution.pushes());
        if pushes > least {
            let work = PAIR_WORK.saturating_mul(pushes.max(SHORT).pow(2)).min(MOST_WORK);
            let work = self.limits.time.map_or(work, |time| work.min(work_in(time) / 10));
            let limits = Limits { time: None, nodes: None, ..self.limits.clone() };
            let tidying = Tidying {
                order: self.objective.order(),
                seed: self.seed,
                work,
                patience: PATIENCE.min(2 * level.boxes().len() as u64),
            };
            // A limit only ends it sooner.
            let _ = keep_best(&tidying, level, &mut moves, &Budget::new(&limits));
        }
        moves
    }
}

fn keep_best(
    tidying: &Tidying,
    level: &Level,
    moves: &mut Vec<Direction>,
    budget: &Budget<'_>,
) -> Result<(), Limit> {
    let rank = |moves: &[Direction]| {
        let metrics = Game::replay(level, moves)?.metrics();
        Some(tidying.order.map(|metric| metrics.get(metric)))
    };
    let mut found = moves.clone();
    let result = tidying.run(level, &mut found, budget);
    // Moves that fail their replay are kept too, so that the verdict reports them.
    if rank(&found) < rank(moves) {
        *moves = found;
    }
    result
}
