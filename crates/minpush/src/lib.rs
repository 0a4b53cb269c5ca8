//! A Sokoban solver whose every answer says what is proven.

mod ablation;
mod board;
mod bound;
mod budget;
mod deadlock;
mod error;
pub mod format;
mod generate;
mod hint;
mod level;
mod memory;
mod one_box;
mod proof;
mod render;
mod search;
mod solver;
mod table;

pub use budget::{Cancel, Limit};
pub use error::{Error, ErrorKind, Place};
pub use generate::{Generated, GeneratedLevels, Generator};
pub use hint::{Grade, Hint, Loss, Rating};
pub use level::{Cell, Direction, Game, Level, MAX_CELLS, Obstacle, Solution, Tile};
pub use one_box::{Exploration, PushMap, min_push_box};
pub use proof::{Cause, Proof};
pub use render::{Animation, Picture};
pub use solver::{Algorithm, Answer, Count, Objective, Outcome, Progress, Solver};
pub use table::{DistanceTable, StepValue};
