//! What a solution costs under an objective.

use crate::Objective;

/// An objective's first count, then its second or 0. Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    pub first: u32,
    pub second: u32,
}

impl Cost {
    /// The cost of a level that has no solution, or none yet.
    pub const INFINITE: Self = Self { first: u32::MAX, second: u32::MAX };

    #[inline]
    pub fn of(objective: Objective, pushes: u32, moves: u32) -> Self {
        let (first, second) = match objective {
            Objective::Pushes | Objective::Any => (pushes, 0),
            Objective::Moves => (moves, 0),
            Objective::PushesMoves => (pushes, moves),
            Objective::MovesPushes => (moves, pushes),
        };
        Self { first, second }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            first: self.first.saturating_add(other.first),
            second: self.second.saturating_add(other.second),
        }
    }
}

impl From<u64> for Cost {
    #[inline]
    fn from(packed: u64) -> Self {
        Self { first: (packed >> 32) as u32, second: packed as u32 }
    }
}

impl From<Cost> for u64 {
    #[inline]
    fn from(cost: Cost) -> Self {
        Self::from(cost.first) << 32 | Self::from(cost.second)
    }
}
