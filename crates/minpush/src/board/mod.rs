//! A level prepared for search, played forward with pushes or backward with pulls.

mod bits;
mod cutout;
mod dead_cells;
mod distances;
mod hotspots;
mod layout;
mod macro_moves;
mod room;
mod rooms;
mod sides;
mod symmetry;
mod topology;
mod walks;

pub(crate) use bits::Bits;
pub(crate) use cutout::{CUTOUT_CELLS, Cutout, Patch};
pub(crate) use distances::{Distances, FAR};
pub(crate) use hotspots::Hotspots;
pub(crate) use layout::{Layout, MAX_WORDS};
pub(crate) use macro_moves::{MacroMove, Reach, Stop, movers};
pub(crate) use room::{CellSet, Room, each_cell};
pub(crate) use sides::Sides;
pub(crate) use symmetry::{Symmetries, Symmetry};

use crate::budget::Budget;
use crate::{Direction, Limit};

/// The number of a cell in a [`Layout`].
pub(crate) type CellId = u16;

/// Calls a generic function with the fewest words that hold a layout's cells.
macro_rules! with_words {
    ($layout:expr, $function:ident($($argument:expr),*)) => {
        match $layout.cells.div_ceil(64) {
            ..=2 => $function::<2>($($argument),*),
            3..=5 => $function::<5>($($argument),*),
            6..=9 => $function::<9>($($argument),*),
            10..=32 => $function::<32>($($argument),*),
            _ => $function::<{ $crate::board::MAX_WORDS }>($($argument),*),
        }
    };
}
pub(crate) use with_words;

/// How boxes move. The backward game starts solved, and its goals are the level's boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Push,
    Pull,
}

impl Way {
    pub fn opposite(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

/// One step of one box: a push, or in the backward game a pull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub from: CellId,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const N: usize> {
    pub boxes: Bits<N>,
    pub player: CellId,
}

/// For each direction, the boxes that can go that way.
pub(crate) type Pushes<const N: usize> = [Bits<N>; 4];

#[derive(Clone)]
pub(crate) struct Board<const N: usize> {
    pub way: Way,
    pub stride: i16,
    pub cells: usize,
    offsets: [i16; 4],
    pub floor: Bits<N>,
    pub goals: Bits<N>,
    /// The cells from which a lone box can reach a goal. The others are dead.
    pub live: Bits<N>,
    pub boxes: Bits<N>,
    /// Where the player starts, and so where the backward game must be able to end.
    pub player: CellId,
    /// For a stretch of a solution: where the player must be able to walk after it.
    pub exit: Option<CellId>,
}

impl<const N: usize> Board<N> {
    /// The work of one flood, in the budget's steps.
    pub const FLOOD: usize = N + N * N / 12;

    pub fn new(layout: &Layout, budget: &Budget<'_>) -> Result<(Self, Distances), Limit> {
        let set = |cells: &[CellId]| cells.iter().copied().collect();
        let board = Self {
            way: Way::Push,
            stride: layout.stride,
            cells: layout.cells,
            offsets: offsets(layout.stride),
            floor: set(&layout.floor),
            goals: set(&layout.goals),
            live: Bits::EMPTY,
            boxes: set(&layout.boxes),
            player: layout.player,
            exit: None,
        };
        board.measured(budget)
    }

    /// The backward game.
    pub fn reversed(&self, budget: &Budget<'_>) -> Result<(Self, Distances), Limit> {
        Self { way: Way::Pull, goals: self.boxes, boxes: self.goals, ..self.clone() }.measured(budget)
    }

    /// A smaller game on part of the floor.
    pub fn part(
        &self,
        floor: Bits<N>,
        boxes: Bits<N>,
        goals: Bits<N>,
        player: CellId,
        budget: &Budget<'_>,
    ) -> Result<(Self, Distances), Limit> {
        Self { floor, boxes, goals, player, ..self.clone() }.measured(budget)
    }

    fn measured(mut self, budget: &Budget<'_>) -> Result<(Self, Distances), Limit> {
        let distances = Distances::new(&self, self.floor, self.player, budget)?;
        self.live = self.floor.into_iter().filter(|&cell| distances.is_live(cell)).collect();
        Ok((self, distances))
    }

    /// The forward game's start.
    pub fn start(&self) -> Position<N> {
        Position { boxes: self.boxes, player: self.player }
    }

    /// Whether some goals will stay empty. There is then no one end for a backward game to start from.
    pub fn has_spare_goals(&self) -> bool {
        self.goals.len() > self.boxes.len()
    }

    /// Whether there are few enough ways to place the boxes that a search may cover much of the level.
    pub fn is_small(&self) -> bool {
        const MOST_PLACEMENTS: u64 = 1 << 45;
        let (boxes, cells) = (self.boxes.len(), self.live.len());
        let choose = |ways: u64, placed| {
            Some(ways * u64::from(cells - placed) / u64::from(placed + 1))
                .filter(|&ways| ways < MOST_PLACEMENTS)
        };
        (0..boxes.min(cells.saturating_sub(boxes))).try_fold(1, choose).is_some()
    }

