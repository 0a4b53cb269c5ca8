//! The solutions and claims of one level.

use super::claim::{Claim, UNSOLVABLE, counts};
use crate::format::{Entry, Rules, SavedGame, Verdict};
use crate::{Answer, Metric, Metrics, Objective, Outcome, Solution};

const MARK: &str = "Solver: minpush ";

/// What a search has found and proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gain {
    lurd: Option<Box<str>>,
    claim: Claim,
    first: Option<Metric>,
}

impl Gain {
    /// That of a finished search from the level's start.
    pub fn of(outcome: &Outcome, objective: Objective) -> Self {
        let bound = outcome.lower_bound().unwrap_or(0);
        let Self { lurd, mut claim, first } = Self::new(objective, outcome.solution(), bound);
        if let Answer::Unsolvable { proof } = &outcome.answer {
            claim = Claim { counts: UNSOLVABLE, reason: format!(": {proof}"), ..Claim::default() };
        } else if let (Answer::Optimal { solution, .. }, true) =
            (&outcome.answer, objective.has_second_count())
        {
            (claim.objective, claim.counts) = (objective, counts(objective, solution.lurd()));
        }
        Self { lurd, claim, first }
    }

    /// A solution from the level's start, and a bound on the objective's first count. A bound of 0 says nothing.
    pub fn new(objective: Objective, best: Option<&Solution>, bound: u64) -> Self {
        let objective = if objective.counts_moves_first() { Objective::Moves } else { Objective::Pushes };
        let claim = Claim { objective, counts: [bound, 0], ..Claim::default() };
        Self { lurd: best.map(|best| best.lurd().into()), claim, first: None }
    }

    /// The same, from [`Solver::improve_first`](crate::Solver::improve_first) with this metric. Its game is stored if none
    /// is as good by that, under a title that says so, and is then never removed.
    #[must_use]
    pub fn with_first(self, first: Option<Metric>) -> Self {
        Self { first, ..self }
    }
}

/// What a pack says of a level. A file can be edited, so only the solution, which is replayed, is certain.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stored {
    /// The best of its games.
    pub solution: Option<Solution>,
    /// The highest bound on the objective's first count.
    pub lower_bound: Option<u64>,
    /// Whether it says that the solution is the best, or that there is none.
    pub is_proven: bool,
}

impl SavedGame {
    /// Whether minpush stored the game, and nobody has renamed it or written on it since.
    pub fn is_by_minpush(&self) -> bool {
        let counts = self.title.as_deref().and_then(|title| title.strip_prefix("Solution "));
        let is_mark = |note: &String| note.strip_prefix(MARK).is_some_and(|version| !version.contains(' '));
        counts.is_some_and(|counts| counts.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/'))
            && self.notes.iter().any(is_mark)
            && self.notes.iter().all(|note| is_mark(note) || Claim::read(note, Some("")).is_some())
    }
}

impl Entry {
    /// For each game, its moves if they solve the level.
    pub fn solutions(&self, rules: Rules) -> Vec<Option<Solution>> {
        let replay = |game: &SavedGame| {
            let game = game.moves().ok()?.verify(self.level.as_ref().ok()?, rules);
            (game.verdict == Verdict::Solved).then_some(game.played)
        };
        self.games.iter().map(replay).collect()
    }

    /// What is stored for an objective. A claim counts only if it names this board, and no game refutes it.
    pub fn stored(&self, objective: Objective, rules: Rules) -> Stored {
        let solution = objective.best(self.solutions(rules).iter().flatten()).cloned();
        let is_relevant = |claim: &Claim| claim.board.is_some() && claim.bears_on(objective);
        let highest = self.claims().into_iter().filter(is_relevant).map(|claim| claim.counts).max();
        let to_meet = solution.as_ref().map_or(UNSOLVABLE, |best| counts(objective, best.lurd()));
        let lower_bound = highest.filter(|&counts| counts != UNSOLVABLE).map(|[first, _]| first);
        Stored { solution, lower_bound, is_proven: highest >= Some(to_meet) }
    }

