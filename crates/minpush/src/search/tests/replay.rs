//! Real solutions, played through every pruning rule and bound in both directions. No position on one
//! may be cut as dead, and no bound may pass what is left of it.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::levels::trials;
use super::{run, with_run};
use crate::board::{Layout, Position, Push, Symmetries, Way};
use crate::format::{Collection, Entry, Rules, Verdict};
use crate::search::bound::{Bounds, Matching, Need, Penalties, Penalty};
use crate::search::context::ProofContext;
use crate::search::knowledge::Lemmas;
use crate::{Direction, Level, Objective, Solver};

/// Has the provers learn for this much work, and then holds all that they know against the solutions.
fn check(level: &Level, solutions: &[Vec<Direction>], work: u64) -> usize {
    match Layout::new(level).unwrap().cells.div_ceil(64) {
        ..=2 => check_with::<2>(level, solutions, work),
        3..=5 => check_with::<5>(level, solutions, work),
        6..=9 => check_with::<9>(level, solutions, work),
        _ => 0,
    }
}

fn check_with<const N: usize>(level: &Level, solutions: &[Vec<Direction>], work: u64) -> usize {
    let mut positions = 0;
    with_run::<N>(level, Objective::PushesMoves, |context, layout| {
        run(context, &["partitioning", "lemmas-forward", "lemmas-backward"], 0, 3 * work);
        let board = &context.forward().board;
        for moves in solutions {
            let line = board.without_walks(moves.iter().map(|&way| layout.turn(way)));
            assert!(context.lower().first as usize <= line.len(), "{level:?}");
            check_line(context, Way::Push, &line, level);
            check_line(
                context,
                Way::Pull,
                &Vec::from_iter(line.iter().rev().map(|&push| board.undoing(push))),
                level,
            );
            positions += line.len();
        }
    });
    positions
}

fn check_line<const N: usize>(context: ProofContext<'_, N>, way: Way, line: &[Push], level: &Level) {
    let (problem, knowledge, budget) = (context.problem(way).unwrap(), context.knowledge(), context.budget);
    let (board, pruner) = (&problem.board, context.pruner(way, Objective::Any).unwrap());
    let mut matching = Matching::new(board, &problem.distances);
    let need = Need {
        context: *context,
        board,
        symmetries: &Symmetries::default(),
        potential: None,
        effort: u64::MAX,
    };
    let mut bounds = Bounds::new(need).unwrap();
    let partitions = knowledge.partitions[way as usize].all();
    let mut positions = vec![Position { boxes: board.boxes, player: board.before(line[0]) }];
    line.iter().for_each(|&push| positions.push(board.play(positions[positions.len() - 1].boxes, push)));
    let mut moves =
        if way == Way::Pull { board.walk_length(&positions[line.len()], board.player).unwrap() } else { 0 };
    for (index, position) in positions[..line.len()].iter().enumerate().rev() {
        let (pushes, at) = ((line.len() - index) as u32, format!("{way:?}, step {index} of {level:?}"));
        moves += 1 + board.walk_length(position, board.before(line[index])).unwrap();
        assert!(position.boxes.within(board.live), "{at}");
        for moved in line[..index].last().map(|&push| board.to(push)).into_iter() {
            assert!(!pruner.finds_deadlock(position, board.region(position), moved).unwrap(), "{at}");
            assert!(!pruner.is_deadlock(position, moved), "{at}");
        }
        let h = matching.of(position, board.frozen(position.boxes), budget).unwrap().expect(&at);
        assert!(h <= pushes && matching.after(line[index]).expect(&at) < pushes, "{at}");
        assert!(bounds.of(position, budget).unwrap().expect(&at).moves <= moves, "{at}");
        for partition in &partitions {
            let bound = partition.last.costs.base(position.boxes, position.player)
                + 2 * i64::from(penalty(&partition.last.lemmas.lemmas(), position, context));
            assert!(bound <= pushes.into(), "{at}");
        }
    }
}

/// A high sum of disjoint lemmas that hold in a position.
fn penalty<const N: usize>(lemmas: &Lemmas<N>, position: &Position<N>, context: ProofContext<'_, N>) -> u32 {
    let mut held = Penalties::default();
    for cell in position.boxes {
        let _ = lemmas.holding(position, cell, context.budget, |id, lemma| {
            let members = position.boxes.into_iter().zip(0..).filter(|&(cell, _)| lemma.boxes.has(cell));
            held.add(Penalty { group: members.map(|(_, index)| 1 << index).sum(), cost: lemma.cost(), id });
            ControlFlow::Continue(())
        });
    }
    held.sum(!0, 1 << 20).cost
}

fn directions(lurd: &str) -> Vec<Direction> {
    lurd.chars()
        .map(|letter| Direction::from_index("urdl".find(letter.to_ascii_lowercase()).unwrap()))
        .collect()
}

fn check_stored(entry: &Entry, work: u64) -> usize {
    let level = entry.level.as_ref().unwrap();
    let games = entry.games.iter().filter_map(|game| Some(game.moves().ok()?.verify(level, Rules::Strict)));
    let solutions =
        games.filter(|game| game.verdict == Verdict::Solved).map(|game| directions(game.played.lurd()));
    check(level, &Vec::from_iter(solutions), work)
}

#[test]
fn nothing_cuts_the_solutions_of_the_trial_levels() {
    let positions: usize = trials().iter().map(|entry| check_stored(entry, 1 << 22)).sum();
    assert!(positions > 1000, "{positions}");
}

fn shared() -> Option<PathBuf> {
    let path = PathBuf::from("../../../shared");
    path.is_dir().then_some(path).or_else(|| {
        eprintln!("skipped: there is no ../shared");
        None
    })
}

fn read(path: PathBuf) -> Vec<Entry> {
    Collection::read(&fs::read(path).unwrap()).unwrap().entries
}

#[test]
fn nothing_cuts_published_solutions() {
    let Some(shared) = shared() else { return };
    let entries = read(shared.join("formats/yasc_original_extra_solutions.sok"));
    let positions: usize = entries.iter().map(|entry| check_stored(entry, 1 << 20)).sum();
    assert!(positions > 1000, "{positions}");
}

/// The answers give counts and no moves, so the solutions replayed are the solver's own.
#[test]
fn no_bound_passes_a_published_count() {
    let (Some(shared), mut positions) = (shared(), 0) else { return };
    for (name, step) in [("XSokoban.xsb", 4), ("Microban.txt", 3), ("Sasquatch.txt", 5), ("SokEvo.xsb", 8)] {
        let answers = fs::read_to_string(shared.join("answers").join(name).with_extension("tsv")).unwrap();
        for (entry, row) in
            read(shared.join("levels").join(name)).iter().zip(answers.lines().skip(1)).step_by(step)
        {
            let (level, counts) = (
                entry.level.as_ref().unwrap(),
                Vec::from_iter(row.split('\t').map(|count| count.parse::<u64>().ok())),
            );
            let outcome = Solver::new().node_limit(20_000).solve(level).unwrap();
            assert_eq!(counts[0], Some(entry.number));
            let known = counts[1].or(counts.get(5).copied().flatten());
            assert!(known.is_none_or(|known| outcome.lower_bound().unwrap() <= known), "{name} {row}");
            if let Some(solution) = outcome.solution() {
                assert!(counts[1] <= Some(solution.pushes()), "{name} {row}");
                positions += check(level, &[directions(solution.lurd())], 1 << 19);
            }
        }
    }
    assert!(positions > 3000, "{positions}");
}
