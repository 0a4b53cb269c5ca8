//! Memory that counts against the limit. Whatever grows with a search lives in a [`Stash`].

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Limit;
use crate::budget::Budget;

/// Memory shared by the runs of one solver.
#[derive(Debug)]
pub(crate) struct MemoryPool {
    pub limit: u64,
    used: AtomicU64,
}

impl MemoryPool {
    pub fn new(limit: u64) -> Arc<Self> {
        // The rest is for small tables, and for what the allocator holds between uses.
        let limit = limit - limit / 5;
        Arc::new(Self { limit, used: AtomicU64::new(0) })
    }
}

/// Bytes taken from a pool, and given back on drop.
#[derive(Debug, Default)]
pub(crate) struct Lease {
    pool: Option<Arc<MemoryPool>>,
    bytes: u64,
    taken: u64,
}

impl Lease {
    /// Less than this is not worth contending for the pool.
    const PETTY: u64 = 1 << 14;

    pub fn grow(&mut self, bytes: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        let owed = self.bytes + bytes as u64 - self.taken;
        if let Some(pool) = budget.pool().filter(|_| owed >= Self::PETTY) {
            let fits = |used: u64| used.checked_add(owed).filter(|&used| used <= pool.limit);
            pool.used.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Limit::Memory)?;
            self.pool.get_or_insert_with(|| pool.clone());
            self.taken += owed;
        }
        self.bytes += bytes as u64;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(pool) = &self.pool {
            pool.used.fetch_sub(self.taken, Relaxed);
        }
    }
}

/// A vector whose growth fails with [`Limit::Memory`], at the limit or when the system has no more.
#[derive(Debug)]
pub(crate) struct Stash<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> Default for Stash<T> {
    fn default() -> Self {
        Self { items: Vec::new(), lease: Lease::default() }
    }
}

impl<T> Stash<T> {
    pub fn filled(value: T, length: usize, budget: &Budget<'_>) -> Result<Self, Limit>
    where
        T: Clone,
    {
        let mut stash = Self::default();
        stash.reserve(length, budget)?;
        while stash.len() < length {
            let more = (length - stash.len()).min(1 << 16);
            stash.items.resize(stash.len() + more, value.clone());
            budget.work(more * size_of::<T>() / 128)?;
        }
        Ok(stash)
    }

    /// Adds an item, and returns its index. `u32::MAX` is never one.
    #[inline]
    pub fn push(&mut self, item: T, budget: &Budget<'_>) -> Result<u32, Limit> {
        let index = self.items.len();
        if index == self.items.capacity() {
            let large = index * size_of::<T>() >= 1 << 22;
            self.reserve(if large { index / 4 } else { index.max(1 + 4096 / size_of::<T>()) }, budget)?;
        }
        self.items.push(item);
        Ok(index as u32)
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    #[cold]
    fn reserve(&mut self, more: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        let bytes = more.checked_mul(size_of::<T>()).filter(|_| self.len() + more < u32::MAX as usize / 2);
        self.lease.grow(bytes.ok_or(Limit::Memory)?, budget)?;
        self.items.try_reserve_exact(more).map_err(|_| Limit::Memory)
    }
}

impl<T> Deref for Stash<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Stash<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
