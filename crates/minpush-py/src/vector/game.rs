//! One of a vector environment's games.

use pyo3::FromPyObject;

use super::guide::{Costs, Guide};
use crate::room::{Action, Room};

/// gym-sokoban's rewards, beside 1 for each box that comes onto a goal.
const STEP_REWARD: f32 = -0.1;
const WIN_REWARD: f32 = 10.0;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    /// Rewards the fall in cost, and takes this much for losing. Without it, rewards are gym-sokoban's.
    deadlock_penalty: Option<f32>,
    /// gym-sokoban's count of the boxes on goals starts at 0, whatever the level shows.
    counts_from_zero: bool,
    ends_at_deadlock: bool,
    max_steps: u64,
    pub first_action: i64,
    pub actions: Vec<Action>,
}

#[derive(Default)]
pub struct Game {
    pub level: usize,
    pub room: Room,
    /// `None` once the game is lost, or if costs are not wanted.
    guide: Option<Guide>,
    pub costs: Costs,
    steps: u64,
    pub reward: f32,
    pub is_terminated: bool,
    pub is_truncated: bool,
}

impl Game {
    pub fn new(level: usize, room: Room, guide: Option<Guide>) -> Self {
        let costs = guide.as_ref().map_or(Costs::LOST, Guide::costs);
        Self { level, room, guide, costs, ..Self::default() }
    }

    pub fn is_over(&self) -> bool {
        self.is_terminated || self.is_truncated
    }

    #[inline]
    pub fn step(&mut self, action: Action, settings: &Settings) {
        let before = self.costs.lower;
        let counted = if self.steps == 0 && settings.counts_from_zero { 0 } else { self.room.filled() };
        if let Some(direction) = self.room.play(action)
            && let Some(guide) = &mut self.guide
        {
            guide.step(direction);
            self.costs = guide.costs();
        }
        self.steps += 1;
        let (is_won, is_lost) = (self.room.is_solved(), self.costs.lower.is_infinite());
        self.guide.take_if(|_| is_lost);
        self.reward = match settings.deadlock_penalty {
            None => {
                STEP_REWARD
                    + f32::from(self.room.filled().cmp(&counted) as i8)
                    + WIN_REWARD * f32::from(is_won)
            }
            Some(_) if before.is_infinite() => 0.0,
            Some(penalty) if is_lost => -penalty,
            Some(_) => before - self.costs.lower,
        };
        self.is_terminated = is_won || is_lost && settings.ends_at_deadlock;
        self.is_truncated = !self.is_terminated && self.steps >= settings.max_steps;
    }

    /// The cost of the best solution that starts with this action.
    #[inline]
    pub fn action_cost(&self, action: Action) -> f32 {
        self.costs.by_step[self.room.direction_of(action).map_or(4, |direction| direction as usize)]
    }
}
