//! The steps that a probe has yet to take.
//!
//! Some turns go to the best by rank, and the rest to the best of those that were taken least often from their
//! kind of position (count-based novelty, Rosa and Lipovetzky 2024).

use crate::Limit;
use crate::board::Push;
use crate::budget::{Budget, Maybe};
use crate::memory::Stash;
use crate::search::tables::{BucketQueue, Id};

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub parent: Id,
    /// A push from there with its number among those, or else the position itself is to be expanded.
    pub push: Option<(Push, u8)>,
    /// A hash of the push and of the kind of position.
    pub kind: u16,
}

pub(super) struct Open {
    by_rank: BucketQueue<Step>,
    by_novelty: BucketQueue<Step>,
    /// By kind.
    taken: Stash<u16>,
    pub is_curious: bool,
}

impl Open {
    pub fn new(budget: &Budget<'_>) -> Result<Self, Limit> {
        let taken = Stash::filled(0, 1 << 16, budget)?;
        Ok(Self { by_rank: BucketQueue::new(), by_novelty: BucketQueue::new(), taken, is_curious: false })
    }

    #[inline]
    pub fn add(
        &mut self,
        step: Step,
        rank: u32,
        may_be_novel: bool,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if may_be_novel {
            self.by_novelty.push((self.staleness(step), rank), step, budget)?;
        }
        self.by_rank.push((0, rank), step, budget)
    }

    /// The next step, with its rank if that is why it was chosen.
    #[inline]
    pub fn pop(&mut self, budget: &Budget<'_>) -> Maybe<(Step, Option<u32>)> {
        while self.is_curious
            && let Some(((staleness, rank), step)) = self.by_novelty.pop()
        {
            if self.staleness(step) <= staleness {
                return Ok(Some((step, None)));
            }
            self.by_novelty.push((self.staleness(step), rank), step, budget)?;
            budget.work(3)?;
        }
        Ok(self.by_rank.pop().map(|((_, rank), step)| (step, Some(rank))))
    }

    #[inline]
    pub fn count(&mut self, step: Step) {
        let taken = &mut self.taken[usize::from(step.kind)];
        *taken = taken.saturating_add(1);
    }

    #[inline]
    fn staleness(&self, step: Step) -> u32 {
        step.push.map_or(1, |_| (u32::from(self.taken[usize::from(step.kind)]) + 1).ilog2())
    }
}
