//! The order in which to fill the goals, found by emptying them.
//!
//! The backward game is played with the level's other boxes absent, and a box vanishes once it can
//! be pulled out to where boxes start. When none can, boxes are pulled aside to let others by; read
//! forward, those are the parking places.

use std::cmp::Reverse;

use super::niches::{Niches, Waiting};
use crate::Limit;
use crate::board::{Bits, Board, FAR, Haul, Position, Reach, Spot, Stop, movers};
use crate::budget::Budget;
use crate::search::store::{Id, ROOT, Store};
use crate::search::{Flow, Game};

/// When a box counts as out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Exit {
    /// It can reach this many tenths of the boxes' starting cells.
    Most(u32),
    /// It can reach a starting cell that no other box has claimed.
    Own,
}

struct Stage<const N: usize> {
    /// The cells that hold boxes once the stage is complete.
    filled: Bits<N>,
    /// Those that it adds, in any order.
    added: Bits<N>,
    /// The progress when it is complete.
    progress: u32,
}

pub(super) struct Plan<const N: usize> {
    stages: Vec<Stage<N>>,
    /// By cell: how many more boxes are still to come when a box there last has a way in.
    slack: Vec<u16>,
}

/// How far a position has followed a plan.
pub(super) struct Packing<const N: usize> {
    pub progress: u32,
    pub placed: Bits<N>,
}

impl<const N: usize> Plan<N> {
    /// Fills the goals in any order.
    pub fn unordered(board: &Board<N>) -> Self {
        Self { stages: vec![Stage { filled: board.goals, added: board.goals, progress: board.goals.len() }], slack: Vec::new() }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.stages.iter().map(|stage| stage.filled).eq(other.stages.iter().map(|stage| stage.filled))
    }

    pub fn len(&self) -> usize {
        self.stages.len()
    }

    #[inline]
    pub fn packing(&self, boxes: Bits<N>) -> Packing<N> {
        let done = self.stages.iter().rposition(|stage| stage.filled.within(boxes));
        let (progress, filled) = done.map_or((0, Bits::EMPTY), |done| (self.stages[done].progress, self.stages[done].filled));
        match self.stages.get(done.map_or(0, |done| done + 1)) {
            Some(next) if filled.within(next.filled) => {
                let begun = next.added & boxes;
                Packing { progress: progress + begun.len(), placed: filled | begun }
            }
            _ => Packing { progress, placed: filled },
        }
    }

    /// The cells that some stage fills.
    pub fn cells(&self) -> Bits<N> {
        self.stages.iter().fold(Bits::EMPTY, |cells, stage| cells | stage.added)
    }

    /// Whether a box on this cell could be left for last.
    #[inline]
    pub fn slack(&self, cell: Spot) -> u16 {
        self.slack.get(usize::from(cell)).copied().unwrap_or(0)
    }

    /// How many of these waiting boxes the plan would cut off before their turn.
    pub fn stranded(&self, waiting: Bits<N>, scratch: &mut Vec<u16>) -> u32 {
        scratch.clear();
        scratch.extend(waiting.into_iter().map(|cell| self.slack(cell)).filter(|&slack| slack > 0));
        scratch.sort_unstable_by_key(|&slack| Reverse(slack));
        let (mut left, mut stranded) = (waiting.len(), 0);
        for &slack in scratch.iter() {
            if left > u32::from(slack) { left -= 1 } else { stranded += 1 }
        }
        stranded
    }
}

struct Visit<const N: usize> {
    parent: Id,
    unclaimed: Bits<N>,
    /// Where the boxes that vanished on the way here could have gone.
    zone: Bits<N>,
    parked: u32,
}

pub(super) struct Planner<'a, const N: usize> {
    game: &'a Game<N>,
    budget: &'a Budget<'a>,
    exit: Exit,
    /// Whether boxes that can leave at the same time make one stage.
    layered: bool,
    reach: Reach<'a, N>,
    store: Store<N, Visit<N>>,
    /// By boxes left, boxes on goals and parts of the floor. They take turns.
    open: Niches<(u32, u32, u32), (i32, i32)>,
    best: Option<((u32, u32), Id)>,
    needed: u32,
}

impl<'a, const N: usize> Planner<'a, N> {
    /// `game` is the one opposite to the game that the plan is for.
    pub fn new(game: &'a Game<N>, exit: Exit, layered: bool, budget: &'a Budget<'a>) -> Result<Self, Limit> {
        let board = &game.board;
        let mut planner = Self {
            game,
            budget,
            exit,
            layered,
            reach: Reach::new(board),
            store: Store::new(budget)?,
            open: Niches::new(crate::search::knob("PD", 1) as u16),
            best: None,
            needed: u32::MAX,
        };
        let mut needs = Vec::from_iter(board.boxes.into_iter().map(|cell| planner.need(cell)));
        needs.sort_unstable();
        planner.needed = needs[needs.len() / 2];
        let mut starts = board.starts();
        starts.sort_by_key(|start| Reverse(board.region(start).len()));
        for start in starts {
            let unclaimed = if exit == Exit::Own { board.goals } else { board.goals - board.boxes };
            planner.descend(start, Visit { parent: ROOT, unclaimed, zone: Bits::EMPTY, parked: 0 })?;
        }
        Ok(planner)
    }

