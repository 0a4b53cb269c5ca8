//! Moves in each spelling, and their replay.

use minpush::format::{Actions, Moves, Rules, Verification};
use minpush::{Direction, Level};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Board;
use crate::errors::{named, raise};

/// Verdict, pushes, moves, the first illegal step, and why it is illegal.
pub type Checked = (String, u64, u64, Option<u64>, Option<String>);

pub fn checked(check: &Verification) -> Checked {
    (
        check.verdict.to_string(),
        check.pushes,
        check.moves,
        check.step,
        check.fault.map(|fault| fault.to_string()),
    )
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
    let played =
        Actions::Lurd.read(lurd).map_err(raise)?.verify(&board.0, Rules::Strict).legal().map_err(raise)?;
    Ok(named::<Actions>(actions)?.write(&played.played))
}
