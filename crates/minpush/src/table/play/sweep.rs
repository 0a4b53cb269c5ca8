//! Breadth-first search backward from the goals, over all the player's cells at once.
//!
//! Each solvable placement of the boxes gets a *slot*, which holds the cells of the player as bits.
//! A layer walks the player in every slot by a few vector shifts, and only pulls are made one by one.
//!
//! No cost is written cell by cell. One bit of a Gray code flips from each number to the next, so
//! each layer flips one bit *plane* for the cells still unseen, and a cell keeps the code of its layer.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::ranking::Ranking;
use crate::board::{CellSet, Room};

/// The bits of a cost.
pub const PLANES: usize = 8;

/// Slots are swept, or skipped, this many at a time.
const BLOCK: usize = 16;

/// The slots that there is room for from the start, which spares most levels any copying.
const RESERVED: usize = 1 << 15;

/// The costs of one placement: bit `cell` of plane `k` is bit `k` of that cell's Gray code.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Planes(pub [CellSet; PLANES]);

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Block {
    /// The cells of the last layer.
    front: [CellSet; BLOCK],
    unseen: [CellSet; BLOCK],
    /// The cells from which some pull can be made.
    pullable: [CellSet; BLOCK],
}

/// CellSet in one placement.
#[derive(Clone, Copy, Default)]
struct Stand {
    boxes: CellSet,
    players: CellSet,
}

pub struct Sweep<'a> {
    room: Room,
    live: CellSet,
    ranking: &'a Ranking,
    /// By rank: the slot, or 0. Slot 0 stays empty.
    slots: Vec<u32>,
    boxes: Vec<CellSet>,
    /// The layer in which each slot was added.
    born: Vec<u8>,
    blocks: Vec<Block>,
    awake: Vec<bool>,
    planes: [Vec<[CellSet; BLOCK]>; PLANES],
    /// The slots whose last layer can pull, with the cells that can.
    pullers: Vec<(u32, CellSet)>,
    pulls: [Vec<Stand>; 4],
    /// Where the pulls lead, each with its rank.
    arrivals: Vec<(usize, Stand)>,
    pub layer: u8,
}

impl<'a> Sweep<'a> {
    /// The most bytes that a placement takes, in the search and in its result together.
    pub const BYTES_PER_PLACEMENT: usize = 384;

    /// A search with no position yet, for boxes that stay on the `live` cells, which `ranking` numbers.
    pub fn new(room: Room, live: CellSet, ranking: &'a Ranking) -> Self {
        let blocks = ranking.count.min(RESERVED).div_ceil(BLOCK) + 1;
        let mut sweep = Self {
            room,
            live,
            ranking,
            slots: vec![0; ranking.count],
            boxes: vec![0],
            born: vec![0],
            blocks: vec![Block::default()],
            awake: vec![true],
            planes: std::array::from_fn(|_| Vec::with_capacity(blocks)),
            pullers: Vec::new(),
            pulls: Default::default(),
            arrivals: Vec::new(),
            layer: 0,
        };
        sweep.blocks.reserve(blocks);
        sweep
    }

    /// Adds a solved placement to the first layer.
    pub fn seed(&mut self, boxes: CellSet) {
        self.visit(&(self.ranking.rank(boxes), Stand { boxes, players: self.room.floor }));
    }

    pub fn placements(&self) -> usize {
        self.boxes.len()
    }

