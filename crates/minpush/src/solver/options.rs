//! What to minimise, and with which algorithm.

use crate::names::named;
use crate::{Metric, Metrics, Solution};

/// What a solution should minimise. It parses from and displays as the command's spelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Fewest pushes.
    #[default]
    Pushes,
    /// Fewest moves.
    Moves,
    /// Fewest pushes, then fewest moves.
    PushesMoves,
    /// Fewest moves, then fewest pushes.
    MovesPushes,
    /// Any solution, soon.
    Any,
}

named!(Objective, "an objective", {
    Pushes = "pushes",
    Moves = "moves",
    PushesMoves = "pushes-moves",
    MovesPushes = "moves-pushes",
    Any = "any",
});

impl Objective {
    /// Whether the first count, which lower bounds are on, is moves rather than pushes.
    pub const fn counts_moves_first(self) -> bool {
        matches!(self, Self::Moves | Self::MovesPushes)
    }

    /// Whether a solution's cost depends on the player's walks.
    pub(crate) const fn counts_moves(self) -> bool {
        !matches!(self, Self::Pushes | Self::Any)
    }

    /// Whether a second count breaks ties in the first.
    pub(crate) const fn has_second_count(self) -> bool {
        matches!(self, Self::PushesMoves | Self::MovesPushes)
    }

    /// The solution's count that this objective minimises first.
    pub fn first_count(self, solution: &Solution) -> u64 {
        if self.counts_moves_first() { solution.moves() } else { solution.pushes() }
    }

    /// Which of two games is better: the one with the lower rank. It is the first count, the other, box
    /// lines, box changes and pushing sessions, as JSoko and YASC rank them. `lurd` is a [`Solution`]'s.
    pub fn rank(self, lurd: &str) -> [u64; 5] {
        let metrics = Metrics::of(lurd);
        self.order().map(|metric| metrics.get(metric))
    }

    pub(crate) fn order(self) -> [Metric; 5] {
        use Metric::{BoxChanges, BoxLines, Moves, Pushes, PushingSessions};
        let [first, second] = if self.counts_moves_first() { [Moves, Pushes] } else { [Pushes, Moves] };
        [first, second, BoxLines, BoxChanges, PushingSessions]
    }

    /// The solution of the lowest [rank](Self::rank), and of equals the first.
    pub fn best<'a>(self, solutions: impl IntoIterator<Item = &'a Solution>) -> Option<&'a Solution> {
        solutions.into_iter().min_by_key(|solution| self.rank(solution.lurd()))
    }
}

/// Which search to run. It parses from and displays as the command's spelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest engine for the level.
    #[default]
    Auto,
    /// Textbook A* over the player's and the box's cells: one box, fewest pushes, small grids.
    AStar,
    /// Textbook BFS over pushes with a DFS for each walk: one box, fewest pushes, small grids.
    BfsDfs,
}

named!(Algorithm, "an algorithm", { Auto = "auto", AStar = "astar", BfsDfs = "bfs-dfs", });