    /// The starting cells that a box on this goal must reach to be out.
    fn need(&self, cell: Spot) -> u32 {
        let Exit::Most(tenths) = self.exit else { return 1 };
        let Game { board, distances } = self.game;
        if !board.boxes.has(cell) {
            return self.needed;
        }
        let reached = |slot| {
            let starts = distances.row(slot).iter().zip(board.goals);
            starts.filter(|&(&distance, start)| distance != FAR && !board.boxes.has(start)).count() as u32
        };
        (distances.sides.slots_of(cell).map(reached).max().unwrap_or(0) * tenths).div_ceil(10).clamp(1, self.needed)
    }

    pub fn step(&mut self) -> Result<Flow, Limit> {
        if self.best.is_some_and(|(rank, _)| rank.0 == 0) {
            return Ok(Flow::Done);
        }
        if self.open.next_turn().is_none() {
            return Ok(Flow::Done);
        }
        if let Some(Waiting { parent: Reverse(parent), haul, .. }) = self.open.pop(self.budget)? {
            let node = &self.store[parent];
            let visit = Visit { parent, zone: Bits::EMPTY, parked: node.data.parked + 1, ..node.data };
            self.descend(haul.play(node.boxes), visit)?;
        }
        Ok(Flow::More)
    }

    /// Takes out boxes for as long as any can leave, then queues the ways to pull one aside.
    fn descend(&mut self, mut position: Position<N>, mut visit: Visit<N>) -> Result<(), Limit> {
        let (board, budget) = (&self.game.board, self.budget);
        let mut parkings = Vec::new();
        loop {
            let (boxes, region) = (position.boxes, board.region(&position));
            let Err(vacancy) = self.store.find_by(boxes, |seen| region.has(seen.player)) else { return Ok(()) };
            let (mut unclaimed, parked) = (visit.unclaimed, visit.parked);
            let id = self.store.insert(vacancy, &position, visit, budget)?;
            budget.node()?;
            let parts = board.parts(board.floor - boxes).count() as i32;
            let rank = (boxes.len(), parked);
            if self.best.is_none_or(|(best, _)| rank < best) {
                self.best = Some((rank, id));
            }
            let mut leaving = Vec::new();
            parkings.clear();
            for from in movers(board.pushes(boxes, region)) {
                let need = self.need(from);
                let stops = self.reach.explore(boxes, region, from, budget)?;
                let zone: Bits<N> = stops.iter().map(|stop| stop.haul.to).collect();
                let is_exit = |stop: &&Stop<N>| stop.pushes > 0 && unclaimed.has(stop.haul.to);
                let Some(first) = stops.iter().find(is_exit).filter(|_| (zone & unclaimed).len() >= need) else {
                    let rank = |stop: &Stop<N>| (i32::from(stop.parts) * 4 + i32::from(stop.links), -(stop.pushes as i32));
                    parkings.extend(stops[1..].iter().map(|stop| Waiting::new(id, stop.haul, rank(stop), parked as u16, false)));
                    continue;
                };
                let roomiest = stops.iter().filter(is_exit).rev().max_by_key(|stop| stop.region.len()).unwrap_or(first);
                leaving.push((first.pushes, first.haul, roomiest.haul.player, zone));
            }
            leaving.sort_by_key(|&(pushes, ..)| pushes);
            let Some(&(_, _, player, _)) = leaving.first() else {
                let on_goals = (boxes & board.boxes).len();
                return self.open.add((boxes.len(), on_goals, parts as u32), parkings.into_iter(), budget);
            };
            let mut zone = Bits::EMPTY;
            for &(_, haul, _, reached) in &leaving[..if self.layered { leaving.len() } else { 1 }] {
                if unclaimed.has(haul.to) {
                    unclaimed = if self.exit == Exit::Own { unclaimed.without(haul.to) } else { unclaimed };
                    position.boxes = position.boxes.without(haul.from);
                    zone |= reached;
                }
            }
            position.player = player;
            visit = Visit { parent: id, unclaimed, zone, parked };
        }
    }

    /// The plan from the line that took out the most boxes.
    pub fn plan(&self) -> Plan<N> {
        let board = &self.game.board;
        let mut slack = vec![board.boxes.len() as u16; board.cells];
        let (mut stages, mut before, mut progress) = (Vec::new(), Bits::EMPTY, 0);
        let mut id = self.best.map_or(ROOT, |(_, id)| id);
        while id != ROOT {
            let node = &self.store[id];
            progress += (node.boxes - before).len();
            stages.push(Stage { filled: node.boxes, added: node.boxes - before, progress });
            (before, id) = (node.boxes, node.data.parent);
            for cell in node.data.zone {
                slack[usize::from(cell)] = (board.boxes.len() - self.store[id].boxes.len()) as u16;
            }
        }
        Plan { stages, slack }
    }
}

impl<const N: usize> Plan<N> {
    pub fn debug(&self, board: &Board<N>) {
        for c in 0..board.cells as u16 {
            let at = self.stages.iter().position(|s| s.added.has(c));
            let text = match at { _ if !board.floor.has(c) => "###".into(), Some(i) => format!("{i:2}{}", if board.goals.has(c) { '.' } else { 'p' }), _ => format!(" {}{}", if board.boxes.has(c) { '$' } else { ' ' }, if board.live.has(c) && self.slack(c) > 0 { '!' } else { ' ' }) };
            eprint!("{text}{}", if (c + 1) % board.stride as u16 == 0 { "\n" } else { "" });
        }
    }
}
