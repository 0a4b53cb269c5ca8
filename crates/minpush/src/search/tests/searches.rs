//! Each search alone, or with only those that it needs.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::levels::{doubled, goal_rooms, joined, random_levels, warehouses};
use super::plain::least_cost;
use super::{run, run_jobs, with_run};
use crate::board::Way::{Pull, Push};
use crate::board::each_push;
use crate::search::find::feature_space::{self, Style};
use crate::search::knowledge::Lead;
use crate::search::{Cost, prove};
use crate::{Level, Objective, Solver};

const LEMMAS: [&str; 2] = ["lemmas-forward", "lemmas-backward"];

/// With no names, A* runs from one end.
fn check_proof(level: &Level, names: &[&str], objective: Objective, seed: u64) {
    with_run::<2>(level, objective, |context, _| {
        let truth = least_cost(level, objective);
        // Deepening cannot close a cycle, so on a lost level it may only ever raise the bound.
        let may_climb = truth == Cost::INFINITE && !matches!(names, [] | ["a-star"]);
        match names {
            [] => run_jobs(context, vec![Box::pin(prove::forward(context))], u64::MAX),
            _ => run(context, names, seed, if may_climb { 1 << 16 } else { u64::MAX }),
        }
        assert!(may_climb || context.lower() == truth, "{names:?} proved {:?} of {level:?}", context.lower());
        assert_eq!(context.upper(), truth, "{names:?} on {level:?}");
    });
}

/// Levels that need more pushes than their matching: in one room, at two ends, or in two places.
pub(super) fn tangled(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let bound = |solver: Solver, level: &Level| solver.solve(level).unwrap().lower_bound();
    let is_tangled =
        move |level: &Level| bound(Solver::new(), level) > bound(Solver::new().node_limit(0), level);
    let is_half = |half: &Level| half.boxes().len() == 2 && half.width() * half.height() <= 16;
    let halves = move |seed| random_levels(seed, usize::MAX).filter(is_half).filter(is_tangled);
    let pairs = halves(seed).zip(halves(seed + 1)).map(|(left, right)| joined(&left, &right));
    let rooms = random_levels(seed + 2, usize::MAX).filter(is_tangled).take(4 * count);
    rooms
        .chain(warehouses(seed, usize::MAX).filter(is_tangled).take(count))
        .chain(pairs.filter(is_tangled).take(count / 2))
}

#[test]
fn each_prover_alone_proves_the_true_optimum() {
    for (index, level) in random_levels(2, 600).chain(tangled(2, 40)).enumerate() {
        for names in [&[][..], &["a-star"]] {
            check_proof(&level, names, Objective::ALL[index % 4], 0);
        }
        LEMMAS.iter().for_each(|name| check_proof(&level, &[name], Objective::Pushes, index as u64 % 3));
    }
}

#[test]
fn potentials_never_pass_the_optimum_and_a_star_proves_it_on_them() {
    let (mut solvable, mut tight) = (0, 0);
    for (index, level) in random_levels(15, 200).chain(warehouses(15, 60)).enumerate() {
        let objective = [Objective::Moves, Objective::MovesPushes][index % 2];
        with_run::<2>(&level, objective, |context, _| {
            let truth = least_cost(&level, objective);
            run(context, &["potentials"], 0, u64::MAX);
            assert!(context.lower() <= truth, "{level:?}");
            solvable += usize::from(truth != Cost::INFINITE);
            tight += usize::from(context.lower().first == truth.first);
            run(context, &["a-star"], 0, u64::MAX);
            assert_eq!((context.lower(), context.upper()), (truth, truth), "{level:?}");
        });
    }
    assert!(tight > solvable / 2, "{tight} of {solvable}");
}

#[test]
fn partitions_never_pass_the_optimum_and_guide_the_finders_to_it() {
    let (mut raised, mut split, mut solvable, mut found) = (0, 0, 0, 0);
    for (index, level) in random_levels(10, 100).chain(tangled(10, 60)).enumerate() {
        let way = [Push, Pull][index % 2];
        with_run::<2>(&level, Objective::Pushes, |context, _| {
            let (truth, first) = (least_cost(&level, Objective::Pushes), context.lower());
            run(context, &["partitioning"], 0, 1 << 17);
            assert!(context.lower() <= truth, "{level:?}");
            raised += usize::from(context.lower() > first);
            let partitions = context.knowledge().partitions[way as usize].best();
            split += usize::from(partitions.iter().any(|partition| partition.first_units > 0));
            run(context, &["guided-forward", "guided-backward"], 0, 1 << 18);
            assert!(context.upper() >= truth, "{level:?}");
            solvable += usize::from(truth != Cost::INFINITE);
            found += usize::from(truth != Cost::INFINITE && context.upper() == truth);
        });
        check_proof(&level, &["partitioning", LEMMAS[way as usize]], Objective::Pushes, 0);
    }
    assert!(raised > 60 && split > 30 && found > solvable * 9 / 10, "{raised} {split} {found} of {solvable}");
}

