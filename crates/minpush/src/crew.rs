//! The threads that the runs of one solver share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Debug)]
pub(crate) struct Crew {
    pub size: usize,
    busy: AtomicUsize,
}

/// A thread's place in a crew, until it is dropped.
pub(crate) struct Seat<'a>(&'a Crew);

impl Crew {
    pub fn new(size: usize) -> Self {
        // More threads than this would only compete for memory.
        Self { size: size.clamp(1, 256), busy: AtomicUsize::new(0) }
    }

    /// A caller's own thread always has a place.
    pub fn enter(&self) -> Seat<'_> {
        self.busy.fetch_add(1, Relaxed);
        Seat(self)
    }

    pub fn has_room(&self) -> bool {
        self.busy.load(Relaxed) < self.size
    }

    /// A place for a helper, if one is free.
    pub fn hire(&self) -> Option<Seat<'_>> {
        let is_hired =
            self.busy.fetch_update(Relaxed, Relaxed, |busy| (busy < self.size).then_some(busy + 1));
        is_hired.is_ok().then(|| Seat(self))
    }

    /// Whether a helper should leave, since another level has come.
    pub fn is_crowded(&self) -> bool {
        self.busy.load(Relaxed) > self.size
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}
