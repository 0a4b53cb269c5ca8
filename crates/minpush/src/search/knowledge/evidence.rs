//! What a bound rests on, kept while a run must certify it.

use std::sync::{Arc, Mutex};

use super::{Cost, Partition, Potential, locked};
use crate::Limit;
use crate::board::{CellId, Position};
use crate::budget::Budget;
use crate::memory::Stash;

pub(in crate::search) enum Evidence<const N: usize> {
    Lemmas(Arc<Partition<N>>),
    Positions(Arc<ClosedList>),
}

/// The positions that A* has expanded. It outlives the search.
pub(in crate::search) struct ClosedList {
    /// Those of its slope bound.
    pub heights: Option<Vec<i32>>,
    pub potential: Option<Arc<Potential>>,
    /// Each position's g and f; and its player's cell, then its boxes'.
    entries: Mutex<(Stash<[Cost; 2]>, Stash<CellId>)>,
}

impl ClosedList {
    pub fn new(heights: Option<Vec<i32>>, potential: Option<Arc<Potential>>) -> Self {
        Self { heights, potential, entries: Mutex::default() }
    }

    pub fn add<const N: usize>(
        &self,
        position: &Position<N>,
        g: Cost,
        f: Cost,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let (costs, cells) = &mut *locked(&self.entries);
        let pieces = [position.player].into_iter().chain(position.boxes);
        cells
            .grow(1 + position.boxes.len() as usize, budget)?
            .iter_mut()
            .zip(pieces)
            .for_each(|(cell, piece)| *cell = piece);
        costs.push([g, f], budget).map(drop)
    }

    /// Visits the g and the cells of each position that a bound needs.
    pub fn below(
        &self,
        bound: Cost,
        boxes: usize,
        mut visit: impl FnMut(Cost, &[CellId]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let (costs, cells) = &*locked(&self.entries);
        costs
            .iter()
            .zip(cells.chunks(1 + boxes))
            .filter(|([_, f], _)| *f < bound)
            .try_for_each(|(&[g, _], cells)| visit(g, cells))
    }
}
