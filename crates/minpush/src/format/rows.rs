//! The rows of a board as text, before any letter has a meaning, and where each stood.

use crate::{Error, MAX_CELLS, Place};

const MAX_ROWS: usize = 1 << 22;

/// Rows laid end to end.
#[derive(Default)]
pub(super) struct Rows {
    pub text: String,
    /// Where each row ends, the place of its first cell, and the columns from one cell to the next.
    rows: Vec<(usize, Place, u32)>,
}

impl Rows {
    #[inline]
    pub fn push(&mut self, row: &str, place: Place, step: u32) {
        self.text.push_str(row);
        self.rows.push((self.text.len(), place, step));
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn row(&self, index: usize) -> &str {
        &self.text[index.checked_sub(1).map_or(0, |before| self.rows[before].0)..self.rows[index].0]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    pub fn place(&self, index: usize) -> Place {
        self.rows[index].1
    }

    /// The same rows at the same places, each rewritten.
    pub fn map<'a, S: AsRef<str>>(&'a self, rewrite: impl Fn(&'a str) -> S) -> Self {
        let mut rows = Self::default();
        self.iter().zip(&self.rows).for_each(|(row, old)| rows.push(rewrite(row).as_ref(), old.1, old.2));
        rows
    }

    /// The number of bytes in each row, if it is the same for all.
    pub fn common_length(&self) -> Option<usize> {
        let length = self.rows.first()?.0;
        self.rows.windows(2).all(|pair| pair[1].0 - pair[0].0 == length).then_some(length)
    }

    /// There is room for the largest board with a separator after each cell.
    pub fn check_size(&self) -> Result<(), Error> {
        let cause = || format!("the board is past the limit of {MAX_CELLS} cells or {MAX_ROWS} rows");
        let fits = self.text.len() <= 2 * MAX_CELLS && self.len() <= MAX_ROWS;
        if fits { Ok(()) } else { Err(Error::too_large(cause())) }
    }

    /// Gives an error the place of its cell, if it has one.
    pub fn locate(&self, error: Error) -> Error {
        let Some(cell) = error.cell() else { return error };
        let (_, first, step) = self.rows[cell.row as usize];
        error.or_at(first.right((step * cell.column) as usize))
    }
}
