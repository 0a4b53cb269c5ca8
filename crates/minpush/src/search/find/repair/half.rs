//! A line from one end of the level, and changes to it.

use crate::board::{Bits, Board, CellId, Position, Push, Way};
use crate::budget::Budget;

/// Where a line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tip<const N: usize> {
    pub boxes: Bits<N>,
    pub region: Bits<N>,
}

#[derive(Clone)]
pub(super) struct Half<const N: usize> {
    /// Where the player starts. The backward game has a choice.
    pub player: CellId,
    pub line: Vec<Push>,
    pub tip: Tip<N>,
}

/// A half's first pushes, and others after them.
#[derive(Clone)]
pub(super) struct Draft<const N: usize> {
    player: CellId,
    kept: usize,
    pub added: Vec<Push>,
    pub tip: Tip<N>,
}

impl<const N: usize> Tip<N> {
    /// Plays pushes that are known to be legal.
    fn after(board: &Board<N>, start: Position<N>, line: &[Push]) -> Self {
        let end = line.iter().fold(start, |position, &push| board.play(position.boxes, push));
        Self { boxes: end.boxes, region: board.region(&end) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.boxes == other.boxes && self.region.meets(other.region)
    }
}

impl<const N: usize> Half<N> {
    pub fn new(board: &Board<N>, player: CellId) -> Self {
        Self { player, line: Vec::new(), tip: Tip::after(board, Position { player, ..board.start() }, &[]) }
    }

    pub fn unchanged(&self) -> Draft<N> {
        Draft { player: self.player, kept: self.line.len(), added: Vec::new(), tip: self.tip }
    }

    /// The places in the line of the pushes that begin or end in a zone.
    pub fn visits(&self, board: &Board<N>, zone: &Bits<N>) -> Vec<usize> {
        (0..self.line.len()).filter(|&index| touches(board, zone, self.line[index])).collect()
    }

    /// Keeps the first pushes, and of the rest makes again those outside a zone. It also gives the ones
    /// that it then cannot make.
    pub fn without(
        &self,
        board: &Board<N>,
        zone: &Bits<N>,
        (player, kept): (CellId, usize),
        budget: &Budget<'_>,
    ) -> (Draft<N>, Vec<Push>) {
        let (first, rest) = self.line.split_at(kept);
        let tip = Tip::after(board, Position { player, ..board.start() }, first);
        let mut draft = Draft { player, kept, added: Vec::with_capacity(rest.len()), tip };
        let mut blocked = Vec::new();
        for &push in rest {
            if !touches(board, zone, push) && !draft.try_push(board, push, budget) {
                blocked.push(push);
            }
        }
        budget.charge(self.line.len() * (2 + N) / 12);
        (draft, blocked)
    }

    pub fn adopt(&mut self, draft: Draft<N>) {
        self.line.truncate(draft.kept);
        self.line.extend(draft.added);
        (self.player, self.tip) = (draft.player, draft.tip);
    }
}

impl<const N: usize> Draft<N> {
    /// Adds a push if it is legal, and tells whether it was.
    pub fn try_push(&mut self, board: &Board<N>, push: Push, budget: &Budget<'_>) -> bool {
        let Tip { boxes, region } = &self.tip;
        let has_room = match board.way {
            Way::Push => !boxes.has(board.to(push)),
            Way::Pull => region.has(board.after(push)),
        };
        let is_legal = boxes.has(push.from) && region.has(board.before(push)) && has_room;
        if is_legal {
            budget.charge(1 + Board::<N>::FLOOD);
            let next = board.play(*boxes, push);
            self.tip = Tip { boxes: next.boxes, region: board.region_after(*region, push, &next) };
            self.added.push(push);
        }
        is_legal
    }

    /// Adds pushes that are known to be legal.
    pub fn extend(&mut self, board: &Board<N>, pushes: &[Push], budget: &Budget<'_>) {
        if let Some(&first) = pushes.first() {
            budget.charge(5 + pushes.len() + Board::<N>::FLOOD);
            self.tip =
                Tip::after(board, Position { boxes: self.tip.boxes, player: board.before(first) }, pushes);
            self.added.extend(pushes);
        }
    }
}

#[inline]
fn touches<const N: usize>(board: &Board<N>, zone: &Bits<N>, push: Push) -> bool {
    zone.has(push.from) | zone.has(board.to(push))
}
