//! A* over one stretch of a solution, in which some boxes are free and the rest keep their pushes.

use crate::Limit;
use crate::board::{Bits, Board, CellId, Position, Push, Pushes, each_push};
use crate::budget::Maybe;
use crate::search::bound::{Counts, Matching};
use crate::search::context::Context;
use crate::search::knowledge::Cost;
use crate::search::tables::best_first::{Node, Strategy};
use crate::search::tables::{BucketQueue, Id, ROOT, Table};

#[derive(Clone, Copy)]
pub(super) struct Step {
    parent: Id,
    /// A free box's push, or none for the next of the runs that are kept.
    push: Option<Push>,
    /// The runs made by then, and the counts by the start of its first push.
    stage: u32,
    counts: Counts,
}

pub(super) struct Stretch<'a, const N: usize> {
    context: Context<'a, N>,
    board: &'a Board<N>,
    start: Position<N>,
    /// Where the player must be able to walk at the end, if the solution goes on.
    exit: Option<CellId>,
    /// The pushes that are kept, in runs of one box. Free boxes move between runs.
    runs: Vec<Vec<Push>>,
    /// Before each run and after the last: the boxes that are not free, and their pushes still to come.
    stages: Vec<(Bits<N>, u32)>,
    /// The free boxes' own game, in which the boxes that never move are walls.
    own: Board<N>,
    bound: Matching<'a, N>,
    open: BucketQueue<Step>,
    /// The step to each position.
    steps: Vec<Step>,
    effort: usize,
    /// The cost to beat, and the position that has it, if that is new.
    best: (Cost, Option<Id>),
}

impl<'a, const N: usize> Stretch<'a, N> {
    /// Each push comes with whether its box is free. The search may visit `effort` positions.
    pub fn new(
        context: Context<'a, N>,
        (start, exit): (Position<N>, Option<CellId>),
        pushes: &[(Push, bool)],
        effort: usize,
    ) -> Result<Self, Limit> {
        let (board, budget) = (&context.forward().board, context.budget);
        let (mut idle, mut free, mut targets) = (start.boxes, Bits::EMPTY, Bits::EMPTY);
        let (mut runs, mut position, mut walks) = (Vec::<Vec<Push>>::new(), start, 0);
        let walk = |from: &Position<N>, to| {
            context.objective().counts_moves().then(|| board.walk_length(from, to))?
        };
        for (index, &(push, is_free)) in pushes.iter().enumerate() {
            if is_free {
                free = if idle.has(push.from) { free.with(push.from) } else { free };
                targets = board.play(targets, push).boxes;
            } else if let Some(run) = runs.last_mut().filter(|_| board.to(pushes[index - 1].0) == push.from) {
                run.push(push);
            } else {
                runs.push(vec![push]);
            }
            walks += walk(&position, board.before(push)).unwrap_or(0);
            (idle, position) = (idle.without(push.from), board.play(position.boxes, push));
        }
        budget.charge(pushes.len() * Board::<N>::FLOOD);
        walks += exit.and_then(|exit| walk(&position, exit)).unwrap_or(0);
        let mut stages = vec![(start.boxes - free, runs.iter().map(Vec::len).sum::<usize>() as u32)];
        for (index, run) in runs.iter().enumerate() {
            let boxes = run.iter().fold(stages[index].0, |boxes, &push| board.play(boxes, push).boxes);
            stages.push((boxes, stages[index].1 - run.len() as u32));
        }
        let (mut own, distances) = board.part(board.floor - idle, free, targets, start.player, budget)?;
        own.live &= board.live;
        let (bound, mut open) = (Matching::owning((own.clone(), distances)), BucketQueue::new());
        open.push((0, 0), Step { parent: ROOT, push: None, stage: 0, counts: Counts::default() }, budget)?;
        let best = (context.cost(pushes.len() as u32, pushes.len() as u32 + walks), None);
        Ok(Self {
            context,
            board,
            start,
            exit,
            runs,
            stages,
            own,
            bound,
            open,
            steps: Vec::new(),
            effort,
            best,
        })
    }

    /// Cheaper pushes to the same end, if it finds any.
    pub async fn shorten(mut self, table: &mut Table<N>) -> Maybe<Vec<Push>> {
        table.clear();
        let budget = self.context.budget;
        table.search(&mut self, budget).await?;
        let pushes = |&id: &Id| self.pushes(&self.steps[id as usize]).to_vec();
        Ok(self.best.1.map(|id| table.path(id).iter().flat_map(pushes).collect()))
    }

    fn pushes<'s>(&'s self, step: &'s Step) -> &'s [Push] {
        if step.push.is_some() || step.parent == ROOT {
            step.push.as_slice()
        } else {
            &self.runs[step.stage as usize - 1]
        }
    }

