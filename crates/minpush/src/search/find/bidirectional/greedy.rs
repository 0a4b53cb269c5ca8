//! One long greedy search for the far end, which keeps every position that it sees. On a small level the two
//! ends' searches soon cover enough to meet.
//!
//! Every other turn goes to a position with a pair of boxes not seen before among its like, as in
//! best-first width search (Lipovetzky and Geffner 2017). A position is queued by the worker that sees it first.

use rand::RngCore;
use rand_chacha::ChaCha8Rng;

use super::end::{EXPANDED, End, QUEUED, Tables};
use crate::Limit;
use crate::board::{Bits, Board, CellId, Push, Way, each_push};
use crate::budget::{Budget, Maybe};
use crate::memory::Lease;
use crate::search::bound::Matching;
use crate::search::knowledge::{Lens, Taste};
use crate::search::prune::freeze::is_frozen_off_goal;
use crate::search::tables::best_first::{Flow, Node, Strategy, advance};
use crate::search::tables::{BucketQueue, Id, Table};

// What a position's rank adds to the pushes left: for each box that is on no goal, and for turning to another box.
const PER_MISPLACED: u32 = 4;
const PER_SWITCH: u32 = 2;

/// Its motifs add half of this.
const TASTE: Taste = Taste { unseen: 20, rare: 1, stale: 2 };

pub(super) struct Greedy<'a, const N: usize> {
    bound: Matching<'a, N>,
    /// By rank alone, and by novelty first.
    queues: [BucketQueue<Id>; 2],
    turn: usize,
    novelty: Novelty<N>,
    /// The pushes from the position in hand, each with its bound.
    steps: Vec<(Push, u32)>,
    random: ChaCha8Rng,
    lens: Lens,
}

impl<'a, const N: usize> Greedy<'a, N> {
    pub fn new(end: &End<'a, N>) -> Result<Self, Limit> {
        let mut queues = [BucketQueue::new(), BucketQueue::new()];
        (0..end.starts).try_for_each(|id| queues[0].push((0, 0), id, end.budget))?;
        let (bound, random) = (Matching::new(end.board, &end.problem.distances), end.context.random());
        let lens = end.context.lens(end.board.way, TASTE)?;
        Ok(Self { bound, queues, turn: 0, novelty: Novelty::default(), steps: Vec::new(), random, lens })
    }

    /// Among other workers, it also takes up one of their positions each time.
    pub async fn run(
        &mut self,
        end: &mut End<'a, N>,
        work: u64,
        has_company: bool,
    ) -> Result<Flow<Vec<Push>>, Limit> {
        if let Some(id) =
            end.tables()?[end.board.way as usize].sample(self.random.next_u32()).filter(|_| has_company)
        {
            self.queues[0].push((0, 0), id, end.budget)?;
        }
        end.run(work, |end, tables| advance(&mut Turn { greedy: self, end, tables }, tables[0])).await
    }
}

struct Turn<'t, 'a, const N: usize> {
    greedy: &'t mut Greedy<'a, N>,
    end: &'t mut End<'a, N>,
    tables: Tables<'t, N>,
}

impl<const N: usize> Strategy<N> for Turn<'_, '_, N> {
    type Data = ();
    type Value = ();
    type End = Vec<Push>;

    fn board(&self) -> &Board<N> {
        self.end.board
    }

    #[inline]
    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, ()>> {
        let Greedy { queues, turn, .. } = &mut *self.greedy;
        loop {
            self.end.budget.work(4)?;
            *turn ^= 1;
            match queues[*turn].pop().or_else(|| queues[0].pop()) {
                Some((_, id)) if table.mark(id, EXPANDED) => {}
                next => return Ok(next.map(|(_, id)| Node::stored(table, id, ()))),
            }
        }
    }

