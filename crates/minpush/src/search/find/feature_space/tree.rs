//! One feature-space search, forward or backward.

use super::classes::{Classes, Waiting};
use super::plan::Plan;
use super::score::{ADVISORS, Features, Score};
use super::style::Style;
use super::survey::{Choice, Survey};
use crate::board::{Bits, Board, MacroMove, Position, Push, Stop, Way};
use crate::budget::Maybe;
use crate::search::bound::Matching;
use crate::search::context::Context;
use crate::search::prune::Pruner;
use crate::search::tables::best_first::{Flow, Node, Strategy, advance};
use crate::search::tables::{Id, Table};
use crate::{Limit, Objective};

/// The moves that an advisor may try before it finds one that is neither seen nor lost.
const ADVISOR_TRIES: usize = 6;

/// The same for a class, in one turn.
const CLASS_TRIES: usize = 64;

pub(super) struct Tree<'a, const N: usize> {
    pub table: Table<N>,
    state: State<'a, N>,
}

struct State<'a, const N: usize> {
    context: Context<'a, N>,
    board: &'a Board<N>,
    pruner: Pruner<'a, N>,
    style: Style,
    survey: Survey<'a, N>,
    bound: Matching<'a, N>,
    /// Ranked by score, then by pushes.
    classes: Classes<Features, (Score, u16)>,
    /// The class whose turn it is, and the tries that it has left.
    turn: (Features, usize),
    turns: u32,
    /// The position with the best features.
    best: Option<(Features, Id)>,
    starts: Vec<Position<N>>,
}

impl<'a, const N: usize> Tree<'a, N> {
    pub fn new(context: Context<'a, N>, way: Way, plan: Plan<N>, style: Style) -> Result<Self, Limit> {
        let problem = context.problem(way)?;
        let state = State {
            context,
            board: &problem.board,
            pruner: context.pruner(way, Objective::Any)?,
            style,
            survey: Survey::new(context, problem, plan, style)?,
            bound: Matching::new(&problem.board, &problem.distances),
            classes: Classes::new(style.delay),
            turn: Default::default(),
            turns: 0,
            best: None,
            starts: problem.board.starts(),
        };
        let mut table = Table::new(&problem.board);
        table.make_room(1, context.budget).map(|()| Self { table, state })
    }

    /// Takes a step, and offers the solution if that leads to the end or to the opposite tree.
    pub fn grow(&mut self, opposite: Option<&mut Self>) -> Result<Flow<()>, Limit> {
        let context = self.state.context;
        self.table.make_room(1, context.budget)?;
        let mut turn = Turn { tree: &mut self.state, opposite: opposite.as_ref().map(|tree| &tree.table) };
        let (id, step, met) = match advance(&mut turn, &self.table)? {
            Flow::More => return Ok(Flow::More),
            Flow::Exhausted => return Ok(Flow::Exhausted),
            Flow::Ended(arrival) => arrival,
        };
        let rest = met.zip(opposite).map(|(met, other)| other.line(met, None)).transpose()?;
        let mut halves = [self.line(id, Some(step))?, rest.unwrap_or_default()];
        halves.rotate_left(self.state.board.way as usize);
        context.offer(halves.concat()).map(Flow::Ended)
    }

    pub fn best(&self) -> Option<Id> {
        self.state.best.map(|(_, id)| id)
    }

    /// The pushes from this tree's start to a position and one step on, in the forward game's order.
    pub fn line(&mut self, id: Id, last: Option<MacroMove>) -> Result<Vec<Push>, Limit> {
        self.table.unfolded(&mut self.state.survey.reach, id, last, self.state.context.budget)
    }
}

struct Turn<'t, 'a, const N: usize> {
    tree: &'t mut State<'a, N>,
    opposite: Option<&'t Table<N>>,
}

impl<const N: usize> Strategy<N> for Turn<'_, '_, N> {
    /// The class that the move waited in, and its weight.
    type Data = Option<(Features, u16)>;
    type Value = ();
    /// This step from this position leads to the end, or to a position of the opposite tree.
    type End = (Id, MacroMove, Option<Id>);

