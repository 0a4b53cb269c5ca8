//! Cells, directions, and what a cell can hold.

use std::fmt;

/// A cell of a level, counted from 0 at the top left. It displays counted from 1, for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub column: u32,
}

impl Cell {
    /// The cell at this row and column.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    pub(crate) fn at(row: usize, column: usize) -> Self {
        Self::new(row as u32, column as u32)
    }

    /// The next cell. Past the top or left edge it wraps to a cell that no level holds.
    #[inline]
    pub(crate) fn step(self, direction: Direction) -> Self {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize];
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
    }

    /// The Manhattan distance.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", u64::from(self.row) + 1, u64::from(self.column) + 1)
    }
}

/// The direction of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// `u`
    Up,
    /// `r`
    Right,
    /// `d`
    Down,
    /// `l`
    Left,
}

impl Direction {
    /// The four directions, clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The reverse direction.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::from_index(self as usize + 2)
    }

    /// The direction's place in [`Self::ALL`], modulo four.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        match index & 3 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    /// The direction of a LURD letter, in either case.
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter(false) == letter | 0x20)
    }

    /// The LURD letter: a capital for a push.
    pub(crate) fn letter(self, push: bool) -> u8 {
        (if push { b"URDL" } else { b"urdl" })[self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "right", "down", "left"][*self as usize])
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `#`
    Wall,
    /// A space.
    Floor,
    /// `.`
    Goal,
    /// `$`
    Box,
    /// `*`
    BoxOnGoal,
    /// `@`
    Player,
    /// `+`
    PlayerOnGoal,
}

impl Tile {
    /// A cell of the floor, by what is on it.
    pub(crate) const fn floor_with(player: bool, a_box: bool, goal: bool) -> Self {
        match (player, a_box, goal) {
            (true, _, true) => Self::PlayerOnGoal,
            (true, _, false) => Self::Player,
            (false, true, true) => Self::BoxOnGoal,
            (false, true, false) => Self::Box,
            (false, false, true) => Self::Goal,
            (false, false, false) => Self::Floor,
        }
    }

    /// The standard (XSB) letter.
    pub const fn letter(self) -> char {
        b"# .$*@+"[self as usize] as char
    }
}
