//! Tries one random style after another. A style that suits a level tends to solve it at once.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Style;
use crate::Limit;
use crate::search::{Engine, Flow, Run, knob};

pub(in crate::search) struct Restarts<'a, const N: usize> {
    run: Run<'a, N>,
    random: ChaCha8Rng,
    attempts: u64,
    /// The search under way, and the work that it has left.
    current: Option<(Box<dyn Engine + 'a>, u64)>,
    style: Style,
}

impl<'a, const N: usize> Restarts<'a, N> {
    pub fn new(run: Run<'a, N>, seed: u64) -> Self {
        Self { run, random: ChaCha8Rng::seed_from_u64(seed + u64::from(knob("SEED", 0))), attempts: 0, current: None, style: Style::PACKER }
    }
}

impl<const N: usize> Engine for Restarts<'_, N> {
    fn step(&mut self) -> Result<Flow, Limit> {
        let before = self.run.budget.spent();
        let Some((engine, left)) = &mut self.current else {
            self.attempts += 1;
            let boxes = u64::from(self.run.forward.board.boxes.len());
            let work = u64::from(knob("W", 10)) * 1000 * boxes.pow(2).max(100) * (4 + self.attempts) / 4;
            self.style = Style::random(&mut self.random);
            self.current = Some((super::start(self.run, self.style)?, work));
            return Ok(Flow::More);
        };
        let flow = engine.step()?;
        *left = left.saturating_sub(self.run.budget.spent() - before);
        if self.run.ledger.has_solution() && knob("V", 0) > 0 {
            eprintln!("WIN {} {:?}", self.attempts, self.style);
        }
        if flow == Flow::Done || *left == 0 {
            self.current = None;
        }
        Ok(Flow::More)
    }
}
