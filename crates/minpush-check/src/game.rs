//! The level played forward with pushes, or backward from its goals with pulls.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::Checked;
use crate::board::{Board, Cell, has, is_within, opposite};
use crate::cost::INFINITE;
use crate::fuel::Fuel;
use crate::sides::Sides;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Push,
    Pull,
}

/// A push, or in the backward game a pull.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Cell,
    pub direction: usize,
    pub to: Cell,
    /// Where the player stands before it, and after.
    pub before: Cell,
    pub after: Cell,
}

impl Step {
    pub fn play(self, boxes: &[Cell]) -> Vec<Cell> {
        let mut boxes =
            Vec::from_iter(boxes.iter().map(|&cell| if cell == self.from { self.to } else { cell }));
        boxes.sort_unstable();
        boxes
    }
}

/// By slot: the least cost of taking a lone box to its end.
pub struct Table(pub Vec<i32>);

impl Table {
    pub fn at(&self, slot: usize) -> i64 {
        if self.0[slot] == i32::MAX { INFINITE } else { self.0[slot].into() }
    }
}

pub struct Game<'a> {
    pub board: &'a Board,
    pub fuel: &'a Fuel,
    pub way: Way,
    /// Where the boxes start, and where they must end.
    pub boxes: &'a [Cell],
    pub goals: &'a [Cell],
    pub sides: Sides,
    /// The fewest steps to any goal.
    nearest: Table,
    /// A forward game, if this has only the pulls that take back a step of it that is not dead.
    undoes: Option<&'a Self>,
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board, way: Way, fuel: &'a Fuel) -> Checked<Self> {
        Self::with(board, way, fuel, None)
    }

    /// The backward game of a forward one, without its dead steps.
    pub fn undoing(forward: &'a Self) -> Checked<Self> {
        Self::with(forward.board, Way::Pull, forward.fuel, Some(forward))
    }

    fn with(board: &'a Board, way: Way, fuel: &'a Fuel, undoes: Option<&'a Self>) -> Checked<Self> {
        let (boxes, goals) =
            if way == Way::Push { (&board.boxes, &board.goals) } else { (&board.goals, &board.boxes) };
        let mut game = Self {
            board,
            fuel,
            way,
            boxes,
            goals,
            sides: Sides::new(board, &[], board.player),
            nearest: Table(Vec::new()),
            undoes,
        };
        game.nearest = game.spread(&game.sides, goals.iter().map(|&goal| (goal, 0)), |_| 1)?;
        Ok(game)
    }

    pub fn slot(&self, cell: Cell, player: Cell) -> usize {
        self.sides.slot(self.board, cell, player)
    }

    fn is_live(&self, cell: Cell, player: Cell) -> bool {
        self.nearest.at(self.slot(cell, player)) != INFINITE
    }

    pub fn is_solved(&self, boxes: &[Cell]) -> bool {
        is_within(boxes, self.goals)
    }

    /// The step of a box in a direction, if the walls allow it.
    pub fn step(&self, from: Cell, direction: usize) -> Option<Step> {
        let to = self.board.next(from, direction)?;
        let (before, after) = match self.way {
            Way::Push => (self.board.next(from, opposite(direction))?, from),
            Way::Pull => (to, self.board.next(to, direction)?),
        };
        self.undoes.is_none_or(|forward| forward.is_live(from, to)).then_some(Step {
            from,
            direction,
            to,
            before,
            after,
        })
    }

    /// The steps of these boxes that none of them blocks, and after which the box can still reach a goal.
    /// It leaves open whether the player can get to them.
    pub fn steps(&self, boxes: &[Cell]) -> impl Iterator<Item = Step> {
        let all = boxes
            .iter()
            .flat_map(move |&from| (0..4).filter_map(move |direction| self.step(from, direction)));
        all.filter(|step| {
            [step.to, step.before, step.after].iter().all(|&cell| cell == step.from || !has(boxes, cell))
                && self.is_live(step.to, step.after)
        })
    }

    /// The boxes that no solution moves: the largest group of which none can go first.
    pub fn frozen(&self, boxes: &[Cell]) -> Checked<Vec<Cell>> {
        let mut frozen = boxes.to_vec();
        loop {
            self.fuel.burn(96 * frozen.len())?;
            let loose = Vec::from_iter(self.steps(&frozen).map(|step| step.from));
            if loose.is_empty() {
                return Ok(frozen);
            }
            frozen.retain(|&cell| !has(&loose, cell));
        }
    }

    /// Shortest paths for a lone box, to ends that each have a cost (Bellman, Ford and Moore).
    pub fn spread(
        &self,
        sides: &Sides,
        ends: impl Iterator<Item = (Cell, i64)>,
        weight: impl Fn(Step) -> i64,
    ) -> Checked<Table> {
        let (board, slots) = (self.board, 4 * self.board.size());
        let (mut table, mut queue) = (Table(vec![i32::MAX; slots]), VecDeque::new());
        let mut is_queued = FixedBitSet::with_capacity(slots);
        let mut offers =
            Vec::from_iter(ends.flat_map(|(end, cost)| (0..4).map(move |side| (4 * end + side, cost, 0))));
        self.fuel.burn(8 * slots)?;
        loop {
            for (slot, cost, round) in offers.drain(..) {
                if cost < table.at(slot) {
                    table.0[slot] = cost
                        .try_into()
                        .ok()
                        .filter(|&cost| cost < i32::MAX)
                        .ok_or("a distance is too large")?;
                    queue.extend((!is_queued.put(slot)).then_some((slot, round)));
                }
            }
            let Some((slot, round)) = queue.pop_front() else { return Ok(table) };
            if round > slots {
                return Err("the discounts let a box go round at a negative cost".into());
            }
            is_queued.remove(slot);
            self.fuel.burn(48)?;
            for direction in 0..4 {
                if let Some(step) =
                    board.next(slot / 4, opposite(direction)).and_then(|from| self.step(from, direction))
                    && [step.from, step.to, step.before, step.after].iter().all(|&cell| sides.reaches(cell))
                    && sides.slot(board, step.to, step.after) == slot
                {
                    let cost = crate::cost::add(table.at(slot), weight(step));
                    offers.push((sides.slot(board, step.from, step.before), cost, round + 1));
                }
            }
        }
    }
}
