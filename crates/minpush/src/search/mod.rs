//! The many-box search. Each folder uses only those above it in this list.
//!
//! | Folder | Job |
//! |---|---|
//! | `tables` | Position tables, queues, and the best-first loop |
//! | `knowledge` | The incumbent, the bound and the lemmas: what workers share |
//! | `bound` | Lower bounds |
//! | `prune` | Pruning rules, each naming the objectives that it keeps |
//! | `prove` | The searches that may raise the bound |
//! | `find` | The searches that may only offer a solution |
//! | `certify` | Shows a bound again from its lemmas, for the checker or after a checkpoint |
//! | `pool` | The list of searches, and who runs when |

mod bound;
mod certify;
mod context;
mod estimator;
mod find;
mod knowledge;
mod pool;
mod problem;
mod prove;
mod prune;
mod resume;
mod tables;
#[cfg(test)]
mod tests;
mod tidy;
mod turns;

pub use estimator::Estimator;
pub(crate) use knowledge::Cost;
pub(crate) use tidy::Tidying;

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use certify::Failure;
use context::{Local, ProofContext};
use knowledge::{Knowledge, Solution};
use pool::Pool;
use problem::Problems;
use resume::Archivist;

use crate::board::{Bits, Board, Layout, with_words};
use crate::budget::{Budget, Limits};
use crate::crew::Crew;
use crate::{Cause, Checkpoint, Direction, Error, ErrorKind, Level, Limit, Objective, Proof, Stats};

const REPORT_EVERY: Duration = Duration::from_millis(100);
const SAVE_EVERY: Duration = Duration::from_secs(30);

/// What a caller asks of the search.
#[derive(Default)]
pub(crate) struct Request<'a> {
    pub objective: Objective,
    pub crew: Option<&'a Crew>,
    pub seed: u64,
    /// Those to start from, and where new ones go.
    pub checkpoints: Option<(&'a [Checkpoint], Save<'a>)>,
    /// A solution to start from.
    pub given: Option<&'a [Direction]>,
    /// Whether a shorter solution matters more than a higher bound.
    pub improves: bool,
    pub tidy: Option<&'a dyn Fn(Vec<Direction>) -> Vec<Direction>>,
    /// Called now and then with the lower bound, the nodes, and the best moves if they are new.
    pub report: Option<Report<'a>>,
    pub keeps_stats: bool,
    /// Whether every bound must come with its evidence.
    pub certifies: bool,
    /// Whether to look for the boxes that make a level unsolvable.
    pub explains: bool,
    /// Whether turns are tiny, so that on a small level every search runs.
    pub is_hurried: bool,
    /// A first count that no solution is below, if only one with that count is wanted. A higher bound then
    /// says only that there is none.
    pub only_cost: Option<u32>,
}

type Save<'a> = &'a dyn Fn(&Checkpoint);
pub(crate) type Report<'a> = &'a dyn Fn(u64, u64, Option<Vec<Direction>>);

/// What was found and proven. The moves are not yet replayed.
#[derive(Default)]
pub(crate) struct Finding {
    pub best: Option<Vec<Direction>>,
    pub is_tidy: bool,
    /// No solution costs less.
    pub lower: Cost,
    /// Why the bound is infinite, if that took no search.
    pub cause: Option<Proof>,
    pub limit: Option<Limit>,
    pub stats: Option<Stats>,
    /// The lines of a certificate that show the bound. The start's matching needs none.
    pub evidence: String,
    /// Whether some part of a checkpoint was false.
    pub has_refused: bool,
}

impl Finding {
    pub fn unsolvable(cause: Proof) -> Self {
        Self { lower: Cost::INFINITE, cause: Some(cause), ..Self::default() }
    }
}

pub(crate) fn solve(level: &Level, request: &Request<'_>, budget: &Budget<'_>) -> Result<Finding, Error> {
    if level.is_solved() {
        return Ok(Finding { best: Some(Vec::new()), ..Finding::default() });
    }
    let (mut layout, _seat) = (Layout::new(level)?, request.crew.map(Crew::enter));
    if let Some(cause) = layout.walled_off.take() {
        return Ok(Finding::unsolvable(cause));
    }
    if request.certifies && !request.is_hurried && certify::is_searchable(&layout) {
        let finding = settle(level, &layout, &Request { certifies: false, ..*request }, budget)?;
        return Ok(Finding { evidence: certify::SEARCH.into(), ..finding });
    }
    settle(level, &layout, request, budget)
}

fn settle(
    level: &Level,
    layout: &Layout,
    request: &Request<'_>,
    budget: &Budget<'_>,
) -> Result<Finding, Error> {
    if let Some(finding) = crate::one_word::solve(layout, request, budget) {
        return Ok(finding);
    }
    match with_words!(layout, solve_layout(level, layout, request, budget)) {
        Ok(finding) => Ok(finding),
        Err(Failure::Limit(limit)) => {
            Ok(Finding { lower: Cost { first: 1, second: 0 }, limit: Some(limit), ..Finding::default() })
        }
        Err(Failure::Unjustified) => {
            Err(Error::new(ErrorKind::Internal, "a bound could not be certified; please report this level"))
        }
    }
}

