//! The rules of Sokoban, and nothing else.

mod cell;
mod game;
mod grid;
mod key;
mod metrics;
mod setup;
mod solution;
mod walk;

use std::fmt;

pub use cell::{Cell, Direction, Tile};
pub use game::{Game, Obstacle};
pub use key::Duplicates;
pub(crate) use key::digest;
pub use metrics::{Metric, Metrics};
pub(crate) use setup::Setup;
pub use solution::Solution;

use crate::Error;

/// The most cells that a level may have, in any shape: twice 4096x4096.
pub const MAX_CELLS: usize = 1 << 25;

/// The two letters of [`Level::terrain`]. They are the one-box grid's, so one reader serves both.
pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = b'.';

/// A rectangle of cells with one player, at least one box, and as many goals as boxes, or more
/// where spare goals were asked for.
///
/// The edge of the rectangle is a wall. A `Level` is always valid, though perhaps not solvable.
/// It displays in the standard (XSB) letters, with `-` for floor where spaces would not read back,
/// and parses from any text format.
///
/// ```
/// let level = minpush::Level::from_grid(&["#####", "#SBT#", "#####"])?;
/// assert_eq!(level.to_string(), "#####\n#@$.#\n#####");
/// # Ok::<(), minpush::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Level {
    width: u32,
    height: u32,
    terrain: Vec<u8>,
    boxes: Vec<Cell>,
    goals: Vec<Cell>,
    player: Cell,
}

