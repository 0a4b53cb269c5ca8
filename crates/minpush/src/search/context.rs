//! What a search may do. Every search gets a [`Context`], with which it can offer solutions. Only a
//! prover gets a [`ProofContext`], the one way to raise the bound or to write a lemma.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::knowledge::{Cost, Evidence, Incumbent, Knowledge, Leads, Lens, Motifs, Solution, Taste};
use super::problem::{Problem, Problems};
use super::prune::{Pruner, RuleState};
use crate::board::{Board, Distances, Push, Way};
use crate::budget::Budget;
use crate::{Limit, Objective};

/// What belongs to one worker.
#[derive(Default)]
pub(super) struct Local<const N: usize> {
    /// For the forward game and the backward one.
    pub rules: [RuleState<N>; 2],
    /// They go when the last finder lets go.
    motifs: RefCell<Weak<Motifs>>,
    /// Whether the turn under way has given the run a better solution, and a higher bound.
    pub found: Cell<bool>,
    pub proved: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Context<'a, const N: usize> {
    pub budget: &'a Budget<'a>,
    /// For this copy of a search. With 0, some make their usual choices and no random ones.
    pub seed: u64,
    /// The times that the search has had to give up its memory.
    pub restarts: u32,
    problems: &'a Problems<N>,
    knowledge: &'a Knowledge<N>,
    local: &'a Local<N>,
    /// The run's incumbent, or a draft.
    to_beat: &'a Incumbent,
}

impl<'a, const N: usize> Context<'a, N> {
    /// A context whose searches work on a draft. What they offer still reaches the run.
    pub fn with_draft(self, draft: &'a Incumbent) -> Self {
        Self { to_beat: draft, ..self }
    }

    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn random(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.seed)
    }

    pub fn forward(&self) -> &'a Problem<N> {
        &self.problems.forward
    }

    pub fn problem(&self, way: Way) -> Result<&'a Problem<N>, Limit> {
        self.problems.get(way, self.budget)
    }

    /// The rules for one direction that keep an objective.
    pub fn pruner(&self, way: Way, objective: Objective) -> Result<Pruner<'a, N>, Limit> {
        let (board, state) = (&self.problem(way)?.board, &self.local.rules[way as usize]);
        Ok(Pruner::new(board, objective, self.knowledge, state, self.budget))
    }

    /// A view of the motifs that this worker's finders have seen.
    pub fn lens(&self, way: Way, taste: Taste) -> Result<Lens, Limit> {
        let known = self.local.motifs.borrow().upgrade();
        let motifs =
            known.map_or_else(|| Motifs::new(&self.forward().board, self.budget).map(Rc::new), Ok)?;
        self.local.motifs.replace(Rc::downgrade(&motifs));
        Ok(Lens::new(motifs, way, taste))
    }

    /// The most workers that the run may have.
    pub fn workers(&self) -> usize {
        self.knowledge.workers
    }

    /// What all workers' copies of a search have in common under this name. It goes when the last lets go.
    pub fn shared<T: Any + Send + Sync>(
        &self,
        name: u32,
        make: impl FnOnce() -> Result<T, Limit>,
    ) -> Result<Arc<T>, Limit> {
        self.knowledge.shared([name, self.restarts], make)
    }

    #[inline]
    pub fn objective(&self) -> Objective {
        self.knowledge.objective
    }

    #[inline]
    pub fn is_certifying(&self) -> bool {
        self.knowledge.is_certifying()
    }

    #[inline]
    pub fn cost(&self, pushes: u32, moves: u32) -> Cost {
        Cost::of(self.objective(), pushes, moves)
    }

    #[inline]
    pub fn lower(&self) -> Cost {
        self.knowledge.lower()
    }

    /// The incumbent's cost.
    #[inline]
    pub fn upper(&self) -> Cost {
        self.to_beat.cost()
    }

    pub fn incumbent(&self) -> Option<Arc<Solution>> {
        self.to_beat.get()
    }

    pub fn leads(&self) -> &'a Leads {
        &self.knowledge.leads
    }

    /// Offers a solution of the forward game.
    pub fn offer(&self, line: Vec<Push>) -> Result<(), Limit> {
        let (board, pushes) = (&self.forward().board, line.len() as u32);
        debug_assert_eq!(board.is_solved_by(&line, &Budget::new(&Default::default())), Ok(true));
        if self.cost(pushes, pushes) < self.upper() {
            let moves = board.with_walks(&line, self.budget)?;
            let solution = Arc::new(Solution { cost: self.cost(pushes, moves.len() as u32), line, moves });
            self.note(&self.local.found, self.knowledge.incumbent.offer(&solution));
            self.to_beat.offer(&solution);
        }
        Ok(())
    }

    fn note(&self, gain: &Cell<bool>, is_news: bool) {
        gain.set(gain.get() | is_news);
        if is_news && self.knowledge.is_complete() {
            self.budget.turn_end.set(0);
        }
    }
}

/// A game to be solved in any way. Nothing that is found or learned in it reaches the run.
pub(super) struct Subproblem<const N: usize>(Problems<N>, Knowledge<N>, Local<N>);

impl<const N: usize> Subproblem<N> {
    pub fn new(game: (Board<N>, Distances)) -> Self {
        Self(Problems::new(game), Knowledge::new(Objective::Any, 1), Local::default())
    }

    pub fn context<'a>(&'a self, budget: &'a Budget<'a>) -> Context<'a, N> {
        *ProofContext::new(&self.0, &self.1, &self.2, budget)
    }
}

#[derive(Clone, Copy)]
pub(super) struct ProofContext<'a, const N: usize>(Context<'a, N>);

impl<'a, const N: usize> ProofContext<'a, N> {
    pub fn new(
        problems: &'a Problems<N>,
        knowledge: &'a Knowledge<N>,
        local: &'a Local<N>,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self(Context {
            budget,
            seed: 0,
            restarts: 0,
            problems,
            knowledge,
            local,
            to_beat: &knowledge.incumbent,
        })
    }

    /// The context of one copy of a search.
    pub fn for_copy(self, seed: u64, restarts: u32) -> Self {
        Self(Context { seed, restarts, ..self.0 })
    }

    pub fn knowledge(&self) -> &'a Knowledge<N> {
        self.0.knowledge
    }

    pub fn local(&self) -> &'a Local<N> {
        self.0.local
    }

    /// Records that no solution costs less than `bound`, and if the run must certify, why.
    #[inline]
    pub fn raise(&self, bound: Cost, evidence: impl FnOnce() -> Option<Evidence<N>>) {
        self.note(&self.0.local.proved, self.0.knowledge.raise(bound, evidence));
    }
}

impl<'a, const N: usize> Deref for ProofContext<'a, N> {
    type Target = Context<'a, N>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
