//! The rows of a board as text, before any letter has a meaning.

use std::ops::Range;

use crate::{Error, MAX_CELLS};

/// Room for the largest board with a separator after each cell.
const MAX_BYTES: usize = 2 * MAX_CELLS;

/// Rows laid end to end. Past the size limit it keeps nothing more, and remembers that.
#[derive(Default)]
pub(super) struct Rows {
    text: String,
    ends: Vec<u32>,
    overflowed: bool,
    /// The rows that came after the overflow.
    dropped: usize,
}

impl Rows {
    /// Adds to the last row.
    #[inline]
    pub fn extend(&mut self, text: &str) {
        self.overflowed |= self.text.len() + text.len() > MAX_BYTES;
        if !self.overflowed {
            self.text.push_str(text);
        }
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.overflowed |= self.ends.len() >= MAX_CELLS;
        if !self.overflowed {
            self.ends.push(self.text.len() as u32);
        }
        self.dropped += usize::from(self.overflowed);
    }

    #[inline]
    pub fn push(&mut self, row: &str) {
        self.extend(row);
        self.end_row();
    }

    /// Empties the rows, and gives back the memory of a huge board before it is solved.
    pub fn clear(&mut self) {
        self.text.clear();
        self.text.shrink_to(1 << 16);
        self.ends.clear();
        self.ends.shrink_to(1 << 12);
        (self.overflowed, self.dropped) = (false, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty() && !self.overflowed
    }

    /// Whether so many rows are past the limit that their end is not worth waiting for.
    pub fn is_endless(&self) -> bool {
        self.dropped > 1 << 16
    }

    pub fn view(&self) -> View<'_> {
        View { text: &self.text, start: 0, ends: &self.ends }
    }

    pub fn check_size(&self) -> Result<(), Error> {
        if self.overflowed { Err(too_many_cells()) } else { Ok(()) }
    }
}

impl<S: AsRef<str>> FromIterator<S> for Rows {
    fn from_iter<I: IntoIterator<Item = S>>(rows: I) -> Self {
        let mut all = Self::default();
        rows.into_iter().for_each(|row| all.push(row.as_ref()));
        all
    }
}

pub(super) fn too_many_cells() -> Error {
    Error::too_large(format!("the board is past the limit of {MAX_CELLS} cells"))
}

/// Some consecutive [`Rows`].
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    text: &'a str,
    start: usize,
    ends: &'a [u32],
}

impl<'a> View<'a> {
    pub fn len(self) -> usize {
        self.ends.len()
    }

    #[inline]
    fn start_of(self, index: usize) -> usize {
        index.checked_sub(1).map_or(self.start, |before| self.ends[before] as usize)
    }

    #[inline]
    pub fn row(self, index: usize) -> &'a str {
        &self.text[self.start_of(index)..self.ends[index] as usize]
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.row(index))
    }

    /// All the rows, with nothing between them.
    pub fn text(self) -> &'a str {
        &self.text[self.start..self.start_of(self.len())]
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        Self { start: self.start_of(range.start), ends: &self.ends[range], ..self }
    }

    /// The number of bytes in each row, if it is the same for all.
    pub fn common_length(self) -> Option<usize> {
        let length = *self.ends.first()? as usize - self.start;
        self.ends.windows(2).all(|pair| (pair[1] - pair[0]) as usize == length).then_some(length)
    }
}
