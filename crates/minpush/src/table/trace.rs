//! Best solutions, read off the table.

use std::collections::VecDeque;

use super::rows::{self, Position};
use super::{DistanceTable, Unit};
use crate::{Cell, Direction, Error};

impl DistanceTable {
    /// The steps of a best solution from a position, or `None` if it has no solution.
    ///
    /// By pushes, the player takes the shortest walk to the nearest push that loses nothing, so
    /// whoever makes the first step and asks again does reach the end.
    ///
    /// # Errors
    ///
    /// As [`Self::cost`].
    pub fn best_steps(&self, player: Cell, boxes: &[Cell]) -> Result<Option<Vec<Direction>>, Error> {
        Ok(self.locate(player, boxes)?.map(|position| self.trace(position)))
    }

    /// The first of [`Self::best_steps`], or `None` if the position is solved or has no solution.
    ///
    /// # Errors
    ///
    /// As [`Self::cost`].
    pub fn best_step(&self, player: Cell, boxes: &[Cell]) -> Result<Option<Direction>, Error> {
        let mut steps = Vec::new();
        if let Some(position) = self.locate(player, boxes)?.filter(|&position| self.cost_at(position) > 0) {
            self.descend(position, &mut steps);
        }
        Ok(steps.first().copied())
    }

    fn locate(&self, player: Cell, boxes: &[Cell]) -> Result<Option<Position>, Error> {
        self.with_key(player, boxes, |player, key, sealed_are_home| {
            self.solvable(key, player).filter(|_| sealed_are_home)
        })
    }

    pub(crate) fn trace(&self, mut position: Position) -> Vec<Direction> {
        let mut steps = Vec::new();
        while self.cost_at(position) > 0 {
            position = self.descend(position, &mut steps);
        }
        steps
    }

    /// The player's cell and the boxes' cells on the floor.
    pub(crate) fn pieces(&self, position: Position) -> (Cell, impl Iterator<Item = Cell>) {
        let boxes = rows::members(self.rows.key(position.row)).map(|spot| self.floor.cell(spot));
        (self.floor.cell(position.player), boxes)
    }

    /// Adds the fewest steps that lower the cost by one, and returns where they lead.
    fn descend(&self, start: Position, steps: &mut Vec<Direction>) -> Position {
        let cost = self.cost_at(start);
        let mut key = self.rows.key(start.row).to_vec();
        // Only walks that cost nothing need a search.
        let mut arrived_by = vec![None; if self.unit == Unit::Pushes { self.floor.size() } else { 0 }];
        let (mut player, mut queue) = (start.player, VecDeque::new());
        loop {
            for direction in Direction::ALL {
                let Ok((push, Some(after))) = self.step(&mut key, player, direction as usize) else {
                    continue;
                };
                if self.cost_at(after) < cost {
                    let first = steps.len();
                    steps.push(direction);
                    while player != start.player {
                        let walked: Direction =
                            arrived_by[player as usize].expect("queued cells have a way back");
                        steps.push(walked);
                        player = self.floor.around(player)[walked.opposite() as usize];
                    }
                    steps[first..].reverse();
                    return after;
                }
                if self.unit.cost_of_step(push) == 0 && arrived_by[after.player as usize].is_none() {
                    arrived_by[after.player as usize] = Some(direction);
                    queue.push_back(after.player);
                }
            }
            player = queue.pop_front().expect("an unsolved position in the table has a cheaper successor");
        }
    }
}
