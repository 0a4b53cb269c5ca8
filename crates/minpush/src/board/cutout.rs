//! A rectangle of a board that fits two words, so that play within it costs the same on any board.

use super::{Bits, Board, CellId, offsets};

/// Cells of a cutout, row after row. No wall parts the rows, so only those off its rim have true neighbours.
pub(crate) type Patch = Bits<2>;

pub(crate) const CUTOUT_CELLS: usize = 128;

pub(crate) struct Cutout {
    /// The board's row and column for its first cell.
    corner: [i32; 2],
    size: [i32; 2],
    stride: i32,
}

impl Cutout {
    /// A cutout of at most this width. It has `cell` off its rim, and reaches towards `other`.
    pub fn new<const N: usize>(board: &Board<N>, width: i32, cell: CellId, other: CellId) -> Self {
        let stride = i32::from(board.stride);
        let place = |cell: CellId| [i32::from(cell) / stride, i32::from(cell) % stride];
        let width = width.min(stride + 1);
        let size = [CUTOUT_CELLS as i32 / width, width];
        let walls = [(0, board.cells as i32 / stride), (-1, stride - 1)];
        let corner = [0, 1].map(|axis| {
            let ((first, last), size, own) = (walls[axis], size[axis], place(cell)[axis]);
            let centred = (own + place(other)[axis] + 1 - size) / 2;
            centred.clamp(own + 2 - size, own - 1).min(last + 1 - size).max(first)
        });
        Self { corner, size, stride }
    }

    pub fn width(&self) -> i16 {
        self.size[1] as i16
    }

    /// The board's cell for one of its own.
    #[inline]
    pub fn cell(&self, own: CellId) -> CellId {
        let (row, column) = (i32::from(own) / self.size[1], i32::from(own) % self.size[1]);
        ((self.corner[0] + row) * self.stride + self.corner[1] + column) as CellId
    }

    /// The part of a set that it shows.
    pub fn cut<const N: usize>(&self, cells: &Bits<N>) -> Patch {
        self.cut_words(cells.words())
    }

    #[inline(never)]
    fn cut_words(&self, words: &[u64]) -> Patch {
        let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
        let row = |row: i32| {
            // Only a wall comes before the first cell.
            let first = (self.corner[0] + row) * self.stride + self.corner[1];
            let (index, bit) = (first.max(0) as usize / 64, first.max(0) % 64);
            let run = if first < 0 { 0 } else { (word(index) | word(index + 1) << 64) >> bit };
            (run & ((1 << self.size[1]) - 1)) << (row * self.size[1])
        };
        patch((0..self.size[0]).map(row).sum())
    }

    /// The cells off its rim.
    pub fn inside(&self) -> Patch {
        let [rows, width] = self.size;
        patch((1..rows - 1).map(|row| ((1 << (width - 1)) - 2) << (row * width)).sum())
    }

    /// The floor, goals and way of a game within it.
    pub fn game<const N: usize>(&self, board: &Board<N>) -> Board<2> {
        let stride = self.width();
        Board {
            way: board.way,
            stride,
            cells: CUTOUT_CELLS,
            offsets: offsets(stride),
            floor: self.cut(&board.floor),
            goals: self.cut(&board.goals),
            live: self.cut(&board.live),
            boxes: Patch::EMPTY,
            player: 0,
            exit: None,
        }
    }
}

fn patch(bits: u128) -> Patch {
    Patch::from_words(|index| (bits >> (64 * index)) as u64)
}
