//! Lemmas from a checkpoint are not taken on trust. A bound that they give counts once each lemma that it rests on has
//! been shown again, which costs far less than finding them did.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::{Failure, Proof};
use crate::Limit;
use crate::search::context::ProofContext;
use crate::search::knowledge::{Evidence, Partition};

pub(in crate::search) async fn audit<const N: usize>(context: ProofContext<'_, N>) -> Result<(), Limit> {
    let unchecked =
        || context.knowledge().partitions.iter().flat_map(|it| it.all()).filter(|it| it.last.is_unchecked);
    let (is_taken, mut last) = (context.shared(0, || Ok(AtomicBool::new(false)))?, None::<Proof<'_, N>>);
    while unchecked().next().is_some() {
        let due = unchecked()
            .filter(|it| it.is_above(context.lower()) && !it.is_refuted())
            .max_by_key(|it| it.bound());
        let Some((partition, _taken)) = due.and_then(|due| Some((due, Taken::new(&is_taken)?))) else {
            context.budget.idle().await;
            continue;
        };
        // What was shown for a lower bound need not be shown again.
        let same = last.take().filter(|proof| std::sync::Arc::ptr_eq(&proof.partition, &partition));
        let mut proof = same.map_or_else(|| Proof::new(*context, partition.clone()), Ok)?;
        let bound = Partition::<N>::cost(partition.bound());
        match proof.show(bound).await {
            Ok(()) => {
                context.raise(bound, || Some(Evidence::Lemmas(partition.clone())));
                last = Some(proof);
            }
            Err(Failure::Unjustified) => {
                partition.is_refuted.store(true, SeqCst);
                context.knowledge().has_failed_audit.store(true, SeqCst);
            }
            Err(Failure::Limit(limit)) => return Err(limit),
        }
    }
    Ok(())
}

/// One worker at a time audits.
struct Taken<'a>(&'a AtomicBool);

impl<'a> Taken<'a> {
    fn new(flag: &'a AtomicBool) -> Option<Self> {
        (!flag.swap(true, SeqCst)).then(|| Self(flag))
    }
}

impl Drop for Taken<'_> {
    fn drop(&mut self) {
        self.0.store(false, SeqCst);
    }
}
