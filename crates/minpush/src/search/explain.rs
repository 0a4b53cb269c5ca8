//! The reasons for which a level is lost before its first move.

use super::Game;
use crate::board::{Bits, FAR, Layout, Position};
use crate::bound::PushBound;
use crate::budget::Budget;
use crate::{Cause, Limit, Proof, deadlock};

/// A lower bound on the pushes from the start, or why there is no solution.
pub(super) fn first_bound<const N: usize>(
    layout: &Layout,
    Game { board, distances, .. }: &Game<N>,
    budget: &Budget<'_>,
) -> Result<Result<u32, Proof>, Limit> {
    let proof =
        |cause, cells: Bits<N>| Ok(Err(Proof::new(cause, cells.into_iter().map(|cell| layout.cell(cell)))));
    let stranded =
        |&cell: &_| distances.row(distances.sides.slot(cell, board.player)).iter().all(|&far| far == FAR);
    let dead: Bits<N> = board.boxes.into_iter().filter(stranded).collect();
    if !dead.is_empty() {
        return proof(Cause::DeadCell, dead);
    }
    let frozen = deadlock::frozen(board, board.boxes);
    if !frozen.within(board.goals) {
        return proof(Cause::Frozen, (frozen - board.goals).flood(frozen, board.stride));
    }
    let mut bound = PushBound::new(board, distances);
    match bound.of(&Position { boxes: board.boxes, player: board.player }, frozen, budget)? {
        Some(pushes) => Ok(Ok(pushes)),
        None => proof(Cause::GoalOutOfReach, bound.short_goals()),
    }
}
