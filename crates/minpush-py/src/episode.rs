//! An answer, played as an environment plays it.

use minpush::Level;
use minpush::format::{Actions, Rules};
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::raise;
use crate::moves::Attempt;
use crate::room::{Action, Room};

/// The boxes on goals at the start, after the first step, and at the end.
type Filled = [usize; 3];

/// Plays actions, and gives the steps that count, in which each that did nothing waits. `patience` such
/// steps in a row, after the first step, end the episode.
#[pyfunction]
pub fn play_episode(
    board: &Board,
    codes: Vec<Action>,
    ends_at_win: bool,
    patience: Option<usize>,
) -> PyResult<(Attempt, Filled)> {
    let level: &Level = &board.0;
    let mut room = Room::new(level, (level.height(), level.width()));
    let (mut steps, mut filled, mut idle) = (Vec::new(), [room.filled(); 3], 0);
    for action in codes {
        let step = room.play(action).and_then(|direction| Actions::GymSokoban.code(direction));
        idle = if step.is_some() || steps.is_empty() { 0 } else { idle + 1 };
        steps.push(step.map_or(0, i64::from));
        filled[steps.len().min(2)..].fill(room.filled());
        if ends_at_win && room.is_solved() || Some(idle) == patience {
            break;
        }
    }
    let moves = Actions::GymSokoban.read_codes(steps).map_err(raise)?;
    Ok((Attempt { moves, rules: Rules::Lenient }, filled))
}
