//! Which sides of the box the player can walk between, in amortised constant time.
//!
//! Walls that touch, even at a corner, form a component, and the edge of the level is one wall.
//! The box cuts the floor in two exactly when it closes a loop of walls. So two of its sides are
//! apart exactly when, on the ring of eight cells around the box, one component touches both arcs
//! between them. Components are labelled on first need, so no wall is visited twice.

use crate::{Cell, Direction, Level};

/// A set of directions, or of a box's sides: bit `direction as u8`.
pub(super) type DirectionSet = u8;

/// The ring around a cell, clockwise from above, as (down, right). Side `d` is at `2 * d`.
const RING: [(i32, i32); 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

const UNLABELLED: u32 = 0;
const EDGE: u32 = 1;

fn around(cell: Cell) -> [Cell; 8] {
    RING.map(|(down, right)| {
        Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right))
    })
}

/// For each pattern of walls on the ring and each side, the sides joined to it along the ring.
static JOINED_ON_RING: [[DirectionSet; 4]; 256] = {
    let mut table = [[0; 4]; 256];
    let mut entry = 0;
    while entry < 256 * 4 {
        let (free, side) = (!(entry / 4) as u8, entry % 4);
        let (mut run, mut step) = (free & 1 << (2 * side), 0);
        while step < 7 {
            run |= (run.rotate_left(1) | run.rotate_right(1)) & free;
            step += 1;
        }
        table[entry / 4][side] = sides_of(run);
        entry += 1;
    }
    table
};

const fn sides_of(ring: u8) -> DirectionSet {
    ring & 1 | ring >> 1 & 2 | ring >> 2 & 4 | ring >> 3 & 8
}

/// The pushes that a player on these sides can give a box with these sides free.
const fn pushes_between(player: DirectionSet, free: DirectionSet) -> DirectionSet {
    (player << 2 | player >> 2) & free
}

/// The pushes that a player on these sides can give the box on this cell.
pub(super) fn pushes(level: &Level, cell: Cell, player: DirectionSet) -> DirectionSet {
    pushes_between(player, sides_of(!walls_around(level, cell)))
}

#[inline]
fn walls_around(level: &Level, cell: Cell) -> u8 {
    around(cell).iter().enumerate().fold(0, |walls, (at, &cell)| walls | u8::from(level.is_wall(cell)) << at)
}

pub(super) struct Sides<'a> {
    level: &'a Level,
    /// The component of each wall; empty until one is needed.
    labels: Vec<u32>,
    /// Whether each component is part of the edge, by label.
    touches_edge: Vec<bool>,
    pending: Vec<u32>,
}

impl<'a> Sides<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, labels: Vec::new(), touches_edge: Vec::new(), pending: Vec::new() }
    }

    /// The sides of the level's box that its player can walk to.
    pub fn at_start(&mut self) -> DirectionSet {
        let start = self.level.boxes()[0];
        self.first_side_reached().map_or(0, |side| self.joined(start, walls_around(self.level, start), side))
    }

    /// Those of the `wanted` pushes that can follow a push in direction `arrival` onto `cell`.
    #[inline]
    pub fn pushes_after(&mut self, cell: Cell, arrival: Direction, wanted: DirectionSet) -> DirectionSet {
        let walls = walls_around(self.level, cell);
        let (free, side) = (sides_of(!walls), arrival.opposite());
        let possible = pushes_between(free, free) & wanted;
        let certain = pushes_between(JOINED_ON_RING[usize::from(walls)][side as usize], free) & wanted;
        if certain == possible {
            certain
        } else {
            pushes_between(self.joined(cell, walls, side), free) & wanted
        }
    }

    /// The sides that the player can walk to from `side`.
    fn joined(&mut self, cell: Cell, walls: u8, side: Direction) -> DirectionSet {
        let (ring, free) = (around(cell), sides_of(!walls));
        let mut joined = JOINED_ON_RING[usize::from(walls)][side as usize];
        if joined == free {
            return joined;
        }
        let mut labels = [UNLABELLED; 8];
        for (step, label) in labels.iter_mut().enumerate() {
            let at = (2 * side as usize + step) % 8;
            if walls >> at & 1 == 1 {
                *label = self.component(ring[at]);
            }
        }
        for turn in 1..4 {
            let (near, far) = labels.split_at(2 * turn);
            if !near.iter().any(|label| *label != UNLABELLED && far.contains(label)) {
                joined |= 1 << ((side as usize + turn) % 4) & free;
            }
        }
        joined
    }

    fn component(&mut self, wall: Cell) -> u32 {
        if !self.is_inside(wall) {
            return EDGE;
        }
        if self.labels.is_empty() {
            self.labels = vec![UNLABELLED; self.level.terrain().len()];
            self.touches_edge = vec![true; EDGE as usize + 1];
        }
        let index = self.level.index(wall);
        if self.labels[index] == UNLABELLED {
            self.label_from(index);
        }
        let label = self.labels[index];
        if self.touches_edge[label as usize] { EDGE } else { label }
    }

    fn label_from(&mut self, first: usize) {
        let (label, width) = (self.touches_edge.len() as u32, self.level.width() as u32);
        let mut touches_edge = false;
        self.labels[first] = label;
        self.pending.push(first as u32);
        while let Some(index) = self.pending.pop() {
            for next in around(Cell::new(index / width, index % width)) {
                if !self.is_inside(next) {
                    touches_edge = true;
                } else if self.level.is_wall(next) && self.labels[self.level.index(next)] == UNLABELLED {
                    self.labels[self.level.index(next)] = label;
                    self.pending.push(self.level.index(next) as u32);
                }
            }
        }
        self.touches_edge.push(touches_edge);
    }

    fn is_inside(&self, cell: Cell) -> bool {
        (cell.row as usize) < self.level.height() && (cell.column as usize) < self.level.width()
    }

    /// A depth-first walk that tries the steps toward the box first.
    fn first_side_reached(&mut self) -> Option<Direction> {
        let (level, width) = (self.level, self.level.width() as u32);
        let goal = level.boxes()[0];
        let mut seen = vec![0_u64; level.terrain().len().div_ceil(64)];
        let mut pending = vec![level.index(level.player()) as u32];
        while let Some(index) = pending.pop() {
            let cell = Cell::new(index / width, index % width);
            for toward in [false, true] {
                for direction in Direction::ALL {
                    let next = cell.step(direction);
                    if next == goal {
                        return Some(direction.opposite());
                    }
                    if level.is_wall(next) || (next.distance(goal) < cell.distance(goal)) != toward {
                        continue;
                    }
                    let index = level.index(next);
                    if seen[index / 64] >> (index % 64) & 1 == 0 {
                        seen[index / 64] |= 1 << (index % 64);
                        pending.push(index as u32);
                    }
                }
            }
        }
        None
    }
}
