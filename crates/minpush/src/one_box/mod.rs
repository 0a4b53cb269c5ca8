//! One box, fewest pushes.

pub(crate) mod linear;
mod sides;
mod walk;

pub use linear::PushMap;
pub(crate) use walk::with_walks;

use crate::budget::{Budget, Limits};
use crate::{Cause, Direction, Error, Level, Limit, Proof};

/// What a one-box engine found.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// The direction of each push, on a route with the fewest.
    Found(Vec<Direction>),
    Impossible,
    Stopped {
        lower_bound: u64,
        limit: Limit,
    },
}

/// The fewest pushes, or `None` if the box cannot reach the target. Rows hold `# . S B T`.
///
/// ```
/// let grid = ["######", "#T####", "#..B.#", "#.##.#", "#...S#", "######"];
/// assert_eq!(minpush::min_push_box(&grid)?, Some(3));
/// assert_eq!(minpush::min_push_box(&["T.SB.."])?, None);
/// # Ok::<(), minpush::Error>(())
/// ```
///
/// # Errors
///
/// As [`Level::from_grid`].
pub fn min_push_box(rows: &[impl AsRef<[u8]>]) -> Result<Option<u32>, Error> {
    let level = Level::from_grid(rows)?;
    Ok(match linear::route(&level, &Budget::new(&Limits::default())) {
        Route::Found(pushes) => Some(pushes.len() as u32),
        _ => None,
    })
}

/// Why the box of an unsolvable level cannot reach its target.
pub(crate) fn explain(level: &Level) -> Proof {
    let (start, target) = (level.boxes()[0], level.goals()[0]);
    match sides::Sides::new(level).at_start() {
        0 => Proof::new(Cause::BoxOutOfReach, [start]),
        sides if sides::pushes(level, start, sides) == 0 => Proof::new(Cause::Frozen, [start]),
        _ => Proof::new(Cause::GoalOutOfReach, [target]),
    }
}
