//! A block of lines that look like rows: which of them are a board, and which are text.

use std::ops::Range;

use super::Entry;
use super::alphabet::{KNOWN, Script};
use super::board::{self, Board, Margin};
use super::line::{self, Kind};
use super::rows::{Rows, View};
use super::run_length;
use crate::{Error, ErrorKind, MAX_CELLS, Place, Tile};

/// A file may unpack to this many cells for each of its bytes, plus [`ALLOWANCE`].
const RATIO: u64 = 1000;
const ALLOWANCE: u64 = 1 << 24;
/// The most cells and row ends that one board's run lengths may stand for.
pub(super) const MAX_PACKED: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Block {
    lines: Rows,
    first_line: u64,
    /// The characters of e-mail quoting before the first line.
    pub quoting: usize,
    /// Whether any line is more than a plain [`Kind::Row`].
    mixed: bool,
    /// The cells made by run lengths and short rows in all the blocks so far.
    unpacked: u64,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    #[inline]
    pub fn push(&mut self, text: &str, kind: Kind, line: u64, quoting: usize) {
        if self.is_empty() {
            (self.first_line, self.quoting, self.mixed) = (line, quoting, false);
        }
        self.mixed |= kind != Kind::Row;
        self.lines.push(text);
    }

    pub fn is_endless(&self) -> bool {
        self.lines.is_endless()
    }

    pub fn lines(&self) -> View<'_> {
        self.lines.view()
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Whether a line of text right after the block may be a damaged row of it.
    pub fn may_continue_with(&self, text: &str, script: &Script) -> bool {
        let Some(last) = self.lines().iter().next_back() else { return false };
        text.trim_ascii_start().starts_with(script.wall())
            && last.contains(script.wall())
            && (script.has_piece(last) || is_row_with_remark(text, script))
    }

    /// The board and the lines that it takes, unless all the block is text.
    pub fn board(&mut self, script: &Script, bytes_read: u64) -> Option<(Entry, Range<usize>)> {
        let lines = self.lines.view();
        let mut attempt = Attempt { block: self, script, room: ALLOWANCE + RATIO * bytes_read, unpacked: 0 };
        let (board, range) = match self.lines.check_size() {
            Ok(()) => {
                let found = attempt.find();
                self.unpacked += attempt.unpacked;
                found?
            }
            Err(error) => (Err(error), 0..lines.len()),
        };
        let line = self.first_line + range.start as u64;
        let start = Place { line, column: 1 };
        let mut entry = board::entry(line, board.map_err(|error| error.or_at(start)));
        if entry.level.as_ref().is_err_and(|error| error.kind() != ErrorKind::TooLarge) {
            let rows = lines.slice(range.clone()).iter().map(str::trim_end);
            entry.invalid_board = Some(rows.flat_map(|row| [row, "\n"]).collect());
        }
        Some((entry, range))
    }
}

/// Such as `#@$.#  <- here`.
fn is_row_with_remark(text: &str, script: &Script) -> bool {
    let row = text.split(|letter| !script.has(letter)).next().unwrap_or(text);
    row.contains(['@', '$'])
}

struct Attempt<'a> {
    block: &'a Block,
    script: &'a Script,
    room: u64,
    unpacked: u64,
}

