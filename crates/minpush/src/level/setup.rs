//! A level under construction, and the checks that make it a [`Level`].

use super::{Cell, FLOOR, Level, MAX_CELLS, Tile, WALL};
use crate::{Error, ErrorKind, Remedy};

/// A rectangle of floor on which tiles are put, each cell at most once.
pub(crate) struct Setup {
    width: usize,
    height: usize,
    terrain: Vec<u8>,
    boxes: Vec<Cell>,
    goals: Vec<Cell>,
    player: Option<Cell>,
}

impl Setup {
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let terrain = vec![FLOOR; width * height];
        Ok(Self { width, height, terrain, boxes: Vec::new(), goals: Vec::new(), player: None })
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
        match width.saturating_mul(height) {
            0 => Err(Error::invalid("the level has no cells")),
            1..=MAX_CELLS => Ok(()),
            _ => Err(Error::new(
                ErrorKind::TooLarge,
                format!("the level is {width}x{height}, past the limit of {MAX_CELLS} cells"),
            )),
        }
    }

    /// Puts a wall or floor, without a branch on which.
    #[inline]
    pub(crate) fn put_terrain(&mut self, cell: Cell, tile: Tile) {
        self.terrain[cell.row as usize * self.width + cell.column as usize] =
            if tile == Tile::Wall { WALL } else { FLOOR };
    }

    #[inline]
    pub(crate) fn put(&mut self, cell: Cell, tile: Tile) -> Result<(), Error> {
        match tile {
            Tile::Floor | Tile::Goal => {}
            Tile::Wall => self.put_terrain(cell, tile),
            Tile::Box | Tile::BoxOnGoal => self.boxes.push(cell),
            Tile::Player | Tile::PlayerOnGoal => {
                if let Some(first) = self.player.replace(cell) {
                    let cause = format!("a second player; the first is at {first} of the board");
                    return Err(Error::invalid(cause).at_cell(cell));
                }
            }
        }
        if matches!(tile, Tile::Goal | Tile::BoxOnGoal | Tile::PlayerOnGoal) {
            self.goals.push(cell);
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Level, Error> {
        let Self { width, height, terrain, mut boxes, mut goals, player } = self;
        let player = player.ok_or_else(|| Error::invalid("the level has no player"))?;
        if boxes.is_empty() && goals.is_empty() {
            return Err(Error::invalid("the level has no box and no goal"));
        }
        boxes.sort_unstable();
        goals.sort_unstable();
        let level = Level { width: width as u32, height: height as u32, terrain, boxes, goals, player };
        let (boxes, goals) = (level.boxes.len(), level.goals.len());
        if boxes == goals {
            return Ok(level);
        }
        let error = Error::invalid(format!(
            "the level has {boxes} {} and {goals} {}",
            if boxes == 1 { "box" } else { "boxes" },
            if goals == 1 { "goal" } else { "goals" },
        ));
        match (1..goals).contains(&boxes) {
            true => Err(error.with(Remedy::AllowSpareGoals).sparing(level)),
            false => Err(error),
        }
    }
}
