//! The plain exhaustive searches that everything else is held against. They prune nothing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use foldhash::{HashMap, HashSet};

use crate::board::{Bits, Board, Position, Way};
use crate::search::Cost;
use crate::{Cell, Direction, Game, Level, Metric, Objective};

/// The least cost of a solution, by Dijkstra over single moves.
pub fn least_cost(level: &Level, objective: Objective) -> Cost {
    least_cost_with(level, objective, 0)
}

/// The same, among solutions with no push or one at the least.
pub fn least_cost_with(level: &Level, objective: Objective, least_pushes: u32) -> Cost {
    let bit = |cell: Cell| 1u128 << level.index(cell);
    let set = |cells: &[Cell]| cells.iter().map(|&cell| bit(cell)).sum::<u128>();
    let mut queue =
        BinaryHeap::from([Reverse((Cost::default(), (0, 0), set(level.boxes()), level.player()))]);
    let mut seen = HashSet::default();
    while let Some(Reverse((cost, (pushes, moves), boxes, player))) = queue.pop() {
        if boxes & !set(level.goals()) == 0 && pushes >= least_pushes {
            return cost;
        }
        if !seen.insert((boxes, player, pushes < least_pushes)) {
            continue;
        }
        for direction in Direction::ALL {
            let (next, beyond) = (player.step(direction), player.step(direction).step(direction));
            let mut go = |pushes, boxes| {
                if !seen.contains(&(boxes, next, pushes < least_pushes)) {
                    queue.push(Reverse((
                        Cost::of(objective, pushes, moves + 1),
                        (pushes, moves + 1),
                        boxes,
                        next,
                    )))
                }
            };
            if level.is_wall(next) {
            } else if boxes & bit(next) == 0 {
                go(pushes, boxes);
            } else if !level.is_wall(beyond) && boxes & bit(beyond) == 0 {
                go(pushes + 1, boxes ^ bit(next) ^ bit(beyond));
            }
        }
    }
    Cost::INFINITE
}

/// The least metrics of a solution in this order, by Dijkstra over whole games.
pub fn least_metrics(level: &Level, order: [Metric; 5]) -> Option<[u64; 5]> {
    let (mut games, mut seen) = (vec![(Game::new(level), None)], HashSet::default());
    let mut queue = BinaryHeap::from([Reverse(([0; 5], 0))]);
    while let Some(Reverse((rank, index))) = queue.pop() {
        let (game, moved) = games[index].clone();
        let last_push = game.played().lurd().bytes().last().filter(u8::is_ascii_uppercase);
        if game.is_solved() {
            return Some(rank);
        } else if !seen.insert((game.position(), moved, last_push.is_some())) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = game.clone();
            if let Ok(is_push) = next.step(direction) {
                let moved = if is_push { Some((next.position().player(), direction)) } else { moved };
                let metrics = next.played().metrics();
                queue.push(Reverse((order.map(|metric| metrics.get(metric)), games.len())));
                games.push((next, moved));
            }
        }
    }
    None
}

/// The fewest pushes and the fewest moves from every position that can be solved, in the board's own
/// direction, by search from the end.
pub fn costs_to_go<const N: usize>(board: &Board<N>) -> HashMap<Position<N>, [u32; 2]> {
    let mut costs = HashMap::default();
    for (count, walk_cost) in [(0, 0), (1, 1)] {
        let players =
            if board.way == Way::Push { board.floor - board.goals } else { Bits::one(board.player) };
        let mut queue = VecDeque::from_iter(
            players.into_iter().map(|player| (0, Position { boxes: board.goals, player })),
        );
        let mut seen = HashSet::default();
        while let Some((cost, position @ Position { boxes, player: here })) = queue.pop_front() {
            if !seen.insert(position) {
                continue;
            }
            costs.entry(position).or_insert([0; 2])[count] = cost;
            let free = board.floor - boxes;
            for direction in Direction::ALL {
                let (player, behind) = (board.step(here, direction), board.step(here, direction.opposite()));
                if free.has(player) {
                    let walked = (cost + walk_cost, Position { player, boxes });
                    if walk_cost == 0 { queue.push_front(walked) } else { queue.push_back(walked) }
                }
                let moved = match board.way {
                    Way::Push => {
                        (free.has(player) && boxes.has(behind)).then(|| boxes.without(behind).with(here))
                    }
                    Way::Pull => (boxes.has(player) && free.has(board.step(player, direction)))
                        .then(|| boxes.without(player).with(board.step(player, direction))),
                };
                queue.extend(moved.map(|boxes| (cost + 1, Position { boxes, player })));
            }
        }
    }
    costs
}
