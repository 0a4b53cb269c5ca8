//! Boxes that hold one another in place. Sound for every objective.

use crate::ablation::uses;
use crate::board::{Bits, Board};

/// The boxes that no solution can ever move: the largest set in which each is held by walls, dead
/// cells and the others. If one is off its goal, the position is lost.
#[inline]
pub(crate) fn frozen<const N: usize>(board: &Board<N>, mut boxes: Bits<N>) -> Bits<N> {
    if !uses("freeze") {
        return Bits::EMPTY;
    }
    loop {
        let [up, right, down, left] = board.pushes(boxes, board.floor - boxes);
        let loose = up | right | down | left;
        boxes -= loose;
        if loose.is_empty() || boxes.is_empty() {
            return boxes;
        }
    }
}
