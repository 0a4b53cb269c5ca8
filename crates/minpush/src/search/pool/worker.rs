//! The scheduler. Each worker has a copy of every search, with a seed of its own.
//!
//! A search's clock is its work so far, divided by its weight, and the lowest clock has the next turn. The weight starts
//! as the search's prior, and follows its gains, as in a bandit.

use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

use super::outlook::{Outlook, Standing};
use super::registry::{Role, Search};
use super::{Arm, Pool};
use crate::board::Bits;
use crate::search::context::ProofContext;
use crate::search::knowledge::{Cost, locked};
use crate::search::turns::Job;
use crate::tuning::setting;
use crate::{Limit, Objective};

/// With a bound of this much for each box, goals are far.
const FAR_GOALS: u32 = 5;

/// A search that memory stops this many times in a row within its first turn does not fit at all.
const FALSE_STARTS: u32 = 8;

/// With no time limit and no node limit, memory must end a run that it has left with no prover. The other
/// searches then go on to this many times the work so far.
const GRACE: u64 = 4;

/// The settings of the bandit. Work is counted in turns.
struct Policy {
    /// A search gets this many times its share while the latest bound or solution is its own.
    leader: u64,
    /// An optimiser or a helper loses half its share with this much work without a gain, and so on down to a floor.
    patience: u64,
    most_fatigue: u64,
    /// Until the first solution, provers and helpers have this many sixteenths of their shares, and ever less.
    before_solution: u64,
    /// The optimisers have half their shares, and all of them again for each of so many percent between the bound and
    /// the best solution, up to a limit.
    gap: u64,
    most_gap: u64,
    /// By moves, the provers have this many times their shares while a proof is in reach.
    reach: u64,
}

#[derive(Default)]
struct Slot<'a> {
    job: Option<Job<'a>>,
    /// While the pushes are in question, and while the moves are. They are 0 once it has ended.
    priors: [u64; 2],
    clock: u64,
    /// Its arm's counts, as last seen.
    restarts: u32,
    gains: u32,
    /// Its turns since the last gain.
    fruitless: u64,
    false_starts: u32,
}

pub(super) struct Worker<'a, const N: usize> {
    context: ProofContext<'a, N>,
    pool: &'a Pool,
    number: u64,
    policy: Policy,
    slots: Vec<Slot<'a>>,
    outlook: Outlook,
    has_solution: bool,
    turns: u64,
    last_turn: u64,
}

impl<'a, const N: usize> Worker<'a, N> {
    pub fn new(context: ProofContext<'a, N>, pool: &'a Pool, number: u64) -> Self {
        let board = &context.forward().board;
        let is_far = pool.first_bound >= FAR_GOALS * board.boxes.len();
        let kinds = if board.is_small() { [0, 3] } else { [1 + usize::from(is_far), 4] };
        let slot = |search: &Search<N>| {
            let prior = |kind: usize| {
                setting(search.name, setting(&format!("{}.{kind}", search.name), search.priors[kind]))
            };
            Slot { priors: kinds.map(prior), ..Slot::default() }
        };
        let policy = Policy {
            leader: setting("leader", 3),
            patience: setting("patience", 400),
            most_fatigue: setting("most-fatigue", 8),
            before_solution: setting("before-solution", 4),
            gap: setting("gap", 16),
            most_gap: setting("most-gap", 40),
            reach: setting("reach", 12),
        };
        let slots = Search::ALL.iter().map(slot).collect();
        Self {
            context,
            pool,
            number,
            policy,
            slots,
            outlook: Outlook::default(),
            has_solution: false,
            turns: 0,
            last_turn: u64::MAX,
        }
    }

    fn weight(&self, index: usize) -> u64 {
        let (slot, policy, role) = (&self.slots[index], &self.policy, Search::<N>::ALL[index].role);
        let standing = Standing::of(&self.context);
        let (gap, is_in_reach) =
            (standing.gap().min(16 * policy.most_gap), self.outlook.is_in_reach(standing));
        let fading =
            |sixteenths: u64| (sixteenths * policy.patience / (policy.patience + self.turns / 4)).max(1);
        let is_futile = self.pool.improves && !is_in_reach && matches!(role, Role::Prover | Role::Helper);
        let sixteenths = match (role, self.has_solution) {
            (Role::Finder, true) | (Role::Optimiser | Role::Restarter, false) => 0,
            (Role::Optimiser, true) => 8 + gap / policy.gap,
            (Role::Restarter, true) => gap.clamp(16, 136) - 8,
            (_, true) if is_futile => fading(policy.before_solution),
            (Role::Prover, true) if standing.is_by_moves && is_in_reach => 16 * policy.reach,
            (Role::Finder, false) | (_, true) => 16,
            (_, false) => fading(policy.before_solution),
        };
        let leads = self.pool.leaders.iter().any(|leader| leader.load(Relaxed) == index);
        let fatigue =
            if matches!(role, Role::Optimiser | Role::Helper) { slot.fruitless / policy.patience } else { 0 };
        let prior = slot.priors[usize::from(standing.is_by_moves && self.has_solution)];
        (prior * sixteenths * if leads && self.has_solution && !is_futile { policy.leader } else { 1 })
            .div_ceil((1 + fatigue).min(policy.most_fatigue) + u64::from(slot.restarts))
    }

