//! A level in the making, with a best solution.

use std::collections::VecDeque;

use super::Spot;
use super::draft::spots;
use super::sketch::{Ground, Sketch};
use crate::{Direction, Level, Solution, Tile};

#[derive(Clone)]
pub(super) struct Puzzle {
    pub floor: Vec<bool>,
    pub goals: Vec<Spot>,
    pub boxes: Vec<Spot>,
    pub player: Spot,
    /// From where and to where each push takes a box. The walks between are the shortest.
    pub pushes: Vec<(Spot, Spot)>,
    pub cost: u32,
}

impl Puzzle {
    pub fn has_piece(&self, spot: Spot) -> bool {
        spot == self.player || self.boxes.contains(&spot) || self.goals.contains(&spot)
    }

    /// The boxes that the solution never pushes.
    pub fn idle_boxes(&self) -> impl Iterator<Item = Spot> {
        self.boxes.iter().copied().filter(|&spot| self.pushes.iter().all(|push| push.0 != spot))
    }

    /// For each cell that the player can walk to, up to finding `end`, the cell before it.
    pub fn walks(sketch: &Sketch, free: &[bool], start: Spot, end: Option<Spot>) -> Vec<Option<Spot>> {
        let (mut before, mut queue) = (vec![None; free.len()], VecDeque::from([start]));
        before[start] = Some(start);
        while let Some(spot) = queue.pop_front().filter(|&spot| Some(spot) != end) {
            for near in sketch.around(spot) {
                if free[near] && before[near].is_none() {
                    before[near] = Some(spot);
                    queue.push_back(near);
                }
            }
        }
        before
    }

    pub fn free_at_start(&self) -> Vec<bool> {
        let mut free = self.floor.clone();
        self.boxes.iter().for_each(|&spot| free[spot] = false);
        free
    }

    /// The player's cells from start to end, or `None` if a new wall is in the pushes' way.
    pub fn path(&self, sketch: &Sketch) -> Option<Vec<Spot>> {
        let (mut free, mut path) = (self.free_at_start(), vec![self.player]);
        for &(from, to) in &self.pushes {
            let (player, mut spot, walked) = (*path.last()?, 2 * from - to, path.len());
            if spot != player {
                let before = Self::walks(sketch, &free, player, Some(spot));
                while spot != player {
                    path.push(spot);
                    spot = before[spot]?;
                }
            }
            path[walked..].reverse();
            path.push(from);
            free[to].then_some(())?;
            (free[from], free[to]) = (true, false);
        }
        Some(path)
    }

    /// Which cells a piece stands on at some time.
    pub fn used(&self, sketch: &Sketch) -> Option<Vec<bool>> {
        let mut used = vec![false; self.floor.len()];
        self.path(sketch)?.iter().chain(&self.goals).for_each(|&spot| used[spot] = true);
        Some(used)
    }

    pub fn steps(&self, sketch: &Sketch) -> Option<Vec<Direction>> {
        let way = |pair: &[Spot]| sketch.around(pair[0]).iter().position(|&near| near == pair[1]);
        self.path(sketch)?.windows(2).map(|pair| way(pair).map(Direction::from_index)).collect()
    }

    /// The puzzle with the solver's solution in place of its own.
    pub fn solved_by(&self, solution: &Solution, cost: u64, sketch: &Sketch) -> Self {
        let (mut player, mut pushes) = (self.player, Vec::new());
        for (way, letter) in solution.directions().zip(solution.lurd().bytes()) {
            player = sketch.around(player)[way as usize];
            pushes.extend(letter.is_ascii_uppercase().then(|| (player, sketch.around(player)[way as usize])));
        }
        Self { pushes, cost: cost as u32, ..self.clone() }
    }

    /// The level at the sketch's size.
    pub fn level(&self, sketch: &Sketch) -> Level {
        self.drawn(sketch, 0..sketch.height, 0..sketch.width, |spot| sketch.ground[spot] != Ground::Outside)
    }

    /// The level with only the walls that touch its floor, if only by a corner.
    pub fn outlined(&self, sketch: &Sketch) -> Level {
        let (width, floor) = (sketch.width, spots(&self.floor));
        let mut is_seen = vec![false; self.floor.len()];
        for middle in floor.iter().flat_map(|spot| [spot - width, *spot, spot + width]) {
            is_seen[middle - 1..=middle + 1].fill(true);
        }
        let span = |line: fn(Spot, usize) -> usize| {
            let lines = floor.iter().map(|&spot| line(spot, width));
            lines.clone().min().unwrap_or(1) - 1..lines.max().unwrap_or(0) + 2
        };
        self.drawn(sketch, span(|spot, width| spot / width), span(|spot, width| spot % width), |spot| {
            is_seen[spot]
        })
    }

    fn drawn(
        &self,
        sketch: &Sketch,
        rows: std::ops::Range<usize>,
        columns: std::ops::Range<usize>,
        is_shown: impl Fn(Spot) -> bool,
    ) -> Level {
        let tile = |spot| match self.floor[spot] || !is_shown(spot) {
            true => {
                Tile::floor_with(spot == self.player, self.boxes.contains(&spot), self.goals.contains(&spot))
            }
            false => Tile::Wall,
        };
        let spots = rows.flat_map(|row| columns.clone().map(move |column| row * sketch.width + column));
        Level::from_tiles(columns.len(), &Vec::from_iter(spots.map(tile)))
            .expect("the generator places one player and a goal a box")
    }
}
