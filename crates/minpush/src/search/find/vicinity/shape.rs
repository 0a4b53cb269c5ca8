//! The settings of one pass. None suits every stretch of a solution, so each pass draws its own.

use rand::Rng;

use super::weights::Weights;
use crate::Metric;

/// The most boxes in which a position may differ from its anchor.
pub(super) const MAX_STRAYS: usize = 6;

/// A pass may have three strays, and one more from each of these widths on.
const WIDE: [u32; MAX_STRAYS - 3] = [200, 1000, 4000];

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub weights: Weights,
    pub most_strays: usize,
    /// By strays: the positions that an anchor may keep.
    pub widths: [u32; MAX_STRAYS + 1],
    /// Whether the only pushes are the solution's, and those that head straight for a goal.
    pub is_lean: bool,
    /// What each push of the matching bound adds to a position's rank.
    pub slope: i64,
    /// The weight of the count that the pass is after.
    pub unit: i64,
    /// The most by which chance makes a push dearer, so that passes wander among equal solutions.
    pub noise: i64,
}

impl Shape {
    /// For a line with so many pushes, and steps of walking.
    pub fn draw(weights: Weights, (pushes, walk): (usize, u32), width: u32, random: &mut impl Rng) -> Self {
        let mut widths = [u32::MAX; MAX_STRAYS + 1];
        for strays in 1..=MAX_STRAYS {
            widths[strays] = if strays == 1 { width } else { (widths[strays - 1] * 5).div_ceil(8) };
        }
        // Where pushes come before moves, other searches see to the pushes.
        let is_after_moves = weights.each(Metric::Pushes) == Weights::FIRST && !weights.has_free_walks();
        // A push still to come counts for itself, and for more or less of the usual way to the next.
        let usual = weights.each(Metric::Moves) / pushes as i64 * i64::from(walk).min(64 * pushes as i64)
            + weights.change() / 4;
        Self {
            weights,
            most_strays: random.random_range(1..=3 + WIDE.partition_point(|&it| it <= width) as u32) as usize,
            widths,
            is_lean: random.random_ratio(5, 8),
            slope: weights.step(0, false) + usual / 16 * random.random_range(4..=26),
            unit: if is_after_moves { weights.each(Metric::Moves) } else { Weights::FIRST },
            noise: weights.least() / 16,
        }
    }
}
