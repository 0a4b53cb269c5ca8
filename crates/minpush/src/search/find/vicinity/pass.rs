//! One beam search along a solution.
//!
//! It proves nothing, so it tells positions apart by a hash, in a table that forgets and so stays in the cache.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use rand::RngCore;

use super::anchors::{Anchors, Near, SIGHT};
use super::shape::{MAX_STRAYS, Shape};
use crate::board::{Bits, Board, CellId, Position, Push, Pushes, Way, each_direction, each_push};
use crate::budget::{Budget, Maybe};
use crate::memory::{Lease, Stash};
use crate::search::bound::Matching;
use crate::search::context::Context;
use crate::search::prune::freeze::is_frozen_off_goal;
use crate::search::tables::{Id, ROOT};
use crate::{Direction, Limit, Metric};

/// A box goes straight on, for one push or more.
#[derive(Clone, Copy)]
struct Step {
    push: Push,
    length: u8,
}

/// A position that the pass has kept.
struct Visit<const N: usize> {
    boxes: Bits<N>,
    hash: u64,
    /// The sum of its boxes' prices, less the start's.
    price: i64,
    id: Id,
}

struct Waiting {
    rank: i64,
    cost: i64,
    /// The parent's place among its anchor's visits, times [`SIGHT`], plus that anchor's place in sight.
    parent: u32,
    from: CellId,
    direction: Direction,
    length: u8,
}

impl Ord for Waiting {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.cmp(&self.rank)
    }
}

impl PartialOrd for Waiting {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Waiting {}

#[derive(Clone, Copy, Default)]
struct Cell {
    key: u64,
    /// What a box here is thought to cost by the end.
    price: i64,
    /// What a stray here adds to the rank. It grows with each use, or the same few strays would fill the beam.
    wear: i64,
}

pub(super) struct Pass<'a, const N: usize> {
    budget: &'a Budget<'a>,
    board: &'a Board<N>,
    shape: Shape,
    anchors: Anchors<N>,
    cells: Vec<Cell>,
    allowed: Pushes<N>,
    /// By strays: the positions that this anchor may still keep.
    room: [u32; MAX_STRAYS + 1],
    /// For each anchor in sight.
    queues: [[BinaryHeap<Waiting>; MAX_STRAYS + 1]; SIGHT],
    visits: [Vec<Visit<N>>; SIGHT],
    /// The least cost so far of some positions, by key.
    seen: Stash<(u64, i64)>,
    /// The parent and the step of each visit.
    trail: Stash<(Id, Step)>,
    best: Option<(i64, Id)>,
    _lease: Lease,
}

impl<'a, const N: usize> Pass<'a, N> {
    /// The line is in the order of the forward game. No pass so far has taken more than `most_nodes`, and on a
    /// small level those are far fewer than its width has room for.
    pub fn new(
        context: Context<'a, N>,
        way: Way,
        line: &[Push],
        (shape, most_nodes): (Shape, u64),
    ) -> Result<Self, Limit> {
        let (problem, budget, mut random) = (context.problem(way)?, context.budget, context.random());
        let (board, line) = (&problem.board, problem.board.forward(line.to_vec()));
        let total = shape.widths[1..=shape.most_strays].iter().sum::<u32>() as usize;
        let mut matching = Matching::new(board, &problem.distances);
        matching.of(&board.play(board.boxes, line[0]), Bits::EMPTY, budget)?;
        let mut cells = vec![Cell::default(); board.cells];
        for cell in board.live {
            cells[usize::from(cell)].price = shape.slope * i64::from(matching.price(cell));
        }
        board.floor.into_iter().for_each(|cell| cells[usize::from(cell)].key = random.next_u64());
        let price = |cell: CellId| cells.get(usize::from(cell)).map_or(0, |it| it.price);
        let is_allowed = |push: Push| !shape.is_lean || price(board.to(push)) < price(push.from);
        let mut allowed = [Bits::EMPTY; 4];
        for push in board.all_pushes().filter(|&push| is_allowed(push)).chain(line.iter().copied()) {
            allowed[push.direction as usize] |= Bits::one(push.from);
        }
        budget.work(board.cells * (3 + board.goals.len() as usize / 8) + line.len() + 200 + 8 * total)?;
        Ok(Self {
            budget,
            board,
            shape,
            anchors: Anchors::new(board, &line, &mut random),
            cells,
            allowed,
            room: shape.widths,
            queues: Default::default(),
            visits: Default::default(),
            seen: Stash::filled(
                (0, 0),
                (64 * (total as u64).min(most_nodes) as usize).next_power_of_two(),
                budget,
            )?,
            trail: Stash::default(),
            best: None,
            _lease: Lease::of(SIGHT * total * (size_of::<Visit<N>>() + 8 * size_of::<Waiting>()), budget)?,
        })
    }