impl Level {
    /// A level from its tiles, row after row.
    ///
    /// # Errors
    ///
    /// If the tiles do not fill whole rows, do not make a valid level, or exceed [`MAX_CELLS`].
    pub fn from_tiles(width: usize, tiles: &[Tile]) -> Result<Self, Error> {
        if !tiles.len().is_multiple_of(width) {
            let count = tiles.len();
            return Err(Error::invalid(format!("{count} cells do not fill rows of {width}")));
        }
        let mut setup = Setup::new(width, tiles.len().checked_div(width).unwrap_or(0))?;
        for (row, tiles) in tiles.chunks(width).enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                setup.put(Cell::at(row, column), tile)?;
            }
        }
        setup.finish()
    }

    /// As [`Self::from_tiles`], but there may be more goals than boxes. Such a level is solved when every
    /// box is on a goal.
    ///
    /// # Errors
    ///
    /// As [`Self::from_tiles`].
    pub fn from_tiles_with_spare_goals(width: usize, tiles: &[Tile]) -> Result<Self, Error> {
        Self::from_tiles(width, tiles).or_else(Error::into_spared)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// The player's cell.
    pub fn player(&self) -> Cell {
        self.player
    }

    /// The boxes' cells, in reading order.
    pub fn boxes(&self) -> &[Cell] {
        &self.boxes
    }

    /// The goals' cells, in reading order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.boxes.iter().all(|cell| self.goals.binary_search(cell).is_ok())
    }

    /// What a cell holds. Every cell outside the level is a wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.is_wall(cell) {
            return Tile::Wall;
        }
        let [a_box, goal] = [&self.boxes, &self.goals].map(|cells| cells.binary_search(&cell).is_ok());
        Tile::floor_with(cell == self.player, a_box, goal)
    }

    /// Fills `tiles` with those of one row.
    pub(crate) fn row_tiles(&self, row: usize, tiles: &mut Vec<Tile>) {
        let terrain = &self.terrain[row * self.width()..][..self.width()];
        tiles.clear();
        tiles.extend(terrain.iter().map(|&letter| if letter == WALL { Tile::Wall } else { Tile::Floor }));
        let in_row = |cells: &'_ [Cell]| {
            cells.partition_point(|cell| (cell.row as usize) < row)
                ..cells.partition_point(|cell| cell.row as usize <= row)
        };
        for goal in &self.goals[in_row(&self.goals)] {
            tiles[goal.column as usize] = Tile::Goal;
        }
        let mut put = |cell: Cell, on_floor, on_goal| {
            let tile = &mut tiles[cell.column as usize];
            *tile = if *tile == Tile::Goal { on_goal } else { on_floor };
        };
        self.boxes[in_row(&self.boxes)].iter().for_each(|&cell| put(cell, Tile::Box, Tile::BoxOnGoal));
        if self.player.row as usize == row {
            put(self.player, Tile::Player, Tile::PlayerOnGoal);
        }
    }

    /// Whether spaces for floor would be lost in text: a row, or the first or last column, is all floor.
    pub(crate) fn needs_visible_floor(&self) -> bool {
        let is_floor = |row, column| self.tile(Cell::new(row, column)) == Tile::Floor;
        [0, self.width - 1].into_iter().any(|column| (0..self.height).all(|row| is_floor(row, column)))
            || (0..self.height).any(|row| (0..self.width).all(|column| is_floor(row, column)))
    }

    /// Whether walls keep the player from the edge.
    pub(crate) fn is_enclosed(&self) -> bool {
        self.is_enclosed_with(std::iter::empty())
    }

    /// Whether walls and boxes on goals do, which is what other programs ask of a level.
    pub(crate) fn has_border(&self) -> bool {
        self.is_enclosed_with(self.boxes.iter().filter(|cell| self.goals.binary_search(cell).is_ok()))
    }

    fn is_enclosed_with<'a>(&self, more_walls: impl Iterator<Item = &'a Cell>) -> bool {
        let (width, mut rows) = (self.width(), self.terrain.chunks(self.width()));
        let is_solid = |row: Option<&[u8]>| row.is_some_and(|row| !row.contains(&FLOOR));
        if is_solid(rows.next())
            && is_solid(rows.next_back())
            && rows.all(|row| row[0] == WALL && row[width - 1] == WALL)
        {
            return true;
        }
        let mut unseen = self.terrain.clone();
        more_walls.for_each(|&cell| unseen[self.index(cell)] = WALL);
        let mut queue = std::collections::VecDeque::from([self.player]);
        while let Some(cell) = queue.pop_front() {
            for next in Direction::ALL.map(|direction| cell.step(direction)) {
                if next.row >= self.height || next.column >= self.width {
                    return false;
                }
                if std::mem::replace(&mut unseen[self.index(next)], WALL) == FLOOR {
                    queue.push_back(next);
                }
            }
        }
        true
    }

    /// The level with a line of wall added on each side that has none.
    pub(crate) fn walled(&self) -> Result<Self, Error> {
        let rows = || self.terrain.chunks(self.width());
        let [top, bottom] =
            [rows().next(), rows().next_back()].map(|row| row.is_some_and(|row| row.contains(&FLOOR)));
        let [left, right] = [0, self.width() - 1].map(|column| rows().any(|row| row[column] == FLOOR));
        let [top, bottom, left, right] = [top, bottom, left, right].map(u32::from);
        let (width, height) = (self.width + left + right, self.height + top + bottom);
        Setup::check_size(width as usize, height as usize)?;
        let mut terrain = vec![WALL; width as usize * height as usize];
        for (row, own) in terrain.chunks_mut(width as usize).skip(top as usize).zip(rows()) {
            row[left as usize..][..own.len()].copy_from_slice(own);
        }
        let moved = |cell: &Cell| Cell::new(cell.row + top, cell.column + left);
        let [boxes, goals] = [&self.boxes, &self.goals].map(|cells| cells.iter().map(moved).collect());
        Ok(Self { width, height, terrain, boxes, goals, player: moved(&self.player) })
    }

    #[inline]
    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        cell.row >= self.height || cell.column >= self.width || self.terrain[self.index(cell)] == WALL
    }

    /// The cell's place in [`Self::terrain`].
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.width() + cell.column as usize
    }

    /// [`WALL`] or [`FLOOR`] for each cell, row after row.
    pub(crate) fn terrain(&self) -> &[u8] {
        &self.terrain
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let floor = if self.needs_visible_floor() { '-' } else { ' ' };
        let mut tiles = Vec::new();
        for row in 0..self.height() {
            self.row_tiles(row, &mut tiles);
            let letters = tiles.iter().map(|&tile| if tile == Tile::Floor { floor } else { tile.letter() });
            write!(f, "{}{}", if row > 0 { "\n" } else { "" }, String::from_iter(letters))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level(\n{self}\n)")
    }
}
