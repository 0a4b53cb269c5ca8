//! Prices the goals, by the dual of the start's matching, and derives the reduced costs.
//!
//! Many sets of prices prove the same matching, and they differ in what the lemmas can then add.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::assignment::Assignment;
use crate::board::{Bits, Board, CellId, Distances, FAR, Push};
use crate::budget::{Budget, Maybe};
use crate::search::knowledge::{Discounts, ReducedCosts};
use crate::{Direction, Limit};

/// The potential of a slot from which no goal can be reached.
pub(in crate::search) const UNREACHED: i32 = 1 << 28;

/// Where the matching leaves the gap between two prices open, it is kept within this many pushes.
const MAX_SPREAD: i32 = 80;

#[derive(Clone, Copy)]
pub(in crate::search) enum Prices<'a> {
    /// With the seed 0, from the middle of those that are optimal. With any other, at random among those.
    Drawn(u64),
    /// By cell. Any prices are sound.
    Given(&'a [i32]),
}

/// Reduced costs with no discounts, under which a solution costs what it really does.
pub(in crate::search) fn whole_costs<const N: usize>(
    board: &Board<N>,
    budget: &Budget<'_>,
) -> Maybe<ReducedCosts<N>> {
    reduce(board, &vec![[0; 4]; board.cells], Prices::Drawn(0), budget)
}

/// Reduced costs for pushes that weigh one, less two for each unit of discount. There are none if one would be
/// negative, or a cycle of pushes would gain.
pub(in crate::search) fn reduce<const N: usize>(
    board: &Board<N>,
    discounts: &Discounts,
    prices: Prices<'_>,
    budget: &Budget<'_>,
) -> Maybe<ReducedCosts<N>> {
    let discount = |push: Push| i32::from(discounts[usize::from(push.from)][push.direction as usize]);
    let weight = |push| 1 - 2 * discount(push);
    let lift = 2 * discounts.iter().flatten().map(|&units| i32::from(units)).sum::<i32>();
    let signed = Distances::signed(board, (board.floor, board.player), weight, lift, budget)?;
    let Some(distances) = signed else { return Ok(None) };
    let lifted = match prices {
        Prices::Drawn(seed) => optimal_prices(board, &distances, seed, budget)?,
        Prices::Given(prices) => {
            board.goals.into_iter().map(|goal| prices[usize::from(goal)] + lift).collect()
        }
    };
    let potential = |slot| {
        let reached = distances.row(slot).iter().zip(&lifted).filter(|(distance, _)| **distance != FAR);
        reached.map(|(&distance, price)| i32::from(distance) - price).min().unwrap_or(UNREACHED)
    };
    let potentials = Vec::from_iter((0..distances.sides.slots()).map(potential));
    let (sides, mut prices) = (distances.sides.clone(), vec![0; board.cells]);
    board.goals.into_iter().zip(&lifted).for_each(|(goal, price)| prices[usize::from(goal)] = price - lift);
    let mut pushes = vec![[ReducedCosts::<N>::NO_GOAL; 4]; board.cells];
    let (mut free, mut exits) = ([Bits::EMPTY; 4], [Bits::EMPTY; 4]);
    for (from, direction) in board.live.into_iter().flat_map(|from| Direction::ALL.map(|way| (from, way))) {
        let (push, way) = (Push { from, direction }, direction as usize);
        let [to, before, after] = [board.to(push), board.before(push), board.after(push)];
        if board.floor.has(to)
            && board.floor.has(before)
            && board.floor.has(after)
            && potentials[sides.slot(to, after)] != UNREACHED
        {
            let cost =
                weight(push) + potentials[sides.slot(to, after)] - potentials[sides.slot(from, before)];
            // A cost that is rounded down or capped is still a bound.
            let Ok(units) = u8::try_from((cost >> 1).min((ReducedCosts::<N>::NO_GOAL - 1).into())) else {
                return Ok(None);
            };
            pushes[usize::from(from)][way] = units;
            if cost == 0 {
                free[way] = free[way].with(from);
                exits[way] = if discount(push) > 0 { exits[way].with(from) } else { exits[way] };
            }
        }
    }
    budget.work(sides.slots() * (4 + lifted.len() / 8))?;
    Ok(Some(ReducedCosts { sides, potentials, prices, pushes, free, exits, is_strict: true }))
}

