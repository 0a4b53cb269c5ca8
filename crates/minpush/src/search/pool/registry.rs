//! Every search, in one line each. `bench/tune.py` sets the priors.

use crate::board::Way::{Pull, Push};
use crate::search::context::ProofContext;
use crate::search::find::feature_space::{self, Style};
use crate::search::prove::{self, Guides};
use crate::search::turns::Job;
use crate::search::{certify, find};

/// Larger boards get no search that keeps sets of cells for each lemma, or a distance for each pair of cells.
pub(in crate::search) const MAX_TABLE_WORDS: usize = 32;
const ANY_WORDS: usize = usize::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Role {
    /// It runs until the first solution.
    Finder,
    /// It runs after that.
    Optimiser,
    /// It does too, and never tires, as each of its rounds starts afresh.
    Restarter,
    /// It ends with a proof, given time and memory.
    Prover,
    /// It may bring a proof nearer.
    Helper,
}

pub(in crate::search) struct Search<const N: usize> {
    pub name: &'static str,
    pub role: Role,
    /// Its share of the work on a small level, on a large one with near goals, and on one with far goals. Then
    /// on a small level and a large one, while it is the moves that are in question.
    pub priors: [u64; 5],
    /// A search that does not suit the run ends at once.
    pub start: for<'a> fn(ProofContext<'a, N>) -> Job<'a>,
}

macro_rules! searches {
    ($($name:literal, $role:ident, $priors:expr, $words:expr, |$run:ident| $search:expr;)*) => {
        impl<const N: usize> Search<N> {
            pub const ALL: &[Self] = &[$(Self {
                name: $name,
                role: Role::$role,
                priors: $priors,
                start: |$run| if const { N <= $words } { Box::pin($search) } else { Box::pin(async { Ok(()) }) },
            },)*];
        }
    };
}

searches! {
    "a-star",          Prover,    [48,  4,  4, 10,  3], ANY_WORDS,       |run| prove::a_star(run);
    "partitioning",    Helper,    [ 8, 12, 12,  8, 12], MAX_TABLE_WORDS, |run| prove::partitioning(run);
    "potentials",      Helper,    [32, 48, 48, 64, 48], MAX_TABLE_WORDS, |run| prove::potentials(run);
    "lemmas-forward",  Prover,    [18, 12, 12, 18, 12], MAX_TABLE_WORDS, |run| prove::deepening(run, Push);
    "lemmas-backward", Prover,    [ 6,  6,  6,  6,  6], MAX_TABLE_WORDS, |run| prove::deepening(run, Pull);
    "guided-forward",  Helper,    [ 6, 16, 16,  6, 16], MAX_TABLE_WORDS, |run| find::guided(*run, Guides::new(run, Push));
    "guided-backward", Helper,    [ 4,  6,  6,  4,  6], MAX_TABLE_WORDS, |run| find::guided(*run, Guides::new(run, Pull));
    "scouting",        Helper,    [ 6,  6,  6,  6,  6], MAX_TABLE_WORDS, |run| prove::scouting(run);
    "audit",           Prover,    [32, 32, 32, 32, 32], MAX_TABLE_WORDS, |run| certify::audit(run);
    "bidirectional",   Finder,    [36, 30, 19, 36, 19], ANY_WORDS,       |run| find::bidirectional(*run);
    "repair",          Finder,    [15, 38, 19, 15, 19], MAX_TABLE_WORDS, |run| find::repair(*run);
    "packing",         Finder,    [ 3,  4, 12,  3, 12], ANY_WORDS,       |run| feature_space::search(*run, Style::usual(run.seed));
    "relay",           Finder,    [ 3,  6, 17,  3, 17], ANY_WORDS,       |run| find::relay(*run);
    "neighbourhood",   Optimiser, [ 4,  8,  8,  1,  1], ANY_WORDS,       |run| find::neighbourhood(*run);
    "vicinity",        Optimiser, [ 8,  8,  8, 16, 32], ANY_WORDS,       |run| find::vicinity(*run);
    "recreate",        Restarter, [ 1,  4,  4,  2,  4], ANY_WORDS,       |run| find::recreate(*run);
}
