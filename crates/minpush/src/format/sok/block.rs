//! Consecutive rows of a text file, as a board.

use std::ops::Range;

use super::line::{self, Kind, indent};
use crate::format::alphabet::Script;
use crate::format::board::{self, Margin, Reading};
use crate::format::paste::{fragment::Outline, frame};
use crate::format::rows::Rows;
use crate::format::{Entry, run_length};
use crate::{Error, ErrorKind, MAX_CELLS, Place, Tile};

/// A file may unpack to this many cells for each of its bytes, plus [`ALLOWANCE`].
const RATIO: u64 = 1000;
const ALLOWANCE: u64 = 1 << 24;
/// The most cells and row ends that one board's run lengths may stand for.
pub const MAX_PACKED: usize = 1 << 22;

/// A board, and the lines of its block that it takes.
pub struct Picture {
    pub entry: Entry,
    pub outline: Option<Outline>,
    pub range: Range<usize>,
}

impl Picture {
    pub fn new(block: &Rows, range: Range<usize>, board: Reading<'_>) -> Self {
        let lines = [range.start, range.end - 1].map(|index| block.place(index).line);
        let outline = board.as_ref().ok().and_then(|board| Outline::new(board, lines));
        let mut entry = board::entry(Place { line: lines[0], column: 1 }, board);
        entry.spans.board_end = lines[1];
        if entry.level.as_ref().is_err_and(|error| error.kind() != ErrorKind::TooLarge) {
            entry.invalid_board =
                Some(range.clone().flat_map(|at| [block.row(at).trim_end(), "\n"]).collect());
        }
        Self { entry, outline, range }
    }

    /// The board, if the lines are exactly one: a rectangle of cells, or closed walls from top to bottom.
    pub fn strict(lines: &Rows, script: &Script, unpacker: &mut Unpacker) -> Option<Self> {
        let is_cells = |at| !frame::is_word(lines.row(at), &lines.text, script);
        let is_clean = is_cells(0) && is_cells(lines.len() - 1) && frame::numbered(lines, script).is_none();
        let board = is_clean.then(|| unpacker.read(lines, script))?.ok()?;
        let is_closed = !board.open && [0, lines.len() - 1].iter().all(|&at| script.has_wall(lines.row(at)));
        let is_rectangle = || script.is_plain(lines.text.as_bytes()) && lines.common_length().is_some();
        (is_closed || is_rectangle()).then(|| Self::new(lines, 0..lines.len(), Ok(board)))
    }
}

/// Spells out run lengths and words, and counts the cells that they and short rows make in a file.
#[derive(Default)]
pub struct Unpacker {
    cells: u64,
    pub bytes_read: u64,
}

impl Unpacker {
    fn count(&mut self, cells: usize) -> Result<(), Error> {
        if self.cells + cells as u64 > ALLOWANCE + RATIO * self.bytes_read {
            let limit = format!("the limit of {ALLOWANCE} cells plus {RATIO} for each byte");
            return Err(Error::too_large(format!("the file's boards unpack past {limit}")));
        }
        self.cells += cells as u64;
        Ok(())
    }

    pub fn read<'s>(&mut self, lines: &Rows, script: &'s Script) -> Reading<'s> {
        let is_plain = !script.has_words && script.is_plain(lines.text.as_bytes());
        let spelled = (!is_plain).then(|| self.spell_out(lines, script)).transpose()?;
        let rows = spelled.as_ref().unwrap_or(lines);
        let cells = rows.iter().map(str::len).max().unwrap_or(0).saturating_mul(rows.len());
        self.count(if cells <= MAX_CELLS { cells - rows.text.len() } else { 0 })?;
        board::read(rows, script, Margin::Dropped)
    }

    fn spell_out(&mut self, lines: &Rows, script: &Script) -> Result<Rows, Error> {
        let (mut rows, floor) = (Rows::default(), script.main().letter(Tile::Floor));
        for (index, text) in lines.iter().enumerate() {
            let place = lines.place(index);
            match line::classify(text, script) {
                Kind::Packed => {
                    let room = MAX_PACKED.saturating_sub(rows.text.len() + rows.len());
                    let all =
                        run_length::expand(text.trim_end(), room, "cells").map_err(|it| it.or_at(place))?;
                    self.count(all.len())?;
                    let (packed, empty) = (all.split_terminator('|'), floor.to_string());
                    packed.for_each(|row| rows.push(if row.is_empty() { &empty } else { row }, place, 0));
                }
                Kind::Words => {
                    let letter = |cell: &str| match cell {
                        "" => Ok(floor),
                        _ => script.value(cell).ok_or_else(|| script.main().stray(cell).or_at(place)),
                    };
                    let row = line::cells(text).into_iter().map(letter).collect::<Result<String, _>>()?;
                    // A word has no fixed width, so spaces cannot stand for cells.
                    let last = rows.iter().next_back().unwrap_or(&row);
                    if last.chars().count() != row.chars().count()
                        && indent(lines.row(index - 1)) != indent(text)
                    {
                        let cause = "the rows differ in length and in indentation; write out every cell";
                        return Err(Error::invalid(cause).or_at(place));
                    }
                    rows.push(&row, place, 0);
                }
                _ => rows.push(text, place, 1),
            }
        }
        Ok(rows)
    }
}
