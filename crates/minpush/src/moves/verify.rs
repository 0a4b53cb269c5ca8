//! Playing given moves, and judging them.

use std::fmt;

use super::actions::{Moves, Step};
use crate::{Error, Game, Level, Obstacle, Solution};

/// What a step that cannot be made means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// It is illegal, and so is a LURD letter in the wrong case.
    #[default]
    Strict,
    /// It counts as a move and does nothing, as in the ML environments. Letter case is ignored.
    Lenient,
}

/// How a game ended. It displays as `solved`, `unfinished` or `illegal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every box is on a goal after the last step.
    Solved,
    /// The steps are legal, but leave a box off its goal.
    Unfinished,
    /// A step is illegal.
    Illegal,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["solved", "unfinished", "illegal"][*self as usize])
    }
}

/// Why a step is illegal. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The rules forbid it.
    Blocked(Obstacle),
    /// It is written as a walk, but a box is in the way.
    UnexpectedBox,
    /// It is written as a push, but there is no box.
    MissingBox,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked(obstacle) => obstacle.fmt(f),
            Self::UnexpectedBox => f.write_str("it is written as a walk, but a box is in the way"),
            Self::MissingBox => f.write_str("it is written as a push, but there is no box to push"),
        }
    }
}

/// The result of [`Moves::verify`]. The counts and the position are those before any illegal step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// How the game ended.
    pub verdict: Verdict,
    /// The steps that pushed a box.
    pub pushes: u64,
    /// The steps taken, with those that did nothing.
    pub moves: u64,
    /// The first illegal step, from 1.
    pub step: Option<u64>,
    /// Why that step is illegal.
    pub fault: Option<Fault>,
    /// The steps that waited or were blocked, each from 1.
    pub idle_steps: Vec<u64>,
    /// The moves that took effect.
    pub played: Solution,
    /// The position reached.
    pub position: Level,
}

impl Verification {
    /// The same, unless a step is illegal.
    ///
    /// # Errors
    ///
    /// With the step and the reason.
    pub fn legal(self) -> Result<Self, Error> {
        match self.step.zip(self.fault) {
            Some((step, fault)) => Err(Error::invalid(format!("step {step} is illegal: {fault}"))),
            None => Ok(self),
        }
    }
}

impl Moves {
    /// Plays the steps from the level's start, up to the first illegal one.
    pub fn verify(&self, level: &Level, rules: Rules) -> Verification {
        let mut game = Game::new(level);
        let (mut moves, mut fault, mut idle_steps) = (0, None, Vec::new());
        for &step in &self.0 {
            match play(&mut game, step, rules) {
                Ok(true) => {}
                Err(found) if rules == Rules::Strict => {
                    fault = Some(found);
                    break;
                }
                Ok(false) | Err(_) => idle_steps.push(moves + 1),
            }
            moves += 1;
        }
        let verdict = match fault {
            Some(_) => Verdict::Illegal,
            None if game.is_solved() => Verdict::Solved,
            None => Verdict::Unfinished,
        };
        let (played, position) = (game.played().clone(), game.position());
        let step = fault.map(|_| moves + 1);
        Verification { verdict, pushes: played.pushes(), moves, step, fault, idle_steps, played, position }
    }
}

/// Whether the player moved.
fn play(game: &mut Game<'_>, step: Step, rules: Rules) -> Result<bool, Fault> {
    let (direction, push) = match step {
        Step::Wait => return Ok(false),
        Step::OnlyWalk(direction) => (direction, Some(false)),
        Step::Walk(direction) if rules == Rules::Strict => (direction, Some(false)),
        Step::Push(direction) if rules == Rules::Strict => (direction, Some(true)),
        Step::Either(direction) | Step::Walk(direction) | Step::Push(direction) => (direction, None),
    };
    match (game.try_step(direction).map_err(Fault::Blocked)?, push) {
        (true, Some(false)) => Err(Fault::UnexpectedBox),
        (false, Some(true)) => Err(Fault::MissingBox),
        _ => game.step(direction).map(|_| true).map_err(Fault::Blocked),
    }
}
