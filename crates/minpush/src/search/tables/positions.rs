//! The positions that a search has seen, each with its parent. Lookups compare whole positions, so proofs can
//! rest on them. Any number of threads may read and insert at once. Only growing takes the table for itself.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::best_first::Node;
use super::encoding::Encoding;
use crate::Limit;
use crate::board::{Bits, Board, CellId, MacroMove, Position, Push, Reach};
use crate::budget::Budget;
use crate::memory::Stash;

/// A position's number in a [`Table`]. They count from 0.
pub(in crate::search) type Id = u32;

/// The parent of a start.
pub(in crate::search) const ROOT: Id = Id::MAX;

/// Positions lie in chunks of this many, so that growing never copies them.
const CHUNK: usize = 1 << 11;

pub(in crate::search) struct Table<const N: usize> {
    encoding: Encoding,
    /// For each position: its parent and its step's cells; its note and its player; its boxes.
    chunks: Vec<Stash<AtomicU64>>,
    /// Open addressing. An entry is a hash, then an id plus one; or 0.
    slots: Stash<AtomicU64>,
    /// The positions that both have room for.
    capacity: usize,
    len: Apart,
}

/// Each insert writes to this, so it has a cache line of its own.
#[repr(align(64))]
struct Apart(AtomicU32);

impl<const N: usize> Table<N> {
    pub fn new(board: &Board<N>) -> Self {
        Self { encoding: Encoding::new(board), ..Self::plain() }
    }

    /// For the positions of any board.
    pub fn plain() -> Self {
        let (encoding, len) = (Encoding::plain(N), Apart(AtomicU32::new(0)));
        Self { encoding, chunks: vec![Stash::default()], slots: Stash::default(), capacity: 0, len }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.0.load(Relaxed) as usize
    }

    pub fn clear(&mut self) {
        self.slots.iter_mut().for_each(|slot| *slot.get_mut() = 0);
        *self.len.0.get_mut() = 0;
    }

