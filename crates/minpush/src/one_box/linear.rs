//! The linear engine: a shortest-path search over pushes, for a level of any size.
//!
//! Each push (a cell and a direction) is made at most once, and [`Sides`] prices a turn in
//! amortised constant time. Toward a target the search is A* on the Manhattan distance. A push
//! raises that estimate of the total by 0 or 2, so two stacks are the whole priority queue.

use std::mem;

use super::sides::{self, DirectionSet, Sides};
use super::{Route, only_box};
use crate::budget::{Budget, Limits};
use crate::{Cell, Direction, Error, Level, Limit};

/// A push that was made: the cell index that the box came to, times four, plus the direction.
type Arrival = u32;

struct Search<'a> {
    level: &'a Level,
    sides: Sides<'a>,
    /// By cell: the pushes made from it in bits 0 to 3, then for each the direction of the push
    /// before it, in two bits.
    made: Vec<u16>,
    /// The pushes at the current estimate, and at the next.
    now: Vec<Arrival>,
    later: Vec<Arrival>,
}

impl<'a> Search<'a> {
    /// A search with the first pushes made. `closer` tells the pushes that keep the estimate.
    fn new(level: &'a Level, closer: DirectionSet) -> Self {
        let (start, mut sides) = (level.boxes()[0], Sides::new(level));
        let first = sides::pushes(level, start, sides.at_start());
        let made = vec![0; level.terrain().len()];
        let mut search = Self { level, sides, made, now: Vec::new(), later: Vec::new() };
        search.make(start, Direction::Up, first, closer);
        search
    }

    fn decode(&self, arrival: Arrival) -> (Cell, Direction) {
        let (index, width) = (arrival / 4, self.level.width() as u32);
        (Cell::new(index / width, index % width), Direction::from_index(arrival as usize))
    }

    #[inline]
    fn expand(&mut self, cell: Cell, arrival: Direction, closer: DirectionSet) {
        let wanted = !self.made[self.level.index(cell)] as u8 & 0b1111;
        if wanted != 0 {
            let pushes = self.sides.pushes_after(cell, arrival, wanted);
            self.make(cell, arrival, pushes, closer);
        }
    }

    #[inline]
    fn make(&mut self, cell: Cell, before: Direction, pushes: DirectionSet, closer: DirectionSet) {
        // Straight on goes last onto the stack, so it is tried first: turns cost the player moves.
        for turn in [2, 1, 3, 0] {
            let direction = Direction::from_index(before as usize + turn);
            let bit = 1 << direction as u8;
            if pushes & bit == 0 {
                continue;
            }
            self.made[self.level.index(cell)] |=
                u16::from(bit) | (before as u16) << (4 + 2 * direction as u16);
            let to = self.level.index(cell.step(direction));
            if self.made[to] & 0b1111 != 0b1111 {
                let stack = if closer & bit == 0 { &mut self.later } else { &mut self.now };
                stack.push(to as u32 * 4 + direction as u32);
            }
        }
    }

    /// Moves on to the next estimate, unless no push is left.
    fn advance(&mut self) -> bool {
        mem::swap(&mut self.now, &mut self.later);
        !self.now.is_empty()
    }

    fn trace(&self, mut cell: Cell, mut direction: Direction, pushes: u32) -> Vec<Direction> {
        let mut route = vec![direction; pushes as usize];
        for push in route.iter_mut().rev() {
            *push = direction;
            cell = cell.step(direction.opposite());
            let made = self.made[self.level.index(cell)];
            direction = Direction::from_index(usize::from(made >> (4 + 2 * direction as u16)));
        }
        route
    }
}

fn toward(from: Cell, to: Cell) -> DirectionSet {
    u8::from(to.row < from.row)
        | u8::from(to.column > from.column) << 1
        | u8::from(to.row > from.row) << 2
        | u8::from(to.column < from.column) << 3
}

pub(super) fn fewest_pushes(level: &Level) -> Option<u32> {
    match route(level, &Budget::new(&Limits::default())) {
        Route::Found(pushes) => Some(pushes.len() as u32),
        Route::Impossible => None,
        Route::Stopped { .. } => unreachable!("no limit was set"),
    }
}

pub(super) fn route(level: &Level, budget: &Budget<'_>) -> Route {
    let mut estimate = level.boxes()[0].distance(level.goals()[0]);
    raise_estimate(level, budget, &mut estimate)
        .unwrap_or_else(|limit| Route::Stopped { lower_bound: estimate.into(), limit })
}

fn raise_estimate(level: &Level, budget: &Budget<'_>, estimate: &mut u32) -> Result<Route, Limit> {
    let (start, target) = (level.boxes()[0], level.goals()[0]);
    if start == target {
        return Ok(Route::Found(Vec::new()));
    }
    let mut search = Search::new(level, toward(start, target));
    loop {
        while let Some(arrival) = search.now.pop() {
            let (cell, direction) = search.decode(arrival);
            if cell == target {
                return Ok(Route::Found(search.trace(cell, direction, *estimate)));
            }
            budget.node()?;
            search.expand(cell, direction, toward(cell, target));
        }
        if !search.advance() {
            return Ok(Route::Impossible);
        }
        *estimate += 2;
    }
}

/// The fewest pushes that take a level's one box to each cell, from one search.
///
/// ```
/// use minpush::{Cell, Level, PushMap};
///
/// let map = PushMap::new(&Level::from_grid(&["SB.T"])?)?;
/// assert_eq!(map.pushes(Cell::new(0, 3)), Some(2));
/// assert_eq!(map.pushes(Cell::new(0, 0)), None);
/// # Ok::<(), minpush::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PushMap {
    width: usize,
    /// One more than the pushes, or 0 where the box cannot go.
    layers: Vec<u32>,
}

impl PushMap {
    /// Searches from the level's start.
    ///
    /// # Errors
    ///
    /// If the level has more than one box.
    pub fn new(level: &Level) -> Result<Self, Error> {
        let start = only_box(level, "a push map")?;
        let mut layers = vec![0; level.terrain().len()];
        let (mut search, mut layer) = (Search::new(level, 0), 1);
        layers[level.index(start)] = layer;
        while search.advance() {
            layer += 1;
            while let Some(arrival) = search.now.pop() {
                let (cell, direction) = search.decode(arrival);
                if layers[level.index(cell)] == 0 {
                    layers[level.index(cell)] = layer;
                }
                search.expand(cell, direction, 0);
            }
        }
        Ok(Self { width: level.width(), layers })
    }

    /// The fewest pushes to this cell, or `None` if the box cannot get there.
    pub fn pushes(&self, cell: Cell) -> Option<u32> {
        let row = self.layers.chunks(self.width).nth(cell.row as usize)?;
        row.get(cell.column as usize)?.checked_sub(1)
    }
}
