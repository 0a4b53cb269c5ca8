//! Levels for the tests: drawn, random, turned and padded.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::format::{Collection, Entry};
use crate::{Cell, Direction, Level, Tile};

/// The project's harder levels, with their solutions.
pub fn trials() -> Vec<Entry> {
    // Not compiled in: Cargo would note its absolute path, and build again in each copy of the project.
    Collection::read(&std::fs::read("../../levels/trials.sok").unwrap()).unwrap().entries
}

pub fn level(picture: &str) -> Level {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let tile = |letter| match letter {
        '#' => Tile::Wall,
        '.' => Tile::Goal,
        '$' => Tile::Box,
        '*' => Tile::BoxOnGoal,
        '@' => Tile::Player,
        '+' => Tile::PlayerOnGoal,
        _ => Tile::Floor,
    };
    Level::from_tiles(rows[0].len(), &Vec::from_iter(rows.concat().chars().map(tile))).unwrap()
}

/// A small level. Most are made by pulling boxes off their goals; the rest are seldom solvable.
fn random_level(rng: &mut ChaCha8Rng) -> Level {
    loop {
        let (width, height) = (rng.random_range(3..=7), rng.random_range(3..=5));
        let walls = rng.random_range(0.0..0.3);
        let mut floor: Vec<Cell> =
            (0..height).flat_map(|row| (0..width).map(move |column| Cell::new(row, column))).collect();
        floor.retain(|_| !rng.random_bool(walls));
        floor.shuffle(rng);
        let count = rng.random_range(1..=if floor.len() > 22 { 3 } else { 5 });
        if floor.len() < count + 2 {
            continue;
        }
        let (mut goals, mut player) = (floor[..count].to_vec(), floor[count]);
        let mut boxes = goals.clone();
        for _ in 0..300 {
            let direction = *Direction::ALL.choose(rng).unwrap();
            let next = player.step(direction);
            if floor.contains(&next) && !boxes.contains(&next) {
                let behind = boxes.iter_mut().find(|cell| **cell == player.step(direction.opposite()));
                behind.filter(|_| rng.random_bool(0.7)).into_iter().for_each(|cell| *cell = player);
                player = next;
            }
        }
        if rng.random_bool(0.3) {
            goals[0] = floor[count + 1];
        }
        return drawn((width, height), &floor, &boxes, &goals, player);
    }
}

pub fn random_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(move |_| random_level(&mut rng))
}

/// The level with its rows and columns exchanged and reversed, by the bits of `symmetry`.
pub fn turned(level: &Level, symmetry: u8) -> Level {
    let (width, height) = (level.width(), level.height());
    let (across, down) = if symmetry & 4 == 0 { (width, height) } else { (height, width) };
    let tile = |index: usize| {
        let (row, column) = if symmetry & 4 == 0 {
            (index / across, index % across)
        } else {
            (index % across, index / across)
        };
        let row = if symmetry & 1 == 0 { row } else { height - 1 - row };
        level.tile(Cell::at(row, if symmetry & 2 == 0 { column } else { width - 1 - column }))
    };
    Level::from_tiles(across, &Vec::from_iter((0..across * down).map(tile))).unwrap()
}

/// Square levels that are their own images under one turn or mirroring, or under all.
pub fn symmetric_levels() -> impl Iterator<Item = Level> {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let level = move |index: usize| {
        let mut tiles = [Tile::Floor; 25];
        // A lone player shows where each turn takes a cell.
        let image = |cell: usize, turn| {
            let mut tiles = [Tile::Floor; 25];
            (tiles[cell], tiles[(cell + 1) % 25]) = (Tile::Player, Tile::BoxOnGoal);
            let Cell { row, column } = turned(&Level::from_tiles(5, &tiles).unwrap(), turn).player();
            (5 * row + column) as usize
        };
        for tile in [Tile::Wall, Tile::Goal, Tile::Box] {
            let mut orbit = vec![random.random_range(0..25u32) as usize];
            for turn in (0..8).filter(|turn| [*turn, 0].contains(&(index as u8 % 8))).cycle().take(8) {
                orbit.extend(Vec::from_iter(orbit.iter().map(|&cell| image(cell, turn))));
            }
            orbit.into_iter().for_each(|cell| tiles[cell] = tile);
        }
        *tiles.iter_mut().filter(|tile| **tile == Tile::Floor).nth(index % 3)? = Tile::Player;
        Level::from_tiles(5, &tiles).ok().filter(|level| level.boxes().len() <= 4)
    };
    (0..600).filter_map(level)
}

/// The level beside its mirror image, with the player on the left or in the column between.
pub fn doubled(level: &Level, rng: &mut ChaCha8Rng) -> Level {
    let (half, middle) = (level.width(), rng.random_range(0..2));
    let width = 2 * half + middle;
    let start = if middle == 1 { Cell::at(0, half) } else { level.player() };
    let tile =
        |cell: Cell| match level.tile(Cell::new(cell.row, cell.column.min(width as u32 - 1 - cell.column))) {
            _ if cell.column as usize == half && middle == 1 => {
                if cell == start {
                    Tile::Player
                } else {
                    Tile::Floor
                }
            }
            Tile::Player if cell != start => Tile::Floor,
            Tile::PlayerOnGoal if cell != start => Tile::Goal,
            tile => tile,
        };
    let cells = (0..width * level.height()).map(|index| Cell::at(index / width, index % width));
    Level::from_tiles(width, &Vec::from_iter(cells.map(tile))).unwrap()
}

