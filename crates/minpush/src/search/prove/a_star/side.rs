//! One worker's part in one direction of A*.

use super::open::{Batch, Open, Step};
use crate::Limit;
use crate::board::{Bits, Board, CellId, Position, Push, Pushes, Symmetries, Symmetry, Way, each_push};
use crate::budget::Maybe;
use crate::search::bound::{Bounds, Counts, Matching, Need};
use crate::search::context::Context;
use crate::search::knowledge::{ClosedList, Cost};
use crate::search::prune::{Pruner, RuleId};
use crate::search::tables::best_first::{Flow, Node, Strategy, advance};
use crate::search::tables::{Id, SharedTables, Table};
use crate::tuning::setting;

/// A search with fewer positions than this does not repay the costlier tests for deadlocks.
fn light_positions() -> usize {
    setting("light-positions", 3000) as usize
}

pub(super) struct Side<'a, const N: usize> {
    context: Context<'a, N>,
    pub board: &'a Board<N>,
    pruner: Pruner<'a, N>,
    symmetries: &'a Symmetries,
    ahead: Bounds<'a, N>,
    /// The other side's bounds, on the way back to this side's start.
    behind: Option<Bounds<'a, N>>,
    /// The matching with frozen boxes as walls.
    walled: Option<Matching<'a, N>>,
    pub batch: Batch,
    /// The pushes that the batch has queued, each with its hash, parent and g, for a look at the other side.
    fresh: Vec<(u32, Id, Push, Counts)>,
}

