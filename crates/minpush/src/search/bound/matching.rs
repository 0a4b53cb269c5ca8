//! The minimum matching bound (Junghanns and Schaeffer 2001): the fewest pushes that give each box a
//! goal of its own, were it alone on the board.

use super::assignment::Assignment;
use super::walls::{Name, Open, Walls};
use super::{Bound, Counts, Made, Need};
use crate::Direction;
use crate::board::{Bits, Board, CellId, Distances, MacroMove, Position, Push};
use crate::budget::{Budget, Maybe};

/// It follows a search from position to position, and matches again only the boxes that moved.
pub(crate) struct Matching<'a, const N: usize> {
    board: Board<N>,
    assignment: Assignment,
    walls: Walls<'a, N>,
    table: Name,
    frozen: Bits<N>,
    boxes: Bits<N>,
    /// The cell of each of the matching's boxes, and the reverse.
    cells: Vec<CellId>,
    index_at: Vec<u16>,
    /// Each goal that stays empty is matched with a box that is not there.
    spare_goals: usize,
    /// The last position's bound.
    last: u32,
}

pub(super) fn make<'a, const N: usize>(Need { context, board, .. }: Need<'a, '_, N>) -> Made<'a, N> {
    Ok(Some(Box::new(Matching::new(board, &context.problem(board.way)?.distances))))
}

impl<const N: usize> Bound<N> for Matching<'_, N> {
    fn of(&mut self, position: &Position<N>, _: Counts, budget: &Budget<'_>) -> Maybe<Counts> {
        Ok(self.of(position, Bits::EMPTY, budget)?.map(|pushes| Counts { pushes, moves: pushes }))
    }

    fn after(&self, push: Push, _: Counts) -> Option<Counts> {
        self.after(push).map(|pushes| Counts { pushes, moves: pushes })
    }

    fn before(&self, _: Push, _: Counts) -> Counts {
        Counts { pushes: self.last + 1, moves: self.last + 1 }
    }
}

impl<'a, const N: usize> Matching<'a, N> {
    pub fn new(board: &Board<N>, distances: &'a Distances) -> Self {
        Self::with_walls(board.clone(), Walls::new(Open::Shared(distances)))
    }

    /// For a game that nothing else plays.
    pub fn owning((board, distances): (Board<N>, Distances)) -> Self {
        Self::with_walls(board, Walls::new(Open::Own(distances)))
    }

    fn with_walls(board: Board<N>, walls: Walls<'a, N>) -> Self {
        let cells = Vec::from_iter(board.boxes);
        let mut index_at = vec![0; board.cells];
        cells.iter().enumerate().for_each(|(index, &cell)| index_at[usize::from(cell)] = index as u16);
        Self {
            assignment: Assignment::new(board.goals.len() as usize),
            spare_goals: board.goals.len() as usize - cells.len(),
            walls,
            last: 0,
            table: Name::default(),
            frozen: Bits::EMPTY,
            boxes: board.boxes,
            cells,
            index_at,
            board,
        }
    }

    /// The bound, or `None` for a deadlock. The `frozen` boxes, all on goals, count as walls.
    #[inline]
    pub fn of(&mut self, position: &Position<N>, frozen: Bits<N>, budget: &Budget<'_>) -> Maybe<u32> {
        if frozen != self.frozen || !self.distances().sides.connects(position.player) {
            let measure = || Distances::new(&self.board, self.board.floor - frozen, position.player, budget);
            let table = self.walls.find(frozen, position.player, measure, budget);
            self.assignment.forget_slots();
            (self.table, self.frozen) = (Name::default(), Bits::EMPTY);
            (self.table, self.frozen) = (table?, frozen);
            budget.charge(self.cells.len() * (1 + self.cells.len() / 32));
        }
        for (left, entered) in (self.boxes - position.boxes).into_iter().zip(position.boxes - self.boxes) {
            let index = self.index_at[usize::from(left)];
            self.index_at[usize::from(entered)] = index;
            self.cells[usize::from(index)] = entered;
            budget.charge(1 + self.cells.len() / 32);
        }
        self.boxes = position.boxes;
        let distances = self.walls.get(self.table);
        for (index, &cell) in self.cells.iter().enumerate() {
            self.assignment.place(index, distances.sides.slot(cell, position.player), distances);
        }
        for index in self.cells.len()..self.cells.len() + self.spare_goals {
            self.assignment.place(index, distances.absent(), distances);
        }
        budget.work(1 + self.cells.len() / 2)?;
        self.assignment.total(distances, budget).inspect(|total| self.last = total.unwrap_or(0))
    }

    /// The bound of the last position.
    #[inline]
    pub fn last(&self) -> u32 {
        self.last
    }

    /// A quick bound for one push on from the last position.
    #[inline(always)]
    pub fn after(&self, push: Push) -> Option<u32> {
        let after = self.after_macro(self.board.as_move(push))?.max(self.last.saturating_sub(1));
        // Where every goal is filled, the pushes have a fixed parity.
        Some(after + ((after + self.last + 1) & u32::from(self.spare_goals == 0)))
    }

    /// The same for a box taken any distance.
    #[inline(always)]
    pub fn after_macro(&self, step: MacroMove) -> Option<u32> {
        let distances = self.distances();
        let row = distances.row(distances.sides.slot(step.to, step.player));
        let rise = self.assignment.rise(self.index_at[usize::from(step.from)].into(), row)?;
        Some(self.last.saturating_add_signed(rise))
    }

    /// What a box on a cell would add to the last bound, give or take a constant, with the player on its best side.
    pub fn price(&self, cell: CellId) -> i32 {
        let (board, distances) = (&self.board, self.distances());
        let players =
            Direction::ALL.map(|way| board.step(cell, way)).into_iter().filter(|&it| board.floor.has(it));
        let prices =
            players.map(|player| self.assignment.price_at(distances.row(distances.sides.slot(cell, player))));
        prices.fold(board.cells as i32, i32::min)
    }

    /// After a deadlock: goals that were left without a box.
    pub fn short_goals(&self) -> Bits<N> {
        let goals = Vec::from_iter(self.board.goals);
        self.assignment.short_goals().map(|index| goals[index]).collect()
    }

    #[inline]
    fn distances(&self) -> &Distances {
        self.walls.get(self.table)
    }
}
