//! Work on a finished run's solution: by all five metrics, where the searches know only the objective's counts.

use std::pin::pin;
use std::task::Poll;

use super::context::Subproblem;
use super::find::{Vicinity, Weights};
use crate::board::{Board, Layout, with_words};
use crate::budget::Budget;
use crate::{Direction, Level, Limit, Metric};

/// There is time for few passes, so even the first is wide.
const FIRST_WIDTH: u32 = 40;

/// What to rank by, and when to stop.
pub(crate) struct Tidying {
    pub order: [Metric; 5],
    pub seed: u64,
    pub work: u64,
    /// The passes in a row without a gain that end it.
    pub patience: u64,
}

impl Tidying {
    /// Replaces a solution by the best that it finds before any limit, unless the level is too large.
    pub fn run(&self, level: &Level, moves: &mut Vec<Direction>, budget: &Budget<'_>) -> Result<(), Limit> {
        // Setting up must be a small part of the work.
        let is_cheap = |cells: usize| cells as u64 <= self.work / 4;
        let layout = (!level.is_solved() && is_cheap(8 * level.width() * level.height()))
            .then(|| Layout::new(level).ok());
        match layout.flatten().filter(|layout| is_cheap(layout.floor.len() * layout.goals.len())) {
            Some(layout) => with_words!(layout, tidy(self, &layout, moves, budget)),
            None => Ok(()),
        }
    }
}

#[inline(never)]
fn tidy<const N: usize>(
    tidying: &Tidying,
    layout: &Layout,
    moves: &mut Vec<Direction>,
    budget: &Budget<'_>,
) -> Result<(), Limit> {
    let game = Subproblem::<N>::new(Board::new(layout, budget)?);
    let context = game.context(budget).with_seed(tidying.seed);
    let (board, mut search) =
        (&context.forward().board, Vicinity::new(context, Weights::ranking(&tidying.order), FIRST_WIDTH));
    search.take(board.without_walks(moves.iter().map(|&way| layout.turn(way))))?;
    let passes = async {
        let mut fruitless = 0;
        while fruitless < tidying.patience {
            fruitless = if search.pass().await? { 0 } else { fruitless + 1 };
        }
        Ok(())
    };
    let ended = budget.turn(pin!(passes), tidying.work);
    // What was gained before a limit still needs its walks.
    let walked = board.with_walks(&search.line, &Budget::new(&Default::default()))?;
    *moves = walked.into_iter().map(|way| layout.turn(way)).collect();
    if let Poll::Ready(result) = ended { result } else { Ok(()) }
}
