//! One beam search along a solution. No one setting suits every stretch, so each pass draws its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::{Rng, RngCore};
use rand_chacha::ChaCha8Rng;

use crate::Limit;
use crate::board::{Bits, Board, MacroMove, Push, Pushes, Way, each_push};
use crate::budget::Maybe;
use crate::memory::{Lease, Stash};
use crate::search::bound::{Counts, Matching};
use crate::search::context::Context;
use crate::search::knowledge::Cost;
use crate::search::prune::Pruner;
use crate::search::tables::best_first::{Node, Strategy};
use crate::search::tables::{Id, ROOT, Table};

/// The most boxes in which a position may differ from its anchor.
const MAX_STRAYS: usize = 5;

/// In quarters of a move, what a push still to come may count for. Near 4, the beam fills with
/// positions that only put off a walk.
const WEIGHTS: std::ops::RangeInclusive<u32> = 6..=20;

/// How many pushes further on the next anchor may lie.
const LOOKAHEADS: [usize; 4] = [4, 16, 16, 64];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    anchor: u32,
    rank: u64,
    parent: Id,
    step: MacroMove,
    walk: u16,
}

/// A position's note is its counts.
pub(super) struct Pass<'l, 'a, const N: usize> {
    context: Context<'a, N>,
    board: &'a Board<N>,
    pruner: Pruner<'a, N>,
    matching: Matching<'a, N>,
    random: ChaCha8Rng,
    line: &'l [Push],
    cost: Cost,
    /// The positions that an anchor keeps for each number of strays.
    width: u32,
    strays: usize,
    lookahead: usize,
    /// How many more strays than at its own a position may have at the next anchor.
    leap: u32,
    weight: u32,
    /// The anchor under way, its boxes, and the positions kept there by their strays.
    anchor: usize,
    boxes: Bits<N>,
    kept: [u32; MAX_STRAYS + 1],
    /// That of each position.
    anchors: Stash<u32>,
    open: BinaryHeap<Reverse<Waiting>>,
    lease: Lease,
    pub solved: Option<(Cost, Id)>,
}

impl<'l, 'a, const N: usize> Pass<'l, 'a, N> {
    pub fn new(context: Context<'a, N>, line: &'l [Push], cost: Cost, width: u32) -> Result<Self, Limit> {
        let (board, mut random) = (&context.forward().board, context.random());
        let start = |step| Reverse(Waiting { anchor: 0, rank: 0, parent: ROOT, step, walk: 0 });
        Ok(Self {
            context,
            board,
            pruner: context.pruner(Way::Push, context.objective())?,
            matching: Matching::new(board, &context.forward().distances),
            line,
            cost,
            width,
            strays: random.random_range(1..=MAX_STRAYS as u32) as usize,
            lookahead: LOOKAHEADS[random.next_u32() as usize % LOOKAHEADS.len()],
            leap: random.random_ratio(1, 3).into(),
            weight: if context.objective().counts_moves() { random.random_range(WEIGHTS) } else { 4 },
            random,
            anchor: 0,
            boxes: board.boxes,
            kept: [0; MAX_STRAYS + 1],
            anchors: Stash::default(),
            open: board.first_steps().map(start).collect(),
            lease: Lease::default(),
            solved: None,
        })
    }

    /// The anchors that one more push could have, each with these boxes' strays and its own boxes.
    fn near_anchors(&self, boxes: Bits<N>) -> Vec<(u32, u32, Bits<N>)> {
        let (mut theirs, mut strays) = (self.boxes, (boxes - self.boxes).len());
        let (mut near, most) = (vec![(self.anchor as u32, strays, theirs)], strays + self.leap);
        for (&push, anchor) in
            self.line[self.anchor..].iter().take(self.lookahead).zip(self.anchor as u32 + 1..)
        {
            theirs = self.board.play(theirs, push).boxes;
            strays = strays + u32::from(boxes.has(push.from)) - u32::from(boxes.has(self.board.to(push)));
            if strays <= most {
                near.push((anchor, strays, theirs));
            }
        }
        self.context.budget.charge(self.lookahead / 4);
        near
    }

    #[inline]
    fn has_room(&self, anchor: u32, strays: usize) -> bool {
        strays <= self.strays
            && (strays == 0 || anchor as usize != self.anchor || self.kept[strays] < self.width)
    }
}

