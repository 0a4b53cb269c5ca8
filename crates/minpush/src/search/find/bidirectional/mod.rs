//! Greedy searches by single steps from both ends, for any solution. They write to one table for each
//! end, and a position in both tables is a solution, whichever searches put it there. Nothing here
//! supports a proof.

mod end;
mod legs;
mod sweep;

use end::{End, Stride};
use legs::Legs;
use sweep::Sweep;

use crate::Limit;
use crate::board::Way;
use crate::search::context::Context;
use crate::search::engine::{Engine, Flow};

/// The shares of the work of the forward sweep, the backward one and the legs. It comes to about half the
/// time for the sweeps, whose large tables make each step slower.
const SHARES: [u64; 3] = [3, 2, 7];

/// The work for which those hold, and the shares after it. On a small level, the sweeps are sure to meet in
/// the end. On a large one, they meet early or hardly ever.
const SMALL_LEVEL: (u64, [u64; 3]) = (1 << 25, [5, 7, 2]);
const LARGE_LEVEL: (u64, [u64; 3]) = (1 << 23, [1, 1, 14]);

/// The steps that the sweeps take alone, for each push of the bound. On an easy level that takes them
/// straight to a best solution, where the legs would find a longer one.
const HEAD_START: u32 = 5;

pub(in crate::search) struct Bidirectional<'a, const N: usize> {
    context: Context<'a, N>,
    /// Forward, then backward.
    ends: [End<'a, N>; 2],
    legs: Legs<'a, N>,
    sweeps: Option<[Sweep<'a, N>; 2]>,
    shares: [u64; 3],
    /// The work under these shares, in their order.
    worked: [u64; 3],
    later: (u64, [u64; 3]),
    head_start: u32,
}

impl<'a, const N: usize> Bidirectional<'a, N> {
    pub fn in_legs(context: Context<'a, N>, seed: u64) -> Result<Self, Limit> {
        let ends = [End::new(context, Way::Push)?, End::new(context, Way::Pull)?];
        Ok(Self {
            context,
            ends,
            legs: Legs::new(context.leads(), seed),
            sweeps: None,
            shares: SHARES,
            worked: [0; 3],
            later: if context.forward().board.is_small() { SMALL_LEVEL } else { LARGE_LEVEL },
            head_start: context.lower().first.saturating_mul(HEAD_START),
        })
    }

    pub fn with_sweeps(context: Context<'a, N>, seed: u64) -> Result<Self, Limit> {
        let search = Self::in_legs(context, seed)?;
        Ok(Self { sweeps: Some([Sweep::new(&search.ends[0])?, Sweep::new(&search.ends[1])?]), ..search })
    }
}

impl<const N: usize> Engine for Bidirectional<'_, N> {
    fn step(&mut self) -> Result<Flow, Limit> {
        let (budget, before) = (self.context.budget, self.context.budget.spent());
        self.head_start = self.head_start.saturating_sub(1);
        let (trial, later_shares) = self.later;
        if self.shares == SHARES && self.worked.iter().sum::<u64>() > trial {
            (self.shares, self.worked) = (later_shares, [0; 3]);
        }
        let running = if self.head_start > 0 { 2 } else { SHARES.len() };
        let behind = (0..running).min_by_key(|&index| self.worked[index] / self.shares[index]).unwrap_or(0);
        let (side, stride) = match self.sweeps.as_mut().and_then(|sweeps| sweeps.get_mut(behind)) {
            Some(sweep) => (behind, sweep.advance(end::own_first(&mut self.ends, behind))?),
            None => (self.legs.side(), self.legs.advance(&mut self.ends)?),
        };
        self.worked[behind] += budget.spent() - before;
        self.ends[side].earn(budget.spent() - before);
        match stride {
            Stride::Went => return Ok(Flow::More),
            Stride::Stuck => {}
            Stride::Met(here, there) => {
                let mut halves = [self.ends[side].line_to(here), self.ends[1 - side].line_to(there)];
                halves.rotate_left(side);
                self.context.offer(halves.concat());
            }
        }
        Ok(Flow::Done)
    }
}
