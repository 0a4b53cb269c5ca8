//! Short searches that take the two ends towards each other (d-node retargeting, Politowski and Pohl 1984).
//!
//! A tight level is tight at its ends, and roomy in between. Each end has a position, its *d-node*. In a round, each in
//! turn runs a *probe* towards the other's, and moves its own to the nearest and roomiest position that it found.

mod open;
mod probe;
mod style;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use probe::{Ending, Probe};
use style::Style;

use super::end::End;
use crate::Limit;
use crate::board::{Bits, Board, Push};
use crate::budget::Maybe;
use crate::search::context::Context;
use crate::search::knowledge::Lead;
use crate::search::tables::best_first::Flow;
use crate::search::tables::{Id, Table};
use crate::tuning::setting;

/// A d-node can be a dead end. In one round of this many, it goes back part of its way.
const ROUNDS_PER_RETREAT: u32 = 20;

/// A probe sets out from the starts, the d-node, and so many positions on its way and earlier d-nodes.
const ON_THE_WAY: usize = 2;
const EARLIER: usize = 4;

/// The boxes in a round's window, or 0 for the whole level.
const WINDOWS: [u32; 4] = [0, 0, 6, 12];

/// What one end remembers from probe to probe.
#[derive(Default)]
struct Trail {
    d_node: Id,
    earlier: Vec<Id>,
}

pub(super) struct Probes {
    random: ChaCha8Rng,
    /// Forward, then backward.
    trails: [Trail; 2],
    /// The rounds since the trails last started over, and the times that they have.
    rounds: u64,
    restarts: u64,
}

impl Probes {
    pub fn new<const N: usize>(context: Context<'_, N>) -> Self {
        Self { random: context.random(), trails: Default::default(), rounds: 0, restarts: 0 }
    }

    /// Runs a probe from each end, unless they meet.
    pub async fn round<const N: usize>(&mut self, ends: &mut [End<'_, N>; 2]) -> Maybe<Vec<Push>> {
        let (window, first, mut earlier) =
            (self.begin(ends)?, usize::from(self.random.random::<bool>()), None);
        for side in [first, 1 - first] {
            let (before, end) = (ends[side].budget.spent(), &mut ends[side]);
            let mut probe = self.set_out(end, window)?;
            // On a huge level, the distances to the target take long to measure.
            let work = (setting("probe-work", 70_000) * (5 + self.rounds) / 5)
                .max(2 * (end.budget.spent() - before));
            let (flow, mut best) = (probe.run(end, work, earlier.as_ref()).await?, probe.best());
            match flow {
                Flow::Ended(Ending::Met(line)) => return Ok(Some(line)),
                Flow::Ended(Ending::Agreed(here, there)) => {
                    (best, self.trails[1 - side].d_node) = (here, there)
                }
                Flow::Exhausted => self.retreat(&*end.tables()?, 1 - side),
                Flow::More => {}
            }
            self.trails[side].d_node = best;
            self.trails[side].earlier.push(best);
            earlier = Some(probe);
        }
        Ok(None)
    }

    fn retreat<const N: usize>(&mut self, tables: &[Table<N>; 2], side: usize) {
        let d_node = &mut self.trails[side].d_node;
        *d_node = tables[side].path(*d_node).choose(&mut self.random).copied().unwrap_or(0);
    }

    /// Gives the round's window.
    fn begin<const N: usize>(&mut self, ends: &[End<'_, N>; 2]) -> Maybe<Bits<N>> {
        let tables = ends[0].tables()?;
        for (side, End { context, board, .. }) in ends.iter().enumerate() {
            context.leads().set(Lead::Roomy(board.way), tables[side].line(board, self.trails[side].d_node));
            if self.random.random_ratio(1, ROUNDS_PER_RETREAT) {
                self.retreat(&tables, side);
            }
        }
        // Trails that go wrong early seldom recover, so they start over or from part of the way, each time later.
        if self.rounds >= setting("probe-rounds", 16) * (2 + self.restarts) / 2 {
            (self.rounds, self.restarts) = (0, self.restarts + 1);
            let is_afresh = self.random.random::<bool>();
            for side in 0..2 {
                self.retreat(&tables, side);
                let d_node = if is_afresh { 0 } else { self.trails[side].d_node };
                self.trails[side] = Trail { d_node, earlier: Vec::new() };
            }
        }
        self.rounds += 1;
        Ok(window(
            ends[0].board,
            [0, 1].map(|side| tables[side].boxes(self.trails[side].d_node)),
            &mut self.random,
        ))
    }

    fn set_out<'a, const N: usize>(
        &mut self,
        end: &End<'a, N>,
        window: Option<Bits<N>>,
    ) -> Result<Probe<'a, N>, Limit> {
        let (tables, side, random) = (end.tables()?, end.board.way as usize, &mut self.random);
        let (own, theirs, style) = (&self.trails[side], &self.trails[1 - side], Style::random(random));
        let target = tables[1 - side].boxes(if style.aims_at_end { 0 } else { theirs.d_node });
        let mut sources = Vec::from_iter(0..end.starts);
        for (ids, count) in [(&tables[side].path(own.d_node), ON_THE_WAY), (&own.earlier, EARLIER)] {
            sources.extend((0..count).filter_map(|_| ids.choose(random)));
        }
        sources.push(own.d_node);
        Probe::new(end, (&tables[side], &sources), target, style, window)
    }
}

/// Cells round one in which two sets of boxes differ; if it can be, with as many boxes of each.
fn window<const N: usize>(
    board: &Board<N>,
    [one, other]: [Bits<N>; 2],
    random: &mut impl Rng,
) -> Option<Bits<N>> {
    let size = *WINDOWS.choose(random).filter(|&&size| 0 < size && size < one.len())?;
    let mut window = Bits::one(*Vec::from_iter(one ^ other).choose(random)?);
    loop {
        let held = (window & one).len();
        if held >= size && held == (window & other).len() || held >= 2 * size {
            return Some(window);
        }
        window = (window | board.beside(window)) & board.floor;
    }
}
