//! Cost partitions (Katz and Domshlak 2008): bounds from the two ends of a level that can be added.
//!
//! The first part proves, in one direction, that every solution pays some units on certain pushes.
//! Those pushes are then discounted, and the last part, in the other direction, proves what is left.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use super::{Cost, DEAD, Discounts, LemmaStore, Purpose, ReducedCosts, locked};
use crate::board::{Board, Position, Way};

/// The partitions kept for each direction. Different prices lead a finder to different solutions.
const KEPT: usize = 4;

/// One direction of a level under reduced costs, with the lemmas that hold there.
pub(in crate::search) struct Relaxation<const N: usize> {
    pub way: Way,
    pub costs: ReducedCosts<N>,
    pub lemmas: LemmaStore<N>,
    /// Whether some came from a checkpoint or a scout. They then steer a search, and prove nothing unless audited.
    pub is_unchecked: bool,
}

impl<const N: usize> Relaxation<N> {
    pub(super) fn new(board: &Board<N>, costs: ReducedCosts<N>, purpose: Purpose) -> Self {
        Self { way: board.way, costs, lemmas: LemmaStore::new(board, purpose), is_unchecked: false }
    }

    pub fn unchecked(board: &Board<N>, costs: ReducedCosts<N>, purpose: Purpose) -> Arc<Self> {
        Arc::new(Self { is_unchecked: true, ..Self::new(board, costs, purpose) })
    }
}

pub(in crate::search) struct Partition<const N: usize> {
    /// The first part, if its search found that the units that it proved are enough.
    pub first: Option<Arc<Relaxation<N>>>,
    pub first_units: u32,
    /// On the last part's pushes.
    pub discounts: Discounts,
    /// If the run keeps reasons: lemmas by which the discounts alone come to the first part's units.
    pub discounted: Option<Arc<Relaxation<N>>>,
    pub last: Arc<Relaxation<N>>,
    /// The pushes that the two parts have proven, or if they are unchecked, seem to.
    pub bound: AtomicU32,
    /// Set if an audit fails.
    pub is_refuted: AtomicBool,
}

impl<const N: usize> Partition<N> {
    /// One with no first part.
    pub fn undivided(last: Arc<Relaxation<N>>) -> Self {
        let discounts = vec![[0; 4]; last.costs.pushes.len()];
        let (bound, is_refuted) = Default::default();
        Self { first: None, first_units: 0, discounts, discounted: None, last, bound, is_refuted }
    }

    pub fn at(self, bound: u32) -> Self {
        Self { bound: bound.into(), ..self }
    }

    /// The pushes that the prices and the first part prove for a start.
    pub fn base(&self, start: &Position<N>) -> i64 {
        self.last.costs.base(start.boxes, start.player) + 2 * i64::from(self.first_units)
    }

    /// A bound of [`DEAD`] says that there is no solution.
    pub fn cost(bound: u32) -> Cost {
        if bound >= DEAD { Cost::INFINITE } else { Cost { first: bound, second: 0 } }
    }

    pub fn is_above(&self, lower: Cost) -> bool {
        Self::cost(self.bound()) > lower
    }

    pub fn is_refuted(&self) -> bool {
        self.is_refuted.load(SeqCst)
    }

    pub fn bound(&self) -> u32 {
        self.bound.load(SeqCst)
    }
}

/// The partitions whose last part has one direction.
#[derive(Default)]
pub(in crate::search) struct Partitions<const N: usize> {
    /// Those with the highest bounds, best first, and among equals the oldest.
    best: Mutex<Vec<Arc<Partition<N>>>>,
    /// One with no first part, in which a solution costs what it really does.
    whole: Mutex<Option<Arc<Partition<N>>>>,
}

impl<const N: usize> Partitions<N> {
    pub fn add(&self, partition: Arc<Partition<N>>) -> Arc<Partition<N>> {
        let mut best = locked(&self.best);
        best.push(partition.clone());
        best.retain(|partition| !partition.is_refuted());
        best.sort_by_cached_key(|partition| !partition.bound());
        if best.len() > KEPT {
            // The first has the most lemmas, so it is the oldest of the others that goes.
            let least = best[KEPT].bound();
            let oldest = (1..=KEPT).find(|&index| best[index].bound() <= least);
            best.remove(oldest.unwrap_or(KEPT));
        }
        partition
    }

    pub fn best(&self) -> Vec<Arc<Partition<N>>> {
        locked(&self.best).iter().filter(|partition| !partition.is_refuted()).cloned().collect()
    }

    /// The best, and then the one with no first part.
    pub fn all(&self) -> Vec<Arc<Partition<N>>> {
        self.best().into_iter().chain(self.whole(|| Err(()))).collect()
    }

    /// The one with no first part, which the first caller makes.
    pub fn whole<E>(&self, make: impl FnOnce() -> Result<Partition<N>, E>) -> Result<Arc<Partition<N>>, E> {
        let mut whole = locked(&self.whole);
        match whole.as_ref().filter(|made| !made.is_refuted()) {
            Some(made) => Ok(made.clone()),
            None => Ok(whole.insert(Arc::new(make()?)).clone()),
        }
    }
}
