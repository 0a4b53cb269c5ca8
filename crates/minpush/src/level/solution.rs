//! A sequence of legal moves.

use std::fmt;

use super::Direction;

/// Moves that were played by the rules. It displays as LURD: `lurd` walks, `LURD` pushes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution {
    lurd: String,
    pushes: u64,
}

impl Solution {
    /// The number of moves that push a box.
    pub fn pushes(&self) -> u64 {
        self.pushes
    }

    /// The number of moves, pushes included.
    pub fn moves(&self) -> u64 {
        self.lurd.len() as u64
    }

    /// The moves as LURD.
    pub fn lurd(&self) -> &str {
        &self.lurd
    }

    /// The direction of each move.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + '_ {
        self.lurd.bytes().filter_map(Direction::from_letter)
    }

    pub(super) fn reserve(&mut self, moves: usize) {
        self.lurd.reserve(moves);
    }

    #[inline]
    pub(super) fn add(&mut self, direction: Direction, push: bool) {
        self.lurd.push(char::from(direction.letter(push)));
        self.pushes += u64::from(push);
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lurd)
    }
}
