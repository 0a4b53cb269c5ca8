//! Solutions ranked by all five metrics.

use super::levels::{random_levels, trials};
use super::plain::least_metrics;
use crate::{Level, Metric, Objective, Outcome, Solver};

fn ranked(outcome: &Outcome, order: [Metric; 5]) -> [u64; 5] {
    order.map(|metric| outcome.solution().unwrap().metrics().get(metric))
}

/// Checks that a call nearly always reaches the best metrics from a first solution, and never loses.
fn check(seed: u64, order: [Metric; 5], improve: impl Fn(&Level, &[crate::Direction]) -> Outcome) {
    let (mut loose, mut tightened) = (0, 0);
    for level in random_levels(seed, 400)
        .filter(|level| level.boxes().len() <= 3 && level.width() * level.height() <= 30)
    {
        let first = Solver::new().objective(Objective::Any).solve(&level).unwrap();
        let Some(solution) = first.solution() else { continue };
        let (best, before) = (least_metrics(&level, order).unwrap(), ranked(&first, order));
        let after = ranked(&improve(&level, &Vec::from_iter(solution.directions())), order);
        assert!(best <= after && after <= before, "{best:?} {after:?} {before:?} on {level:?}");
        loose += usize::from(before > best);
        tightened += usize::from(before > best && after == best);
    }
    assert!(loose >= 10 && tightened >= loose * 9 / 10, "{order:?}: {tightened} of {loose}");
}

#[test]
fn improve_breaks_ties_by_all_five_metrics() {
    for objective in [Objective::Pushes, Objective::Moves] {
        check(21, objective.order(), |level, moves| {
            Solver::new().objective(objective).improve(level, moves).unwrap()
        });
    }
}

#[test]
fn box_lines_or_box_changes_can_come_first() {
    use Metric::{BoxChanges, BoxLines, Moves, Pushes, PushingSessions};
    for order in [
        [BoxLines, Moves, Pushes, BoxChanges, PushingSessions],
        [BoxChanges, Moves, Pushes, BoxLines, PushingSessions],
    ] {
        let solver = Solver::new().objective(Objective::Moves).node_limit(20_000);
        check(22, order, |level, moves| solver.improve_first(level, moves, order[0]).unwrap());
    }
}

#[test]
fn a_long_solution_by_pushes_has_nearly_the_moves_of_a_search_for_them() {
    let mut moves = [0; 3];
    for level in trials().into_iter().take(3).map(|entry| entry.level.unwrap()) {
        let mut untidy = Solver::new();
        untidy.only_counts = true;
        let solvers =
            [untidy, Solver::new(), Solver::new().objective(Objective::PushesMoves).node_limit(300_000)];
        for (sum, solver) in moves.iter_mut().zip(solvers) {
            *sum += solver.solve(&level).unwrap().solution().unwrap().moves();
        }
    }
    assert!(moves[1] < moves[0] && moves[1] * 100 < moves[2] * 105, "{moves:?}");
}
