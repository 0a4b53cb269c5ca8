//! Random connected floors: small patches, each carved over the edge of what is there.

use super::Request;
use super::dice::Dice;
use crate::{Cell, Direction, Level, Tile};

/// Rows and columns of the patches. Squares let the player get around a box; strips make doors.
const PATCHES: [(u32, u32); 8] = [(2, 2), (2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (1, 2), (2, 1)];

/// Open spaces of this size add positions but no difficulty (Taylor and Parberry 2011).
const TOO_OPEN: [(u32, u32); 2] = [(3, 4), (4, 3)];

#[derive(Clone)]
pub(super) struct Room {
    width: u32,
    height: u32,
    is_floor: Vec<bool>,
    floor: Vec<Cell>,
}

impl Room {
    /// A number of floor cells that fills about half of the level, or more of a small one.
    pub fn usual_floor(request: &Request, dice: &mut Dice) -> u32 {
        let inside = (request.width - 2) * (request.height - 2);
        let least = (inside * 9 / 20).max((inside * 3 / 5).min(20)).max(3 * request.boxes + 2).min(inside);
        dice.within(least..=(least * 7 / 5).min(inside))
    }

    /// A room with about this many floor cells.
    pub fn carve(request: &Request, floor: u32, dice: &mut Dice) -> Self {
        let (width, height, wanted) = (request.width, request.height, floor as usize);
        let mut room =
            Self { width, height, is_floor: vec![false; (width * height) as usize], floor: Vec::new() };
        room.dig(Cell::new(dice.within(1..=height - 2), dice.within(1..=width - 2)));
        for _ in 0..wanted * 60 {
            if room.floor.len() >= wanted {
                break;
            }
            let (anchor, (rows, columns)) =
                (room.floor[dice.below(room.floor.len())], PATCHES[dice.below(PATCHES.len())]);
            let top = anchor.row.saturating_sub(dice.within(0..=rows - 1));
            let left = anchor.column.saturating_sub(dice.within(0..=columns - 1));
            room.try_patch(Cell::new(top, left), rows, columns);
        }
        room
    }

    fn try_patch(&mut self, corner: Cell, rows: u32, columns: u32) {
        let before = self.floor.len();
        for cell in rectangle(corner, rows, columns) {
            if self.can_dig(cell) {
                self.dig(cell);
            }
        }
        if self.floor[before..].iter().any(|&cell| self.is_too_open(cell)) {
            for cell in self.floor.split_off(before) {
                let index = self.index(cell);
                self.is_floor[index] = false;
            }
        }
    }

    /// The room with one cell more or less, if the one drawn leaves it connected and is not in `keep`.
    pub fn with_one_cell_turned(&self, keep: &[Cell], dice: &mut Dice) -> Option<Self> {
        let (mut room, drawn) = (self.clone(), dice.below(self.floor.len()));
        if dice.below(2) == 0 {
            let rim = Vec::from_iter(
                self.floor
                    .iter()
                    .flat_map(|cell| Direction::ALL.map(|way| cell.step(way)))
                    .filter(|&cell| self.can_dig(cell)),
            );
            let cell = dice.pick(&rim)?;
            room.dig(cell);
            return (!room.is_too_open(cell)).then_some(room);
        }
        let filled = room.floor.swap_remove(drawn);
        room.is_floor[self.index(filled)] = false;
        (!keep.contains(&filled) && room.is_connected()).then_some(room)
    }

    fn is_connected(&self) -> bool {
        let (mut unseen, mut pending) = (self.is_floor.clone(), Vec::from_iter(self.floor.first().copied()));
        while let Some(cell) = pending.pop() {
            if std::mem::take(&mut unseen[self.index(cell)]) {
                pending.extend(Direction::ALL.map(|way| cell.step(way)));
            }
        }
        !unseen.contains(&true)
    }

    fn can_dig(&self, cell: Cell) -> bool {
        (1..self.height - 1).contains(&cell.row)
            && (1..self.width - 1).contains(&cell.column)
            && !self.is_floor(cell)
    }

    fn dig(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.is_floor[index] = true;
        self.floor.push(cell);
    }

    fn is_too_open(&self, cell: Cell) -> bool {
        TOO_OPEN.into_iter().any(|(rows, columns)| {
            let first = Cell::new(cell.row.saturating_sub(rows - 1), cell.column.saturating_sub(columns - 1));
            rectangle(first, rows, columns)
                .any(|corner| rectangle(corner, rows, columns).all(|cell| self.is_floor(cell)))
        })
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row * self.width + cell.column) as usize
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        cell.row < self.height && cell.column < self.width && self.is_floor[self.index(cell)]
    }

    pub fn floor(&self) -> &[Cell] {
        &self.floor
    }

    /// The cells onto which a box can be pushed.
    pub fn landings(&self) -> Vec<Cell> {
        let has_run_up =
            |cell: Cell, way| self.is_floor(cell.step(way)) && self.is_floor(cell.step(way).step(way));
        self.cells_where(|cell| Direction::ALL.into_iter().any(|way| has_run_up(cell, way)))
    }

    /// The cells off which a box can be pushed.
    pub fn starts(&self) -> Vec<Cell> {
        let is_through = |cell: Cell, way: Direction| {
            self.is_floor(cell.step(way)) && self.is_floor(cell.step(way.opposite()))
        };
        self.cells_where(|cell| is_through(cell, Direction::Up) || is_through(cell, Direction::Left))
    }

    fn cells_where(&self, keep: impl Fn(Cell) -> bool) -> Vec<Cell> {
        self.floor.iter().copied().filter(|&cell| keep(cell)).collect()
    }

    /// The level with these pieces, and with extra walls. No two of the player, the boxes and the
    /// walls may share a cell.
    pub fn level(&self, player: Cell, boxes: &[Cell], goals: &[Cell], walls: &[Cell]) -> Level {
        let mut tiles =
            Vec::from_iter(self.is_floor.iter().map(|&floor| if floor { Tile::Floor } else { Tile::Wall }));
        let layers = [
            (walls, Tile::Wall, Tile::Wall),
            (goals, Tile::Goal, Tile::Goal),
            (boxes, Tile::Box, Tile::BoxOnGoal),
            (&[player], Tile::Player, Tile::PlayerOnGoal),
        ];
        for (cells, plain, on_goal) in layers {
            for &cell in cells {
                let tile = &mut tiles[self.index(cell)];
                *tile = if *tile == Tile::Goal { on_goal } else { plain };
            }
        }
        Level::from_tiles(self.width as usize, &tiles)
            .expect("the generator places one player and a goal a box")
    }
}

fn rectangle(corner: Cell, rows: u32, columns: u32) -> impl Iterator<Item = Cell> {
    (corner.row..corner.row + rows).flat_map(move |row| {
        (corner.column..corner.column + columns).map(move |column| Cell::new(row, column))
    })
}
