//! Levels for rooms too large to search backward. The boxes are pushed about, one at a time, and
//! the goals are where they end, so a solution exists. The solver proves the cost after each round.

use super::attempt::Candidate;
use super::dice::Dice;
use super::room::Room;
use super::{Generated, Request, thought};
use crate::table::Unit;
use crate::{Answer, Cell, Game, PushMap, Solver};

const ROUNDS: u32 = 24;
/// The work that one proof may take.
const MAX_WORK: u64 = 6_000_000;

#[derive(Clone)]
struct Scene {
    player: Cell,
    boxes: Vec<Cell>,
}

pub(super) fn propose(request: &Request, room: &Room, dice: &mut Dice, work: &mut u64) -> Option<Candidate> {
    let start = scatter(request, room, dice)?;
    let mut solver = Solver::new().objective(request.unit.objective());
    solver.limits.cancel = request.cancel.clone();
    let work_per_node = match request.boxes {
        1 if request.unit == Unit::Pushes => 1,
        boxes => 250 + room.floor().len() as u64 * u64::from(boxes) / 8,
    };
    (solver.limits.nodes, solver.only_counts) = (Some(MAX_WORK / work_per_node), true);
    let target = dice.within(request.cost.clone());
    let moves_per_push = if request.unit == Unit::Moves { 4 } else { 1 };
    let (mut scene, mut cost, mut overshoots) = (start.clone(), 0, 0);

    for _ in 0..ROUNDS {
        let pushes = (((target - cost) / moves_per_push) >> overshoots).max(1);
        let Some(next) = stir(room, &start, &scene, pushes, dice, work) else { break };
        let level = room.level(start.player, &start.boxes, &next.boxes, &[]);
        let outcome = solver.solve(&level).ok()?;
        *work += outcome.nodes * work_per_node;
        let Answer::Optimal { solution, lower_bound } = outcome.answer else { break };
        if lower_bound > u64::from(*request.cost.end()) {
            overshoots += 1;
        } else if lower_bound >= u64::from(cost) {
            (scene, cost) = (next, lower_bound as u32);
            if request.cost.contains(&cost) {
                let thought = thought::score(level.player(), level.boxes(), solution.directions());
                return Some(Candidate { generated: Generated { level, solution }, thought });
            }
        }
    }
    None
}

/// Boxes that do not touch, so that none is stuck from the start, and the player.
fn scatter(request: &Request, room: &Room, dice: &mut Dice) -> Option<Scene> {
    let (mut free, mut boxes) = (room.starts(), Vec::new());
    for _ in 0..request.boxes {
        let chosen = dice.pick(&free)?;
        free.retain(|cell| cell.distance(chosen) > 1);
        boxes.push(chosen);
    }
    let empty = Vec::from_iter(room.floor().iter().copied().filter(|cell| !boxes.contains(cell)));
    Some(Scene { player: dice.pick(&empty)?, boxes })
}

/// Makes about this many pushes, and leaves no box on a cell where a piece started.
fn stir(
    room: &Room,
    start: &Scene,
    scene: &Scene,
    pushes: u32,
    dice: &mut Dice,
    work: &mut u64,
) -> Option<Scene> {
    let (mut scene, mut left) = (scene.clone(), pushes);
    for _ in 0..4 * scene.boxes.len() + 4 {
        let unmoved =
            Vec::from_iter((0..scene.boxes.len()).filter(|&index| scene.boxes[index] == start.boxes[index]));
        if unmoved.is_empty() && left == 0 {
            break;
        }
        let chosen = dice.pick(&unmoved).unwrap_or_else(|| dice.below(scene.boxes.len()));
        let share = (left / unmoved.len().max(1) as u32).max(1);
        *work += 8 * room.floor().len() as u64;
        left = left.saturating_sub(push_box(room, start, &mut scene, chosen, share, dice).unwrap_or(0));
    }
    scene.boxes.iter().all(|cell| !start.boxes.contains(cell)).then_some(scene)
}

/// Takes one box up to `most` pushes away, by a winding route if it can, and returns the pushes.
fn push_box(
    room: &Room,
    start: &Scene,
    scene: &mut Scene,
    chosen: usize,
    most: u32,
    dice: &mut Dice,
) -> Option<u32> {
    let mut others = scene.boxes.clone();
    let from = others.swap_remove(chosen);
    let alone = |goal| room.level(scene.player, &[from], &[goal], &others);
    let map = PushMap::new(&alone(from)).ok()?;
    let reached = room.floor().iter().filter_map(|&cell| Some((cell, map.pushes(cell)?)));
    let options = Vec::from_iter(reached.filter(|&(cell, pushes)| {
        (1..=most).contains(&pushes) && cell != start.player && !start.boxes.contains(&cell)
    }));
    let drawn = (0..options.len().div_ceil(2)).filter_map(|_| dice.pick(&options));
    let (to, pushes) = drawn.max_by_key(|&(cell, pushes)| 2 * pushes - from.distance(cell))?;

    let errand = alone(to);
    let mut game = Game::new(&errand);
    for step in Solver::new().solve(&errand).ok()?.solution()?.directions() {
        game.step(step).ok()?;
    }
    (scene.player, scene.boxes[chosen]) = (game.position().player(), to);
    Some(pushes)
}
