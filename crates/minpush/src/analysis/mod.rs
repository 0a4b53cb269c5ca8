//! What a designer asks about a level.
//!
//! The counts come from the solver. The rest comes from a plain search of this module's own, which
//! keeps every best solution, and whose work does not change when the solver is tuned.

mod best;
mod difficulty;
mod floor;
mod matching;
mod meeting;
mod mover;
mod needed;
mod parting;
mod positions;
#[cfg(test)]
mod tests;

use web_time::Instant;

pub(crate) use difficulty::rate;
pub use parting::Parting;

use best::BestSolutions;
use floor::Floor;
use meeting::Meeting;

use crate::board::Layout;
use crate::budget::Budget;
use crate::{
    Algorithm, Answer, Cell, Error, ErrorKind, Level, Limit, Objective, Outcome, Solution, Solver, Tile,
};

/// The result of [`Solver::analyze`]. What a limit left unproven is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The search for the fewest pushes: its status, its bound, or why there is no solution.
    pub outcome: Outcome,
    /// The fewest pushes.
    pub pushes: Option<u64>,
    /// The fewest moves, which may take more than the fewest pushes.
    pub moves: Option<u64>,
    /// The best solution found by pushes, then moves. [`Solution::metrics`] has its five counts.
    pub solution: Option<Solution>,
    /// [`Level::difficulty`], unless the level is unsolvable.
    pub difficulty: Option<u32>,
    /// How many distinct sequences of the fewest pushes solve the level: 0 if none does. It is also
    /// `None` if it does not fit.
    pub optimal_solutions: Option<u128>,
    /// The empty floor cells, within the player's walls, of which any one could be a wall without
    /// changing the fewest pushes. They are in reading order, and `None` for an unsolvable level.
    pub useless_cells: Option<Vec<Cell>>,
    /// Likewise the boxes that start on a goal, and of which any one could be a wall.
    pub useless_boxes: Option<Vec<Cell>>,
    /// The first limit that left something unproven.
    pub limit: Option<Limit>,
}

impl Solver {
    /// Answers a designer's questions about a level. For duplicates, compare [`Level::key`].
    ///
    /// The searches share the time limit, and each has the node limit. The objective and the
    /// algorithm are ignored. The difficulty takes a fixed amount of work, outside the limits.
    ///
    /// ```
    /// use minpush::{Cell, Level, Solver};
    ///
    /// let analysis = Solver::new().analyze(&Level::from_grid(&["S...", ".B..", "..T."])?)?;
    /// assert_eq!((analysis.pushes, analysis.moves), (Some(2), Some(5)));
    /// assert_eq!(analysis.optimal_solutions, Some(2));
    /// assert!(analysis.useless_cells.unwrap().contains(&Cell::new(0, 3)));
    /// # Ok::<(), minpush::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::solve`] for the fewest moves: if the floor is larger than 128x128.
    pub fn analyze(&self, level: &Level) -> Result<Analysis, Error> {
        let started = Instant::now();
        let solver = |objective, parts: u32| {
            let mut solver = self.clone().objective(objective).algorithm(Algorithm::Auto);
            solver.limits.time = self.limits.time.map(|time| time.saturating_sub(started.elapsed()) / parts);
            solver
        };
        // Too large a floor is refused whether or not there is a solution to shorten.
        Layout::new(level)?;
        let mut analysis = Analysis::of(solver(Objective::Pushes, 1).solve(level)?);
        if let Some(pushes) = analysis.pushes {
            analysis.survey(level, pushes, &Budget::new(&solver(Objective::Pushes, 2).limits))?;
            analysis.shorten(level, &solver(Objective::Moves, 2))?;
            // A solution with the fewest moves that also has the fewest pushes is best in every way.
            if analysis.moves != analysis.solution.as_ref().map(Solution::moves) {
                analysis.shorten(level, &solver(Objective::PushesMoves, 1))?;
            }
        }
        if analysis.optimal_solutions != Some(0) {
            analysis.difficulty = level.difficulty();
        }
        Ok(analysis)
    }
}

impl Analysis {
    fn of(outcome: Outcome) -> Self {
        let solution = outcome.solution().cloned();
        Self {
            pushes: solution
                .as_ref()
                .map(Solution::pushes)
                .filter(|_| matches!(outcome.answer, Answer::Optimal { .. })),
            moves: None,
            solution,
            difficulty: None,
            optimal_solutions: matches!(outcome.answer, Answer::Unsolvable { .. }).then_some(0),
            useless_cells: None,
            useless_boxes: None,
            limit: outcome.limit(),
            outcome,
        }
    }

    /// Counts the best solutions, and finds what they can do without.
    fn survey(&mut self, level: &Level, pushes: u64, budget: &Budget<'_>) -> Result<(), Error> {
        let Some(floor) = Floor::new(level) else { return Ok(()) };
        let mut search = || {
            let mut meeting = Meeting::new(&floor, budget)?;
            if meeting.meet(Some(pushes as u32), budget)? != Some(pushes as u32) {
                return Ok(false);
            }
            let best = BestSolutions::new(meeting, budget)?;
            self.optimal_solutions = best.count(budget)?;
            let is_needed = needed::cells(&best, budget)?;
            let useless = |tile| {
                let cells = floor.cells.iter().zip(&is_needed).skip(1);
                let cells = cells.filter(|&(&cell, &is_needed)| !is_needed && level.tile(cell) == tile);
                Some(cells.map(|(&cell, _)| cell).collect())
            };
            (self.useless_cells, self.useless_boxes) = (useless(Tile::Floor), useless(Tile::BoxOnGoal));
            Ok(true)
        };
        match search() {
            Ok(true) => {}
            Ok(false) => {
                let cause = "two searches differ on the fewest pushes; please report this level";
                return Err(Error::new(ErrorKind::Internal, cause));
            }
            Err(limit) => self.limit = self.limit.or(Some(limit)),
        }
        Ok(())
    }

    /// Searches on from the solution, for an objective that counts moves.
    fn shorten(&mut self, level: &Level, solver: &Solver) -> Result<(), Error> {
        let Some(best) = &mut self.solution else { return Ok(()) };
        let outcome = solver.solve_from(level, &Vec::from_iter(best.directions()))?;
        let Some(found) = outcome.solution() else { return Ok(()) };
        if solver.objective.counts_moves_first() {
            self.moves = outcome.lower_bound().filter(|&bound| bound == found.moves());
        }
        if (found.pushes(), found.moves()) < (best.pushes(), best.moves()) {
            best.clone_from(found);
        }
        self.limit = self.limit.or(outcome.limit());
        Ok(())
    }
}
