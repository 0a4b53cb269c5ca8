//! Checks certificates of claims about Sokoban levels. `docs/certificate-format.md` gives the format, and
//! `lean/` proves that each rule is sound.
//!
//! Nothing in a file is trusted. Distances and potentials are worked out here, and the file only says
//! which prices, lemmas and positions to try.

#![forbid(unsafe_code)]

mod backward;
mod board;
mod claim;
mod command;
mod cost;
mod distances;
mod expected;
mod fuel;
mod game;
mod lemmas;
mod lines;
mod matching;
mod parts;
mod positions;
mod potential;
mod sides;
mod slope;

pub use command::run;

use claim::Claim;
use cost::Cost;
use distances::Distances;
use fuel::Fuel;
use game::{Game, Way};
use lines::Lines;

/// The size of the largest certificate.
pub const MAX_BYTES: u64 = 4 << 30;
const TOO_LARGE: &str = "it is past the limit of 4 GiB";

/// A failure is the reason for a refusal, in words.
type Checked<T> = Result<T, String>;

/// What a certificate claims, as far as it could be read, and whether it shows that.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether the claim is proven.
    pub valid: bool,
    /// The level's rows.
    pub board: Option<Vec<String>>,
    /// What the claim is about.
    pub objective: Option<String>,
    /// `optimal`, `solved`, `unsolvable` or `unknown`.
    pub status: Option<String>,
    /// No solution has a lower first count of the objective.
    pub lower_bound: Option<i64>,
    /// The pushes of the solution, if there is one.
    pub pushes: Option<i64>,
    /// Its moves.
    pub moves: Option<i64>,
    /// Why the certificate is refused.
    pub reason: Option<String>,
}

/// Checks the text of a certificate.
pub fn check(text: &str) -> Report {
    let (mut lines, mut report) = (Lines::new(text), Report::default());
    if text.len() as u64 > MAX_BYTES {
        return Report { reason: Some(TOO_LARGE.into()), ..report };
    }
    let checked = Claim::read(&mut lines, &mut report)
        .and_then(|claim| verify(&claim, &mut lines, &Fuel::new(text.len())));
    Report {
        valid: checked.is_ok(),
        reason: checked.err().map(|cause| format!("line {}: {cause}", lines.number)),
        ..report
    }
}

fn verify(claim: &Claim, lines: &mut Lines<'_>, fuel: &Fuel) -> Checked<()> {
    let board = &claim.board;
    // Each push is a move too.
    let of_pushes = |pushes| (claim.objective)(pushes, pushes);
    let proven = match lines.peek() {
        _ if board.is_hopeless => Cost::INFINITE,
        Some("part") => of_pushes(parts::bound(board, lines, fuel)?.max(0)),
        Some("search" | "scale" | "heights" | "backward" | "position") => {
            positions::check(claim, lines, fuel).map(|()| claim.bound)?
        }
        _ if claim.bound <= of_pushes(1) => of_pushes((!board.are_on_goals(&board.boxes)).into()),
        _ => {
            let game = Game::new(board, Way::Push, fuel)?;
            let mut distances = Distances::new(&game, &game.frozen(&board.boxes)?, board.player, |_| 1)?;
            of_pushes(distances.matching(&game, &board.boxes, board.player)?)
        }
    };
    lines.end()?;
    if proven < claim.bound {
        return Err(format!("the claim is {}, but only {proven} is shown", claim.bound));
    }
    Ok(())
}
