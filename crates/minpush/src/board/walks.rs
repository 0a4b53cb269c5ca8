//! The player's walks between pushes.

use super::{Bits, Board, CellId, Position, Push, Pushes, each_direction, movers};
use crate::budget::Budget;
use crate::{Direction, Limit};

impl<const N: usize> Board<N> {
    /// The cells at each walking distance from the player, nearest first.
    #[inline]
    pub fn rings(&self, position: &Position<N>) -> impl Iterator<Item = Bits<N>> {
        let (mut ring, mut unseen) = (Bits::one(position.player), self.floor - position.boxes);
        std::iter::from_fn(move || {
            let current = ring;
            unseen -= current;
            ring = self.beside(current) & unseen;
            (!current.is_empty()).then_some(current)
        })
    }

    /// Calls `visit` with those of the pushes that follow a shortest walk of each length.
    #[inline(always)]
    pub fn for_each_ring(
        &self,
        position: &Position<N>,
        pushes: Pushes<N>,
        budget: &Budget<'_>,
        mut visit: impl FnMut(&Pushes<N>, u16) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let mut stands = movers(each_direction(|way| self.stands(pushes[way as usize], way)));
        for (ring, walk) in self.rings(position).zip(0..) {
            budget.charge(1 + N / 4);
            if ring.meets(stands) {
                visit(&each_direction(|way| pushes[way as usize] & self.stands(ring, way.opposite())), walk)?;
                stands -= ring;
            }
            if stands.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// The length of the shortest walk to `target`, if there is one.
    pub fn walk_length(&self, position: &Position<N>, target: CellId) -> Option<u32> {
        self.rings(position).position(|ring| ring.has(target)).map(|length| length as u32)
    }

    /// Whether a forward line from the start is legal, and solves the level.
    pub fn is_solved_by(&self, line: &[Push], budget: &Budget<'_>) -> Result<bool, Limit> {
        let mut position = self.start();
        for &push in line {
            let walk = self.walk_length(&position, self.before(push));
            budget.work(walk.unwrap_or(0) as usize * (1 + N / 3))?;
            if walk.is_none()
                || !position.boxes.has(push.from)
                || !(self.floor - position.boxes).has(self.to(push))
            {
                return Ok(false);
            }
            position = self.play(position.boxes, push);
        }
        Ok(position.boxes.within(self.goals))
    }

    /// Every move of a forward line from the start: each push after a shortest walk.
    pub fn with_walks(&self, line: &[Push], budget: &Budget<'_>) -> Result<Vec<Direction>, Limit> {
        let mut moves = Vec::with_capacity(4 * line.len());
        let mut position = self.start();
        let mut rings = Vec::new();
        for &push in line {
            rings.clear();
            let from_target = Position { player: self.before(push), ..position };
            rings.extend(self.rings(&from_target).take_while(|ring| !ring.has(position.player)));
            budget.work((1 + rings.len()) * (1 + N / 3))?;
            let mut player = position.player;
            for ring in rings.iter().rev() {
                let closer = Direction::ALL.into_iter().find(|&way| ring.has(self.step(player, way)));
                moves.extend(closer);
                player = closer.map_or(player, |way| self.step(player, way));
            }
            moves.push(push.direction);
            position = self.play(position.boxes, push);
        }
        Ok(moves)
    }

    /// The pushes among legal moves from the start.
    pub fn without_walks(&self, moves: impl IntoIterator<Item = Direction>) -> Vec<Push> {
        let (mut has_box, mut player, mut line) = (vec![false; self.cells], self.player, Vec::new());
        self.boxes.into_iter().for_each(|cell| has_box[usize::from(cell)] = true);
        for direction in moves {
            player = self.step(player, direction);
            if std::mem::take(&mut has_box[usize::from(player)]) {
                has_box[usize::from(self.step(player, direction))] = true;
                line.push(Push { from: player, direction });
            }
        }
        line
    }
}
