//! Looks for a solution at the bound, or just above, with a partition as its guide.
//!
//! The partition's last part tells at once whether a position can still be untangled within a target,
//! and its first part gives a script for the far end. With both, a dive seldom has to turn back. Each
//! dive takes another script, as the two ends' relaxed solutions may not fit together.

mod dive;
mod script;

use rand::RngCore;
use rand::seq::IndexedRandom;

use dive::Dive;
use script::Script;

use crate::Limit;
use crate::search::context::Context;
use crate::search::prove::Guides;
use crate::search::tables::Table;
use crate::tuning::setting;

/// The units above the bound that a dive may aim for: the bound itself, just above, or any gain.
const MARGINS: [u32; 3] = [0, 1, 1 << 18];

pub(in crate::search) async fn guided<'a, const N: usize>(
    context: Context<'a, N>,
    mut guides: Guides<'a, N>,
) -> Result<(), Limit> {
    let (mut random, way, mut dives) = (context.random(), guides.way(), 0u64);
    while guides.may_come() {
        let Some(mut guide) = guides.take(random.next_u64())? else {
            context.budget.idle().await;
            continue;
        };
        match Script::new(&context.problem(way.opposite())?.board, &mut guide, &mut random)? {
            Some(script) => {
                // The sequence 1, 2, 1, 4, 1, 2, 1, 8 stretches some dives, as a good script needs few steps.
                dives += 1;
                let steps = setting("dive-steps", 1000) << dives.trailing_zeros().min(6);
                let margin = MARGINS.choose(&mut random).copied().unwrap_or(0);
                let mut dive = Dive::new(
                    context.with_seed(random.next_u64()),
                    way,
                    &mut guide,
                    script,
                    (margin, steps),
                )?;
                Table::new(&context.problem(way)?.board).search(&mut dive, context.budget).await?;
                context.budget.pause().await;
            }
            None => context.budget.idle().await,
        }
        guides.give_back(guide);
    }
    Ok(())
}
