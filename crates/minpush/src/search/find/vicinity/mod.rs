//! Vicinity search (Gouëzel; Meger): the best way through positions that lie close to a solution's.
//!
//! A position's *anchor* is the one on the solution that it differs from in the fewest boxes, its *strays*. Only a
//! few may differ at a time, but they need not stay the same ones, so a change can ripple through the
//! whole solution. A pass goes anchor by anchor and keeps the best few at each, as a beam search does.

mod anchors;
mod pass;
mod shape;
mod weights;

use rand::{Rng, RngCore};
use rand_chacha::ChaCha8Rng;

use pass::Pass;
use shape::Shape;
pub(in crate::search) use weights::Weights;

use crate::Limit;
use crate::board::{Push, Way};
use crate::search::context::Context;
use crate::search::knowledge::Cost;

/// The width of the first pass, in positions.
const FIRST_WIDTH: u32 = 16;

/// A pass that gains less than one part in this many is followed by a wider one.
const GOOD_GAIN: i64 = 50;

/// A series of passes, each along the line that the last one left.
pub(in crate::search) struct Vicinity<'a, const N: usize> {
    context: Context<'a, N>,
    random: ChaCha8Rng,
    weights: Weights,
    /// Of the forward game.
    pub line: Vec<Push>,
    /// The line's weight, and the steps that it walks.
    cost: (i64, u32),
    way: Way,
    width: u32,
    most_nodes: u64,
}

pub(in crate::search) async fn vicinity<const N: usize>(context: Context<'_, N>) -> Result<(), Limit> {
    let (mut search, mut taken) =
        (Vicinity::new(context, Weights::of(context.objective()), FIRST_WIDTH), Cost::INFINITE);
    while let Some(best) = context.incumbent().filter(|best| !best.line.is_empty()) {
        // At the same cost, its own line has wandered further.
        if std::mem::replace(&mut taken, best.cost) != best.cost {
            search.take(best.line.clone())?;
        }
        if search.pass().await? {
            context.offer(search.line.clone())?;
        }
    }
    Ok(())
}

impl<'a, const N: usize> Vicinity<'a, N> {
    pub fn new(context: Context<'a, N>, weights: Weights, width: u32) -> Self {
        Self {
            context,
            random: context.random(),
            weights,
            line: Vec::new(),
            cost: (i64::MAX, 0),
            way: Way::Push,
            width,
            most_nodes: 4 * u64::from(width),
        }
    }

    /// Goes on from this line unless it is worse.
    pub fn take(&mut self, line: Vec<Push>) -> Result<(), Limit> {
        let cost = self.weights.of_line(&self.context.forward().board, &line, self.context.budget)?;
        if cost.0 <= self.cost.0 {
            (self.line, self.cost) = (line, cost);
        }
        Ok(())
    }

    /// Tells whether it gained. Passes take turns from the two ends, and grow wider as they gain less.
    pub async fn pass(&mut self) -> Result<bool, Limit> {
        let (context, before) = (self.context.with_seed(self.random.next_u64()), self.cost.0);
        let width = self.random.random_range(self.width / 2..=self.width * 3 / 2);
        let shape = Shape::draw(self.weights, (self.line.len(), self.cost.1), width, &mut self.random);
        let nodes = context.budget.nodes();
        if let Some(line) = Pass::new(context, self.way, &self.line, (shape, self.most_nodes))?.run().await? {
            self.take(line)?;
        }
        self.most_nodes = self.most_nodes.max(context.budget.nodes() - nodes);
        if before - self.cost.0 <= before / GOOD_GAIN {
            // Ever less so, as many passes gain more than a few very wide ones.
            self.width += self.width.div_ceil(4 + self.width.isqrt());
        }
        if !context.forward().board.has_spare_goals() {
            self.way = self.way.opposite();
        }
        Ok(self.cost.0 < before)
    }
}
