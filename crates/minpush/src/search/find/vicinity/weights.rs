//! What each step costs a pass, so that one sum ranks solutions by several metrics in turn.

use crate::board::{Board, Push};
use crate::budget::Budget;
use crate::{Limit, Metric, Objective};

/// The weight of each metric in a ranking. Hundreds of one would outweigh a unit of the one before, but no small change
/// to a solution makes such a trade.
const PLACES: [i64; 5] = [1 << 38, 1 << 26, 1 << 18, 1 << 12, 1 << 6];

#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Weights([i64; 5]);

impl Weights {
    pub const FIRST: i64 = PLACES[0];

    pub fn ranking(order: &[Metric]) -> Self {
        order
            .iter()
            .zip(PLACES)
            .fold(Self::default(), |weights, (&metric, weight)| weights.with(metric, weight))
    }

    pub fn of(objective: Objective) -> Self {
        Self::ranking(&objective.order()[..1 + usize::from(objective.has_second_count())])
    }

    pub fn with(mut self, metric: Metric, weight: i64) -> Self {
        self.0[metric as usize] = weight;
        self
    }

    #[inline]
    pub fn each(&self, metric: Metric) -> i64 {
        self.0[metric as usize]
    }

    /// That of the last metric that counts.
    pub fn least(&self) -> i64 {
        self.0.into_iter().filter(|&weight| weight > 0).fold(Self::FIRST, i64::min)
    }

    /// What it costs to turn to another box, beside the walk.
    pub fn change(&self) -> i64 {
        self.0[Metric::BoxLines as usize..].iter().sum()
    }

    /// Whether only the pushes count, and not the way from one to the next.
    pub fn has_free_walks(&self) -> bool {
        self.each(Metric::Moves) == 0
    }

    /// A walk and a push.
    #[inline]
    pub fn step(&self, walk: u32, is_other_box: bool) -> i64 {
        self.each(Metric::Moves) * i64::from(walk + 1)
            + self.each(Metric::Pushes)
            + self.each(Metric::BoxLines) * i64::from(walk > 0 || is_other_box)
            + self.each(Metric::BoxChanges) * i64::from(is_other_box)
            + self.each(Metric::PushingSessions) * i64::from(walk > 0)
    }

    /// The weight of a forward line from the start, and the steps that it walks if those count.
    pub fn of_line<const N: usize>(
        &self,
        board: &Board<N>,
        line: &[Push],
        budget: &Budget<'_>,
    ) -> Result<(i64, u32), Limit> {
        let (mut position, mut last, mut total) = (board.start(), None, (0, 0));
        for &push in line {
            let walk = if self.has_free_walks() {
                0
            } else {
                board.walk_length(&position, board.before(push)).expect("the line is legal")
            };
            budget.work((1 + walk as usize) * (1 + N / 3))?;
            // The first push begins a session, with or without a walk.
            let session = self.each(Metric::PushingSessions) * i64::from(last.is_none() && walk == 0);
            total = (total.0 + self.step(walk, last != Some(push.from)) + session, total.1 + walk);
            (position, last) = (board.play(position.boxes, push), Some(board.to(push)));
        }
        Ok(total)
    }
}
