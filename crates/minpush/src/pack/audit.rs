//! What a file says about its games, held against a replay of them.

use super::claim::{Claim, counts};
use crate::Objective;
use crate::format::{Entry, Rules, SavedGame, Verdict, Verification, value_of};

/// Something false in a level's notes, or in a game's title or notes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Falsehood {
    /// The index of the game that it is about or that shows it to be false, if there is one.
    pub game: Option<usize>,
    /// What is false, and why.
    pub cause: String,
}

impl Entry {
    /// Puts the true counts in the games' titles, and takes out each note that is false or about another board.
    pub fn correct(&mut self, rules: Rules) -> Vec<Falsehood> {
        let Ok(level) = &self.level else { return Vec::new() };
        let (solutions, mut found) = (self.solutions(rules), Vec::new());
        let is_stale = |note: &str, game| Claim::read(note, game).is_some_and(|it| it.is_stale(level));
        // Whether a note stands, which says that no solution has lower counts than these.
        let mut stands = |note: &str, game: Option<usize>, claim: Option<(Objective, [u64; 2])>| {
            let best = claim.and_then(|(objective, _)| objective.best(solutions.iter().flatten()));
            let better = best.filter(|best| claim.is_some_and(|(by, least)| counts(by, best.lurd()) < least));
            let why = match better {
                _ if is_stale(note, game.map(|_| "")) => "it is about another board".to_owned(),
                _ if claim.is_some() && game.is_some_and(|at| solutions[at].is_none()) => {
                    "the game is no solution".into()
                }
                Some(best) => {
                    format!("another game takes {} pushes and {} moves", best.pushes(), best.moves())
                }
                None => return true,
            };
            let game =
                game.or_else(|| solutions.iter().position(|it| better.is_some() && it.as_ref() == better));
            found.push(Falsehood { game, cause: format!("the note `{note}` is false: {why}") });
            false
        };
        self.notes
            .retain(|note| stands(note, None, Claim::read(note, None).map(|it| (it.objective, it.counts))));
        let mut titles = Vec::new();
        for (index, game) in self.games.iter_mut().enumerate() {
            let Ok(replay) = game.moves().map(|moves| moves.verify(level, rules)) else { continue };
            titles.extend(correct_title(game, &replay).map(|cause| Falsehood { game: Some(index), cause }));
            let claim = |objective| (objective, counts(objective, replay.played.lurd()));
            game.notes.retain(|note| stands(note, Some(index), optimality(note).map(claim)));
        }
        [titles, found].concat()
    }
}

/// The objective by which anyone's `Optimality:` note says that its game is the best.
pub(super) fn optimality(note: &str) -> Option<Objective> {
    let claim = value_of(note, "optimality")?.to_lowercase();
    let words = claim.split(|letter: char| !letter.is_alphabetic());
    let unit = |word: &str| ["moves", "pushes"].into_iter().find(|unit| word.starts_with(&unit[..4]));
    let is_denied = words.clone().any(|word| ["no", "not", "non"].contains(&word));
    Vec::from_iter(words.filter_map(unit).take(2)).join("-").parse().ok().filter(|_| !is_denied)
}

/// Titles give moves and pushes as `230/97`, to which JSoko and YASC add three or four more counts.
pub(super) fn correct_title(game: &mut SavedGame, replay: &Verification) -> Option<String> {
    // With a mark for the current position, the counts may be of the moves before it.
    let is_whole = replay.verdict != Verdict::Illegal && !game.lurd.contains('*');
    let title = game.title.as_ref().filter(|_| is_whole)?;
    let (stated, counts) = title.split(|it: char| !it.is_ascii_digit() && it != '/').find_map(|word| {
        let counts: Vec<u64> = word.split('/').map(str::parse).collect::<Result<_, _>>().ok()?;
        let is_date = matches!(counts[..], [1980..2100, 1..=12] | [1..=12, 1980..2100]);
        ([2, 5, 6].contains(&counts.len()) && !is_date).then(|| (word, [counts[0], counts[1]]))
    })?;
    let (words, actual) = (title.to_lowercase(), format!("{}/{}", replay.moves, replay.pushes));
    let is_true = counts == [replay.moves, replay.pushes]
        || words.contains("push") && counts == [replay.pushes, replay.moves];
    if is_true || !(words.contains("solution") || game.is_snapshot() || title == stated) {
        return None;
    }
    let cause = format!("the title says {stated}, and the moves and pushes are {actual}");
    game.title = Some(title.replacen(stated, &actual, 1));
    Some(cause)
}
