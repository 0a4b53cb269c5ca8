//! Ruin and recreate (Schrimpf and others 2000): the way out of a solution that no small change shortens.
//!
//! A round throws away a long stretch and solves it afresh, which makes the solution longer. The
//! optimisers then work on that draft, apart from the incumbent, until they stop gaining.

use std::pin::pin;
use std::sync::Arc;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::feature_space::Style;
use super::gap::{Attempt, Finder, Gap};
use super::{neighbourhood, vicinity};
use crate::Limit;
use crate::board::{Board, Push};
use crate::budget::Maybe;
use crate::search::context::Context;
use crate::search::knowledge::{Incumbent, Solution};

/// The first round's effort. It grows by one every other round, as few stretches need much.
const FIRST_EFFORT: u64 = 14;

/// Single pushes are cheap, and more often find another way than feature-space search does.
const BIDIRECTIONAL_FAVOUR: u64 = 3;

/// The optimisers' least work without a gain that ends a round, for each push, and their turns in that time.
const PATIENCE: u64 = 4000;
const TURNS: u64 = 4;

/// Where moves count, vicinity search has this many times the work of the other optimiser.
const MOVES_FAVOUR: u64 = 8;

/// In thousandths of the solution.
const LONGEST_SPAN: u64 = 1000;

/// The next round starts from a draft that is within one part in this many of the incumbent.
const TOLERANCE: u32 = 33;

pub(in crate::search) async fn recreate<const N: usize>(context: Context<'_, N>) -> Result<(), Limit> {
    let (mut random, mut upper, Some(mut from)) = (context.random(), context.upper(), context.incumbent())
    else {
        return Ok(());
    };
    // A typical stretch. It settles where half can be solved.
    let mut span = if context.objective().counts_moves() { LONGEST_SPAN } else { LONGEST_SPAN / 2 };
    for round in 0.. {
        let effort = FIRST_EFFORT + round / 2;
        let (finder, effort) = match random.random() {
            true => (Finder::Bidirectional { seed: random.random() }, BIDIRECTIONAL_FAVOUR * effort),
            false => (Finder::FeatureSpace(Style::random(&mut random)), effort),
        };
        let gap = ruin(&context.forward().board, &from.line, span, &mut random);
        if let Attempt::Solved(draft) = gap.close(context, finder, effort).await? {
            span = (span * 8 / 7).min(LONGEST_SPAN);
            from = shorten(context.with_seed(random.random()), draft).await?.unwrap_or(from);
        } else {
            span = (span * 7 / 8).max(8);
        }
        context.budget.pause().await;
        if context.upper() < upper {
            (upper, from) = (context.upper(), context.incumbent().unwrap_or(from));
        }
    }
    Ok(())
}

fn ruin<'a, const N: usize>(
    board: &Board<N>,
    line: &'a [Push],
    span: u64,
    random: &mut ChaCha8Rng,
) -> Gap<'a, N> {
    let total = line.len() as u64;
    let length = 2 + total * random.random_range(span / 2..2 * span) / 1000;
    let end = random.random_range(length / 2..=total + length / 2);
    let (start, end) = (end.saturating_sub(length) as usize, end.min(total) as usize);
    Gap { head: &line[..start], tail: &line[end..], target: board.after_line(&line[..end]).boxes }
}

/// The draft at its best, if that is good enough to start from.
async fn shorten<const N: usize>(run: Context<'_, N>, line: Vec<Push>) -> Maybe<Arc<Solution>> {
    let (draft, slice) = (Incumbent::default(), PATIENCE * line.len() as u64 / TURNS / 2);
    let context = run.with_draft(&draft);
    context.offer(line)?;
    let (mut one, mut other) = (pin!(neighbourhood(context)), pin!(vicinity(context)));
    let favour = if run.objective().counts_moves() { MOVES_FAVOUR } else { 1 };
    let (mut fruitful, mut fruitless) = (0, 0);
    // Moves fall slowly and for long, and a draft's first ones say little about its last.
    while fruitless < TURNS + if favour > 1 { fruitful / 2 } else { 0 } {
        let cost = draft.cost();
        if run.budget.within(slice, &mut one).await.transpose()?.is_some()
            || run.budget.within(slice * favour, &mut other).await.transpose()?.is_some()
        {
            break;
        }
        (fruitful, fruitless) =
            if draft.cost() < cost { (fruitful + fruitless + 1, 0) } else { (fruitful, fruitless + 1) };
    }
    let best = run.upper().first;
    Ok(draft.get().filter(|draft| draft.cost.first <= best + best / TOLERANCE))
}
