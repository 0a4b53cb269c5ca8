//! The many-box engines, and the portfolio that shares a run between them.

mod detours;
mod explain;
mod features;
mod improve;
mod ledger;
mod moves;
mod portfolio;
mod pushes;
mod queue;
mod store;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use features::Hotspots;
use ledger::Ledger;

use crate::board::{Bits, Board, Distances, Layout, Position, Push, with_words};
use crate::budget::Budget;
use crate::deadlock::Corrals;
use crate::{Cell, Direction, Error, Level, Limit, Objective, Proof};

/// What a caller asks of the engines.
pub(crate) struct Request<'a> {
    pub objective: Objective,
    pub threads: usize,
    /// A solution to start from.
    pub given: Option<&'a [Direction]>,
    /// Called now and then with the lower bound, the nodes, and the best moves if they are new.
    pub report: Option<Report<'a>>,
}

pub(crate) type Report<'a> = &'a dyn Fn(u64, u64, Option<Vec<Direction>>);

/// What the engines found. The moves are not yet replayed.
pub(crate) enum Finding {
    Optimal(Vec<Direction>),
    Unsolvable(Proof),
    Open { best: Option<Vec<Direction>>, lower_bound: u64, limit: Option<Limit> },
}

pub(crate) fn solve(level: &Level, request: &Request<'_>, budget: &Budget<'_>) -> Result<Finding, Error> {
    if level.is_solved() {
        return Ok(Finding::Optimal(Vec::new()));
    }
    let mut layout = Layout::new(level)?;
    if let Some(proof) = layout.walled_off.take() {
        return Ok(Finding::Unsolvable(proof));
    }
    let found = with_words!(layout, solve_layout(&layout, request, budget));
    Ok(found.unwrap_or_else(|limit| Finding::Open {
        best: request.given.map(Vec::from),
        lower_bound: 1,
        limit: Some(limit),
    }))
}

fn solve_layout<const N: usize>(
    layout: &Layout,
    request: &Request<'_>,
    budget: &Budget<'_>,
) -> Result<Finding, Limit> {
    let forward = Game::from(Board::<N>::new(layout, budget)?);
    let ledger = Ledger::new(request.objective);
    match explain::first_bound(layout, &forward, budget)? {
        Ok(bound) => ledger.raise(bound),
        Err(proof) => return Ok(Finding::Unsolvable(proof)),
    }
    if let Some(moves) = request.given {
        ledger.offer(&forward.board, forward.board.without_walks(moves.iter().map(|&way| layout.turn(way))));
    }
    let moves =
        |line: &[Push]| forward.board.with_walks(line).into_iter().map(|way| layout.turn(way)).collect();
    let shared = Shared { forward: &forward, backward: OnceLock::new(), ledger: &ledger };
    let limit = portfolio::run(&shared, request, budget, &moves).err();
    Ok(match (ledger.best().map(|line| moves(&line)), ledger.is_proven()) {
        (Some(best), true) => Finding::Optimal(best),
        (None, true) => Finding::Unsolvable(Proof::new(crate::Cause::Exhausted, [])),
        (best, false) => Finding::Open { best, lower_bound: ledger.lower().into(), limit },
    })
}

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
            .map_err(|limit| Error::new(crate::ErrorKind::TooLarge, limit.to_string()))?;
        cells.sort_unstable();
        Ok(cells)
    }
}

pub(crate) fn knob(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// A board with its distances.
struct Game<const N: usize> {
    board: Board<N>,
    distances: Distances,
    hotspots: OnceLock<Result<Hotspots<N>, Limit>>,
}

impl<const N: usize> Game<N> {
    fn hotspots(&self, budget: &Budget<'_>) -> Result<&Hotspots<N>, Limit> {
        self.hotspots.get_or_init(|| Hotspots::new(&self.board, budget)).as_ref().map_err(|&limit| limit)
    }
}

impl<const N: usize> From<(Board<N>, Distances)> for Game<N> {
    fn from((board, distances): (Board<N>, Distances)) -> Self {
        Self { board, distances, hotspots: OnceLock::new() }
    }
}

/// What the threads of a run share.
struct Shared<'a, const N: usize> {
    forward: &'a Game<N>,
    backward: OnceLock<Result<Game<N>, Limit>>,
    ledger: &'a Ledger,
}

/// What an engine works with.
#[derive(Clone, Copy)]
struct Run<'a, const N: usize> {
    forward: &'a Game<N>,
    backward: &'a OnceLock<Result<Game<N>, Limit>>,
    ledger: &'a Ledger,
    budget: &'a Budget<'a>,
    corrals: &'a Corrals<N>,
    /// Searches shorter than this do not repay the costlier bounds and detectors.
    light_nodes: usize,
}

impl<'a, const N: usize> Run<'a, N> {
    /// Whether the last push closed a corral for good.
    fn is_lost(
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

    fn backward(&self) -> Result<&'a Game<N>, Limit> {
        let game = self.backward.get_or_init(|| self.forward.board.reversed(self.budget).map(Game::from));
        game.as_ref().map_err(|&limit| limit)
    }
}

#[derive(PartialEq, Eq)]
enum Flow {
    More,
    /// The engine has nothing more to add.
    Done,
}

/// A search that can be paused between any two steps.
trait Engine {
    fn step(&mut self) -> Result<Flow, Limit>;

    /// Takes steps until the budget has counted this much work in all.
    fn run_until(&mut self, spent: u64, budget: &Budget<'_>) -> Result<Flow, Limit> {
        while budget.spent() < spent {
            if self.step()? == Flow::Done {
                return Ok(Flow::Done);
            }
        }
        Ok(Flow::More)
    }
}
