//! The generators of levels and of tricky grids.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use minpush::{ErrorKind, Generator, Level, Objective, TrickyGrids};
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{describe, raise};
use crate::interrupt::{self, Progress};
use crate::machine;

/// The least and the most.
type Range = (u32, u32);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    size: (usize, usize),
    boxes: (usize, usize),
    pushes: Option<Range>,
    moves: Option<Range>,
    difficulty: Option<Range>,
    seed: u64,
    /// Keys of any kind.
    excluded: HashSet<String>,
}

impl Request {
    fn generator(&self) -> Generator {
        let ((width, height), (fewest, most)) = (self.size, self.boxes);
        let mut generator = Generator::new(width, height, fewest).boxes(fewest..=most).seed(self.seed);
        if let Some((least, most)) = self.pushes {
            generator = generator.pushes(least..=most);
        }
        if let Some((least, most)) = self.moves {
            generator = generator.moves(least..=most);
        }
        if let Some((least, most)) = self.difficulty {
            generator = generator.difficulty(least..=most);
        }
        generator
    }

    fn excludes(&self, level: &Level) -> bool {
        let keys = || [level.room_key(), level.key(Objective::Moves), level.key(Objective::Pushes)];
        !self.excluded.is_empty() && keys().iter().any(|key| self.excluded.contains(key))
    }
}

/// The levels, and why there are too few if there are.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    request: Request,
    count: usize,
    threads: Option<usize>,
    progress: Progress,
) -> PyResult<(Vec<Board>, Option<String>)> {
    let generator = request.generator().threads(machine::thread_count(py, threads));
    let mut made = interrupt::run_on_threads(py, 1, &progress, |cancel, done| {
        let (mut levels, mut boards) = (generator.clone().cancel_on(cancel.clone()).levels()?, Vec::new());
        while boards.len() < count {
            match levels.next() {
                Some(Ok(generated)) if request.excludes(&generated.level) => {}
                Some(Ok(generated)) => boards.push(generated.level.into()),
                Some(Err(error)) if error.kind() == ErrorKind::Stopped => {
                    return Ok((boards, Some(describe(&error))));
                }
                Some(Err(error)) => return Err(error),
                None => break,
            }
            done.store(boards.len(), Relaxed);
        }
        Ok((boards, None))
    })?;
    made.swap_remove(0).map_err(raise)
}

/// Each grid's rows, its fewest pushes or -1, and its trap.
#[pyfunction]
pub fn tricky_grids(
    py: Python<'_>,
    count: usize,
    seed: u64,
) -> PyResult<Vec<(Vec<String>, i64, &'static str)>> {
    interrupt::run(py, |cancel| {
        let grids = TrickyGrids::new(seed).take(count).take_while(|_| !cancel.is_cancelled());
        grids.map(|grid| (grid.rows, grid.pushes.map_or(-1, i64::from), grid.trap.name())).collect()
    })
}
