//! The open lists of A*, and the bound that they prove.

use super::side::Side;
use crate::board::Push;
use crate::budget::Budget;
use crate::search::context::Context;
use crate::search::knowledge::Cost;
use crate::search::tables::{BucketQueue, Id};
use crate::{Limit, Objective};

/// A batch has a step for each of this many positions so far, so that a short search keeps its exact order.
const POSITIONS_PER_STEP: usize = 1 << 10;
pub(super) const MOST_STEPS: usize = 64;

/// A walk and a push from a stored position, or with no push, that position again.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub parent: Id,
    pub push: Option<Push>,
    pub walk: u16,
}

/// What a worker has in hand.
pub(super) struct Batch {
    /// The steps to take, the last first, each with its key.
    pub taken: Vec<(Cost, Step)>,
    least: Cost,
    /// The steps that those have led to.
    pub made: Vec<((u32, u32), Step)>,
    /// The least cost of a solution that was offered, or cut for not beating the incumbent.
    pub left_behind: Cost,
    pub work: u64,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            taken: Vec::new(),
            least: Cost::INFINITE,
            made: Vec::new(),
            left_behind: Cost::INFINITE,
            work: 0,
        }
    }
}

struct List {
    queue: BucketQueue<Step>,
    /// The least key of each batch that is out.
    in_hand: Vec<Cost>,
    work: u64,
}

pub(super) struct Open {
    lists: Vec<List>,
    left_behind: Cost,
    objective: Objective,
    /// Every solution has as many pushes as this, give or take an even number.
    parity: u32,
}

impl Open {
    pub fn new<const N: usize>(context: Context<'_, N>, sides: usize) -> Self {
        let lists =
            (0..sides).map(|_| List { queue: BucketQueue::new(), in_hand: Vec::new(), work: 0 }).collect();
        let parity = context.forward().board.push_parity();
        Self { lists, left_behind: Cost::INFINITE, objective: context.objective(), parity }
    }

    /// Without a second count, the second part of a key only breaks ties.
    fn cost(objective: Objective, (first, second): (u32, u32)) -> Cost {
        Cost { first, second: if objective.has_second_count() { second } else { 0 } }
    }

    /// The least key that waits at each end, if there are two. It is infinite if none does.
    pub fn least_keys(&mut self) -> Option<[Cost; 2]> {
        (self.lists.len() > 1).then(|| [0, 1].map(|side| self.least_key(side)))
    }

    fn least_key(&mut self, side: usize) -> Cost {
        let list = &mut self.lists[side];
        let queued = list.queue.least_key().map(|key| Self::cost(self.objective, key));
        list.in_hand.iter().copied().chain(queued).min().unwrap_or(Cost::INFINITE)
    }

    /// No solution costs less. `keys` are the [least](Self::least_keys).
    pub fn bound(&mut self, keys: Option<[Cost; 2]>) -> Cost {
        let bound = match keys {
            None => self.least_key(0),
            Some(keys) if keys.contains(&Cost::INFINITE) => Cost::INFINITE,
            Some([one, other]) => {
                let sum = one.first + other.first;
                let half = sum.div_ceil(2);
                let first =
                    half + if self.objective.counts_moves_first() { 0 } else { (half + self.parity) % 2 };
                Cost {
                    first,
                    second: if sum == 2 * first { (one.second + other.second).div_ceil(2) } else { 0 },
                }
            }
        };
        bound.min(self.left_behind)
    }

    /// Fills the batch of the side that has worked least, if that has a step waiting.
    pub fn take<const N: usize>(&mut self, positions: usize, sides: &mut [Side<'_, N>]) -> Option<usize> {
        let index = usize::from(self.lists[self.lists.len() - 1].work < self.lists[0].work);
        let (list, batch) = (&mut self.lists[index], &mut sides[index].batch);
        let least = list.queue.least_key()?;
        for _ in 0..=(positions / POSITIONS_PER_STEP).min(MOST_STEPS - 1) {
            if list.queue.least_key().is_some_and(|key| key.0 == least.0) {
                batch
                    .taken
                    .extend(list.queue.pop().map(|(key, step)| (Self::cost(self.objective, key), step)));
            }
        }
        batch.taken.reverse();
        batch.least = Self::cost(self.objective, least);
        list.in_hand.push(batch.least);
        Some(index)
    }

    pub fn give(&mut self, side: usize, batch: &mut Batch, budget: &Budget<'_>) -> Result<(), Limit> {
        let list = &mut self.lists[side];
        batch.made.drain(..).try_for_each(|(key, step)| list.queue.push(key, step, budget))?;
        if let Some(index) = list.in_hand.iter().position(|&key| key == batch.least) {
            list.in_hand.swap_remove(index);
        }
        list.work += std::mem::take(&mut batch.work);
        self.left_behind = self.left_behind.min(batch.left_behind);
        Ok(())
    }
}
