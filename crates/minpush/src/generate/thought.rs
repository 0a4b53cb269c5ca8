//! How much thought a best solution shows. Long walks and long straight pushes count for nothing.

use crate::{Cell, Direction};

/// Leaving a box and coming back to it means that the boxes are in each other's way.
const RETURN: u32 = 4;
/// A push that takes a box away from where it ends up must later be undone.
const PUSH_AWAY: u32 = 3;
/// A box line is a run of pushes of one box in one direction.
const LINE: u32 = 1;

pub(super) fn score(mut player: Cell, starts: &[Cell], steps: impl IntoIterator<Item = Direction>) -> u32 {
    let (mut boxes, mut moved) = (starts.to_vec(), vec![false; starts.len()]);
    let (mut pushes, mut lines, mut returns, mut last) = (0, 0, 0, None);
    for step in steps {
        player = player.step(step);
        let Some(pushed) = boxes.iter().position(|&cell| cell == player) else { continue };
        boxes[pushed] = player.step(step);
        pushes += 1;
        lines += u32::from(last != Some((pushed, step)));
        returns += u32::from(moved[pushed] && last.is_some_and(|(other, _)| other != pushed));
        (moved[pushed], last) = (true, Some((pushed, step)));
    }
    let direct: u32 = starts.iter().zip(&boxes).map(|(start, &end)| start.distance(end)).sum();
    RETURN * returns + PUSH_AWAY * (pushes - direct) / 2 + LINE * lines
}
