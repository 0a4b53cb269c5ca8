//! How often the searches from each end have seen each *motif*: a pattern of boxes in one *spot* of the floor.
//!
//! A motif that the other end has seen lies on some way to it, and one that this end has often seen leads to little
//! that is new. Unlike whole positions, motifs recur, so what is learned in one corner holds whatever the others do.

use std::cell::Cell;
use std::rc::Rc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::{Bits, Board, CellId, Push, Way};
use crate::budget::Budget;
use crate::memory::{Lease, Stash};
use crate::tuning::setting;
use crate::{Direction, Limit};

/// Spots of each size are laid until the middle of a new one would be in this many.
const OVERLAP: u8 = 2;

/// Motifs are hashed to so many counts for each spot, up to a limit. A collision only misleads a search.
const COUNTS_PER_SPOT: usize = 1 << 14;
const MOST_COUNTS: usize = 1 << 20;

/// A count is about the logarithm of the times seen, in four bits.
const HIGHEST_COUNT: u32 = 15;

/// A spot, and the bits of its hash that a box or a push there flips.
type Touch = (u16, u32);

pub(in crate::search) struct Motifs {
    /// By spot: its hash when it holds no box.
    empty: Vec<u32>,
    by_cell: Vec<Vec<Touch>>,
    by_push: Vec<[Vec<Touch>; 4]>,
    /// The spots that a live cell is in, on average.
    depth: u32,
    /// By hash: the forward end's count, and above it the backward one's.
    counts: Stash<Cell<u8>>,
    _lease: Lease,
}

impl Motifs {
    pub fn new<const N: usize>(board: &Board<N>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let (mut random, mut empty) = (ChaCha8Rng::seed_from_u64(0), Vec::new());
        let mut by_cell = vec![Vec::new(); board.cells];
        // Small spots soon tell something, and large ones go on telling for longer.
        for size in [setting("small-spot", 14), setting("large-spot", 28)] {
            let mut overlaps = vec![0; board.cells];
            for middle in board.live {
                if overlaps[usize::from(middle)] < OVERLAP {
                    budget.work(8 * size as usize)?;
                    for cell in spot(board, middle, size as usize).map(usize::from) {
                        overlaps[cell] += 1;
                        by_cell[cell].push((empty.len() as u16, random.random()));
                    }
                    empty.push(random.random());
                }
            }
        }
        let touches: usize = by_cell.iter().map(Vec::len).sum();
        let _lease = Lease::of(10 * touches * size_of::<Touch>() + 5 * size_of_val(&by_cell[..]), budget)?;
        let mut by_push = vec![<[Vec<Touch>; 4]>::default(); board.cells];
        for push in board.all_pushes().filter(|&push| board.floor.has(board.to(push))) {
            let [from, to] = [push.from, board.to(push)].map(|cell| &by_cell[usize::from(cell)]);
            by_push[usize::from(push.from)][push.direction as usize] = merged(from, to);
            budget.work(4)?;
        }
        let depth = (touches as u32 / board.live.len().max(1)).max(1);
        let counts = (COUNTS_PER_SPOT * empty.len()).next_power_of_two().min(MOST_COUNTS);
        Ok(Self { empty, by_cell, by_push, depth, counts: Stash::defaults(counts, budget)?, _lease })
    }

    #[inline]
    fn counts(&self, hash: u32) -> &Cell<u8> {
        &self.counts[hash as usize & (self.counts.len() - 1)]
    }
}

/// The live cells that are nearest to one, by walking.
fn spot<const N: usize>(board: &Board<N>, middle: CellId, size: usize) -> impl Iterator<Item = CellId> {
    let (mut cells, mut next) = (vec![middle], 0);
    while let Some(&cell) = cells.get(next).filter(|_| next < 2 * size) {
        for near in Direction::ALL.map(|way| board.step(cell, way)) {
            if board.floor.has(near) && !cells.contains(&near) {
                cells.push(near);
            }
        }
        next += 1;
    }
    cells.into_iter().filter(|&cell| board.live.has(cell)).take(size)
}

fn merged(one: &[Touch], other: &[Touch]) -> Vec<Touch> {
    let mut both = [one, other].concat();
    both.sort_unstable();
    let spots = both.chunk_by(|one, other| one.0 == other.0);
    spots.map(|touches| (touches[0].0, touches.iter().fold(0, |bits, touch| bits ^ touch.1))).collect()
}

