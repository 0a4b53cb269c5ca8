//! Which step lost the game. Only a push can, and a lost game stays lost, so bisection finds it.

use super::Session;
use crate::format::Verification;
use crate::{Count, Error, Game, Level, Objective, Solution};

/// The step after which a game had no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loss {
    /// The earliest step proven to leave no solution, from 1. It is 0 if the level never had one.
    pub step: u64,
    /// Whether a solution is proven to exist before that step. Only a limit makes this false.
    pub is_first: bool,
}

impl Loss {
    /// The loss in the moves that a replay played, renumbered to count its steps that did nothing.
    #[must_use]
    pub fn counting_idle_steps(self, replay: &Verification) -> Self {
        let step = replay.idle_steps.iter().fold(self.step, |step, &idle| step + u64::from(idle <= step));
        Self { step, ..self }
    }
}

/// Finds the loss in moves that are proven to end in a position without a solution.
pub(super) fn find(session: &Session<'_>, level: &Level, played: &Solution) -> Result<Loss, Error> {
    let pushes = (1..).zip(played.lurd().bytes()).filter(|(_, letter)| letter.is_ascii_uppercase());
    let suspects = Vec::from_iter([0].into_iter().chain(pushes.map(|(step, _)| step)));
    let (mut low, mut lost, mut is_first) = (0, suspects.len() - 1, true);
    while low < lost {
        let middle = low.midpoint(lost);
        let mut game = Game::new(level);
        for direction in played.directions().take(suspects[middle]) {
            game.step(direction).expect("these moves were played before");
        }
        let share = if lost - low > 1 { 0.5 } else { 1.0 };
        match session.with_share(share).objective(Objective::Any).count(&game.position())? {
            Count::Unsolvable => lost = middle,
            count => (low, is_first) = (middle + 1, !matches!(count, Count::Unknown(_))),
        }
    }
    Ok(Loss { step: suspects[lost] as u64, is_first })
}
