//! The bound on moves that a [`Potential`] gives.

use std::sync::Arc;

use super::{Bound, Counts, Made, Need};
use crate::board::{Bits, Board, CellId, Position, Push, Way};
use crate::budget::{Budget, Maybe};
use crate::search::knowledge::Potential;

struct Pairs<'a, const N: usize> {
    board: &'a Board<N>,
    potential: Arc<Potential>,
    /// That of the forward game's start.
    start: i64,
    /// Those of the last position.
    boxes: Bits<N>,
}

pub(super) fn make<'a, const N: usize>(
    Need { context, board, potential, .. }: Need<'a, '_, N>,
) -> Made<'a, N> {
    let Position { boxes, player } = context.forward().board.start();
    let pairs = |it: &Arc<Potential>| {
        Some(Pairs { board, potential: it.clone(), start: it.of(boxes, player)?, boxes })
    };
    Ok(potential.and_then(pairs).map(|pairs| Box::new(pairs) as _))
}

impl<const N: usize> Pairs<'_, N> {
    #[inline]
    fn raise(&self, so_far: Counts, boxes: Bits<N>, player: CellId) -> Option<Counts> {
        let here = self.potential.of(boxes, player)?;
        Some(so_far.with_moves(self.potential.moves(if self.board.way == Way::Push {
            here
        } else {
            self.start - here
        })))
    }
}

impl<const N: usize> Bound<N> for Pairs<'_, N> {
    fn of(&mut self, position: &Position<N>, so_far: Counts, budget: &Budget<'_>) -> Maybe<Counts> {
        // This pays for the position's pushes too.
        budget.charge(2 + (position.boxes.len() as usize).pow(2) / 16);
        self.boxes = position.boxes;
        Ok(self.raise(so_far, position.boxes, position.player))
    }

    fn after(&self, push: Push, so_far: Counts) -> Option<Counts> {
        self.raise(so_far, self.board.play(self.boxes, push).boxes, self.board.after(push))
    }

    fn before(&self, push: Push, so_far: Counts) -> Counts {
        let boxes = self.boxes.without(self.board.to(push)).with(push.from);
        self.raise(so_far, boxes, self.board.before(push)).unwrap_or(so_far)
    }
}
