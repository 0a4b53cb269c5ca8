//! The two textbook methods, written to be read. `docs/one-box.md` explains them.
//!
//! Each tells a [`Log`] what it does, for traces and for pictures of where it looked.

mod a_star;
mod bfs_dfs;
mod trace;

use std::collections::HashMap;

pub use trace::{TraceFate, TracePosition, TraceStep, TraceTry};

use trace::{Log, Watch};

use crate::budget::Budget;
use crate::{Algorithm, Cell, Direction, Error, ErrorKind, Level, Limit};

/// A* may visit every pair of cells: a million positions at this size.
const A_STAR_MAX_CELLS: usize = 32 * 32;
/// BFS may search the whole floor for each push that it tries: 270 million steps at this size.
const BFS_DFS_MAX_CELLS: usize = 64 * 64;

/// The pushes of a best route, or `None` if there is no route.
pub(super) type Found = Result<Option<Vec<Direction>>, Limit>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Position {
    player: Cell,
    the_box: Cell,
}

/// For each position visited, the one before it. The start has none.
type Parents = HashMap<Position, Option<Position>>;

pub(super) fn a_star(level: &Level, budget: &Budget<'_>, watch: Watch<'_>) -> Result<Found, Error> {
    check_size(level, Algorithm::AStar, A_STAR_MAX_CELLS)?;
    Ok(a_star::search(level, budget, Log::new(Some(level.goals()[0]), watch)))
}

pub(super) fn bfs_dfs(level: &Level, budget: &Budget<'_>, watch: Watch<'_>) -> Result<Found, Error> {
    check_size(level, Algorithm::BfsDfs, BFS_DFS_MAX_CELLS)?;
    Ok(bfs_dfs::search(level, budget, Log::new(None, watch)))
}

fn check_size(level: &Level, algorithm: Algorithm, max_cells: usize) -> Result<(), Error> {
    let cells = level.width() * level.height();
    if cells <= max_cells {
        return Ok(());
    }
    let cause = format!("`{algorithm}` holds at most {max_cells} cells, and the level has {cells}");
    Err(Error::new(ErrorKind::TooLarge, cause).with(crate::Remedy::UseFastestAlgorithm))
}

fn start(level: &Level) -> Position {
    Position { player: level.player(), the_box: level.boxes()[0] }
}

/// The pushes that lead from the start to `position`.
fn pushes_to(mut position: Position, parents: &Parents) -> Vec<Direction> {
    let mut pushes = Vec::new();
    while let Some(parent) = parents[&position] {
        pushes.extend(Direction::ALL.into_iter().find(|&push| parent.the_box.step(push) == position.the_box));
        position = parent;
    }
    pushes.reverse();
    pushes
}