/// A price for each goal. Each has its goal's colour as its parity, which makes reduced costs even.
fn optimal_prices<const N: usize>(
    board: &Board<N>,
    distances: &Distances,
    seed: u64,
    budget: &Budget<'_>,
) -> Result<Vec<i32>, Limit> {
    let (boxes, goals) = (Vec::from_iter(board.boxes), Vec::from_iter(board.goals));
    let mut assignment = Assignment::new(boxes.len());
    let mut total = |player: CellId| {
        boxes.iter().enumerate().for_each(|(index, &cell)| {
            assignment.place(index, distances.sides.slot(cell, player), distances)
        });
        assignment.total(distances, budget)
    };
    let mut totals = Vec::new();
    for start in board.starts() {
        totals.extend(total(start.player)?.map(|total| (total, start.player)));
    }
    let colours = Vec::from_iter(goals.iter().map(|&goal| board.colour(goal) as i32));
    // Any prices are sound, so these will do for boxes that cannot be matched.
    let Some((_, player)) = totals.into_iter().min() else { return Ok(colours) };
    total(player)?;
    // In units of two pushes: by how much the price of each goal may exceed that of each other.
    let most_above = |goal: usize| {
        let (row, prices) = (
            distances.row(distances.sides.slot(boxes[assignment.owner(goal)], player)),
            assignment.goal_prices(),
        );
        let gap = |other: usize| {
            (i32::from(row[other]) - i32::from(row[goal])).min(prices[other] - prices[goal] + MAX_SPREAD)
        };
        Vec::from_iter(
            (0..goals.len()).map(|other| (gap(other) - colours[other] + colours[goal] + 1).div_euclid(2)),
        )
    };
    let mut gaps = Vec::from_iter((0..goals.len()).map(most_above));
    for via in 0..goals.len() {
        let onward = gaps[via].clone();
        for row in gaps.iter_mut() {
            let first = row[via];
            row.iter_mut().zip(&onward).for_each(|(gap, rest)| *gap = (*gap).min(first + rest));
        }
    }
    budget.work(goals.len().pow(3) / 32)?;
    let units = if seed == 0 { middle(&gaps) } else { random(&gaps, seed) };
    Ok(units.iter().zip(colours).map(|(units, colour)| 2 * units + colour).collect())
}

/// The mean of the extreme prices. Rounding all down keeps every gap.
fn middle(gaps: &[Vec<i32>]) -> Vec<i32> {
    let count = gaps.len();
    let mean = |goal: usize| {
        (0..count)
            .map(|other| gaps[other][goal] - gaps[goal][other])
            .sum::<i32>()
            .div_euclid(2 * count as i32)
    };
    (0..count).map(mean).collect()
}

fn random(gaps: &[Vec<i32>], seed: u64) -> Vec<i32> {
    let (mut random, mut order) = (ChaCha8Rng::seed_from_u64(seed), Vec::from_iter(0..gaps.len()));
    order.shuffle(&mut random);
    let mut units = vec![0i32; gaps.len()];
    for (done, &goal) in order.iter().enumerate().skip(1) {
        let range = |&other: &usize| (units[other] - gaps[goal][other], units[other] + gaps[other][goal]);
        let (least, most) = order[..done]
            .iter()
            .map(range)
            .fold((i32::MIN, i32::MAX), |all, one| (all.0.max(one.0), all.1.min(one.1)));
        units[goal] = random.random_range(least..=most);
    }
    units
}
