//! The one place where findings become claims. Each solution is replayed, and held against the bound.

use super::{Answer, Objective, Outcome};
use crate::budget::Budget;
use crate::search::{Cost, Finding};
use crate::{Cause, Error, ErrorKind, Game, Level, Proof};

pub(super) fn outcome(
    level: &Level,
    objective: Objective,
    finding: Finding,
    budget: &Budget<'_>,
) -> Result<Outcome, Error> {
    let outcome = judge(level, objective, finding, budget)?;
    debug_assert!(!outcome.contradiction, "a bound is above a replayed solution of {level:?}");
    Ok(outcome)
}

fn judge(
    level: &Level,
    objective: Objective,
    finding: Finding,
    budget: &Budget<'_>,
) -> Result<Outcome, Error> {
    let bug = |what| Error::new(ErrorKind::Internal, format!("{what}; please report this level"));
    let Finding { best, lower, cause, limit, stats, has_refused, .. } = finding;
    let (lower_bound, mut contradiction, mut second_lower_bound) = (lower.first.into(), false, None);
    let answer = match best {
        Some(moves) => {
            let solution = Game::replay(level, &moves).ok_or_else(|| bug("a solution failed its replay"))?;
            let cost = Cost::of(objective, solution.pushes() as u32, solution.moves() as u32);
            contradiction = lower > cost;
            if objective.has_second_count() && lower.first == cost.first && !contradiction {
                // Each push is a move.
                let least = if objective.counts_moves_first() { 0 } else { lower.first };
                second_lower_bound = Some(lower.second.max(least).into());
            }
            match lower == cost {
                true => Answer::Optimal { solution, lower_bound },
                false => Answer::Solved {
                    solution,
                    lower_bound: if contradiction { 0 } else { lower_bound },
                    limit,
                },
            }
        }
        None if lower == Cost::INFINITE => {
            Answer::Unsolvable { proof: cause.unwrap_or_else(|| Proof::new(Cause::Exhausted, [])) }
        }
        None => Answer::Unknown { lower_bound, limit: limit.ok_or_else(|| bug("the search stopped early"))? },
    };
    Ok(Outcome {
        answer,
        second_lower_bound,
        nodes: budget.nodes(),
        elapsed: budget.elapsed(),
        stats,
        certificate: None,
        has_refused_checkpoint: has_refused,
        contradiction,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction::Left;
    use crate::budget::Limits;

    /// A solution of one push, beside this bound.
    fn contradicting(lower: Cost) -> (Level, Finding) {
        (Level::from_grid(&["TBS"]).unwrap(), Finding { best: Some(vec![Left]), lower, ..Finding::default() })
    }

    #[test]
    fn a_bound_above_a_solution_is_withheld_and_reported() {
        for lower in [Cost { first: 3, second: 0 }, Cost::INFINITE] {
            let (level, finding) = contradicting(lower);
            let outcome =
                judge(&level, Objective::Pushes, finding, &Budget::new(&Limits::default())).unwrap();
            assert_eq!((outcome.status(), outcome.lower_bound()), ("solved", None));
            assert!(outcome.reason().unwrap().starts_with("internal error"));
        }
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic = "a bound is above a replayed solution"]
    fn a_bound_above_a_solution_fails_a_test() {
        let (level, finding) = contradicting(Cost::INFINITE);
        outcome(&level, Objective::Pushes, finding, &Budget::new(&Limits::default())).unwrap();
    }
}
