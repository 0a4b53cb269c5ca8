//! The fewest pushes that take a lone box to each goal, given the player's side.

use std::collections::VecDeque;

use super::{Bits, Board, CellId, Push, Sides, Way};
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
        player: CellId,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        Self::to_sets(board, floor, player, board.goals.into_iter().map(|goal| [goal]), budget)
    }

    /// The same with one column, for whichever goal is nearest.
    pub fn to_nearest<const N: usize>(
        board: &Board<N>,
        floor: Bits<N>,
        player: CellId,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        Self::to_sets(board, floor, player, [board.goals].into_iter(), budget)
    }

    fn to_sets<const N: usize>(
        board: &Board<N>,
        floor: Bits<N>,
        player: CellId,
        sets: impl Iterator<Item = impl IntoIterator<Item = CellId>> + Clone,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let (sides, sources) = graph(board, floor, player, budget)?;
        let mut distances = Self::unreached(sides, sets.clone().count(), budget)?;
        let Self { sides, goals, table } = &mut distances;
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
                table[slot * *goals + index] = distance;
                for source in sources[slot].map(|source| source as usize) {
                    // Branch-free: whether a slot is new cannot be predicted.
                    queue[end] = source;
                    end += usize::from(column[source] == FAR);
                    column[source] = column[source].min((distance + 1).min(FAR - 1));
                }
            }
            budget.work(1 + end / 4)?;
        }
        Ok(distances)
    }

    /// Distances where each push has a weight.
    pub fn weighted<const N: usize>(
        board: &Board<N>,
        (floor, player): (Bits<N>, CellId),
        weight: impl Fn(Push) -> u8,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let distances = Self::signed(board, (floor, player), |push| weight(push).into(), 0, budget)?;
        Ok(distances.expect("no weight is negative"))
    }

    /// The same plus `base`, for weights that may be negative. There are none if a distance would be.
    pub fn signed<const N: usize>(
        board: &Board<N>,
        (floor, player): (Bits<N>, CellId),
        weight: impl Fn(Push) -> i32,
        base: i32,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        let (sides, sources) = graph(board, floor, player, budget)?;
        let mut weights = vec![[0; 4]; sides.slots()];
        for to in floor {
            let weigh = |direction: Direction| {
                let from = board.step(to, direction.opposite());
                if floor.has(from) { weight(Push { from, direction }) } else { 0 }
            };
            weights[sides.slots_of(to)].fill(Direction::ALL.map(weigh));
        }
        let mut distances = Self::unreached(sides, board.goals.len() as usize, budget)?;
        let Self { sides, goals, table } = &mut distances;
        let mut queue = VecDeque::new();
        for (index, goal) in board.goals.into_iter().enumerate() {
            queue.extend(sides.slots_of(goal).map(|slot| (slot, base)));
            while let Some((slot, distance)) = queue.pop_front() {
                // A distance that is cut short is still a bound. One below 0 shows a cycle that gains.
                let (known, distance) = (&mut table[slot * *goals + index], distance.min(i32::from(FAR) - 1));
                if distance < i32::from(*known) {
                    let Ok(narrow) = u16::try_from(distance) else { return Ok(None) };
                    *known = narrow;
                    budget.work(1)?;
                    for (&source, weight) in
                        sources[slot].iter().zip(weights[slot]).filter(|edge| *edge.0 != 0)
                    {
                        let next = (source as usize, distance + weight);
                        if weight > 0 { queue.push_back(next) } else { queue.push_front(next) }
                    }
                }
            }
        }
        Ok(Some(distances))
    }

    fn unreached(sides: Sides, goals: usize, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mut table = Stash::filled(FAR, (sides.slots() + 1) * goals, budget)?;
        table[sides.slots() * goals..].fill(0);
        Ok(Self { sides, goals, table })
    }

    /// The slot for a box that is not there, which takes any goal for nothing.
    pub fn absent(&self) -> usize {
        self.sides.slots()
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
    pub fn is_live(&self, cell: CellId) -> bool {
        self.sides.slots_of(cell).any(|slot| self.row(slot).iter().any(|&distance| distance != FAR))
    }
}

/// The slots, and for each the slots from which a push in each direction leads to it, or 0.
fn graph<const N: usize>(
    board: &Board<N>,
    floor: Bits<N>,
    player: CellId,
    budget: &Budget<'_>,
) -> Result<(Sides, Vec<[u32; 4]>), Limit> {
    let cells = Vec::from_iter(floor);
    let sides = Sides::new(board.cells, board.stride, &cells, player);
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
    budget.work(4 * cells.len()).map(|()| (sides, sources))
}
