//! The one-box problem, straight from Python's lists.

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{invalid, raise};

/// Smaller grids are done sooner than the GIL can change hands.
const CELLS_WORTH_DETACHING: usize = 1 << 12;

#[pyfunction]
pub fn min_push_box(grid: &Bound<'_, PyAny>) -> PyResult<i64> {
    let (mut letters, mut ends) = (Vec::with_capacity(512), vec![0]);
    for row in grid.try_iter()? {
        read_row(&row?, ends.len(), &mut letters)?;
        ends.push(letters.len());
    }
    let rows = Vec::from_iter(ends.windows(2).map(|ends| &letters[ends[0]..ends[1]]));
    let solve = || minpush::min_push_box(&rows);
    let pushes = if letters.len() < CELLS_WORTH_DETACHING { solve() } else { grid.py().detach(solve) };
    Ok(pushes.map_err(raise)?.map_or(-1, i64::from))
}

fn read_row(row: &Bound<'_, PyAny>, number: usize, letters: &mut Vec<u8>) -> PyResult<()> {
    if let Ok(text) = row.cast::<PyString>() {
        letters.extend_from_slice(text.to_str()?.as_bytes());
        return Ok(());
    }
    let cells =
        row.try_iter().map_err(|_| invalid(format!("row {number} is not a string or a list of letters")))?;
    for (column, cell) in (1usize..).zip(cells) {
        let cell = cell?;
        match cell.cast::<PyString>().ok().map(|text| text.to_str()).transpose()? {
            Some(letter) if letter.chars().count() == 1 => letters.extend_from_slice(letter.as_bytes()),
            _ => {
                return Err(invalid(format!(
                    "row {number}, column {column}: {:.40} is not one letter",
                    cell.repr()?.to_str()?
                )));
            }
        }
    }
    Ok(())
}
