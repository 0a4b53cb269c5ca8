//! A bound from a list of positions that no cheaper solution can leave: the closed list of A*.
//!
//! A position reached at some cost is *covered* if no solution from there can beat the claim, or if the
//! list has it at no higher cost. The start is covered, so is all that follows a listed position, and
//! none of those is solved. So by induction along it, no solution beats the claim. A [`Backward`] list covers more.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::Checked;
use crate::backward::Backward;
use crate::board::Cell;
use crate::claim::Claim;
use crate::cost::{Cost, INFINITE};
use crate::distances::Distances;
use crate::fuel::Fuel;
use crate::game::{Game, Step, Way};
use crate::lines::{Lines, Words};
use crate::potential::Potential;
use crate::slope::Slope;

/// The largest level whose list the checker makes for itself, and the work that it adds for that.
const SEARCH_BOXES: usize = 4;
const SEARCH_FLOOR: usize = 64;
const SEARCH_FUEL: u64 = 1 << 34;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub cost: Cost,
    pub player: Cell,
    pub boxes: Vec<Cell>,
}

/// One more reason for which a position is covered.
type Excuse<'a> = &'a mut dyn FnMut(&Position) -> Checked<bool>;

pub struct List<'a> {
    pub claim: &'a Claim,
    game: &'a Game<'a>,
    pushes: Distances,
    potential: Option<&'a Potential>,
    slope: Option<Slope>,
    /// By boxes: each player's cell, with its cost.
    listed: HashMap<Vec<Cell>, Vec<(Cell, Cost)>>,
}

pub fn check(claim: &Claim, lines: &mut Lines<'_>, fuel: &Fuel) -> Checked<()> {
    let (board, game) = (&claim.board, &Game::new(&claim.board, Way::Push, fuel)?);
    let is_next_new = |lines: &mut Lines<'_>, keyword| match lines.peek() == Some(keyword) {
        true if claim.version < 2 => Err("the next line needs version 2".to_owned()),
        is_next => Ok(is_next),
    };
    let (mut list, start) = (
        List::new(claim, game)?,
        Position { cost: Cost(0, 0), player: board.player, boxes: board.boxes.clone() },
    );
    if is_next_new(lines, "search")? {
        return Words::new(lines.expect("search")?).end().and_then(|()| list.search(start));
    }
    let potential = is_next_new(lines, "scale")?.then(|| Potential::read(game, lines)).transpose()?;
    let slope = lines.take("heights").map(|line| Slope::read(game, Words::new(line))).transpose()?;
    let pulls = is_next_new(lines, "backward")?.then(|| Game::undoing(game)).transpose()?;
    let read = |pulls| Backward::read(claim, [game, pulls], (potential.as_ref(), slope.as_ref()), lines);
    let mut backward = pulls.as_ref().map(read).transpose()?;
    (list.potential, list.slope) = (potential.as_ref(), slope);
    list.read(&[start], lines, &mut |position| backward.as_mut().map_or(Ok(false), |it| it.covers(position)))
}

impl<'a> List<'a> {
    pub fn new(claim: &'a Claim, game: &'a Game<'a>) -> Checked<Self> {
        let pushes = Distances::new(game, &[], game.board.player, |_| 1)?;
        Ok(Self { claim, game, pushes, potential: None, slope: None, listed: HashMap::new() })
    }

    /// Reads the positions, and checks that the starts and all successors are covered.
    pub fn read(&mut self, starts: &[Position], lines: &mut Lines<'_>, excuse: Excuse<'_>) -> Checked<()> {
        let (game, board) = (self.game, self.game.board);
        let (mut positions, before) = (Vec::new(), lines.number);
        while let Some(mut words) = lines.take("position").map(Words::new) {
            let (cost, (player, boxes)) = (words.cost()?, words.position(board)?);
            if boxes.len() != board.boxes.len() || game.way == Way::Push && game.is_solved(&boxes) {
                return Err("a listed position must have every box, and must not be solved".into());
            }
            self.listed.entry(boxes.clone()).or_default().push((player, cost));
            positions.push(Position { cost, player, boxes });
        }
        for start in starts {
            if !self.covers(start, excuse)? {
                return Err("the start is not listed".into());
            }
        }
        for (index, position) in positions.iter().enumerate() {
            lines.number = before + 1 + index;
            if let Some((Step { from, direction, .. }, _)) = self.uncovered_after(position, excuse)?.first() {
                let way = ["up", "right", "down", "left"][*direction];
                return Err(format!("the position after moving the box on cell {from} {way} is missing"));
            }
        }
        Ok(())
    }

