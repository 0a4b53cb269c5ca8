//! A bound on moves from a number for each pair of the player's cell and a box's.
//!
//! A position's potential is the sum over its boxes, plus a number for the player alone. If no move lowers it by more
//! than the scale, then the way down to a solved position takes at least so many moves.

use crate::Checked;
use crate::board::{Cell, has};
use crate::cost::MAX_COUNT;
use crate::game::{Game, Step, Way};
use crate::lines::{Lines, Words};

/// Sums of a few million such numbers do not overflow.
const MAX_NUMBER: i64 = 1 << 40;
const MAX_CELLS: usize = 1 << 16;

pub struct Potential {
    scale: i64,
    /// Those on which a box has numbers, in rising order.
    cells: Vec<Cell>,
    /// By the player's cell: the number for the player alone, and those for a box on each of `cells`.
    rows: Vec<(i64, Vec<i64>)>,
    /// The highest that a last push can leave, if there is such a push.
    end: Option<i64>,
}

impl Potential {
    pub fn read(game: &Game<'_>, lines: &mut Lines<'_>) -> Checked<Self> {
        let mut words = Words::new(lines.expect("scale")?);
        let (board, scale, mut cells) = (game.board, words.number("the scale", 1..=MAX_COUNT)?, Vec::new());
        while !words.is_empty() && cells.len() < MAX_CELLS {
            cells.push(words.cell(board)?);
        }
        words.end()?;
        if !cells.is_sorted_by(|one, next| one < next) || !board.goals.iter().all(|&goal| has(&cells, goal)) {
            return Err("the cells must be in rising order, with every goal among them".into());
        } else if board.goals.len() > board.boxes.len() {
            return Err("a potential needs as many boxes as goals".into());
        }
        let mut row = || {
            let mut words = Words::new(lines.expect("potential")?);
            let mut number = || words.number("a number", -MAX_NUMBER..=MAX_NUMBER);
            let row = (number()?, cells.iter().map(|_| number()).collect::<Checked<_>>()?);
            words.end().map(|()| row)
        };
        let rows = (0..board.size()).map(|_| row()).collect::<Checked<_>>()?;
        let mut potential = Self { scale, cells, rows, end: None };
        for (cell, direction) in
            (0..board.size()).flat_map(|cell| (0..4).map(move |direction| (cell, direction)))
        {
            game.fuel.burn(8 * potential.cells.len())?;
            if board.next(cell, direction).is_some_and(|next| potential.fall([cell, next, next]) > scale) {
                return Err(format!("a walk from cell {cell} can fall by more than the scale"));
            }
        }
        for from in potential.cells.clone() {
            for Step { to, before, .. } in game.steps(&[from]) {
                let fall = potential.pair(before, from).zip(potential.pair(from, to));
                if fall.is_none_or(|(old, new)| old - new + potential.fall([before, from, to]) > scale) {
                    return Err(format!(
                        "a push from cell {from} leaves the cells, or can fall by more than the scale"
                    ));
                }
                if has(&board.goals, to) && !has(&board.goals, from) {
                    potential.end = potential.end.max(potential.of(&board.goals, from));
                }
            }
        }
        Ok(potential)
    }

    fn pair(&self, player: Cell, cell: Cell) -> Option<i64> {
        Some(self.rows[player].1[self.cells.binary_search(&cell).ok()?])
    }

    fn of(&self, boxes: &[Cell], player: Cell) -> Option<i64> {
        boxes.iter().try_fold(self.rows[player].0, |sum, &cell| Some(sum + self.pair(player, cell)?))
    }

    /// The most that it falls for the player, who goes from the first cell to the second, and for boxes on none of these.
    fn fall(&self, used: [Cell; 3]) -> i64 {
        let (before, after) = (&self.rows[used[0]], &self.rows[used[1]]);
        let others = (0..self.cells.len()).filter(|&index| !used.contains(&self.cells[index]));
        before.0 - after.0 + others.map(|index| (before.1[index] - after.1[index]).max(0)).sum::<i64>()
    }

    /// A bound on the moves from a position that is not solved. It says nothing if a box is off the cells.
    pub fn moves(&self, boxes: &[Cell], player: Cell) -> i64 {
        self.of(boxes, player).zip(self.end).map_or(0, |(here, end)| self.moves_to_fall(here - end))
    }

    /// The moves that its value takes to fall to 0, or backward to have fallen from the start's.
    pub fn gauge(&self, game: &Game<'_>, boxes: &[Cell], player: Cell) -> Option<i64> {
        let here = self.of(boxes, player)?;
        Some(self.moves_to_fall(match game.way {
            Way::Push => here,
            Way::Pull => self.of(&game.board.boxes, game.board.player)? - here,
        }))
    }

    fn moves_to_fall(&self, fall: i64) -> i64 {
        (fall.max(0) + self.scale - 1) / self.scale
    }
}
