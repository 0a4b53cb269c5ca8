//! The fewest pushes that take a lone box to each goal, given the player's side.

use super::{Bits, Board, Push, Sides, Spot, Way};
use crate::budget::Budget;
use crate::memory::Stash;
use crate::{Direction, Limit};

/// The distance to a goal that the box cannot reach.
pub(crate) const FAR: u16 = u16::MAX;

pub(crate) struct Distances {
    pub sides: Sides,
    goals: usize,
    /// By slot, then by goal in the order of their cells.
    table: Stash<u16>,
}

impl Distances {
    /// Distances on the part of `floor` that holds `player`. Boxes elsewhere cannot move.
    pub fn new<const N: usize>(
        board: &Board<N>,
        floor: Bits<N>,
        player: Spot,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        Self::to_sets(board, floor, player, board.goals.into_iter().map(|goal| [goal]), budget)
    }

    /// The same with one column, for whichever goal is nearest.
    pub fn to_nearest<const N: usize>(
        board: &Board<N>,
        floor: Bits<N>,
        player: Spot,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        Self::to_sets(board, floor, player, [board.goals].into_iter(), budget)
    }

    fn to_sets<const N: usize>(
        board: &Board<N>,
        floor: Bits<N>,
        player: Spot,
        sets: impl Iterator<Item = impl IntoIterator<Item = Spot>> + Clone,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let cells = Vec::from_iter(floor);
        let sides = Sides::new(board.cells, board.stride, &cells, player);
        // By slot: the slots from which a push in each direction leads to it, or 0.
        let mut sources = vec![[0u32; 4]; sides.slots()];
        for &from in cells.iter().filter(|&&cell| sides.connects(cell)) {
            for direction in Direction::ALL {
                let push = Push { from, direction };
                let (to, before, after) = (board.to(push), board.before(push), board.after(push));
                if sides.connects(to) && sides.connects(if board.way == Way::Push { before } else { after }) {
                    sources[sides.slot(to, after)][direction as usize] = sides.slot(from, before) as u32;
                }
            }
        }
        let goals = sets.clone().count();
        let mut table = Stash::filled(FAR, sides.slots() * goals, budget)?;
        let mut queue = vec![0; sides.slots() + 4];
        let mut column = vec![FAR; sides.slots()];
        for (index, set) in sets.enumerate() {
            column.fill(FAR);
            column[0] = 0;
            let (mut next, mut end) = (0, 0);
            for slot in set.into_iter().flat_map(|goal| sides.slots_of(goal)) {
                (column[slot], queue[end]) = (0, slot);
                end += 1;
            }
            while next < end {
                let slot = queue[next];
                next += 1;
                let distance = column[slot];
                table[slot * goals + index] = distance;
                for source in sources[slot].map(|source| source as usize) {
                    // Branch-free: whether a slot is new cannot be predicted.
                    queue[end] = source;
                    end += usize::from(column[source] == FAR);
                    column[source] = column[source].min((distance + 1).min(FAR - 1));
                }
            }
            budget.work(1 + end / 4)?;
        }
        budget.work(4 * cells.len())?;
        Ok(Self { sides, goals, table })
    }

    /// The distance to each goal. Boxes that count as walls share slot 0, and match their goals.
    #[inline]
    pub fn row(&self, slot: usize) -> &[u16] {
        &self.table[slot * self.goals..][..self.goals]
    }

    pub fn bytes(&self) -> usize {
        2 * self.table.len() + 32 * self.sides.slots()
    }

    /// Whether a box on this cell can reach some goal from some side.
    pub fn is_live(&self, cell: Spot) -> bool {
        self.sides.slots_of(cell).any(|slot| self.row(slot).iter().any(|&distance| distance != FAR))
    }
}
