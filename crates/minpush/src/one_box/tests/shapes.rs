//! Shapes that punish recursion, or a flood for each turn. Small ones are checked against the
//! exhaustive search. Large ones have a million cells, where quadratic work would never end.

use rand::seq::IndexedRandom;

use super::*;

/// A corridor, `lane` cells wide, that winds from the top left corner to the middle.
fn spiral(side: usize, lane: usize) -> Grid {
    let mut grid = vec![vec![b'.'; side]; side];
    let (mut cell, mut length) = (Cell::at(lane, 0), side - 1 - lane);
    grid[lane][0] = b'#';
    for (turn, direction) in Direction::ALL.into_iter().cycle().enumerate().skip(1) {
        for _ in 0..length {
            cell = cell.step(direction);
            grid[cell.row as usize][cell.column as usize] = b'#';
        }
        length = (side - 1 - 2 * lane).saturating_sub((turn - 1) / 2 * (lane + 1));
        if length <= lane {
            break;
        }
    }
    grid
}

/// A maze without loops, in which every turn is blocked, less this share of its walls.
fn maze(rng: &mut ChaCha8Rng, side: usize, removed: f64) -> Grid {
    let mut grid = vec![vec![b'#'; side]; side];
    let mut path = vec![(0_usize, 0_usize)];
    grid[0][0] = b'.';
    while let Some(&(row, column)) = path.last() {
        let around = [
            (row.wrapping_sub(2), column),
            (row, column + 2),
            (row + 2, column),
            (row, column.wrapping_sub(2)),
        ];
        let closed =
            around.into_iter().filter(|&(row, column)| row.max(column) < side && grid[row][column] == b'#');
        match Vec::from_iter(closed).choose(rng) {
            Some(&next) => {
                grid[(row + next.0) / 2][(column + next.1) / 2] = b'.';
                grid[next.0][next.1] = b'.';
                path.push(next);
            }
            None => drop(path.pop()),
        }
    }
    grid.iter_mut().flatten().filter(|_| rng.random_bool(removed)).for_each(|cell| *cell = b'.');
    grid
}

/// One row with a blind alley up and down from every second cell: each is a blocked turn.
fn comb(width: usize, height: usize) -> Grid {
    let teeth = Vec::from_iter((0..width).map(|column| b".#"[column % 2]));
    let mut grid = vec![teeth; height];
    grid[height / 2].fill(b'.');
    grid
}

/// Puts the player, the box and the target at these rows and columns.
fn with(mut grid: Grid, cells: [(usize, usize); 3]) -> Grid {
    for ((row, column), letter) in cells.into_iter().zip(*b"SBT") {
        grid[row][column] = letter;
    }
    grid
}

/// The fewest pushes, on a small stack, with a replayed route and at most four nodes a cell.
fn solve_large(grid: Grid) -> Option<u32> {
    let solve = move || {
        let (level, limits) = (Level::from_grid(&grid).unwrap(), Limits::default());
        let budget = Budget::new(&limits);
        let pushes = replayed(&level, linear::route(&level, &budget));
        assert!(budget.nodes() <= 4 * level.terrain().len() as u64);
        assert_eq!(min_push_box(&grid), Ok(pushes));
        assert_eq!(PushMap::new(&level).unwrap().pushes(level.goals()[0]), pushes);
        pushes
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(solve).unwrap().join().unwrap()
}

#[test]
fn small_spirals_mazes_and_combs() {
    let (mut rng, sets) = (ChaCha8Rng::seed_from_u64(6), instruction_sets());
    for round in 0..600 {
        let side = 2 * rng.random_range(4..=15) + 1;
        let mut grid = match round % 6 {
            0 => spiral(side, rng.random_range(1..=3)),
            1 => comb(side, 7),
            _ => maze(&mut rng, side, f64::from(round % 5) * 0.08),
        };
        let floor =
            Vec::from_iter((0..grid.len() * side).filter(|cell| grid[cell / side][cell % side] == b'.'));
        let mut left = floor.clone();
        let mut cells = [(); 3]
            .map(|()| left.swap_remove(rng.random_range(0..left.len())))
            .map(|cell| (cell / side, cell % side));
        let map = exhaustive(&with(grid.clone(), cells));
        let free = floor.iter().filter(|&cell| !cells[..2].contains(&(cell / side, cell % side)));
        let farthest = free.max_by_key(|&&cell| map[cell]).unwrap();
        if round % 7 > 1 {
            cells[2] = (farthest / side, farthest % side);
        }
        grid = with(grid, cells);
        check(&grid, &map, &sets, &[Algorithm::BfsDfs]);
        check_map(&grid, &map);
    }
}

#[test]
fn a_corridor_of_a_million_cells() {
    const LENGTH: usize = 1_000_000;
    let row = || vec![vec![b'.'; LENGTH]];
    assert_eq!(solve_large(with(row(), [(0, 0), (0, 1), (0, LENGTH - 1)])), Some(LENGTH as u32 - 2));
    assert_eq!(solve_large(with(row(), [(0, 1), (0, 2), (0, 0)])), None);
    let column = vec![vec![b'.']; LENGTH];
    assert_eq!(solve_large(with(column, [(LENGTH - 1, 0), (1, 0), (0, 0)])), Some(1));
}

#[test]
fn large_spirals() {
    let middle = |grid: &Grid| (500, (500..).find(|&column| grid[500][column] == b'.').unwrap());
    let narrow = spiral(1001, 1);
    let player = middle(&narrow);
    assert_eq!(solve_large(with(narrow, [player, (0, 1), (0, 0)])), Some(1), "the player walks all of it");
    let wide = spiral(1001, 2);
    let target = middle(&wide);
    let pushes = solve_large(with(wide, [(1, 0), (1, 1), target])).unwrap();
    assert!(pushes > 1001 * 1001 / 4, "the box goes through all of it, not {pushes} cells");
}

#[test]
fn large_mazes_where_most_turns_are_blocked() {
    for (width, height) in [(1001, 1001), (200_001, 5)] {
        let (player, the_box) = ((height / 2, 0), (height / 2, 1));
        let to = |target| solve_large(with(comb(width, height), [player, the_box, target]));
        assert_eq!(to((height / 2, width - 1)), Some(width as u32 - 2));
        assert_eq!(to((0, width - 3)), None);
    }
    // With the lower teeth joined, the player can get below the box, and push it up.
    let mut ladder = comb(200_001, 5);
    ladder[4].fill(b'.');
    assert_eq!(solve_large(with(ladder, [(2, 0), (2, 1), (0, 199_998)])), Some(199_999));

    let mut grid = maze(&mut ChaCha8Rng::seed_from_u64(7), 1001, 0.3);
    grid[490..510].iter_mut().for_each(|row| row[490..510].fill(b'.'));
    grid[999][999..].fill(b'#');
    grid[1000][999] = b'#';
    assert_eq!(solve_large(with(grid, [(500, 499), (500, 500), (1000, 1000)])), None);
}
