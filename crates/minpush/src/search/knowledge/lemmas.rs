//! Lemmas: "these boxes, with the player in this region, cost at least this much more".
//!
//! A lemma is about its boxes alone. More boxes never make a position cheaper, so it holds wherever
//! the others are. These are the penalty patterns of Junghanns and Schaeffer (2001), and a deadlock
//! is a lemma whose cost is [`DEAD`].

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::lemma_tree::Tree;
use super::locked;
use crate::Limit;
use crate::board::{Bits, Board, CellId, Position};
use crate::budget::Budget;
use crate::memory::Lease;

/// The cost of boxes that can never be solved. Sums of a few such costs do not overflow.
pub(in crate::search) const DEAD: u32 = 1 << 24;

/// Uses are counted up to this, so that threads seldom write to a lemma that they share.
const MOST_USES: u8 = 7;

/// A lemma's place in its [`Lemmas`].
pub(in crate::search) type LemmaId = u32;

pub(in crate::search) struct Lemma<const N: usize> {
    pub boxes: Bits<N>,
    /// Where the player can walk when there are no other boxes.
    pub region: Bits<N>,
    cost: AtomicU32,
    uses: AtomicU8,
}

impl<const N: usize> Lemma<N> {
    #[inline]
    pub fn cost(&self) -> u32 {
        self.cost.load(Relaxed)
    }
}

/// Lemmas that lack none of the level's boxes, or one, or two, have trees of their own, in which a query has few ways to go.
const SIZES: usize = 4;

/// What a store is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Purpose {
    /// Any search may ask about any box.
    Deadlocks,
    /// A lemma search asks only about the box just moved, or about each in order, so fewer cells need an entry.
    Search,
    /// It also forgets nothing, as a certificate needs every lemma that another follows from.
    Certificate,
}

/// What an index must know of its board and its users.
#[derive(Clone, Copy)]
struct Shape {
    cells: usize,
    stride: i16,
    boxes: u32,
    purpose: Purpose,
}

impl Shape {
    /// Which of a cell's trees is for this many boxes.
    #[inline]
    fn size<const N: usize>(self, boxes: Bits<N>) -> usize {
        (self.boxes.saturating_sub(boxes.len()) as usize).min(SIZES - 1)
    }
}

/// Lemmas, and an index of them that all threads share. None waits to read.
pub(in crate::search) struct Lemmas<const N: usize> {
    all: boxcar::Vec<Lemma<N>>,
    /// By the cell of a box.
    trees: Box<[[Tree; SIZES]]>,
    shape: Shape,
    lease: Mutex<Lease>,
    /// Set once the store has gone on to fewer.
    is_replaced: AtomicBool,
}

impl<const N: usize> Lemmas<N> {
    fn new(shape: Shape) -> Arc<Self> {
        let (trees, lease) =
            ((0..shape.cells).map(|_| Default::default()).collect(), Mutex::new(Lease::unowned()));
        Arc::new(Self { all: boxcar::Vec::new(), trees, shape, lease, is_replaced: AtomicBool::new(false) })
    }

