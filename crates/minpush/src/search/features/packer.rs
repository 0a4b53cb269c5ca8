//! Searches one way, by a packing plan.

use super::planner::Planner;
use super::style::{Planning, Style};
use super::tree::{Growth, Tree};
use crate::Limit;
use crate::board::Way;
use crate::search::{Engine, Flow, Game, Run};

/// The planner's work before the search starts on an unfinished plan.
const FIRST_PLAN: u64 = 2_000_000;

pub(super) struct Packer<'a, const N: usize> {
    run: Run<'a, N>,
    game: &'a Game<N>,
    style: Style,
    /// It has half the time until its plan is complete.
    planner: Option<Planner<'a, N>>,
    /// The search, and the boxes that its plan leaves out.
    tree: Option<(Tree<'a, N>, u32)>,
    planned: u64,
    searched: u64,
    /// When the search may next start over on a better plan.
    review: u64,
}

impl<'a, const N: usize> Packer<'a, N> {
    pub fn new(run: Run<'a, N>, planning: Planning, style: Style) -> Result<Self, Limit> {
        let (game, opposite) = match planning.way {
            Way::Push => (run.forward, run.backward()?),
            Way::Pull => (run.backward()?, run.forward),
        };
        let planner = Some(Planner::new(opposite, planning, run.budget)?);
        Ok(Self { run, game, style, planner, tree: None, planned: 0, searched: 0, review: FIRST_PLAN })
    }
}

impl<const N: usize> Engine for Packer<'_, N> {
    fn step(&mut self) -> Result<Flow, Limit> {
        let (run, before) = (self.run, self.run.budget.spent());
        if let Some(planner) =
            self.planner.as_mut().filter(|_| self.tree.is_none() || self.planned < self.searched)
        {
            let done = planner.step()? == Flow::Done;
            self.planned += run.budget.spent() - before;
            if done || self.planned >= self.review {
                self.review = 2 * self.planned;
                if self.tree.as_ref().is_none_or(|(_, left_out)| planner.left_out() < *left_out) {
                    self.tree =
                        Some((Tree::new(run, self.game, planner.plan(), self.style)?, planner.left_out()));
                }
            }
            self.planner.take_if(|_| done);
        } else if let Some((tree, _)) = &mut self.tree {
            match tree.grow(None)? {
                Growth::Grew => {}
                Growth::Arrived(id, haul, _) => {
                    run.ledger.offer(&run.forward.board, tree.line(id, Some(haul))?)
                }
                Growth::Exhausted => return Ok(Flow::Done),
            }
            self.searched += run.budget.spent() - before;
        }
        Ok(Flow::More)
    }
}