    /// Gives one search a turn.
    pub fn turn(&mut self) -> Result<(), Limit> {
        let (context, budget, pool) = (self.context, self.context.budget, self.pool);
        self.catch_up();
        let ready =
            (0..self.slots.len()).filter(|&index| self.weight(index) > 0 && self.turns < self.last_turn);
        let index = ready.min_by_key(|&index| self.slots[index].clock).ok_or(Limit::Memory)?;
        let (weight, arm, slot) = (self.weight(index), &pool.arms[index], &mut self.slots[index]);
        let (before, is_first) = ((budget.spent(), budget.nodes(), pool.clock(budget)), slot.job.is_none());
        let seed = match [pool.seed, self.number, slot.restarts.into()] {
            [0, 0, 0] => 0,
            parts => Bits::<3>::from_words(|part| parts[part]).digest(index as u64),
        };
        let standing = Standing::of(&context);
        budget.account.replace(Some(arm.account.clone()));
        let job =
            slot.job.get_or_insert_with(|| (Search::ALL[index].start)(context.for_copy(seed, slot.restarts)));
        let poll = pool.gate.read().map_or(Poll::Pending, |_open| budget.turn(job.as_mut(), pool.turn_work));
        let (work, nodes) = (budget.spent() - before.0, budget.nodes() - before.1);
        pool.record(index, context, (work, nodes, pool.clock(budget) - before.2));
        if Search::<N>::ALL[index].role == Role::Prover {
            self.outlook.note(standing, Standing::of(&context));
        }
        slot.clock += (work.max(pool.turn_work) << 12) / weight;
        (slot.fruitless, self.turns) = (slot.fruitless + 1, self.turns + 1);
        match poll {
            // Even a worker with nothing to do must come to its limits.
            Poll::Pending => (slot.false_starts, ()) = (0, budget.spend_nodes((nodes == 0).into())?),
            Poll::Ready(Ok(())) => (slot.job, slot.priors) = (None, [0; 2]),
            Poll::Ready(Err(Limit::Memory)) => {
                slot.false_starts += u32::from(is_first);
                (slot.job, slot.priors) =
                    (None, if slot.false_starts < FALSE_STARTS { slot.priors } else { [0; 2] });
                arm.restarts.fetch_max(slot.restarts + 1, Relaxed);
            }
            Poll::Ready(Err(limit)) => {
                slot.job = None;
                return Err(limit);
            }
        }
        if self.number == 0 && self.turns.is_multiple_of(4) && budget.is_short_of_memory() {
            self.make_room();
        }
        Ok(())
    }

    /// Takes in what all workers' turns have changed.
    fn catch_up(&mut self) {
        let is_new = !self.has_solution && self.context.upper() != Cost::INFINITE;
        self.has_solution |= is_new;
        for ((slot, arm), search) in self.slots.iter_mut().zip(&self.pool.arms).zip(Search::<N>::ALL) {
            let [restarts, gains] = [&arm.restarts, &arm.gains].map(|count| count.load(Relaxed));
            slot.job.take_if(|_| restarts != slot.restarts || is_new && search.role == Role::Finder);
            slot.fruitless *= u64::from(gains == slot.gains && !is_new);
            (slot.restarts, slot.gains, slot.clock) = (restarts, gains, if is_new { 0 } else { slot.clock });
        }
        let limits = self.context.budget.limits();
        let can_prove = |(slot, search): (&Slot<'_>, &Search<N>)| {
            let is_complete = search.name == "a-star" || self.context.objective() == Objective::Pushes;
            search.role == Role::Prover && is_complete && slot.priors[0] > 0 && slot.restarts == 0
        };
        if limits.time.is_none()
            && limits.nodes.is_none()
            && !self.slots.iter().zip(Search::ALL).any(can_prove)
        {
            self.last_turn = self.last_turn.min(GRACE * self.turns);
        }
    }

    /// The search that holds most for its weight gives way, unless other levels hold nearly all.
    fn make_room(&self) {
        let is_large = |arm: &Arm| arm.account.held() > self.context.budget.memory_share(32) as u64;
        let holders = self.pool.arms.iter().enumerate().filter(|(_, arm)| is_large(arm));
        if let Some((index, arm)) =
            holders.max_by_key(|&(index, arm)| arm.account.held() / self.weight(index).max(1))
        {
            arm.restarts.fetch_max(self.slots[index].restarts + 1, Relaxed);
        }
    }
}

impl<const N: usize> Drop for Worker<'_, N> {
    fn drop(&mut self) {
        for (rule, total) in locked(&self.pool.cuts).iter_mut().enumerate() {
            *total += self.context.local().rules.iter().map(|state| state.cuts[rule].take()).sum::<u64>();
        }
    }
}
