//! Local search over two half solutions, one from each end, until their tips meet.
//!
//! A level of many small puzzles defeats a tree search, which multiplies their positions, and loses all
//! later work when it takes back an early mistake. Here each try reworks a small window alone: it may take
//! back pushes there, keeps those elsewhere, and searches both ways. The result stands unless it costs much
//! more, as in simulated annealing. Nothing here supports a proof.

mod gauge;
mod half;
mod hauls;
mod scene;
mod search;
mod side;
mod window;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use gauge::Gauge;
use half::{Draft, Tip};
use scene::Scene;
use search::Order;
use side::Side;
use window::{Window, any_of};

use crate::Limit;
use crate::board::{Bits, Way};
use crate::search::context::Context;
use crate::search::knowledge::Lead;
use crate::search::tables::Id;
use crate::tuning::setting;

/// The positions of a window's search. Many small searches do better than a few large ones.
const POSITIONS: Id = 25;

/// Half the windows double that, a quarter twice, and so on to this many times. Each adds a box.
const MAX_DOUBLINGS: u32 = 2;

/// A try that costs this much more stands half as often.
const TEMPERATURE: u32 = 8;

struct Repair<'a, const N: usize> {
    context: Context<'a, N>,
    random: ChaCha8Rng,
    /// Forward, then backward.
    sides: [Side<'a, N>; 2],
    gauge: Gauge<'a, N>,
    cost: u32,
}

pub(in crate::search) async fn repair<const N: usize>(context: Context<'_, N>) -> Result<(), Limit> {
    if context.forward().board.has_spare_goals() {
        return Ok(());
    }
    let (sides, gauge) =
        ([Side::new(context, Way::Push)?, Side::new(context, Way::Pull)?], Gauge::new(context)?);
    let mut repair = Repair { context, random: context.random(), sides, gauge, cost: 0 };
    // A run ends after so many tries without a new least cost, and each later one after more.
    for run in 0.. {
        repair.restart(run == 0);
        let (mut least, mut tries_left) = (u32::MAX, 1);
        while tries_left > 0 {
            if repair.cost < least {
                (least, tries_left) = (repair.cost, setting("repair-patience", 400) * (4 + run) / 4);
                repair.sides.iter_mut().for_each(|side| side.best.clone_from(&side.half));
            }
            tries_left -= 1;
            if repair.try_window()? {
                return Ok(());
            }
            context.budget.pause().await;
        }
    }
    Ok(())
}

impl<const N: usize> Repair<'_, N> {
    fn tips(&self) -> [Tip<N>; 2] {
        self.sides.each_ref().map(|side| side.half.tip)
    }

    /// Half the runs go on from the probes' d-nodes. Half of the rest keep the last one's best, but for the
    /// surroundings of a disagreement.
    fn restart(&mut self, is_first: bool) {
        let (board, random) = (self.sides[0].board, &mut self.random);
        let apart = self.sides[0].best.tip.boxes ^ self.sides[1].best.tip.boxes;
        let zone = any_of(apart, random).filter(|_| !is_first && random.random()).map(|cell| {
            let steps = 0..random.random_range(2..10u32);
            steps.fold(Bits::one(cell), |zone, _| zone | board.beside(zone) & board.floor)
        });
        let follows = !is_first && random.random();
        for side in &mut self.sides {
            side.restart(zone, random);
            if follows {
                side.follow(self.context.leads().get(Lead::Roomy(side.board.way)).to_vec());
            }
        }
        self.gauge.reset(random);
        self.cost = self.gauge.cost(&self.tips());
    }

    /// Each side in turn searches towards the other. That gives a pair of drafts, and where the searches
    /// met another.
    fn rework(&mut self, window: &Window<N>, positions: Id) -> Result<Vec<[Draft<N>; 2]>, Limit> {
        let (budget, random) = (self.context.budget, &mut self.random);
        let roots = self.sides.each_ref().map(|side| side.step_back(&window.cells, random));
        let tips = roots.each_ref().map(|(root, _)| root.tip);
        let odd_boxes = self.gauge.odd_boxes(window, tips.map(|tip| tip.boxes));
        let first = usize::from(random.random::<bool>());
        let (mut aim, mut cheapest) = (window.cutout.cut(&tips[1 - first].boxes) & window.zone, [0; 2]);
        for index in [first, 1 - first] {
            let Side { board, search, .. } = &mut self.sides[index];
            let scene = Scene::new(board, window, &tips[index], budget);
            let costs = (&odd_boxes.prices(index, aim), self.gauge.weights);
            cheapest[index] = search.run(&scene, costs, (Order::random(random), positions), budget)?;
            aim = search.boxes(cheapest[index]);
        }
        let met = self.sides[0].search.meeting(&self.sides[1].search, budget).filter(|&met| met != cheapest);
        let drafts =
            |ids: [Id; 2]| [0, 1].map(|index| self.sides[index].draft(&roots[index], window, ids[index]));
        Ok([cheapest].into_iter().chain(met).map(drafts).collect())
    }

    /// Adopts the cheapest pair that changes something, if it may stand. It tells whether that was a gain.
    fn choose(&mut self, pairs: Vec<[Draft<N>; 2]>) -> Result<bool, Limit> {
        let (now, slack) = (self.tips(), TEMPERATURE * self.random.random::<u32>().trailing_zeros());
        let priced = pairs.into_iter().filter(|pair| tips_of(pair) != now).map(|pair| {
            let cost = self.gauge.cost(&tips_of(&pair));
            (cost + self.gauge.surcharge(&tips_of(&pair)), cost, pair)
        });
        let Some((total, cost, pair)) = priced.min_by_key(|priced| priced.0) else { return Ok(false) };
        let to_beat = self.cost + self.gauge.surcharge_again(&now);
        if total > to_beat + slack || self.sides[0].is_lost(&pair[0])? || self.sides[1].is_lost(&pair[1])? {
            return Ok(false);
        }
        self.adopt(pair);
        self.cost = cost;
        Ok(total < to_beat)
    }

    fn adopt(&mut self, pair: [Draft<N>; 2]) {
        self.sides.iter_mut().zip(pair).for_each(|(side, draft)| side.half.adopt(draft));
    }

    /// Tells whether the search is over.
    fn try_window(&mut self) -> Result<bool, Limit> {
        // A window's positions cost so little that each side's search counts as one node.
        self.context.budget.spend_nodes(2)?;
        self.context.budget.charge(60);
        let (board, tips, random) = (self.sides[0].board, self.tips(), &mut self.random);
        let doublings = random.random::<u32>().trailing_zeros().min(MAX_DOUBLINGS);
        let boxes = random.random_range(2..=6) + doublings;
        let Some(window) = Window::random(board, &tips, &self.gauge.hauls, boxes, random) else {
            return Ok(true);
        };
        let mut pairs = self.rework(&window, POSITIONS << doublings)?;
        if let Some(index) = pairs.iter().position(|[ahead, behind]| ahead.tip.meets(&behind.tip)) {
            self.adopt(pairs.swap_remove(index));
            self.context.offer(
                self.sides.each_ref().map(|side| side.board.forward(side.half.line.clone())).concat(),
            )?;
            return Ok(true);
        }
        if !self.choose(pairs)? {
            let [ahead, behind] = self.tips();
            self.gauge.blame((ahead.boxes ^ behind.boxes) & window.cells);
        }
        Ok(false)
    }
}

fn tips_of<const N: usize>(pair: &[Draft<N>; 2]) -> [Tip<N>; 2] {
    pair.each_ref().map(|draft| draft.tip)
}
