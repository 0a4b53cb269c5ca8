//! The fewest pushes in a room, by A*. A push is queued with its exact f, and played when its turn comes.

use foldhash::HashMap;

use super::distances::{Distances, MAX_BOXES, Slot, matching};
use crate::Limit;
use crate::board::{CellSet, Room, each_cell};
use crate::budget::Budget;
use crate::memory::Stash;

/// Longer solutions are left to the general search.
const MAX_PUSHES: usize = 127;

/// So are levels that take more positions than this.
const MAX_NODES: usize = 1 << 14;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    boxes: CellSet,
    slots: [Slot; MAX_BOXES],
    pushes: u16,
    /// The step that led here.
    step: u32,
}

#[derive(Clone, Copy)]
struct Step {
    parent: u16,
    /// Which box, and its slot after the push.
    index: u8,
    slot: Slot,
    /// The step before it in its queue.
    next: u32,
}

impl Step {
    /// Where the box was, and the direction.
    fn push(self, room: &Room) -> (usize, usize) {
        let side = usize::from(self.slot % 4);
        (room.next(usize::from(self.slot / 4), side), side ^ 2)
    }
}

/// The moves of a solution, if there is one within the search's own limits.
pub(super) fn search(
    room: &Room,
    (boxes, start): (CellSet, usize),
    budget: &Budget<'_>,
) -> Result<Option<Vec<usize>>, Limit> {
    let distances = Distances::new(room);
    let (mut nodes, mut steps) = (Stash::<Node>::default(), Stash::<Step>::default());
    let mut visited = HashMap::with_capacity_and_hasher(400, Default::default());
    let (mut queues, mut least) = ([NONE; MAX_PUSHES + 1], 0);
    let mut node = Node { boxes, slots: first_slots(room, boxes, start), pushes: 0, step: NONE };
    let mut region = room.flood(1 << start, !boxes);
    visited.insert(boxes, region);
    while node.boxes != room.goals {
        budget.node()?;
        let Ok(parent) = u16::try_from(nodes.push(node, budget)?) else { return Ok(None) };
        let others = distances.others(node.slots);
        let movers = [0, 1, 2, 3]
            .map(|side| room.step(distances.live & !node.boxes, side) & room.step(region, side ^ 2));
        // Bit 4 * index + side is set if that box can be pushed from that side.
        let legal = (0..4 * distances.boxes)
            .fold(0, |legal, bit| legal | (movers[bit % 4] >> (node.slots[bit / 4] / 4) & 1) << bit);
        for (index, side) in each_cell(legal).map(|bit| (bit / 4 % MAX_BOXES, bit % 4)) {
            let slot = (4 * room.next(usize::from(node.slots[index] / 4), side ^ 2) + side) as Slot;
            let f = node.pushes + 1 + matching(distances.row(slot), others[index]);
            if let Some(next) = queues.get_mut(usize::from(f)) {
                *next = steps.push(Step { parent, index: index as u8, slot, next: *next }, budget)?;
            }
        }
        loop {
            while queues.get(least) == Some(&NONE) {
                least += 1;
            }
            let Some(&id) = queues.get(least).filter(|_| nodes.len() < MAX_NODES) else { return Ok(None) };
            let step = steps[id as usize];
            let (parent, player) = (nodes[usize::from(step.parent)], 1 << step.push(room).0);
            queues[least] = step.next;
            node = Node {
                boxes: parent.boxes ^ (player | 1 << (step.slot / 4)),
                pushes: parent.pushes + 1,
                step: id,
                ..parent
            };
            let seen = visited.entry(node.boxes).or_insert(0);
            if *seen & player == 0 {
                let is_lost = room.frozen(node.boxes, distances.live) & !room.goals != 0;
                region = if is_lost { !0 } else { room.flood(player, !node.boxes) };
                *seen |= region;
                node.slots[usize::from(step.index) % MAX_BOXES] = step.slot;
                if !is_lost {
                    break;
                }
            }
        }
    }
    let before = |step: &&Step| steps.get(nodes[usize::from(step.parent)].step as usize);
    let line = Vec::from_iter(std::iter::successors(steps.get(node.step as usize), before));
    Ok(Some(with_walks(room, (boxes, 1 << start), line.iter().rev().map(|step| step.push(room)))))
}

fn first_slots(room: &Room, boxes: CellSet, player: usize) -> [Slot; MAX_BOXES] {
    let slot = |cell: usize| {
        let region = room.flood(1 << player, !(1 << cell));
        (4 * cell + (0..4).find(|&side| room.step(1 << cell, side) & region != 0).unwrap_or(0)) as Slot
    };
    let mut slots = [0; MAX_BOXES];
    slots.iter_mut().zip(each_cell(boxes)).for_each(|(own, cell)| *own = slot(cell));
    slots
}

/// The pushes, each after a shortest walk.
fn with_walks(
    room: &Room,
    (mut boxes, mut player): (CellSet, CellSet),
    line: impl Iterator<Item = (usize, usize)>,
) -> Vec<usize> {
    let (mut moves, mut rings) = (Vec::with_capacity(128), [0; 64]);
    for (from, direction) in line {
        let (mut near, mut length) = (room.step(1 << from, direction ^ 2), 0);
        while near & player == 0 {
            (rings[length], length) = (near, length + 1);
            near |= room.beside(near) & !boxes;
        }
        for &nearer in rings[..length].iter().rev() {
            let way = room.way(player, nearer);
            player = room.step(player, way);
            moves.push(way);
        }
        moves.push(direction);
        player = 1 << from;
        boxes ^= player | room.step(player, direction);
    }
    moves
}
