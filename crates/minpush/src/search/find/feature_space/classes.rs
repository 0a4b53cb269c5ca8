//! Waiting moves, kept by the features of the position that they start from.
//!
//! Classes take turns. Within one, a move goes back in line each time that the same move is played
//! from another position: without that, moves that do not interact are tried in every combination.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound::{Excluded, Unbounded};

use crate::Limit;
use crate::board::MacroMove;
use crate::budget::{Budget, Maybe};
use crate::memory::Lease;
use crate::search::tables::Id;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting<Rank> {
    /// The weight, and the delay for repeats.
    due: u16,
    pub rank: Rank,
    pub parent: Reverse<Id>,
    pub step: MacroMove,
    pub weight: u16,
    /// An advised move is never delayed.
    advised: bool,
}

impl<Rank> Waiting<Rank> {
    pub fn new(parent: Id, step: MacroMove, rank: Rank, weight: u16, advised: bool) -> Self {
        Self { due: weight, rank, parent: Reverse(parent), step, weight, advised }
    }
}

struct Class<Rank> {
    waiting: BinaryHeap<Reverse<Waiting<Rank>>>,
    played: foldhash::HashMap<(u16, u16), u16>,
    turns: u64,
}

pub(super) struct Classes<Key, Rank> {
    classes: BTreeMap<Key, Class<Rank>>,
    turn: Key,
    /// The last classes to have had a regular turn and an extra one.
    regular: Key,
    favoured: Key,
    /// What each repeat adds to a move's weight.
    delay: u16,
    lease: Lease,
}

impl<Key: Copy + Ord + Default, Rank: Copy + Ord> Classes<Key, Rank> {
    pub fn new(delay: u16) -> Self {
        Self {
            classes: BTreeMap::new(),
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
        let class = self.classes.entry(key).or_insert_with(|| Class {
            waiting: BinaryHeap::new(),
            played: Default::default(),
            turns: 0,
        });
        let (length, capacity) = (class.waiting.len(), class.waiting.capacity());
        let most = moves.size_hint().1.unwrap_or(0);
        if length + most > capacity {
            let more = most.max(length / 2);
            self.lease.grow((length + more - capacity) * size_of::<Waiting<Rank>>(), budget)?;
            class.waiting.try_reserve_exact(more).map_err(|_| Limit::Memory)?;
        }
        for mut next in moves {
            next.due = class.due(&next, self.delay);
            class.waiting.push(Reverse(next));
        }
        budget.work(3 * most)
    }

    /// Passes the turn to the next class, if any has a move.
    pub fn next_turn(&mut self) -> Option<Key> {
        self.regular = self.after(self.regular)?;
        self.turn = self.regular;
        Some(self.turn)
    }

    /// Gives an extra turn to the next of the classes that are `as_good` as the first.
    pub fn favour(&mut self, as_good: impl Fn(Key, Key) -> bool) -> Option<Key> {
        let first = *self.classes.iter().find(|(_, class)| !class.waiting.is_empty())?.0;
        self.favoured = self.after(self.favoured).filter(|&next| as_good(first, next)).unwrap_or(first);
        self.turn = self.favoured;
        Some(self.turn)
    }

    /// Gives an extra turn to the class that is furthest behind, where earlier classes are owed more. A new
    /// class so gets as fair a trial as the old ones have had.
    pub fn catch_up(&mut self, budget: &Budget<'_>) -> Option<Key> {
        budget.charge(self.classes.len() / 4);
        let waiting = self.classes.iter().filter(|(_, class)| !class.waiting.is_empty());
        self.turn = *waiting.zip(4..).min_by_key(|&((_, class), place)| (class.turns + 1) * place)?.0.0;
        Some(self.turn)
    }

    fn after(&self, key: Key) -> Option<Key> {
        let later = self.classes.range((Excluded(key), Unbounded));
        later.chain(&self.classes).find(|(_, class)| !class.waiting.is_empty()).map(|(&key, _)| key)
    }

    /// The first move of the class whose turn it is.
    pub fn pop(&mut self, budget: &Budget<'_>) -> Maybe<Waiting<Rank>> {
        let Some(class) = self.classes.get_mut(&self.turn) else { return Ok(None) };
        while let Some(Reverse(next)) = class.waiting.pop() {
            budget.work(12)?;
            let due = class.due(&next, self.delay);
            if due == next.due {
                class.turns += 1;
                let repeats = class.played.entry((next.step.from, next.step.to)).or_default();
                *repeats = repeats.saturating_add(1);
                self.lease.grow(if *repeats == 1 { 16 } else { 0 }, budget)?;
                return Ok(Some(next));
            }
            class.waiting.push(Reverse(Waiting { due, ..next }));
        }
        Ok(None)
    }
}

impl<Rank> Class<Rank> {
    #[inline]
    fn due(&self, next: &Waiting<Rank>, delay: u16) -> u16 {
        let repeats = self.played.get(&(next.step.from, next.step.to)).filter(|_| !next.advised);
        next.weight.saturating_add(repeats.map_or(0, |repeats| repeats.saturating_mul(delay)))
    }
}
