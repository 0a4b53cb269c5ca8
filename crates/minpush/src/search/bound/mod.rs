//! Lower bounds. None ever exceeds the true cost. All support proofs but [`GoalRooms`], which no checker knows.

mod assignment;
mod goal_rooms;
mod matching;
mod pairs;
mod pattern_database;
mod penalties;
mod prices;
mod reduced_matching;
mod slope;
mod walls;

pub(super) use goal_rooms::{GoalRooms, rooms};
pub(super) use matching::Matching;
pub(super) use penalties::{Group, Penalties, Penalty, Sum, members};
pub(super) use prices::{Prices, UNREACHED, reduce, whole_costs};
pub(super) use reduced_matching::{Numbered, ReducedMatching};
pub(super) use slope::heights;

use std::sync::Arc;

use super::context::Context;
use super::knowledge::Potential;
use crate::Limit;
use crate::board::{Board, Position, Push, Symmetries};
use crate::budget::{Budget, Maybe};
use crate::tuning::uses;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub pushes: u32,
    pub moves: u32,
}

impl Counts {
    /// One push later, after a walk of this length.
    #[inline]
    pub fn after(self, walk: u16) -> Self {
        Self { pushes: self.pushes + 1, moves: self.moves + u32::from(walk) + 1 }
    }

    /// As a table's note. Counts that do not fit give a note that the table refuses.
    #[inline]
    pub fn note(self) -> u64 {
        u64::from(self.moves) << 22 | u64::from(self.pushes) | u64::from(self.pushes >> 22) << 48
    }

    #[inline]
    pub fn from_note(note: u64) -> Self {
        Self { pushes: note as u32 % (1 << 22), moves: (note >> 22) as u32 }
    }

    #[inline]
    fn with_moves(self, moves: u32) -> Self {
        Self { moves: self.moves.max(moves), ..self }
    }
}

/// A bound on the way from a position to the end of its game. Each method raises the counts that the bounds
/// before it gave. A* from both ends needs it to be *consistent*, so that no step lowers it by more than the step
/// costs, and to be the same for a position and its images.
pub(super) trait Bound<const N: usize> {
    /// There are none if the position is lost.
    fn of(&mut self, position: &Position<N>, so_far: Counts, budget: &Budget<'_>) -> Maybe<Counts>;

    /// At most its counts one push on from the last position.
    fn after(&self, push: Push, so_far: Counts) -> Option<Counts>;

    /// At least its counts where the player stands ready for a push that leads to the last position's boxes.
    fn before(&self, push: Push, so_far: Counts) -> Counts;
}

/// What a bound is made for.
#[derive(Clone, Copy)]
pub(super) struct Need<'a, 's, const N: usize> {
    pub context: Context<'a, N>,
    pub board: &'a Board<N>,
    pub symmetries: &'s Symmetries,
    pub potential: Option<&'s Arc<Potential>>,
    /// The positions that the search is expected to take. A bound that costs more to set up is not made.
    pub effort: u64,
}

type Make<'a, const N: usize> = fn(Need<'a, '_, N>) -> Made<'a, N>;
type Made<'a, const N: usize> = Maybe<Box<dyn Bound<N> + 'a>>;

/// The highest of all the bounds that serve a search.
pub(super) struct Bounds<'a, const N: usize>(Vec<Box<dyn Bound<N> + 'a>>);

impl<'a, const N: usize> Bounds<'a, N> {
    pub fn new(need: Need<'a, '_, N>) -> Result<Self, Limit> {
        let on_moves: [(_, Make<'a, N>); _] =
            [("slope", slope::make), ("pairs", pairs::make), ("pattern-database", pattern_database::make)];
        let mut bounds = Vec::from_iter(matching::make(need)?);
        for (name, make) in on_moves {
            if need.context.objective().counts_moves() && !need.board.has_spare_goals() && uses(name) {
                bounds.extend(make(need)?);
            }
        }
        Ok(Self(bounds))
    }

    #[inline]
    pub fn of(&mut self, position: &Position<N>, budget: &Budget<'_>) -> Maybe<Counts> {
        let raise = |so_far: Option<Counts>, bound: &mut Box<dyn Bound<N> + 'a>| match so_far {
            Some(so_far) => bound.of(position, so_far, budget),
            None => Ok(None),
        };
        self.0.iter_mut().try_fold(Some(Counts::default()), raise)
    }

    #[inline]
    pub fn after(&self, push: Push) -> Option<Counts> {
        self.0.iter().try_fold(Counts::default(), |so_far, bound| bound.after(push, so_far))
    }

    #[inline]
    pub fn before(&self, push: Push) -> Counts {
        self.0.iter().fold(Counts::default(), |so_far, bound| bound.before(push, so_far))
    }
}
