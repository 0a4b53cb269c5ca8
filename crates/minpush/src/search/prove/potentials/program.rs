//! The linear program whose dual is the best potential for the start.
//!
//! Each move has a count. For each cell, a part of that count is made while a box is there, and those parts form a way
//! of the player's: from the start or a push onto the cell, to the end or a push off it. The counts' sum is least.
//!
//! It is solved by primal-dual hybrid gradients (Chambolle and Pock 2011), reflected and drawn back to an anchor (Lu and
//! Yang 2024). Every sum has a fixed order, so all processors agree.

use std::iter::zip;

use super::{Graph, Move};
use crate::Limit;
use crate::budget::Budget;
use crate::memory::Stash;

/// Rows have a multiple of this many cells, for the vector units.
const LANES: usize = 8;

// The typical size of each kind of variable. Any sizes converge; these do so soonest on levels of 10 to 20 boxes.
const COUNT: f32 = 2.0;
const PART: f32 = 0.25;
const END: f32 = 0.025;
const SHARE: f32 = 0.1;
const PAIR: f32 = 0.5;
const PLAYER: f32 = 4.0;
const BOX: f32 = 10.0;

/// The anchor moves up once it has stood for this many tenths of all iterations, and for at least so many.
const ANCHOR_TENTHS: u32 = 3;
const LEAST_AGE: u32 = 20;

/// One kind of variable: now, and at the anchor.
struct Block {
    now: Stash<f32>,
    anchor: Stash<f32>,
}

pub(super) struct Program<'g> {
    graph: &'g Graph,
    /// A row has a place for each live cell, and then one that stands for none.
    width: usize,
    /// For each move, and then for each end.
    counts: Block,
    /// A row for each move. A cell's *share* of the move's cost is the dual of keeping its part within the count.
    parts: Block,
    shares: Block,
    /// The duals of the balances: a row of pairs for each place, a row for boxes alone, and then the player alone.
    duals: Block,
    /// For each of those: its step, what is unbalanced, and its value before reflection.
    steps: Stash<f32>,
    excess: Stash<f32>,
    latest: Stash<f32>,
    row: Vec<f32>,
    iterations: u32,
    age: u32,
}

#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline]
fn sum(row: &[f32]) -> f32 {
    let add = |sums: [f32; LANES], lanes: &[f32; LANES]| std::array::from_fn(|lane| sums[lane] + lanes[lane]);
    row.as_chunks().0.iter().fold([0.0; LANES], add).iter().sum()
}

impl<'g> Program<'g> {
    pub fn new(graph: &'g Graph, budget: &Budget<'_>) -> Result<Self, Limit> {
        let (width, places, moves) =
            ((graph.live + 1).next_multiple_of(LANES), graph.floor, graph.moves.len());
        let zeros = |length| Stash::filled(0.0, length, budget);
        let block = |length| Ok(Block { now: zeros(length)?, anchor: zeros(length)? });
        let (boxes, players, length) = (places * width, (places + 1) * width, (places + 1) * width + places);
        // A step is a variable's size over the sizes of those that it meets.
        let (mut met, mut steps) = (vec![0.0; places], zeros(length)?);
        steps[boxes..players].fill(END * graph.ends.len() as f32);
        for &Move { from, to, pushed } in &graph.moves {
            [from, to].into_iter().for_each(|place| met[place] += 1.0);
            pushed.into_iter().flat_map(|pushed| [to, pushed]).for_each(|cell| steps[boxes + cell] += COUNT);
        }
        steps[boxes..players].iter_mut().for_each(|step| *step = BOX / *step);
        for (place, met) in met.into_iter().enumerate() {
            steps[place * width..][..width].fill(PAIR / (met * PART + COUNT / 2.0 + END));
            steps[players + place] = PLAYER / (met * COUNT + END);
        }
        Ok(Self {
            graph,
            width,
            counts: block(moves + graph.ends.len())?,
            parts: block(moves * width)?,
            shares: block(moves * width)?,
            duals: block(length)?,
            steps,
            excess: zeros(length)?,
            latest: zeros(length)?,
            row: vec![0.0; width],
            iterations: 0,
            age: 0,
        })
    }

    /// In moves.
    pub fn pair(&self, player: usize, cell: usize) -> f32 {
        self.latest[player * self.width + cell] + self.latest[self.graph.floor * self.width + cell]
    }

