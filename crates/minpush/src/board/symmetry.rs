//! The turns and mirrors that map a game onto itself. A position and its image cost the same to
//! finish, for every objective, so a search needs only one of them.

use super::{Bits, Board, Position, Spot, Way};
use crate::ablation::uses;

/// By cell: its image, and the cell whose image it is.
pub(crate) struct Symmetry(Vec<(Spot, Spot)>);

impl Symmetry {
    /// Every symmetry of the floor and the goals, but the identity.
    pub fn all<const N: usize>(board: &Board<N>) -> Vec<Self> {
        let stride = board.stride as Spot;
        let (last_row, last_column) = (board.cells as Spot / stride - 2, stride - 2);
        let kinds = if last_row == last_column { 1..8 } else { 1..4 };
        let symmetry = |kind: u8| {
            let image = |cell: Spot| {
                let (row, column) = (cell / stride - 1, cell % stride);
                let row = if kind & 1 == 0 { row } else { last_row - row };
                let column = if kind & 2 == 0 { column } else { last_column - column };
                if kind & 4 == 0 { (row + 1) * stride + column } else { (column + 1) * stride + row }
            };
            let keeps = |cells: Bits<N>| cells.into_iter().all(|cell| cells.has(image(cell)));
            let keeps_end = board.way == Way::Push || image(board.player) == board.player;
            (keeps_end && keeps(board.goals) && keeps(board.floor)).then(|| {
                let mut cells = vec![(0, 0); board.cells];
                for cell in board.floor {
                    cells[usize::from(cell)].0 = image(cell);
                    cells[usize::from(image(cell))].1 = cell;
                }
                Self(cells)
            })
        };
        kinds.filter(|_| uses("symmetry")).filter_map(symmetry).collect()
    }

    #[inline]
    pub fn image<const N: usize>(&self, position: &Position<N>) -> Position<N> {
        let image = |cell: Spot| self.0[usize::from(cell)].0;
        Position { boxes: position.boxes.into_iter().map(image).collect(), player: image(position.player) }
    }

    #[inline]
    pub fn source(&self, cell: Spot) -> Spot {
        self.0[usize::from(cell)].1
    }
}
