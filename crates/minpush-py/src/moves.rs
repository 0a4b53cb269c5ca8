//! Moves in each spelling, and their replay.

use minpush::format::{Actions, Moves, Rules, Verification};
use minpush::{Direction, Level, Solution};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Board;
use crate::errors::{named, raise};

/// Box lines, box changes and pushing sessions.
type Counts = (u64, u64, u64);

/// Verdict, pushes, moves, the first illegal step, why it is illegal, the LURD played, and its counts.
pub type Checked = (String, u64, u64, Option<u64>, Option<String>, String, Counts);

fn counts(solution: &Solution) -> Counts {
    let metrics = solution.metrics();
    (metrics.box_lines, metrics.box_changes, metrics.pushing_sessions)
}

pub fn checked(check: &Verification) -> Checked {
    let Verification { verdict, pushes, moves, step, fault, played, .. } = check;
    let fault = fault.map(|fault| fault.to_string());
    (verdict.to_string(), *pushes, *moves, *step, fault, played.to_string(), counts(played))
}

/// LURD that must be legal.
pub fn played(level: &Level, lurd: &str) -> PyResult<Solution> {
    let replay = Actions::Lurd.read(lurd).and_then(|moves| moves.verify(level, Rules::Strict).legal());
    Ok(replay.map_err(raise)?.played)
}

/// Steps that have been read, and the rules to play them by.
#[pyclass(frozen, module = "minpush._native")]
pub struct Attempt {
    pub moves: Moves,
    pub rules: Rules,
}

impl Attempt {
    pub fn play_legally(&self, level: &Level) -> PyResult<Verification> {
        self.moves.verify(level, self.rules).legal().map_err(raise)
    }
}

#[pymethods]
impl Attempt {
    #[new]
    fn new(steps: &Bound<'_, PyAny>, actions: &str, lenient: bool) -> PyResult<Self> {
        let actions: Actions = named(actions)?;
        let moves = match steps.cast::<PyString>() {
            Ok(text) => actions.read(&text.to_string_lossy()),
            Err(_) => actions.read_codes(steps.extract::<Vec<i64>>()?),
        };
        Ok(Self { moves: moves.map_err(raise)?, rules: if lenient { Rules::Lenient } else { Rules::Strict } })
    }

    fn verify(&self, py: Python<'_>, board: &Board) -> Checked {
        py.detach(|| checked(&self.moves.verify(&board.0, self.rules)))
    }

    fn play(&self, board: &Board) -> PyResult<Board> {
        Ok(self.play_legally(&board.0)?.position.into())
    }
}

/// The numbers of up, right, down and left, if the spelling has numbers.
#[pyfunction]
pub fn action_codes(actions: &str) -> PyResult<Option<Vec<u32>>> {
    let actions: Actions = named(actions)?;
    Ok(Direction::ALL.into_iter().map(|direction| actions.code(direction).map(u32::from)).collect())
}

/// LURD in another spelling.
#[pyfunction]
pub fn spell(board: &Board, lurd: &str, actions: &str) -> PyResult<String> {
    Ok(named::<Actions>(actions)?.write(&played(&board.0, lurd)?))
}

#[pyfunction]
pub fn metrics(board: &Board, lurd: &str) -> PyResult<Counts> {
    Ok(counts(&played(&board.0, lurd)?))
}

/// The best of some solutions in LURD.
#[pyfunction]
pub fn best_game(objective: &str, games: Vec<String>) -> PyResult<Option<String>> {
    let objective: minpush::Objective = named(objective)?;
    Ok(games.into_iter().min_by_key(|lurd| objective.rank(lurd)))
}
