//! Finds the order in which to fill the goals, by emptying them.
//!
//! The backward game is played with the level's other boxes absent, and a box vanishes once it can
//! be pulled out to where boxes start. When none can, boxes are pulled aside to let others by; read
//! forward, those are the parking places.

use std::cmp::Reverse;

use super::classes::{Classes, Waiting};
use super::plan::Plan;
use super::style::{Exit, Planning};
use super::survey::MAX_MOVES;
use crate::Limit;
use crate::board::{Bits, Board, CellId, FAR, Position, Reach, Stop, movers};
use crate::budget::{Budget, Maybe};
use crate::memory::Stash;
use crate::search::problem::Problem;
use crate::search::tables::best_first::{Node, Strategy};
use crate::search::tables::{Id, Table};

/// How a position of the backward game came about.
#[derive(Clone, Copy)]
struct History<const N: usize> {
    unclaimed: Bits<N>,
    /// Where the boxes that vanished on the way here could have gone.
    zone: Bits<N>,
    parked: u32,
}

pub(super) struct Planner<'a, const N: usize> {
    table: Table<N>,
    state: State<'a, N>,
}

struct State<'a, const N: usize> {
    problem: &'a Problem<N>,
    budget: &'a Budget<'a>,
    planning: Planning,
    reach: Reach<'a, N>,
    histories: Stash<History<N>>,
    /// By boxes left, boxes on goals and parts of the floor. They take turns.
    open: Classes<(u32, u32, u32), (i32, i32)>,
    best: Option<((u32, u32), Id)>,
    needed: u32,
    /// Positions to visit before any parking is tried.
    pending: Vec<Node<N, History<N>>>,
}

impl<'a, const N: usize> Planner<'a, N> {
    /// `problem` is the game opposite to the one that the plan is for.
    pub fn new(problem: &'a Problem<N>, planning: Planning, budget: &'a Budget<'a>) -> Result<Self, Limit> {
        let (board, mut starts) = (&problem.board, problem.board.starts());
        // With cached keys, one compiled sort serves every size of board.
        starts.sort_by_cached_key(|start| board.region(start).len());
        let unclaimed = if planning.exit == Exit::Own { board.goals } else { board.goals - board.boxes };
        let pending = starts
            .into_iter()
            .map(|it| Node::start(it, History { unclaimed, zone: Bits::EMPTY, parked: 0 }))
            .collect();
        let (reach, histories, open) = (Reach::new(board), Stash::default(), Classes::new(1));
        let mut state = State {
            problem,
            budget,
            planning,
            reach,
            histories,
            open,
            best: None,
            needed: u32::MAX,
            pending,
        };
        let mut needs = Vec::from_iter(board.boxes.into_iter().map(|cell| state.need(cell)));
        needs.sort_unstable();
        state.needed = needs[needs.len() / 2];
        Ok(Self { table: Table::new(board), state })
    }

    /// Searches until all boxes are out, or no more can be.
    pub async fn run(&mut self) -> Result<(), Limit> {
        let budget = self.state.budget;
        self.table.search(&mut self.state, budget).await.map(drop)
    }

    /// The boxes that the best line so far could not take out.
    pub fn left_out(&self) -> u32 {
        self.state.best.map_or(u32::MAX, |((boxes, _), _)| boxes)
    }

    /// The plan from the line that took out the most boxes.
    pub fn plan(&self) -> Plan<N> {
        let (board, table) = (&self.state.problem.board, &self.table);
        let (mut slack, mut filled) = (vec![board.boxes.len() as u16; board.cells], Vec::new());
        for id in self.state.best.into_iter().flat_map(|(_, id)| table.path(id)).rev() {
            filled.push(table.boxes(id));
            for cell in self.state.histories[id as usize].zone {
                slack[usize::from(cell)] = (board.boxes.len() - table.boxes(table.parent(id)).len()) as u16;
            }
        }
        Plan::new(&filled, slack)
    }
}

impl<const N: usize> State<'_, N> {
    /// The starting cells that a box on this goal must reach to be out.
    fn need(&self, cell: CellId) -> u32 {
        let Exit::Most(tenths) = self.planning.exit else { return 1 };
        let Problem { board, distances, .. } = self.problem;
        if !board.boxes.has(cell) {
            return self.needed;
        }
        let reached = |slot| {
            let starts = distances.row(slot).iter().zip(board.goals);
            starts.filter(|&(&distance, start)| distance != FAR && !board.boxes.has(start)).count() as u32
        };
        (distances.sides.slots_of(cell).map(reached).max().unwrap_or(0) * tenths)
            .div_ceil(10)
            .clamp(1, self.needed)
    }
}