    /// The least cost at which the list has a position's boxes, with a walk to its player.
    pub fn least_cost(&self, position: &Position) -> Checked<Option<Cost>> {
        self.game.fuel.burn(64 + 16 * position.boxes.len())?;
        let Some(listed) = self.listed.get(&position.boxes) else { return Ok(None) };
        self.game.fuel.burn(4 * listed.len())?;
        let walks = self.walks(position)?;
        let near = listed.iter().filter(|&&(cell, _)| walks[cell] != INFINITE);
        Ok(near.map(|&(cell, known)| known.plus((self.claim.objective)(0, walks[cell]))).min())
    }

    /// Lists each position that is not covered, cheapest first (Dijkstra 1959).
    fn search(&mut self, start: Position) -> Checked<()> {
        let board = self.game.board;
        if board.boxes.len() > SEARCH_BOXES || board.size() > SEARCH_FLOOR {
            return Err(format!("a search is for at most {SEARCH_BOXES} boxes on {SEARCH_FLOOR} cells"));
        } else if self.covers(&start, &mut |_| Ok(false))? {
            return Ok(());
        }
        self.game.fuel.add(SEARCH_FUEL);
        let mut waiting = BinaryHeap::from([Reverse(start)]);
        while let Some(Reverse(position)) = waiting.pop() {
            if self.game.is_solved(&position.boxes) {
                return Err("the search has found a solution that beats the claim".into());
            } else if !self.is_listed(&position)? {
                let uncovered = self.uncovered_after(&position, &mut |_| Ok(false))?;
                waiting.extend(uncovered.into_iter().map(|(_, next)| Reverse(next)));
                self.listed.entry(position.boxes).or_default().push((position.player, position.cost));
            }
        }
        Ok(())
    }

    /// The steps, each after a shortest walk, that lead to a position that is not covered.
    fn uncovered_after(&mut self, position: &Position, excuse: Excuse<'_>) -> Checked<Vec<(Step, Position)>> {
        let (walks, mut uncovered) = (self.walks(position)?, Vec::new());
        for push in self.game.steps(&position.boxes).filter(|push| walks[push.before] != INFINITE) {
            let cost = position.cost.plus((self.claim.objective)(1, walks[push.before] + 1));
            let next = Position { cost, player: push.after, boxes: push.play(&position.boxes) };
            if !self.covers(&next, excuse)? {
                uncovered.push((push, next));
            }
        }
        Ok(uncovered)
    }

    /// By cell: the fewest steps to it.
    fn walks(&self, Position { player, boxes, .. }: &Position) -> Checked<Vec<i64>> {
        let mut walks = vec![INFINITE; self.game.board.size()];
        self.game.fuel.burn(8 * walks.len() + 96 * boxes.len())?;
        self.game.board.walks(*player, boxes).into_iter().for_each(|(cell, steps)| walks[cell] = steps);
        Ok(walks)
    }

    fn covers(&mut self, position: &Position, excuse: Excuse<'_>) -> Checked<bool> {
        Ok(position.cost >= self.claim.bound
            || self.is_listed(position)?
            || excuse(position)?
            || self.is_too_far(position)?)
    }

    fn is_listed(&self, position: &Position) -> Checked<bool> {
        let listed = self.listed.get(&position.boxes).map_or(&[][..], Vec::as_slice);
        self.game.fuel.burn(64 + 16 * position.boxes.len() + 4 * listed.len())?;
        let cheaper = || listed.iter().filter(|(_, known)| *known <= position.cost);
        // Most need no walk.
        Ok(cheaper().any(|&(cell, _)| cell == position.player)
            || cheaper().next().is_some() && self.least_cost(position)?.is_some_and(|it| it <= position.cost))
    }

    fn is_too_far(&mut self, &Position { cost, player, ref boxes }: &Position) -> Checked<bool> {
        let (game, Claim { objective, bound, .. }) = (self.game, self.claim);
        if game.is_solved(boxes) {
            return Ok(false);
        }
        let pushes = self.pushes.matching(game, boxes, player)?;
        let is_enough =
            |moves: i64| pushes == INFINITE || cost.plus(objective(pushes, moves.max(pushes))) >= *bound;
        Ok(is_enough(self.potential.map_or(0, |potential| potential.moves(boxes, player)))
            || self
                .slope
                .as_mut()
                .map(|slope| slope.moves(game, boxes, player))
                .transpose()?
                .is_some_and(is_enough)
            || !game.is_solved(&game.frozen(boxes)?))
    }
}