    /// The cheapest line that it finds, in the order of the forward game.
    pub async fn run(mut self) -> Maybe<Vec<Push>> {
        let (board, none) =
            (self.board, Step { push: Push { from: 0, direction: Direction::Up }, length: 0 });
        for player in board.first_stands() {
            self.visit(Visit { boxes: board.boxes, hash: 1, price: 0, id: ROOT }, (none, player), 0, 0)?;
        }
        while self.anchors.now <= self.anchors.legs.len() {
            while let Some((strays, waiting)) = self.pop() {
                self.take(strays, &waiting)?;
                self.budget.pause().await;
            }
            self.queues[self.anchors.now % SIGHT].iter_mut().for_each(BinaryHeap::clear);
            self.anchors.advance();
            self.visits[self.anchors.now % SIGHT].clear();
            self.room = self.shape.widths;
            if self.anchors.now.is_multiple_of(8) {
                self.cells.iter_mut().for_each(|cell| cell.wear -= cell.wear / 8);
            }
            self.budget.work(8 + 2 * N)?;
        }
        Ok(self.best.map(|(_, id)| board.forward(self.line(id))))
    }

    fn line(&self, mut id: Id) -> Vec<Push> {
        let mut line = Vec::new();
        while let Some(&(parent, Step { push, length })) = self.trail.get(id as usize) {
            let pushes =
                std::iter::successors(Some(push), |&push| Some(Push { from: self.board.to(push), ..push }));
            line.extend(Vec::from_iter(pushes.take(length.into())).into_iter().rev());
            id = parent;
        }
        line.reverse();
        line
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, Waiting)> {
        let queues = &mut self.queues[self.anchors.now % SIGHT];
        let open = (0..=self.shape.most_strays).filter(|&strays| self.room[strays] > 0);
        let (_, strays) = open.filter_map(|strays| Some((queues[strays].peek()?.rank, strays))).min()?;
        Some((strays, queues[strays].pop()?))
    }

    /// A solution may pass the same position twice, and must not be taken for its own duplicate.
    #[inline]
    fn key(&self, hash: u64, player: CellId, (anchor, strays): (usize, usize)) -> u64 {
        let time = if strays == 0 { (anchor as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) } else { 0 };
        hash ^ self.cells[usize::from(player)].key.rotate_left(17) ^ time
    }

    #[inline]
    fn entry(&mut self, key: u64) -> &mut (u64, i64) {
        let mask = self.seen.len() - 1;
        &mut self.seen[key as usize & mask]
    }

    /// Records a cost, unless the position has had one as low.
    #[inline]
    fn is_new(&mut self, key: u64, cost: i64) -> bool {
        let entry = self.entry(key);
        let is_new = entry.0 != key || cost < entry.1;
        if is_new {
            *entry = (key, cost);
        }
        is_new
    }

    #[inline]
    fn take(
        &mut self,
        strays: usize,
        &Waiting { cost, parent, from, direction, length, .. }: &Waiting,
    ) -> Result<(), Limit> {
        let (board, parent) = (self.board, &self.visits[parent as usize % SIGHT][parent as usize / SIGHT]);
        let last = Push { from: (1..length).fold(from, |cell, _| board.step(cell, direction)), direction };
        let (to, player) = (board.to(last), board.after(last));
        let [left, entered] = [from, to].map(|cell| self.cells[usize::from(cell)]);
        let visit = Visit {
            boxes: parent.boxes.without(from).with(to),
            hash: parent.hash ^ left.key ^ entered.key,
            price: parent.price + entered.price - left.price,
            id: parent.id,
        };
        let (key, position) = (
            self.key(visit.hash, player, (self.anchors.now, strays)),
            Position { boxes: visit.boxes, player },
        );
        self.budget.charge(5);
        if matches!(*self.entry(key), (seen, less) if seen == key && less < cost)
            || strays > 0 && is_frozen_off_goal(board, &position, to)
        {
            return Ok(());
        }
        self.visit(visit, (Step { push: Push { from, direction }, length }, player), strays, cost)
    }

