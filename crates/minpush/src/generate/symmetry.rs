//! A fingerprint that is the same for a level moved, turned or mirrored.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::table::Unit;
use crate::{Cell, Level, Tile};

/// By pushes the player is left out, since where the player starts seldom makes another puzzle.
/// A collision can only make the generator skip a level.
pub(super) fn fingerprint(level: &Level, unit: Unit) -> u64 {
    let cells =
        (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| Cell::at(row, column)));
    let tiles = Vec::from_iter(cells.filter_map(|cell| match level.tile(cell) {
        Tile::Wall => None,
        Tile::Player if unit == Unit::Pushes => Some((cell, Tile::Floor)),
        tile => Some((cell, tile)),
    }));
    let views = (0..8).map(|symmetry| {
        let mut view = Vec::from_iter(tiles.iter().map(|&(Cell { row, column }, tile)| {
            let (down, across) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
            let flip = |value: u32, bit| if symmetry & bit == 0 { value } else { !value };
            (flip(down, 1), flip(across, 2), tile as u8)
        }));
        view.sort_unstable();
        let (top, left, _) = view[0];
        let mut hasher = DefaultHasher::new();
        for (down, across, tile) in view {
            (down - top, across.wrapping_sub(left), tile).hash(&mut hasher);
        }
        hasher.finish()
    });
    views.min().unwrap_or_default()
}
