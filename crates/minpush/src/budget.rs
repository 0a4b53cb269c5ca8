//! The limits of one run, which every engine obeys.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::memory::{Account, MemoryPool};
use crate::tuning::IS_TUNING;

/// What stopped a search before its proof was complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The node limit.
    Nodes,
    /// The memory limit.
    Memory,
    /// [`Cancel::cancel`] was called.
    Cancelled,
}

/// What a step of a search gives, if anything, unless a limit comes first.
pub(crate) type Maybe<T> = Result<Option<T>, Limit>;

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was interrupted",
        })
    }
}

/// Stops searches from another thread or from a progress callback. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that holds this flag return what it has.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The limits that a solver gives each run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub memory: Option<Arc<MemoryPool>>,
    pub cancel: Option<Cancel>,
}

/// Work is counted in steps, each of which takes about this long.
const STEP_NANOSECONDS: u64 = 20;

/// The steps that take about this long.
pub(crate) fn work_in(time: Duration) -> u64 {
    (time.as_nanos() / u128::from(STEP_NANOSECONDS)).try_into().unwrap_or(u64::MAX)
}

/// Steps between two looks at the clock.
const WORK_PER_POLL: u64 = 1 << 14;

/// What one run has spent.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    started: Instant,
    nodes: Cell<u64>,
    work: Cell<u64>,
    next_poll: Cell<u64>,
    /// The work at which the search under way is set aside.
    pub turn_end: Cell<u64>,
    /// Who is charged for new memory.
    pub account: RefCell<Option<Arc<Account>>>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self::since(limits, Instant::now())
    }

    /// A budget for another thread of a run that began at `started`.
    pub fn since(limits: &'a Limits, started: Instant) -> Self {
        Self {
            limits,
            started,
            nodes: Cell::new(0),
            work: Cell::new(0),
            next_poll: Cell::new(WORK_PER_POLL),
            turn_end: Cell::new(u64::MAX),
            account: RefCell::new(None),
        }
    }

    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    pub fn started(&self) -> Instant {
        self.started
    }

    pub fn pool(&self) -> Option<&'a Arc<MemoryPool>> {
        self.limits.memory.as_ref()
    }

    /// One of `parts` equal shares of the memory limit, in bytes.
    pub fn memory_share(&self, parts: u64) -> usize {
        self.pool().and_then(|pool| (pool.limit / parts).try_into().ok()).unwrap_or(usize::MAX)
    }

    #[inline]
    pub fn is_short_of_memory(&self) -> bool {
        self.pool().is_some_and(|pool| pool.is_short())
    }

    /// Adds the nodes of another thread.
    pub fn add_nodes(&self, count: u64) {
        self.nodes.set(self.nodes() + count);
    }

    /// The steps of work so far. Unlike time, it is the same on every run.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.work.get()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    pub fn elapsed(&self) -> Duration {
        if IS_TUNING { Duration::from_nanos(STEP_NANOSECONDS * self.spent()) } else { self.started.elapsed() }
    }

    /// Counts one expanded position.
    #[inline]
    pub fn node(&self) -> Result<(), Limit> {
        self.spend_nodes(1)
    }

    #[inline]
    pub fn spend_nodes(&self, count: u64) -> Result<(), Limit> {
        let (total, limit) = (self.nodes() + count, self.limits.nodes.unwrap_or(u64::MAX));
        self.nodes.set(total.min(limit));
        if total > limit { Err(Limit::Nodes) } else { self.work(1) }
    }

    /// Counts work that is not a node, so that the limits hold during it too.
    #[inline]
    pub fn work(&self, steps: usize) -> Result<(), Limit> {
        self.charge(steps);
        if self.spent() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    /// Counts work, and leaves the look at the limits to the next [`Self::work`].
    #[inline]
    pub fn charge(&self, steps: usize) {
        self.work.set(self.spent() + steps as u64);
    }

    #[cold]
    fn poll(&self) -> Result<(), Limit> {
        self.next_poll.set(self.spent() + WORK_PER_POLL);
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        if self.limits.time.is_some_and(|limit| self.elapsed() >= limit) {
            return Err(Limit::Time);
        }
        Ok(())
    }
}
