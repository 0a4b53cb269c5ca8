//! Builds cost partitions, round after round with other prices, and proves what each gives relaxed.
//!
//! Tangles among the boxes show from the start, and tangles among the goals only from the end. A round
//! proves one end's, discounts the pushes that this proof needed, and then proves the other end's.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

use foldhash::HashSet;
use rand::RngCore;

use super::deepening::deepen;
use super::lemma_search::{LemmaSearch, Mode, Verdict, suits};
use crate::Limit;
use crate::board::Way;
use crate::search::bound::{Prices, reduce};
use crate::search::context::ProofContext;
use crate::search::knowledge::{Cost, DEAD, Evidence, LemmaId, Partition, ReducedCosts, locked};
use crate::tuning::setting;

/// After this many rounds in a row with prices that were tried before, or that show no tangle, it ends.
const REPEATS: u32 = 40;

type Tried = Mutex<HashSet<[Vec<i32>; 2]>>;

pub(in crate::search) async fn partitioning<const N: usize>(
    context: ProofContext<'_, N>,
) -> Result<(), Limit> {
    let (knowledge, budget, mut random, mut repeats) =
        (context.knowledge(), context.budget, context.random(), 0);
    let (tried, [rounds, unfinished]) = (context.shared(0, || Ok(Tried::default()))?, &knowledge.rounds);
    while repeats < REPEATS && suits(*context) {
        // The nodes for each part. Each round that runs out adds to them.
        let nodes = setting("partition-nodes", 10_000) * (1 + unfinished.load(SeqCst));
        let round = rounds.fetch_add(1, SeqCst);
        let prices = Prices::Drawn(if round < 2 { 0 } else { random.next_u64() });
        let way = if round.is_multiple_of(2) { Way::Push } else { Way::Pull };
        let [board, opposite] = [&context.problem(way)?.board, &context.problem(way.opposite())?.board];
        let Some(costs) = reduce(opposite, &vec![[0; 4]; board.cells], prices, budget)? else { break };
        // What the end costs is not on any push, so it could not be discounted.
        let first = knowledge.relaxation(opposite, ReducedCosts { is_strict: false, ..costs });
        let mut search = LemmaSearch::new(context, first.clone(), 0)?;
        let (first_units, roots, is_enough) = prove_first(context, &mut search, nodes).await?;
        unfinished.fetch_add(u64::from(!is_enough), SeqCst);
        if first_units >= DEAD {
            context.raise(Cost::INFINITE, || Some(Evidence::Lemmas(Arc::new(Partition::undivided(first)))));
            break;
        }
        let (used, discounted) = search.saturate(&roots, first_units)?;
        let discounts = board.undone(&used);
        let Some(costs) = reduce(board, &discounts, prices, budget)? else { break };
        let is_new = locked(&tried).insert([first.costs.gaps(), costs.gaps()]);
        repeats += 1;
        if is_new {
            let mut has_tangle = search.nodes() > 0;
            let last = Partition::undivided(knowledge.relaxation(board, costs));
            let partition = Arc::new(Partition {
                first: is_enough.then_some(first),
                first_units,
                discounts,
                discounted,
                ..last
            });
            drop(search);
            let is_over = |taken| {
                has_tangle |= taken > 0;
                taken >= nodes
            };
            deepen(context, &partition, (Mode::Relaxed, 0), is_over).await?;
            repeats *= u32::from(!has_tangle);
            knowledge.partitions[way as usize].add(partition);
        }
        budget.pause().await;
    }
    Ok(())
}

/// The units that every start costs relaxed, the lemmas that show it for each, and whether they are enough.
async fn prove_first<const N: usize>(
    context: ProofContext<'_, N>,
    search: &mut LemmaSearch<'_, N>,
    nodes: u64,
) -> Result<(u32, Vec<Vec<LemmaId>>, bool), Limit> {
    search.keep_reasons();
    let starts = context.problem(search.relaxation().way)?.board.starts();
    let (mut units, mut roots) = (vec![0; starts.len()], vec![Vec::new(); starts.len()]);
    while let Some(index) =
        (0..starts.len()).filter(|&index| units[index] < DEAD).min_by_key(|&index| units[index])
    {
        search.begin(&starts[index], units[index], Mode::Relaxed, nodes.saturating_sub(search.nodes()))?;
        let verdict = search.finish().await?;
        let Verdict::Refuted(sum) = verdict else {
            return Ok((units[index], roots, matches!(verdict, Verdict::Solved { .. })));
        };
        (units[index], roots[index]) = (sum.cost.min(DEAD), Vec::new());
        assert!(
            search.held().name(sum.group, units[index], &mut roots[index]),
            "a refutation lost its lemmas"
        );
    }
    Ok((DEAD, roots, false))
}
