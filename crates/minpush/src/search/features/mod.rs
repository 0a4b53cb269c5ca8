//! Feature-space search, for any solution (Shoham and Schaeffer 2020).
//!
//! A move takes one box any distance. Positions fall into niches by their features, and the niches
//! take turns, so progress in any feature gets attention. Within a niche, moves that advisors chose
//! come first. Nothing here supports a proof.

mod hotspots;
mod niches;
mod plan;
mod score;
mod tree;

pub(super) use plan::Exit;

use plan::{Plan, Planner};
use tree::{Growth, Tree};

use super::{Engine, Flow, Run, knob};
use crate::Limit;

/// Searches forward, by a packing plan.
pub(super) struct Packer<'a, const N: usize> {
    run: Run<'a, N>,
    planner: Option<Planner<'a, N>>,
    /// The work that the planner may still use.
    planning: u64,
    tree: Option<Tree<'a, N>>,
    style: u32,
}

impl<'a, const N: usize> Packer<'a, N> {
    pub fn new(run: Run<'a, N>, exit: Exit, layered: bool, style: u32) -> Result<Self, Limit> {
        let planner = Planner::new(run.backward()?, exit, layered, run.budget)?;
        Ok(Self { run, planner: Some(planner), planning: knob("PLAN", 10) as u64 * 1_000_000, tree: None, style })
    }
}

impl<const N: usize> Engine for Packer<'_, N> {
    fn step(&mut self) -> Result<Flow, Limit> {
        let run = self.run;
        if let Some(planner) = &mut self.planner {
            let before = run.budget.spent();
            let flow = planner.step()?;
            self.planning = self.planning.saturating_sub(run.budget.spent() - before);
            if flow == Flow::Done || self.planning == 0 {
                self.tree = Some(Tree::new(run, run.forward, planner.plan(), self.style)?);
                self.planner = None;
            }
        }
        let Some(tree) = &mut self.tree else { return Ok(Flow::More) };
        match tree.grow(None)? {
            Growth::Grew => return Ok(Flow::More),
            Growth::Arrived(id, haul, _) => {
                run.ledger.offer(&run.forward.board, tree.line(id, Some(haul))?);
                return Ok(Flow::More);
            }
            Growth::Exhausted => {}
        }
        Ok(Flow::Done)
    }
}

/// Searches from both ends, with no plan, until one side arrives or the two meet.
pub(super) struct Pincer<'a, const N: usize> {
    run: Run<'a, N>,
    forward: Tree<'a, N>,
    backward: Tree<'a, N>,
    /// The forward tree's work less the backward tree's.
    lead: i64,
}

impl<'a, const N: usize> Pincer<'a, N> {
    pub fn new(run: Run<'a, N>, style: u32) -> Result<Self, Limit> {
        let tree = |game: &'a super::Game<N>| Tree::new(run, game, Plan::unordered(&game.board), style);
        Ok(Self { run, forward: tree(run.forward)?, backward: tree(run.backward()?)?, lead: 0 })
    }
}

impl<const N: usize> Engine for Pincer<'_, N> {
    fn step(&mut self) -> Result<Flow, Limit> {
        let (run, is_forward) = (self.run, self.lead <= 0);
        let (own, other) = if is_forward { (&mut self.forward, &mut self.backward) } else { (&mut self.backward, &mut self.forward) };
        let before = run.budget.spent();
        let growth = own.grow(Some(&other.store))?;
        self.lead += (run.budget.spent() - before) as i64 * if is_forward { 1 } else { -1 };
        match growth {
            Growth::Grew => return Ok(Flow::More),
            Growth::Arrived(id, haul, met) => {
                let mut halves = [own.line(id, Some(haul))?, met.map_or(Ok(Vec::new()), |met| other.line(met, None))?];
                halves.rotate_left(usize::from(!is_forward));
                run.ledger.offer(&run.forward.board, halves.concat());
            }
            Growth::Exhausted => {}
        }
        Ok(Flow::Done)
    }
}
