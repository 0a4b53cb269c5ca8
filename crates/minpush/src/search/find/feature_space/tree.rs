//! One feature-space search, forward or backward.

use super::cells::{Cells, Waiting};
use super::plan::Plan;
use super::score::{ADVISORS, Features, Score};
use super::style::Style;
use super::survey::{Choice, Survey};
use crate::board::{Bits, Board, MacroMove, Position, Push, Stop};
use crate::search::context::Context;
use crate::search::heuristic::Matching;
use crate::search::problem::Problem;
use crate::search::prune::Pruner;
use crate::search::tables::{Id, PositionTable, ROOT};
use crate::{Limit, Objective};

/// The moves that an advisor may try before it finds one that is neither seen nor lost.
const ADVISOR_TRIES: usize = 6;

/// The same for a cell, in one turn.
const CELL_TRIES: usize = 64;

pub(super) struct Visit {
    parent: Id,
    step: MacroMove,
}

pub(super) enum Growth {
    Grew,
    /// This step from this node leads to the end, or to a node of the opposite tree.
    Arrived(Id, MacroMove, Option<Id>),
    Exhausted,
}

pub(super) struct Tree<'a, const N: usize> {
    context: Context<'a, N>,
    board: &'a Board<N>,
    pruner: Pruner<'a, N>,
    style: Style,
    survey: Survey<'a, N>,
    bound: Matching<'a, N>,
    pub table: PositionTable<'a, N, Visit>,
    /// Ranked by score, then by pushes.
    cells: Cells<Features, (Score, u16)>,
    /// The position with the best features.
    pub best: Option<(Features, Id)>,
    starts: Vec<Position<N>>,
    turns: u32,
}