#[test]
fn a_scout_alone_finds_the_optimum_and_proves_nothing() {
    for (seed, level) in (0..).zip(goal_rooms(17, 60)) {
        with_run::<2>(&level, Objective::Pushes, |context, _| {
            let first = context.lower();
            run(context, &["scouting"], seed, u64::MAX);
            assert_eq!(
                (context.lower(), context.upper()),
                (first, least_cost(&level, Objective::Pushes)),
                "{level:?}"
            );
        });
    }
}

#[test]
fn symmetry_loses_no_optimum() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let halves =
        random_levels(8, 2500).filter(|half| half.boxes().len() <= 2 && half.width() * half.height() <= 12);
    for level in halves.map(|half| doubled(&half, &mut rng)) {
        for &objective in &Objective::ALL[..4] {
            check_proof(&level, &["a-star"], objective, 0);
        }
        with_run::<2>(&level, Objective::Moves, |context, _| {
            ["potentials", "a-star"].iter().for_each(|name| run(context, &[name], 0, u64::MAX));
            assert_eq!(
                [context.lower(), context.upper()],
                [least_cost(&level, Objective::Moves); 2],
                "{level:?}"
            );
        });
    }
}

/// A solution ends the run, and may have to wait for a planner. With none, some finders never stop.
fn finding_work(is_solvable: bool) -> u64 {
    if is_solvable { 1 << 26 } else { 1 << 18 }
}

#[test]
fn each_finder_alone_solves_what_can_be_solved_and_proves_nothing() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for level in random_levels(12, 600) {
        // Eager packing drops moves, so it may miss every solution.
        let style = Style { eager: false, ..Style::random(&mut rng) };
        let is_solvable = least_cost(&level, Objective::Pushes) != Cost::INFINITE;
        for name in ["", "bidirectional", "relay", "repair"] {
            with_run::<2>(&level, Objective::Any, |context, _| {
                let first = context.lower();
                match name {
                    "" => run_jobs(
                        context,
                        vec![Box::pin(feature_space::search(*context, style))],
                        finding_work(is_solvable),
                    ),
                    _ => run(context, &[name], rng.random(), finding_work(is_solvable)),
                }
                assert_eq!(
                    (context.incumbent().is_some(), context.lower()),
                    (is_solvable, first),
                    "{name:?} on {level:?}"
                );
            });
        }
    }
}

/// Offers are replayed, so a gap that is closed wrongly fails here.
#[test]
fn a_relay_joins_any_leads_into_a_true_solution() {
    let (mut rng, mut solved) = (ChaCha8Rng::seed_from_u64(9), 0);
    for level in random_levels(13, 600) {
        with_run::<2>(&level, Objective::Any, |context, _| {
            if context.knowledge().is_complete() {
                return;
            }
            for (lead, way) in [(Lead::Packed, Push), (Lead::Roomy(Push), Push), (Lead::Roomy(Pull), Pull)] {
                let (board, mut line) = (&context.problem(way).unwrap().board, Vec::new());
                let mut position = *board.starts().choose(&mut rng).unwrap();
                for _ in 0..rng.random_range(1..8) {
                    let pushes = board.pushes(position.boxes, board.region(&position));
                    let Some(&push) = Vec::from_iter(each_push(&pushes)).choose(&mut rng) else { break };
                    position = board.play(position.boxes, push);
                    line.push(push);
                }
                context.leads().set(lead, board.forward(line));
            }
            let is_solvable = least_cost(&level, Objective::Pushes) != Cost::INFINITE;
            run(context, &["relay"], rng.random(), finding_work(is_solvable));
            assert_eq!(context.incumbent().is_some(), is_solvable, "{level:?}");
            solved += usize::from(is_solvable);
        });
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn each_optimiser_alone_shortens_solutions() {
    for name in ["neighbourhood", "vicinity", "recreate"] {
        let (mut loose, mut tightened) = (0, 0);
        for (index, level) in random_levels(6, 1000).enumerate() {
            let objective = Objective::ALL[index % 4];
            with_run::<2>(&level, objective, |context, _| {
                let (truth, first) = (least_cost(&level, objective), context.lower());
                run_jobs(
                    context,
                    vec![Box::pin(feature_space::search(
                        *context,
                        Style { planning: None, eager: false, ..Style::PLANNED },
                    ))],
                    u64::MAX,
                );
                if context.upper().first > truth.first {
                    run(context, &[name], 0, 1 << 18);
                    assert!(context.upper() >= truth && context.lower() == first, "{name:?} on {level:?}");
                    loose += 1;
                    tightened += usize::from(context.upper().first == truth.first);
                }
            });
        }
        assert!(loose > 60 && tightened > loose * 9 / 10, "{name:?}: {tightened} of {loose}");
    }
}
