//! The matching bound for up to four boxes in a room, by trying every assignment.

use crate::board::{CellSet, Room, each_cell};

pub(super) const MAX_BOXES: usize = 4;

/// A box's cell times four, plus the side of it that the player can get to.
pub(super) type Slot = u8;

/// The distance to a goal that the box cannot reach. Four of them add up within a `u16`.
pub(super) const FAR: u16 = 1 << 10;

/// By goal.
pub(super) type Row = [u16; MAX_BOXES];

pub(super) struct Distances {
    rows: [Row; 256],
    /// The cells from which a lone box can reach a goal.
    pub live: CellSet,
    pub boxes: usize,
}

impl Distances {
    /// A breadth-first search back from each goal, for all cells at once.
    pub fn new(room: &Room) -> Self {
        let joined = joined_sides(room);
        let (mut rows, mut live) = ([[FAR; MAX_BOXES]; 256], 0);
        for (index, goal) in each_cell(room.goals).enumerate() {
            let (mut fresh, mut seen, mut distance) = ([1 << goal; 4], [0; 4], 0);
            while fresh != [0; 4] {
                for side in 0..4 {
                    seen[side] |= fresh[side];
                    each_cell(fresh[side]).for_each(|cell| rows[4 * cell + side][index] = distance);
                }
                // A push leaves the player on the side that it was made from.
                let pushed_from = [0, 1, 2, 3].map(|side| room.step(fresh[side], side) & room.exits[side]);
                let reaching =
                    |side: usize| (0..4).fold(0, |cells, to| cells | pushed_from[to] & joined[side][to]);
                fresh = [0, 1, 2, 3].map(|side| reaching(side) & !seen[side]);
                distance += 1;
            }
            live |= seen[0] | seen[1] | seen[2] | seen[3];
        }
        Self { rows, live, boxes: room.goals.count_ones() as usize }
    }

    #[inline]
    pub fn row(&self, slot: Slot) -> Row {
        self.rows[usize::from(slot)]
    }

    /// By box, and by the goal that it takes: the least total distance of the others.
    #[inline]
    pub fn others(&self, slots: [Slot; MAX_BOXES]) -> [Row; MAX_BOXES] {
        // Each box that is not there stands on a goal that is not there.
        let absent = |index| std::array::from_fn(|goal| if goal == index { 0 } else { FAR });
        let rows: [Row; MAX_BOXES] =
            std::array::from_fn(
                |index| if index < self.boxes { self.row(slots[index]) } else { absent(index) },
            );
        let pair = |one: Row, other: Row, [first, second]: [usize; 2]| {
            (one[first] + other[second]).min(one[second] + other[first])
        };
        std::array::from_fn(|index| {
            let (partner, one, other) = (rows[index ^ 1], rows[index & 2 ^ 2], rows[index & 2 ^ 3]);
            std::array::from_fn(|goal| {
                let with = |by: usize, rest: [usize; 2]| {
                    partner[goal ^ by] + pair(one, other, rest.map(|by| goal ^ by))
                };
                with(1, [2, 3]).min(with(2, [1, 3])).min(with(3, [1, 2]))
            })
        })
    }
}

/// The least total of a box's distances and the others'. It is [`FAR`] or more for a deadlock.
#[inline]
pub(super) fn matching(own: Row, others: Row) -> u16 {
    (0..MAX_BOXES).map(|goal| own[goal] + others[goal]).fold(u16::MAX, u16::min)
}

/// By two sides: the cells around a box on which the player can walk from one to the other.
fn joined_sides(room: &Room) -> [[CellSet; 4]; 4] {
    let mut joined = [[0; 4]; 4];
    for cell in each_cell(room.floor).map(|cell| 1 << cell) {
        let sides = [0, 1, 2, 3].map(|side| room.step(cell, side));
        let mut left = sides[0] | sides[1] | sides[2] | sides[3];
        while left != 0 {
            let (mut part, mut grown) = (0, left & left.wrapping_neg());
            while grown != part && left & !grown != 0 {
                (part, grown) = (grown, grown | room.beside(grown) & !cell);
            }
            left &= !grown;
            let within = sides.map(|side| if side & grown != 0 { cell } else { 0 });
            for (joined, own) in joined.iter_mut().zip(within) {
                *joined = std::array::from_fn(|side| joined[side] | own & within[side]);
            }
        }
    }
    joined
}
