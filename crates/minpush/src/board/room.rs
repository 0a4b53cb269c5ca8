//! A floor that fits one word: its bounding box, row after row, one bit a cell.

/// A set of cells.
pub(crate) type CellSet = u64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub floor: CellSet,
    pub goals: CellSet,
    pub width: u32,
    /// By direction: the cells from which a step stays on the floor.
    pub exits: [CellSet; 4],
    /// By direction: the rotation that makes a step.
    pub turns: [u32; 4],
}

impl Room {
    /// `width` is at most 63.
    pub fn new(floor: CellSet, goals: CellSet, width: u32) -> Self {
        let first_column = (0..64).step_by(width as usize).fold(0, |column, cell| column | 1 << cell);
        let exits =
            [floor << width, (floor & !first_column) >> 1, floor >> width, floor << 1 & !first_column];
        Self { floor, goals, width, exits: exits.map(|exit| exit & floor), turns: [64 - width, 1, width, 63] }
    }

    /// The floor that one step leads to from these cells.
    #[inline(always)]
    pub fn step(&self, cells: CellSet, direction: usize) -> CellSet {
        (cells & self.exits[direction]).rotate_left(self.turns[direction])
    }

    /// The cell after a step that stays on the floor.
    #[inline(always)]
    pub fn next(&self, cell: usize, direction: usize) -> usize {
        (cell + self.turns[direction % 4] as usize) % 64
    }

    /// The direction of a step from one set into another beside it.
    #[inline]
    pub fn way(&self, from: CellSet, to: CellSet) -> usize {
        (0..3).rev().fold(3, |found, way| if self.step(from, way) & to != 0 { way } else { found })
    }

    #[inline(always)]
    pub fn beside(&self, cells: CellSet) -> CellSet {
        self.step(cells, 0)
            | (cells & self.exits[1]) << 1
            | self.step(cells, 2)
            | (cells & self.exits[3]) >> 1
    }

    /// These cells, and all that they connect to through `free`.
    #[inline]
    pub fn flood(&self, mut cells: CellSet, free: CellSet) -> CellSet {
        loop {
            // Several steps to a test, as the last test is seldom predicted.
            let near = (0..3).fold(cells, |cells, _| cells | self.beside(cells) & free);
            cells = near | self.beside(near) & free;
            if cells == near {
                return cells;
            }
        }
    }

    /// The largest group of boxes in which none can go first, to a `live` cell.
    #[inline]
    pub fn frozen(&self, mut boxes: CellSet, live: CellSet) -> CellSet {
        loop {
            let goes = |way: usize| self.step(live & !boxes, way ^ 2) & self.step(!boxes, way);
            let loose = boxes & (goes(0) | goes(1) | goes(2) | goes(3));
            boxes &= !loose;
            if loose == 0 || boxes == 0 {
                return boxes;
            }
        }
    }

    /// The cells from which the player can step this way and pull a box along.
    #[inline(always)]
    pub fn pulls(&self, boxes: CellSet, direction: usize) -> CellSet {
        self.step(boxes, direction) & self.exits[direction] & !self.step(boxes, direction ^ 2)
    }

    /// The cells that a lone box can be pushed to from one of these, and then on to a goal.
    pub fn live_cells(&self, boxes: CellSet) -> CellSet {
        let closure = |start: CellSet, moved: &dyn Fn(CellSet, usize) -> CellSet| {
            let grown = |&cells: &CellSet| {
                Some((0..4).fold(cells, |all, way| all | moved(cells, way))).filter(|&all| all != cells)
            };
            std::iter::successors(Some(start), grown).last().unwrap_or(start)
        };
        closure(boxes, &|cells, way| self.step(cells & self.exits[way ^ 2], way))
            & closure(self.goals, &|cells, way| self.step(cells, way) & self.exits[way])
    }
}

#[inline(always)]
pub(crate) fn each_cell(mut cells: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}
