//! How far boxes are from the cells where they are wanted.

use crate::Limit;
use crate::board::{Bits, Board, CellId, each_direction, movers};
use crate::budget::Budget;
use crate::memory::Stash;

/// Longer hauls count as this, and so do those that cannot be made.
const LONGEST: u8 = 40;

pub(super) struct Hauls {
    cells: usize,
    /// The fewest pushes from each cell to each other, were the box alone and the player anywhere.
    pushes: Stash<u8>,
}

impl Hauls {
    pub fn new<const N: usize>(board: &Board<N>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mut pushes = Stash::filled(LONGEST, board.cells * board.cells, budget)?;
        for from in board.live {
            let row = &mut pushes[usize::from(from) * board.cells..];
            let (mut unseen, mut wave, mut distance) = (board.live, Bits::one(from), 0);
            while distance < LONGEST && !wave.is_empty() {
                budget.work(N)?;
                wave.into_iter().for_each(|to| row[usize::from(to)] = distance);
                unseen -= wave;
                let moved = |way| board.shift(wave & board.shift(board.floor, way), way);
                (wave, distance) = (movers(each_direction(moved)) & unseen, distance + 1);
            }
        }
        Ok(Self { cells: board.cells, pushes })
    }

    #[inline]
    pub fn between(&self, from: CellId, to: CellId) -> u32 {
        self.pushes[usize::from(from) * self.cells + usize::from(to)].into()
    }

    /// Roughly the pushes that take boxes to as many cells: each takes the nearest that is left.
    pub fn total(&self, boxes: &[CellId], mut wanted: Vec<CellId>, budget: &Budget<'_>) -> u32 {
        budget.charge(4 + boxes.len().pow(2) / 16);
        let haul = |&from: &CellId| {
            let distances = wanted.iter().zip(0..).map(|(&to, index)| self.between(from, to) << 16 | index);
            let nearest = distances.min()?;
            wanted.swap_remove(usize::from(nearest as u16));
            Some(nearest >> 16)
        };
        boxes.iter().filter_map(haul).sum()
    }
}
