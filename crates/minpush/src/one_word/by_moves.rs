//! The fewest moves in a room, by breadth-first search from both ends. A *wave* holds all the player's
//! cells that one walk has come to, so a step of the walk is a few shifts.

use foldhash::HashMap;

use crate::Limit;
use crate::board::{CellSet, Room, each_cell};
use crate::budget::Budget;
use crate::memory::Stash;

/// Levels that take more placements of the boxes than this are left to the general search.
const MAX_PLACEMENTS: usize = 1 << 16;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

#[derive(Clone, Copy)]
struct Placement {
    boxes: CellSet,
    /// By end: the cells that the player has been on.
    seen: [CellSet; 2],
    /// By end: the cells from which a box can be moved.
    stands: [CellSet; 2],
}

#[derive(Clone, Copy, Default)]
struct Wave {
    cells: CellSet,
    placement: u32,
    /// The wave one move nearer to its end.
    parent: u32,
}

#[derive(Default)]
struct End {
    waves: Stash<Wave>,
    /// Where the waves of the last layer begin.
    layer: usize,
}

struct Search<'a> {
    room: &'a Room,
    budget: &'a Budget<'a>,
    live: CellSet,
    placements: Stash<Placement>,
    /// Placements that no solution passes have none.
    numbers: HashMap<CellSet, Option<u32>>,
    /// The waves of a layer that have come to a stand.
    arrived: Vec<u32>,
}

/// The moves of a solution, if there is one within the search's own limits.
pub(super) fn search(
    room: &Room,
    (boxes, player): (CellSet, usize),
    budget: &Budget<'_>,
) -> Result<Option<Vec<usize>>, Limit> {
    let numbers = HashMap::with_capacity_and_hasher(1700, Default::default());
    let mut search = Search {
        room,
        budget,
        live: room.live_cells(boxes),
        placements: Stash::default(),
        numbers,
        arrived: Vec::new(),
    };
    let mut ends = [End::default(), End::default()];
    for (end, boxes, cells) in
        [(FORWARD, boxes, 1 << player), (BACKWARD, room.goals, room.floor & !room.goals)]
    {
        let Some(placement) = search.number(boxes)? else { return Ok(None) };
        search.placements[placement as usize].seen[end] = cells;
        ends[end].waves.push(Wave { cells, placement, parent: 0 }, budget)?;
    }
    let width = |end: &End| end.waves.len() - end.layer;
    let mut has_met = boxes == room.goals;
    while !has_met {
        let [forward, backward] = &mut ends;
        has_met = match width(forward).min(width(backward)) {
            0 => return Ok(None),
            _ if search.placements.len() > MAX_PLACEMENTS => return Ok(None),
            least if least == width(forward) => search.spread::<FORWARD>(forward)?,
            _ => search.spread::<BACKWARD>(backward)?,
        };
    }
    Ok(search.moves(&ends))
}

