//! A result in words.

use minpush::format::Actions;
use minpush::{Algorithm, Answer, Objective, Solution};

use super::{Finding, Searched};
use crate::console::{BAD, Console, GOOD, PARTIAL, counted};

/// What `optimal` means for the objective.
pub fn claim(objective: Objective) -> &'static str {
    match objective {
        Objective::Moves => "the fewest moves",
        Objective::PushesMoves => "the fewest pushes, then moves",
        Objective::MovesPushes => "the fewest moves, then pushes",
        _ => "the fewest pushes",
    }
}

/// The noun of the objective's first count.
pub fn unit(objective: Objective) -> &'static str {
    if objective.counts_moves_first() { "move" } else { "push" }
}

/// `131 pushes`, `402 moves`, with the objective's first count first.
fn counts(solution: &Solution, objective: Objective) -> (String, String) {
    let (pushes, moves) = (counted(solution.pushes(), "push"), counted(solution.moves(), "move"));
    if objective.counts_moves_first() { (moves, pushes) } else { (pushes, moves) }
}

pub fn describe(
    finding: &Finding,
    objective: Objective,
    algorithm: Algorithm,
    actions: Actions,
    console: &Console,
) -> String {
    let [good, partial, bad] = [GOOD, PARTIAL, BAD].map(|style| console.style(style));
    let Searched { outcome, given, .. } = match finding {
        Finding::Outcome(searched) => &**searched,
        Finding::Invalid(cause) => return format!("{bad}invalid{bad:#}: {cause}"),
        Finding::Count(_) | Finding::Skipped(_) => return String::new(),
    };
    let (bound, reason) = (outcome.lower_bound().unwrap_or(0), outcome.reason().unwrap_or_default());
    let verb = if bound == 1 { "is" } else { "are" };
    let mut text = match (&outcome.answer, outcome.solution()) {
        (Answer::Unsolvable { .. }, _) => format!("{bad}unsolvable{bad:#} (-1): {reason}"),
        (_, None) => {
            let bound = counted(bound, unit(objective));
            format!("{partial}unknown{partial:#}: {reason}; at least {bound} {verb} needed")
        }
        (Answer::Optimal { .. }, Some(solution)) => {
            let (first, second) = counts(solution, objective);
            format!("{good}optimal{good:#} in {first} ({second})")
        }
        (_, Some(solution)) => {
            let (first, second) = counts(solution, objective);
            let limit = if reason.is_empty() { reason } else { format!("; {reason}") };
            format!("{partial}solved{partial:#} in {first}; at least {bound} {verb} needed ({second}{limit})")
        }
    };
    if let Some((first, second)) = given.as_ref().map(|given| counts(given, objective)) {
        text += &format!("; given {first} ({second})");
    }
    if algorithm != Algorithm::Auto {
        text += &format!("; {algorithm} expanded {}", counted(outcome.nodes, "node"));
    }
    if let Some(solution) = outcome.solution().filter(|solution| solution.moves() > 0) {
        text += "\n  ";
        text += &actions.write(solution);
    }
    text
}
