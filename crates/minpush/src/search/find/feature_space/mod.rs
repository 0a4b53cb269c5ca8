//! Feature-space search, for any solution (Shoham and Schaeffer 2020).
//!
//! A move takes one box any distance. Positions fall into *classes* by their features, and the classes
//! take turns, so progress in any feature gets attention. Within a class, moves that advisors chose come first.

mod classes;
mod plan;
mod planner;
mod score;
mod style;
mod survey;
mod tree;

pub(in crate::search) use style::Style;

use plan::Plan;
use planner::Planner;
use style::Planning;
use tree::Tree;

use crate::Limit;
use crate::board::{Board, Way};
use crate::search::context::Context;
use crate::search::knowledge::Lead;
use crate::search::tables::best_first::Flow;

/// The planner's work before the search starts on an unfinished plan.
const FIRST_PLAN: u64 = 2_000_000;

/// The best position becomes a lead once it has stood for this many more.
const SETTLED: usize = 20;

pub(in crate::search) async fn search<const N: usize>(
    context: Context<'_, N>,
    style: Style,
) -> Result<(), Limit> {
    let board = &context.forward().board;
    // A step cannot be cut short, so a long one is paid for first, and quick searches go before it.
    for _ in 0..(board.boxes.len() as usize * Board::<N>::FLOOD * board.cells) >> 16 {
        context.budget.idle().await;
    }
    match style.planning.filter(|_| !board.has_spare_goals()) {
        Some(planning) => planned(context, planning, style).await,
        None => two_ended(context, style).await,
    }
}

/// One way, by a packing plan. The planner has half the time until its plan is complete.
async fn planned<const N: usize>(
    context: Context<'_, N>,
    planning: Planning,
    style: Style,
) -> Result<(), Limit> {
    let (budget, mut work, mut posted) = (context.budget, FIRST_PLAN, None);
    let mut planner = Planner::new(context.problem(planning.way.opposite())?, planning, budget)?;
    let (mut left_out, mut search) = (u32::MAX, None);
    loop {
        let is_complete = budget.within(work, planner.run()).await.transpose()?.is_some();
        if planner.left_out() < left_out {
            (left_out, search) =
                (planner.left_out(), Some(Tree::new(context, planning.way, planner.plan(), style)?));
        }
        let Some(tree) = &mut search else { return Ok(()) };
        let grow = async {
            while let Flow::More = tree.grow(None)? {
                let best =
                    tree.best().filter(|&id| Some(id) != posted && id as usize + SETTLED < tree.table.len());
                if let Some(id) = best.filter(|_| planning.way == Way::Push) {
                    context.leads().set(Lead::Packed, tree.line(id, None)?);
                    posted = best;
                }
                budget.pause().await;
            }
            Ok(())
        };
        if let Some(result) = budget.within(if is_complete { u64::MAX } else { work }, grow).await {
            return result;
        }
        work *= 2;
    }
}

/// From both ends, with no plan, until one side arrives or the two meet. With spare goals there is one end.
async fn two_ended<const N: usize>(context: Context<'_, N>, style: Style) -> Result<(), Limit> {
    let tree = |way| Tree::new(context, way, Plan::unordered(&context.problem(way)?.board), style);
    let (mut forward, is_one_ended) = (tree(Way::Push)?, context.forward().board.has_spare_goals());
    let (mut backward, mut worked) = ((!is_one_ended).then(|| tree(Way::Pull)).transpose()?, [0; 2]);
    loop {
        let (before, side) = (context.budget.spent(), usize::from(worked[1] < worked[0]));
        let flow = match &mut backward {
            Some(backward) if side == 1 => backward.grow(Some(&mut forward))?,
            backward => forward.grow(backward.as_mut())?,
        };
        let Flow::More = flow else { return Ok(()) };
        worked[side] += context.budget.spent() - before;
        context.budget.pause().await;
    }
}