impl<const N: usize> Strategy<N> for Pass<'_, '_, N> {
    /// Its strays.
    type Data = usize;
    type Value = u32;
    type End = ();

    fn board(&self) -> &Board<N> {
        self.board
    }

    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, usize>> {
        while let Some(Reverse(Waiting { anchor, parent, step, walk, .. })) = self.open.pop() {
            self.context.budget.work(10 + N)?;
            for &push in &self.line[self.anchor..anchor as usize] {
                (self.boxes, self.kept) = (self.board.play(self.boxes, push).boxes, [0; MAX_STRAYS + 1]);
            }
            self.anchor = anchor as usize;
            let node = Node::after(self.board, table, parent, step, 0);
            let strays = (node.position.boxes - self.boxes).len() as usize;
            if self.has_room(anchor, strays) {
                let note =
                    if parent == ROOT { 0 } else { Counts::from_note(table.note(parent)).after(walk).note() };
                return Ok(Some(Node { note, data: strays, ..node }));
            }
        }
        Ok(None)
    }

    fn covers(&self, table: &Table<N>, earlier: Id, node: &mut Node<N, usize>) -> bool {
        let ([now, then], seen) =
            ([node.note, table.note(earlier)].map(Counts::from_note), table.position(earlier));
        seen.boxes == node.position.boxes
            && (node.data > 0 || self.anchors[earlier as usize] as usize == self.anchor)
            && self.pruner.is_dominated((&node.position, now), (seen.player, then), &mut node.region)
    }

    fn evaluate(&mut self, node: &mut Node<N, usize>) -> Maybe<u32> {
        if node.moved().is_some_and(|moved| self.pruner.is_deadlock(&node.position, moved)) {
            return Ok(None);
        }
        self.matching.of(&node.position, Bits::EMPTY, self.context.budget)
    }

    fn expand(&mut self, _: &Table<N>, parent: Id, node: &mut Node<N, usize>, left: u32) -> Maybe<()> {
        let (board, context, position, from) =
            (self.board, self.context, node.position, Counts::from_note(node.note));
        self.anchors.push(self.anchor as u32, context.budget)?;
        if left == 0 {
            self.solved =
                self.solved.into_iter().chain([(context.cost(from.pushes, from.moves), parent)]).min();
            return Ok(None);
        }
        self.kept[node.data] += 1;
        context.budget.node()?;
        let (near, room) = (self.near_anchors(position.boxes), self.open.capacity());
        let mut enqueue = |pushes: &Pushes<N>, walk: u16| {
            for push in each_push(pushes) {
                context.budget.charge(4 + near.len() / 4);
                let (step, Counts { pushes, moves }) = (board.as_move(push), from.after(walk));
                let strays_at = |(anchor, strays, boxes): &(u32, u32, Bits<N>)| {
                    (
                        strays + u32::from(boxes.has(step.from)) - u32::from(boxes.has(step.to)),
                        Reverse(*anchor),
                    )
                };
                // A solution may pass the same boxes twice, and its own next push must not skip to the second time.
                let is_next = near[0].1 == 0 && self.line.get(self.anchor) == Some(&push);
                let nearest = if is_next {
                    Some((0, Reverse(near[0].0 + 1)))
                } else {
                    near.iter().map(strays_at).min()
                };
                if let Some((strays, Reverse(anchor))) = nearest
                    && self.has_room(anchor, strays as usize)
                    && let Some(left) = self.matching.after(push)
                    && context.cost(pushes + left, moves + left) <= self.cost
                {
                    let Cost { first, second } =
                        context.cost(4 * (pushes + left), 4 * moves + self.weight * left);
                    let rank = u64::from(first) << 40
                        | u64::from(second) << 8
                        | u64::from(self.random.next_u32() as u8);
                    self.open.push(Reverse(Waiting { anchor, rank, parent, step, walk }));
                }
            }
            Ok(())
        };
        if context.objective().counts_moves() {
            let pushes = board.pushes(position.boxes, board.floor - position.boxes);
            board.for_each_ring(&position, pushes, context.budget, enqueue)?;
        } else {
            enqueue(&board.pushes(position.boxes, node.region(board)), 0)?;
        }
        self.lease.grow((self.open.capacity() - room) * size_of::<Waiting>(), context.budget).map(|()| None)
    }
}
