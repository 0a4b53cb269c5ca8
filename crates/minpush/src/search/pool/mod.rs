//! Shares a run between the searches, and between threads. Searches take turns by counted work and never by the
//! clock, so one thread always gives the same answer.

mod outlook;
mod registry;
mod worker;

use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};
use std::task::Poll;
use std::thread;
use std::time::Duration;

pub(super) use registry::{MAX_TABLE_WORDS, Search};
use worker::Worker;

use super::context::{Local, ProofContext};
use super::knowledge::locked;
use super::prune::RULE_NAMES;
use super::{Knowledge, Problems, Request, prove};
use crate::budget::Budget;
use crate::crew::Crew;
use crate::memory::{Account, Lease};
use crate::solver::SearchStats;
use crate::tuning::{IS_TUNING, uses};
use crate::{Limit, Stats};

/// One turn: under a millisecond, so that switching costs little and a result is noticed soon. A test's is a step or two.
const TURN_WORK: u64 = 1 << 16;
const HURRIED_TURN_WORK: u64 = 16;

/// A place must be free for this many turns before a helper takes it. Between two levels, one is free for a moment.
const TURNS_TO_HIRE: u32 = 2;

/// What a thread holds beside its tables: its stack, and what the allocator keeps for it.
const HELPER_BYTES: usize = 6 << 20;

/// What all workers' copies of one search have done.
#[derive(Default)]
struct Arm {
    account: Arc<Account>,
    /// When this rises, all copies start over.
    restarts: AtomicU32,
    gains: AtomicU32,
    stats: Mutex<SearchStats>,
}

pub(super) struct Pool {
    seed: u64,
    turn_work: u64,
    first_bound: u32,
    improves: bool,
    keeps_stats: bool,
    arms: Vec<Arm>,
    /// The searches that found the best solution, and proved the bound.
    leaders: [AtomicUsize; 2],
    cuts: Mutex<[u64; RULE_NAMES.len()]>,
    pub nodes: AtomicU64,
    /// Workers read it during their turns, so whoever writes it sees a run that stands still.
    pub gate: RwLock<()>,
}

impl Pool {
    pub fn new<const N: usize>(request: &Request<'_>, seed: u64, first_bound: u32) -> Self {
        let turn_work = if request.is_hurried { HURRIED_TURN_WORK } else { TURN_WORK };
        let (arms, leaders) =
            (Search::<N>::ALL.iter().map(|_| Arm::default()).collect(), [usize::MAX; 2].map(Into::into));
        let (cuts, nodes, gate) = Default::default();
        Self {
            seed,
            turn_work,
            first_bound,
            improves: request.improves,
            keeps_stats: request.keeps_stats,
            arms,
            leaders,
            cuts,
            nodes,
            gate,
        }
    }

    /// A* runs alone for a few turns, as it proves most small levels before another search could set up. It gets more
    /// where a pattern database will serve it, and enough to go straight to the end of a large, easy level.
    pub fn head_start<const N: usize>(&self, context: ProofContext<'_, N>) -> Result<(), Limit> {
        let (budget, boxes) = (context.budget, u64::from(context.forward().board.boxes.len()));
        let (nodes, time) = (budget.nodes(), self.clock(budget));
        let straight = u64::from(self.first_bound) * boxes * 4 * N as u64 / TURN_WORK;
        let least = if context.objective().counts_moves() && boxes <= 8 { 16 } else { 2 };
        let work = self.turn_work * straight.clamp(least, 1024);
        budget.account.replace(Some(self.arms[0].account.clone()));
        // A solution from a checkpoint is no search's gain.
        context.local().found.set(false);
        let poll =
            if uses("head-start") { budget.turn(pin!(prove::forward(context)), work) } else { Poll::Pending };
        self.record(0, context, (budget.spent(), budget.nodes() - nodes, self.clock(budget) - time));
        match poll {
            Poll::Ready(Err(limit)) if limit != Limit::Memory => Err(limit),
            _ => Ok(()),
        }
    }

