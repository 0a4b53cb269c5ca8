//! The tables of a vector environment's levels: made when a level is first played, and kept while
//! there is room.

use std::collections::HashMap;
use std::time::Duration;

use minpush::{Cell, Error, ErrorKind, GuidedGame, Level, Tile};
use pyo3::prelude::*;

use super::guide::Guide;
use crate::board::Board;
use crate::errors::raise_at;
use crate::interrupt;

/// Starting a thread takes a good part of a small table's time, so each first gets this long without one.
const QUICK: Duration = Duration::from_millis(30);

/// A gibibyte holds about ten million placements, and on few levels is less than one in 1,000 solvable.
const MAX_PLACEMENTS: f64 = 1e10;

pub struct Guides {
    solver: minpush::Solver,
    threads: usize,
    /// By level. `None` marks one that is too large for a table.
    kept: HashMap<usize, Option<GuidedGame>>,
    /// The bytes that more tables may take. Levels come in random order, so it gains nothing to
    /// drop an old table for a new one.
    room: u64,
}

impl Guides {
    pub fn new(solver: minpush::Solver, threads: usize, room: u64) -> Self {
        Self { solver, threads, kept: HashMap::new(), room }
    }

    /// A guide at the start of each chosen level.
    pub fn start(&mut self, py: Python<'_>, levels: &[Board], chosen: &[usize]) -> PyResult<Vec<Guide>> {
        let mut missing =
            Vec::from_iter(chosen.iter().copied().filter(|level| !self.kept.contains_key(level)));
        missing.sort_unstable();
        missing.dedup();
        let mut made = HashMap::new();
        self.kept.extend(
            missing.extract_if(.., |&mut level| is_vast(&levels[level].0)).map(|level| (level, None)),
        );
        for (&level, game) in missing.iter().zip(self.make(py, levels, &missing)?) {
            let game = match game {
                Err(error) if error.kind() == ErrorKind::TooLarge => None,
                game => Some(game.map_err(|error| raise_at(&format!("levels[{level}]: "), &error))?),
            };
            let left = self.room.checked_sub(game.as_ref().map_or(0, GuidedGame::table_bytes) as u64);
            self.room = left.unwrap_or(self.room);
            if left.is_some() { &mut self.kept } else { &mut made }.insert(level, game);
        }
        let guide = |level: &usize| match made.get(level).unwrap_or_else(|| &self.kept[level]) {
            Some(game) => Guide::Table(game.clone()),
            None => Guide::Search(Box::new((*levels[*level].0).clone())),
        };
        Ok(chosen.iter().map(guide).collect())
    }

    fn make(
        &self,
        py: Python<'_>,
        levels: &[Board],
        missing: &[usize],
    ) -> PyResult<Vec<Result<GuidedGame, Error>>> {
        let mut made = Vec::new();
        if self.threads.min(missing.len()) == 1 {
            let hurried = self.solver.clone().time_limit(QUICK);
            for &level in missing {
                py.check_signals()?;
                match py.detach(|| hurried.guided_game(&levels[level].0)) {
                    Err(error) if error.kind() == ErrorKind::Stopped => break,
                    game => made.push(game),
                }
            }
        }
        let rest = &missing[made.len()..];
        made.extend(interrupt::map(
            py,
            rest,
            self.threads,
            &None,
            |_| false,
            |cancel, &level| self.solver.clone().cancel_on(cancel.clone()).guided_game(&levels[level].0),
        )?);
        Ok(made)
    }
}

/// Whether the boxes have so many placements that a table is not worth the try.
fn is_vast(level: &Level) -> bool {
    let placements = |cells: usize| {
        (0..level.boxes().len()).map(|placed| (cells - placed) as f64 / (placed + 1) as f64).product::<f64>()
    };
    let cells = (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| (row, column)));
    let floor = cells.filter(|&(row, column)| level.tile(Cell::new(row as u32, column as u32)) != Tile::Wall);
    placements(level.width() * level.height()) > MAX_PLACEMENTS && placements(floor.count()) > MAX_PLACEMENTS
}
