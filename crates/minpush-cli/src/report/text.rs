//! A result in words.

use minpush::format::Actions;
use minpush::{Algorithm, Answer, Metric, Objective, Picture, Solution};

use super::finding::{Finding, Searched};
use crate::console::{BAD, Console, GOOD, PARTIAL, counted, printable};

/// A larger board does not fit a terminal.
const MAX_SHOWN_SIDE: usize = 60;

/// The noun of the objective's first count.
pub fn unit(objective: Objective) -> &'static str {
    if objective.counts_moves_first() { "move" } else { "push" }
}

/// `131 pushes`, `402 moves`, with the objective's first count first.
fn counts(solution: &Solution, objective: Objective) -> (String, String) {
    let (pushes, moves) = (counted(solution.pushes(), "push"), counted(solution.moves(), "move"));
    if objective.counts_moves_first() { (moves, pushes) } else { (pushes, moves) }
}

/// `at least 129 pushes are needed`, or with no noun `at least 129 are needed`.
fn needed(bound: u64, noun: Option<&str>) -> String {
    let bound_in_words = noun.map_or_else(|| bound.to_string(), |noun| counted(bound, noun));
    format!("at least {bound_in_words} {} needed", if bound == 1 { "is" } else { "are" })
}

/// `7 box lines (40/10/7/3/5)`.
fn by_metric(solution: &Solution, metric: Metric) -> String {
    let (metrics, noun) = (solution.metrics(), metric.name().trim_end_matches('s').replace('-', " "));
    format!("{} ({metrics})", counted(metrics.get(metric), &noun))
}

pub fn describe(
    finding: &Finding,
    objective: Objective,
    algorithm: Algorithm,
    actions: Actions,
    console: &Console,
) -> String {
    let [good, partial, bad] = [GOOD, PARTIAL, BAD].map(|style| console.style(style));
    let searched @ Searched { outcome, level, given, proof, .. } = match finding {
        Finding::Outcome(searched) => &**searched,
        Finding::Invalid(cause) => return format!("{bad}invalid{bad:#}: {cause}"),
        Finding::Stored(stored) => {
            let reason = finding.report(objective).reason.unwrap_or_default();
            let Some(solution) = &stored.solution else { return reason };
            let ((first, second), moves) = (counts(solution, objective), actions.write(solution));
            return format!("{partial}solved{partial:#} in {first} ({second}; {reason})\n  {moves}");
        }
        Finding::Count(_) | Finding::Skipped(_) => return String::new(),
    };
    let (bound, reason) = (outcome.lower_bound().unwrap_or(0), outcome.reason().unwrap_or_default());
    let mut text = match (&outcome.answer, outcome.solution()) {
        (Answer::Unsolvable { .. }, _) => format!("{bad}unsolvable{bad:#} (-1): {reason}"),
        (_, None) => {
            format!("{partial}unknown{partial:#}: {reason}; {}", needed(bound, Some(unit(objective))))
        }
        (Answer::Optimal { .. }, Some(solution)) => {
            let (first, second) = counts(solution, objective);
            format!("{good}optimal{good:#} in {first} ({second})")
        }
        (_, Some(solution)) => {
            let (first, second) = counts(solution, objective);
            let limit = if reason.is_empty() { reason } else { format!("; {reason}") };
            let words = match (searched.first, outcome.second_lower_bound) {
                (Some(metric), _) => by_metric(solution, metric) + &limit,
                (_, Some(bound)) => {
                    format!("{first}, the fewest, and {second}, of which {}{limit}", needed(bound, None))
                }
                _ => format!("{first}; {} ({second}{limit})", needed(bound, None)),
            };
            format!("{partial}solved{partial:#} in {words}")
        }
    };
    if searched.after.moves() == 0 && outcome.solution().is_some_and(|it| it.moves() == 0) {
        text += "; it starts solved, and --must-push asks for a solution with a push";
    }
    text.extend(
        searched
            .stored_bound
            .map(|bound| format!("; a bound of {bound} is stored, and was not proven again")),
    );
    if let Some(given) = given {
        let (first, second) = counts(given, objective);
        text += "; given ";
        text +=
            &searched.first.map_or_else(|| format!("{first} ({second})"), |metric| by_metric(given, metric));
    }
    if algorithm != Algorithm::Auto {
        text += &format!("; {algorithm} expanded {}", counted(outcome.nodes, "node"));
    }
    if let Some(solution) = outcome.solution().filter(|solution| solution.moves() > 0) {
        text += "\n  ";
        text += &actions.write(solution);
    }
    if searched.shortcut().is_some() {
        let same = || "the same pushes, with shorter walks".to_owned();
        text += "\n  shortcut: ";
        text += &searched.parting().map_or_else(same, |parting| parting.to_string());
    }
    if let Answer::Unsolvable { proof, .. } = &outcome.answer
        && let Ok(picture) = Picture::new(level)
        && level.width().max(level.height()) <= MAX_SHOWN_SIDE
    {
        let picture = picture.marks(proof.marks());
        let picture = if good.is_plain() { picture.text() } else { picture.ansi() };
        text.extend(picture.lines().flat_map(|row| ["\n  ", row]));
    }
    text.extend(proof.iter().map(|path| format!("\n  certificate: {}", printable(path))));
    text
}
