//! Shares a run between the engines, in slices of counted work so that one thread always gives the
//! same answer.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::detours::Detours;
use super::improve::Improver;
use super::features::{self, Restarts, Style};
use super::moves::FewestMoves;
use super::pushes::FewestPushes;
use super::{Engine, Flow, Request, Run, Shared};
use crate::board::Push;
use crate::budget::Budget;
use crate::deadlock::Corrals;
use crate::{Direction, Limit, Objective};

/// The work in one slice: about a millisecond.
const SLICE: u64 = 1 << 16;

/// The fruitless work that halves an engine's share.
const PATIENCE: u64 = 400 * SLICE;

const REPORT_EVERY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Pushes,
    Pulls,
    Moves,
    Features(Style),
    Restarts(u64),
    Improve(u64),
    Detours,
    PullDetours,
}

impl Role {
    #[cfg(test)]
    pub const ALL: [Self; 3] = [Self::Pushes, Self::Pulls, Self::Moves];

    /// Whether it ends with a proof, given time.
    pub fn proves(self) -> bool {
        matches!(self, Self::Pushes | Self::Pulls | Self::Moves)
    }

    pub fn start<'a, const N: usize>(self, run: Run<'a, N>) -> Result<Box<dyn Engine + 'a>, Limit> {
        Ok(match self {
            Self::Pushes => Box::new(FewestPushes::new(run, run.forward)?),
            Self::Pulls => Box::new(FewestPushes::new(run, run.backward()?)?),
            Self::Features(style) => features::start(run, style)?,
            Self::Restarts(seed) => Box::new(Restarts::new(run, seed)),
            Self::Improve(seed) => Box::new(Improver::new(run, seed)?),
            Self::Detours => Box::new(Detours::new(run, run.forward)?),
            Self::PullDetours => Box::new(Detours::new(run, run.backward()?)?),
            Self::Moves => Box::new(FewestMoves::new(run)?),
        })
    }
}

/// A role, and its shares of a thread before and after the first solution.
type Duty = (Role, [u32; 2]);

/// The first duty is the proof, which easy levels get before any other engine starts.
fn duties(objective: Objective) -> Vec<Duty> {
    if let Ok(spec) = std::env::var("R") {
        let role = |text: char| match text {
            'f' => (Role::Pushes, [4, 4]),
            'b' => (Role::Pulls, [4, 4]),
            'm' => (Role::Moves, [4, 4]),
            'p' => (Role::Features(Style::PACKER), [4, 0]),
            't' => (Role::Features(Style::THRIFTY), [0, 4]),
            'x' => (Role::Features(Style::PINCER), [4, 0]),
            'y' => (Role::Features(Style { by_distance: true, ..Style::PINCER }), [4, 0]),
            'r' => (Role::Restarts(0), [4, 0]),
            'i' => (Role::Improve(0), [0, 4]),
            'd' => (Role::Detours, [4, 4]),
            _ => (Role::PullDetours, [4, 4]),
        };
        return spec.chars().map(role).collect();
    }
    let finders = |share: u32| {
        [
            (Role::Features(Style::PACKER), [share, 0]),
            (Role::Restarts(0), [2 * share, 0]),
            (Role::Features(Style::PINCER), [share, 0]),
        ]
    };
    let bounds = [(Role::Detours, [1, 2]), (Role::PullDetours, [0, 1])];
    let thrifty = (Role::Features(Style::THRIFTY), [0, 4]);
    match objective {
        Objective::Any => [&[(Role::Pushes, [1, 0]), (Role::Pulls, [1, 0])][..], &finders(4)].concat(),
        Objective::Pushes => [&[(Role::Pushes, [2, 3]), (Role::Pulls, [1, 3]), (Role::Improve(0), [0, 12]), thrifty][..], &finders(4), &bounds].concat(),
        _ => [&[(Role::Moves, [8, 16]), (Role::Improve(0), [0, 8])][..], &finders(2), &bounds[..1]].concat(),
    }
}

/// Gives each thread duties of about equal weight.
fn deal(duties: &[Duty], threads: usize) -> Vec<Vec<Duty>> {
    let mut hands = vec![Vec::new(); threads.clamp(1, duties.len())];
    for &duty in duties {
        let load = |hand: &&mut Vec<Duty>| {
            [0, 1]
                .map(|phase| hand.iter().map(|held| held.1[phase] * duty.1[phase]).sum::<u32>())
                .iter()
                .sum::<u32>()
        };
        if let Some(hand) = hands.iter_mut().min_by_key(load) {
            hand.push(duty);
        }
    }
    hands
}

