//! Levels for small rooms. A backward search from random goals proves the cost of every position
//! at once, and the start is the one that needs most thought among a sample of those in range.

use super::dice::Dice;
use super::room::Room;
use super::{Candidate, Generated, Request, thought};
use crate::budget::{Budget, Limits};
use crate::memory::MemoryPool;
use crate::table::{Backward, DistanceTable, Position};
use crate::{Cell, Game};

const MAX_POSITIONS: u64 = 2_000_000;
const MAX_BYTES: u64 = 64 << 20;
const SAMPLE: usize = 96;

/// Whether a backward search is likely to get deep enough within its limits.
pub(super) fn suits(request: &Request, room: &Room) -> bool {
    let floor = room.floor().len() as u64;
    let live = (floor * 7 / 10).max(request.boxes.into());
    let fewer = u64::from(request.boxes).min(live - u64::from(request.boxes));
    let placements =
        (0..fewer).try_fold(1u64, |count, placed| Some(count.checked_mul(live - placed)? / (placed + 1)));
    placements.is_some_and(|count| {
        count.saturating_mul(floor) <= if request.boxes == 1 { 1 } else { 20 } * MAX_POSITIONS
    })
}

pub(super) fn propose(request: &Request, room: &Room, dice: &mut Dice, work: &mut u64) -> Option<Candidate> {
    let goals = place_goals(request, room, dice)?;
    let player = room.floor().iter().copied().find(|cell| !goals.contains(cell))?;
    let (nodes, memory) = (Some(MAX_POSITIONS), Some(MemoryPool::new(MAX_BYTES)));
    let limits = Limits { nodes, memory, cancel: request.cancel.clone(), ..Limits::default() };
    let budget = Budget::new(&limits);
    let solved = room.level(player, &goals, &goals, &[]);
    let mut search = Backward::new(&solved, request.unit, &budget).ok()?;

    let target = dice.within(request.cost.clone());
    let mut deepest = Vec::new();
    while search.cost() < target && search.advance() == Ok(true) {
        if request.cost.contains(&search.cost()) {
            let found = sample(&search, &goals, dice);
            if !found.is_empty() {
                deepest = found;
            }
        }
    }
    *work += budget.nodes();

    let table = search.table();
    let rated = deepest.into_iter().map(|position| {
        let ((player, boxes), steps) = (table.pieces(position), table.trace(position));
        let boxes = Vec::from_iter(boxes);
        *work += 4 * steps.len() as u64;
        (thought::score(player, &boxes, steps.iter().copied()), player, boxes, steps)
    });
    let (thought, player, boxes, steps) = rated.max_by_key(|(thought, ..)| *thought)?;
    let level = room.level(player, &boxes, &goals, &[]);
    let solution = Game::replay(&level, &steps)?;
    Some(Candidate { generated: Generated { level, solution }, thought })
}

/// Goals that lie close together must be filled in the right order, so they are favoured.
fn place_goals(request: &Request, room: &Room, dice: &mut Dice) -> Option<Vec<Cell>> {
    let (mut free, mut goals) = (room.landings(), Vec::<Cell>::new());
    let draws = dice.within(1..=4);
    for _ in 0..request.boxes {
        let drawn = Vec::from_iter((0..draws).filter_map(|_| dice.pick(&free)));
        let goal =
            drawn.into_iter().min_by_key(|&cell| goals.iter().map(|goal| goal.distance(cell)).min())?;
        free.retain(|&cell| cell != goal);
        goals.push(goal);
    }
    Some(goals)
}

/// Positions of the newest layer in which no goal is covered.
fn sample(search: &Backward<'_>, goals: &[Cell], dice: &mut Dice) -> Vec<Position> {
    let layer = search.layer();
    let fits = |&position: &Position| leaves_goals_bare(search.table(), position, goals);
    if layer.len() <= SAMPLE {
        return layer.iter().copied().filter(fits).collect();
    }
    (0..layer.len().min(8 * SAMPLE)).filter_map(|_| dice.pick(layer)).filter(fits).take(SAMPLE).collect()
}

fn leaves_goals_bare(table: &DistanceTable, position: Position, goals: &[Cell]) -> bool {
    let (player, mut boxes) = table.pieces(position);
    !goals.contains(&player) && !boxes.any(|cell| goals.contains(&cell))
}
