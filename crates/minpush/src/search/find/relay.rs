//! Short attempts, each by a random search that takes over where another got to.
//!
//! Single pushes are best at getting out of a tight start, and a plan at packing. Where neither solves a
//! level alone, one after the other often does.

use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::feature_space::Style;
use super::gap::{Attempt, Finder, Gap};
use crate::Limit;
use crate::board::{Board, Push, Way};
use crate::search::context::Context;
use crate::search::knowledge::Lead;

/// The first attempt's effort. Each later one has one more.
const FIRST_EFFORT: u64 = 16;

/// An attempt that goes on from an earlier one takes the best of this many.
const TOURNAMENT: usize = 3;

/// What an attempt got to, after its rank.
type Partial = (u32, Arc<[Push]>);

pub(in crate::search) async fn relay<const N: usize>(context: Context<'_, N>) -> Result<(), Limit> {
    let (board, mut random, mut earlier) = (&context.forward().board, context.random(), Vec::new());
    for effort in FIRST_EFFORT.. {
        let (lead, length) = pick_head(context, &earlier, &mut random);
        let tail = if random.random_ratio(1, 3) {
            context.leads().get(Lead::Roomy(Way::Pull))
        } else {
            Arc::default()
        };
        let target =
            tail.iter().rfold(board.goals, |boxes, &push| board.play(boxes, board.undoing(push)).boxes);
        let gap = Gap { head: &lead[..length], tail: &tail, target };
        match gap.close(context, pick_finder(board, &mut random), effort).await? {
            Attempt::Solved(line) => return context.offer(line),
            Attempt::Failed(more) if more.is_empty() => {}
            Attempt::Failed(more) => {
                let line = [gap.head, &more].concat();
                let boxes = board.after_line(&line).boxes;
                earlier.push((
                    (boxes - board.goals).len() + board.count_parts(board.floor - boxes),
                    line.into(),
                ));
            }
        }
        context.budget.pause().await;
    }
    Ok(())
}

/// A line, and how much of it to keep. One that packs well has often made a mistake on the way.
fn pick_head<const N: usize>(
    context: Context<'_, N>,
    earlier: &[Partial],
    random: &mut ChaCha8Rng,
) -> (Arc<[Push]>, usize) {
    let best_of_some = (0..TOURNAMENT).filter_map(|_| earlier.choose(random)).min_by_key(|(rank, _)| rank);
    let (line, least_halves) = match random.random_range(0..6u32) {
        0 => (Arc::default(), 2),
        1 => (context.leads().get(Lead::Roomy(Way::Push)), 2),
        2 | 3 => (context.leads().get(Lead::Packed), 0),
        _ => (best_of_some.map(|(_, line)| line.clone()).unwrap_or_default(), 1),
    };
    let whole = line.len() as u32;
    let length = if random.random() { whole } else { random.random_range(whole * least_halves / 2..=whole) };
    (line, length as usize)
}

fn pick_finder<const N: usize>(board: &Board<N>, random: &mut ChaCha8Rng) -> Finder {
    match random.random_range(0..4u32) {
        0 if !board.has_spare_goals() => Finder::Bidirectional { seed: random.random() },
        1 => Finder::FeatureSpace(Style::planned(random)),
        2 => Finder::FeatureSpace(Style::usual(random.random())),
        _ => Finder::FeatureSpace(Style::random(random)),
    }
}
