//! The dead cells, for those who draw or design levels.

use super::{Board, Layout, with_words};
use crate::budget::Budget;
use crate::{Cell, Error, ErrorKind, Level, Limit};

impl Level {
    /// The floor within the player's reach from which no pushes take a lone box to a goal.
    ///
    /// ```
    /// let level = minpush::Level::from_grid(&["SBT."])?;
    /// assert_eq!(level.dead_cells()?, [minpush::Cell::new(0, 0), minpush::Cell::new(0, 3)]);
    /// # Ok::<(), minpush::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the floor is larger than 128x128.
    pub fn dead_cells(&self) -> Result<Vec<Cell>, Error> {
        fn dead<const N: usize>(layout: &Layout) -> Result<Vec<Cell>, Limit> {
            let (board, _) = Board::<N>::new(layout, &Budget::new(&Default::default()))?;
            Ok((board.floor - board.live).into_iter().map(|cell| layout.cell(cell)).collect())
        }
        let layout = Layout::new(self)?;
        let mut cells = with_words!(layout, dead(&layout))
            .map_err(|limit| Error::new(ErrorKind::TooLarge, limit.to_string()))?;
        cells.sort_unstable();
        Ok(cells)
    }
}
