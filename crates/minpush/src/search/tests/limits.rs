//! Large boards, unsolvable starts, and runs that a limit ends.

use std::time::Duration;

use super::levels::level;
use crate::{Answer, Cancel, Cause, Cell, Level, Limit, Objective, Solver, Tile};

/// An open square with two boxes that each need `side - 3` pushes, one across and one down.
fn hall(side: usize) -> Level {
    let mut tiles = vec![Tile::Floor; side * side];
    (tiles[0], tiles[2 * side + 1], tiles[3 * side - 2]) = (Tile::Player, Tile::Box, Tile::Goal);
    (tiles[3 * side + 2], tiles[(side - 1) * side + 2]) = (Tile::Box, Tile::Goal);
    Level::from_tiles(side, &tiles).unwrap()
}

#[test]
fn boards_up_to_the_limit_are_solved_and_larger_ones_refused() {
    for side in [10, 11, 16, 17, 23, 24, 44, 45, 63, 64, 65, 128] {
        assert_eq!(
            Solver::new().count(&hall(side)).unwrap(),
            crate::Count::Fewest(2 * side as u64 - 7),
            "{side}"
        );
    }
    assert_eq!(Solver::new().solve(&hall(129)).unwrap_err().kind(), crate::ErrorKind::TooLarge);
}

#[test]
fn hundreds_of_easy_boxes_on_a_large_board_are_proven_in_few_nodes() {
    let tile = |index: usize| match (index / 100, index % 100) {
        (0, 0) => Tile::Player,
        (2 | 5 | 8 | 11 | 14 | 17, column) if column % 3 == 1 => Tile::Box,
        (2 | 5 | 8 | 11 | 14 | 17, column) if column % 3 == 2 => Tile::Goal,
        _ => Tile::Floor,
    };
    let level = Level::from_tiles(100, &Vec::from_iter((0..100 * 100).map(tile))).unwrap();
    let outcome = Solver::new().node_limit(2000).solve(&level).unwrap();
    assert_eq!((outcome.status(), outcome.lower_bound()), ("optimal", Some(198)));
}

#[test]
fn an_unsolvable_level_names_its_cause_and_cells() {
    let cases: [(_, _, &[(u32, u32)]); 5] = [
        ("$-.- -$.@", Cause::DeadCell, &[(0, 0)]),
        ("-$$-.. @-----", Cause::Frozen, &[(0, 1), (0, 2)]),
        ("@$.#$-.", Cause::BoxOutOfReach, &[(0, 4)]),
        ("@$-$-. ------ ---.--", Cause::GoalOutOfReach, &[(2, 3)]),
        (".$@$-$..", Cause::Deadlock, &[(0, 3), (0, 5)]),
    ];
    for (picture, cause, cells) in cases {
        let Answer::Unsolvable { proof } = Solver::new().solve(&level(picture)).unwrap().answer else {
            panic!("{picture}")
        };
        assert_eq!(proof.cause(), cause, "{picture}");
        assert_eq!(proof.cells(), Vec::from_iter(cells.iter().map(|&(row, column)| Cell::new(row, column))));
    }
}

/// Solvable, but too hard to prove by moves in a moment.
fn crowded() -> Level {
    level(
        "------#-----###
         -$--$---$-$-###
         --#-#---#---...
         -$--$-#-$---...
         #-#---$--$--...
         --$-$-#-$---...
         @---------#----",
    )
}

#[test]
fn a_limit_gives_no_proof_and_a_node_limit_the_same_answer_each_time() {
    let cancel = Cancel::new();
    cancel.cancel();
    let solver = Solver::new().objective(Objective::Moves).threads(2);
    let limited = [
        (solver.clone().node_limit(20_000), Limit::Nodes),
        (solver.clone().time_limit(Duration::ZERO), Limit::Time),
        (solver.clone().memory_limit(200_000), Limit::Memory),
        (solver.cancel_on(cancel), Limit::Cancelled),
    ];
    for (solver, limit) in &limited {
        let outcome = solver.solve(&crowded()).unwrap();
        assert_eq!(outcome.limit(), Some(*limit));
        assert!(outcome.lower_bound() > Some(0));
    }
    let [first, second] = [(); 2].map(|()| limited[0].0.solve(&crowded()).unwrap());
    assert_eq!((first.answer, first.nodes), (second.answer, 20_000));
}

#[test]
fn a_full_memory_does_not_end_a_run_that_has_nodes_left() {
    let solver = Solver::new().objective(Objective::Moves).memory_limit(1_500_000).node_limit(150_000);
    let outcome = solver.with_stats().solve(&crowded()).unwrap();
    assert_eq!((outcome.limit(), outcome.nodes), (Some(Limit::Nodes), 150_000));
    assert!(outcome.stats.unwrap().searches.iter().any(|search| search.restarts > 0));
}

#[test]
fn a_long_corridor_is_proven_by_moves_before_any_slow_step() {
    let rows = [format!("@${}.", "-".repeat(3997))];
    let outcome = Solver::new().objective(Objective::Moves).with_stats().solve(&level(&rows[0])).unwrap();
    assert_eq!((outcome.status(), outcome.lower_bound()), ("optimal", Some(3998)));
    assert!(
        outcome.stats.unwrap().searches.iter().all(|search| search.nodes == 0 || search.name != "packing")
    );
}

#[test]
fn a_seed_changes_the_search_and_the_same_one_repeats_it() {
    let solver = Solver::new().objective(Objective::Moves).node_limit(30_000);
    let [first, again, others @ ..] =
        [1, 1, 2, 3, 4].map(|seed| solver.clone().seed(seed).solve(&crowded()).unwrap().answer);
    assert!(first == again && others.iter().any(|other| *other != first));
}
