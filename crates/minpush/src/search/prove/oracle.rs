//! Lemma searches that a finder may ask. What they learn is proven, whoever asks.

use std::sync::Arc;

use super::lemma_search::{LemmaSearch, Mode, Verdict, suits};
use crate::Limit;
use crate::board::{Bits, Position, Push, Way};
use crate::budget::Maybe;
use crate::search::context::ProofContext;
use crate::search::knowledge::{Partition, ReducedCosts};

/// Answers questions about one direction of the relaxed game.
pub(in crate::search) struct Oracle<'a, const N: usize>(LemmaSearch<'a, N>);

impl<const N: usize> Oracle<'_, N> {
    pub fn costs(&self) -> &ReducedCosts<N> {
        &self.0.relaxation().costs
    }

    /// Whether a position can be solved relaxed within a slack, as far as this many nodes tell.
    pub fn ask(&mut self, position: &Position<N>, slack: u32, nodes: u64) -> Result<Verdict, Limit> {
        self.0.begin(position, slack, Mode::Relaxed, nodes)?;
        loop {
            if let Some(verdict) = self.0.step()? {
                return Ok(verdict);
            }
        }
    }

    /// The boxes that do not vanish from a position that was solved, and the push to make next.
    pub fn hint(&mut self, position: &Position<N>) -> (Bits<N>, Option<Push>) {
        self.0.hint(position)
    }

    /// Has later questions look for other solutions.
    pub fn forget_hints(&mut self) {
        self.0.forget_hints();
    }

    /// The boxes that are left, and the region, once all but `kept` have made what free runs they can.
    pub fn untangle(&mut self, position: &Position<N>, kept: Bits<N>) -> (Bits<N>, Bits<N>) {
        self.0.untangle(position, kept)
    }
}

/// Oracles for the two parts of one partition.
pub(in crate::search) struct Guide<'a, const N: usize> {
    pub first: Oracle<'a, N>,
    pub last: Oracle<'a, N>,
    partition: Arc<Partition<N>>,
}

impl<const N: usize> Guide<'_, N> {
    pub fn first_units(&self) -> u32 {
        self.partition.first_units
    }

    /// The units of one of the last part's pushes that the first part counts.
    #[inline]
    pub fn discount(&self, push: Push) -> u32 {
        self.partition.discounts[usize::from(push.from)][push.direction as usize].into()
    }

    pub fn bound(&self) -> u32 {
        self.partition.bound()
    }
}

/// The guides for the best partitions whose last part has one direction.
pub(in crate::search) struct Guides<'a, const N: usize> {
    context: ProofContext<'a, N>,
    way: Way,
    /// Those not in use, the longest unused first.
    spare: Vec<Guide<'a, N>>,
}

impl<'a, const N: usize> Guides<'a, N> {
    pub fn new(context: ProofContext<'a, N>, way: Way) -> Self {
        Self { context, way, spare: Vec::new() }
    }

    /// Whether there can ever be one.
    pub fn may_come(&self) -> bool {
        suits(*self.context)
    }

    pub fn way(&self) -> Way {
        self.way
    }

    /// The guide whose turn it is, if there is one yet.
    pub fn take(&mut self, seed: u64) -> Maybe<Guide<'a, N>> {
        let mut best = self.context.knowledge().partitions[self.way as usize].best();
        best.retain(|partition| partition.first.is_some());
        let highest = best.iter().map(|partition| partition.bound()).max();
        best.retain(|partition| Some(partition.bound()) == highest);
        self.spare.retain(|guide| best.iter().any(|partition| Arc::ptr_eq(partition, &guide.partition)));
        let is_new = |partition: &Arc<Partition<N>>| {
            !self.spare.iter().any(|guide| Arc::ptr_eq(partition, &guide.partition))
        };
        let Some((first, partition)) =
            best.into_iter().find(is_new).and_then(|new| Some((new.first.clone()?, new)))
        else {
            return Ok((!self.spare.is_empty()).then(|| self.spare.remove(0)));
        };
        let oracle = |relaxation| LemmaSearch::new(self.context, relaxation, seed | 1).map(Oracle);
        Ok(Some(Guide { first: oracle(first)?, last: oracle(partition.last.clone())?, partition }))
    }

    pub fn give_back(&mut self, guide: Guide<'a, N>) {
        self.spare.push(guide);
    }
}