impl Attempt<'_> {
    fn find(&mut self) -> Option<(Result<Board, Error>, Range<usize>)> {
        let (lines, script) = (self.block.lines(), self.script);
        let all = self.without_text(0..lines.len())?;
        if !script.has_piece(lines.slice(all.clone()).text()) && !self.is_maze(&all) {
            return None;
        }
        let whole = self.read(all.clone());
        if whole.as_ref().is_err_and(|error| error.kind() == ErrorKind::TooLarge) {
            return Some((whole, all));
        }
        // Rulers and short titles touch some boards. Closed walls show where the board ends.
        let is_ruler = |row: &str| !row.contains([script.wall(), '*']) && !script.has_piece(row);
        let core = match &whole {
            Ok(Board { open: true, .. }) => all.clone(),
            Ok(_) if lines.slice(all.clone()).common_length().is_some() => all.clone(),
            Ok(_) => self.trimmed(all.clone(), |index| is_ruler(lines.row(index))),
            Err(_) => self.trimmed(all.clone(), |index| {
                !lines.row(index).contains(script.wall()) || self.kind(index) == Kind::Doubtful
            }),
        };
        if !core.is_empty()
            && core != all
            && let inner @ Ok(Board { open: false, .. }) = self.read(core.clone())
            && (whole.is_ok() || core.len() >= 3)
        {
            return Some((inner, core));
        }
        (whole.is_ok() || self.is_meant_as_board(&all)).then_some((whole, all))
    }

    fn kind(&self, index: usize) -> Kind {
        if self.block.mixed { line::classify(self.block.lines().row(index), self.script) } else { Kind::Row }
    }

    fn trimmed(&self, mut range: Range<usize>, is_text: impl Fn(usize) -> bool) -> Range<usize> {
        while !range.is_empty() && is_text(range.start) {
            range.start += 1;
        }
        while !range.is_empty() && is_text(range.end - 1) {
            range.end -= 1;
        }
        range
    }

    /// Drops the lines at either end that do not fit their neighbours.
    fn without_text(&self, all: Range<usize>) -> Option<Range<usize>> {
        let (lines, script) = (self.block.lines(), self.script);
        let length = |index: usize| lines.row(index).trim().chars().count();
        let standard = script.chosen.is_none() && lines.text().contains('@') && lines.text().contains('#');
        let range = self.trimmed(all.clone(), |index| {
            let row = lines.row(index).trim_ascii();
            let mut neighbours =
                [index.wrapping_sub(1), index + 1].into_iter().filter(|other| all.contains(other));
            match self.kind(index) {
                Kind::Row => standard && row.bytes().all(|byte| byte.is_ascii_alphabetic()),
                Kind::Packed => false,
                Kind::Doubtful if all.len() == 1 || line::is_walled(row, script) => false,
                Kind::Doubtful if script.kinds_of_pieces(row) >= 2 => false,
                Kind::Doubtful => !neighbours.any(|other| length(other) == length(index)),
                Kind::Text => true,
            }
        });
        (!range.is_empty()).then_some(range)
    }

    /// Whether lines with no piece are still too much like a board to pass over in silence.
    fn is_maze(&self, range: &Range<usize>) -> bool {
        let rows = self.block.lines().slice(range.clone());
        let packed = |index| self.kind(index) == Kind::Packed;
        let is_huge = |row| run_length::measure(row).map_or(true, |length| length > 1 << 10);
        range.clone().any(|index| packed(index) && is_huge(self.block.lines().row(index)))
            || range.clone().all(|index| packed(index) || self.kind(index) == Kind::Row)
                && rows
                    .iter()
                    .flat_map(|row| row.split('|'))
                    .filter(|row| row.contains(self.script.wall()))
                    .count()
                    >= 3
    }

    /// Whether lines that are not a valid level deserve an error.
    fn is_meant_as_board(&self, range: &Range<usize>) -> bool {
        let (script, text) = (self.script, self.block.lines().slice(range.clone()).text());
        let kinds = script.kinds_of_pieces(text);
        let clean = range.clone().all(|index| matches!(self.kind(index), Kind::Row | Kind::Packed));
        if range.len() > 1 || text.contains('|') {
            return kinds >= 2 || clean && text.contains(script.wall()) || kinds == 1 && range.len() > 3;
        }
        let one_alphabet =
            script.chosen.is_some() || KNOWN.iter().any(|alphabet| board::fits(text, alphabet));
        kinds >= 4 || kinds >= 3 && one_alphabet || kinds >= 2 && line::is_walled(text, script)
    }

    fn spend(&mut self, cells: usize) -> Result<(), Error> {
        if self.block.unpacked + self.unpacked + cells as u64 > self.room {
            return Err(Error::too_large(format!(
                "the file's boards unpack past the limit of {ALLOWANCE} cells plus {RATIO} for each byte"
            )));
        }
        self.unpacked += cells as u64;
        Ok(())
    }

    fn read(&mut self, range: Range<usize>) -> Result<Board, Error> {
        let (block, script) = (self.block, self.script);
        let lines = block.lines().slice(range.clone());
        let place = |index: usize, column: usize| Place {
            line: block.first_line + (range.start + index) as u64,
            column: (block.quoting + column) as u64 + 1,
        };
        if !range.clone().any(|index| self.kind(index) == Kind::Packed) {
            return self.read_rows(lines).map_err(|error| match error.cell() {
                Some(cell) => error.or_at(place(cell.row as usize, cell.column as usize)),
                None => error,
            });
        }
        let (mut rows, mut row_counts, mut total) = (Rows::default(), Vec::new(), 0usize);
        for (index, text) in lines.iter().enumerate() {
            if self.kind(range.start + index) == Kind::Packed {
                let length = run_length::measure(text).map_err(|error| error.or_at(place(index, 0)))?;
                total = total.saturating_add(length);
                if total > MAX_PACKED {
                    let cause = format!("the board's run lengths are past the limit of {MAX_PACKED} cells");
                    return Err(Error::too_large(cause).or_at(place(index, 0)));
                }
                self.spend(length)?;
                let floor = script.main().letter(Tile::Floor).to_string();
                let text = run_length::expand(text.trim_end());
                text.split_terminator('|')
                    .for_each(|row| rows.push(if row.is_empty() { &floor } else { row }));
            } else {
                rows.push(text);
            }
            row_counts.push(rows.view().len());
        }
        rows.check_size()?;
        self.read_rows(rows.view()).map_err(|error| match error.cell() {
            Some(cell) => {
                error.or_at(place(row_counts.partition_point(|&count| count <= cell.row as usize), 0))
            }
            None => error,
        })
    }

    fn read_rows(&mut self, rows: View<'_>) -> Result<Board, Error> {
        let cells = rows.iter().map(str::len).max().unwrap_or(0).saturating_mul(rows.len());
        if cells <= MAX_CELLS {
            self.spend(cells - rows.text().len())?;
        }
        board::read(rows, self.script.chosen.as_ref(), Margin::Dropped)
    }
}
