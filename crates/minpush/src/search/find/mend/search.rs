//! A short greedy search in a window, which keeps every position that it sees.

use std::collections::BinaryHeap;
use std::iter::successors;

use rand::Rng;

use super::gauge::{Prices, Weights};
use super::scene::Scene;
use crate::Direction;
use crate::board::{CellId, FRAME_CELLS, Patch, Push, each_push};
use crate::budget::Budget;

/// A position's number. The first is where the search began.
pub(super) type Id = u16;

#[derive(Clone, Copy)]
struct Node {
    boxes: Patch,
    region: Patch,
    crowding: i32,
    price: i32,
    depth: i32,
    /// The position before it, and the push from there.
    origin: Option<(Id, Push)>,
    /// An earlier one with the same boxes.
    twin: Option<Id>,
}

/// What counts for how much in the order of a search.
pub(super) struct Order {
    price: i32,
    crowding: i32,
    depth: i32,
    /// For turning to another box.
    switch: i32,
}

impl Order {
    pub fn random(random: &mut impl Rng) -> Self {
        let mut one_of = |options: [i32; 3]| options[random.random_range(0..3u32) as usize];
        Self {
            price: one_of([1, 2, 4]),
            crowding: one_of([0, 1, 2]),
            depth: one_of([0, 4, 8]),
            switch: one_of([0, 12, 24]),
        }
    }
}

#[derive(Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    by_boxes: foldhash::HashMap<Patch, Id>,
    /// Pushes that wait, each packed with its rank and its position into one number, which compares fastest.
    open: BinaryHeap<i64>,
}

impl Search {
    /// Visits up to `limit` positions, and gives the one that costs least.
    // Out of line, so that one copy serves every size of board.
    #[inline(never)]
    pub fn run(
        &mut self,
        scene: &Scene,
        (prices, weights): (&Prices, Weights),
        (order, limit): (Order, Id),
        budget: &Budget<'_>,
    ) -> Id {
        self.nodes.clear();
        self.by_boxes.clear();
        self.open.clear();
        let price_at = |cell: CellId| prices[usize::from(cell) % FRAME_CELLS];
        let rise = |push: Push| price_at(scene.game.to(push)) - price_at(push.from);
        let (boxes, region) = (scene.boxes, scene.region);
        let mut node = Node { boxes, region, crowding: 0, price: 0, depth: 0, origin: None, twin: None };
        let mut best = (i32::MAX, 0);
        for id in 0..limit {
            budget.charge(14);
            let closed_cells = scene.closed_cells(node.boxes, node.region);
            node.crowding = weights.crowding(scene.tightness(node.boxes), closed_cells) as i32;
            node.twin = self.by_boxes.insert(node.boxes, id);
            self.nodes.push(node);
            best = best.min((node.price + node.crowding, id));
            let rank = order.price * node.price + order.crowding * node.crowding + order.depth * node.depth;
            let moved = node.origin.map(|(_, push)| scene.game.to(push));
            for push in each_push(&scene.pushes(node.boxes, node.region)) {
                let rank =
                    rank + order.price * rise(push) + order.switch * i32::from(moved != Some(push.from));
                self.open.push(pack(rank, id, push));
            }
            let Some(next) = self.next(scene, rise, budget) else { break };
            node = next;
        }
        best.1
    }

    /// Plays the first waiting push that leads somewhere new, and not plainly lost.
    #[inline]
    fn next(&mut self, scene: &Scene, rise: impl Fn(Push) -> i32, budget: &Budget<'_>) -> Option<Node> {
        loop {
            budget.charge(3);
            let (id, push) = unpack(self.open.pop()?);
            let before = self.node(id);
            let next = scene.game.play(before.boxes, push);
            let is_known = self.with_boxes(next.boxes).any(|id| self.node(id).region.has(next.player));
            if !is_known && !scene.is_frozen_off_goal(&next, scene.game.to(push)) {
                return Some(Node {
                    boxes: next.boxes,
                    region: scene.region_after(before.region, push, &next),
                    price: before.price + rise(push),
                    depth: before.depth + 1,
                    origin: Some((id, push)),
                    ..*before
                });
            }
        }
    }

    /// The roomiest positions of two searches that have the same boxes; if it can be, the same player too.
    pub fn meeting(&self, other: &Self, budget: &Budget<'_>) -> Option<[Id; 2]> {
        if self.boxes(0).len() != other.boxes(0).len() {
            return None;
        }
        budget.charge(self.nodes.len());
        let pairs = (0..)
            .zip(&self.nodes)
            .flat_map(|(here, node)| other.with_boxes(node.boxes).map(move |there| [here, there]));
        pairs.min_by_key(|&[here, there]| {
            let (here, there) = (self.node(here), other.node(there));
            (!here.region.meets(there.region), here.crowding + there.crowding)
        })
    }

    pub fn boxes(&self, id: Id) -> Patch {
        self.node(id).boxes
    }

    /// The pushes to a position, last first.
    pub fn way_back(&self, id: Id) -> impl Iterator<Item = Push> {
        successors(self.node(id).origin, |&(before, _)| self.node(before).origin).map(|(_, push)| push)
    }

    #[inline]
    fn with_boxes(&self, boxes: Patch) -> impl Iterator<Item = Id> {
        successors(self.by_boxes.get(&boxes).copied(), |&id| self.node(id).twin)
    }

    #[inline]
    fn node(&self, id: Id) -> &Node {
        &self.nodes[usize::from(id)]
    }
}

/// The greatest has the lowest rank, and among equals the newest position.
#[inline]
fn pack(rank: i32, id: Id, push: Push) -> i64 {
    i64::from(-rank) << 32 | i64::from(id) << 16 | i64::from(push.from) << 2 | push.direction as i64
}

#[inline]
fn unpack(packed: i64) -> (Id, Push) {
    (
        (packed >> 16) as Id,
        Push { from: packed as CellId >> 2, direction: Direction::ALL[packed as usize % 4] },
    )
}
