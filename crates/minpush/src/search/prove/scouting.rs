//! A lemma search that also knows the goal rooms, and so finds solutions at the bound that a plain one is slow to.
//!
//! A lemma can say that a room is badly filled only by naming every box, wherever it is. The rooms' tables see that at
//! once. No checker knows them, so this search keeps its lemmas to itself, and never raises the bound.

use rand::RngCore;

use super::lemma_search::{LemmaSearch, Mode, Verdict, suits};
use crate::Limit;
use crate::search::bound::{GoalRooms, rooms, whole_costs};
use crate::search::context::ProofContext;
use crate::search::knowledge::{DEAD, Purpose, Relaxation};
use crate::tuning::setting;

pub(in crate::search) async fn scouting<const N: usize>(context: ProofContext<'_, N>) -> Result<(), Limit> {
    let (board, budget) = (&context.forward().board, context.budget);
    let rooms = if suits(*context) { rooms(board) } else { Vec::new() };
    if rooms.is_empty() {
        return Ok(());
    }
    let Some(costs) = whole_costs(board, budget)? else { return Ok(()) };
    let rooms = GoalRooms::new(board, &costs, &rooms, budget).await?;
    let base = costs.base(board.boxes, board.player);
    let units = |pushes: u32| ((i64::from(pushes) - base) / 2).clamp(0, DEAD.into()) as u32;
    // No certificate holds these lemmas, so they may be forgotten even while one is wanted.
    let relaxation = Relaxation::unchecked(board, costs, Purpose::Search);
    let (mut search, mut slack) =
        (LemmaSearch::new(context, relaxation, context.random().next_u64() | 1)?, 0);
    search.consult(rooms);
    // An early push can be bad and yet slow to refute, so it starts over, with nodes in the ratios 1, 2, 1, 4.
    for tries in 1u64.. {
        slack = units(context.lower().first).max(slack);
        if slack >= units(context.upper().first) {
            break;
        }
        let nodes = setting("scout-nodes", 1000) << tries.trailing_zeros();
        search.begin(&board.start(), slack, Mode::Real, nodes)?;
        if let Verdict::Refuted(sum) = search.finish().await? {
            slack = sum.cost;
        }
        budget.pause().await;
    }
    Ok(())
}