// Out of line, as a browser optimises a function whole, and the hot ones wait behind a large one.
#[inline(never)]
fn solve_layout<const N: usize>(
    level: &Level,
    layout: &Layout,
    request: &Request<'_>,
    budget: &Budget<'_>,
) -> Result<Finding, Failure> {
    // A node limit promises the same answer on every run.
    let crew = request.crew.filter(|_| budget.limits().nodes.is_none() && !cfg!(target_family = "wasm"));
    let (problems, local) = (Problems::<N>::new(Board::new(layout, budget)?), Local::default());
    let mut knowledge = Knowledge::new(request.objective, crew.map_or(1, |crew| crew.size));
    knowledge.keeps_reasons = request.checkpoints.is_some();
    if request.certifies {
        knowledge.certify();
    }
    let first_bound = match prove::first_bound(layout, &problems.forward, budget)? {
        Ok(first) => Cost { first, second: 0 },
        Err(cause) if cause.cause() == Cause::Deadlock => Cost::INFINITE,
        Err(cause) => return Ok(Finding::unsolvable(cause)),
    };
    knowledge.raise(first_bound, || None);
    if let Some(first) = request.only_cost {
        assert!(!request.certifies && request.checkpoints.is_none(), "this bound has no evidence to keep");
        knowledge.raise(Cost { first, second: 0 }, || None);
        knowledge.incumbent.demand_below(Cost { first: first + 1, second: 0 });
    }
    let (context, mut seed) = (ProofContext::new(&problems, &knowledge, &local, budget), request.seed);
    let offer = |moves: &[Direction]| {
        let moves = Vec::from_iter(moves.iter().map(|&way| layout.turn(way)));
        let line = problems.forward.board.without_walks(moves.iter().copied());
        let cost = context.cost(line.len() as u32, moves.len() as u32);
        knowledge.incumbent.offer(&Arc::new(Solution { cost, line, moves }));
    };
    request.given.into_iter().for_each(offer);
    let (best, mut tidied) = (|| knowledge.incumbent.get().map(|best| turned(layout, &best)), None);
    // A run that goes on from a checkpoint makes other choices than those before it.
    let earlier = request.checkpoints.map_or(&[][..], |(earlier, _)| earlier);
    for checkpoint in earlier {
        seed = Bits::<1>::from_words(|_| seed).digest(checkpoint.history) | 1;
    }
    let pool = Pool::new::<N>(request, seed, first_bound.first);
    let mut archivist =
        request.checkpoints.map(|_| Archivist::new(context, layout, &level.keyed_cells(request.objective)));
    // A run that has not taken in all its checkpoints must not replace them.
    let mut result = archivist.iter().try_for_each(|archivist| archivist.resume(earlier));
    result = result.and_then(|()| pool.head_start(context));
    if result.is_ok() && !knowledge.is_complete() {
        let mut save = || {
            if let Some((archivist, (_, save))) = archivist.as_mut().zip(request.checkpoints) {
                let (mut checkpoint, still) =
                    (Checkpoint::empty(level, request.objective), pool.gate.write());
                archivist.write(&mut checkpoint);
                checkpoint.history = seed;
                drop(still);
                save(&checkpoint);
            }
        };
        let (mut next_report, mut next_save, mut reported) = (REPORT_EVERY, SAVE_EVERY, None);
        let mut between_turns = || {
            let now = budget.elapsed();
            if let Some(report) = request.report.filter(|_| now >= next_report && !knowledge.is_complete()) {
                let best =
                    knowledge.incumbent.get().filter(|best| reported.replace(best.cost) != Some(best.cost));
                report(
                    knowledge.lower().first.into(),
                    pool.nodes.load(SeqCst),
                    best.map(|best| turned(layout, &best)),
                );
                next_report = now + REPORT_EVERY;
            }
            if now >= next_save {
                save();
                next_save = budget.elapsed() + SAVE_EVERY;
            }
        };
        let own = budget.nodes() - pool.nodes.load(SeqCst);
        result = pool.run((&problems, &knowledge, budget), crew, &mut between_turns);
        budget.add_nodes((own + pool.nodes.load(SeqCst)).saturating_sub(budget.nodes()));
        // The last checkpoint must have a solution as good as the one that is returned.
        if let Some((tidy, moves)) = request.tidy.zip(best()) {
            offer(tidied.insert(tidy(moves)));
        }
        save();
    }
    let mut finding = Finding {
        is_tidy: tidied.is_some(),
        best: tidied.or_else(best),
        lower: knowledge.lower(),
        limit: result.err().filter(|_| !knowledge.is_complete()),
        stats: pool.stats(&local),
        has_refused: knowledge.has_failed_audit.load(SeqCst),
        ..Finding::default()
    };
    if let Some(evidence) = knowledge.take_evidence() {
        // What a limit has left must still be written, so only a signal stops this.
        let limits = Limits { cancel: budget.limits().cancel.clone(), ..Limits::default() };
        let budget = Budget::new(&limits);
        let context = *ProofContext::new(&problems, &knowledge, &local, &budget);
        match certify::write(context, layout, &evidence, finding.lower) {
            Err(Failure::Limit(limit)) => (finding.lower, finding.limit) = (first_bound, Some(limit)),
            written => finding.evidence = written?,
        }
    }
    if request.objective.has_second_count() && !request.certifies {
        // Either count is at least the pushes that the start's matching needs.
        finding.lower.second = finding.lower.second.max(first_bound.first);
    }
    if finding.lower == Cost::INFINITE && request.explains {
        let own = Budget::since(budget.limits(), budget.started());
        let boxes = prove::culprits(&problems.forward, budget.nodes(), &own);
        finding.cause = Some(Proof::new(Cause::Deadlock, boxes.into_iter().map(|cell| layout.cell(cell))));
    }
    Ok(finding)
}

fn turned(layout: &Layout, solution: &Solution) -> Vec<Direction> {
    solution.moves.iter().map(|&way| layout.turn(way)).collect()
}
