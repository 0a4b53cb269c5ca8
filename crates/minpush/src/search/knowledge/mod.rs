//! What a run has found and proven. It is the only state that threads share.

mod cost;
mod evidence;
mod incumbent;
mod leads;
mod lemma_tree;
mod lemmas;
mod motifs;
mod partition;
mod potential;
mod reduced_costs;

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

pub(crate) use cost::Cost;
pub(super) use evidence::{ClosedList, Evidence};
pub(super) use incumbent::{Incumbent, Solution};
pub(super) use leads::{Lead, Leads};
pub(super) use lemmas::{DEAD, Lemma, LemmaId, LemmaStore, Lemmas, Purpose};
pub(super) use motifs::{Lens, Motifs, Taste};
pub(super) use partition::{Partition, Partitions, Relaxation};
pub(super) use potential::Potential;
pub(super) use reduced_costs::{Discounts, ReducedCosts};

use crate::board::Board;
use crate::{Limit, Objective};

type Shared = ([u32; 2], Weak<dyn Any + Send + Sync>);

pub(super) struct Knowledge<const N: usize> {
    pub objective: Objective,
    pub workers: usize,
    pub incumbent: Incumbent,
    pub leads: Leads,
    /// No solution costs less. It is never held down to the incumbent, so a false bound shows.
    lower: AtomicU64,
    /// If the run must certify: what the bound rests on, unless that is the start's matching.
    evidence: Option<Mutex<Option<Evidence<N>>>>,
    /// Groups of boxes that are lost, in the forward game and in the backward one.
    deadlocks: [OnceLock<LemmaStore<N>>; 2],
    /// By the direction of their last part.
    pub partitions: [Partitions<N>; 2],
    potential: Mutex<Option<(u32, Arc<Potential>)>>,
    /// The rounds of partitioning that have begun, and those whose nodes ran out.
    pub rounds: [AtomicU64; 2],
    /// Whether a partition must be fit to be checked later, for a certificate or from a checkpoint.
    pub keeps_reasons: bool,
    pub has_failed_audit: AtomicBool,
    shared: Mutex<Vec<Shared>>,
}

impl<const N: usize> Knowledge<N> {
    pub fn new(objective: Objective, workers: usize) -> Self {
        Self {
            objective,
            workers,
            incumbent: Incumbent::default(),
            leads: Leads::default(),
            lower: AtomicU64::new(0),
            evidence: None,
            deadlocks: Default::default(),
            partitions: Default::default(),
            potential: Mutex::default(),
            rounds: Default::default(),
            keeps_reasons: false,
            has_failed_audit: AtomicBool::new(false),
            shared: Mutex::default(),
        }
    }

    /// Has every bound come with its evidence.
    pub fn certify(&mut self) {
        (self.evidence, self.keeps_reasons) = (Some(Mutex::default()), true);
    }

    pub fn shared<T: Any + Send + Sync>(
        &self,
        name: [u32; 2],
        make: impl FnOnce() -> Result<T, Limit>,
    ) -> Result<Arc<T>, Limit> {
        let find = |all: &[Shared]| {
            all.iter().filter(|it| it.0 == name).find_map(|it| it.1.upgrade()?.downcast::<T>().ok())
        };
        if let Some(found) = find(&locked(&self.shared)) {
            return Ok(found);
        }
        let (made, mut all) = (Arc::new(make()?), locked(&self.shared));
        all.retain(|it| it.1.strong_count() > 0);
        Ok(find(&all).unwrap_or_else(|| {
            all.push((name, Arc::downgrade(&made) as _));
            made
        }))
    }

    #[inline]
    pub fn lower(&self) -> Cost {
        self.lower.load(SeqCst).into()
    }

    /// Records that no solution costs less than `bound`, and tells whether that is news.
    #[inline]
    pub fn raise(&self, bound: Cost, evidence: impl FnOnce() -> Option<Evidence<N>>) -> bool {
        if bound <= self.lower() {
            return false;
        }
        let kept = self.evidence.as_ref().filter(|_| self.is_certifying()).map(locked);
        let is_news = self.lower.fetch_max(bound.into(), SeqCst) < bound.into();
        if let Some(mut kept) = kept.filter(|_| is_news) {
            *kept = evidence();
        }
        is_news
    }

    #[inline]
    pub fn is_certifying(&self) -> bool {
        cfg!(feature = "certificates") && self.evidence.is_some()
    }

    pub fn take_evidence(&self) -> Option<Evidence<N>> {
        locked(self.evidence.as_ref().filter(|_| self.is_certifying())?).take()
    }

    /// The best potential so far, after a number that rises with each.
    pub fn potential(&self) -> Option<(u32, Arc<Potential>)> {
        locked(&self.potential).clone()
    }

    pub fn set_potential(&self, potential: Arc<Potential>) {
        let mut best = locked(&self.potential);
        *best = Some((best.as_ref().map_or(1, |best| best.0 + 1), potential));
    }

    /// That of lemmas which may come to raise the bound.
    pub fn purpose(&self) -> Purpose {
        if self.is_certifying() { Purpose::Certificate } else { Purpose::Search }
    }

    /// One direction under these costs, with no lemmas yet.
    pub fn relaxation(&self, board: &Board<N>, costs: ReducedCosts<N>) -> Arc<Relaxation<N>> {
        Arc::new(Relaxation::new(board, costs, self.purpose()))
    }

    pub fn deadlocks(&self, board: &Board<N>) -> &LemmaStore<N> {
        self.deadlocks[board.way as usize].get_or_init(|| LemmaStore::new(board, Purpose::Deadlocks))
    }

    /// Whether the run has what its objective asks for.
    #[inline]
    pub fn is_complete(&self) -> bool {
        let upper = self.incumbent.cost();
        self.lower() >= upper || self.objective == Objective::Any && upper != Cost::INFINITE
    }
}

/// A panic on another thread ends the run anyway, so a poisoned lock is of no concern.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
