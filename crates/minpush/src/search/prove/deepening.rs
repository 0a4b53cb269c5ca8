//! Iterative deepening over a partition's last part: each lemma search that fails raises the bound by two.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use super::lemma_search::{LemmaSearch, Mode, Verdict, suits};
use crate::Limit;
use crate::board::{Position, Way};
use crate::search::bound::whole_costs;
use crate::search::context::ProofContext;
use crate::search::knowledge::{DEAD, Evidence, Partition};

/// The steps between two looks for a better partition.
const STEPS_PER_LOOK: u32 = 256;

/// Searches for ever higher bounds until `is_over` says so, and then tells whether the partition could prove more.
pub(super) async fn deepen<const N: usize>(
    context: ProofContext<'_, N>,
    partition: &Arc<Partition<N>>,
    (mode, seed): (Mode, u64),
    mut is_over: impl FnMut(u64) -> bool,
) -> Result<bool, Limit> {
    let mut search = LemmaSearch::new(context, partition.last.clone(), seed)?;
    // Each start, the pushes that prices and the first part prove for it, and what is proven in all.
    let start = |start: Position<N>| (start, partition.base(&start), partition.base(&start));
    let mut starts =
        Vec::from_iter(context.problem(partition.last.way)?.board.starts().into_iter().map(start));
    loop {
        let least = starts.iter_mut().min_by_key(|start| start.2);
        let bound = least.as_ref().map_or(DEAD, |start| start.2.clamp(0, DEAD.into()) as u32);
        let bound = partition.bound.fetch_max(bound, SeqCst).max(bound);
        if !partition.last.is_unchecked {
            context.raise(Partition::<N>::cost(bound), || Some(Evidence::Lemmas(partition.clone())));
        }
        // Proofs of fewer pushes are of no use past the incumbent's, whatever else is counted.
        let most = context.incumbent().map_or(DEAD, |best| best.line.len() as u32);
        let Some((start, base, proven)) = least.filter(|_| bound < most) else { return Ok(false) };
        *proven = bound.into();
        search.begin(start, ((*proven - *base) / 2).min((DEAD - 1).into()) as u32, mode, u64::MAX)?;
        // Another worker may get past this bound first.
        while partition.bound() == bound && *proven == i64::from(bound) {
            match search.step()? {
                Some(Verdict::Solved { .. }) => return Ok(false),
                Some(Verdict::Refuted(sum)) if sum.cost >= DEAD => *proven = DEAD.into(),
                Some(Verdict::Refuted(sum)) => *proven = *base + 2 * i64::from(sum.cost),
                _ if is_over(search.nodes()) => return Ok(true),
                _ => context.budget.pause().await,
            }
        }
    }
}

/// Searches the real game in one direction. It follows the best partition for as long as that can prove
/// more, and then the whole costs, under which it ends with a proof.
pub(in crate::search) async fn deepening<const N: usize>(
    context: ProofContext<'_, N>,
    way: Way,
) -> Result<(), Limit> {
    // No partition with a bound up to this can prove more.
    let (partitions, mut spent) = (&context.knowledge().partitions[way as usize], 0);
    while suits(*context) {
        let better = |to_beat: u32| partitions.best().into_iter().find(|it| it.bound() > to_beat.max(spent));
        let whole = || -> Result<_, Option<Limit>> {
            let board = &context.problem(way).map_err(Some)?.board;
            let costs = whole_costs(board, context.budget).map_err(Some)?;
            Ok(Partition::undivided(context.knowledge().relaxation(board, costs.ok_or(None)?)))
        };
        let partition = match better(partitions.whole(|| Err(())).map_or(0, |whole| whole.bound())) {
            Some(partition) => partition,
            None => match partitions.whole(whole) {
                Ok(whole) => whole,
                Err(limit) => return limit.map_or(Ok(()), Err),
            },
        };
        let mut steps = 0u32;
        let is_over = |_| {
            steps = steps.wrapping_add(1);
            steps.is_multiple_of(STEPS_PER_LOOK)
                && (partition.is_refuted() || better(partition.bound()).is_some())
        };
        if deepen(context, &partition, (Mode::Real, context.seed), is_over).await? {
            continue;
        }
        // An audit may yet throw it out.
        while partition.last.is_unchecked && !partition.is_refuted() && partition.is_above(context.lower()) {
            context.budget.idle().await;
        }
        match partition.first_units {
            _ if partition.is_refuted() => {}
            0 => break,
            _ => spent = partition.bound(),
        }
    }
    Ok(())
}