    #[inline]
    pub fn get(&self, id: LemmaId) -> &Lemma<N> {
        &self.all[id as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Lemma<N>> {
        self.all.iter().map(|(_, lemma)| lemma)
    }

    /// Adds a lemma that the caller has proven, or raises its cost.
    pub fn learn(
        &self,
        boxes: Bits<N>,
        region: Bits<N>,
        cost: u32,
        budget: &Budget<'_>,
    ) -> Result<LemmaId, Limit> {
        let keys = match self.shape.purpose {
            Purpose::Deadlocks => boxes,
            _ => boxes & region.beside(self.shape.stride) | boxes.first().into_iter().collect(),
        };
        let (signature, count) = (boxes.signature(), keys.len() as usize);
        let tree = |cell: CellId| &self.trees[usize::from(cell)][self.shape.size(boxes)];
        let is_same = |&id: &LemmaId| self.get(id).boxes == boxes && self.get(id).region == region;
        if let Some(id) = boxes.first().and_then(|cell| tree(cell).beside(signature).find(is_same)) {
            self.get(id).cost.fetch_max(cost, Relaxed);
            return Ok(id);
        }
        locked(&self.lease).grow(size_of::<Lemma<N>>() * 3 / 2 + Tree::BYTES_PER_ENTRY * count, budget)?;
        let id = self.all.push(Lemma { boxes, region, cost: cost.into(), uses: 0.into() }) as LemmaId;
        keys.into_iter().for_each(|cell| tree(cell).insert(signature, id));
        budget.work(8 + 4 * count).map(|()| id)
    }

    /// Visits the lemmas that hold in a position and have a box on `cell`, until a visit breaks. Only a store
    /// of deadlocks has them all: another may miss one if that is neither its first box nor beside the player.
    #[inline]
    pub fn holding(
        &self,
        position: &Position<N>,
        cell: CellId,
        budget: &Budget<'_>,
        mut visit: impl FnMut(LemmaId, &Lemma<N>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (signature, trees) = (position.boxes.signature(), &self.trees[usize::from(cell)]);
        let check = |id| {
            let lemma = self.get(id);
            if !(lemma.region.has(position.player) && lemma.boxes.within(position.boxes)) {
                return ControlFlow::Continue(());
            }
            if let uses @ ..MOST_USES = lemma.uses.load(Relaxed) {
                lemma.uses.store(uses + 1, Relaxed);
            }
            visit(id, lemma)
        };
        Tree::within(&trees[self.shape.size(position.boxes)..], signature, budget, check)
    }
}

/// The lemmas of one game under one set of costs, which it forgets when memory is short.
pub(in crate::search) struct LemmaStore<const N: usize> {
    current: Mutex<Arc<Lemmas<N>>>,
    has_forgotten: AtomicBool,
}

impl<const N: usize> LemmaStore<N> {
    pub fn new(board: &Board<N>, purpose: Purpose) -> Self {
        let shape = Shape { cells: board.cells, stride: board.stride, boxes: board.boxes.len(), purpose };
        Self { current: Mutex::new(Lemmas::new(shape)), has_forgotten: AtomicBool::new(false) }
    }

    pub fn lemmas(&self) -> Arc<Lemmas<N>> {
        locked(&self.current).clone()
    }

    /// Whether each lemma's reasons are still there.
    pub fn is_whole(&self) -> bool {
        !self.has_forgotten.load(Relaxed)
    }

    /// Keeps a search's copy up to date, and forgets if these lemmas are a large part of a full memory. It
    /// tells whether ids from before the call still stand.
    #[inline]
    pub fn refresh(&self, lemmas: &mut Arc<Lemmas<N>>, budget: &Budget<'_>) -> bool {
        if budget.is_short_of_memory() && locked(&lemmas.lease).bytes() > budget.memory_share(8) {
            self.forget(lemmas, budget);
        }
        let is_replaced = lemmas.is_replaced.load(Relaxed);
        if is_replaced {
            *lemmas = self.lemmas();
        }
        !is_replaced
    }

    /// Keeps the quarter that has held most often, and of equals the smallest, as far as memory allows.
    #[cold]
    pub fn forget(&self, full: &Lemmas<N>, budget: &Budget<'_>) {
        let mut current = locked(&self.current);
        if full.shape.purpose == Purpose::Certificate || full.is_replaced.swap(true, Relaxed) {
            return;
        }
        let rank = |(id, it): (usize, &Lemma<N>)| (!it.uses.load(Relaxed), it.boxes.len(), !(id as LemmaId));
        let mut ranked = Vec::from_iter(full.all.iter().map(rank));
        ranked.sort_unstable();
        *current = Lemmas::new(full.shape);
        self.has_forgotten.store(true, Relaxed);
        let mut kept = ranked[..ranked.len() / 4].iter().map(|&(.., id)| full.get(!id));
        _ = kept.try_for_each(|it| current.learn(it.boxes, it.region, it.cost(), budget).map(drop));
    }
}