impl<'a, const N: usize> Tree<'a, N> {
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
            survey: Survey::new(context, problem, plan, style)?,
            bound: Matching::new(&problem.board, &problem.distances),
            table: PositionTable::new(&problem.packing, context.budget)?,
            cells: Cells::new(style.delay),
            best: None,
            starts: problem.board.starts(),
            turns: 0,
        })
    }

    /// Plays the best waiting move of the next cell.
    pub fn grow(&mut self, opposite: Option<&PositionTable<'a, N, Visit>>) -> Result<Growth, Limit> {
        if let Some(start) = self.starts.pop() {
            let visit = Visit { parent: ROOT, step: MacroMove::default() };
            return Ok(self.visit(start, visit, None, opposite)?.unwrap_or(Growth::Grew));
        }
        let Some(home) = self.next_turn() else { return Ok(Growth::Exhausted) };
        for _ in 0..CELL_TRIES {
            let Some(Waiting { parent, step, weight, .. }) = self.cells.pop(self.context.budget)? else {
                break;
            };
            let visit = Visit { parent: parent.0, step };
            if let Some(growth) =
                self.visit(step.play(self.table.boxes(parent.0)), visit, Some((home, weight)), opposite)?
            {
                return Ok(growth);
            }
        }
        Ok(Growth::Grew)
    }

    fn next_turn(&mut self) -> Option<Features> {
        self.turns = self.turns.wrapping_add(1);
        if !self.turns.is_multiple_of(2) {
            self.cells.catch_up(self.context.budget)
        } else if self.style.focused {
            self.cells.favour(|best, other| !best.packs_better_than(other))
        } else {
            self.cells.next_turn()
        }
    }

    /// The position's bound, unless it was seen or is lost.
    fn vet(&mut self, position: &Position<N>, region: Bits<N>) -> Result<Option<u32>, Limit> {
        let (board, Context { budget, .. }) = (self.board, self.context);
        budget.work(20 + 2 * Board::<N>::FLOOD)?;
        if self.table.find(position.boxes, |player, _| region.has(player)).is_some() {
            return Ok(None);
        }
        let frozen = board.frozen(position.boxes);
        if !frozen.within(board.goals) {
            return Ok(None);
        }
        self.bound.of(position, frozen, budget)
    }

    /// Expands a position that came from a cell with a weight, or from nowhere.
    fn visit(
        &mut self,
        position: Position<N>,
        visit: Visit,
        origin: Option<(Features, u16)>,
        opposite: Option<&PositionTable<'a, N, Visit>>,
    ) -> Result<Option<Growth>, Limit> {
        let (board, Context { budget, .. }) = (self.board, self.context);
        let region = board.region(&position);
        let Some(left) = self.vet(&position, region)? else { return Ok(None) };
        if origin.is_some()
            && (self.pruner.is_deadlock(&position, visit.step.to)
                || self.pruner.finds_deadlock(&position, region, visit.step.to)?)
        {
            return Ok(None);
        }
        let id = self.table.insert(&position, visit, budget)?;
        budget.node()?;
        let ends = |boxes, stop: &Stop<N>| {
            let met = opposite.and_then(|table| table.find(boxes, |player, _| stop.region.has(player)));
            let arrives = met.is_some() || board.is_end(boxes, stop.region);
            arrives.then_some(Growth::Arrived(id, stop.step, met))
        };
        if let Some(arrival) = self.survey.take((position.boxes, region), (&self.bound, left), ends)? {
            return Ok(Some(arrival));
        }
        let advised = self.advise(position.boxes)?;
        let own = self.survey.score.features(self.style.by_links);
        self.best = self.best.into_iter().chain([(own, id)]).min();
        let (features, weight) = match origin {
            Some((home, weight)) if !own.packs_better_than(home) => {
                (if self.style.sticky { home.min(own) } else { own }, weight)
            }
            _ => (own, 0),
        };
        let (now, is_wary) = (self.survey.score, self.style.wary);
        let waiting = self.survey.choices.iter().map(|&Choice { score, step, pushes, .. }| {
            let advised = advised.contains(&step);
            let toll = if advised { 0 } else { 1 + u16::from(is_wary) * now.setback(&score) };
            Waiting::new(id, step, (score, pushes), weight.saturating_add(toll), advised)
        });
        self.cells.add(features, waiting, budget)?;
        Ok(Some(Growth::Grew))
    }

    /// The steps that the advisors choose. Those that they find useless are struck out.
    fn advise(&mut self, boxes: Bits<N>) -> Result<Vec<MacroMove>, Limit> {
        let (mut advised, now) = (Vec::new(), self.survey.score);
        for advisor in &ADVISORS[..self.style.advisors] {
            for _ in 0..ADVISOR_TRIES {
                self.context.budget.charge(self.survey.choices.len() / 4);
                let rank = |(index, choice): (usize, &Choice)| {
                    Some((advisor(&now, &choice.score, choice.opens)?, choice.score, index))
                };
                let Some((.., index)) = self.survey.choices.iter().enumerate().filter_map(rank).min() else {
                    break;
                };
                let step = self.survey.choices[index].step;
                let next = step.play(boxes);
                if advised.contains(&step) || self.vet(&next, self.board.region(&next))?.is_some() {
                    advised.push(step);
                    let next = self.survey.choices[index].score;
                    if self.style.eager
                        && next.unpacked < now.unpacked
                        && next.stranded == 0
                        && next.parts <= now.parts
                    {
                        self.survey.choices.retain(|choice| choice.step == step);
                        return Ok(advised);
                    }
                    break;
                }
                self.survey.choices.swap_remove(index);
            }
        }
        Ok(advised)
    }

    /// The pushes from this tree's start to a node and one step on, in the forward game's order.
    pub fn line(&mut self, id: Id, last: Option<MacroMove>) -> Result<Vec<Push>, Limit> {
        let path = Vec::from_iter(self.table.path(id, |visit| visit.parent));
        let start = self.table.position(path.first().map_or(id, |visit| visit.parent));
        let steps = Vec::from_iter(path.iter().map(|visit| visit.step).chain(last));
        let line = self.survey.reach.unfold(start, &steps, self.context.budget)?;
        Ok(self.board.forward(line))
    }
}
