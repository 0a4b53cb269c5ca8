//! Searches by single steps from both ends, for any solution. All workers write to one table for each end, and a
//! position in both tables is a solution, whichever searches put it there.

mod end;
mod greedy;
mod probes;

use std::sync::Arc;

use end::End;
use greedy::Greedy;
use probes::Probes;

use crate::Limit;
use crate::board::{Board, Way};
use crate::search::context::Context;
use crate::search::tables::SharedTables;
use crate::search::tables::best_first::{Flow, Node};
use crate::tuning::setting;

/// The steps that each greedy search takes alone, for each push of the bound. On an easy level that takes them
/// straight to a best solution, where probes would find a longer one.
const HEAD_START: u64 = 2;

/// Each greedy search's work, in sixteenths of the probes'. On a small level they are sure to meet in the end. On a
/// large one they meet early or hardly ever.
fn greedy_share(is_small: bool, work: u64) -> u64 {
    match is_small {
        true if work > 1 << 24 => setting("greedy-small", 24),
        false if work > 1 << 22 => setting("greedy-large", 1),
        _ => 6,
    }
}

pub(in crate::search) async fn bidirectional<const N: usize>(context: Context<'_, N>) -> Result<(), Limit> {
    let (board, budget) = (&context.forward().board, context.budget);
    if board.has_spare_goals() {
        return Ok(());
    }
    let boards = [board, &context.problem(Way::Pull)?.board];
    let tables = context.shared(0, || {
        let tables = SharedTables::new(boards);
        for (side, start) in
            (0..2).flat_map(|side| boards[side].starts().into_iter().map(move |it| (side, it)))
        {
            tables.open(1, budget)?[side].insert(start.boxes.hash32(), &Node::start(start, ()))?;
        }
        Ok(tables)
    })?;
    let mut ends = [End::new(context, Way::Push, &tables)?, End::new(context, Way::Pull, &tables)?];
    let (mut greedy, mut probes) = ([Greedy::new(&ends[0])?, Greedy::new(&ends[1])?], Probes::new(context));
    let step = u64::from(board.boxes.len()) * (12 + 2 * Board::<N>::FLOOD as u64);
    let (mut work, mut probed) = (HEAD_START * step * u64::from(context.lower().first), 0);
    loop {
        for (greedy, end) in greedy.iter_mut().zip(&mut ends) {
            match greedy.run(end, work, Arc::strong_count(&tables) > 1).await? {
                Flow::Ended(line) => return context.offer(line),
                Flow::Exhausted if Arc::strong_count(&tables) == 1 => return Ok(()),
                _ => {}
            }
        }
        let before = ends[0].worked + ends[1].worked;
        if let Some(line) = probes.round(&mut ends).await? {
            return context.offer(line);
        }
        let spent = ends[0].worked + ends[1].worked - before;
        (work, probed) = (spent * greedy_share(board.is_small(), probed) / 16, probed + spent);
    }
}
