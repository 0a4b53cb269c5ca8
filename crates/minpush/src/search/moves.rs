//! A* for the objectives that count moves. A step is a shortest walk and then a push.

use super::ledger::Cost;
use super::queue::Queue;
use super::store::{Id, ROOT, Store};
use super::{Engine, Flow, Run};
use crate::board::{Bits, Board, Position, Push, each_push};
use crate::bound::{Groups, PushBound, Walking};
use crate::deadlock;
use crate::{Limit, Objective};

/// A walk and a push from a stored position, or with no push, that position again.
#[derive(Clone, Copy)]
struct Step {
    parent: Id,
    push: Option<Push>,
    walk: u16,
}

struct Visit {
    parent: Id,
    push: Option<Push>,
    /// Both counts are 0 for a deadlock, so that no path improves on it.
    pushes: u32,
    moves: u32,
    expanded: bool,
}

pub(super) struct FewestMoves<'a, const N: usize> {
    run: Run<'a, N>,
    board: &'a Board<N>,
    bound: PushBound<'a, N>,
    walking: Walking,
    groups: Option<Groups>,
    /// The size of the next table of groups, and the positions after which it is built.
    upgrade: Option<(usize, u64)>,
    store: Store<N, Visit>,
    queue: Queue<Step>,
}

impl<'a, const N: usize> FewestMoves<'a, N> {
    pub fn new(run: Run<'a, N>) -> Result<Self, Limit> {
        let (board, budget) = (&run.forward.board, run.budget);
        let (mut store, mut queue) = (Store::new(budget)?, Queue::new());
        let start = Position { boxes: board.boxes, player: board.player };
        if let Err(vacancy) = store.find(&start) {
            let visit = Visit { parent: ROOT, push: None, pushes: 0, moves: 0, expanded: false };
            let parent = store.insert(vacancy, &start, visit, budget)?;
            queue.push((0, 0), Step { parent, push: None, walk: 0 }, budget)?;
        }
        let bound = PushBound::new(board, &run.forward.distances);
        Ok(Self {
            run,
            board,
            bound,
            walking: Walking::new(board),
            groups: None,
            upgrade: upgrade(board, 1),
            store,
            queue,
        })
    }

    /// The moves that the hardest group of boxes needs, or `None` for a deadlock.
    #[inline]
    fn group_bound(&self, position: &Position<N>) -> Option<u32> {
        self.groups.as_ref().map_or(Some(0), |groups| groups.bound(position))
    }

