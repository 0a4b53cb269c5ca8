//! A bound from a list of positions that no cheaper solution can leave: the closed list of A*.
//!
//! A position reached at some cost is *covered* if no solution from there can beat the claim, or if the
//! list has it at no higher cost. The start is covered, so is all that follows a listed position, and
//! none of those is solved. So by induction along it, no solution beats the claim.

use std::collections::HashMap;

use crate::Checked;
use crate::board::{Cell, has};
use crate::claim::Claim;
use crate::cost::{Cost, INFINITE, MAX_COUNT, add};
use crate::distances::Distances;
use crate::fuel::Fuel;
use crate::game::{Game, Step, Way};
use crate::lines::{Lines, Words};
use crate::potential::Potential;

struct List<'a> {
    claim: &'a Claim,
    game: &'a Game<'a>,
    pushes: Distances,
    potential: Option<Potential>,
    slope: Option<Slope>,
    /// By boxes: each player's cell, with its cost.
    listed: HashMap<&'a [Cell], Vec<(Cell, Cost)>>,
}

pub fn check(claim: &Claim, lines: &mut Lines<'_>, fuel: &Fuel) -> Checked<()> {
    let board = &claim.board;
    let game = &Game::new(board, Way::Push, fuel)?;
    let potential = match lines.take("scale") {
        Some(_) if claim.version < 2 => return Err("a potential needs version 2".into()),
        scale => scale.map(|line| Potential::read(game, Words::new(line), lines)).transpose()?,
    };
    let slope = lines.take("heights").map(|line| Slope::read(game, Words::new(line))).transpose()?;
    let (mut positions, before) = (Vec::new(), lines.number);
    while let Some(mut words) = lines.take("position").map(Words::new) {
        let cost = Cost(words.number("a cost", 0..=MAX_COUNT)?, words.number("a cost", 0..=MAX_COUNT)?);
        let (player, boxes) = words.position(board)?;
        if boxes.len() != board.boxes.len() || board.are_on_goals(&boxes) {
            return Err("a listed position must have every box, and must not be solved".into());
        }
        positions.push((boxes, player, cost));
    }
    let mut list = List {
        claim,
        game,
        pushes: Distances::new(game, &[], board.player, |_| 1)?,
        potential,
        slope,
        listed: HashMap::new(),
    };
    positions
        .iter()
        .for_each(|(boxes, player, cost)| list.listed.entry(boxes).or_default().push((*player, *cost)));
    if !list.covers(&board.boxes, board.player, Cost(0, 0))? {
        return Err("the start is not listed".into());
    }
    for (index, (boxes, player, cost)) in positions.iter().enumerate() {
        lines.number = before + 1 + index;
        let walks = list.walks(*player, boxes)?;
        for push in game.steps(boxes).filter(|push| walks[push.before] != INFINITE) {
            if !list.covers(
                &push.play(boxes),
                push.after,
                cost.plus((claim.objective)(1, walks[push.before] + 1)),
            )? {
                let way = ["up", "right", "down", "left"][push.direction];
                return Err(format!(
                    "the position after pushing the box on cell {} {way} is missing",
                    push.from
                ));
            }
        }
    }
    Ok(())
}

impl List<'_> {
    /// By cell: the fewest steps to it.
    fn walks(&self, player: Cell, boxes: &[Cell]) -> Checked<Vec<i64>> {
        let mut walks = vec![INFINITE; self.game.board.size()];
        self.game.fuel.burn(8 * walks.len())?;
        self.game.board.walks(player, boxes).into_iter().for_each(|(cell, steps)| walks[cell] = steps);
        Ok(walks)
    }

    fn covers(&self, boxes: &[Cell], player: Cell, cost: Cost) -> Checked<bool> {
        let (game, Claim { board, objective, bound, .. }) = (self.game, self.claim);
        let listed = self.listed.get(boxes).map_or(&[][..], Vec::as_slice);
        game.fuel.burn(8 * boxes.len() + listed.len())?;
        if cost >= *bound || listed.iter().any(|&(cell, known)| cell == player && known <= cost) {
            return Ok(true);
        }
        if !listed.is_empty() {
            let walks = self.walks(player, boxes)?;
            if listed.iter().any(|&(cell, known)| {
                walks[cell] != INFINITE && known.plus(objective(0, walks[cell])) <= cost
            }) {
                return Ok(true);
            }
        }
        if board.are_on_goals(boxes) {
            return Ok(false);
        }
        let pushes = self.pushes.matching(game, boxes, player)?;
        let is_too_far =
            |moves: i64| pushes == INFINITE || cost.plus(objective(pushes, moves.max(pushes))) >= *bound;
        Ok(is_too_far(self.potential.as_ref().map_or(0, |potential| potential.moves(boxes, player)))
            || self
                .slope
                .as_ref()
                .map(|slope| slope.moves(game, boxes, player))
                .transpose()?
                .is_some_and(is_too_far)
            || !board.are_on_goals(&game.frozen(boxes)?))
    }
}

/// Heights for the cells, which differ between neighbours by at most one. Each move is then its rise plus
/// a rest that is never negative. The rises add up to the player's climb, and a matching bounds the rests
/// of the pushes.
struct Slope {
    heights: Vec<i64>,
    /// The lowest cell on which a last push can leave the player.
    end: i64,
    rests: Distances,
}

impl Slope {
    fn read(game: &Game<'_>, mut words: Words<'_>) -> Checked<Self> {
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
        let rests =
            Distances::new(game, &[], board.player, |push| 1 + heights[push.before] - heights[push.after])?;
        Ok(Self { heights, end, rests })
    }

    /// A bound on the moves from a position that is not solved.
    fn moves(&self, game: &Game<'_>, boxes: &[Cell], player: Cell) -> Checked<i64> {
        Ok(add(self.rests.matching(game, boxes, player)?, add(self.end, -self.heights[player])))
    }
}
