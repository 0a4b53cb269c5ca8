//! What one end remembers from probe to probe.

use crate::board::{Bits, Board};
use crate::search::tables::Id;

#[derive(Default)]
pub(super) struct Trail {
    pub d_node: Id,
    pub earlier: Vec<Id>,
    /// The positions counted, and by cell those with a box there. Each probe halves the older counts.
    counted: u16,
    filled: Vec<u16>,
}

impl Trail {
    pub fn follow<const N: usize>(
        &mut self,
        d_node: Id,
        sample: impl Iterator<Item = Bits<N>>,
        cells: usize,
    ) {
        self.d_node = d_node;
        self.earlier.push(d_node);
        self.filled.resize(cells, 0);
        self.filled.iter_mut().chain([&mut self.counted]).for_each(|count| *count /= 2);
        for boxes in sample {
            self.counted += 1;
            boxes.into_iter().for_each(|cell| self.filled[usize::from(cell)] += 1);
        }
    }

    /// By cell, what a box there costs the other end: the logarithm of the odds against one here. What
    /// this end has not been able to fill or to empty, the other must.
    pub fn field<const N: usize>(&self, board: &Board<N>, per_odds: u32) -> Vec<i32> {
        let log = |count: u16| (u64::from(count) + 1).pow(4).ilog2() as i32;
        let filled = (0..board.cells).map(|cell| self.filled.get(cell).copied().unwrap_or(0));
        filled.map(|filled| (log(self.counted - filled) - log(filled)) * per_odds as i32 / 12).collect()
    }
}
