//! Which push to search next, and which boxes are to blame if all fail.
//!
//! The blamed boxes are closed when each push that they would have alone costs more than the slack. A
//! push that other boxes block, or that fails only because of other boxes, makes those blamed too. It is
//! the closure of a stubborn set (Valmari 1989), so pushes that commute with the blamed ones are never tried.

use super::arena::Arena;
use super::frame::Frame;
use crate::Limit;
use crate::board::{Bits, Board, Push, Pushes, each_push};
use crate::search::bound::{Group, Sum};
use crate::search::prune::pi_corral::{self, Corral};

pub(super) enum Next {
    Search(usize),
    Closed,
}

/// Blames a PI-corral's boxes, or else the box with the most promising push.
pub(super) fn begin<const N: usize>(arena: &mut Arena<'_, N>, frame: &mut Frame<N>) -> Result<(), Limit> {
    let (board, boxes) = (arena.board, frame.position.boxes);
    arena.budget.charge(10 + 2 * Board::<N>::FLOOD);
    frame.corral = pi_corral::of_group(board, boxes, frame.region);
    if let Some(corral) = &frame.corral {
        frame.blamed = arena.group(corral.cells & boxes);
        return Ok(());
    }
    let mut best = None;
    for push in each_push(&board.pushes(boxes, frame.region)) {
        if arena.relaxation.costs.of(push) <= frame.slack {
            let child = arena.child(frame, push)?;
            let child = &frame.children[child];
            let cost = child.bound(&frame.held, frame.group, frame.slack).cost;
            let rank = (cost, Some(child.index) != frame.last, !child.cost, arena.shuffle());
            if cost <= frame.slack && best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, child.index));
            }
        }
    }
    frame.blamed = best.map_or_else(|| unfinished(arena, frame), |(_, index)| 1 << index);
    Ok(())
}

/// A box that is off its goal, or else all.
fn unfinished<const N: usize>(arena: &Arena<'_, N>, frame: &Frame<N>) -> Group {
    (frame.position.boxes - arena.board.goals).first().map_or(frame.group, |cell| 1 << arena.number(cell))
}

/// The pushes that must fail for a lemma about these boxes, and the PI-corral that they are of.
#[inline]
pub(super) fn needed_pushes<const N: usize>(
    arena: &Arena<'_, N>,
    frame: &Frame<N>,
    boxes: Bits<N>,
    region: Bits<N>,
) -> (Pushes<N>, Option<Corral<N>>) {
    arena.budget.charge(4 + 2 * Board::<N>::FLOOD);
    // A PI-corral stays one when boxes outside it go.
    let own = frame.corral.filter(|corral| (corral.cells & frame.position.boxes).within(boxes));
    let corral = own.or_else(|| pi_corral::of_group(arena.board, boxes, region));
    (corral.map_or_else(|| arena.board.pushes(boxes, region), |corral| corral.pushes), corral)
}

pub(super) fn next<const N: usize>(arena: &mut Arena<'_, N>, frame: &mut Frame<N>) -> Result<Next, Limit> {
    loop {
        let boxes = arena.boxes(frame.blamed);
        let region = arena.region_among(boxes, frame);
        let (mut open, mut blocked, mut helpers) = (None, None, 0);
        for push in each_push(&needed_pushes(arena, frame, boxes, region).0) {
            if arena.relaxation.costs.of(push) > frame.slack {
                continue;
            }
            let index = arena.child(frame, push)?;
            let child = &mut frame.children[index];
            arena.budget.charge(3);
            let mut sum = child.bound(&frame.held, frame.blamed, frame.slack);
            if sum.cost <= frame.slack {
                let blocker = blocker(arena, frame, push);
                if blocker.is_some() || !frame.region.has(arena.board.before(push)) {
                    blocked = if blocker.is_some() {
                        Some((push, blocker))
                    } else {
                        blocked.or(Some((push, None)))
                    };
                    continue;
                }
                sum = frame.children[index].bound(&frame.held, frame.group, frame.slack);
            }
            let child = &mut frame.children[index];
            if sum.cost > frame.slack {
                child.known = Sum { cost: sum.cost - child.cost, ..sum };
                helpers |= sum.group & !frame.blamed;
            } else {
                let rank = (sum.cost, Some(child.index) != frame.last, arena.shuffle());
                open = open.filter(|&(least, _)| least <= rank).or(Some((rank, index)));
            }
        }
        frame.blamed |= match (open, blocked) {
            (Some((_, index)), _) => {
                // Searches since the child was made may have learned more.
                arena.look_up(&mut frame.children[index], frame.position.boxes)?;
                return Ok(Next::Search(index));
            }
            _ if helpers != 0 => helpers,
            (_, Some((push, blocker))) => blocker.unwrap_or_else(|| fence(arena, frame, boxes, push)),
            _ if arena.ending(boxes, region, frame.position.player) <= frame.slack => {
                unfinished(arena, frame)
            }
            _ => return Ok(Next::Closed),
        };
    }
}

/// A box on a cell that the push needs.
#[inline]
fn blocker<const N: usize>(arena: &Arena<'_, N>, frame: &Frame<N>, push: Push) -> Option<Group> {
    let cells = [arena.board.to(push), arena.board.before(push), arena.board.after(push)];
    cells
        .into_iter()
        .find(|&cell| cell != push.from && frame.position.boxes.has(cell))
        .map(|cell| 1 << arena.number(cell))
}

/// The boxes that, with those `blamed`, keep the player from a push.
fn fence<const N: usize>(arena: &Arena<'_, N>, frame: &Frame<N>, blamed: Bits<N>, push: Push) -> Group {
    let board = arena.board;
    let near = board.beside(frame.region) & frame.position.boxes;
    let beyond = Bits::one(board.before(push)).flood(board.floor - blamed - near, board.stride);
    arena.budget.charge(2 * Board::<N>::FLOOD);
    arena.group(board.beside(beyond) & near)
}
