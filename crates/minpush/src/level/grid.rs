//! Levels from the rows of a one-box grid.

use super::{Cell, FLOOR, Level, Setup, WALL};
use crate::Error;

const PIECES: [(u8, &str); 3] = [(b'S', "player"), (b'B', "box"), (b'T', "target")];

impl Level {
    /// A one-box level from rows of `#` wall, `.` floor, `S` player, `B` box and `T` target.
    ///
    /// # Errors
    ///
    /// If the rows differ in length, hold another letter, do not hold exactly one each of `S`,
    /// `B` and `T`, or exceed [`MAX_CELLS`](crate::MAX_CELLS).
    pub fn from_grid(rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        Setup::check_size(width, rows.len())?;
        let mut letters = Vec::with_capacity(width * rows.len());
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != width {
                return Err(ragged(rows[0].as_ref(), index, row));
            }
            letters.extend_from_slice(row);
        }
        Self::from_grid_letters(width, letters)
    }

    /// As [`Self::from_grid`], from whole rows laid end to end. The letters' memory is reused.
    pub(crate) fn from_grid_letters(width: usize, mut letters: Vec<u8>) -> Result<Self, Error> {
        let height = letters.len().checked_div(width).unwrap_or(0);
        Setup::check_size(width, height)?;
        debug_assert_eq!(width * height, letters.len());
        let mut found = [None; 3];
        let (mut index, cell) = (0, |index| Cell::at(index / width, index % width));
        while let Some(offset) = memchr::memchr3(b'S', b'B', b'T', &letters[index..]) {
            index += offset;
            note_piece(&mut found, std::mem::replace(&mut letters[index], FLOOR), cell(index))?;
        }
        // The first pass has no branch, so it is vectorised.
        if !letters.iter().fold(true, |plain, &letter| plain & is_terrain(letter))
            && let Some(index) = letters.iter().position(|&letter| !is_terrain(letter))
        {
            return Err(stray(letters[index], cell(index)));
        }
        let piece = |index: usize| {
            let (letter, name) = PIECES[index];
            found[index].ok_or_else(|| Error::invalid(format!("the grid has no {name} `{}`", letter as char)))
        };
        let (player, boxes, goals) = (piece(0)?, vec![piece(1)?], vec![piece(2)?]);
        Ok(Self { width: width as u32, height: height as u32, terrain: letters, boxes, goals, player })
    }
}

fn is_terrain(letter: u8) -> bool {
    (letter == WALL) | (letter == FLOOR)
}

fn note_piece(found: &mut [Option<Cell>; 3], letter: u8, cell: Cell) -> Result<(), Error> {
    let Some(piece) = PIECES.iter().position(|&(known, _)| known == letter) else {
        return Err(stray(letter, cell));
    };
    match found[piece].replace(cell) {
        None => Ok(()),
        Some(first) => {
            let (letter, name) = (letter as char, PIECES[piece].1);
            let cause = format!("a second {name} `{letter}`; the first is at {first} of the grid");
            Err(Error::invalid(cause).at_cell(cell))
        }
    }
}

fn stray(letter: u8, cell: Cell) -> Error {
    let shown = if letter.is_ascii() {
        format!("`{}`", (letter as char).escape_debug())
    } else {
        "a letter outside ASCII".to_owned()
    };
    Error::invalid(format!("{shown} is not one of `# . S B T`")).at_cell(cell)
}

fn ragged(first: &[u8], index: usize, row: &[u8]) -> Error {
    // A letter of several bytes makes a row look too long; that letter is the real cause.
    for (index, row) in [(0, first), (index, row)] {
        if let Some(column) = row.iter().position(|letter| !letter.is_ascii()) {
            return stray(row[column], Cell::at(index, column));
        }
    }
    let cause = format!("this row has {} cells, but the first has {}", row.len(), first.len());
    Error::invalid(cause).at_cell(Cell::at(index, row.len().min(first.len())))
}