    /// Finds the next layer, and tells whether it has any position. At most 255 calls are allowed.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S) -> bool {
        self.layer += 1;
        let pullers = self.walk(simd);
        let pulls = self.sort_by_direction(simd, pullers);
        let arrivals = self.pull(pulls);
        let list = std::mem::take(&mut self.arrivals);
        for arrival in &list[..arrivals] {
            self.visit(arrival);
        }
        self.arrivals = list;
        self.awake.contains(&true)
    }

    /// Takes a step in every slot, and returns the number of pullers.
    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S) -> usize {
        let plane = &mut self.planes[self.layer.trailing_zeros() as usize];
        plane.resize(self.blocks.len(), [0; BLOCK]);
        let list = room_for(&mut self.pullers, self.blocks.len() * BLOCK + 4);
        let (right, left) = (u64x4::splat(simd, self.room.exits[1]), u64x4::splat(simd, self.room.exits[3]));
        let (width, mut pullers) = (self.room.width, 0);
        for (index, ((block, awake), plane)) in
            self.blocks.iter_mut().zip(&mut self.awake).zip(plane).enumerate()
        {
            for (bits, unseen) in plane.chunks_exact_mut(4).zip(block.unseen.chunks_exact(4)) {
                (u64x4::from_slice(simd, bits) ^ u64x4::from_slice(simd, unseen)).store_slice(bits);
            }
            if !*awake {
                continue;
            }
            let (mut any, mut pulling, mut cells) = (u64x4::splat(simd, 0), 0, [0; BLOCK]);
            for first in (0..BLOCK).step_by(4) {
                let lanes = first..first + 4;
                let front = u64x4::from_slice(simd, &block.front[lanes.clone()]);
                let unseen = u64x4::from_slice(simd, &block.unseen[lanes.clone()]);
                let pullable = u64x4::from_slice(simd, &block.pullable[lanes.clone()]) & front;
                let next =
                    ((front & right) << 1 | (front & left) >> 1 | front << width | front >> width) & unseen;
                next.store_slice(&mut block.front[lanes.clone()]);
                (unseen ^ next).store_slice(&mut block.unseen[lanes.clone()]);
                pullable.store_slice(&mut cells[lanes]);
                pulling |= pullable.simd_ne(0).to_bitmask() << first;
                any |= next;
            }
            *awake = !any.simd_eq(0).all_true();
            // Four at a time, of which the last may be void, makes the loop's length easy to predict.
            while pulling != 0 {
                for _ in 0..4 {
                    let lane = pulling.trailing_zeros() as usize % BLOCK;
                    list[pullers] = ((index * BLOCK + lane) as u32, cells[lane]);
                    pullers += usize::from(pulling != 0);
                    pulling &= pulling.wrapping_sub(1);
                }
            }
        }
        pullers
    }

    /// Lists, for each direction, the cells that can pull that way, and returns the lists' lengths.
    #[inline(always)]
    fn sort_by_direction<S: Simd>(&mut self, simd: S, pullers: usize) -> [usize; 4] {
        let lists = self.pulls.each_mut().map(|list| room_for(list, pullers + 1));
        let (mut counts, room) = ([0; 4], self.room);
        let (exits, turns) = (u64x4::load_array(simd, room.exits), room.turns.map(u64::from));
        let (left, right) =
            (u64x4::load_array(simd, turns), u64x4::load_array(simd, turns.map(|turn| 64 - turn)));
        for &(slot, cells) in &self.pullers[..pullers] {
            let boxes = self.boxes[slot as usize];
            let movable = exits & boxes;
            let ahead = movable << left | movable >> right;
            let players = (ahead & exits & !ahead.slide::<2>(ahead) & cells).to_array();
            // Each is written, and kept only if it can pull that way, which spares a branch.
            for way in 0..4 {
                lists[way][counts[way]] = Stand { boxes, players: players[way] };
                counts[way] += usize::from(players[way] != 0);
            }
        }
        counts
    }

    /// Makes the listed pulls, and returns the number of arrivals.
    #[inline(always)]
    fn pull(&mut self, counts: [usize; 4]) -> usize {
        let most = counts.iter().sum::<usize>() * self.ranking.boxes();
        let (arrivals, mut count) = (room_for(&mut self.arrivals, most), 0);
        for (way, list) in self.pulls.iter().enumerate() {
            let (forward, back) = (self.room.turns[way], self.room.turns[way ^ 2]);
            for &Stand { boxes, mut players } in &list[..counts[way]] {
                while players != 0 {
                    let player = players & players.wrapping_neg();
                    players ^= player;
                    let boxes = boxes ^ player ^ player.rotate_left(back);
                    let stand = Stand { boxes, players: player.rotate_left(forward) };
                    arrivals[count] = (self.ranking.rank(boxes), stand);
                    count += 1;
                }
            }
        }
        count
    }

    #[inline(always)]
    fn visit(&mut self, &(rank, Stand { boxes, players }): &(usize, Stand)) {
        let slot = match self.slots[rank] {
            0 => self.add(rank, boxes),
            slot => slot as usize,
        };
        let block = &mut self.blocks[slot / BLOCK];
        let fresh = players & block.unseen[slot % BLOCK];
        block.unseen[slot % BLOCK] ^= fresh;
        block.front[slot % BLOCK] |= fresh;
        self.awake[slot / BLOCK] |= fresh != 0;
    }

    #[inline(always)]
    fn add(&mut self, rank: usize, boxes: CellSet) -> usize {
        let slot = self.boxes.len();
        if slot.is_multiple_of(BLOCK) {
            self.blocks.push(Block::default());
            self.awake.push(false);
        }
        self.slots[rank] = slot as u32;
        self.boxes.push(boxes);
        self.born.push(self.layer);
        let (room, block) = (&self.room, &mut self.blocks[slot / BLOCK]);
        block.unseen[slot % BLOCK] = room.floor & !boxes;
        block.pullable[slot % BLOCK] = self.live
            & (room.pulls(boxes, 0) | room.pulls(boxes, 1) | room.pulls(boxes, 2) | room.pulls(boxes, 3));
        slot
    }

    /// The slot of each rank, and the costs in each slot. A lost cell has those of the last, empty layer.
    #[inline(always)]
    pub fn finish(mut self) -> (Vec<u32>, Vec<Planes>) {
        self.born[0] = self.layer;
        let mut costs = Vec::with_capacity(self.born.len());
        for (slot, &born) in self.born.iter().enumerate() {
            let mut planes = [0; PLANES];
            for (bit, (cells, plane)) in planes.iter_mut().zip(&self.planes).enumerate() {
                let at_birth = CellSet::from((born ^ born >> 1) >> bit & 1).wrapping_neg();
                *cells = at_birth ^ plane.get(slot / BLOCK).map_or(0, |block| block[slot % BLOCK]);
            }
            costs.push(Planes(planes));
        }
        (self.slots, costs)
    }
}

/// The start of a list that only grows, to be written over.
#[inline(always)]
fn room_for<T: Copy + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    list.resize(length.max(list.len()), T::default());
    &mut list[..length]
}

impl Planes {
    #[inline]
    pub fn cost(&self, cell: u32) -> u8 {
        let gray = self.0.iter().rev().fold(0, |code, plane| code << 1 | (plane >> cell & 1) as u8);
        [1, 2, 4].into_iter().fold(gray, |number, shift| number ^ number >> shift)
    }
}
