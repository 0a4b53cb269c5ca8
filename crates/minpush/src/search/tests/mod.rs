//! Every search, bound and pruning rule against a plain exhaustive search.

mod answers;
#[cfg(feature = "certificates")]
mod certificates;
#[cfg(feature = "certificates")]
mod checkpoints;
mod layers;
pub(super) mod levels;
mod limits;
mod macro_moves;
mod must_push;
mod plain;
mod replay;
mod rules;
mod searches;
mod spare_goals;
mod strength;
mod tidying;

use super::context::{Local, ProofContext};
use super::pool::Search;
use super::turns::Job;
use super::{Cost, Knowledge, Problems, Request, prove};
use crate::board::{Board, Layout};
use crate::budget::{Budget, Limits};
use crate::{Level, Objective};

/// Calls `check` with a run on the level, unless the level is settled before any search.
pub(super) fn with_run<const N: usize>(
    level: &Level,
    objective: Objective,
    check: impl FnOnce(ProofContext<'_, N>, &Layout),
) {
    with_knowledge(level, Knowledge::new(objective, 1), check);
}

fn with_knowledge<const N: usize>(
    level: &Level,
    knowledge: Knowledge<N>,
    check: impl FnOnce(ProofContext<'_, N>, &Layout),
) {
    let (layout, limits) = (Layout::new(level).unwrap(), Limits::default());
    let budget = Budget::new(&limits);
    if layout.walled_off.is_some() || level.is_solved() {
        return;
    }
    let problems = Problems::<N>::new(Board::new(&layout, &budget).unwrap());
    if let Ok(first) = prove::first_bound(&layout, &problems.forward, &budget).unwrap() {
        let local = Local::default();
        knowledge.raise(Cost { first, second: 0 }, || None);
        check(ProofContext::new(&problems, &knowledge, &local, &budget), &layout);
    }
}

const EXACT: [Objective; 4] =
    [Objective::Pushes, Objective::Moves, Objective::PushesMoves, Objective::MovesPushes];

/// Has every search run from the first turn, as A* alone would settle small levels in its head start.
fn hurried(objective: Objective) -> Request<'static> {
    Request { objective, is_hurried: true, ..Request::default() }
}

/// Gives the searches of these names short turns, until all have ended or had this much work.
fn run<const N: usize>(context: ProofContext<'_, N>, names: &[&str], seed: u64, work: u64) {
    let start = |name: &&str| {
        (Search::ALL.iter().find(|it| it.name == *name).unwrap().start)(context.for_copy(seed, 0))
    };
    run_jobs(context, names.iter().map(start).collect(), work);
}

fn run_jobs<const N: usize>(context: ProofContext<'_, N>, mut jobs: Vec<Job<'_>>, work: u64) {
    let until = context.budget.spent().saturating_add(work);
    while !jobs.is_empty() && !context.knowledge().is_complete() && context.budget.spent() < until {
        jobs.retain_mut(|job| context.budget.turn(job.as_mut(), 64).map(Result::unwrap).is_pending());
        context.budget.charge(16);
    }
}