impl<'a, const N: usize> Side<'a, N> {
    pub fn pruner(context: Context<'a, N>, way: Way) -> Result<Pruner<'a, N>, Limit> {
        let pruner = context.pruner(way, context.objective())?;
        Ok(if context.is_certifying() { pruner.checkable() } else { pruner })
    }

    pub fn new(need: Need<'a, 'a, N>, way: Way, sides: usize) -> Result<Self, Limit> {
        let Need { context, symmetries, .. } = need;
        let bounds = |way| Bounds::new(Need { board: &context.problem(way)?.board, ..need });
        Ok(Self {
            context,
            board: &context.problem(way)?.board,
            pruner: Self::pruner(context, way)?,
            symmetries,
            ahead: bounds(way)?,
            behind: (sides > 1).then(|| bounds(way.opposite())).transpose()?,
            walled: None,
            batch: Batch::default(),
            fresh: Vec::new(),
        })
    }

    /// The keys so far stay bounds only if there is no other side.
    pub fn renew_bounds(&mut self, need: Need<'a, 'a, N>) -> Result<(), Limit> {
        Bounds::new(need).map(|bounds| self.ahead = bounds)
    }

    /// Queues the starts.
    pub fn begin(&self, tables: &SharedTables<N>, open: &mut Open) -> Result<(), Limit> {
        let (board, budget, mut batch) = (self.board, self.context.budget, Batch::default());
        let players = match self.context.objective().counts_moves() {
            true => board.first_stands(),
            false => board.starts().iter().map(|start| start.player).collect(),
        };
        for start in
            players.into_iter().map(|player| Node::start(Position { boxes: board.boxes, player }, ()))
        {
            let parent = tables.open(1, budget)?[board.way as usize]
                .insert(self.symmetries.hash(board.boxes), &start)?;
            batch.made.push(((0, 0), Step { parent, push: None, walk: 0 }));
        }
        open.give(board.way as usize, &mut batch, budget)
    }

    /// Takes all the steps of its batch.
    pub fn work_off(&mut self, tables: &[Table<N>; 2], closed: Option<&ClosedList>) -> Result<(), Limit> {
        let (budget, index) = (self.context.budget, self.board.way as usize);
        let (before, own) = (budget.spent(), &tables[index]);
        if self.batch.taken.len() > 4 {
            for (_, step) in &self.batch.taken {
                std::hint::black_box(own.note(step.parent));
            }
            for (parent, push) in
                self.batch.taken.iter().filter_map(|(_, step)| Some((step.parent, step.push?)))
            {
                own.prefetch(self.symmetries.hash(self.board.play(own.boxes(parent), push).boxes));
            }
        }
        let mut turn =
            Turn { side: self, other: &tables[1 - index], closed, is_light: own.len() <= light_positions() };
        while let Flow::More = advance(&mut turn, own)? {}
        turn.join_all(own)?;
        self.batch.work += budget.spent() - before;
        Ok(())
    }

    /// Whether f shows that no solution this way beats the incumbent.
    #[inline]
    fn is_cut(&mut self, g: Counts, h: Counts) -> bool {
        let f = self.context.cost(g.pushes + h.pushes, g.moves + h.moves);
        let is_cut = f >= self.context.upper();
        if is_cut {
            self.batch.left_behind = self.batch.left_behind.min(f);
        }
        is_cut
    }

    /// From one end, the way behind is known exactly, and the key is f.
    #[inline]
    fn key(&self, g: Counts, [ahead, behind]: [Counts; 2]) -> Cost {
        assert!(behind.pushes <= g.pushes && behind.moves <= g.moves, "a bound is above a known cost");
        self.context
            .cost(2 * g.pushes + ahead.pushes - behind.pushes, 2 * g.moves + ahead.moves - behind.moves)
    }

    /// Ties go to the fewest pushes ahead, and then to the box that was last pushed.
    #[inline]
    fn enqueue(&mut self, step: Step, g: Counts, h: [Counts; 2], is_other_box: bool) {
        let (key, tie) = (self.key(g, h), 2 * h[0].pushes + u32::from(is_other_box));
        let second = if self.context.objective().has_second_count() { key.second } else { tie };
        self.batch.made.push(((key.first, second), step));
    }

    /// Whether the costlier rules show a deadlock.
    fn is_lost(&mut self, position: &Position<N>, region: Bits<N>, moved: CellId) -> Result<bool, Limit> {
        let (board, budget) = (self.board, self.context.budget);
        if board.goals.has(moved) && board.is_held(position.boxes, moved) && !self.context.is_certifying() {
            let (frozen, distances) =
                (board.frozen(position.boxes), &self.context.problem(board.way)?.distances);
            let walled = self.walled.get_or_insert_with(|| Matching::new(board, distances));
            if frozen.has(moved) && walled.of(position, frozen, budget)?.is_none() {
                return Ok(true);
            }
        }
        self.pruner.finds_deadlock(position, region, moved)
    }

    /// Each symmetry, or none, that takes `boxes` to a stored position's, with that player's cell before it.
    #[inline]
    fn views(
        &self,
        stored: Position<N>,
        boxes: Bits<N>,
    ) -> impl Iterator<Item = (Option<&'a Symmetry>, CellId)> + use<'a, N> {
        let turned = self.symmetries.all.iter().filter(move |symmetry| symmetry.maps(boxes, stored.boxes));
        let plain = (stored.boxes == boxes).then_some((None, stored.player));
        plain.into_iter().chain(turned.map(move |symmetry| (Some(symmetry), symmetry.source(stored.player))))
    }
}

/// A side at work on a batch. A position's note is its g.
struct Turn<'t, 'a, const N: usize> {
    side: &'t mut Side<'a, N>,
    other: &'t Table<N>,
    closed: Option<&'t ClosedList>,
    is_light: bool,
}

impl<const N: usize> Strategy<N> for Turn<'_, '_, N> {
    /// The key under which the step waited.
    type Data = Cost;
    type Value = [Counts; 2];
    type End = ();

    fn board(&self) -> &Board<N> {
        self.side.board
    }

    #[inline]
    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, Cost>> {
        let Side { context, board, batch, .. } = &mut *self.side;
        context.budget.work(5 + Board::<N>::FLOOD)?;
        Ok(batch.taken.pop().map(|(due, Step { parent, push, walk })| match push {
            Some(push) => Node {
                note: Counts::from_note(table.note(parent)).after(walk).note(),
                ..Node::after(board, table, parent, board.as_move(push), due)
            },
            None => Node::stored(table, parent, due),
        }))
    }

    #[inline]
    fn hash(&self, boxes: Bits<N>) -> u32 {
        self.side.symmetries.hash(boxes)
    }

    /// Whether the position, or one as good, was reached as cheaply.
    #[inline]
    fn covers(&self, table: &Table<N>, earlier: Id, node: &mut Node<N, Cost>) -> bool {
        let (side, [g, theirs]) = (&self.side, [node.note, table.note(earlier)].map(Counts::from_note));
        side.context.budget.charge(3);
        side.views(table.position(earlier), node.position.boxes).any(|(symmetry, player)| {
            let mut is_as_good =
                || side.pruner.is_dominated((&node.position, g), (player, theirs), &mut node.region);
            if symmetry.is_some() { side.pruner.cuts(RuleId::Symmetry, is_as_good) } else { is_as_good() }
        })
    }

    #[inline]
    fn evaluate(&mut self, node: &mut Node<N, Cost>) -> Maybe<[Counts; 2]> {
        let (budget, side) = (self.side.context.budget, &mut *self.side);
        if node.id.is_none() && side.pruner.is_deadlock(&node.position, node.step.to) {
            return Ok(None);
        }
        let Some(ahead) = side.ahead.of(&node.position, budget)? else { return Ok(None) };
        let g = Ok(Some(Counts::from_note(node.note)));
        Ok(side.behind.as_mut().map_or(g, |it| it.of(&node.position, budget))?.map(|behind| [ahead, behind]))
    }

    fn expand(&mut self, table: &Table<N>, id: Id, node: &mut Node<N, Cost>, h: [Counts; 2]) -> Maybe<()> {
        let (side, g, position) = (&mut *self.side, Counts::from_note(node.note), node.position);
        let (board, context, cost) = (side.board, side.context, side.context.cost(g.pushes, g.moves));
        if h[0].pushes == 0 && side.behind.is_none() {
            side.batch.left_behind = side.batch.left_behind.min(cost);
            return context.offer(table.line(board, id)).map(|()| None);
        } else if side.is_cut(g, h[0]) {
            return Ok(None);
        } else if side.key(g, h) > node.data {
            side.enqueue(Step { parent: id, push: None, walk: 0 }, g, h, false);
            return Ok(None);
        } else if let Some(moved) = node.moved().filter(|_| !self.is_light)
            && side.is_lost(&position, node.region(board), moved)?
        {
            return Ok(None);
        }
        context.budget.node()?;
        if let Some(closed) = self.closed {
            let images = side.symmetries.all.iter().map(|symmetry| symmetry.position(&position));
            images
                .chain([position])
                .try_for_each(|it| closed.add((board.way, &it), cost, side.key(g, h), context.budget))?;
        }
        if !context.objective().counts_moves() {
            let pushes = side.pruner.pushes(position.boxes, node.region(board));
            self.generate((id, node), &pushes, 0);
            return Ok(None);
        }
        // No rule that keeps moves narrows the pushes, and the rings tell which are in reach.
        let pushes = board.pushes(position.boxes, board.floor - position.boxes);
        let generate = |pushes: &Pushes<N>, walk| {
            self.generate((id, node), pushes, walk);
            Ok(())
        };
        board.for_each_ring(&position, pushes, context.budget, generate).map(|()| None)
    }
}

impl<const N: usize> Turn<'_, '_, N> {
    /// Queues pushes that follow a walk of this length.
    #[inline]
    fn generate(&mut self, (parent, node): (Id, &Node<N, Cost>), pushes: &Pushes<N>, walk: u16) {
        let (board, g) = (self.side.board, Counts::from_note(node.note).after(walk));
        for push in each_push(pushes) {
            let side = &mut *self.side;
            side.context.budget.charge(5 + N / 2);
            let Some(ahead) = side.ahead.after(push).filter(|&ahead| !side.is_cut(g, ahead)) else {
                continue;
            };
            let behind = side.behind.as_ref().map_or(g, |behind| behind.before(board.undoing(push)));
            side.enqueue(
                Step { parent, push: Some(push), walk },
                g,
                [ahead, behind],
                push.from != node.step.to,
            );
            if side.behind.is_some() {
                side.fresh.push((
                    side.symmetries.hash(board.play(node.position.boxes, push).boxes),
                    parent,
                    push,
                    g,
                ));
            }
        }
    }

    /// Joins each of the batch's pushes to the other side if it can. Done together, their waits for memory overlap.
    fn join_all(&mut self, table: &Table<N>) -> Result<(), Limit> {
        self.side.fresh.iter().for_each(|&(hash, ..)| self.other.prefetch(hash));
        while let Some((hash, parent, push, g)) = self.side.fresh.pop() {
            for met in self.other.with_hash(hash) {
                self.join((table, parent, push), (&self.side.board.play(table.boxes(parent), push), g), met)?;
            }
        }
        Ok(())
    }

    /// Offers the solutions through the position after a push, if the other side's position has the same boxes.
    fn join(
        &mut self,
        (table, parent, push): (&Table<N>, Id, Push),
        (next, g): (&Position<N>, Counts),
        met: Id,
    ) -> Result<(), Limit> {
        let (side, theirs) = (&mut *self.side, Counts::from_note(self.other.note(met)));
        let (board, context, is_forward) = (side.board, side.context, side.board.way == Way::Push);
        for (symmetry, player) in side.views(self.other.position(met), next.boxes) {
            context.budget.charge(2 * Board::<N>::FLOOD);
            let Some(walk) = board.walk_length(next, player) else { continue };
            let cost = context.cost(g.pushes + theirs.pushes, g.moves + walk + theirs.moves);
            side.batch.left_behind = side.batch.left_behind.min(cost);
            if cost < context.upper() {
                let opposite = &context.problem(board.way.opposite())?.board;
                let mut parts =
                    [table.line(board, parent), board.forward(vec![push]), self.other.line(opposite, met)];
                // The backward half is the one to turn, as the forward half begins where the player does.
                for push in parts[if is_forward { 2..3 } else { 0..2 }].iter_mut().flatten() {
                    *push = symmetry.map_or(*push, |symmetry| symmetry.turn(board, *push, is_forward));
                }
                if !is_forward {
                    parts.reverse();
                }
                context.offer(parts.concat())?;
            }
        }
        Ok(())
    }
}
