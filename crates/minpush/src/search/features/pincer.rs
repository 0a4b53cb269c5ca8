//! Searches from both ends, with no plan, until one side arrives or the two meet.

use super::Style;
use super::plan::Plan;
use super::tree::{Growth, Tree};
use crate::Limit;
use crate::search::{Engine, Flow, Game, Run};

pub(super) struct Pincer<'a, const N: usize> {
    run: Run<'a, N>,
    forward: Tree<'a, N>,
    backward: Tree<'a, N>,
    /// The forward tree's work less the backward tree's.
    lead: i64,
}

impl<'a, const N: usize> Pincer<'a, N> {
    pub fn new(run: Run<'a, N>, style: Style) -> Result<Self, Limit> {
        let tree = |game: &'a Game<N>| Tree::new(run, game, Plan::unordered(&game.board), style);
        Ok(Self { run, forward: tree(run.forward)?, backward: tree(run.backward()?)?, lead: 0 })
    }
}

impl<const N: usize> Engine for Pincer<'_, N> {
    fn step(&mut self) -> Result<Flow, Limit> {
        let (run, is_forward) = (self.run, self.lead <= 0);
        let (own, other) = if is_forward {
            (&mut self.forward, &mut self.backward)
        } else {
            (&mut self.backward, &mut self.forward)
        };
        let before = run.budget.spent();
        let growth = own.grow(Some(&other.store))?;
        self.lead += (run.budget.spent() - before) as i64 * if is_forward { 1 } else { -1 };
        match growth {
            Growth::Grew => return Ok(Flow::More),
            Growth::Arrived(id, haul, met) => {
                let mut halves =
                    [own.line(id, Some(haul))?, met.map_or(Ok(Vec::new()), |met| other.line(met, None))?];
                halves.rotate_left(usize::from(!is_forward));
                run.ledger.offer(&run.forward.board, halves.concat());
            }
            Growth::Exhausted => {}
        }
        Ok(Flow::Done)
    }
}
