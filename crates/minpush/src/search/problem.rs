//! A board with the tables that every search of it needs, in both directions.

use std::sync::OnceLock;

use crate::Limit;
use crate::board::{Board, Distances, Hotspots, Way};
use crate::budget::Budget;

pub(super) struct Problem<const N: usize> {
    pub board: Board<N>,
    pub distances: Distances,
    hotspots: OnceLock<Hotspots<N>>,
}

impl<const N: usize> Problem<N> {
    fn new((board, distances): (Board<N>, Distances)) -> Self {
        Self { board, distances, hotspots: OnceLock::new() }
    }

    pub fn hotspots(&self, budget: &Budget<'_>) -> Result<&Hotspots<N>, Limit> {
        made_once(&self.hotspots, budget, || Hotspots::new(&self.board, budget))
    }
}

/// A level played with pushes, and with pulls once a search asks for that.
pub(super) struct Problems<const N: usize> {
    pub forward: Problem<N>,
    backward: OnceLock<Problem<N>>,
}

impl<const N: usize> Problems<N> {
    pub fn new(forward: (Board<N>, Distances)) -> Self {
        Self { forward: Problem::new(forward), backward: OnceLock::new() }
    }

    pub fn get(&self, way: Way, budget: &Budget<'_>) -> Result<&Problem<N>, Limit> {
        match way {
            Way::Push => Ok(&self.forward),
            Way::Pull => {
                made_once(&self.backward, budget, || self.forward.board.reversed(budget).map(Problem::new))
            }
        }
    }
}

/// A failure is not kept: memory that is short now may be free at the next call.
fn made_once<'a, T>(
    cell: &'a OnceLock<T>,
    budget: &Budget<'_>,
    make: impl FnOnce() -> Result<T, Limit>,
) -> Result<&'a T, Limit> {
    if let Some(made) = cell.get() {
        return Ok(made);
    }
    // It outlives the search that asks first.
    let account = budget.account.take();
    let made = make();
    budget.account.replace(account);
    made.map(|made| cell.get_or_init(|| made))
}
