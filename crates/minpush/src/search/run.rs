//! What an engine is, and what it works with.

use std::sync::OnceLock;

use super::features::Hotspots;
use super::ledger::Ledger;
use crate::Limit;
use crate::board::{Bits, Board, Distances, Position, Push};
use crate::budget::Budget;
use crate::deadlock::Corrals;

/// A board with its distances.
pub(super) struct Game<const N: usize> {
    pub board: Board<N>,
    pub distances: Distances,
    hotspots: OnceLock<Result<Hotspots<N>, Limit>>,
}

impl<const N: usize> Game<N> {
    pub fn hotspots(&self, budget: &Budget<'_>) -> Result<&Hotspots<N>, Limit> {
        self.hotspots.get_or_init(|| Hotspots::new(&self.board, budget)).as_ref().map_err(|&limit| limit)
    }
}

impl<const N: usize> From<(Board<N>, Distances)> for Game<N> {
    fn from((board, distances): (Board<N>, Distances)) -> Self {
        Self { board, distances, hotspots: OnceLock::new() }
    }
}

/// What the threads of a run share.
pub(super) struct Shared<'a, const N: usize> {
    pub forward: &'a Game<N>,
    pub backward: OnceLock<Result<Game<N>, Limit>>,
    pub ledger: &'a Ledger,
}

/// What an engine works with.
#[derive(Clone, Copy)]
pub(super) struct Run<'a, const N: usize> {
    pub forward: &'a Game<N>,
    pub backward: &'a OnceLock<Result<Game<N>, Limit>>,
    pub ledger: &'a Ledger,
    pub budget: &'a Budget<'a>,
    pub corrals: &'a Corrals<N>,
    /// Searches shorter than this do not repay the costlier bounds and detectors.
    pub light_nodes: usize,
}

impl<'a, const N: usize> Run<'a, N> {
    /// Whether the last push closed a corral for good.
    pub fn is_lost(
        &self,
        board: &Board<N>,
        position: &Position<N>,
        region: Bits<N>,
        last: Option<Push>,
    ) -> Result<bool, Limit> {
        last.map_or(Ok(false), |push| {
            self.corrals.is_lost(board, position, region, board.to(push), self.budget)
        })
    }

    pub fn backward(&self) -> Result<&'a Game<N>, Limit> {
        let game = self.backward.get_or_init(|| self.forward.board.reversed(self.budget).map(Game::from));
        game.as_ref().map_err(|&limit| limit)
    }
}

#[derive(PartialEq, Eq)]
pub(super) enum Flow {
    More,
    /// The engine has nothing more to add.
    Done,
}

/// A search that can be paused between any two steps.
pub(super) trait Engine {
    fn step(&mut self) -> Result<Flow, Limit>;

    /// Takes steps until the budget has counted this much work in all.
    fn run_until(&mut self, spent: u64, ledger: &Ledger, budget: &Budget<'_>) -> Result<Flow, Limit> {
        while budget.spent() < spent && !ledger.is_over() {
            if self.step()? == Flow::Done {
                return Ok(Flow::Done);
            }
        }
        Ok(Flow::More)
    }
}