/// What a search adds to a rank for the motifs over one cell.
#[derive(Clone, Copy)]
pub(in crate::search) struct Taste {
    /// If the other end has never seen them.
    pub unseen: u32,
    /// For each halving of the times that it has.
    pub rare: u32,
    /// For each doubling of the times that this end has.
    pub stale: u32,
}

/// One search's view of the motifs, and of those in the position in hand.
pub(in crate::search) struct Lens {
    motifs: Rc<Motifs>,
    /// Where this end's count is, within the two.
    shift: u8,
    /// By the two counts, in sixteenths.
    costs: [u16; 256],
    /// By spot: its hash, and its cost.
    spots: Vec<(u32, u16)>,
    total: u32,
}

impl Lens {
    pub fn new(motifs: Rc<Motifs>, way: Way, Taste { unseen, rare, stale }: Taste) -> Self {
        let shift = 4 * way as u8;
        let costs = std::array::from_fn(|counts| {
            let [own, other] = [shift, 4 - shift].map(|shift| counts as u32 >> shift & HIGHEST_COUNT);
            let cost = unseen * u32::from(other == 0) + rare * (HIGHEST_COUNT - other) + stale * own;
            (16 * cost / motifs.depth) as u16
        });
        Self { motifs, shift, costs, spots: Vec::new(), total: 0 }
    }

    /// Takes a position in hand, and gives its cost.
    pub fn look<const N: usize>(&mut self, boxes: Bits<N>, budget: &Budget<'_>) -> u32 {
        let motifs = &*self.motifs;
        budget.charge(2 + motifs.empty.len() / 8 + (boxes.len() * motifs.depth) as usize / 16);
        self.spots.clear();
        self.spots.extend(motifs.empty.iter().map(|&hash| (hash, 0)));
        for cell in boxes {
            for &(spot, bits) in &motifs.by_cell[usize::from(cell)] {
                self.spots[usize::from(spot)].0 ^= bits;
            }
        }
        self.total = 0;
        for (hash, cost) in &mut self.spots {
            *cost = self.costs[usize::from(motifs.counts(*hash).get())];
            self.total += u32::from(*cost);
        }
        self.total / 16
    }

    /// The cost after a push from the position in hand.
    #[inline]
    pub fn after(&self, push: Push) -> u32 {
        let change = |total: u32, &(spot, bits): &Touch| {
            let (hash, cost) = self.spots[usize::from(spot)];
            total + u32::from(self.costs[usize::from(self.motifs.counts(hash ^ bits).get())])
                - u32::from(cost)
        };
        self.motifs.by_push[usize::from(push.from)][push.direction as usize].iter().fold(self.total, change)
            / 16
    }

    /// Counts the motifs of the position in hand. The chance that a count rises halves each time that it does
    /// (Morris 1978).
    pub fn count(&self, budget: &Budget<'_>) {
        budget.charge(1 + self.spots.len() / 12);
        let luck = budget.spent() as u32;
        for &(hash, _) in &self.spots {
            let draw = (hash ^ luck).wrapping_mul(0x9e37_79b9).leading_zeros().min(HIGHEST_COUNT - 1);
            let counts = self.motifs.counts(hash);
            let rises = u32::from(counts.get() >> self.shift) & HIGHEST_COUNT <= draw;
            counts.set(counts.get() + (u8::from(rises) << self.shift));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Objective;
    use crate::board::each_push;
    use crate::search::tests::levels::trials;
    use crate::search::tests::with_run;

    #[test]
    fn what_one_end_has_seen_repels_it_and_draws_the_other() {
        for level in trials().into_iter().map(|entry| entry.level.unwrap()) {
            with_run::<9>(&level, Objective::Any, |context, _| {
                let (board, budget) = (&context.forward().board, context.budget);
                let lens = |way| context.lens(way, Taste { unseen: 12, rare: 1, stale: 2 }).unwrap();
                let [mut ahead, mut behind] = [Way::Push, Way::Pull].map(lens);
                let unknown = ahead.look(board.boxes, budget);
                (0..100).for_each(|_| ahead.count(budget));
                assert!(
                    ahead.look(board.boxes, budget) > unknown && behind.look(board.boxes, budget) < unknown
                );
                for push in each_push(&board.pushes(board.boxes, board.floor - board.boxes)) {
                    assert_eq!(
                        ahead.after(push),
                        lens(Way::Push).look(board.play(board.boxes, push).boxes, budget)
                    );
                }
            });
        }
    }
}
