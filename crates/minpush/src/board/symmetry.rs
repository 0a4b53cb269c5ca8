//! The turns and mirrors that map a level's floor, goals, boxes and player's region onto themselves.

use super::{Bits, Board, CellId, MacroMove, Position, Push};

/// By cell: its image, and the cell whose image it is.
pub(crate) struct Symmetry(Vec<(CellId, CellId)>);

/// Every symmetry of a board but the identity.
#[derive(Default)]
pub(crate) struct Symmetries {
    pub all: Vec<Symmetry>,
    /// By cell: a random number for the cell and for each of its images.
    keys: Vec<[u32; 8]>,
}

impl Symmetries {
    /// `board` is the forward game's.
    pub fn new<const N: usize>(board: &Board<N>) -> Self {
        let stride = board.stride as CellId;
        let (last_row, last_column) = (board.cells as CellId / stride - 2, stride - 2);
        let kinds = if last_row == last_column { 1..8 } else { 1..4 };
        let symmetry = |kind: u8| {
            let image = |cell: CellId| {
                let (row, column) = (cell / stride - 1, cell % stride);
                let row = if kind & 1 == 0 { row } else { last_row - row };
                let column = if kind & 2 == 0 { column } else { last_column - column };
                if kind & 4 == 0 { (row + 1) * stride + column } else { (column + 1) * stride + row }
            };
            let keeps = |cells: Bits<N>| cells.into_iter().all(|cell| cells.has(image(cell)));
            (keeps(board.goals)
                && keeps(board.boxes)
                && keeps(board.floor)
                && keeps(board.region(&board.start())))
            .then(|| {
                let mut cells = vec![(0, 0); board.cells];
                for cell in board.floor {
                    cells[usize::from(cell)].0 = image(cell);
                    cells[usize::from(image(cell))].1 = cell;
                }
                Symmetry(cells)
            })
        };
        let all = Vec::from_iter(kinds.filter_map(symmetry));
        let key = |cell: CellId| (Bits::<1>::EMPTY.digest(cell.into()) >> 32) as u32;
        let keys_of =
            |cell| std::array::from_fn(|index| key(all.get(index).map_or(cell, |turn| turn.image(cell))));
        let keys = (0..board.cells as CellId).take_while(|_| !all.is_empty()).map(keys_of).collect();
        Self { all, keys }
    }

    /// A hash that the boxes share with all their images.
    #[inline]
    pub fn hash<const N: usize>(&self, boxes: Bits<N>) -> u32 {
        if self.all.is_empty() {
            return boxes.hash32();
        }
        let mut sums = [0u32; 8];
        for cell in boxes {
            sums = std::array::from_fn(|index| sums[index].wrapping_add(self.keys[usize::from(cell)][index]));
        }
        sums.into_iter().fold(u32::MAX, u32::min).wrapping_mul(0x9e37_79b9)
    }
}

impl Symmetry {
    #[inline]
    pub fn image(&self, cell: CellId) -> CellId {
        self.0[usize::from(cell)].0
    }

    #[inline]
    pub fn source(&self, cell: CellId) -> CellId {
        self.0[usize::from(cell)].1
    }

    pub fn images<const N: usize>(&self, cells: Bits<N>) -> Bits<N> {
        cells.into_iter().map(|cell| self.image(cell)).collect()
    }

    pub fn position<const N: usize>(&self, position: &Position<N>) -> Position<N> {
        Position { boxes: self.images(position.boxes), player: self.image(position.player) }
    }

    /// Whether `images` is the image of as many `boxes`.
    #[inline]
    pub fn maps<const N: usize>(&self, boxes: Bits<N>, images: Bits<N>) -> bool {
        boxes.into_iter().all(|cell| images.has(self.image(cell)))
    }

    /// A push's image, or with `back` the push whose image it is.
    pub fn turn<const N: usize>(&self, board: &Board<N>, push: Push, back: bool) -> Push {
        let [from, to] =
            [push.from, board.to(push)].map(|cell| if back { self.source(cell) } else { self.image(cell) });
        board.as_push(MacroMove { from, to, player: 0 })
    }
}
