//! Dominance: the same boxes were reached before, so cheaply that the player could have walked here
//! at no loss.

use super::{Pruner, Rule, RuleId};
use crate::Objective;
use crate::board::{Bits, CellId, Position};
use crate::search::bound::Counts;
use crate::search::knowledge::Cost;

#[derive(Default)]
pub(super) struct Dominance;

impl<const N: usize> Rule<N> for Dominance {
    const NAME: &'static str = "dominance";
    const KEEPS: &'static [Objective] = Objective::ALL;
    const IS_CHECKABLE: bool = true;
}

impl<const N: usize> Pruner<'_, N> {
    /// Whether an earlier visit to the same boxes makes this one needless. Each has its pushes and moves
    /// so far. Where moves do not count, the position's `region` is worked out once it is needed.
    #[inline(always)]
    pub fn is_dominated(
        &self,
        (position, Counts { pushes, moves }): (&Position<N>, Counts),
        (earlier, theirs): (CellId, Counts),
        region: &mut Option<Bits<N>>,
    ) -> bool {
        let (board, objective) = (self.scope.board, self.scope.knowledge.objective);
        if !objective.counts_moves() {
            return theirs.pushes <= pushes
                && (earlier == position.player
                    || region.get_or_insert_with(|| board.region(position)).has(earlier));
        }
        let is_in_time = |walk: u32| {
            Cost::of(objective, theirs.pushes, theirs.moves + walk) <= Cost::of(objective, pushes, moves)
        };
        let mut rings = (0..).take_while(|&walk| is_in_time(walk)).zip(board.rings(position));
        is_in_time(0)
            && (earlier == position.player
                || self.cuts(RuleId::Dominance, || is_in_time(1) && rings.any(|(_, ring)| ring.has(earlier))))
    }
}
