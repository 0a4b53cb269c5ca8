//! Groups of boxes that were proven lost, wherever the other boxes are. Sound for every objective.

use crate::board::{Bits, Position, Spot};

/// The most patterns kept on one cell, which bounds the cost of a look-up.
const PER_CELL: usize = 256;

struct Pattern<const N: usize> {
    boxes: Bits<N>,
    /// Where the player must be for the group to be lost.
    region: Bits<N>,
}

#[derive(Default)]
pub(super) struct Patterns<const N: usize> {
    /// By cell, the patterns with a box there.
    by_cell: Vec<Vec<Pattern<N>>>,
}

impl<const N: usize> Patterns<N> {
    /// Returns the bytes added.
    pub fn learn(&mut self, boxes: Bits<N>, region: Bits<N>) -> usize {
        for cell in boxes.into_iter().map(usize::from) {
            self.by_cell.resize_with(self.by_cell.len().max(cell + 1), Vec::new);
            let patterns = &mut self.by_cell[cell];
            if patterns.len() == PER_CELL {
                patterns.pop();
            }
            patterns.insert(patterns.len() / 2, Pattern { boxes, region });
        }
        2 * boxes.len() as usize * size_of::<Pattern<N>>()
    }

    /// Whether a pattern with a box on `moved` is in the position, and how many were tried.
    #[inline]
    pub fn find(&mut self, position: &Position<N>, moved: Spot) -> (bool, usize) {
        let Some(patterns) = self.by_cell.get_mut(usize::from(moved)) else { return (false, 0) };
        let holds = |pattern: &Pattern<N>| {
            pattern.boxes.within(position.boxes) && pattern.region.has(position.player)
        };
        match patterns.iter().position(holds) {
            Some(index) => {
                // Useful patterns drift to the front, and away from eviction.
                patterns.swap(index, index / 2);
                (true, index)
            }
            None => (false, patterns.len()),
        }
    }
}