    /// The claims that are neither about another board nor refuted.
    pub(super) fn claims(&self) -> Vec<Claim> {
        let (Ok(level), solutions) = (&self.level, self.solutions(Rules::Strict)) else { return Vec::new() };
        let mut claims = Vec::from_iter(self.notes.iter().filter_map(|note| Claim::read(note, None)));
        for (game, solution) in self.games.iter().zip(&solutions) {
            let own = game.notes.iter().filter_map(|note| Claim::read(note, Some(solution.as_ref()?.lurd())));
            claims.extend(own.filter(|claim| claim.board.is_some() || game.is_by_minpush()));
        }
        let is_beaten = |claim: &Claim, by: &Solution| counts(claim.objective, by.lurd()) < claim.counts;
        claims.retain(|it| !it.is_stale(level) && !solutions.iter().flatten().any(|by| is_beaten(it, by)));
        claims
    }

    /// Stores a gain. Of minpush's own games it keeps the best by pushes and the best by moves.
    pub fn add(&mut self, Gain { lurd, claim, first }: &Gain) {
        let Ok(level) = &self.level else { return };
        // Where a level starts solved, a bound is only on the solutions that have a push.
        let (key, holds) = (level.key(claim.objective), claim.counts[0] > 0 && !level.is_solved());
        let rank = |lurd: &str| first.map(|first| (Metrics::of(lurd).get(first), claim.objective.rank(lurd)));
        let is_new = |lurd: &&str| {
            let is_worse = |other: &str| other != *lurd && (first.is_none() || rank(other) > rank(lurd));
            self.solutions(Rules::Strict).iter().flatten().all(|it| is_worse(it.lurd()))
        };
        if let Some(lurd) = lurd.as_deref().filter(|it| !it.is_empty()).filter(is_new).map(String::from) {
            let (metrics, notes) = (Metrics::of(&lurd), vec![[MARK, env!("CARGO_PKG_VERSION")].concat()]);
            let title = match first {
                Some(first) => format!("Solution {metrics} ({first} first)"),
                None => format!("Solution {}/{}", metrics.moves, metrics.pushes),
            };
            self.games.push(SavedGame { title: Some(title), lurd, notes });
        }
        let (mut claims, mut own) = (self.claims(), self.solutions(Rules::Strict));
        claims.extend(Some(Claim { board: Some(key), ..claim.clone() }).filter(|_| holds));
        own.iter_mut().zip(&self.games).filter(|(_, game)| !game.is_by_minpush()).for_each(|it| *it.0 = None);
        let best = [Objective::Pushes, Objective::Moves].map(|order| order.best(own.iter().flatten()));
        let mut is_kept = own.iter().map(|own| own.is_none() || best.contains(&own.as_ref()));
        self.games.retain(|_| is_kept.next() == Some(true));
        self.set_claims(claims);
    }

    /// Replaces minpush's claims by those of these that no other covers.
    pub(super) fn set_claims(&mut self, claims: Vec<Claim>) {
        let mut kept = Vec::<Claim>::new();
        for claim in claims {
            if !kept.iter().any(|other| other.covers(&claim)) {
                kept.retain(|other| !claim.covers(other));
                kept.push(claim);
            }
        }
        let solutions = self.solutions(Rules::Strict);
        for (game, solution) in self.games.iter_mut().zip(solutions) {
            let lurd = solution.as_ref().map_or("", Solution::lurd);
            if game.is_by_minpush() {
                let met = kept.extract_if(.., |claim| counts(claim.objective, lurd) == claim.counts);
                set_notes(&mut game.notes, met.map(|claim| claim.write(true)).collect(), Some(""));
            } else {
                // A claim on a game that someone has made their own stays there.
                kept.retain(|claim| claim.board.is_none() || !game.notes.contains(&claim.write(true)));
            }
        }
        set_notes(&mut self.notes, kept.iter().map(|claim| claim.write(false)).collect(), None);
    }
}

/// Claims that are there already keep their places.
fn set_notes(notes: &mut Vec<String>, mut claims: Vec<String>, game: Option<&str>) {
    notes.retain(|note| claims.contains(note) || Claim::read(note, game).is_none());
    claims.retain(|claim| !notes.contains(claim));
    notes.append(&mut claims);
}
