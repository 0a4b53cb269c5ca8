//! What minpush says of a board in a pack's notes.

use crate::{Level, Objective};

const ON_LEVEL: &str = "Solver: minpush: ";
const ON_GAME: &str = "Optimality: the fewest ";
const SIGNATURE: &str = "; board ";
pub const UNSOLVABLE: [u64; 2] = [u64::MAX; 2];

/// No solution has lower counts than these, in the objective's order. A count that it lacks is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    pub objective: Objective,
    pub counts: [u64; 2],
    /// Why there is no solution.
    pub reason: String,
    /// The key of its board. The first releases wrote none.
    pub board: Option<String>,
}

/// A solution's counts, as a claim has them.
pub fn counts(objective: Objective, lurd: &str) -> [u64; 2] {
    let [first, second, ..] = objective.rank(lurd);
    [first, if objective.has_second_count() { second } else { 0 }]
}

impl Claim {
    /// Reads a note. One on a game, whose moves are given, says that this game is the best.
    pub fn read(note: &str, game: Option<&str>) -> Option<Self> {
        let signed = note.rsplit_once(SIGNATURE);
        let (words, board) = (signed.map_or(note, |it| it.0), signed.map(|it| it.1.to_owned()));
        let words = words.strip_prefix(if game.is_some() { ON_GAME } else { ON_LEVEL })?;
        if let Some(reason) = words.strip_prefix("unsolvable").filter(|_| game.is_none()) {
            return Some(Self { counts: UNSOLVABLE, reason: reason.into(), board, ..Self::default() });
        }
        let parts = words.strip_prefix(if game.is_some() { "" } else { "at least " })?.split(", then ");
        let (numbers, units): (Vec<_>, Vec<_>) =
            parts.map(|it| it.split_once(' ').unwrap_or(("", it))).unzip();
        let objective = units.join("-").parse().ok().filter(|&objective| objective != Objective::Any)?;
        let counts = match game {
            Some(lurd) => numbers.concat().is_empty().then(|| counts(objective, lurd))?,
            None => [numbers[0].parse().ok()?, numbers.get(1).unwrap_or(&"0").parse().ok()?],
        };
        let is_key = |key: &String| key.len() == 32 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
        board.iter().all(is_key).then_some(Self { objective, counts, reason: String::new(), board })
    }

    /// The note, on a game that meets the claim or else on the level.
    pub fn write(&self, is_on_game: bool) -> String {
        let units = self.objective.name().split('-').zip(self.counts);
        let parts =
            units.map(|(unit, count)| if is_on_game { unit.into() } else { format!("{count} {unit}") });
        let words = match (is_on_game, Vec::from_iter(parts).join(", then ")) {
            (true, units) => format!("{ON_GAME}{units}"),
            _ if self.counts == UNSOLVABLE => format!("{ON_LEVEL}unsolvable{}", self.reason),
            (_, counts) => format!("{ON_LEVEL}at least {counts}"),
        };
        self.board.iter().fold(words, |words, key| format!("{words}{SIGNATURE}{key}"))
    }

    /// Whether it names another board.
    pub fn is_stale(&self, level: &Level) -> bool {
        self.board.as_ref().is_some_and(|key| *key != level.key(self.objective))
    }

    /// Whether it bounds the first count of this objective.
    pub fn bears_on(&self, objective: Objective) -> bool {
        self.counts == UNSOLVABLE || self.objective.counts_moves_first() == objective.counts_moves_first()
    }

    /// Whether it leaves the other nothing to say.
    pub fn covers(&self, other: &Self) -> bool {
        let is_as_sure = self.board.is_some() || other.board.is_none();
        self.bears_on(other.objective) && self.counts >= other.counts && is_as_sure
    }
}