    #[cold]
    fn enlarge_groups(&mut self, size: usize) -> Result<(), Limit> {
        self.upgrade = None;
        match Groups::new(self.board, size, self.run.budget) {
            Ok(groups) => (self.groups, self.upgrade) = (Some(groups), upgrade(self.board, size)),
            Err(Limit::Memory) => {}
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    /// Stores the position that a step leads to, unless it is lost or was reached as cheaply.
    #[inline]
    fn enter(&mut self, Step { parent, push, walk }: Step) -> Result<Option<(Id, Bits<N>)>, Limit> {
        let (board, ledger, node) = (self.board, self.run.ledger, &self.store[parent]);
        let Some(step) = push else {
            return Ok((!node.data.expanded).then(|| (parent, deadlock::frozen(board, node.boxes))));
        };
        let position = board.play(node.boxes, step);
        let (pushes, moves) = (node.data.pushes + 1, node.data.moves + u32::from(walk) + 1);
        let found = self.store.find(&position);
        if let Ok(seen) = found.as_ref().map(|&id| &self.store[id].data)
            && ledger.cost(seen.pushes, seen.moves) <= ledger.cost(pushes, moves)
        {
            return Ok(None);
        }
        let frozen = deadlock::frozen(board, position.boxes);
        if !frozen.within(board.goals) {
            return Ok(None);
        }
        let visit = Visit { parent, push, pushes, moves, expanded: false };
        let id = match found {
            Ok(id) => {
                self.store[id].data = visit;
                id
            }
            Err(vacancy) => self.store.insert(vacancy, &position, visit, self.run.budget)?,
        };
        Ok(Some((id, frozen)))
    }

    /// Queues a step under the cost of the best solution that it could be part of.
    #[inline]
    fn enqueue(&mut self, step: Step, cost: Cost, left: u32) -> Result<(), Limit> {
        if cost >= self.run.ledger.upper() {
            return Ok(());
        }
        let key = if self.run.ledger.objective == Objective::Moves { (cost.0, left) } else { cost };
        self.queue.push(key, step, self.run.budget)
    }

    #[inline]
    fn expand(&mut self, id: Id, position: &Position<N>, left: u32, drift: [i32; 2]) -> Result<(), Limit> {
        let (board, Run { ledger, budget, .. }) = (self.board, self.run);
        budget.node()?;
        let visit = &mut self.store[id].data;
        visit.expanded = true;
        let (pushed, moved) = (visit.pushes + 1, visit.moves + 1);
        let possible = board.pushes(position.boxes, board.floor - position.boxes);
        let [up, right, down, left_of] =
            crate::board::each_direction(|way| board.facing(possible[way as usize], way));
        let mut stands = up | right | down | left_of;
        for (walk, ring) in board.rings(position).enumerate() {
            if !ring.meets(stands) {
                continue;
            }
            for push in each_push(&board.pushes(position.boxes, ring)) {
                budget.charge(3 + N / 2);
                let Some(group) = self.group_bound(&board.play(position.boxes, push)) else { continue };
                let Some(estimate) = self.bound.after(left, push) else { continue };
                let estimate = estimate + (estimate + left + 1) % 2;
                // The push leaves the player's cell plus the drift as it was.
                let walks = if estimate == 0 { 0 } else { self.walking.bound(drift, board.before(push)) };
                let cost = ledger.cost(pushed + estimate, moved + walk as u32 + group.max(estimate + walks));
                self.enqueue(Step { parent: id, push: Some(push), walk: walk as u16 }, cost, estimate)?;
            }
            stands -= ring;
            if stands.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn line_to(&self, mut id: Id) -> Vec<Push> {
        let mut line = Vec::new();
        while let Visit { parent, push: Some(push), .. } = self.store[id].data {
            line.push(push);
            id = parent;
        }
        line.reverse();
        line
    }
}

/// A larger table is built once the search has cost about as much as the table will.
fn upgrade<const N: usize>(board: &Board<N>, size: usize) -> Option<(usize, u64)> {
    let due = |size| Some((size, Groups::entries(board, size)? / 600));
    // A table that is due this soon makes the smaller ones pointless.
    (size + 2..=4).rev().filter_map(due).find(|&(_, after)| after < 300).or_else(|| due(size + 1))
}

impl<const N: usize> Engine for FewestMoves<'_, N> {
    fn step(&mut self) -> Result<Flow, Limit> {
        let (board, Run { ledger, budget, .. }) = (self.board, self.run);
        budget.work(4 + Board::<N>::FLOOD)?;
        let as_cost = |(key, step): (Cost, Step)| {
            (if ledger.objective == Objective::Moves { (key.0, 0) } else { key }, step)
        };
        let Some((due, step)) = self.queue.pop().map(as_cost).filter(|next| next.0 < ledger.upper()) else {
            ledger.settle();
            return Ok(Flow::Done);
        };
        ledger.raise(due.0);
        if let Some((size, _)) = self.upgrade.filter(|&(_, after)| self.store.len() as u64 >= after) {
            self.enlarge_groups(size)?;
        }
        let Some((id, frozen)) = self.enter(step)? else { return Ok(Flow::More) };
        let (position, Visit { pushes, moves, .. }) = (self.store[id].position(), &self.store[id].data);
        let (pushes, moves, thorough) = (*pushes, *moves, self.store.len() > self.run.light_nodes);
        let left = self.bound.of(&position, if thorough { frozen } else { Bits::EMPTY }, budget)?;
        let lost = || self.run.is_lost(board, &position, board.region(&position), self.store[id].data.push);
        let bounds = left.zip(self.group_bound(&position));
        let Some((left, group)) = (if bounds.is_some() && thorough && lost()? { None } else { bounds })
        else {
            (self.store[id].data.pushes, self.store[id].data.moves) = (0, 0);
            return Ok(Flow::More);
        };
        let drift = self.walking.drift(position.boxes);
        let walks = if left == 0 { 0 } else { self.walking.bound(drift, position.player) };
        let cost = ledger.cost(pushes + left, moves + group.max(left + walks));
        if cost > due {
            self.enqueue(Step { parent: id, push: None, walk: 0 }, cost, left)?;
        } else if left == 0 {
            ledger.offer(board, self.line_to(id));
            ledger.settle();
            return Ok(Flow::Done);
        } else {
            self.expand(id, &position, left, drift)?;
        }
        Ok(Flow::More)
    }
}
