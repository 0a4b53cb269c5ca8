//! Waiting moves, kept by the features of the position that they start from.
//!
//! Niches take turns. Within one, a move goes back in line each time that the same move is played
//! from another position: without that, moves that do not interact are tried in every combination.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound::{Excluded, Unbounded};

use crate::Limit;
use crate::board::Haul;
use crate::budget::Budget;
use crate::memory::Lease;
use crate::search::store::Id;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting<Rank> {
    /// The weight, and the delay for repeats.
    due: u16,
    pub rank: Rank,
    pub parent: Reverse<Id>,
    pub haul: Haul,
    pub weight: u16,
    /// An advised move is never delayed.
    advised: bool,
}

impl<Rank> Waiting<Rank> {
    pub fn new(parent: Id, haul: Haul, rank: Rank, weight: u16, advised: bool) -> Self {
        Self { due: weight, rank, parent: Reverse(parent), haul, weight, advised }
    }
}

struct Niche<Rank> {
    waiting: BinaryHeap<Reverse<Waiting<Rank>>>,
    played: foldhash::HashMap<(u16, u16), u16>,
}

pub(super) struct Niches<Key, Rank> {
    niches: BTreeMap<Key, Niche<Rank>>,
    turn: Key,
    /// The last niches to have had a regular turn and an extra one.
    regular: Key,
    favoured: Key,
    /// What each repeat adds to a move's weight.
    delay: u16,
    lease: Lease,
}

impl<Key: Copy + Ord + Default, Rank: Copy + Ord> Niches<Key, Rank> {
    pub fn new(delay: u16) -> Self {
        Self {
            niches: BTreeMap::new(),
            turn: Key::default(),
            regular: Key::default(),
            favoured: Key::default(),
            delay,
            lease: Lease::default(),
        }
    }

    pub fn add(
        &mut self,
        key: Key,
        moves: impl Iterator<Item = Waiting<Rank>>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let niche = self
            .niches
            .entry(key)
            .or_insert_with(|| Niche { waiting: BinaryHeap::new(), played: Default::default() });
        let (length, capacity) = (niche.waiting.len(), niche.waiting.capacity());
        let most = moves.size_hint().1.unwrap_or(0);
        if length + most > capacity {
            let more = most.max(length / 2);
            self.lease.grow((length + more - capacity) * size_of::<Waiting<Rank>>(), budget)?;
            niche.waiting.try_reserve_exact(more).map_err(|_| Limit::Memory)?;
        }
        for mut next in moves {
            next.due = niche.due(&next, self.delay);
            niche.waiting.push(Reverse(next));
        }
        budget.work(3 * most)
    }

    /// Passes the turn to the next niche, if any has a move.
    pub fn next_turn(&mut self) -> Option<Key> {
        self.regular = self.after(self.regular)?;
        self.turn = self.regular;
        Some(self.turn)
    }

    /// Gives an extra turn to the next of the niches that are `as_good` as the first.
    pub fn favour(&mut self, as_good: impl Fn(Key, Key) -> bool) -> Option<Key> {
        let first = *self.niches.iter().find(|(_, niche)| !niche.waiting.is_empty())?.0;
        self.favoured = self.after(self.favoured).filter(|&next| as_good(first, next)).unwrap_or(first);
        self.turn = self.favoured;
        Some(self.turn)
    }

    fn after(&self, key: Key) -> Option<Key> {
        let later = self.niches.range((Excluded(key), Unbounded));
        later.chain(&self.niches).find(|(_, niche)| !niche.waiting.is_empty()).map(|(&key, _)| key)
    }

    /// The first move of the niche whose turn it is.
    pub fn pop(&mut self, budget: &Budget<'_>) -> Result<Option<Waiting<Rank>>, Limit> {
        let Some(niche) = self.niches.get_mut(&self.turn) else { return Ok(None) };
        while let Some(Reverse(next)) = niche.waiting.pop() {
            budget.work(12)?;
            let due = niche.due(&next, self.delay);
            if due == next.due {
                let repeats = niche.played.entry((next.haul.from, next.haul.to)).or_default();
                *repeats = repeats.saturating_add(1);
                self.lease.grow(if *repeats == 1 { 16 } else { 0 }, budget)?;
                return Ok(Some(next));
            }
            niche.waiting.push(Reverse(Waiting { due, ..next }));
        }
        Ok(None)
    }
}

impl<Rank> Niche<Rank> {
    #[inline]
    fn due(&self, next: &Waiting<Rank>, delay: u16) -> u16 {
        let repeats = self.played.get(&(next.haul.from, next.haul.to)).filter(|_| !next.advised);
        next.weight.saturating_add(repeats.map_or(0, |repeats| repeats.saturating_mul(delay)))
    }
}