    /// Runs the searches until the objective is met, or a limit comes. Helpers join while the crew has room.
    pub fn run<const N: usize>(
        &self,
        (problems, knowledge, budget): (&Problems<N>, &Knowledge<N>, &Budget<'_>),
        crew: Option<&Crew>,
        between_turns: &mut dyn FnMut(),
    ) -> Result<(), Limit> {
        let (limits, started, is_over, local) =
            (budget.limits(), budget.started(), &AtomicBool::new(false), Local::default());
        let mut own = Worker::new(ProofContext::new(problems, knowledge, &local, budget), self, 0);
        let others = Vec::from_iter(
            (1..knowledge.workers)
                .filter(|_| IS_TUNING)
                .map(|_| (Local::default(), Budget::since(limits, started))),
        );
        let simulated = others.iter().zip(1..).map(|(it, number)| {
            Worker::new(ProofContext::new(problems, knowledge, &it.0, &it.1), self, number)
        });
        let mut simulated = Vec::from_iter(simulated.zip(&others));
        thread::scope(|scope| {
            let (mut result, mut helpers, mut free_turns) = (Ok(()), 0, TURNS_TO_HIRE);
            while result.is_ok() && !knowledge.is_complete() {
                free_turns = if crew.is_some_and(Crew::has_room) && !IS_TUNING { free_turns + 1 } else { 0 };
                while let Some(crew) = crew.filter(|_| free_turns > TURNS_TO_HIRE)
                    && let Some(seat) = crew.hire().zip(Lease::of(HELPER_BYTES, budget).ok())
                {
                    helpers += 1;
                    let help = move || {
                        let (budget, local, _seat) = (Budget::since(limits, started), Local::default(), seat);
                        let context = ProofContext::new(problems, knowledge, &local, &budget);
                        let mut worker = Worker::new(context, self, helpers);
                        while !(is_over.load(Relaxed) || knowledge.is_complete() || crew.is_crowded())
                            && worker.turn().is_ok()
                        {}
                    };
                    // If the system has no more threads, the run does without.
                    free_turns *= u32::from(
                        thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, help).is_ok(),
                    );
                }
                result = own.turn();
                for (worker, (_, theirs)) in &mut simulated {
                    while theirs.spent() < budget.spent() && !knowledge.is_complete() && worker.turn().is_ok()
                    {
                    }
                }
                between_turns();
            }
            is_over.store(true, Relaxed);
            result
        })
    }

    fn clock(&self, budget: &Budget<'_>) -> Duration {
        if self.keeps_stats { budget.elapsed() } else { Duration::ZERO }
    }

    /// Credits a search with a turn's work, nodes, time and gains.
    fn record<const N: usize>(
        &self,
        index: usize,
        context: ProofContext<'_, N>,
        (work, nodes, time): (u64, u64, Duration),
    ) {
        for (gain, leader) in [&context.local().found, &context.local().proved].into_iter().zip(&self.leaders)
        {
            if gain.take() {
                self.arms[index].gains.fetch_add(1, Relaxed);
                leader.store(index, Relaxed);
            }
        }
        self.nodes.fetch_add(nodes, Relaxed);
        if self.keeps_stats {
            let stats = &mut *locked(&self.arms[index].stats);
            (stats.work, stats.nodes, stats.time) =
                (stats.work + work, stats.nodes + nodes, stats.time + time);
        }
    }

    pub fn stats<const N: usize>(&self, local: &Local<N>) -> Option<Stats> {
        let search = |(index, (arm, search)): (usize, (&Arm, &Search<N>))| {
            let [found_solution, proved_bound] =
                self.leaders.each_ref().map(|leader| leader.load(Relaxed) == index);
            let (name, peak_bytes, restarts) =
                (search.name.into(), arm.account.peak(), arm.restarts.load(Relaxed));
            SearchStats {
                name,
                peak_bytes,
                restarts,
                found_solution,
                proved_bound,
                ..locked(&arm.stats).clone()
            }
        };
        let searches = self.arms.iter().zip(Search::ALL).enumerate().map(search).filter(|it| it.work > 0);
        let cuts = |(rule, &name): (usize, _)| {
            (name, locked(&self.cuts)[rule] + local.rules.iter().map(|it| it.cuts[rule].get()).sum::<u64>())
        };
        self.keeps_stats.then(|| Stats {
            searches: searches.collect(),
            cuts: RULE_NAMES.iter().enumerate().map(cuts).collect(),
        })
    }
}
