//! The reasons for which a level is lost before its first move.

use crate::board::{Bits, FAR, Layout};
use crate::budget::Budget;
use crate::search::bound::Matching;
use crate::search::problem::Problem;
use crate::{Cause, Limit, Proof};

/// A lower bound on the pushes from the start, or why there is no solution.
pub(in crate::search) fn first_bound<const N: usize>(
    layout: &Layout,
    Problem { board, distances, .. }: &Problem<N>,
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
    let frozen = board.frozen(board.boxes);
    if !frozen.within(board.goals) {
        return proof(Cause::Frozen, (frozen - board.goals).flood(frozen, board.stride));
    }
    let mut bound = Matching::new(board, distances);
    match bound.of(&board.start(), frozen, budget)? {
        Some(pushes) => Ok(Ok(pushes)),
        None if board.has_spare_goals() => proof(Cause::Deadlock, board.boxes),
        None => proof(Cause::GoalOutOfReach, bound.short_goals()),
    }
}