    /// Plays a step from its parent, if that is legal, and adds up its counts.
    fn play(&self, table: &Table<N>, step: Step) -> Option<Node<N, Step>> {
        let (board, mut counts) = (self.board, step.counts);
        let mut position = if step.parent == ROOT { self.start } else { table.position(step.parent) };
        for &push in self.pushes(&step) {
            let mut walk = 0;
            if step.push.is_none() && position.player != board.before(push) {
                self.context.budget.charge(Board::<N>::FLOOD);
                walk = board.walk_length(&position, board.before(push))? as u16;
            }
            position = (!position.boxes.has(board.to(push))).then(|| board.play(position.boxes, push))?;
            counts = counts.after(walk);
        }
        Some(Node { parent: step.parent, ..Node::start(position, Step { counts, ..step }) })
    }

    fn cost(&self, counts: Counts, more: u32) -> Cost {
        self.context.cost(counts.pushes + more, counts.moves + more)
    }

    fn enqueue(&mut self, step: Step, left: u32, is_other_box: bool) -> Result<(), Limit> {
        let (cost, tie) = (self.cost(step.counts, left), 2 * left + u32::from(is_other_box));
        if cost < self.best.0 { self.open.push((cost.first, tie), step, self.context.budget) } else { Ok(()) }
    }
}

impl<const N: usize> Strategy<N> for Stretch<'_, N> {
    type Data = Step;
    /// The pushes that the free boxes still need.
    type Value = u32;
    type End = ();

    fn board(&self) -> &Board<N> {
        self.board
    }

    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, Step>> {
        let is_of_use = |first| table.len() < self.effort && Cost { first, second: 0 } < self.best.0;
        while let Some((_, step)) = self.open.pop().filter(|((first, _), _)| is_of_use(*first)) {
            self.context.budget.work(8 + 2 * Board::<N>::FLOOD)?;
            if let Some(node) = self.play(table, step) {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    fn covers(&self, table: &Table<N>, earlier: Id, node: &mut Node<N, Step>) -> bool {
        let (seen, counts_moves) = (self.steps[earlier as usize], self.context.objective().counts_moves());
        seen.stage == node.data.stage
            && self.cost(seen.counts, 0) <= self.cost(node.data.counts, 0)
            && if counts_moves {
                table.position(earlier) == node.position
            } else {
                node.is_at(self.board, table, earlier)
            }
    }

    fn evaluate(&mut self, node: &mut Node<N, Step>) -> Maybe<u32> {
        let boxes = node.position.boxes - self.stages[node.data.stage as usize].0;
        if !self.own.frozen(boxes).within(self.own.goals) {
            return Ok(None);
        }
        self.bound.of(&Position { boxes, ..node.position }, Bits::EMPTY, self.context.budget)
    }

    fn expand(&mut self, _: &Table<N>, parent: Id, node: &mut Node<N, Step>, left: u32) -> Maybe<()> {
        let (board, budget, position, Step { push: last, stage, counts, .. }) =
            (self.board, self.context.budget, node.position, node.data);
        let (kept, kept_pushes) = self.stages[stage as usize];
        let after_walk = |walk: u32| Counts { moves: counts.moves + walk, ..counts };
        self.steps.push(node.data);
        budget.node()?;
        if left + kept_pushes == 0
            && let Some(walk) = self.exit.map_or(Some(0), |exit| board.walk_length(&position, exit))
            && self.cost(after_walk(walk), 0) < self.best.0
        {
            self.best = (self.cost(after_walk(walk), 0), Some(parent));
        }
        let counts_moves = self.context.objective().counts_moves();
        let reach = if counts_moves { board.floor - position.boxes } else { node.region(board) };
        let pushes = self.own.pushes(position.boxes, reach).map(|boxes| boxes - kept);
        let mut queue = |pushes: &Pushes<N>, walk: u16| {
            for push in each_push(pushes) {
                budget.charge(3 + N / 2);
                let step = Step { parent, push: Some(push), stage, counts: after_walk(walk.into()) };
                if let Some(after) = self.bound.after(push) {
                    self.enqueue(
                        step,
                        1 + after + kept_pushes,
                        last.is_none_or(|last| board.to(last) != push.from),
                    )?;
                }
            }
            Ok(())
        };
        if counts_moves {
            board.for_each_ring(&position, pushes, budget, queue)?
        } else {
            queue(&pushes, 0)?
        }
        if kept_pushes > 0 {
            self.enqueue(Step { parent, push: None, stage: stage + 1, counts }, left + kept_pushes, false)?;
        }
        Ok(None)
    }
}
