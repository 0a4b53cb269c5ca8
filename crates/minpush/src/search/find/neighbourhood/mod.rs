//! Large-neighbourhood search (Shaw 1998) on the best solution.
//!
//! Each round takes a stretch of the solution and frees a few of its boxes. The others keep their
//! pushes, in order. A search then finds the cheapest way to fit the freed boxes between them.

mod stretch;

use std::ops::Range;
use std::sync::Arc;

use rand::Rng;

use stretch::Stretch;

use crate::Limit;
use crate::board::{Bits, Board, Push};
use crate::search::context::Context;
use crate::search::tables::Table;

/// The positions that a round may visit, until rounds begin to fail.
const FIRST_EFFORT: usize = 500;

pub(in crate::search) async fn neighbourhood<const N: usize>(context: Context<'_, N>) -> Result<(), Limit> {
    let (board, budget, mut random) = (&context.forward().board, context.budget, context.random());
    let mut table = Table::new(board);
    while let Some(best) = context.incumbent().filter(|best| !best.line.is_empty()) {
        let (line, movers) = (&best.line, movers(board, &best.line));
        // The more rounds have failed, the bolder the next.
        for failures in (0..).take_while(|_| context.incumbent().is_some_and(|now| Arc::ptr_eq(&now, &best)))
        {
            budget.work(50 + line.len() * (1 + N / 8))?;
            let range = pick_range(line.len() as u32, &mut random);
            let count = random.random_range(1..=3 + (failures / 8).max(1u32).ilog2());
            let freed = pick_boxes(board, (&line[range.clone()], &movers[range.clone()]), count, &mut random);
            let pushes = Vec::from_iter(range.clone().map(|at| (line[at], freed.contains(&movers[at]))));
            let (head, tail) = (&line[..range.start], &line[range.end..]);
            let ends = (board.after_line(head), tail.first().map(|&push| board.before(push)));
            let effort = FIRST_EFFORT * (1 + (failures as usize / 32).isqrt());
            if let Some(better) = Stretch::new(context, ends, &pushes, effort)?.shorten(&mut table).await? {
                context.offer([head, &better, tail].concat())?;
            }
            budget.pause().await;
        }
    }
    Ok(())
}

/// Which box makes each push.
fn movers<const N: usize>(board: &Board<N>, line: &[Push]) -> Vec<u16> {
    let mut box_at = Vec::from_iter(0..board.cells as u16);
    let mover = |&push: &Push| {
        box_at[usize::from(board.to(push))] = box_at[usize::from(push.from)];
        box_at[usize::from(push.from)]
    };
    line.iter().map(mover).collect()
}

/// A range of pushes, of a length that is uniform on a log scale.
fn pick_range(total: u32, random: &mut impl Rng) -> Range<usize> {
    let scale = 8 << random.random_range(0..=(total / 4).max(1).ilog2());
    let length = random.random_range(scale..2 * scale);
    let end = random.random_range(length / 2..=total + length / 2).max(1);
    end.saturating_sub(length).min(total - 1) as usize..end.min(total) as usize
}

/// The boxes to free: one at random, then mostly those whose paths cross the paths so far.
fn pick_boxes<const N: usize>(
    board: &Board<N>,
    (line, movers): (&[Push], &[u16]),
    count: u32,
    random: &mut impl Rng,
) -> Vec<u16> {
    // Where a box rests tells more than where it passes.
    let rests = Vec::from_iter((0..line.len()).filter(|&at| at == 0 || movers[at] != movers[at - 1]));
    let (mut freed, mut near) = (Vec::new(), Bits::<N>::EMPTY);
    for attempt in 0..8 * count {
        let index = random.random_range(0..rests.len() as u32) as usize;
        let (first, last) = (rests[index], rests.get(index + 1).map_or(line.len(), |&next| next) - 1);
        let crosses = near.has(line[first].from) || near.has(board.to(line[last]));
        if freed.len() < count as usize && !freed.contains(&movers[first]) && (crosses || attempt % 8 == 0) {
            freed.push(movers[first]);
            let own = line.iter().zip(movers).filter(|&(_, &mover)| mover == movers[first]);
            let path: Bits<N> = own.map(|(push, _)| push.from).collect();
            near |= path | board.beside(path);
        }
    }
    freed
}
