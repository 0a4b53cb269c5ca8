//! A short greedy search in a window, which keeps every position that it sees.

use std::collections::BinaryHeap;

use rand::Rng;

use super::gauge::{Prices, Weights};
use super::scene::Scene;
use crate::board::{Board, CUTOUT_CELLS, CellId, MacroMove, Patch, Position, Push, each_push};
use crate::budget::{Budget, Maybe};
use crate::search::tables::best_first::{Flow, Node, Strategy, advance};
use crate::search::tables::{Id, Table};
use crate::{Direction, Limit};

/// What the search knows of a position.
#[derive(Clone, Copy, Default)]
struct Facts {
    region: Patch,
    crowding: i32,
    price: i32,
    depth: i32,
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

pub(super) struct Search {
    table: Table<2>,
    facts: Vec<Facts>,
    /// Pushes that wait, each packed with its rank and its position into one number, which compares fastest.
    open: BinaryHeap<i64>,
}

impl Search {
    pub fn new() -> Self {
        Self { table: Table::plain(), facts: Vec::new(), open: BinaryHeap::new() }
    }

    /// Visits up to `limit` positions, and gives the one that costs least.
    // Out of line, so that one copy serves every size of board.
    #[inline(never)]
    pub fn run(
        &mut self,
        scene: &Scene,
        (prices, weights): (&Prices, Weights),
        (order, limit): (Order, Id),
        budget: &Budget<'_>,
    ) -> Result<Id, Limit> {
        let Self { table, facts, open } = self;
        table.clear();
        table.make_room(limit as usize, budget)?;
        facts.clear();
        open.clear();
        let mut turn = Turn { scene, prices, weights, order, budget, facts, open };
        while table.len() < limit as usize && matches!(advance(&mut turn, table)?, Flow::More) {}
        Ok((0..)
            .zip(&self.facts)
            .min_by_key(|(_, facts)| facts.price + facts.crowding)
            .map_or(0, |(id, _)| id))
    }

    /// The roomiest positions of two searches that have the same boxes; if it can be, the same player too.
    pub fn meeting(&self, other: &Self, budget: &Budget<'_>) -> Option<[Id; 2]> {
        if self.boxes(0).len() != other.boxes(0).len() {
            return None;
        }
        budget.charge(self.facts.len());
        let twins = |here| other.table.with_hash(self.boxes(here).hash32()).map(move |there| [here, there]);
        let pairs = (0..self.facts.len() as Id)
            .flat_map(twins)
            .filter(|&[here, there]| self.boxes(here) == other.boxes(there));
        pairs.min_by_key(|&[here, there]| {
            let (here, there) = (&self.facts[here as usize], &other.facts[there as usize]);
            (!here.region.meets(there.region), here.crowding + there.crowding)
        })
    }

    pub fn boxes(&self, id: Id) -> Patch {
        self.table.boxes(id)
    }

    /// The steps to a position.
    pub fn steps(&self, id: Id) -> impl Iterator<Item = MacroMove> {
        self.table.path(id).into_iter().skip(1).map(|id| self.table.step(id))
    }
}

struct Turn<'t> {
    scene: &'t Scene,
    prices: &'t Prices,
    weights: Weights,
    order: Order,
    budget: &'t Budget<'t>,
    facts: &'t mut Vec<Facts>,
    open: &'t mut BinaryHeap<i64>,
}

impl Turn<'_> {
    #[inline]
    fn rise(&self, push: Push) -> i32 {
        let price_at = |cell: CellId| self.prices[usize::from(cell) % CUTOUT_CELLS];
        price_at(self.scene.game.to(push)) - price_at(push.from)
    }
}

impl Strategy<2> for Turn<'_> {
    type Data = Option<Push>;
    type Value = Facts;
    type End = ();

    fn board(&self) -> &Board<2> {
        &self.scene.game
    }

    #[inline]
    fn pop(&mut self, table: &Table<2>) -> Maybe<Node<2, Option<Push>>> {
        self.budget.charge(3);
        let (game, start) = (&self.scene.game, Position { boxes: self.scene.boxes, player: 0 });
        let after = |(parent, push)| Node::after(game, table, parent, game.as_move(push), Some(push));
        Ok(if self.facts.is_empty() {
            Some(Node::start(start, None))
        } else {
            self.open.pop().map(unpack).map(after)
        })
    }

    #[inline]
    fn covers(&self, table: &Table<2>, earlier: Id, node: &mut Node<2, Option<Push>>) -> bool {
        self.facts[earlier as usize].region.has(node.position.player)
            && table.boxes(earlier) == node.position.boxes
    }

    #[inline]
    fn evaluate(&mut self, node: &mut Node<2, Option<Push>>) -> Maybe<Facts> {
        let Some(push) = node.data else {
            return Ok(Some(Facts { region: self.scene.region, ..Facts::default() }));
        };
        let before = self.facts[node.parent as usize];
        Ok((!self.scene.is_frozen_off_goal(&node.position, node.step.to)).then(|| Facts {
            region: self.scene.region_after(before.region, push, &node.position),
            price: before.price + self.rise(push),
            depth: before.depth + 1,
            crowding: 0,
        }))
    }

    #[inline]
    fn expand(&mut self, _: &Table<2>, id: Id, node: &mut Node<2, Option<Push>>, facts: Facts) -> Maybe<()> {
        let (scene, order, boxes) = (self.scene, &self.order, node.position.boxes);
        self.budget.charge(14);
        let crowding =
            self.weights.crowding(scene.tightness(boxes), scene.closed_cells(boxes, facts.region)) as i32;
        self.facts.push(Facts { crowding, ..facts });
        let rank = order.price * facts.price + order.crowding * crowding + order.depth * facts.depth;
        for push in each_push(&scene.pushes(boxes, facts.region)) {
            let rank =
                rank + order.price * self.rise(push) + order.switch * i32::from(node.step.to != push.from);
            self.open.push(pack(rank, id, push));
        }
        Ok(None)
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
        Id::from((packed >> 16) as u16),
        Push { from: packed as CellId >> 2, direction: Direction::ALL[packed as usize % 4] },
    )
}
