//! A plain forward search and random small levels, for the tests of tables, hints and generators.

use std::collections::{HashSet, VecDeque};

use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Direction, Game, Level, Objective, Tile};

/// The fewest pushes or moves, by a 0-1 BFS over every position.
pub(crate) fn fewest(level: &Level, objective: Objective) -> Option<u32> {
    let (mut done, mut queue) = (HashSet::new(), VecDeque::from([(level.clone(), 0)]));
    while let Some((position, cost)) = queue.pop_front() {
        if position.is_solved() {
            return Some(cost);
        }
        if !done.insert((position.player(), position.boxes().to_vec())) {
            continue;
        }
        for (next, step) in Direction::ALL.into_iter().filter_map(|way| after(&position, way, objective)) {
            if step == 0 { queue.push_front((next, cost)) } else { queue.push_back((next, cost + 1)) }
        }
    }
    None
}

/// The position after a legal step, and the step's cost.
pub(crate) fn after(level: &Level, direction: Direction, objective: Objective) -> Option<(Level, u32)> {
    let mut game = Game::new(level);
    let push = game.step(direction).ok()?;
    Some((game.position(), u32::from(push || objective == Objective::Moves)))
}

/// A level of up to 5x4 cells with up to three boxes. Walls may seal parts of it off.
pub(crate) fn random_level(random: &mut impl Rng) -> Level {
    let (width, height, boxes) =
        (random.random_range(4..=5), random.random_range(3..=4), random.random_range(1..=3));
    let mut cells = Vec::from_iter(0..width * height);
    cells.shuffle(random);
    let mut tiles = vec![Tile::Floor; cells.len()];
    for wall in cells.split_off(cells.len() - random.random_range(0..=4)) {
        tiles[wall] = Tile::Wall;
    }
    for &goal in &cells[..boxes] {
        tiles[goal] = Tile::Goal;
    }
    cells.shuffle(random);
    // Most boxes on an edge are lost from the start, so half the levels have them inside.
    if random.random() {
        cells.sort_by_key(|cell| cell % width % (width - 1) == 0 || cell / width % (height - 1) == 0);
    }
    for &cell in &cells[..boxes] {
        tiles[cell] = if tiles[cell] == Tile::Goal { Tile::BoxOnGoal } else { Tile::Box };
    }
    tiles[cells[boxes]] = if tiles[cells[boxes]] == Tile::Goal { Tile::PlayerOnGoal } else { Tile::Player };
    Level::from_tiles(width, &tiles).unwrap()
}

/// Up to this many legal steps, chosen at random.
pub(crate) fn random_steps(level: &Level, tries: usize, random: &mut impl Rng) -> Vec<Direction> {
    let mut game = Game::new(level);
    let tried = (0..tries).map(|_| Direction::ALL[random.random_range(0..4)]);
    tried.filter(|&direction| game.step(direction).is_ok()).collect()
}

/// A level from rows of the standard letters.
pub(crate) fn drawn(rows: &[&str]) -> Level {
    use Tile::*;
    let tiles = [Wall, Floor, Goal, Box, BoxOnGoal, Player, PlayerOnGoal];
    let tile = |letter| *tiles.iter().find(|tile| tile.letter() == letter).unwrap();
    Level::from_tiles(rows[0].len(), &Vec::from_iter(rows.concat().chars().map(tile))).unwrap()
}