    pub fn iterate(&mut self, budget: &Budget<'_>) -> Result<(), Limit> {
        let Self { graph, counts, parts, shares, duals, excess, row, .. } = self;
        let (width, pull, now, excess) =
            (self.width, 1.0 / (self.age + 2) as f32, &duals.now[..], &mut excess[..]);
        let (boxes, players) = (graph.floor * width, (graph.floor + 1) * width);
        let drawn = |reflected: f32, anchor: f32| reflected + pull * (anchor - reflected);
        // Takes a count's step against its reduced cost, and gives the reflection.
        let mut count = |index: usize, change: f32| {
            let reflected = 2.0 * positive(counts.now[index] - change) - counts.now[index];
            counts.now[index] = drawn(reflected, counts.anchor[index]);
            reflected
        };
        let add_position = |excess: &mut [f32], player: usize, cells: &[usize], amount: f32| {
            excess[players + player] += amount;
            cells
                .iter()
                .flat_map(|cell| [player * width + cell, boxes + cell])
                .for_each(|it| excess[it] += amount);
        };
        let potential = |player: usize, cells: &[usize]| {
            now[players + player]
                + cells.iter().map(|cell| now[player * width + cell] + now[boxes + cell]).sum::<f32>()
        };
        excess.fill(0.0);
        for image in &graph.images {
            add_position(excess, image[graph.player], &graph.boxes, 1.0 / graph.images.len() as f32);
        }
        let count_step = COUNT / (graph.live as f32 * SHARE + 2.0 * (PLAYER + BOX + PAIR));
        let (part_step, share_step) = (PART / (SHARE + 2.0 * PAIR), SHARE / (COUNT + PART));
        for (index, &Move { from, to, pushed }) in graph.moves.iter().enumerate() {
            let (at, before) = (index * width, pushed.map(|_| to));
            let (part, share) = (&mut parts.now[at..][..width], &mut shares.now[at..][..width]);
            let fall = potential(from, before.as_slice()) - potential(to, pushed.as_slice());
            let count = count(index, count_step * (1.0 - fall - sum(share)));
            // No box stays where the move goes, and a prohibitive share sees to that.
            let barred = [from, to, pushed.unwrap_or(to)].map(|place| place.min(graph.live));
            barred.iter().for_each(|&cell| share[cell] = 1e9);
            let (here, there, row) =
                (&now[from * width..][..width], &now[to * width..][..width], &mut row[..width]);
            let anchors = (&parts.anchor[at..][..width], &shares.anchor[at..][..width]);
            for cell in 0..width {
                row[cell] = 2.0 * positive(part[cell] - part_step * (share[cell] - here[cell] + there[cell]))
                    - part[cell];
                part[cell] = drawn(row[cell], anchors.0[cell]);
                let reflected = 2.0 * positive(share[cell] + share_step * (row[cell] - count)) - share[cell];
                share[cell] = drawn(reflected, anchors.1[cell]);
            }
            barred.iter().for_each(|&cell| share[cell] = 0.0);
            zip(&mut excess[from * width..], &*row).for_each(|(excess, part)| *excess -= part);
            zip(&mut excess[to * width..], &*row).for_each(|(excess, part)| *excess += part);
            add_position(excess, from, before.as_slice(), -count);
            add_position(excess, to, pushed.as_slice(), count);
            budget.work(3 + width / 11)?;
        }
        let end_step = END / (graph.goals.len() as f32 * (PAIR + BOX) + PLAYER);
        for (index, &end) in zip(graph.moves.len().., &graph.ends) {
            add_position(excess, end, &graph.goals, -count(index, -end_step * potential(end, &graph.goals)));
        }
        let changes = zip(self.steps.iter(), excess.iter()).map(|(step, excess)| step * excess);
        for ((now, &anchor), (latest, change)) in
            zip(zip(duals.now.iter_mut(), duals.anchor.iter()), zip(self.latest.iter_mut(), changes))
        {
            (*latest, *now) = (*now + change, drawn(*now + 2.0 * change, anchor));
        }
        (self.iterations, self.age) = (self.iterations + 1, self.age + 1);
        if self.age >= LEAST_AGE.max(self.iterations * ANCHOR_TENTHS / 10) {
            [counts, parts, shares, duals]
                .into_iter()
                .for_each(|block| block.anchor.copy_from_slice(&block.now));
            self.age = 0;
        }
        Ok(())
    }
}
