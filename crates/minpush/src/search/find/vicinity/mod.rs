//! Vicinity search (Gouëzel; Meger): the best way through positions that lie close to a solution's.
//!
//! A position's *anchor* is the one on the solution that it differs from in the fewest boxes. Only a
//! few may differ at a time, but they need not stay the same ones, so a change can ripple through the
//! whole solution. A pass goes anchor by anchor and keeps the best few at each, as a beam search does.

mod pass;

use rand::RngCore;

use pass::Pass;

use crate::Limit;
use crate::search::context::Context;
use crate::search::knowledge::Cost;
use crate::search::tables::Table;

/// The width of the first pass, and what each pass without a gain adds to it.
const FIRST_WIDTH: u32 = 8;
const WIDENING: u32 = 3;

pub(in crate::search) async fn vicinity<const N: usize>(context: Context<'_, N>) -> Result<(), Limit> {
    // The last pass's solution may differ from the incumbent, at the same cost.
    let (board, mut random, mut line, mut cost) =
        (&context.forward().board, context.random(), Vec::new(), Cost::INFINITE);
    let mut failures = 0;
    while let Some(best) = context.incumbent() {
        if best.cost < cost {
            (line, cost) = (best.line.clone(), best.cost);
        }
        let mut pass =
            Pass::new(context.with_seed(random.next_u64()), &line, cost, FIRST_WIDTH + WIDENING * failures)?;
        let mut table = Table::new(board);
        table.search(&mut pass, context.budget).await?;
        let solved = pass.solved.filter(|solved| solved.0 <= cost);
        failures = if solved.is_some_and(|solved| solved.0 < cost) { failures * 3 / 4 } else { failures + 1 };
        if let Some((better, id)) = solved {
            (line, cost) = (table.line(board, id), better);
            context.offer(line.clone())?;
        }
        context.budget.pause().await;
    }
    Ok(())
}
