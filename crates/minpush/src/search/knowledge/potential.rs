//! A number for each pair of the player's cell and a box's (Pommerening, Helmert and Bonet 2017). A position's *potential*
//! is the sum over its boxes, plus a number for the player alone.
//!
//! No move lowers the potential by more than `scale`, and no end of the game has one above 0. So it bounds the moves
//! that are left, and its fall bounds those made.

use crate::board::{Bits, CellId};
use crate::memory::Stash;

pub(in crate::search) struct Potential {
    pub scale: i64,
    /// By cell: its place among the floor's, where the `live` ones come first.
    pub places: Vec<usize>,
    pub live: usize,
    /// By the player's place, and for pairs then by the box's.
    pub players: Vec<i64>,
    pub pairs: Stash<i32>,
}

impl Potential {
    #[inline]
    pub fn row(&self, player: CellId) -> &[i32] {
        &self.pairs[self.places[usize::from(player)] * self.live..][..self.live]
    }

    /// There is none if a box is on a dead cell.
    #[inline]
    pub fn of<const N: usize>(&self, boxes: Bits<N>, player: CellId) -> Option<i64> {
        let (row, alone) = (self.row(player), self.players[self.places[usize::from(player)]]);
        boxes
            .into_iter()
            .try_fold(alone, |sum, cell| Some(sum + i64::from(*row.get(self.places[usize::from(cell)])?)))
    }

    /// The moves that it takes to fall this far.
    #[inline]
    pub fn moves(&self, fall: i64) -> u32 {
        fall.max(0).unsigned_abs().div_ceil(self.scale.unsigned_abs()).min(1 << 24) as u32
    }
}
