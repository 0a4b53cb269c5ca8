//! BFS over pushes, with a DFS to ask whether the player can get behind the box.
//!
//! Every push costs one, so a plain queue gives positions in order of pushes.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use super::{Found, Parents, Position, pushes_to, start};
use crate::budget::Budget;
use crate::{Cell, Direction, Level};

pub(super) fn search(level: &Level, budget: &Budget<'_>, mut visit: impl FnMut(Cell)) -> Found {
    let mut seen = Parents::from([(start(level), None)]);
    let mut queue = VecDeque::from([start(level)]);

    while let Some(position) = queue.pop_front() {
        visit(position.the_box);
        if position.the_box == level.goals()[0] {
            return Ok(Some(pushes_to(position, &seen)));
        }
        budget.node()?;
        budget.work(level.terrain().len())?;

        for push in Direction::ALL {
            // After a push the player stands where the box stood. That is the cell to mark as
            // seen: marking the player's cell from before the walk loses solutions.
            let pushed = Position { player: position.the_box, the_box: position.the_box.step(push) };
            let behind = position.the_box.step(push.opposite());
            if let Entry::Vacant(unseen) = seen.entry(pushed)
                && !level.is_wall(pushed.the_box)
                && can_walk(level, position, behind)
            {
                unseen.insert(Some(position));
                queue.push_back(pushed);
            }
        }
    }
    Ok(None)
}

/// A DFS from the player's cell, to which the box is a wall.
fn can_walk(level: &Level, position: Position, to: Cell) -> bool {
    let mut visited = vec![false; level.terrain().len()];
    let mut stack = vec![position.player];
    while let Some(cell) = stack.pop() {
        if level.is_wall(cell) || cell == position.the_box || visited[level.index(cell)] {
            continue;
        }
        if cell == to {
            return true;
        }
        visited[level.index(cell)] = true;
        stack.extend(Direction::ALL.map(|direction| cell.step(direction)));
    }
    false
}