/// Runs the engines until the ledger has what the objective asks for.
pub(super) fn run<const N: usize>(
    shared: &Shared<'_, N>,
    request: &Request<'_>,
    budget: &Budget<'_>,
    moves: &dyn Fn(&[Push]) -> Vec<Direction>,
) -> Result<(), Limit> {
    let (ledger, corrals) = (shared.ledger, Corrals::default());
    // A node limit promises the same answer on every run.
    let alone = budget.limits().nodes.is_some() || cfg!(target_family = "wasm");
    let hands = deal(&duties(request.objective), if alone { 1 } else { request.threads });
    let mut own = Worker::new(shared, &hands[0], budget, &corrals);
    own.head_start()?;
    let (mut next_report, mut reported) = (REPORT_EVERY, None::<Arc<[Push]>>);
    let mut report = || {
        if let Some(report) = request.report.filter(|_| budget.elapsed() >= next_report) {
            next_report = budget.elapsed() + REPORT_EVERY;
            let fresh =
                ledger.best().filter(|best| reported.as_ref().is_none_or(|old| !Arc::ptr_eq(old, best)));
            report(ledger.lower().into(), budget.nodes(), fresh.as_deref().map(moves));
            reported = fresh.or(reported.take());
        }
    };
    if hands.len() == 1 || ledger.is_over() {
        return own.work(&mut report);
    }
    let (limits, started) = (budget.limits(), budget.started());
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for hand in &hands[1..] {
            let help = move || {
                let (budget, corrals) = (Budget::since(limits, started), Corrals::default());
                let result = Worker::new(shared, hand, &budget, &corrals).work(&mut || {});
                (result, budget.nodes())
            };
            match thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, help) {
                Ok(helper) => helpers.push(helper),
                Err(_) => own.take_on(hand),
            }
        }
        let mut result = own.work(&mut report);
        drop(own);
        while result != Ok(()) && !ledger.is_over() && helpers.iter().any(|helper| !helper.is_finished()) {
            thread::sleep(Duration::from_millis(2));
            report();
        }
        ledger.halt();
        for helper in helpers {
            let (theirs, nodes) = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            budget.add_nodes(nodes);
            result = if matches!(theirs, Err(Limit::Time | Limit::Cancelled)) { theirs } else { result };
        }
        result
    })
}

struct Seat<'a> {
    duty: Duty,
    engine: Option<Box<dyn Engine + 'a>>,
    /// Its work so far, divided by its share.
    clock: u64,
    /// Its work since the bounds last moved during its turn.
    fruitless: u64,
}

/// The engines of one thread.
struct Worker<'a, const N: usize> {
    run: Run<'a, N>,
    seats: Vec<Seat<'a>>,
}

impl<'a, const N: usize> Worker<'a, N> {
    fn new(
        shared: &'a Shared<'a, N>,
        hand: &[Duty],
        budget: &'a Budget<'a>,
        corrals: &'a Corrals<N>,
    ) -> Self {
        let Shared { forward, ref backward, ledger } = *shared;
        let light_nodes = if ledger.counts_moves() { 20_000 } else { 3000 };
        let run = Run { forward, backward, ledger, budget, corrals, light_nodes };
        let mut worker = Self { run, seats: Vec::new() };
        worker.take_on(hand);
        worker
    }

    fn take_on(&mut self, hand: &[Duty]) {
        self.seats.extend(hand.iter().map(|&duty| Seat { duty, engine: None, clock: 0, fruitless: 0 }));
    }

    fn head_start(&mut self) -> Result<(), Limit> {
        let slices = if self.run.ledger.counts_moves() { 32 } else { 2 };
        if self.run.ledger.is_over() { Ok(()) } else { self.give(0, slices * SLICE).map(drop) }
    }

    /// Runs one engine for a while, and tells whether it goes on. One that runs out of memory
    /// leaves its memory to the others.
    fn give(&mut self, index: usize, work: u64) -> Result<bool, Limit> {
        let (run, seat) = (self.run, &mut self.seats[index]);
        let engine = seat.engine.take().map_or_else(|| seat.duty.0.start(run), Ok);
        let flow = engine
            .and_then(|engine| seat.engine.insert(engine).run_until(run.budget.spent() + work, run.budget));
        match flow {
            Ok(Flow::More) => return Ok(true),
            Ok(Flow::Done) | Err(Limit::Memory) => self.seats.remove(index),
            Err(limit) => return Err(limit),
        };
        Ok(false)
    }

    fn work(&mut self, between_slices: &mut dyn FnMut()) -> Result<(), Limit> {
        let Run { ledger, budget, .. } = self.run;
        let mut phase = 0;
        while !ledger.is_over() {
            if phase == 0 && ledger.has_solution() {
                phase = 1;
                self.seats.retain(|seat| seat.duty.1[1] > 0);
                self.seats.iter_mut().for_each(|seat| seat.clock = 0);
            }
            let due = (0..self.seats.len()).filter(|&index| self.seats[index].duty.1[phase] > 0);
            // Only a lack of memory ends an engine that could finish the proof.
            let index = due.min_by_key(|&index| self.seats[index].clock).ok_or(Limit::Memory)?;
            let (before, known) = (budget.spent(), (ledger.lower(), ledger.upper()));
            if self.give(index, SLICE)? {
                let seat = &mut self.seats[index];
                let work = budget.spent() - before;
                seat.fruitless = if known == (ledger.lower(), ledger.upper()) { seat.fruitless + work } else { 0 };
                // An engine that cannot finish the proof gives way as it stops making gains.
                let fatigue = if phase == 1 && !seat.duty.0.proves() { seat.fruitless / PATIENCE } else { 0 };
                seat.clock += work * (1 + fatigue) / u64::from(seat.duty.1[phase]);
            }
            between_slices();
        }
        Ok(())
    }
}
