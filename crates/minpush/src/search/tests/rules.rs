//! Each pruning rule and bound, in every position of small levels and in both directions.

use std::ops::ControlFlow;

use super::levels::{goal_rooms, random_levels, symmetric_levels, warehouses};
use super::plain::costs_to_go;
use super::{run, run_jobs, with_run};
use crate::board::{Position, Symmetries, Way, each_push};
use crate::search::bound::{Bounds, Counts, GoalRooms, Matching, Need, rooms, whole_costs};
use crate::search::context::ProofContext;
use crate::search::knowledge::DEAD;
use crate::{Level, Objective};

/// Calls `check` with each direction of some levels, and their solvable positions in a fixed order.
fn with_positions(
    levels: impl Iterator<Item = Level>,
    objective: Objective,
    mut check: impl FnMut(ProofContext<'_, 2>, Way, &[(Position<2>, [u32; 2])], &Level),
) {
    for level in levels {
        with_run::<2>(&level, objective, |context, _| {
            for way in [Way::Push, Way::Pull] {
                let mut positions = Vec::from_iter(costs_to_go(&context.problem(way).unwrap().board));
                positions.sort_by_key(|(position, _)| position.boxes.digest(position.player.into()));
                check(context, way, &positions, &level);
            }
        });
    }
}

fn small_levels(seed: u64) -> impl Iterator<Item = Level> {
    random_levels(seed, 250).chain(warehouses(seed, 25))
}

#[test]
fn bounds_are_admissible_consistent_and_symmetric() {
    let (mut tight, mut with_potential, mut groups) = (0, 0, std::collections::BTreeSet::new());
    with_positions(
        small_levels(3).chain(symmetric_levels()),
        Objective::Moves,
        |context, way, positions, level| {
            let (problem, budget) = (context.problem(way).unwrap(), context.budget);
            let (board, symmetries) = (&problem.board, Symmetries::new(&context.forward().board));
            run(context, &["potentials"], 0, u64::MAX);
            let (potential, live) = (context.knowledge().potential().unzip().1, context.forward().board.live);
            let (symmetries, potential) = (&symmetries, potential.as_ref());
            let mut bounds =
                Bounds::new(Need { context: *context, board, symmetries, potential, effort: u64::MAX })
                    .unwrap();
            with_potential += usize::from(potential.is_some());
            let mut walled = Matching::new(board, &problem.distances);
            let is_within = |low: Counts, high: Counts| low.pushes <= high.pushes && low.moves <= high.moves;
            groups.insert(symmetries.all.len() + 1);
            // No pull takes a box to a cell from which it could not be pushed back.
            let reached =
                positions.iter().filter(|(position, costs)| costs[0] > 0 && position.boxes.within(live));
            for &(position, [pushes, moves]) in reached.take(200) {
                let matched = walled.of(&position, board.frozen(position.boxes), budget).unwrap().unwrap();
                let h = bounds.of(&position, budget).unwrap().unwrap();
                assert!(
                    is_within(h, Counts { pushes, moves }) && matched <= pushes && matched % 2 == pushes % 2,
                    "{level:?}"
                );
                tight += usize::from(h.moves == moves);
                for symmetry in &symmetries.all {
                    assert_eq!(bounds.of(&symmetry.position(&position), budget), Ok(Some(h)));
                }
                for push in each_push(&board.pushes(position.boxes, board.region(&position))) {
                    let ready = Position { player: board.before(push), ..position };
                    let (walk, standing) =
                        (board.walk_length(&position, ready.player).unwrap(), bounds.of(&ready, budget));
                    bounds.of(&position, budget).unwrap();
                    let quick = bounds.after(push);
                    let Some(next) = bounds.of(&board.play(position.boxes, push), budget).unwrap() else {
                        continue;
                    };
                    assert!(
                        is_within(quick.unwrap(), next) && is_within(h, next.after(walk as u16)),
                        "{level:?}"
                    );
                    assert!(is_within(standing.unwrap().unwrap(), bounds.before(push)), "{level:?}");
                }
            }
        },
    );
    assert!(
        tight > 5000 && with_potential > 300 && groups.into_iter().eq([1, 2, 4, 8]),
        "{tight} {with_potential}"
    );
}

#[test]
fn each_rule_keeps_the_objectives_that_it_names() {
    let (mut narrowed, mut lost) = (0, 0);
    with_positions(small_levels(13), Objective::Pushes, |context, way, positions, level| {
        let (board, costs) =
            (&context.problem(way).unwrap().board, foldhash::HashMap::from_iter(positions.iter().copied()));
        for (position, to_go) in positions.iter().filter(|(_, costs)| costs[0] > 0).take(200) {
            let region = board.region(position);
            assert!(position.boxes.within(board.live), "{level:?}");
            for (count, objective) in [Objective::Pushes, Objective::Moves].into_iter().enumerate() {
                let pruner = context.pruner(way, objective).unwrap();
                let (kept, mut best) = (pruner.pushes(position.boxes, region), None::<u32>);
                narrowed += usize::from(kept != board.pushes(position.boxes, region));
                for push in each_push(&kept) {
                    let (next, moved) = (board.play(position.boxes, push), board.to(push));
                    assert_eq!(board.region_after(region, push, &next), board.region(&next), "{level:?}");
                    let is_lost = pruner.is_deadlock(&next, moved)
                        || pruner.finds_deadlock(&next, board.region(&next), moved).unwrap();
                    assert!(!is_lost || !costs.contains_key(&next), "{level:?}");
                    lost += usize::from(is_lost);
                    let walk = count as u32 * board.walk_length(position, board.before(push)).unwrap();
                    best =
                        best.into_iter().chain(costs.get(&next).map(|costs| walk + 1 + costs[count])).min();
                }
                assert_eq!(best, Some(to_go[count]), "{objective} on {level:?}");
            }
        }
    });
    assert!(narrowed > 500 && lost > 1000, "{narrowed} {lost}");
}

#[test]
fn no_lemma_passes_the_cost_to_go() {
    let mut tight = 0;
    with_positions(small_levels(14), Objective::Pushes, |context, way, positions, level| {
        run(context, &[["lemmas-forward", "lemmas-backward"][way as usize]], 0, 1 << 19);
        let board = &context.problem(way).unwrap().board;
        let Ok(partition) = context.knowledge().partitions[way as usize].whole(|| Err(())) else { return };
        let stores = [&partition.last.lemmas, context.knowledge().deadlocks(board)];
        for lemmas in stores.map(|store| store.lemmas()) {
            for (position, [pushes, _]) in positions.iter().take(3000) {
                let base = partition.last.costs.base(position.boxes, position.player);
                assert!(base <= (*pushes).into(), "{level:?}");
                for cell in position.boxes {
                    let _ = lemmas.holding(position, cell, context.budget, |_, lemma| {
                        let bound = base + 2 * i64::from(lemma.cost());
                        assert!(bound <= (*pushes).into(), "{level:?}");
                        tight += usize::from(bound == i64::from(*pushes));
                        ControlFlow::Continue(())
                    });
                }
            }
        }
    });
    assert!(tight > 1000, "{tight}");
}

#[test]
fn a_deadlock_is_found_from_each_of_its_boxes() {
    let mut out_of_reach = 0;
    with_positions(small_levels(15), Objective::Pushes, |context, way, positions, level| {
        let (board, budget) = (&context.problem(way).unwrap().board, context.budget);
        let deadlocks = context.knowledge().deadlocks(board).lemmas();
        // The store believes what it is told, so any position will do.
        for (position, _) in positions.iter().take(50) {
            let region = board.region(position);
            let learned = deadlocks.learn(position.boxes, region, DEAD, budget).unwrap();
            for cell in position.boxes {
                let found = deadlocks.holding(position, cell, budget, |id, _| {
                    if id == learned { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                assert!(found.is_break(), "{level:?}");
            }
            out_of_reach += usize::from((position.boxes - region.beside(board.stride)).len() > 1);
        }
    });
    assert!(out_of_reach > 50, "{out_of_reach}");
}

#[test]
fn goal_rooms_never_pass_the_cost_to_go() {
    let (mut tight, mut lost) = ([0; 2], [0; 2]);
    with_positions(goal_rooms(16, 40), Objective::Pushes, |context, way, positions, level| {
        let (board, budget) = (&context.problem(way).unwrap().board, context.budget);
        let costs = whole_costs(board, budget).unwrap().unwrap();
        // Rooms that touch must not both count a push from one to the other.
        let half = board.goals.into_iter().take(2).collect();
        let check = async {
            for (cut, rooms) in [rooms(board), vec![half, board.goals - half]].into_iter().enumerate() {
                let rooms = GoalRooms::new(board, &costs, &rooms, budget).await?;
                for (position, [pushes, _]) in positions {
                    let waste = rooms.waste(board, position, budget);
                    let bound = costs.base(position.boxes, position.player) + 2 * i64::from(waste);
                    assert!(bound <= (*pushes).into(), "{level:?}");
                    tight[cut] += usize::from(waste > 0 && bound == i64::from(*pushes));
                    let pushes = board.pushes(position.boxes, board.region(position));
                    let is_lost =
                        |&push: &_| rooms.waste(board, &board.play(position.boxes, push), budget) >= DEAD;
                    lost[cut] += each_push(&pushes).filter(is_lost).count();
                }
            }
            Ok(())
        };
        run_jobs(context, vec![Box::pin(check)], u64::MAX);
    });
    assert!(tight[0] > 200 && lost[0] > 1000 && tight[1] > 1500 && lost[1] > 9000, "{tight:?} {lost:?}");
}
