//! The backward list of A* from both ends, and the forward positions that it covers.
//!
//! A solution that the two lists do not join leaves the forward one, and later enters the backward one. Each game's gauge
//! bounds the way between, so the keys of those two positions add up to at most twice its cost.

use crate::Checked;
use crate::board::{Cell, has};
use crate::claim::Claim;
use crate::cost::{Cost, INFINITE};
use crate::distances::Distances;
use crate::game::Game;
use crate::lines::{Lines, Words};
use crate::positions::{List, Position};
use crate::potential::Potential;
use crate::slope::Slope;

/// Bounds on pushes and on moves that no step of a game lowers by more than it costs.
struct Gauge<'a> {
    game: &'a Game<'a>,
    pushes: Distances,
    slope: Option<Slope>,
    potential: Option<&'a Potential>,
}

impl Gauge<'_> {
    /// There are none if the matching is infinite. It also tells whether the potential, if any, has a value.
    fn of(&mut self, boxes: &[Cell], player: Cell) -> Checked<Option<([i64; 2], bool)>> {
        let pushes = self.pushes.matching(self.game, boxes, player)?;
        let slope = self.slope.as_mut().map_or(Ok(0), |slope| slope.moves(self.game, boxes, player))?;
        let potential = self.potential.map_or(Some(0), |potential| potential.gauge(self.game, boxes, player));
        let moves = pushes.max(slope).max(potential.unwrap_or(0));
        Ok((moves != INFINITE).then_some(([pushes, moves], potential.is_some())))
    }
}

/// A position's bound on the way ahead, and its key: twice its cost, plus that bound, less the one on the way behind.
fn rate(
    claim: &Claim,
    [ahead, behind]: [&mut Gauge<'_>; 2],
    position: &Position,
) -> Checked<(Cost, Option<Cost>)> {
    let Position { cost, player, ref boxes } = *position;
    let Some(([pushes, moves], _)) = ahead.of(boxes, player)? else { return Ok((Cost(0, 0), None)) };
    let key =
        |(back, _): ([i64; 2], _)| cost.plus(cost).plus((claim.objective)(pushes - back[0], moves - back[1]));
    Ok(((claim.objective)(pushes, moves), behind.of(boxes, player)?.filter(|it| it.1).map(key)))
}

pub struct Backward<'a> {
    list: List<'a>,
    /// Forward, then backward.
    gauges: [Gauge<'a>; 2],
    /// Positions with this key or a higher one are left out.
    key: Option<Cost>,
    /// Every solution has as many pushes as this, give or take an even number.
    parity: i64,
}

impl<'a> Backward<'a> {
    /// `games` are forward, then backward.
    pub fn read(
        claim: &'a Claim,
        games: [&'a Game<'a>; 2],
        (potential, slope): (Option<&'a Potential>, Option<&Slope>),
        lines: &mut Lines<'_>,
    ) -> Checked<Self> {
        let (board, mut words) = (&claim.board, Words::new(lines.expect("backward")?));
        let key = (!words.is_empty()).then(|| words.cost()).transpose()?;
        words.end()?;
        let gauge = |game| -> Checked<_> {
            let pushes = Distances::new(game, &[], board.player, |_| 1)?;
            Ok(Gauge {
                game,
                pushes,
                slope: slope.map(|slope| slope.for_gauge(game)).transpose()?,
                potential,
            })
        };
        let [mut forward, mut backward] = [gauge(games[0])?, gauge(games[1])?];
        if board.goals.len() > board.boxes.len()
            || backward.of(&board.boxes, board.player)? != Some(([0, 0], true))
        {
            return Err("a backward list needs as many boxes as goals, and a gauge of 0 at the start".into());
        }
        let start = |player| Position { cost: Cost(0, 0), player, boxes: board.goals.clone() };
        let starts = Vec::from_iter(games[1].steps(&board.goals).map(|pull| start(pull.before)));
        let mut list = List::new(claim, games[1])?;
        list.read(&starts, lines, &mut |position| {
            let (ahead, own) = rate(claim, [&mut backward, &mut forward], position)?;
            Ok(position.cost.plus(ahead) >= claim.bound || key.zip(own).is_some_and(|(key, own)| own >= key))
        })?;
        Words::new(lines.expect("forward")?).end()?;
        // Each push takes a box one step nearer to the player's start, or one further.
        let odd = board
            .walks(board.player, &[])
            .into_iter()
            .filter(|&(cell, _)| has(&board.boxes, cell) != has(&board.goals, cell));
        Ok(Self { list, gauges: [forward, backward], key, parity: odd.map(|(_, steps)| steps).sum() })
    }

    /// Whether no solution through a forward position beats the claim, whether or not it goes on in the list.
    pub fn covers(&mut self, position: &Position) -> Checked<bool> {
        let claim = self.list.claim;
        let joined = self.list.least_cost(position)?.map(|rest| position.cost.plus(rest));
        if claim.board.are_on_goals(&position.boxes) || joined.is_some_and(|cost| cost < claim.bound) {
            return Ok(false);
        }
        let Some(key) = self.key else { return Ok(true) };
        let (_, own) = rate(claim, self.gauges.each_mut(), position)?;
        Ok(own.is_some_and(|own| self.half(own.plus(key)) >= claim.bound))
    }

    /// Half of a sum of keys, rounded up to a cost that a solution can have.
    fn half(&self, Cost(first, second): Cost) -> Cost {
        let half = |sum: i64| (sum + 1).div_euclid(2);
        let counts_pushes_first = (self.list.claim.objective)(1, 0).0 == 1;
        let rounded =
            half(first) + if counts_pushes_first { (half(first) + self.parity).rem_euclid(2) } else { 0 };
        Cost(rounded, if first == 2 * rounded { half(second) } else { 0 })
    }
}
