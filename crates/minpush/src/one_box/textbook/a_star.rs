//! A* over positions: a walk costs nothing and a push costs one.
//!
//! The estimate is the pushes so far plus the box's Manhattan distance to the target. A push
//! changes that distance by one, so the estimate never falls along a path, and a position is
//! first taken from the queue by a cheapest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Found, Parents, Position, pushes_to, start};
use crate::budget::Budget;
use crate::{Cell, Direction, Level};

pub(super) fn search(level: &Level, budget: &Budget<'_>, mut visit: impl FnMut(Cell)) -> Found {
    let target = level.goals()[0];
    let mut visited = Parents::new();
    let mut queue = BinaryHeap::from([(Reverse(0), 0, start(level), None)]);

    while let Some((_, pushes, position, parent)) = queue.pop() {
        if visited.contains_key(&position) {
            continue;
        }
        visited.insert(position, parent);
        visit(position.the_box);
        if position.the_box == target {
            return Ok(Some(pushes_to(position, &visited)));
        }
        budget.node()?;

        for direction in Direction::ALL {
            let player = position.player.step(direction);
            let (the_box, pushes) = if player == position.the_box {
                (player.step(direction), pushes + 1)
            } else {
                (position.the_box, pushes)
            };
            if !level.is_wall(player) && !level.is_wall(the_box) {
                let estimate = pushes + the_box.distance(target);
                queue.push((Reverse(estimate), pushes, Position { player, the_box }, Some(position)));
            }
        }
    }
    Ok(None)
}
