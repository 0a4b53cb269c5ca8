//! The rows of a literal as they are collected, and where each stood.

use super::string::Quote;
use crate::format::Entry;
use crate::format::alphabet::{Script, is_separator};
use crate::format::board::{self, Margin};
use crate::format::rows::Rows;
use crate::format::source::Source;
use crate::{Error, Place};

/// Errors in later rows are placed by their row and column in the grid alone.
const PLACED_ROWS: usize = 1 << 16;

/// The place of a row's first cell, and the lines and columns from one cell to the next.
#[derive(Clone, Copy)]
struct Stride {
    first: Place,
    lines: u64,
    columns: u64,
}

#[derive(Default)]
pub(super) struct Grid {
    /// The number of open brackets, its own included.
    depth: Option<usize>,
    rows: Rows,
    strides: Vec<Stride>,
    /// The cells of the row under way, where each cell is a string.
    cells: usize,
    of_cells: bool,
    end: Option<Place>,
    error: Option<Error>,
}

impl Grid {
    pub fn depth(&self) -> Option<usize> {
        self.depth
    }

    pub fn in_row(&self) -> bool {
        self.cells > 0
    }

    pub fn is_of_cells(&self) -> bool {
        self.of_cells
    }

    pub fn start(&self) -> Option<Place> {
        self.strides.first().map(|stride| stride.first)
    }

    /// The last place known to be in the grid.
    pub fn end(&self) -> Option<Place> {
        self.end
    }

    pub fn reach(&mut self, place: Place) {
        self.end = Some(place);
    }

    pub fn begin(&mut self, depth: usize) {
        self.depth = Some(depth);
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.strides.clear();
        (self.depth, self.cells, self.of_cells, self.end, self.error) = (None, 0, false, None, None);
    }

    pub fn spoil(&mut self, cause: &str, place: Place) {
        self.error.get_or_insert_with(|| Error::invalid(cause).or_at(place));
    }

    #[inline]
    fn begin_row(&mut self, first: Place) {
        if self.strides.len() < PLACED_ROWS {
            self.strides.push(Stride { first, lines: 0, columns: 1 });
        }
    }

    #[inline]
    pub fn add_row(&mut self, text: &str, place: Place) {
        self.begin_row(place);
        self.rows.push(text);
        self.reach(place);
    }

    pub fn add_cell(&mut self, text: &str, place: Place) {
        let placed = self.strides.len() < PLACED_ROWS;
        match (self.cells, self.strides.last_mut()) {
            (0, _) => self.begin_row(place),
            (1, Some(stride)) if placed => {
                stride.lines = place.line - stride.first.line;
                stride.columns = place.column.saturating_sub(stride.first.column);
            }
            _ => {}
        }
        if text.chars().count() != 1 {
            self.spoil("a cell must be a string of one letter", place);
        }
        self.rows.extend(text);
        (self.cells, self.of_cells) = (self.cells + 1, true);
        self.reach(place);
    }

    /// Ends the row under way, or adds one without cells at this place.
    pub fn end_row(&mut self, empty: Option<Place>) {
        if std::mem::take(&mut self.cells) > 0 {
            self.rows.end_row();
        } else if let Some(place) = empty {
            self.add_row("", place);
        }
    }

    /// Takes the further strings of a list for as long as each is like the last: most of any file.
    pub fn continue_plainly(&mut self, source: &mut Source<'_>, quote: Quote) {
        let Quote::Plain(quote) = quote else { return };
        let length = match self.cells {
            0 => self.rows.view().iter().next_back().map_or(0, str::len),
            1 => return self.reach(source.place),
            _ => 1,
        };
        let (window, place) = (source.window(), source.place);
        let lead = 2 + usize::from(window.starts_with(b", "));
        let mut passed = 0;
        for item in window.chunks_exact(lead + length + 1) {
            let letters = &item[lead..lead + length];
            let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != quote) & (byte != b'\\');
            let framed = item[0] == b',' && (lead == 2 || item[1] == b' ') && item[lead - 1] == quote;
            if !(framed
                && item[lead + length] == quote
                && letters.iter().fold(true, |all, &byte| all & is_plain(byte)))
            {
                break;
            }
            let Ok(text) = str::from_utf8(letters) else { break };
            if self.in_row() {
                self.rows.extend(text);
            } else {
                self.add_row(text, Place { column: place.column + (passed + lead) as u64, ..place });
            }
            passed += item.len();
        }
        source.pass(passed, passed);
        self.reach(source.place);
    }

    /// Whether these strings are a board rather than some other list of a program's.
    pub fn looks_like_board(&self, script: &Script) -> bool {
        let rows = self.rows.view();
        let least = if rows.len() > 1 { 1 } else { 3 - usize::from(rows.text().contains(script.wall())) };
        is_mostly_letters(rows.text(), script) && script.kinds_of_pieces(rows.text()) >= least
    }

    /// The entry, unless the strings are no board and none was `expected`.
    pub fn finish(&mut self, script: &Script, expected: bool) -> Option<Entry> {
        self.end_row(None);
        let start = self.start().filter(|_| expected || self.looks_like_board(script));
        let entry = start.map(|start| {
            let sound = self.error.take().map_or(self.rows.check_size(), Err);
            let board =
                sound.and_then(|()| board::read(self.rows.view(), script.chosen.as_ref(), Margin::Kept));
            board::entry(start.line, board.map_err(|error| self.placed(error, start)))
        });
        self.clear();
        entry
    }

    fn placed(&self, error: Error, start: Place) -> Error {
        let Some(cell) = error.cell() else { return error.or_at(start) };
        let Some(&Stride { first, lines, columns }) = self.strides.get(cell.row as usize) else {
            return Error::new(error.kind(), format!("{cell} of the grid: {}", error.cause())).or_at(start);
        };
        let cells = u64::from(cell.column);
        error.or_at(Place { line: first.line + cells * lines, column: first.column + cells * columns })
    }
}

/// Whether at least two in three characters are the letters of boards.
pub(super) fn is_mostly_letters(text: &str, script: &Script) -> bool {
    let sample = text.chars().take(1 << 12);
    let letters = sample.clone().filter(|&letter| script.has(letter)).count();
    !text.is_empty() && 3 * letters >= 2 * sample.count()
}

/// A board in one string with line ends, as data sets store observations.
pub(super) fn picture(text: &str, place: Place, script: &Script) -> Option<Entry> {
    if !is_mostly_letters(&text.replace('\n', ""), script) || script.kinds_of_pieces(text) < 2 {
        return None;
    }
    let rows: Rows = text.lines().filter(|row| !row.chars().all(is_separator)).collect();
    let board =
        rows.check_size().and_then(|()| board::read(rows.view(), script.chosen.as_ref(), Margin::Dropped));
    Some(board::entry(place.line, board.map_err(|error| error.or_at(place))))
}