/// The level with a dead-end corridor that makes its floor at least `side` cells each way. Past the
/// corridor's first corner nothing can happen, so every `side` gives the same counts.
pub fn with_tail(level: &Level, side: usize) -> Level {
    let (width, height) = (level.width(), level.height());
    let (across, down) = (side.max(width + 2), side.max(height + 2));
    let tile = |index: usize| match (index / across, index % across) {
        (row, column) if row < height && column < width => level.tile(Cell::at(row, column)),
        (0, column) if column == width => Tile::Floor,
        (row, column) if column == width + 1 || row == down - 1 && column > width => Tile::Floor,
        _ => Tile::Wall,
    };
    Level::from_tiles(across, &Vec::from_iter((0..across * down).map(tile))).unwrap()
}

/// Two levels side by side, joined by a door, so that tangles lie apart. The player is the first one's.
pub fn joined(left: &Level, right: &Level) -> Level {
    let (width, height) = (left.width() + 1 + right.width(), left.height().max(right.height()));
    let tile = |index: usize| match (index / width, index % width) {
        (row, column) if column < left.width() => left.tile(Cell::at(row, column)),
        (row, column) if column == left.width() => {
            if row == 1 {
                Tile::Floor
            } else {
                Tile::Wall
            }
        }
        (row, column) => match right.tile(Cell::at(row, column - left.width() - 1)) {
            Tile::Player => Tile::Floor,
            Tile::PlayerOnGoal => Tile::Goal,
            tile => tile,
        },
    };
    Level::from_tiles(width, &Vec::from_iter((0..width * height).map(tile))).unwrap()
}

/// A level of two rooms, with the goals in one corner and the boxes pulled far from them. Its best
/// solution often has detours at both ends.
pub fn warehouses(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let warehouse = move |_| loop {
        let (width, height, boxes) =
            (rng.random_range(7..=9), rng.random_range(4..=5), rng.random_range(3..=4));
        let mut floor =
            Vec::from_iter((0..width).flat_map(|column| (0..height).map(move |row| Cell::new(row, column))));
        floor.retain(|cell| !rng.random_bool(if cell.column == 3 { 0.65 } else { 0.18 }));
        // The plain search must stay quick.
        let boxes = if floor.len() > 24 { 3 } else { boxes };
        let mut goals = Vec::from_iter(floor.iter().take(boxes + 2).copied());
        goals.shuffle(&mut rng);
        goals.truncate(boxes);
        let (mut boxes, mut player, mut farthest) =
            (goals.clone(), floor[floor.len() - 1], (0, goals.clone(), floor[0]));
        for _ in 0..4000 {
            let direction = *Direction::ALL.choose(&mut rng).unwrap();
            if floor.contains(&player.step(direction)) && !boxes.contains(&player.step(direction)) {
                let behind = boxes.iter_mut().find(|cell| **cell == player.step(direction.opposite()));
                behind
                    .filter(|_| rng.random_bool(if direction == Direction::Left { 0.1 } else { 0.6 }))
                    .into_iter()
                    .for_each(|cell| *cell = player);
                player = player.step(direction);
                farthest = farthest.max((boxes.iter().map(|cell| cell.column).sum(), boxes.clone(), player));
            }
        }
        if farthest.1.iter().all(|cell| !goals.contains(cell)) {
            break drawn((width, height), &floor, &farthest.1, &goals, farthest.2);
        }
    };
    (0..count).map(warehouse)
}

/// The warehouses whose four goals touch.
pub fn goal_rooms(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let has_room = |level: &Level| {
        let goals = level.goals();
        let sides = goals.iter().flat_map(|goal| Direction::ALL.map(|direction| goal.step(direction)));
        goals.len() == 4 && sides.filter(|cell| goals.contains(cell)).count() >= 6
    };
    warehouses(seed, usize::MAX).filter(has_room).take(count)
}

fn drawn((width, height): (u32, u32), floor: &[Cell], boxes: &[Cell], goals: &[Cell], player: Cell) -> Level {
    let tile = |cell: Cell| match (
        floor.contains(&cell),
        cell == player,
        boxes.contains(&cell),
        goals.contains(&cell),
    ) {
        (false, ..) => '#',
        (_, true, _, goal) => ['@', '+'][usize::from(goal)],
        (_, _, true, goal) => ['$', '*'][usize::from(goal)],
        (.., goal) => ['-', '.'][usize::from(goal)],
    };
    let row = |row| String::from_iter((0..width).map(|column| tile(Cell::new(row, column))));
    level(&Vec::from_iter((0..height).map(row)).join(" "))
}

/// The level with only those of its boxes that pass a test, if there are any. All its goals stay.
pub fn with_boxes(level: &Level, is_kept: impl Fn(Cell) -> bool) -> Option<Level> {
    let tile = |cell: Cell| match level.tile(cell) {
        Tile::Box if !is_kept(cell) => Tile::Floor,
        Tile::BoxOnGoal if !is_kept(cell) => Tile::Goal,
        tile => tile,
    };
    let cells = (0..level.width() * level.height())
        .map(|index| Cell::at(index / level.width(), index % level.width()));
    Level::from_tiles_with_spare_goals(level.width(), &Vec::from_iter(cells.map(tile))).ok()
}
