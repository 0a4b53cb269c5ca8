//! The moves to go on a floor that fits one word, for every position that play can reach.

use super::ranking::Ranking;
use super::sweep::{Planes, Sweep};
use crate::board::{CellSet, Room};
use crate::budget::Budget;
use crate::memory::Lease;
use crate::table::floor::Floor;
use crate::table::subsets;
use crate::{Cell, Level, Limit, Obstacle};

/// With more placements than this, most are lost, and a hash table serves better than a rank.
const MAX_RANKS: u32 = 1 << 22;

/// A position.
#[derive(Clone, Copy, Debug)]
pub struct Pieces {
    /// One bit.
    player: CellSet,
    boxes: CellSet,
    /// Where the boxes' costs are.
    slot: u32,
}

pub struct Packed {
    room: Room,
    live: CellSet,
    ranking: Ranking,
    slots: Vec<u32>,
    costs: Vec<Planes>,
    /// What `costs` holds for a lost position.
    lost: u8,
}

impl Packed {
    /// The table and the level's start, or `None` if the floor or the costs do not fit.
    pub fn new(level: &Level, budget: &Budget<'_>) -> Result<Option<(Self, Pieces)>, Limit> {
        let mut lease = Lease::default();
        lease.grow(level.terrain().len() * Floor::BYTES_PER_CELL, budget)?;
        let Some((room, player, boxes)) = pack(level, &Floor::new(level, budget)?) else { return Ok(None) };
        let live = room.live_cells(boxes);
        let Some(ranking) = Ranking::new(live, boxes.count_ones(), MAX_RANKS) else { return Ok(None) };
        lease.grow(ranking.count * size_of::<u32>(), budget)?;

        let (mut sweep, mut counted) = (Sweep::new(room, live, &ranking), 0);
        let mut account = |placements: usize| {
            let added = placements - std::mem::replace(&mut counted, placements);
            lease.grow(added * Sweep::BYTES_PER_PLACEMENT, budget)?;
            budget.spend_nodes(added as u64)
        };
        let goals = (0..64).map(|cell| 1 << cell).filter(|cell| cell & room.goals & live != 0);
        subsets::each(&Vec::from_iter(goals), ranking.boxes(), |filled| {
            sweep.seed(filled.iter().sum());
            account(sweep.placements())
        })?;
        let simd = fearless_simd::Level::new();
        while fearless_simd::dispatch!(simd, simd => sweep.advance(simd)) {
            if sweep.layer == u8::MAX {
                return Ok(None);
            }
            account(sweep.placements())?;
            budget.work(sweep.placements() / 4)?;
        }
        let lost = sweep.layer;
        let (slots, costs) = sweep.finish();
        let table = Self { room, live, ranking, slots, costs, lost };
        let start = Pieces { player, boxes, slot: table.slot(boxes) };
        Ok(Some((table, start)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..]) + size_of_val(&self.costs[..])
    }

    #[inline]
    fn slot(&self, boxes: CellSet) -> u32 {
        if boxes & !self.live == 0 { self.slots[self.ranking.rank(boxes)] } else { 0 }
    }

    #[inline]
    pub fn cost(&self, pieces: Pieces) -> Option<u32> {
        let cost = self.costs[pieces.slot as usize].cost(pieces.player.trailing_zeros());
        (cost != self.lost).then_some(cost.into())
    }

    #[inline]
    pub fn after(&self, pieces: Pieces, direction: usize) -> Result<(Pieces, bool), Obstacle> {
        let player = self.room.step(pieces.player, direction);
        if player == 0 {
            return Err(Obstacle::Wall);
        }
        if player & pieces.boxes == 0 {
            return Ok((Pieces { player, ..pieces }, false));
        }
        match self.room.step(player, direction) {
            0 => Err(Obstacle::WallBehindBox),
            beyond if beyond & pieces.boxes != 0 => Err(Obstacle::BoxBehindBox),
            beyond => {
                let boxes = pieces.boxes ^ player ^ beyond;
                Ok((Pieces { player, boxes, slot: self.slot(boxes) }, true))
            }
        }
    }
}

/// The room, the player and the boxes, if the floor fits a word and every box off it is on a goal.
fn pack(level: &Level, floor: &Floor) -> Option<(Room, CellSet, CellSet)> {
    let cells = || (0..floor.wall()).map(|spot| floor.cell(spot));
    let (top, bottom) = (cells().next()?.row, cells().next_back()?.row);
    let (left, right) = (cells().map(|cell| cell.column).min()?, cells().map(|cell| cell.column).max()?);
    let width = right - left + 1;
    let is_on_floor = |cell: &Cell| floor.spot(level, *cell) != floor.wall();
    let is_stranded = |cell| !is_on_floor(cell) && level.goals().binary_search(cell).is_err();
    if width > 63 || width * (bottom - top + 1) > 64 || level.boxes().iter().any(is_stranded) {
        return None;
    }
    let bit = |cell: Cell| 1 << ((cell.row - top) * width + cell.column - left);
    let [boxes, goals] =
        [level.boxes(), level.goals()].map(|cells| cells.iter().copied().filter(is_on_floor).map(bit).sum());
    Some((Room::new(cells().map(bit).sum(), goals, width), bit(level.player()), boxes))
}
