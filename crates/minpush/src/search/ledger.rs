//! What the engines of one run have found and proven, shared between its threads.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Objective;
use crate::board::{Board, Push};

/// An objective's first count, then its second or 0. Lower is better.
pub(crate) type Cost = (u32, u32);

pub(crate) struct Ledger {
    pub objective: Objective,
    best: Mutex<Option<Arc<[Push]>>>,
    /// The cost of `best`, the first count in the high half.
    upper: AtomicU64,
    lower: AtomicU32,
    /// Nothing is cheaper than `best`; with no `best`, there is no solution.
    settled: AtomicBool,
}

impl Ledger {
    pub fn new(objective: Objective) -> Self {
        Self {
            objective,
            best: Mutex::new(None),
            upper: AtomicU64::new(u64::MAX),
            lower: AtomicU32::new(0),
            settled: AtomicBool::new(false),
        }
    }

    #[inline]
    pub fn cost(&self, pushes: u32, moves: u32) -> Cost {
        match self.objective {
            Objective::Pushes | Objective::Any => (pushes, 0),
            Objective::Moves => (moves, 0),
            Objective::PushesMoves => (pushes, moves),
            Objective::MovesPushes => (moves, pushes),
        }
    }

    /// Whether the cost depends on the player's walks.
    pub fn counts_moves(&self) -> bool {
        !matches!(self.objective, Objective::Pushes | Objective::Any)
    }

    /// Keeps a solution of the forward game if it is the best so far.
    pub fn offer<const N: usize>(&self, board: &Board<N>, line: Vec<Push>) {
        let moves = if self.counts_moves() { board.with_walks(&line).len() } else { 0 };
        let (first, second) = self.cost(line.len() as u32, moves as u32);
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if (first, second) < self.upper() {
            *best = Some(line.into());
            self.upper.store(u64::from(first) << 32 | u64::from(second), SeqCst);
        }
    }

    pub fn best(&self) -> Option<Arc<[Push]>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The cost to beat.
    #[inline]
    pub fn upper(&self) -> Cost {
        let upper = self.upper.load(SeqCst);
        ((upper >> 32) as u32, upper as u32)
    }

    pub fn has_solution(&self) -> bool {
        self.upper().0 != u32::MAX
    }

    /// Records that no solution but the best known has a first count below `bound`.
    #[inline]
    pub fn raise(&self, bound: u32) {
        if bound > self.lower.load(SeqCst) {
            self.lower.fetch_max(bound, SeqCst);
        }
    }

    pub fn lower(&self) -> u32 {
        if self.settled.load(SeqCst) { self.upper().0 } else { self.lower.load(SeqCst).min(self.upper().0) }
    }

    /// Records that a sound search found nothing cheaper than the best known.
    pub fn settle(&self) {
        self.settled.store(true, SeqCst);
    }

    /// Records that a sound search found no solution with fewer pushes than the best's first count.
    pub fn exhaust_pushes(&self) {
        match self.upper().0 {
            u32::MAX => self.settle(),
            first => self.raise(first),
        }
    }

    pub fn is_proven(&self) -> bool {
        self.settled.load(SeqCst) || (self.lower.load(SeqCst), 0) >= self.upper()
    }

    /// Whether the engines should stop.
    pub fn is_over(&self) -> bool {
        self.is_proven() || self.objective == Objective::Any && self.has_solution()
    }
}