    fn board(&self) -> &Board<N> {
        self.tree.board
    }

    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, Self::Data>> {
        let (budget, tree) = (self.tree.context.budget, &mut *self.tree);
        budget.work(20 + 2 * Board::<N>::FLOOD)?;
        while tree.starts.is_empty() {
            if tree.turn.1 > 0
                && let Some(Waiting { parent, step, weight, .. }) = tree.classes.pop(budget)?
            {
                tree.turn.1 -= 1;
                return Ok(Some(Node::after(tree.board, table, parent.0, step, Some((tree.turn.0, weight)))));
            }
            tree.turns = tree.turns.wrapping_add(1);
            let next = match tree.turns.is_multiple_of(2) {
                false => tree.classes.catch_up(budget),
                true if tree.style.focused => {
                    tree.classes.favour(|best, other| !best.packs_better_than(other))
                }
                true => tree.classes.next_turn(),
            };
            let Some(class) = next else { break };
            tree.turn = (class, CLASS_TRIES);
        }
        Ok(tree.starts.pop().map(|start| Node::start(start, None)))
    }

    fn evaluate(&mut self, node: &mut Node<N, Self::Data>) -> Maybe<()> {
        let (region, tree) = (node.region(self.tree.board), &mut *self.tree);
        let Some(moved) = node.moved() else { return Ok(tree.is_matched(&node.position)?.then_some(())) };
        let is_alive = tree.is_matched(&node.position)?
            && !tree.pruner.is_deadlock(&node.position, moved)
            && !tree.pruner.finds_deadlock(&node.position, region, moved)?;
        Ok(is_alive.then_some(()))
    }

    fn expand(
        &mut self,
        table: &Table<N>,
        id: Id,
        node: &mut Node<N, Self::Data>,
        (): (),
    ) -> Maybe<Self::End> {
        let (board, style, tree) = (self.tree.board, self.tree.style, &mut *self.tree);
        tree.context.budget.node()?;
        tree.turn.1 = 0;
        let ends = |boxes, stop: &Stop<N>| {
            let met = self.opposite.and_then(|table| table.find(boxes, &stop.region));
            (met.is_some() || board.is_end(boxes, stop.region)).then_some((id, stop.step, met))
        };
        if let Some(arrival) =
            tree.survey.take((node.position.boxes, node.region(board)), &tree.bound, ends)?
        {
            return Ok(Some(arrival));
        }
        let (advised, now) = (tree.advise(table, node.position.boxes)?, tree.survey.score);
        let own = now.features(style.by_links);
        tree.best = tree.best.into_iter().chain([(own, id)]).min();
        let (class, weight) = match node.data {
            Some((home, weight)) if !own.packs_better_than(home) => {
                (if style.sticky { home.min(own) } else { own }, weight)
            }
            _ => (own, 0),
        };
        let waiting = tree.survey.choices.iter().map(|&Choice { score, step, pushes, .. }| {
            let advised = advised.contains(&step);
            let more = if advised { 0 } else { 1 + u16::from(style.wary) * now.setback(&score) };
            Waiting::new(id, step, (score, pushes), weight.saturating_add(more), advised)
        });
        tree.classes.add(class, waiting, tree.context.budget).map(|()| None)
    }
}

impl<const N: usize> State<'_, N> {
    /// Whether each box can have a goal, with the frozen ones as walls.
    fn is_matched(&mut self, position: &Position<N>) -> Result<bool, Limit> {
        let frozen = self.board.frozen(position.boxes);
        Ok(frozen.within(self.board.goals) && self.bound.of(position, frozen, self.context.budget)?.is_some())
    }

    /// The steps that the advisors choose. Those that they find useless are struck out.
    fn advise(&mut self, table: &Table<N>, boxes: Bits<N>) -> Result<Vec<MacroMove>, Limit> {
        let (mut advised, now) = (Vec::new(), self.survey.score);
        for advisor in &ADVISORS[..self.style.advisors] {
            for _ in 0..ADVISOR_TRIES {
                self.context.budget.charge(self.survey.choices.len() / 4);
                let rank = |(index, it): (usize, &Choice)| {
                    Some((advisor(&now, &it.score, it.opens)?, it.score, index))
                };
                let Some((_, score, index)) = self.survey.choices.iter().enumerate().filter_map(rank).min()
                else {
                    break;
                };
                let step = self.survey.choices[index].step;
                let next = step.play(boxes);
                self.context.budget.work(20 + 2 * Board::<N>::FLOOD)?;
                if advised.contains(&step)
                    || table.find(next.boxes, &self.board.region(&next)).is_none()
                        && self.is_matched(&next)?
                {
                    advised.push(step);
                    if self.style.eager
                        && score.unpacked < now.unpacked
                        && score.stranded == 0
                        && score.parts <= now.parts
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
}
