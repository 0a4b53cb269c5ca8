//! Which push to search next, and which boxes are to blame if all fail.
//!
//! The blamed boxes are closed when each push that they would have alone costs more than the slack. A
//! push that other boxes block, or that fails only because of other boxes, makes those blamed too. It is
//! the closure of a stubborn set (Valmari 1989), so pushes that commute with the blamed ones are never tried.

use super::arena::Arena;
use super::frame::Frame;
use crate::Limit;
use crate::board::{Bits, Board, Push, Pushes, each_push};
use crate::budget::Maybe;
use crate::search::bound::{Group, Sum};
use crate::search::prune::pi_corral::{self, Corral};

pub(super) enum Next {
    Search(usize),
    Closed,
    /// Lemmas that were there all along are enough.
    Refuted(Sum),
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
    let (pushes, last) = (board.pushes(boxes, frame.region), frame.last.map(|last| arena.cells[last]));
    let pushes = |of_last: bool| each_push(&pushes).filter(move |push| (Some(push.from) == last) == of_last);
    // The box that was just pushed goes on if it can, which spares a look at the others.
    let best = match most_promising(arena, frame, pushes(true))? {
        None => most_promising(arena, frame, pushes(false))?,
        found => found,
    };
    frame.blamed = best.unwrap_or_else(|| unfinished(arena, frame));
    Ok(())
}

/// The box with the push that is known to cost least, if that is within the slack.
#[inline]
fn most_promising<const N: usize>(
    arena: &mut Arena<'_, N>,
    frame: &mut Frame<N>,
    pushes: impl Iterator<Item = Push>,
) -> Maybe<Group> {
    let mut best = None;
    for push in pushes {
        if arena.relaxation.costs.of(push) > frame.slack {
            continue;
        }
        let child = arena.child(frame, push)?;
        let child = &frame.children[child];
        let cost = child.bound(&frame.held, frame.group, frame.slack).cost;
        let rank = (cost, !child.cost, arena.shuffle());
        if cost <= frame.slack && best.is_none_or(|(least, _)| rank < least) {
            best = Some((rank, child.index));
        }
    }
    Ok(best.map(|(_, index)| 1 << index))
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
        frame.rest = frame.held.sum(frame.group & !frame.blamed, frame.slack);
        let Some(room) = frame.slack.checked_sub(frame.rest.cost) else {
            return Ok(Next::Refuted(frame.rest));
        };
        let boxes = arena.boxes(frame.blamed);
        let region = arena.region_among(boxes, frame);
        let (mut open, mut blocked, mut helpers) = (None, None, None);
        let needed = needed_pushes(arena, frame, boxes, region).0;
        frame.needed = needed;
        for push in each_push(&needed) {
            if arena.relaxation.costs.of(push) > room {
                continue;
            }
            let index = arena.child(frame, push)?;
            arena.budget.charge(3);
            if frame.children[index].bound(&frame.held, frame.blamed, room).cost > room {
                continue;
            }
            let blocker = blocker(arena, frame, push);
            if blocker.is_some() || !frame.region.has(arena.board.before(push)) {
                blocked = blocked.filter(|_| blocker.is_none()).or(Some((push, blocker)));
                continue;
            }
            let child = &mut frame.children[index];
            let sum = child.bound(&frame.held, frame.group, frame.slack);
            if sum.cost > frame.slack {
                child.known = Sum { cost: sum.cost - child.cost, ..sum };
                let new = link(frame, index, sum.group);
                helpers = helpers.filter(|old: &Group| old.count_ones() <= new.count_ones()).or(Some(new));
            } else {
                let rank = (sum.cost, Some(child.index) != frame.last, arena.shuffle());
                open = open.filter(|&(least, _)| least <= rank).or(Some((rank, index)));
            }
        }
        frame.blamed |= match (open, helpers, blocked) {
            (Some((_, index)), ..) => {
                // Searches since the child was made may have learned more.
                arena.look_up(&mut frame.children[index], frame.position.boxes)?;
                return Ok(Next::Search(index));
            }
            (_, Some(helpers), _) => helpers,
            (.., Some((push, blocker))) => blocker.unwrap_or_else(|| fence(arena, frame, boxes, push)),
            _ if arena.ending(boxes, region, frame.position.player) <= room => unfinished(arena, frame),
            _ => return Ok(Next::Closed),
        };
    }
}

/// Of a group that refutes a child, the boxes that share a lemma with blamed ones.
#[inline]
fn link<const N: usize>(frame: &Frame<N>, child: usize, group: Group) -> Group {
    let straddles =
        |part: &Group| part & !group == 0 && part & frame.blamed != 0 && part & !frame.blamed != 0;
    let lemmas = frame.children[child].own.iter().chain(frame.held.iter());
    lemmas.map(|lemma| lemma.group).find(straddles).unwrap_or(group) & !frame.blamed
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
