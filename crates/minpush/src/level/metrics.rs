//! The five counts by which players compare solutions.

use std::fmt;

use super::{Direction, Solution};
use crate::names::named;

/// One of the [`Metrics`]. It parses from and displays as the command's spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Metric {
    Moves,
    Pushes,
    BoxLines,
    BoxChanges,
    PushingSessions,
}

named!(Metric, "a metric", {
    Moves = "moves",
    Pushes = "pushes",
    BoxLines = "box-lines",
    BoxChanges = "box-changes",
    PushingSessions = "pushing-sessions",
});

/// A game's counts, as JSoko and YASC give them. It displays as their titles do: `40/10/5/3/5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Metrics {
    /// All steps.
    pub moves: u64,
    /// The steps that push.
    pub pushes: u64,
    /// The times that a box is set going: another box than the last, or in another direction.
    pub box_lines: u64,
    /// The times that another box is pushed than the last, the first included.
    pub box_changes: u64,
    /// The unbroken series of pushes.
    pub pushing_sessions: u64,
}

impl Solution {
    /// The five counts.
    ///
    /// ```
    /// let outcome = minpush::Solver::new().solve(&minpush::Level::from_grid(&["T.B.", "...S"])?)?;
    /// assert_eq!(outcome.solution().unwrap().metrics().to_string(), "3/2/1/1/1");
    /// # Ok::<(), minpush::Error>(())
    /// ```
    pub fn metrics(&self) -> Metrics {
        Metrics::of(self.lurd())
    }
}

impl Metrics {
    /// One of the counts.
    pub fn get(&self, metric: Metric) -> u64 {
        [self.moves, self.pushes, self.box_lines, self.box_changes, self.pushing_sessions][metric as usize]
    }

    pub(crate) fn of(lurd: &str) -> Self {
        let mut metrics = Self::default();
        // Only differences between cells matter, so the player may start anywhere.
        let (mut player, mut last, mut was_push) = (super::Cell::new(0, 0), None::<(_, Direction)>, false);
        for (direction, is_push) in
            lurd.bytes().filter_map(|letter| Some((Direction::from_letter(letter)?, letter < b'a')))
        {
            player = player.step(direction);
            metrics.moves += 1;
            metrics.pushes += u64::from(is_push);
            if is_push {
                metrics.box_lines += u64::from(last != Some((player, direction)));
                metrics.box_changes += u64::from(last.is_none_or(|(cell, _)| cell != player));
                metrics.pushing_sessions += u64::from(!was_push);
                last = Some((player.step(direction), direction));
            }
            was_push = is_push;
        }
        metrics
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, pushes, box_lines, box_changes, pushing_sessions } = self;
        write!(f, "{moves}/{pushes}/{box_lines}/{box_changes}/{pushing_sessions}")
    }
}
