//! Whole runs: every objective, orientation, board size and thread count.

use std::collections::BTreeSet;

use super::levels::{random_levels, turned, warehouses, with_tail};
use super::plain::least_cost;
use super::{EXACT, hurried};
use crate::board::{Layout, with_words};
use crate::budget::{Budget, Limits};
use crate::crew::Crew;
use crate::one_word;
use crate::search::{self, Cost, Request};
use crate::{Answer, Game, Level, Objective, Solver};

fn proven(level: &Level, objective: Objective) -> Cost {
    match Solver::new().objective(objective).solve(level).unwrap().answer {
        Answer::Optimal { solution, .. } => {
            Cost::of(objective, solution.pushes() as u32, solution.moves() as u32)
        }
        Answer::Unsolvable { .. } => Cost::INFINITE,
        other => panic!("{other:?} for {level:?}"),
    }
}

#[test]
fn every_objective_agrees_with_exhaustive_search_in_any_orientation() {
    let mut solvable = 0;
    for (index, level) in random_levels(1, 2500).enumerate() {
        let truths = EXACT.map(|objective| least_cost(&level, objective));
        let level = turned(&level, index as u8);
        assert_eq!(EXACT.map(|objective| proven(&level, objective)), truths, "{level:?}");
        let any = Solver::new().objective(Objective::Any).solve(&level).unwrap();
        assert_eq!(any.solution().is_some(), truths[0] != Cost::INFINITE, "{level:?}");
        solvable += usize::from(any.solution().is_some());
    }
    assert!((1200..2300).contains(&solvable), "{solvable}");
}

pub fn check_without_head_start(level: &Level, objective: Objective, threads: usize, truth: Cost) {
    let crew = Crew::new(threads);
    let request = Request { crew: Some(&crew), ..hurried(objective) };
    let finding = search::solve(level, &request, &Budget::new(&Limits::default())).unwrap();
    let found = finding.best.map_or(Cost::INFINITE, |moves| {
        let solution = Game::replay(level, &moves).unwrap();
        Cost::of(objective, solution.pushes() as u32, solution.moves() as u32)
    });
    assert_eq!((finding.lower, found), (truth, truth), "{objective} on {threads} threads: {level:?}");
}

#[test]
fn every_bit_set_width_agrees_with_exhaustive_search() {
    fn words<const N: usize>() -> usize {
        N
    }
    let mut widths = BTreeSet::new();
    for (index, level) in random_levels(4, 60).chain(warehouses(4, 60)).enumerate() {
        let objective = EXACT[index / 5 % 4];
        let truth = least_cost(&with_tail(&level, 0), objective);
        let level =
            turned(&with_tail(&level, [0, 15, 22, 40, [60, 128][index / 5 % 2]][index % 5]), index as u8 / 3);
        widths.insert(with_words!(Layout::new(&level).unwrap(), words()));
        check_without_head_start(&level, objective, 1, truth);
    }
    assert_eq!(widths.len(), 5, "{widths:?}");
}

#[test]
fn two_and_three_threads_agree_with_exhaustive_search() {
    for (index, level) in random_levels(9, 200).chain(warehouses(9, 120)).enumerate() {
        let objective = [Objective::Pushes, EXACT[index / 4 % 4]][index / 2 % 2];
        check_without_head_start(&level, objective, 2 + index % 2, least_cost(&level, objective));
    }
}

#[test]
fn the_one_word_searches_agree_with_exhaustive_search() {
    let mut proven = 0;
    for (index, level) in random_levels(14, 1500).chain(warehouses(14, 200)).enumerate() {
        let objective = [Objective::Pushes, Objective::Moves][index % 2];
        let (truth, level) = (least_cost(&level, objective), turned(&level, index as u8 / 2));
        let (layout, request) = (Layout::new(&level).unwrap(), Request { objective, ..Request::default() });
        let finding = one_word::solve(&layout, &request, &Budget::new(&Limits::default()));
        let fits = level.width() * level.height() <= 64 && level.boxes().len() <= 4;
        match finding.filter(|_| layout.walled_off.is_none()) {
            Some(finding) => {
                assert!(Game::replay(&level, &finding.best.unwrap()).is_some(), "{level:?}");
                assert_eq!(finding.lower, truth, "{objective}: {level:?}");
                proven += 1;
            }
            None => assert!(!fits || truth == Cost::INFINITE, "{objective}: {level:?}"),
        }
    }
    assert!(proven > 700, "{proven}");
}