    /// The parity of every solution's pushes: each takes a box to the other colour of a chessboard.
    pub fn push_parity(&self) -> u32 {
        (self.boxes ^ self.goals).into_iter().map(|cell| self.colour(cell)).sum::<u32>() % 2
    }

    pub fn colour(&self, cell: CellId) -> u32 {
        u32::from(cell / self.stride as CellId + cell % self.stride as CellId) % 2
    }

    /// The steps from nowhere to each of [`Self::starts`].
    pub fn first_steps(&self) -> impl Iterator<Item = MacroMove> + use<N> {
        self.starts().into_iter().map(|start| MacroMove { from: 0, to: 0, player: start.player })
    }

    /// The level's start; backward, one position for each region that the player could end in.
    pub fn starts(&self) -> Vec<Position<N>> {
        let at = |player| Position { boxes: self.boxes, player };
        match self.way {
            Way::Push => vec![at(self.player)],
            Way::Pull => {
                let parts = self.parts(self.floor - self.boxes);
                parts.filter(|part| self.has_exit(*part)).filter_map(|part| part.first()).map(at).collect()
            }
        }
    }

    /// Where the player starts if moves count. Backward, that is wherever a first pull can be made.
    pub fn first_stands(&self) -> Bits<N> {
        let pulls = self.pushes(self.boxes, self.floor - self.boxes);
        match self.way {
            Way::Push => Bits::one(self.player),
            Way::Pull => movers(each_direction(|way| self.stands(pulls[way as usize], way))),
        }
    }

    /// Where the player can be when the game ends: after a last push, or backward at the level's start.
    pub fn ends(&self) -> Bits<N> {
        let after = |direction| self.facing(self.goals, direction) & self.shift(self.floor, direction);
        match self.way {
            Way::Push => movers(each_direction(after)) & (self.floor - self.goals),
            Way::Pull => Bits::one(self.player),
        }
    }

    pub fn is_end(&self, boxes: Bits<N>, region: Bits<N>) -> bool {
        boxes.within(self.goals)
            && if self.way == Way::Push { self.has_exit(region) } else { region.has(self.player) }
    }

    fn has_exit(&self, region: Bits<N>) -> bool {
        self.exit.is_none_or(|exit| region.has(exit))
    }

