//! Lists the steps from a position, and scores the position that each leads to.

use super::plan::Plan;
use super::score::{Score, small};
use super::style::Style;
use crate::board::Hotspots;
use crate::board::{Bits, Board, MacroMove, Reach, Stop, Way, each_direction, movers};
use crate::budget::Maybe;
use crate::search::bound::Matching;
use crate::search::context::Context;
use crate::search::problem::Problem;
use crate::search::prune::Pruner;
use crate::{Limit, Objective};

/// Past this many steps, the remaining boxes wait for a later position.
pub(super) const MAX_MOVES: usize = 1 << 13;

pub(super) struct Choice {
    pub step: MacroMove,
    pub pushes: u16,
    pub score: Score,
    /// Whether it lets the player reach a push that was out of reach.
    pub opens: bool,
}

pub(super) struct Survey<'a, const N: usize> {
    context: Context<'a, N>,
    board: &'a Board<N>,
    pruner: Pruner<'a, N>,
    style: Style,
    pub plan: Plan<N>,
    hotspots: &'a Hotspots<N>,
    pub reach: Reach<'a, N>,
    scratch: Vec<u16>,
    /// The last position's own score, and its steps that are not plainly lost.
    pub score: Score,
    pub choices: Vec<Choice>,
}

impl<'a, const N: usize> Survey<'a, N> {
    pub fn new(
        context: Context<'a, N>,
        problem: &'a Problem<N>,
        plan: Plan<N>,
        style: Style,
    ) -> Result<Self, Limit> {
        Ok(Self {
            context,
            board: &problem.board,
            pruner: context.pruner(problem.board.way, Objective::Any)?,
            style,
            plan,
            hotspots: problem.hotspots(context.budget)?,
            reach: Reach::new(&problem.board),
            scratch: Vec::new(),
            score: Score::default(),
            choices: Vec::new(),
        })
    }

    /// Surveys the position that `bound` last measured. It stops at the first step for
    /// which `ends` has an answer.
    pub fn take<End>(
        &mut self,
        (boxes, region): (Bits<N>, Bits<N>),
        bound: &Matching<'_, N>,
        ends: impl Fn(Bits<N>, &Stop<N>) -> Option<End>,
    ) -> Maybe<End> {
        let (board, plan, Context { budget, .. }) = (self.board, &self.plan, self.context);
        let (parts, count) = (board.count_parts(board.floor - boxes) as i32, boxes.len() as usize);
        let movable = movers(self.pruner.pushes(boxes, region));
        let unhindered = board.pushes(boxes, board.floor - boxes);
        let out_of_reach = movers(each_direction(|way| board.stands(unhindered[way as usize], way))) - region;
        let conflicts = boxes.into_iter().map(|cell| self.hotspots.conflicts(cell, boxes)).sum::<u32>() / 2;
        let placed = plan.packing(boxes).placed;
        self.choices.clear();
        budget.charge(6 * Board::<N>::FLOOD);
        for from in (movable - placed).into_iter().chain(movable & placed) {
            if self.choices.len() > MAX_MOVES {
                break;
            }
            let others = boxes.without(from);
            let (crowded, conflicts) =
                (board.beside(others), conflicts - self.hotspots.conflicts(from, others));
            // Every stop that cuts nothing off reaches the same sides of the other boxes.
            let mut other_sides = None;
            let stops = self.reach.explore(boxes, region, from, budget)?;
            budget.charge(stops.len() * (4 + N / 2 + count / 16) + 4 * N + plan.len() / 3);
            let packing = plan.packing(others);
            let waiting = others - packing.placed;
            let stranded = plan.stranded(waiting, waiting.len() + 1, &mut self.scratch);
            for stop in stops {
                let (step, next, parts) = (stop.step, stop.step.play(boxes), parts + i32::from(stop.parts));
                let mut distance = bound.last();
                if stop.pushes > 0 {
                    if let Some(end) = ends(next.boxes, stop) {
                        return Ok(Some(end));
                    }
                    let is_lost = board.way == Way::Push
                        && (crowded.has(step.to) || parts > 1)
                        && self.pruner.is_deadlock(&next, step.to);
                    let Some(after) = bound.after_macro(step).filter(|_| !is_lost) else { continue };
                    distance = after;
                }
                let (progress, stranded) = if packing.wanted.has(step.to) {
                    budget.charge(plan.len() / 4 + count / 4);
                    let packing = plan.packing(next.boxes);
                    let waiting = next.boxes - packing.placed;
                    (packing.progress, plan.stranded(waiting, waiting.len(), &mut self.scratch).others)
                } else {
                    (packing.progress, plan.stranded_with(stranded, step.to))
                };
                let all_sides = || {
                    each_direction(|way| (board.shift(stop.region, way) & next.boxes).len() as i32)
                        .iter()
                        .sum::<i32>()
                };
                let near = each_direction(|way| board.step(step.to, way));
                let own_sides: i32 = near
                    .iter()
                    .map(|&cell| i32::from(stop.region.has(cell)) - i32::from(others.has(cell)))
                    .sum();
                let sides = if stop.whole {
                    *other_sides.get_or_insert_with(|| all_sides() - own_sides) + own_sides
                } else {
                    all_sides()
                };
                let (style, distance) = (self.style, distance.try_into().unwrap_or(u16::MAX));
                let score = Score {
                    stranded: if style.minds_stranded { small(stranded) } else { 0 },
                    unpacked: if style.by_distance {
                        distance
                    } else {
                        u16::MAX.saturating_sub(progress as u16)
                    },
                    parts: small(parts),
                    links: small(stop.links),
                    hotspots: if style.minds_hotspots {
                        small(conflicts + self.hotspots.conflicts(step.to, others))
                    } else {
                        0
                    },
                    immobility: u16::MAX - sides as u16,
                    distance,
                };
                if stop.pushes == 0 {
                    self.score = score;
                } else {
                    self.choices.push(Choice {
                        step,
                        pushes: stop.pushes as u16,
                        score,
                        opens: stop.region.meets(out_of_reach),
                    });
                }
            }
        }
        Ok(None)
    }
}