impl Search<'_> {
    /// By direction: where the player can stand to take a box along on a step that way.
    #[inline(always)]
    fn stands(&self, boxes: CellSet, end: usize) -> [CellSet; 4] {
        let (room, free) = (self.room, self.live & !boxes);
        [0, 1, 2, 3].map(|way| match end {
            FORWARD => room.step(room.step(free, way ^ 2) & boxes, way ^ 2),
            _ => room.step(boxes, way) & free & room.step(!boxes, way ^ 2),
        })
    }

    #[inline(always)]
    fn number(&mut self, boxes: CellSet) -> Result<Option<u32>, Limit> {
        if let Some(&number) = self.numbers.get(&boxes) {
            return Ok(number);
        }
        self.budget.node()?;
        let stands =
            [FORWARD, BACKWARD].map(|end| self.stands(boxes, end).iter().fold(0, |all, some| all | some));
        let is_alive = self.room.frozen(boxes, self.live) & !self.room.goals == 0;
        let placement = Placement { boxes, seen: [0; 2], stands };
        let number = is_alive.then(|| self.placements.push(placement, self.budget)).transpose()?;
        self.numbers.insert(boxes, number);
        Ok(number)
    }

    /// Adds a layer to one end, and tells whether it has met the other. No shorter solution is left then,
    /// as the two had not met one move before.
    fn spread<const END: usize>(&mut self, end: &mut End) -> Result<bool, Limit> {
        let (room, first, last) = (self.room, end.layer, end.waves.len());
        self.budget.work((last - first) / 2)?;
        end.waves.grow(last - first, self.budget)?;
        self.arrived.resize(last - first, 0);
        let (mut kept, mut arrived, mut met) = (last, 0, 0);
        // Branch-free: each result is written, and kept only if it counts.
        for parent in first..last {
            let wave = end.waves[parent];
            let placement = &mut self.placements[wave.placement as usize];
            let cells = room.beside(wave.cells) & !(placement.boxes | placement.seen[END]);
            placement.seen[END] |= cells;
            met |= cells & placement.seen[1 - END];
            (end.waves[kept], self.arrived[arrived]) =
                (Wave { cells, parent: parent as u32, ..wave }, parent as u32);
            kept += usize::from(cells != 0);
            arrived += usize::from(wave.cells & placement.stands[END] != 0);
        }
        end.waves.truncate(kept);
        end.layer = last;
        for index in 0..arrived {
            let parent = self.arrived[index];
            let wave = end.waves[parent as usize];
            let boxes = self.placements[wave.placement as usize].boxes;
            let stands = self.stands(boxes, END);
            for cell in each_cell(wave.cells & (stands[0] | stands[1] | stands[2] | stands[3])) {
                for way in each_cell((0..4).fold(0, |ways, way| ways | (stands[way] >> cell & 1) << way)) {
                    let cells = room.step(1 << cell, way % 4);
                    let moved = if END == FORWARD { cells } else { room.step(1 << cell, (way % 4) ^ 2) };
                    let Some(number) = self.number(boxes ^ (moved | room.step(moved, way % 4)))? else {
                        continue;
                    };
                    let placement = &mut self.placements[number as usize];
                    if placement.seen[END] & cells == 0 {
                        placement.seen[END] |= cells;
                        met |= cells & placement.seen[1 - END];
                        end.waves.push(Wave { cells, placement: number, parent }, self.budget)?;
                    }
                }
            }
        }
        Ok(met != 0)
    }

    /// The moves through a position that the last layers of both ends hold.
    fn moves(&self, ends: &[End; 2]) -> Option<Vec<usize>> {
        let last = |end: usize| ends[end].waves.iter().zip(0..).skip(ends[end].layer);
        let shared = |wave: &Wave| wave.cells & self.placements[wave.placement as usize].seen[BACKWARD];
        let (met, here) = last(FORWARD).find(|(wave, _)| shared(wave) != 0)?;
        let player = 1 << shared(met).trailing_zeros();
        let (_, there) =
            last(BACKWARD).find(|(wave, _)| wave.placement == met.placement && wave.cells & player != 0)?;
        let before = self.way_back(&ends[FORWARD], here, player).into_iter().rev().map(|way| way ^ 2);
        Some(before.chain(self.way_back(&ends[BACKWARD], there, player)).collect())
    }

    /// The player's steps from a cell of a wave to the wave's end.
    fn way_back(&self, end: &End, mut number: u32, mut player: CellSet) -> Vec<usize> {
        let (room, mut steps) = (self.room, Vec::new());
        while number != 0 {
            let wave = end.waves[number as usize];
            let parent = end.waves[wave.parent as usize];
            let [now, then] = [wave, parent].map(|wave| self.placements[wave.placement as usize].boxes);
            let way =
                if now == then { room.way(player, parent.cells) } else { room.way(now & !then, then & !now) };
            steps.push(way);
            (number, player) = (wave.parent, room.step(player, way));
        }
        steps
    }
}