    #[inline]
    pub fn step(&self, cell: CellId, direction: Direction) -> CellId {
        cell.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// Every cell moved one step.
    #[inline(always)]
    pub fn shift(&self, cells: Bits<N>, direction: Direction) -> Bits<N> {
        match direction {
            Direction::Up => cells.shift(-self.stride.max(1)),
            Direction::Right => cells.shift(1),
            Direction::Down => cells.shift(self.stride.max(1)),
            Direction::Left => cells.shift(-1),
        }
    }

    /// The cells from which one step leads into `cells`.
    #[inline(always)]
    pub fn facing(&self, cells: Bits<N>, direction: Direction) -> Bits<N> {
        self.shift(cells, direction.opposite())
    }

    #[inline]
    pub fn beside(&self, cells: Bits<N>) -> Bits<N> {
        cells.beside(self.stride)
    }

    /// Where the box ends.
    #[inline]
    pub fn to(&self, push: Push) -> CellId {
        self.step(push.from, push.direction)
    }

    /// Where the player must stand first.
    #[inline]
    pub fn before(&self, push: Push) -> CellId {
        match self.way {
            Way::Push => self.step(push.from, push.direction.opposite()),
            Way::Pull => self.to(push),
        }
    }

    /// Where the player must stand to move any of these boxes that way.
    #[inline(always)]
    pub fn stands(&self, boxes: Bits<N>, direction: Direction) -> Bits<N> {
        self.shift(boxes, if self.way == Way::Push { direction.opposite() } else { direction })
    }

    /// Where the player ends.
    #[inline]
    pub fn after(&self, push: Push) -> CellId {
        match self.way {
            Way::Push => push.from,
            Way::Pull => self.step(self.to(push), push.direction),
        }
    }

    #[inline]
    pub fn play(&self, boxes: Bits<N>, push: Push) -> Position<N> {
        Position { boxes: boxes.without(push.from).with(self.to(push)), player: self.after(push) }
    }

    #[inline]
    pub fn as_move(&self, push: Push) -> MacroMove {
        MacroMove { from: push.from, to: self.to(push), player: self.after(push) }
    }

    /// The push for a move of one step.
    pub fn as_push(&self, MacroMove { from, to, .. }: MacroMove) -> Push {
        let direction = Direction::ALL.into_iter().find(|&direction| self.step(from, direction) == to);
        Push { from, direction: direction.expect("the cells are neighbours") }
    }

    /// The position after some first pushes.
    pub fn after_line(&self, line: &[Push]) -> Position<N> {
        line.iter().fold(self.start(), |position, &push| self.play(position.boxes, push))
    }

    /// The step of the opposite game that takes this one back.
    #[inline]
    pub fn undoing(&self, push: Push) -> Push {
        Push { from: self.to(push), direction: push.direction.opposite() }
    }

    /// Each direction from each cell of the floor.
    pub fn all_pushes(&self) -> impl Iterator<Item = Push> + use<N> {
        self.floor.into_iter().flat_map(|from| Direction::ALL.map(|direction| Push { from, direction }))
    }

    /// For each of this game's steps, by cell and direction, the value of the step that takes it back.
    pub fn undone(&self, values: &[[u8; 4]]) -> Vec<[u8; 4]> {
        let value =
            |back: Push| values.get(usize::from(back.from)).map_or(0, |it| it[back.direction as usize]);
        let of_cell = |from| each_direction(|direction| value(self.undoing(Push { from, direction })));
        (0..self.cells as CellId)
            .map(|from| if self.floor.has(from) { of_cell(from) } else { [0; 4] })
            .collect()
    }

    /// The pushes that a line of this game's steps stands for, in the order of the forward game; and back again.
    pub fn forward(&self, mut line: Vec<Push>) -> Vec<Push> {
        if self.way == Way::Pull {
            line.reverse();
            line.iter_mut().for_each(|pull| *pull = self.undoing(*pull));
        }
        line
    }

    /// The cells that the player can walk to.
    #[inline]
    pub fn region(&self, position: &Position<N>) -> Bits<N> {
        Bits::one(position.player).flood(self.floor - position.boxes, self.stride)
    }

    /// The region after a push from `region`. It floods afresh only if the box may have cut it.
    #[inline]
    pub fn region_after(&self, region: Bits<N>, push: Push, next: &Position<N>) -> Bits<N> {
        self.region_kept(region, push, next).flood(self.floor - next.boxes, self.stride)
    }

    /// The part of that which is plain without a flood.
    #[inline(always)]
    pub fn region_kept(&self, region: Bits<N>, push: Push, next: &Position<N>) -> Bits<N> {
        let (to, known) = (self.to(push), region.with(push.from));
        let whole = !region.has(to) || self.is_bypassed(to, &known);
        if whole { known.without(to) } else { Bits::one(next.player) }
    }

    /// The legal pushes from `region` that do not end on a dead cell.
    #[inline]
    pub fn pushes(&self, boxes: Bits<N>, region: Bits<N>) -> Pushes<N> {
        each_direction(
            #[inline(always)]
            |direction| match self.way {
                Way::Push => {
                    boxes & self.shift(region, direction) & self.facing(self.live - boxes, direction)
                }
                Way::Pull => {
                    boxes & self.facing(region & self.live & self.facing(region, direction), direction)
                }
            },
        )
    }

    /// The boxes that no solution can ever move: the largest set in which each is held by walls, dead
    /// cells and the others.
    #[inline]
    pub fn frozen(&self, mut boxes: Bits<N>) -> Bits<N> {
        loop {
            let loose = movers(self.pushes(boxes, self.floor - boxes));
            boxes -= loose;
            if loose.is_empty() || boxes.is_empty() {
                return boxes;
            }
        }
    }

    /// Whether the box on `cell` has no push, wherever the player is. Only then can it be frozen.
    #[inline]
    pub fn is_held(&self, boxes: Bits<N>, cell: CellId) -> bool {
        // On a small board, all boxes at once cost less than the branches for one.
        if N <= 2 {
            return !movers(self.pushes(boxes, self.floor - boxes)).has(cell);
        }
        !Direction::ALL.into_iter().any(|direction| {
            let push = Push { from: cell, direction };
            let stand = if self.way == Way::Push { self.before(push) } else { self.after(push) };
            self.live.has(self.to(push))
                && !boxes.has(self.to(push))
                && self.floor.has(stand)
                && !boxes.has(stand)
        })
    }
}

/// Unrolled, so that each shift has a constant direction.
#[inline(always)]
pub(crate) fn each_direction<T>(mut make: impl FnMut(Direction) -> T) -> [T; 4] {
    [make(Direction::Up), make(Direction::Right), make(Direction::Down), make(Direction::Left)]
}

/// The pushes of a set, one by one.
#[inline]
pub(crate) fn each_push<const N: usize>(pushes: &Pushes<N>) -> impl Iterator<Item = Push> + '_ {
    let (mut direction, mut cells) = (0, pushes[0].into_iter());
    std::iter::from_fn(
        #[inline(always)]
        move || loop {
            if let Some(from) = cells.next() {
                return Some(Push { from, direction: Direction::ALL[direction % 4] });
            }
            direction += 1;
            cells = pushes.get(direction)?.into_iter();
        },
    )
}

fn offsets(stride: i16) -> [i16; 4] {
    [-stride, 1, stride, -1]
}