    /// Keeps a position, which comes with its parent's id, and queues its pushes.
    #[inline]
    fn visit(
        &mut self,
        mut visit: Visit<N>,
        (step, player): (Step, CellId),
        strays: usize,
        cost: i64,
    ) -> Result<(), Limit> {
        let (board, budget, now, position) =
            (self.board, self.budget, self.anchors.now, Position { boxes: visit.boxes, player });
        let region = self.shape.weights.has_free_walks().then(|| board.region(&position));
        if let Some(first) = region.and_then(|region| region.first()) {
            budget.charge(Board::<N>::FLOOD);
            if !self.is_new(!self.key(visit.hash, first, (now, strays)), cost) {
                return Ok(());
            }
        }
        visit.id = self.trail.push((visit.id, step), budget)?;
        self.room[strays] -= 1;
        budget.node()?;
        let last = (0..step.length).fold(step.push.from, |cell, _| board.step(cell, step.push.direction));
        let last_walk =
            || if board.way == Way::Push { Some(0) } else { board.walk_length(&position, board.player) };
        if visit.boxes.within(board.goals)
            && let Some(walk) = last_walk()
        {
            let total = cost + self.shape.weights.each(Metric::Moves) * i64::from(walk);
            self.best = self.best.into_iter().chain([(total, visit.id)]).min();
            return Ok(());
        }
        let (mut wear, more) = (0, self.shape.unit / 2 / i64::from(self.shape.widths[strays]));
        for cell in visit.boxes - *self.anchors.boxes(now) {
            wear += self.cells[usize::from(cell)].wear;
            self.cells[usize::from(cell)].wear += more;
        }
        let near = self.anchors.near(&visit.boxes, strays);
        budget.charge(6 + N + near.count / 8);
        let pushes = self.pushes(&visit.boxes, &near, region.unwrap_or(board.floor - visit.boxes));
        let mut enqueue = |pushes: &Pushes<N>, walk: u16| {
            for push in each_push(pushes) {
                self.enqueue(
                    (&visit, &near, strays, wear),
                    push,
                    cost + self.shape.weights.step(walk.into(), push.from != last),
                );
            }
            Ok(())
        };
        match region {
            Some(_) => enqueue(&pushes, 0)?,
            None => board.for_each_ring(&position, pushes, budget, enqueue)?,
        }
        self.visits[now % SIGHT].push(visit);
        Ok(())
    }

    /// Those that may stay in the vicinity.
    #[inline]
    fn pushes(&self, boxes: &Bits<N>, near: &Near, reach: Bits<N>) -> Pushes<N> {
        let (board, all) = (self.board, self.board.pushes(*boxes, reach));
        let all = each_direction(|way| all[way as usize] & self.allowed[way as usize]);
        match self.anchors.legs.get(self.anchors.now) {
            Some(&leg) if leg.is_shut && all[leg.push.direction as usize].has(leg.push.from) => {
                each_direction(
                    |way| if way == leg.push.direction { Bits::one(leg.push.from) } else { Bits::EMPTY },
                )
            }
            _ if near.least < self.shape.most_strays => all,
            _ => {
                let &[always, ever] = self.anchors.span(near);
                let (strays, gaps) = (*boxes - always, ever - *boxes);
                each_direction(|way| all[way as usize] & (strays | board.facing(gaps, way)))
            }
        }
    }

    #[inline(always)]
    fn enqueue(
        &mut self,
        (parent, near, own, wear): (&Visit<N>, &Near, usize, i64),
        push: Push,
        mut cost: i64,
    ) {
        let (board, anchors, mut last, mut length) = (self.board, &self.anchors, push, 1);
        let (now, most) = (anchors.now, self.shape.most_strays);
        self.budget.charge(2);
        let is_leg = own == 0 && anchors.legs.get(now).is_some_and(|leg| leg.push == push);
        let nearest = if is_leg {
            Some((now + 1, 0))
        } else {
            anchors.nearest(near, [push.from, board.to(push)], most)
        };
        let Some((mut anchor, strays)) = nearest.filter(|it| it.0 > now || self.room[it.1] > 0) else {
            return;
        };
        let noise = |push: Push| {
            (self.cells[usize::from(push.from)].key >> (8 * push.direction as u32) & 255) as i64
                * (self.shape.noise / 256)
        };
        cost += noise(push);
        while let Some(leg) =
            anchors.legs.get(anchor).filter(|_| (now + 1..now + SIGHT - 1).contains(&anchor))
            && leg.is_shut
            && leg.push == (Push { from: board.to(last), ..push })
            && !(parent.boxes.has(leg.to) || parent.boxes.has(board.after(leg.push)))
        {
            (last, length, anchor, cost) = (
                leg.push,
                length + 1,
                anchor + 1,
                cost + self.shape.weights.step(0, false) + noise(leg.push),
            );
        }
        let [left, entered] = [push.from, board.to(last)].map(|cell| self.cells[usize::from(cell)]);
        let (hash, price) = (parent.hash ^ left.key ^ entered.key, parent.price + entered.price - left.price);
        let wear = wear - left.wear * i64::from(!anchors.boxes(now).has(push.from))
            + entered.wear * i64::from(!anchors.boxes(anchor).has(board.to(last)));
        if self.is_new(self.key(hash, board.after(last), (anchor, strays)), cost) {
            let rank = cost + price + wear + (hash >> 60) as i64 * (self.shape.unit / 64);
            let parent = (self.visits[now % SIGHT].len() * SIGHT + now % SIGHT) as u32;
            self.budget.charge(2);
            self.queues[anchor % SIGHT][strays].push(Waiting {
                rank,
                cost,
                parent,
                from: push.from,
                direction: push.direction,
                length,
            });
        }
    }
}
