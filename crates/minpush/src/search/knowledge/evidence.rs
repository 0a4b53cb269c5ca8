//! What a bound rests on, kept while a run must certify it.

use std::sync::{Arc, Mutex};

use super::{Cost, Partition, Potential, locked};
use crate::Limit;
use crate::board::{CellId, Position, Way};
use crate::budget::Budget;
use crate::memory::Stash;

pub(in crate::search) enum Evidence<const N: usize> {
    Lemmas(Arc<Partition<N>>),
    /// From both ends, also the least key that waited at each. It is infinite if none did.
    Positions(Arc<ClosedList>, Option<[Cost; 2]>),
}

/// The positions that A* has expanded. It outlives the search.
pub(in crate::search) struct ClosedList {
    /// Those of its slope bound.
    pub heights: Option<Vec<i32>>,
    pub potential: Option<Arc<Potential>>,
    /// Forward, then backward.
    entries: [Mutex<Entries>; 2],
}

/// Each position's g and key; and its player's cell, then its boxes'.
type Entries = (Stash<[Cost; 2]>, Stash<CellId>);

impl ClosedList {
    pub fn new(heights: Option<Vec<i32>>, potential: Option<Arc<Potential>>) -> Self {
        Self { heights, potential, entries: Default::default() }
    }

    pub fn add<const N: usize>(
        &self,
        (way, position): (Way, &Position<N>),
        g: Cost,
        key: Cost,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let (costs, cells) = &mut *locked(&self.entries[way as usize]);
        let (pieces, width) =
            ([position.player].into_iter().chain(position.boxes), 1 + position.boxes.len() as usize);
        // An earlier call may have found room for its cells, and none for its costs.
        cells.grow((costs.len() + 1) * width - cells.len(), budget)?;
        cells[costs.len() * width..].iter_mut().zip(pieces).for_each(|(cell, piece)| *cell = piece);
        costs.push([g, key], budget).map(drop)
    }

    /// Visits the g and the cells of each position of one end with a key below this.
    pub fn below(
        &self,
        (way, bound): (Way, Cost),
        boxes: usize,
        mut visit: impl FnMut(Cost, &[CellId]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let (costs, cells) = &*locked(&self.entries[way as usize]);
        costs
            .iter()
            .zip(cells.chunks(1 + boxes))
            .filter(|([_, key], _)| *key < bound)
            .try_for_each(|(&[g, _], cells)| visit(g, cells))
    }
}
