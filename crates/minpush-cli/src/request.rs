//! What a JSON request asks for beside its level. For that level, it takes the place of the flags.

use std::time::Duration;

use minpush::format::{Entry, Moves, Rules, Verification};
use minpush::{Level, Objective, Solver};

use crate::Failure;
use crate::flags::{LimitFlags, MoveFlags, seconds};

#[derive(Default)]
pub struct Request {
    pub objective: Option<Objective>,
    after: Option<Moves>,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
}

impl Request {
    pub fn of(entry: &Entry, moves: &MoveFlags) -> Result<Self, Failure> {
        let mut request = Self::default();
        for (key, value) in entry.settings() {
            request
                .set(key, value, moves)
                .map_err(|Failure(cause)| Failure(format!("line {}: `{key}`: {cause}", entry.line)))?;
        }
        Ok(request)
    }

    fn set(&mut self, key: &str, value: &str, moves: &MoveFlags) -> Result<(), Failure> {
        match key {
            "objective" => self.objective = Some(value.parse()?),
            "after" => self.after = Some(moves.actions.read(value)?),
            "time_limit" => {
                self.time_limit = Some(seconds(value).map_err(|cause| Failure(cause.to_owned()))?)
            }
            "node_limit" => self.node_limit = Some(value.parse()?),
            _ => return Err(Failure("the command does not know this setting".to_owned())),
        }
        Ok(())
    }

    /// Plays the request's moves, or else those of `--after`, if there are any.
    #[inline]
    pub fn play(
        &self,
        flag: Option<&Moves>,
        level: &Level,
        rules: Rules,
    ) -> Result<Option<Verification>, Failure> {
        let name = if self.after.is_some() { "`after`" } else { "--after" };
        let game = self.after.as_ref().or(flag).map(|moves| moves.verify(level, rules).legal());
        game.transpose().map_err(|error| Failure(format!("{name}: {error}")))
    }

    /// Gives a search half of the level's time and nodes.
    pub fn halve(&self, solver: Solver, flags: &LimitFlags) -> Solver {
        let time = self.time_limit.unwrap_or(flags.time_limit);
        let solver = solver.time_limit(if time == Duration::MAX { time } else { time / 2 });
        self.node_limit
            .or(flags.node_limit)
            .into_iter()
            .fold(solver, |solver, nodes| solver.node_limit(nodes / 2))
    }

    pub fn apply(&self, mut solver: Solver) -> Solver {
        if let Some(objective) = self.objective {
            solver = solver.objective(objective);
        }
        if let Some(limit) = self.time_limit {
            solver = solver.time_limit(limit);
        }
        if let Some(limit) = self.node_limit {
            solver = solver.node_limit(limit);
        }
        solver
    }
}
