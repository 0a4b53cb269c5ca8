//! Which of many sets lie within a given one? Each set is known by a signature of 128 bits.
//!
//! A node knows the bits that all sets below it have, those that any has, and the fewest that one has. A query skips
//! them all if it lacks one of the first kind, or has too few of the second.
//! Nothing is ever moved or removed, so readers need no lock.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use super::{LemmaId, locked};
use crate::board::Bits;
use crate::budget::Budget;

const LEAF: usize = 32;

#[derive(Default)]
pub(super) struct Tree {
    /// Boxed, as most trees stay empty.
    root: OnceLock<Box<Node>>,
    writing: Mutex<()>,
}

struct Node {
    common: [AtomicU64; 2],
    union: [AtomicU64; 2],
    fewest: AtomicU32,
    /// Once its leaf is full: a bit that parts the sets, and the nodes for those without it and with it.
    split: OnceLock<(u8, Box<[Node; 2]>)>,
    leaf: Box<Leaf>,
}

#[derive(Default)]
#[repr(C)]
struct Leaf {
    len: AtomicUsize,
    signatures: [[AtomicU64; 2]; LEAF],
    ids: [AtomicU32; LEAF],
}

#[inline(always)]
fn load(halves: &[AtomicU64; 2]) -> u128 {
    u128::from(halves[1].load(Relaxed)) << 64 | u128::from(halves[0].load(Relaxed))
}

fn store(halves: &[AtomicU64; 2], bits: u128) {
    halves[0].store(bits as u64, Relaxed);
    halves[1].store((bits >> 64) as u64, Relaxed);
}

impl Leaf {
    #[inline]
    fn entries(&self) -> impl ExactSizeIterator<Item = (u128, &AtomicU32)> {
        self.signatures[..self.len.load(Acquire)].iter().map(load).zip(&self.ids)
    }
}

impl Node {
    fn new() -> Self {
        let (common, union, fewest) = ([!0, !0].map(AtomicU64::new), Default::default(), u32::MAX.into());
        Self { common, union, fewest, split: OnceLock::new(), leaf: Box::default() }
    }

    #[inline]
    fn may_lie_within(&self, signature: u128) -> bool {
        load(&self.common) & !signature == 0
            && (load(&self.union) & signature).count_ones() >= self.fewest.load(Relaxed)
    }

    /// The next node on the way to a set's leaf. Sets with one signature are parted by their ids.
    fn below(&self, signature: u128, id: LemmaId) -> Option<&Self> {
        let (bit, halves) = self.split.get()?;
        let side = signature.checked_shr((*bit).into()).unwrap_or((id >> (bit % 32)).into());
        Some(&halves[side as usize & 1])
    }

    fn add(&self, signature: u128, id: LemmaId) {
        if load(&self.common) & !signature != 0 {
            store(&self.common, load(&self.common) & signature);
        }
        if signature & !load(&self.union) != 0 {
            store(&self.union, load(&self.union) | signature);
        }
        if signature.count_ones() < self.fewest.load(Relaxed) {
            self.fewest.store(signature.count_ones(), Relaxed);
        }
        if self.split.get().is_none() && self.leaf.len.load(Relaxed) == LEAF {
            self.divide();
        }
        if let Some(below) = self.below(signature, id) {
            return below.add(signature, id);
        }
        let index = self.leaf.len.load(Relaxed);
        store(&self.leaf.signatures[index], signature);
        self.leaf.ids[index].store(id, Relaxed);
        self.leaf.len.store(index + 1, Release);
    }

    /// Splits by the bit that parts the sets most evenly. Bits from 128 on are those of the ids.
    #[cold]
    fn divide(&self) {
        let bits = |(signature, id): (u128, &AtomicU32)| {
            Bits::<3>::from_words(|word| {
                [signature as u64, (signature >> 64) as u64, id.load(Relaxed).into()][word]
            })
        };
        let mut counts = [0usize; 160];
        self.leaf.entries().flat_map(bits).for_each(|bit| counts[usize::from(bit)] += 1);
        let rank = |&bit: &usize| (counts[bit] % LEAF == 0, bit >= 128, LEAF.abs_diff(2 * counts[bit]));
        let (bit, halves) = ((0..160).min_by_key(rank).unwrap_or(0), [Self::new(), Self::new()]);
        for (signature, id) in self.leaf.entries() {
            halves[usize::from(bits((signature, id)).has(bit as u16))].add(signature, id.load(Relaxed));
        }
        self.split.get_or_init(|| (bit as u8, Box::new(halves)));
    }
}

impl Tree {
    /// Leaves are two thirds full, and each split leaves a full one behind.
    pub const BYTES_PER_ENTRY: usize = 3 * (size_of::<Leaf>() + size_of::<Node>()) / LEAF + 8;

    #[inline]
    fn root(&self) -> Option<&Node> {
        self.root.get().map(Box::as_ref)
    }

    pub fn insert(&self, signature: u128, id: LemmaId) {
        let _writing = locked(&self.writing);
        self.root.get_or_init(|| Box::new(Node::new())).add(signature, id);
    }

    /// The sets with this signature, unless there are very many.
    pub fn beside(&self, signature: u128) -> impl Iterator<Item = LemmaId> {
        let last = std::iter::successors(self.root(), |node| node.below(signature, 0)).last();
        let entries = last.into_iter().flat_map(|node| node.leaf.entries());
        entries.filter(move |entry| entry.0 == signature).map(|entry| entry.1.load(Relaxed))
    }

    /// Visits the sets in a few trees whose signatures lie within this one, until a visit breaks.
    #[inline]
    pub fn within(
        trees: &[Self],
        signature: u128,
        budget: &Budget<'_>,
        mut visit: impl FnMut(LemmaId) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut waiting = arrayvec::ArrayVec::<&Node, 170>::new();
        waiting.extend(trees.iter().filter_map(Self::root));
        while let Some(node) = waiting.pop() {
            if !node.may_lie_within(signature) {
                continue;
            }
            budget.charge(1);
            if let Some((bit, halves)) = node.split.get() {
                if signature.checked_shr((*bit).into()).is_none_or(|bits| bits & 1 == 1) {
                    waiting.push(&halves[1]);
                }
                waiting.push(&halves[0]);
                continue;
            }
            let entries = node.leaf.entries();
            budget.charge(entries.len() / 12);
            for (_, id) in entries.filter(|entry| entry.0 & !signature == 0) {
                budget.charge(1);
                visit(id.load(Relaxed))?;
            }
        }
        ControlFlow::Continue(())
    }
}
