//! Levels that start solved, where a solution must have a push.

use super::EXACT;
use super::levels::{level, random_levels};
use super::plain::least_cost_with;
use crate::search::Cost;
use crate::{Count, Game, Level, Limit, Objective, Solver};

fn solved(level: &Level) -> Option<Level> {
    let (mut game, outcome) = (Game::new(level), Solver::new().solve(level).unwrap());
    outcome.solution()?.directions().for_each(|way| _ = game.step(way));
    Some(game.position())
}

#[test]
fn every_objective_agrees_with_exhaustive_search() {
    let mut counts = [0; 2];
    for (index, level) in random_levels(23, 600).filter_map(|level| solved(&level)).enumerate() {
        let objective = EXACT[index % 4];
        let (solver, truth) =
            (Solver::new().objective(objective).must_push(), least_cost_with(&level, objective, 1));
        let outcome = solver.solve(&level).unwrap();
        let cost = outcome.solution().map(|it| Cost::of(objective, it.pushes() as u32, it.moves() as u32));
        let is_lost = truth == Cost::INFINITE;
        assert_eq!(
            (outcome.status(), cost.unwrap_or(Cost::INFINITE)),
            (if is_lost { "unsolvable" } else { "optimal" }, truth),
            "{objective}: {level:?}"
        );
        assert_eq!(
            solver.count(&level).unwrap(),
            if is_lost { Count::Unsolvable } else { Count::Fewest(truth.first.into()) }
        );
        let short = solver.node_limit(index as u64 % 30).solve(&level).unwrap();
        assert!(short.lower_bound().map_or(is_lost, |bound| bound <= truth.first.into()), "{level:?}");
        counts[usize::from(is_lost)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_given_solution_is_kept_only_if_it_has_a_push() {
    use crate::Direction::{Down, Left, Right, Up};
    let (room, solver) = (level("@*--\n----"), Solver::new().objective(Objective::Moves).must_push());
    let given = [Right, Down, Right, Right, Up, Left];
    let stopped = solver.clone().node_limit(0).improve(&room, &given).unwrap();
    assert_eq!((stopped.solution().unwrap().lurd(), stopped.limit()), ("RdrruL", Some(Limit::Nodes)));
    assert_eq!(solver.improve(&room, &[Down]).unwrap().solution().unwrap().lurd(), "RdrruL");
}