    #[inline(always)]
    fn record(&self, id: Id) -> &[AtomicU64] {
        let words = 2 + self.encoding.words;
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK * words..][..words]
    }

    #[inline(always)]
    pub fn boxes(&self, id: Id) -> Bits<N> {
        self.encoding.unpack(&self.record(id)[2..])
    }

    #[inline]
    pub fn position(&self, id: Id) -> Position<N> {
        Position { boxes: self.boxes(id), player: self.step(id).player }
    }

    #[inline]
    pub fn parent(&self, id: Id) -> Id {
        (self.record(id)[0].load(Relaxed) >> 32) as Id
    }

    /// The step from its parent.
    #[inline]
    pub fn step(&self, id: Id) -> MacroMove {
        let [cells, player] = [0, 1].map(|word| self.record(id)[word].load(Relaxed));
        MacroMove { from: (cells >> 16) as CellId, to: cells as CellId, player: player as CellId }
    }

    #[inline]
    pub fn note(&self, id: Id) -> u64 {
        self.record(id)[1].load(Relaxed) >> 16
    }

    /// Sets bits of the note, and tells whether any was set before.
    #[inline]
    pub fn mark(&self, id: Id, bits: u64) -> bool {
        self.note(id) & bits != 0 || self.record(id)[1].fetch_or(bits << 16, Relaxed) >> 16 & bits != 0
    }

    #[inline]
    fn entries(&self, hash: u32) -> impl Iterator<Item = u64> {
        let (first, mask) = (home(hash, self.slots.len()), self.slots.len() - 1);
        (first..).map(move |index| self.slots[index & mask].load(SeqCst))
    }

    /// The positions that were inserted under this hash.
    #[inline]
    pub fn with_hash(&self, hash: u32) -> impl Iterator<Item = Id> {
        let entries = self.entries(hash).take_while(|&entry| entry != 0);
        entries.filter(move |entry| (entry >> 32) as u32 == hash).map(|entry| entry as Id - 1)
    }

    /// Reads the slot for a hash, so that several waits for memory overlap.
    #[inline]
    pub fn prefetch(&self, hash: u32) {
        std::hint::black_box(self.slots[home(hash, self.slots.len())].load(Relaxed));
    }

    /// Looks for these boxes with the player in this region.
    #[inline]
    pub fn find(&self, boxes: Bits<N>, region: &Bits<N>) -> Option<Id> {
        self.with_hash(boxes.hash32()).find(|&id| self.boxes(id) == boxes && region.has(self.step(id).player))
    }

    /// A position that a random number picks, if it finds one soon.
    pub fn sample(&self, random: u32) -> Option<Id> {
        self.entries(random).take(1 << 10).find(|&entry| entry != 0).map(|entry| entry as Id - 1)
    }

    #[inline]
    pub fn insert<T>(&self, hash: u32, node: &Node<N, T>) -> Result<Id, Limit> {
        let id = self.len.0.fetch_add(1, Relaxed);
        if id as usize >= self.capacity || node.note >> 48 != 0 {
            return Err(Limit::Memory);
        }
        let (record, MacroMove { from, to, .. }) = (self.record(id), node.step);
        record[0].store(u64::from(node.parent) << 32 | u64::from(from) << 16 | u64::from(to), Relaxed);
        record[1].store(node.note << 16 | u64::from(node.position.player), Relaxed);
        self.encoding.pack(node.position.boxes, &record[2..]);
        let (entry, mut index) = (u64::from(hash) << 32 | u64::from(id + 1), home(hash, self.slots.len()));
        while self.slots[index].load(Relaxed) != 0
            || self.slots[index].compare_exchange(0, entry, SeqCst, Relaxed).is_err()
        {
            index = (index + 1) & (self.slots.len() - 1);
        }
        Ok(id)
    }

    /// The positions from a start to this one.
    pub fn path(&self, id: Id) -> Vec<Id> {
        let parent = |&id: &Id| Some(self.parent(id)).filter(|&parent| parent != ROOT);
        let mut path = Vec::from_iter(std::iter::successors(Some(id), parent));
        path.reverse();
        path
    }

    /// The pushes to a position, in the order of the forward game, if each step is one push.
    pub fn line(&self, board: &Board<N>, id: Id) -> Vec<Push> {
        board.forward(self.path(id)[1..].iter().map(|&id| board.as_push(self.step(id))).collect())
    }

    /// The same for steps that take a box any distance, and with one more of those.
    pub fn unfolded(
        &self,
        reach: &mut Reach<'_, N>,
        id: Id,
        last: Option<MacroMove>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Push>, Limit> {
        let path = self.path(id);
        reach.unfold(self.position(path[0]), path[1..].iter().map(|&id| self.step(id)).chain(last), budget)
    }

    #[inline]
    fn has_room(&self, more: usize) -> bool {
        self.len() + more <= self.capacity
    }

    #[inline]
    pub fn make_room(&mut self, more: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        while !self.has_room(more) {
            self.grow(budget)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, budget: &Budget<'_>) -> Result<(), Limit> {
        let (words, first) = (2 + self.encoding.words, self.chunks[0].len());
        if self.capacity >= self.slots.len() / 8 * 5 {
            let length = (self.slots.len() * if self.slots.len() < 1 << 17 { 4 } else { 2 }).max(256);
            let mut slots = Stash::<AtomicU64>::defaults(length, budget)?;
            for chunk in self.slots.chunks_mut(1 << 12) {
                budget.work(chunk.len() / 4)?;
                for entry in chunk.iter_mut().map(|slot| *slot.get_mut()).filter(|&entry| entry != 0) {
                    let mut index = home((entry >> 32) as u32, length);
                    while *slots[index].get_mut() != 0 {
                        index = (index + 1) & (length - 1);
                    }
                    *slots[index].get_mut() = entry;
                }
            }
            self.slots = slots;
        } else if first < CHUNK * words {
            self.chunks[0].grow((3 * first).max(CHUNK / 16 * words), budget)?;
        } else {
            // Other threads wait while a table grows, so it grows by a share of its size.
            for _ in 0..=self.chunks.len() / 16 {
                self.chunks.push(Stash::defaults(CHUNK * words, budget)?);
            }
        }
        self.capacity = (self.chunks[0].len() / words * self.chunks.len()).min(self.slots.len() / 8 * 5);
        Ok(())
    }
}

/// From the hash's top bits, so that growing writes the new slots in order.
#[inline]
fn home(hash: u32, length: usize) -> usize {
    ((u64::from(hash) * length as u64) >> 32) as usize
}

/// A table for each end of a level, for several threads.
pub(in crate::search) struct SharedTables<const N: usize>(RwLock<[Table<N>; 2]>);

impl<const N: usize> SharedTables<N> {
    pub fn new(boards: [&Board<N>; 2]) -> Self {
        Self(RwLock::new(boards.map(Table::new)))
    }

    /// The tables, with room in each for what all threads together may add before they ask again.
    #[inline]
    pub fn open(
        &self,
        more: usize,
        budget: &Budget<'_>,
    ) -> Result<RwLockReadGuard<'_, [Table<N>; 2]>, Limit> {
        loop {
            let tables = self.0.read().unwrap_or_else(PoisonError::into_inner);
            if tables.iter().all(|table| table.has_room(more)) {
                return Ok(tables);
            }
            drop(tables);
            let mut tables = self.0.write().unwrap_or_else(PoisonError::into_inner);
            tables.iter_mut().try_for_each(|table| table.make_room(more, budget))?;
        }
    }
}