    #[inline]
    fn evaluate(&mut self, node: &mut Node<N, ()>) -> Maybe<()> {
        let (board, budget, frozen) =
            (self.end.board, self.end.budget, self.end.board.frozen(node.position.boxes));
        budget.charge(3 * Board::<N>::FLOOD);
        let is_lost =
            !frozen.within(board.goals) || self.end.is_lost((self.tables[0], node.id.unwrap_or(0)), node)?;
        Ok(if is_lost { None } else { self.greedy.bound.of(&node.position, frozen, budget)?.map(drop) })
    }

    /// Its steps go into the table at once, as each may be the meeting.
    fn expand(&mut self, table: &Table<N>, parent: Id, node: &mut Node<N, ()>, (): ()) -> Maybe<Vec<Push>> {
        let (Greedy { bound, queues, novelty, steps, lens, .. }, End { board, budget, pruner, .. }) =
            (&mut *self.greedy, &*self.end);
        let (boxes, region, free) =
            (node.position.boxes, node.region(board), board.floor - node.position.boxes);
        budget.node()?;
        steps.clear();
        for push in each_push(&pruner.pushes(boxes, region)) {
            let is_alive = |_: &u32| !is_frozen_off_goal(board, &board.play(boxes, push), board.to(push));
            steps.extend(bound.after(push).filter(is_alive).map(|left| (push, left)));
        }
        for hash in steps.iter().map(|&(push, _)| board.play(boxes, push).boxes.hash32()) {
            self.tables.iter().for_each(|table| table.prefetch(hash));
        }
        let (parts, misplaced) = (board.count_parts(free - region), (boxes - board.goals).len());
        // Pushes do better to keep the floor roomy; pulls seem to do so of themselves.
        let tightness = (board.way == Way::Push).then(|| board.tightness(free));
        lens.look(boxes, budget);
        for &(push, left) in &*steps {
            budget.work(12 + 2 * Board::<N>::FLOOD)?;
            let (next, to) = (
                Node { parent, step: board.as_move(push), ..Node::start(board.play(boxes, push), ()) },
                board.to(push),
            );
            let reach = board.region_after(region, push, &next.position);
            let id = match self.end.arrive(self.tables, &next, &reach)? {
                Ok(id) if table.mark(id, QUEUED) => continue,
                Ok(id) => id,
                Err(line) => return Ok(Some(line)),
            };
            let (touches, boxes) = (board.touches(push, &free), next.position.boxes);
            let corrals =
                if touches == [1, 1] { parts } else { board.count_parts(board.floor - boxes - reach) };
            let misplaced =
                misplaced + u32::from(board.goals.has(push.from)) - u32::from(board.goals.has(to));
            let rank = left
                + lens.after(push) / 2
                + PER_MISPLACED * misplaced
                + PER_SWITCH * u32::from(node.step.to != push.from)
                + tightness.map_or(0, |tightness| (tightness + touches[1]).saturating_sub(touches[0]));
            queues[0].push((0, rank), id, budget)?;
            queues[1].push(
                (novelty.rank((misplaced as u16, corrals as u16, to), boxes, budget)?, rank),
                id,
                budget,
            )?;
        }
        lens.count(budget);
        Ok(None)
    }
}

#[derive(Default)]
struct Novelty<const N: usize> {
    /// By misplaced boxes, corrals and the cell of the box last moved: the boxes seen, and the visits.
    seen: foldhash::HashMap<(u16, u16, CellId), (Bits<N>, u32)>,
    lease: Lease,
}

impl<const N: usize> Novelty<N> {
    #[inline]
    fn rank(&mut self, key: (u16, u16, CellId), boxes: Bits<N>, budget: &Budget<'_>) -> Result<u32, Limit> {
        let (seen, visits) = self.seen.entry(key).or_default();
        self.lease.grow(if *visits == 0 { 3 * (size_of::<Bits<N>>() + 24) } else { 0 }, budget)?;
        let rank = if boxes.within(*seen) { 1 + visits.ilog2() / 2 } else { 0 };
        (*seen, *visits) = (*seen | boxes, visits.saturating_add(1));
        Ok(rank)
    }
}
