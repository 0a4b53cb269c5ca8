//! Levels for small rooms. A backward search from random goals proves the cost of every position
//! at once, and the start is the one that needs most thought among a sample of those in range.

use super::attempt::Candidate;
use super::dice::Dice;
use super::room::Room;
use super::{Generated, Request, thought};
use crate::budget::{Budget, Limits};
use crate::memory::MemoryPool;
use crate::table::{Backward, DistanceTable, Position};
use crate::{Cell, Game};

const MAX_POSITIONS: u64 = 2_000_000;
const MAX_BYTES: u64 = 64 << 20;
const SAMPLE: usize = 96;

/// A room is given up after this many changes without a gain, or this much work.
const MAX_STALL: u32 = 200;
const MAX_WORK: u64 = 40_000_000;

/// What the search of one room gave.
pub(super) enum Found {
    Level(Candidate),
    Shallow(Draft),
    /// The goals do not fit, or the search outgrew its limits.
    Nothing,
}

/// A room and its goals, where no start is in range.
pub(super) struct Draft {
    room: Room,
    goals: Vec<Cell>,
    /// The highest cost of a start.
    pub depth: u32,
}

/// Whether a backward search is likely to get deep enough within its limits. The more boxes, the
/// smaller the share of their placements that can be solved.
pub(super) fn suits(request: &Request, room: &Room) -> bool {
    let (floor, boxes) = (room.floor().len() as u64, u64::from(request.boxes));
    let live = (floor * 7 / 10).max(boxes);
    let placements = (0..boxes.min(live - boxes))
        .try_fold(1u64, |count, placed| Some(count.checked_mul(live - placed)? / (placed + 1)));
    placements.is_some_and(|count| count.saturating_mul(floor) <= (boxes.max(3) - 2).pow(2) * MAX_POSITIONS)
}

pub(super) fn propose(request: &Request, room: &Room, dice: &mut Dice, work: &mut u64) -> Found {
    place_goals(request, room, dice)
        .map_or(Found::Nothing, |goals| search(request, room.clone(), goals, dice, work))
}

/// Changes a draft a cell at a time, for as long as its costs keep rising, until they are in range.
pub(super) fn deepen(
    request: &Request,
    mut draft: Draft,
    dice: &mut Dice,
    work: &mut u64,
) -> Option<Candidate> {
    let (mut stall, limit) = (0, *work + MAX_WORK);
    while stall < MAX_STALL && *work < limit && !request.is_cancelled() {
        stall += 1;
        let Some((room, goals)) = change(&draft.room, &draft.goals, dice) else { continue };
        match search(request, room, goals, dice, work) {
            Found::Level(candidate) => return Some(candidate),
            Found::Shallow(changed) if changed.depth >= draft.depth => {
                if changed.depth > draft.depth {
                    stall = 0;
                }
                draft = changed;
            }
            Found::Shallow(_) | Found::Nothing => {}
        }
    }
    None
}

/// Moves a goal, or turns one cell from wall to floor or back.
fn change(room: &Room, goals: &[Cell], dice: &mut Dice) -> Option<(Room, Vec<Cell>)> {
    let mut goals = goals.to_vec();
    if dice.below(4) > 0 {
        return Some((room.with_one_cell_turned(&goals, dice)?, goals));
    }
    let cell = dice.pick(&room.landings()).filter(|cell| !goals.contains(cell))?;
    let moved = dice.below(goals.len());
    goals[moved] = cell;
    Some((room.clone(), goals))
}

fn search(request: &Request, room: Room, goals: Vec<Cell>, dice: &mut Dice, work: &mut u64) -> Found {
    let Some(player) = room.floor().iter().copied().find(|cell| !goals.contains(cell)) else {
        return Found::Nothing;
    };
    let (nodes, memory) = (Some(MAX_POSITIONS), Some(MemoryPool::new(MAX_BYTES)));
    let limits = Limits { nodes, memory, cancel: request.cancel.clone(), ..Limits::default() };
    let budget = Budget::new(&limits);
    let Ok(mut search) = Backward::new(&room.level(player, &goals, &goals, &[]), request.unit, &budget)
    else {
        return Found::Nothing;
    };
    let target = dice.within(request.cost.clone());
    let (mut depth, mut starts, mut going) = (0, Vec::new(), Ok(true));
    while search.cost() < target {
        going = search.advance();
        if going != Ok(true) {
            break;
        }
        let in_range = request.cost.contains(&search.cost());
        let found = sample(&search, &goals, if in_range { SAMPLE } else { 1 }, dice);
        if !found.is_empty() {
            depth = search.cost();
            starts = if in_range { found } else { Vec::new() };
        }
    }
    *work += budget.nodes() + 40 * room.floor().len() as u64;
    match best_start(search.table(), &room, &goals, starts, work) {
        Some(candidate) => Found::Level(candidate),
        None if going.is_ok() => Found::Shallow(Draft { room, goals, depth }),
        None => Found::Nothing,
    }
}

fn best_start(
    table: &DistanceTable,
    room: &Room,
    goals: &[Cell],
    starts: Vec<Position>,
    work: &mut u64,
) -> Option<Candidate> {
    let rated = starts.into_iter().map(|position| {
        let ((player, boxes), steps) = (table.pieces(position), table.trace(position));
        let boxes = Vec::from_iter(boxes);
        *work += 4 * steps.len() as u64;
        (thought::score(player, &boxes, steps.iter().copied()), player, boxes, steps)
    });
    let (thought, player, boxes, steps) = rated.max_by_key(|(thought, ..)| *thought)?;
    let level = room.level(player, &boxes, goals, &[]);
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

/// Up to `count` positions of the newest layer in which no goal is covered.
fn sample(search: &Backward<'_>, goals: &[Cell], count: usize, dice: &mut Dice) -> Vec<Position> {
    let layer = search.layer();
    let fits = |&position: &Position| {
        let (player, mut boxes) = search.table().pieces(position);
        !goals.contains(&player) && !boxes.any(|cell| goals.contains(&cell))
    };
    if layer.len() <= SAMPLE {
        return layer.iter().copied().filter(fits).take(count).collect();
    }
    (0..layer.len().min(8 * SAMPLE)).filter_map(|_| dice.pick(layer)).filter(fits).take(count).collect()
}
