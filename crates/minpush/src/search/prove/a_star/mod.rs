//! A* (Hart, Nilsson and Raphael 1968), from one end or from both, for every objective. A step is a push, after a
//! shortest walk where moves count.
//!
//! From both ends it is BAE* (Sadhukhan 2013; Sewell and Jacobson 2021). Each side adds to a position's f the amount by
//! which its g exceeds the other side's bound for it. A solution that the sides have not yet joined then costs at least
//! half the sum of their least keys, so each side covers only half the gap.
//!
//! All workers share the tables and the open lists, and take their steps in batches.

mod open;
mod side;

use std::sync::{Arc, Mutex};

use open::{MOST_STEPS, Open};
use side::Side;

use crate::Limit;
use crate::board::Way;
use crate::search::bound::{Need, heights};
use crate::search::context::ProofContext;
use crate::search::knowledge::{ClosedList, Evidence, locked};
use crate::search::tables::SharedTables;

struct Shared<const N: usize> {
    tables: SharedTables<N>,
    open: Mutex<Open>,
    /// The positions expanded, if the run must certify.
    closed: Option<Arc<ClosedList>>,
}

/// The positions after which the bounds of a search from one end are first made anew, at more expense.
const FIRST_EFFORT: u64 = 32;

/// From the start alone, with bounds that grow with the search. It sets up in a few microseconds, so it is the
/// quickest way to settle an easy level.
pub(in crate::search) async fn forward<const N: usize>(context: ProofContext<'_, N>) -> Result<(), Limit> {
    search(context, &[Way::Push], if context.is_certifying() { u64::MAX } else { 0 }).await.map(drop)
}

/// From both ends, if the level has two.
pub(in crate::search) async fn a_star<const N: usize>(context: ProofContext<'_, N>) -> Result<(), Limit> {
    let is_one_ended = context.forward().board.has_spare_goals();
    while !search(context, &[Way::Push, Way::Pull][..2 - usize::from(is_one_ended)], u64::MAX).await? {}
    Ok(())
}

/// Tells whether it has ended. Otherwise there is a better potential, and it must start over.
async fn search<const N: usize>(
    context: ProofContext<'_, N>,
    ways: &[Way],
    effort: u64,
) -> Result<bool, Limit> {
    let (budget, board) = (context.budget, &context.forward().board);
    let (symmetries, (version, potential)) =
        (Side::pruner(*context, Way::Push)?.symmetries(), context.knowledge().potential().unzip());
    let mut need =
        Need { context: *context, board, symmetries: &symmetries, potential: potential.as_ref(), effort };
    let mut sides =
        ways.iter().map(|&way| Side::new(need, way, ways.len())).collect::<Result<Vec<_>, _>>()?;
    let shared = context.shared(version.unwrap_or(0), || {
        let (tables, mut open) =
            (SharedTables::new([board, sides[ways.len() - 1].board]), Open::new(*context, ways.len()));
        sides.iter().try_for_each(|side| side.begin(&tables, &mut open))?;
        let heights = if context.is_certifying() && potential.is_none() {
            heights(*context, &symmetries)?
        } else {
            None
        };
        let closed = || Arc::new(ClosedList::new(heights.and_then(|it| it.0.clone()), potential.clone()));
        let closed = context.is_certifying().then(closed);
        Ok(Shared { tables, open: Mutex::new(open), closed })
    })?;
    loop {
        let is_waiting = {
            let tables = shared.tables.open(MOST_STEPS * context.workers(), budget)?;
            let mut open = locked(&shared.open);
            let keys = open.least_keys();
            let (bound, taken) = (open.bound(keys), open.take(tables[0].len(), &mut sides));
            drop(open);
            context.raise(bound, || shared.closed.clone().map(|closed| Evidence::Positions(closed, keys)));
            if bound >= context.upper() {
                return Ok(true);
            }
            if let Some(index) = taken {
                sides[index].work_off(&tables, shared.closed.as_deref())?;
                locked(&shared.open).give(index, &mut sides[index].batch, budget)?;
            }
            if tables[0].len() as u64 / 4 >= need.effort.max(FIRST_EFFORT / 4)
                && context.objective().counts_moves()
            {
                need.effort = tables[0].len() as u64;
                sides[0].renew_bounds(need)?;
            }
            taken.is_none()
        };
        if is_waiting || budget.spent() >= budget.turn_end.get() {
            budget.idle().await;
            if context.knowledge().potential().unzip().0 != version {
                return Ok(false);
            }
        }
    }
}
