//! A bound on moves from heights for the cells, which differ between neighbours by at most one.
//!
//! Each move is its rise plus a rest that is never negative. The rises add up to the player's climb, and a matching
//! bounds the rests of the pushes.

use crate::Checked;
use crate::board::{Cell, has};
use crate::cost::{INFINITE, MAX_COUNT, add};
use crate::distances::Distances;
use crate::game::{Game, Step, Way};
use crate::lines::Words;

pub struct Slope {
    heights: Vec<i64>,
    /// The height of the lowest cell on which the game can end.
    end: i64,
    rests: Distances,
}

impl Slope {
    pub fn read(game: &Game<'_>, mut words: Words<'_>) -> Checked<Self> {
        let (board, cells) = (game.board, 0..game.board.size());
        let heights: Vec<i64> = cells
            .clone()
            .map(|_| words.number("a height", -MAX_COUNT..=MAX_COUNT))
            .collect::<Checked<_>>()?;
        words.end()?;
        let sides = || cells.clone().flat_map(|cell| (0..4).map(move |direction| (cell, direction)));
        if sides().any(|(cell, direction)| {
            board.next(cell, direction).is_some_and(|next| heights[next] > heights[cell] + 1)
        }) {
            return Err("the heights of two neighbours differ by more than one".into());
        }
        let has_spare_goals = board.goals.len() > board.boxes.len();
        let can_be_last =
            |push: &Step| has(&board.goals, push.to) && (has_spare_goals || !has(&board.goals, push.from));
        let last_pushes =
            sides().filter_map(|(cell, direction)| game.step(cell, direction)).filter(can_be_last);
        let end = last_pushes.map(|push| heights[push.after]).min().unwrap_or(INFINITE);
        Self::new(game, heights, end)
    }

    fn new(game: &Game<'_>, heights: Vec<i64>, end: i64) -> Checked<Self> {
        let rest = |step: Step| 1 + heights[step.before] - heights[step.after];
        Ok(Self { rests: Distances::new(game, &[], game.board.player, rest)?, heights, end })
    }

    /// The same heights as a gauge for either game. Backward, they are upside down.
    pub fn for_gauge(&self, game: &Game<'_>) -> Checked<Self> {
        match game.way {
            Way::Push => {
                Self::new(game, self.heights.clone(), if self.end == INFINITE { 0 } else { self.end })
            }
            Way::Pull => {
                let heights = Vec::from_iter(self.heights.iter().map(|height| -height));
                Self::new(game, heights, -self.heights[game.board.player])
            }
        }
    }

    /// A bound on the moves from a position that is not solved.
    pub fn moves(&mut self, game: &Game<'_>, boxes: &[Cell], player: Cell) -> Checked<i64> {
        Ok(add(self.rests.matching(game, boxes, player)?, add(self.end, -self.heights[player])))
    }
}
