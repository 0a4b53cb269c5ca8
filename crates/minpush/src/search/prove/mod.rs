//! The searches that may raise the bound, and those that share their code. They prune only by rules that keep their objective.

mod a_star;
mod culprits;
mod deepening;
mod lemma_search;
mod oracle;
mod partitioning;
mod potentials;
mod scouting;
mod start;

pub(super) use a_star::{a_star, forward};
pub(super) use culprits::culprits;
pub(super) use deepening::deepening;
pub(super) use lemma_search::{MAX_BOXES, Verdict, suits};
pub(super) use oracle::{Guide, Guides, Oracle};
pub(super) use partitioning::partitioning;
pub(super) use potentials::potentials;
pub(super) use scouting::scouting;
pub(super) use start::first_bound;