impl<const N: usize> Strategy<N> for State<'_, N> {
    type Data = History<N>;
    type Value = ();
    type End = ();

    fn board(&self) -> &Board<N> {
        &self.problem.board
    }

    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, History<N>>> {
        if self.pending.is_empty()
            && self.open.next_turn().is_some()
            && let Some(Waiting { parent: Reverse(parent), step, .. }) = self.open.pop(self.budget)?
        {
            let before = self.histories[parent as usize];
            let history = History { zone: Bits::EMPTY, parked: before.parked + 1, ..before };
            return Ok(Some(Node::after(self.board(), table, parent, step, history)));
        }
        Ok(self.pending.pop())
    }

    fn evaluate(&mut self, _: &mut Node<N, History<N>>) -> Maybe<()> {
        self.budget.node().map(Some)
    }

    /// Takes out a box if one can leave, or else queues the ways to pull one aside.
    fn expand(&mut self, _: &Table<N>, id: Id, node: &mut Node<N, History<N>>, (): ()) -> Maybe<()> {
        let (board, budget, seed) = (&self.problem.board, self.budget, self.planning.seed);
        let (mut boxes, region, mut parkings) = (node.position.boxes, node.region(board), Vec::new());
        let History { mut unclaimed, parked, .. } = node.data;
        self.histories.push(node.data, budget)?;
        let parts = board.parts(board.floor - boxes).count() as i32;
        let rank = (boxes.len(), parked);
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, id));
        }
        let mut leaving = Vec::new();
        for from in movers(board.pushes(boxes, region)) {
            let need = self.need(from);
            let stops = self.reach.explore(boxes, region, from, budget)?;
            let zone: Bits<N> = stops.iter().map(|stop| stop.step.to).collect();
            let is_exit = |stop: &&Stop<N>| stop.pushes > 0 && unclaimed.has(stop.step.to);
            let Some(first) = stops.iter().find(is_exit).filter(|_| (zone & unclaimed).len() >= need) else {
                let rank = |stop: &Stop<N>| {
                    (
                        i32::from(stop.parts) * 4 + i32::from(stop.links),
                        (noise(seed, stop.step.to) % 16) as i32 - stop.pushes as i32,
                    )
                };
                let room = MAX_MOVES.saturating_sub(parkings.len());
                parkings.extend(
                    stops[1..]
                        .iter()
                        .take(room)
                        .map(|stop| Waiting::new(id, stop.step, rank(stop), parked as u16, false)),
                );
                continue;
            };
            let roomiest =
                stops.iter().filter(is_exit).rev().max_by_key(|stop| stop.region.len()).unwrap_or(first);
            leaving.push((first.pushes, first.step, roomiest.step.player, zone));
        }
        leaving.sort_by_cached_key(|&(pushes, step, ..)| pushes + noise(seed, step.from) % 3);
        let Some(&(_, _, player, _)) = leaving.first() else {
            let on_goals = (boxes & board.boxes).len();
            self.open.add((boxes.len(), on_goals, parts as u32), parkings.into_iter(), budget)?;
            return Ok(boxes.is_empty().then_some(()));
        };
        let mut zone = Bits::EMPTY;
        for &(_, step, _, reached) in &leaving[..if self.planning.layered { leaving.len() } else { 1 }] {
            if unclaimed.has(step.to) {
                unclaimed =
                    if self.planning.exit == Exit::Own { unclaimed.without(step.to) } else { unclaimed };
                boxes = boxes.without(step.from);
                zone |= reached;
            }
        }
        self.pending.push(Node {
            parent: id,
            ..Node::start(Position { boxes, player }, History { unclaimed, zone, parked })
        });
        Ok(None)
    }
}

/// A number that depends on the cell, and is 0 for seed 0.
fn noise(seed: u32, cell: CellId) -> u32 {
    seed.wrapping_mul(2 * u32::from(cell) + 1).rotate_left(15).wrapping_mul(0x9e37_79b9) >> 16
}
