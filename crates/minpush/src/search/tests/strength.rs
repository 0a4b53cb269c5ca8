//! What the search does on the project's trial levels, counted in nodes and so free of the clock.

use super::levels::{trials, turned};
use crate::{Objective, Outcome, Solver};

/// Every trial level in these orientations.
fn outcomes(solver: &Solver, orientations: &[u8]) -> Vec<Outcome> {
    let levels = Vec::from_iter(trials().into_iter().map(|entry| entry.level.unwrap()));
    let all =
        orientations.iter().flat_map(|&symmetry| levels.iter().map(move |level| turned(level, symmetry)));
    all.map(|level| solver.solve(&level).unwrap()).collect()
}

fn nodes(outcomes: &[Outcome]) -> u64 {
    outcomes.iter().map(|outcome| outcome.nodes).sum()
}

/// It is the same on every processor. A change to the search changes it, and then the file follows.
#[test]
fn the_signature_is_the_recorded_node_count() {
    let nodes = nodes(&outcomes(&Solver::new(), &[0]));
    let recorded = std::fs::read_to_string("../../levels/trials.signature");
    assert_eq!(nodes.to_string(), recorded.unwrap().trim());
}

// Each floor leaves room for luck, and no more. Tighten it when the search gains.

#[test]
fn pushes_are_proven_within_the_floor() {
    let outcomes = outcomes(&Solver::new().node_limit(500_000), &[1, 7]);
    assert!(outcomes.iter().all(|outcome| outcome.status() == "optimal"));
    assert!(nodes(&outcomes) <= 750_000, "{}", nodes(&outcomes));
}

#[test]
fn solutions_are_found_within_the_floor() {
    let outcomes = outcomes(&Solver::new().objective(Objective::Any).node_limit(50_000), &[2, 3, 4, 6]);
    assert!(outcomes.iter().all(|outcome| outcome.solution().is_some()));
    assert!(nodes(&outcomes) <= 120_000, "{}", nodes(&outcomes));
}

#[test]
fn moves_are_bounded_and_shortened_within_the_floor() {
    let outcomes = outcomes(&Solver::new().objective(Objective::Moves).node_limit(100_000), &[0, 5]);
    let bounds: u64 = outcomes.iter().map(|outcome| outcome.lower_bound().unwrap()).sum();
    let moves: u64 = outcomes.iter().map(|outcome| outcome.solution().unwrap().moves()).sum();
    assert!(bounds >= 2120 && moves <= 2600, "{bounds} {moves}");
}
