//! Joins the first pushes of a solution to its last, by solving the gap as a level of its own. There,
//! frozen boxes are walls, and distances and plans fit what is left to do.

use std::sync::Arc;

use super::bidirectional;
use super::feature_space::{self, Style};
use crate::Limit;
use crate::board::{Bits, Push};
use crate::budget::Maybe;
use crate::search::bound::Matching;
use crate::search::context::{Context, Subproblem};
use crate::search::knowledge::Lead;

/// An attempt's work, for each pair of boxes and each unit of effort.
const WORK: u64 = 500;

pub(super) struct Gap<'a, const N: usize> {
    /// Pushes from the start, and pushes that finish the level.
    pub head: &'a [Push],
    pub tail: &'a [Push],
    /// The boxes before the tail.
    pub target: Bits<N>,
}

#[derive(Clone, Copy)]
pub(super) enum Finder {
    Bidirectional { seed: u64 },
    FeatureSpace(Style),
}

pub(super) enum Attempt {
    /// The whole solution.
    Solved(Vec<Push>),
    /// The pushes after the head that packed most, if any did.
    Failed(Arc<[Push]>),
}

impl<const N: usize> Gap<'_, N> {
    pub async fn close(&self, run: Context<'_, N>, finder: Finder, effort: u64) -> Result<Attempt, Limit> {
        let Some(subproblem) = self.subproblem(run)? else { return Ok(Attempt::Failed(Arc::default())) };
        let (context, budget) = (subproblem.context(run.budget), run.budget);
        let work = WORK * effort * u64::from(context.forward().board.boxes.len()).clamp(10, 50).pow(2);
        let search = async {
            match finder {
                Finder::Bidirectional { seed } => bidirectional(context.with_seed(seed)).await,
                Finder::FeatureSpace(style) => feature_space::search(context, style).await,
            }
        };
        budget.within(work, search).await.transpose()?;
        Ok(match context.incumbent() {
            Some(middle) => Attempt::Solved([self.head, &middle.line, self.tail].concat()),
            None => Attempt::Failed(context.leads().get(Lead::Packed)),
        })
    }

    /// There is none if no box has to move, or if some box plainly cannot get there.
    fn subproblem(&self, run: Context<'_, N>) -> Maybe<Subproblem<N>> {
        let (board, budget) = (&run.forward().board, run.budget);
        budget.work(board.cells + self.head.len() * (1 + N / 8))?;
        let (from, exit) = (board.after_line(self.head), self.tail.first().map(|&push| board.before(push)));
        let floor = Bits::one(from.player).flood(board.floor - board.frozen(from.boxes), board.stride);
        let (boxes, goals) = (from.boxes & floor, self.target & floor);
        if boxes.within(goals)
            || boxes.len() > goals.len()
            || !(from.boxes - floor).within(self.target)
            || exit.is_some_and(|exit| !floor.has(exit))
        {
            return Ok(None);
        }
        let (mut part, distances) = board.part(floor, boxes, goals, from.player, budget)?;
        part.exit = exit;
        let bound = Matching::new(&part, &distances).of(&part.start(), Bits::EMPTY, budget)?;
        Ok(bound.map(|_| Subproblem::new((part, distances))))
    }
}
