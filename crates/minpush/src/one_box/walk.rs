//! The player's walks between the pushes of a route.

use std::mem;

use crate::budget::Budget;
use crate::{Cell, Direction, Level, Limit};

/// Every move of a route: its pushes, each after a shortest walk to the right side of the box.
pub(crate) fn with_walks(
    level: &Level,
    pushes: &[Direction],
    budget: &Budget<'_>,
) -> Result<Vec<Direction>, Limit> {
    let mut walker = Walker::new(level);
    let mut moves = Vec::with_capacity(2 * pushes.len() + 32);
    let (mut player, mut the_box) = (level.player(), level.boxes()[0]);
    for &push in pushes {
        let behind = the_box.step(push.opposite());
        if player != behind {
            walker.walk(player, behind, the_box, &mut moves, budget)?;
        }
        moves.push(push);
        (player, the_box) = (the_box, the_box.step(push));
    }
    Ok(moves)
}

/// A* on the Manhattan distance that stops on arrival and clears only what it touched.
struct Walker<'a> {
    level: &'a Level,
    /// By cell: one more than the direction in which it was entered, or 0.
    entered: Vec<u8>,
    touched: Vec<u32>,
    /// Steps (the index of the cell entered, times four, plus the direction) at the current
    /// estimate, and at the next.
    now: Vec<u32>,
    later: Vec<u32>,
}

impl<'a> Walker<'a> {
    fn new(level: &'a Level) -> Self {
        let [touched, now, later] = [(); 3].map(|()| Vec::with_capacity(64));
        Self { level, entered: vec![0; level.terrain().len()], touched, now, later }
    }

    /// Appends the walk. Where there is none it appends nothing, and the replay fails.
    fn walk(
        &mut self,
        from: Cell,
        to: Cell,
        the_box: Cell,
        moves: &mut Vec<Direction>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if self.search(from, to, the_box, budget)? {
            let (first, mut cell) = (moves.len(), to);
            while cell != from {
                let direction = Direction::from_index(usize::from(self.entered[self.level.index(cell)] - 1));
                moves.push(direction);
                cell = cell.step(direction.opposite());
            }
            moves[first..].reverse();
        }
        for index in self.touched.drain(..) {
            self.entered[index as usize] = 0;
        }
        self.now.clear();
        self.later.clear();
        Ok(())
    }

    fn search(&mut self, from: Cell, to: Cell, the_box: Cell, budget: &Budget<'_>) -> Result<bool, Limit> {
        let (level, width) = (self.level, self.level.width() as u32);
        self.now.push(level.index(from) as u32 * 4);
        while !self.now.is_empty() {
            while let Some(step) = self.now.pop() {
                let index = step / 4;
                if self.entered[index as usize] != 0 {
                    continue;
                }
                self.entered[index as usize] = step as u8 % 4 + 1;
                self.touched.push(index);
                let cell = Cell::new(index / width, index % width);
                if cell == to {
                    return Ok(true);
                }
                budget.work(1)?;
                for direction in Direction::ALL {
                    let next = cell.step(direction);
                    if next != the_box && !level.is_wall(next) && self.entered[level.index(next)] == 0 {
                        let closer = next.distance(to) < cell.distance(to);
                        let stack = if closer { &mut self.now } else { &mut self.later };
                        stack.push(level.index(next) as u32 * 4 + direction as u32);
                    }
                }
            }
            mem::swap(&mut self.now, &mut self.later);
        }
        Ok(false)
    }
}
