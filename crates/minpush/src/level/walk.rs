//! Where the player can go without a push.

use std::collections::VecDeque;

use super::{Cell, Direction, Level, Solution, Tile};

impl Level {
    /// A shortest walk from the player's cell to this one that moves no box, if there is any.
    ///
    /// ```
    /// use minpush::{Cell, Level};
    ///
    /// let level = Level::from_grid(&["SBT#.", "...#."])?;
    /// assert_eq!(level.walk_to(Cell::new(0, 2)).unwrap().lurd(), "drru");
    /// assert_eq!(level.walk_to(Cell::new(0, 1)), None);
    /// assert_eq!(level.walk_to(Cell::new(0, 4)), None);
    /// # Ok::<(), minpush::Error>(())
    /// ```
    pub fn walk_to(&self, destination: Cell) -> Option<Solution> {
        // Searching backward leaves on each cell the step to take from it.
        let mut onward = vec![None; self.terrain.len()];
        let mut queue = VecDeque::from([(destination, Direction::Up)]);
        while onward[self.index(self.player)].is_none() {
            let (cell, step) = queue.pop_front()?;
            let is_free = !matches!(self.tile(cell), Tile::Wall | Tile::Box | Tile::BoxOnGoal);
            if is_free && onward[self.index(cell)].is_none() {
                onward[self.index(cell)] = Some(step);
                queue.extend(Direction::ALL.map(|step| (cell.step(step.opposite()), step)));
            }
        }
        let (mut walk, mut cell) = (Solution::default(), self.player);
        while cell != destination {
            let step = onward[self.index(cell)]?;
            walk.add(step, false);
            cell = cell.step(step);
        }
        Some(walk)
    }
}
