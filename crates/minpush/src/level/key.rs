//! A name for a level that is the same however it is turned, mirrored or moved.
//!
//! Keys are stored data. `docs/formats.md` defines them, and nothing here may change what they are.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::{Cell, Direction, Level, Solution, Tile};
use crate::Objective;

/// 128 bits of a hash, in hexadecimal. Two different texts never share so many.
pub(crate) fn digest(text: &[u8]) -> String {
    Sha256::digest(text)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One of the eight ways to turn or mirror a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Turn {
    /// Rows become columns, before the flips.
    transposed: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Turn {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transposed: bits & 4 != 0,
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
        })
    }

    /// The cell of a rectangle with this last cell that comes to `cell` of the turned one.
    fn source(self, cell: Cell, last: Cell) -> Cell {
        let last = if self.transposed { Cell::new(last.column, last.row) } else { last };
        let row = if self.flips_rows { last.row - cell.row } else { cell.row };
        let column = if self.flips_columns { last.column - cell.column } else { cell.column };
        if self.transposed { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    /// What a direction in the turned rectangle is in the plain one.
    fn source_direction(self, direction: Direction) -> Direction {
        let is_flipped = if matches!(direction, Direction::Up | Direction::Down) {
            self.flips_rows
        } else {
            self.flips_columns
        };
        let direction = if is_flipped { direction.opposite() } else { direction };
        if self.transposed { Direction::from_index(3 - direction as usize) } else { direction }
    }

    /// What a direction in this plain rectangle is in another, which turns into the same.
    fn carry(self, direction: Direction, other: Self) -> Direction {
        let image = Direction::ALL.into_iter().find(|&image| self.source_direction(image) == direction);
        other.source_direction(image.expect("a turn permutes the directions"))
    }
}

/// The floor that the player could ever stand on, cut out, in the orientation whose text comes first.
struct Canonical {
    text: Vec<u8>,
    turn: Turn,
    /// The corners of the floor, in the level.
    corners: [Cell; 2],
}

impl Canonical {
    /// Without an objective it shows only the room: the walls and the goals.
    fn new(level: &Level, objective: Option<Objective>) -> Self {
        let mut floor = level.flood(|_| true);
        // A part that the player can never reach counts only if it keeps the level from being solved.
        let has_spare_goals = level.goals.len() > level.boxes.len();
        let is_astray = |cell: &&Cell| {
            level.tile(**cell) == Tile::Box || level.tile(**cell) == Tile::Goal && !has_spare_goals
        };
        for &cell in level.boxes.iter().chain(&level.goals).filter(is_astray).filter(|_| objective.is_some())
        {
            level.flood_from(cell, &mut floor, |_| true);
        }
        let standing = objective
            .is_some_and(|objective| !objective.counts_moves())
            .then(|| level.flood(|cell| level.boxes.binary_search(&cell).is_err()));
        let (mut letters, mut tiles) = (Vec::with_capacity(floor.len()), Vec::new());
        let mut corners = [level.player; 2];
        for row in 0..level.height() {
            level.row_tiles(row, &mut tiles);
            for (column, &tile) in tiles.iter().enumerate() {
                let (cell, index) = (Cell::at(row, column), letters.len());
                let tile = match tile {
                    _ if !floor[index] => Tile::Wall,
                    Tile::Box | Tile::Player if objective.is_none() => Tile::Floor,
                    Tile::BoxOnGoal | Tile::PlayerOnGoal if objective.is_none() => Tile::Goal,
                    Tile::Floor if standing.as_ref().is_some_and(|standing| standing[index]) => Tile::Player,
                    Tile::Goal if standing.as_ref().is_some_and(|standing| standing[index]) => {
                        Tile::PlayerOnGoal
                    }
                    tile => tile,
                };
                letters.push(tile.letter() as u8);
                if floor[index] {
                    let [first, last] = corners;
                    corners = [
                        Cell::new(first.row.min(cell.row), first.column.min(cell.column)),
                        Cell::new(last.row.max(cell.row), last.column.max(cell.column)),
                    ];
                }
            }
        }
        let view = |turn: Turn| {
            let mut view = Self { text: Vec::new(), turn, corners };
            let last = view.last();
            let [rows, columns] =
                if turn.transposed { [last.column, last.row] } else { [last.row, last.column] };
            for row in 0..=rows {
                for column in 0..=columns {
                    view.text.push(letters[level.index(view.source(Cell::new(row, column)))]);
                }
                view.text.push(b'\n');
            }
            view
        };
        Turn::all().map(view).min_by(|one, other| one.text.cmp(&other.text)).expect("there are eight turns")
    }

    fn last(&self) -> Cell {
        let [first, last] = self.corners;
        Cell::new(last.row - first.row, last.column - first.column)
    }

    /// The level's cell for one of the text's.
    fn source(&self, cell: Cell) -> Cell {
        let cell = self.turn.source(cell, self.last());
        Cell::new(self.corners[0].row + cell.row, self.corners[0].column + cell.column)
    }

    /// The text's cell for one of the level's floor.
    fn image(&self, cell: Cell) -> Cell {
        let (first, last) = (self.corners[0], self.last());
        let (mut cell, mut last) = (Cell::new(cell.row - first.row, cell.column - first.column), last);
        if self.turn.transposed {
            (cell, last) = (Cell::new(cell.column, cell.row), Cell::new(last.column, last.row));
        }
        Turn { transposed: false, ..self.turn }.source(cell, last)
    }
}

impl Level {
    /// A short name that two levels share exactly when one is the other turned, mirrored or moved,
    /// whatever lies where the player can never go, as long as that part is solved. It never changes between releases.
    ///
    /// For an objective that counts no moves, the player may stand anywhere in the same region.
    ///
    /// ```
    /// use minpush::{Level, Objective};
    ///
    /// let (level, other) = (Level::from_grid(&["S.BT"])?, Level::from_grid(&["T", "B", "S", "."])?);
    /// assert_eq!(level.key(Objective::Pushes), other.key(Objective::Pushes));
    /// assert_ne!(level.key(Objective::Moves), other.key(Objective::Moves));
    /// # Ok::<(), minpush::Error>(())
    /// ```
    pub fn key(&self, objective: Objective) -> String {
        digest(&Canonical::new(self, Some(objective)).text)
    }

    /// As [`Self::key`], for the walls and the goals alone. All the positions of a level share it.
    pub fn room_key(&self) -> String {
        digest(&Canonical::new(self, None).text)
    }

    /// The floor in the reading order of the drawing that the key is made from.
    pub(crate) fn keyed_cells(&self, objective: Objective) -> Vec<Cell> {
        let view = Canonical::new(self, Some(objective));
        let rows = view.text.split(|&letter| letter == b'\n').enumerate();
        let letters =
            rows.flat_map(|(row, letters)| (0..).zip(letters).map(move |(at, it)| (Cell::at(row, at), it)));
        letters.filter(|(_, letter)| **letter != b'#').map(|(cell, _)| view.source(cell)).collect()
    }

    /// The same pushes on a copy of this level, which has its [key](Self::key) by pushes. The moves
    /// are turned to fit, and where the copy's player stands elsewhere, the first walk is a shortest one.
    /// There are none if the copy is another level, or the moves are illegal here.
    pub fn moves_for(&self, copy: &Self, moves: &[Direction]) -> Option<Vec<Direction>> {
        let [own, theirs] = self.views(copy)?;
        let (mut game, mut stand, mut walked) = (super::Game::new(self), self.player, 0);
        let is_in_place = theirs.source(own.image(stand)) == copy.player;
        while !is_in_place && walked < moves.len() && !game.step(moves[walked]).ok()? {
            (stand, walked) = (stand.step(moves[walked]), walked + 1);
        }
        let walk = copy.walk_to(theirs.source(own.image(stand)))?;
        Some(
            walk.directions()
                .chain(moves[walked..].iter().map(|&way| own.turn.carry(way, theirs.turn)))
                .collect(),
        )
    }

    /// For a copy as in [`Self::moves_for`]: the walk from its player to this level's, and what each of
    /// [`Direction::ALL`] is there.
    pub(crate) fn fit(&self, copy: &Self) -> Option<(Solution, [Direction; 4])> {
        let [own, theirs] = self.views(copy)?;
        let walk = copy.walk_to(theirs.source(own.image(self.player)))?;
        Some((walk, Direction::ALL.map(|way| own.turn.carry(way, theirs.turn))))
    }

    fn views(&self, copy: &Self) -> Option<[Canonical; 2]> {
        let views = |objective| [self, copy].map(|level| Canonical::new(level, Some(objective)));
        [Objective::Moves, Objective::Pushes]
            .into_iter()
            .map(views)
            .find(|[own, theirs]| own.text == theirs.text)
    }

    /// By cell: whether the player can get there through cells that pass a test.
    pub(crate) fn flood(&self, is_open: impl Fn(Cell) -> bool) -> Vec<bool> {
        let mut seen = vec![false; self.terrain.len()];
        self.flood_from(self.player, &mut seen, is_open);
        seen
    }

    fn flood_from(&self, start: Cell, seen: &mut [bool], is_open: impl Fn(Cell) -> bool) {
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            if !self.is_wall(cell) && !seen[self.index(cell)] && is_open(cell) {
                seen[self.index(cell)] = true;
                waiting.extend(Direction::ALL.map(|direction| cell.step(direction)));
            }
        }
    }
}

/// Where each level first stood. Levels are the same if their [keys](Level::key) by pushes are.
#[derive(Clone, Debug)]
pub struct Duplicates<T>(HashMap<String, T>);

impl<T> Default for Duplicates<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Clone> Duplicates<T> {
    /// Takes note of a level, and gives the place of its first copy if that came earlier.
    pub fn first(&mut self, key: &str, place: T) -> Option<T> {
        self.0.get(key).cloned().or_else(|| self.0.insert(key.to_owned(), place))
    }
}
