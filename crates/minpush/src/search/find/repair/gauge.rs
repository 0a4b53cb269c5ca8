//! What two tips cost: how far they are apart, and how crowded each is.
//!
//! A cell on which they go on disagreeing gathers a surcharge, until it pays to move the disagreement
//! somewhere that it may be easier to settle. This is the breakout method (Morris 1993). So do the motifs that
//! a tip has long kept to.

use rand::Rng;

use super::half::Tip;
use super::hauls::Hauls;
use super::window::Window;
use crate::Limit;
use crate::board::{Bits, Board, CUTOUT_CELLS, CellId, Patch, Way};
use crate::budget::Budget;
use crate::search::context::Context;
use crate::search::knowledge::{Lens, Taste};
use crate::tuning::setting;

/// Surcharges lose a quarter after this many failures.
const FADE_EVERY: u32 = 60;

/// The cost of players that are in different parts of the floor.
const PARTED: u32 = 20;

/// By cell of a cutout: what a box there adds to the cost.
pub(super) type Prices = [i32; CUTOUT_CELLS];

#[derive(Clone, Copy, Default)]
pub(super) struct Weights {
    /// For each cell on which only one tip has a box.
    mismatch: u32,
    /// For each push between such cells.
    haul: u32,
    tightness: u32,
    closed: u32,
}

impl Weights {
    fn random(random: &mut impl Rng) -> Self {
        let mut about = |usual: u32| (usual << random.random_range(0..3u32)) / 2;
        Self { mismatch: about(3), haul: about(3), tightness: about(6), closed: about(8) }
    }

    /// The first cells that are closed count most, or a half would never shut a finished room.
    #[inline]
    pub fn crowding(&self, tightness: u32, closed_cells: u32) -> u32 {
        self.tightness * tightness + self.closed * ((16 * closed_cells) as f32).sqrt() as u32
    }
}

pub(super) struct Gauge<'a, const N: usize> {
    board: &'a Board<N>,
    budget: &'a Budget<'a>,
    pub hauls: Hauls,
    pub weights: Weights,
    surcharges: Vec<u32>,
    failures: u32,
    lenses: [Lens; 2],
}

impl<'a, const N: usize> Gauge<'a, N> {
    pub fn new(context: Context<'a, N>) -> Result<Self, Limit> {
        let (board, budget) = (&context.forward().board, context.budget);
        let taste = Taste { unseen: 0, rare: 0, stale: setting("repair-stale", 2) as u32 };
        let lenses = [context.lens(Way::Push, taste)?, context.lens(Way::Pull, taste)?];
        let (hauls, surcharges) = (Hauls::new(board, budget)?, vec![0; board.cells]);
        Ok(Self { board, budget, hauls, weights: Weights::default(), surcharges, failures: 0, lenses })
    }

    /// No one mix suits every level, so each run draws its own.
    pub fn reset(&mut self, random: &mut impl Rng) {
        self.weights = Weights::random(random);
        self.surcharges.fill(0);
    }

    /// The cost, without surcharges, of a forward tip and a backward one.
    pub fn cost(&self, [ahead, behind]: &[Tip<N>; 2]) -> u32 {
        self.budget.charge(4 * N);
        let crowding = |tip: &Tip<N>| {
            let free = self.board.floor - tip.boxes;
            self.weights.crowding(self.board.tightness(free), (free - tip.region).len())
        };
        let [spare, wanted] = [ahead.boxes - behind.boxes, behind.boxes - ahead.boxes].map(Vec::from_iter);
        self.weights.mismatch * 2 * spare.len() as u32
            + self.weights.haul * self.hauls.total(&spare, wanted, self.budget)
            + crowding(ahead)
            + crowding(behind)
            + PARTED * u32::from(!ahead.region.meets(behind.region))
    }

    pub fn surcharge(&mut self, tips: &[Tip<N>; 2]) -> u32 {
        let cells =
            (tips[0].boxes ^ tips[1].boxes).into_iter().map(|cell| self.surcharges[usize::from(cell)]);
        let motifs = self.lenses.iter_mut().zip(tips).map(|(lens, tip)| lens.look(tip.boxes, self.budget));
        cells.chain(motifs).sum()
    }

    /// The same, for tips that have stood for one more try.
    pub fn surcharge_again(&mut self, tips: &[Tip<N>; 2]) -> u32 {
        let surcharge = self.surcharge(tips);
        self.lenses.iter().for_each(|lens| lens.count(self.budget));
        surcharge
    }

    /// Notes that the tips still disagree on these cells, after a try that gained nothing.
    pub fn blame(&mut self, cells: Bits<N>) {
        cells.into_iter().for_each(|cell| self.surcharges[usize::from(cell)] += 1);
        self.failures = (self.failures + 1) % FADE_EVERY;
        if self.failures == 0 {
            self.surcharges.iter_mut().for_each(|surcharge| *surcharge = *surcharge * 3 / 4);
        }
    }

    /// For each side, what a box costs where the other side has none. A side with more boxes in the
    /// window must send some out, so its boxes also pay for the haul to where they are wanted.
    pub fn odd_boxes(&self, window: &Window<N>, boxes: [Bits<N>; 2]) -> OddBoxes {
        let [ahead, behind] = boxes.map(|boxes| (boxes & window.cells).len());
        let rich = usize::from(behind > ahead);
        let wanted = if ahead == behind { Bits::EMPTY } else { boxes[1 - rich] - boxes[rich] - window.cells };
        let (wanted, mut costs) = (Vec::from_iter(wanted), [[0; CUTOUT_CELLS]; 2]);
        self.budget.charge(window.zone.len() as usize * (3 + wanted.len()) / 10);
        for (own, cell) in window.zone.into_iter().map(usize::from).zip(window.cells) {
            let haul = |&other: &CellId| match rich {
                0 => self.hauls.between(cell, other),
                _ => self.hauls.between(other, cell),
            };
            let cost = self.weights.mismatch + self.surcharges[usize::from(cell)];
            costs[rich][own] = (cost + self.weights.haul * wanted.iter().map(haul).min().unwrap_or(1)) as i32;
            costs[1 - rich][own] = cost as i32;
        }
        OddBoxes(costs)
    }
}

pub(super) struct OddBoxes([Prices; 2]);

impl OddBoxes {
    /// The prices for one side, when the other has these boxes in the window.
    pub fn prices(&self, side: usize, theirs: Patch) -> Prices {
        let mut prices = self.0[side];
        theirs.into_iter().map(usize::from).for_each(|cell| prices[cell] = -self.0[1 - side][cell]);
        prices
    }
}
