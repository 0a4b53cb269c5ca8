//! Runs that go on from checkpoints: true ones, joined ones and forged ones.

use std::sync::{Arc, Mutex};

use rand::seq::IndexedMutRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::levels::{trials, turned};
use super::plain::least_cost;
use super::{hurried, searches::tangled, with_knowledge};
use crate::budget::{Budget, Limits};
use crate::search::{self, Archivist, Cost, Finding, Knowledge, Request};
use crate::{Checkpoint, Game, Level, Objective, Outcome, Solver};

fn run(solver: Solver, level: &Level, earlier: &[Checkpoint]) -> (Outcome, Checkpoint) {
    let saved = Arc::new(Mutex::new(Vec::new()));
    let bytes = saved.clone();
    let solver = solver.checkpoints(earlier.to_vec(), move |it| *bytes.lock().unwrap() = it.to_bytes());
    (solver.solve(level).unwrap(), Checkpoint::from_bytes(&saved.lock().unwrap()).unwrap())
}

/// The trial level that takes most nodes, and those. A* must not be its prover, as a checkpoint keeps nothing of that.
fn hardest() -> (Level, Outcome) {
    let levels = trials().into_iter().map(|entry| entry.level.unwrap());
    let solved = levels.map(|level| (level.clone(), Solver::new().with_stats().solve(&level).unwrap()));
    let by_lemmas = |(_, outcome): &(Level, Outcome)| {
        outcome
            .stats
            .iter()
            .flat_map(|stats| &stats.searches)
            .any(|it| it.proved_bound && it.name != "a-star")
    };
    solved.filter(by_lemmas).max_by_key(|(_, outcome)| outcome.nodes).unwrap()
}

#[test]
fn short_runs_in_any_orientation_add_up_to_a_proof() {
    let (level, whole) = hardest();
    let (mut earlier, solver) = (Vec::new(), Solver::new().node_limit(whole.nodes / 4).with_certificate());
    for round in 0..24 {
        let (outcome, checkpoint) = run(solver.clone(), &turned(&level, round), &earlier);
        assert!(!outcome.has_refused_checkpoint);
        assert!(minpush_check::check(outcome.certificate.as_ref().unwrap().as_str()).valid);
        if outcome.status() == "optimal" {
            return assert_eq!(outcome.lower_bound(), whole.lower_bound());
        }
        assert!(!earlier.contains(&checkpoint));
        earlier = vec![checkpoint];
    }
    panic!("no proof in six times the nodes of one run");
}

#[test]
fn joined_checkpoints_give_the_best_of_each() {
    let (level, whole) = hardest();
    let solver = Solver::new().node_limit(whole.nodes / 3);
    let (outcomes, all): (Vec<_>, Vec<_>) =
        (1..=4).map(|seed| run(solver.clone().seed(seed), &level, &[])).unzip();
    let (joined, _) = run(solver, &level, &all);
    let pushes = |outcome: &Outcome| outcome.solution().map_or(u64::MAX, |solution| solution.pushes());
    assert!(
        outcomes.iter().all(|it| pushes(&joined) <= pushes(it) && joined.lower_bound() >= it.lower_bound())
    );
    assert!(!joined.has_refused_checkpoint);
    let other = Solver::new().objective(Objective::Moves).checkpoints(all, |_| {}).solve(&level);
    assert_eq!(other.unwrap_err().to_string(), "a checkpoint is of another level or objective");
}

fn hurried_run(level: &Level, earlier: &[Checkpoint], nodes: Option<u64>) -> (Finding, Option<Checkpoint>) {
    let saved = std::cell::RefCell::new(None);
    let save = |checkpoint: &Checkpoint| _ = saved.replace(Some(checkpoint.clone()));
    let request = Request { checkpoints: Some((earlier, &save)), ..hurried(Objective::Pushes) };
    let finding = search::solve(level, &request, &Budget::new(&Limits { nodes, ..Limits::default() }));
    (finding.unwrap(), saved.take())
}

#[test]
fn a_run_that_certifies_forgets_no_lemma_of_a_checkpoint() {
    let (level, whole) = hardest();
    let (_, checkpoint) = run(Solver::new().node_limit(whole.nodes / 2), &level, &[]);
    for certifies in [false, true] {
        let (mut knowledge, mut are_whole) = (Knowledge::<9>::new(Objective::Pushes, 1), Vec::new());
        if certifies {
            knowledge.certify();
        }
        with_knowledge(&level, knowledge, |context, layout| {
            let archivist = Archivist::new(context, layout, &level.keyed_cells(Objective::Pushes));
            archivist.resume(std::slice::from_ref(&checkpoint)).unwrap();
            for partition in context.knowledge().partitions.iter().flat_map(|it| it.all()) {
                let store = &partition.last.lemmas;
                store.forget(&store.lemmas(), context.budget);
                are_whole.push(store.is_whole());
            }
        });
        assert!(!are_whole.is_empty() && are_whole.iter().all(|&it| it == certifies), "{are_whole:?}");
    }
}

fn forge(checkpoint: &mut Checkpoint, random: &mut ChaCha8Rng) {
    if random.random_ratio(1, 8) {
        checkpoint.line.pop();
    }
    for partition in &mut checkpoint.partitions {
        partition.bound += [0, 2, 4, 1 << 24][random.random_range(0..4)];
        partition.first_units += u32::from(random.random_ratio(1, 4));
        partition.discounts.choose_mut(random).into_iter().for_each(|it| it.1 += random.random_range(0..2));
        for part in [Some(&mut partition.last), partition.discounted.as_mut()].into_iter().flatten() {
            part.prices.choose_mut(random).into_iter().for_each(|it| it.1 += random.random_range(-3..=3));
            let (mut words, mut at) = (part.lemmas.to_vec(), 0);
            while at < words.len() {
                words[at] += [0, 0, 1, 3, 1 << 24][random.random_range(0..5)];
                at += 3 + words[at + 1] as usize;
            }
            words
                .choose_mut(random)
                .into_iter()
                .for_each(|word| *word ^= u32::from(random.random_ratio(1, 4)));
            part.lemmas = words.into();
        }
    }
}

#[test]
fn no_forged_checkpoint_makes_a_false_claim() {
    let (mut random, mut refused) = (ChaCha8Rng::seed_from_u64(1), 0);
    for level in tangled(31, 40) {
        let truth = least_cost(&level, Objective::Pushes);
        for nodes in [20, 60, 200] {
            let Some(mut checkpoint) = hurried_run(&level, &[], Some(nodes)).1 else { continue };
            assert!(!hurried_run(&level, std::slice::from_ref(&checkpoint), None).0.has_refused, "{level:?}");
            forge(&mut checkpoint, &mut random);
            let (finding, _) = hurried_run(&level, &[checkpoint], None);
            let pushes = finding.best.map(|moves| Game::replay(&level, &moves).unwrap().pushes() as u32);
            assert_eq!(
                [finding.lower, pushes.map_or(Cost::INFINITE, |first| Cost { first, second: 0 })],
                [truth; 2]
            );
            refused += usize::from(finding.has_refused);
        }
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn damaged_bytes_are_no_checkpoint() {
    let bytes = hurried_run(&tangled(31, 40).last().unwrap(), &[], Some(60)).1.unwrap().to_bytes();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(Checkpoint::from_bytes(&changed).is_err() && Checkpoint::from_bytes(&bytes[..at]).is_err());
    }
}
