//! How far a run is from its proof.

use crate::Objective;
use crate::search::context::Context;

/// By pushes, a proof is in reach with at most this many percent between the bound and the best solution.
const NEAR_PERCENT: u64 = 10;

/// By moves, the bound rises by about as much whenever A*'s work doubles. A proof is in reach if the gap is at most this
/// many times the rise of the last doubling or two.
const RISES: u64 = 4;

/// A run's bound and best solution, by the count that is in question.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub is_by_moves: bool,
    pub lower: u64,
    upper: u64,
}

impl Standing {
    pub fn of<const N: usize>(context: &Context<'_, N>) -> Self {
        let (objective, lower, upper) = (context.objective(), context.lower(), context.upper());
        let is_second = objective == Objective::PushesMoves && lower.first >= upper.first;
        let [lower, upper] =
            [lower, upper].map(|cost| u64::from(if is_second { cost.second } else { cost.first }));
        Self { is_by_moves: is_second || objective.counts_moves_first(), lower, upper }
    }

    /// In sixteenths of a percent.
    pub fn gap(&self) -> u64 {
        1600 * self.upper.saturating_sub(self.lower) / self.lower.max(1)
    }
}

/// What one worker's provers have added to the bound on moves.
#[derive(Default)]
pub(super) struct Outlook {
    turns: u64,
    /// Since their turns were last a power of two, and in the doubling before.
    rises: [u64; 2],
}

impl Outlook {
    /// Notes a prover's turn.
    pub fn note(&mut self, before: Standing, after: Standing) {
        if before.is_by_moves {
            self.turns += 1;
            if self.turns.is_power_of_two() {
                self.rises = [0, self.rises[0]];
            }
            self.rises[0] += after.lower.saturating_sub(before.lower);
        }
    }

    pub fn is_in_reach(&self, standing: Standing) -> bool {
        match standing.is_by_moves {
            true => standing.upper <= standing.lower + RISES * (1 + self.rises[0] + self.rises[1]),
            false => standing.gap() <= 16 * NEAR_PERCENT,
        }
    }
}
