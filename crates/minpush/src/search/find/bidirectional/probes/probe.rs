//! One short search from one end, in a table of its own. It also records each position for all workers.

use super::super::end::{End, Tables};
use super::open::{Open, Step};
use super::style::{Features, Style};
use crate::Limit;
use crate::board::{Bits, Board, CellId, Push, each_push};
use crate::budget::Maybe;
use crate::memory::{Lease, Stash};
use crate::search::bound::Matching;
use crate::search::knowledge::Lens;
use crate::search::tables::best_first::{Flow, Node, Strategy, advance};
use crate::search::tables::{Id, Table};

/// What a push outside the window adds to the rank of all that follows.
const PER_STRAY_PUSH: u32 = 8;

/// The share of turns that go by novelty.
const CURIOUS_EIGHTHS: Id = 5;

pub(super) enum Ending {
    Met(Vec<Push>),
    /// A position of each end. The two are the same within the window, and nearer to each other than the d-nodes were.
    Agreed(Id, Id),
}

/// What a probe knows of a position.
#[derive(Clone, Copy, Default)]
struct Facts<const N: usize> {
    /// Its number at its end.
    shared: Id,
    region: Bits<N>,
    corrals: u32,
    pushes: u32,
    /// What the way here adds to its rank.
    surcharge: u32,
    is_expanded: bool,
    /// A bit for each of its first steps that has been taken, as each waits in two queues.
    taken: u64,
}

pub(super) struct Probe<'a, const N: usize> {
    table: Table<N>,
    state: State<'a, N>,
}

struct State<'a, const N: usize> {
    style: Style,
    target: Bits<N>,
    bound: Matching<'a, N>,
    lens: Lens,
    /// Where the probe keeps its pushes, so that the rest of the level does not multiply its positions.
    window: Option<Bits<N>>,
    /// A position for each hash of what the window holds.
    views: foldhash::HashMap<u64, Id>,
    lease: Lease,
    /// The boxes in which the d-node and the target differ.
    apart: u32,
    facts: Stash<Facts<N>>,
    open: Open,
    /// The best d-node so far, after its rank.
    best: (u32, Id),
}

impl<'a, const N: usize> Probe<'a, N> {
    /// The last source is the d-node.
    pub fn new(
        &End { context, board, budget, .. }: &End<'a, N>,
        (all, sources): (&Table<N>, &[Id]),
        target: Bits<N>,
        style: Style,
        window: Option<Bits<N>>,
    ) -> Result<Self, Limit> {
        let (best, mut table) = ((u32::MAX, sources[sources.len() - 1]), Table::new(board));
        let (boxes, mut open, mut facts) = (all.boxes(best.1), Open::new(budget)?, Stash::default());
        table.make_room(sources.len(), budget)?;
        for &shared in sources {
            budget.work(2 * Board::<N>::FLOOD)?;
            let mut node = Node::start(all.position(shared), ());
            let (boxes, region) = (node.position.boxes, node.region(board));
            if table.find(boxes, &region).is_none() {
                let corrals = board.count_parts(board.floor - boxes - region);
                facts.push(Facts { shared, region, corrals, ..Facts::default() }, budget)?;
                let parent = table.insert(boxes.hash32(), &node)?;
                open.add(Step { parent, push: None, kind: 0 }, 0, false, budget)?;
            }
        }
        let bound = Matching::owning(board.part(board.floor, boxes, target, board.player, budget)?);
        let lens = context.lens(board.way, style.taste)?;
        let ((views, lease), apart) = (Default::default(), (boxes - target).len());
        Ok(Self {
            table,
            state: State { style, target, bound, lens, window, views, lease, apart, facts, open, best },
        })
    }

    /// `earlier` is the other end's probe, if that came first in this round.
    pub async fn run(
        &mut self,
        end: &mut End<'a, N>,
        work: u64,
        earlier: Option<&Self>,
    ) -> Result<Flow<Ending>, Limit> {
        let Self { table, state } = self;
        let step = |end: &mut End<'a, N>, tables: Tables<'_, N>| {
            table.make_room(1, end.budget)?;
            advance(&mut Turn { probe: state, end, tables, earlier }, table)
        };
        end.run(work, step).await
    }

    pub fn best(&self) -> Id {
        self.state.best.1
    }
}

impl<const N: usize> State<'_, N> {
    #[inline]
    fn is_within(&self, from: CellId, to: CellId) -> bool {
        self.window.as_ref().is_none_or(|window| window.has(from) && window.has(to))
    }

    #[inline]
    fn surcharge(&self, from: CellId, to: CellId) -> u32 {
        if self.is_within(from, to) { 0 } else { PER_STRAY_PUSH }
    }
}

struct Turn<'t, 'a, const N: usize> {
    probe: &'t mut State<'a, N>,
    end: &'t mut End<'a, N>,
    tables: Tables<'t, N>,
    earlier: Option<&'t Probe<'a, N>>,
}

impl<const N: usize> Strategy<N> for Turn<'_, '_, N> {
    /// The step, and its rank if that is why it was chosen.
    type Data = (Step, Option<u32>);
    type Value = ();
    type End = Ending;

    fn board(&self) -> &Board<N> {
        self.end.board
    }

    #[inline]
    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, Self::Data>> {
        let End { board, budget, pruner, .. } = &*self.end;
        while let Some(data @ (Step { parent, push, .. }, _)) = self.probe.open.pop(budget)? {
            budget.work(3)?;
            let facts = &mut self.probe.facts[parent as usize];
            let Some((push, number)) = push else {
                return Ok(Some(Node { region: Some(facts.region), ..Node::stored(table, parent, data) }));
            };
            let (taken, bit) = (facts.taken, 1u64.unbounded_shl(number.into()));
            if taken & bit == 0 {
                facts.taken |= bit;
                budget.charge(8 + Board::<N>::FLOOD);
                let node = Node::after(board, table, parent, board.as_move(push), data);
                self.tables.iter().for_each(|table| table.prefetch(node.position.boxes.hash32()));
                if !pruner.is_deadlock(&node.position, node.step.to) {
                    return Ok(Some(Node {
                        region: Some(board.region_after(facts.region, push, &node.position)),
                        ..node
                    }));
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn evaluate(&mut self, _: &mut Node<N, Self::Data>) -> Maybe<()> {
        Ok(Some(()))
    }

    /// A position with more corrals than its rank allowed for goes back in line.
    #[inline]
    fn expand(&mut self, table: &Table<N>, id: Id, node: &mut Node<N, Self::Data>, (): ()) -> Maybe<Ending> {
        let (probe, &End { board, budget, .. }, (step, rank)) = (&mut *self.probe, &*self.end, node.data);
        let Some((push, _)) = step.push else { return self.queue_steps(id, node) };
        let (parent, region, position) =
            (probe.facts[step.parent as usize], node.region(board), node.position);
        let arrival = Node { parent: parent.shared, step: node.step, ..Node::start(position, ()) };
        let shared = match self.end.arrive(self.tables, &arrival, &region)? {
            Ok(shared) => shared,
            Err(line) => return Ok(Some(Ending::Met(line))),
        };
        probe.open.count(step);
        budget.charge(2 * Board::<N>::FLOOD);
        let free = board.floor - table.boxes(step.parent);
        let [corrals, hoped] = match board.touches(push, &free) {
            [1, 1] => [parent.corrals; 2],
            _ => [
                board.count_parts(board.floor - position.boxes - region),
                parent.corrals - u32::from(board.beside(free - parent.region).has(push.from)),
            ],
        };
        let (pushes, surcharge) =
            (parent.pushes + 1, parent.surcharge + probe.surcharge(push.from, node.step.to));
        let facts = Facts { shared, region, corrals, pushes, surcharge, ..Facts::default() };
        probe.facts.push(facts, budget)?;
        let Some(rank) = rank.filter(|_| corrals > hoped) else { return self.queue_steps(id, node) };
        let rank = rank + probe.style.order.per_corral() * (corrals - hoped);
        probe.open.add(Step { parent: id, push: None, kind: 0 }, rank, true, budget).map(|()| None)
    }
}

impl<const N: usize> Turn<'_, '_, N> {
    /// Weighs a position as a d-node and queues its steps, unless it is lost or cannot reach the target.
    fn queue_steps(&mut self, id: Id, node: &mut Node<N, (Step, Option<u32>)>) -> Maybe<Ending> {
        let (probe, &End { board, budget, pruner, .. }, boxes) =
            (&mut *self.probe, &*self.end, node.position.boxes);
        if std::mem::replace(&mut probe.facts[id as usize].is_expanded, true) {
            return Ok(None);
        }
        probe.open.is_curious = id % 8 < CURIOUS_EIGHTHS;
        let Facts { shared, region, corrals, pushes, surcharge, .. } = probe.facts[id as usize];
        budget.charge(Board::<N>::FLOOD * (2 + corrals.min(2) as usize));
        let (frozen, free, style, target) =
            (board.frozen(boxes), board.floor - boxes, probe.style, probe.target);
        if !frozen.within(target) || self.end.is_lost((self.tables[0], shared), node)? {
            return Ok(None);
        }
        let Some(left) = probe.bound.of(&node.position, frozen, budget)? else { return Ok(None) };
        budget.node()?;
        let now =
            Features { left, misplaced: (boxes - target).len(), corrals, tightness: board.tightness(free) };
        probe.lens.look(boxes, budget);
        probe.best =
            probe.best.min((style.d_node.of(now) + style.per_closed_cell * (free - region).len(), shared));
        if let Some(window) = probe.window {
            let view = (boxes & window).digest((region & window).first().map_or(0, u64::from) << 48);
            if let Some(Probe { table, state }) = self.earlier {
                if let Some(&there) =
                    state.views.get(&view).filter(|&&it| (table.boxes(it) - boxes).len() < state.apart)
                {
                    return Ok(Some(Ending::Agreed(shared, state.facts[there as usize].shared)));
                }
            } else {
                probe.lease.grow(48, budget)?;
                probe.views.entry(view).or_insert(id);
            }
        }
        let fence = board.beside(free - region);
        for (number, push) in each_push(&pruner.pushes(boxes, region)).enumerate() {
            budget.charge(10);
            let Some(left) = probe.bound.after(push) else { continue };
            let (Push { from, direction }, to, [before, after]) =
                (push, board.to(push), board.touches(push, &free));
            let next = Features {
                left,
                misplaced: now.misplaced + u32::from(target.has(from)) - u32::from(target.has(to)),
                corrals: corrals - u32::from(fence.has(from) && [before, after] != [1, 1]),
                tightness: (now.tightness + after).saturating_sub(before),
            };
            let rank = style.order.of(next)
                + surcharge
                + probe.surcharge(from, to)
                + probe.lens.after(push)
                + style.per_switch * u32::from(node.step.to != from);
            let kind = style.kind(next, pushes) << 20 | u64::from(to) << 2 | direction as u64;
            let kind = (kind.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16;
            let step = Step { parent: id, push: Some((push, number.min(64) as u8)), kind };
            probe.open.add(step, rank, probe.is_within(from, to), budget)?;
        }
        probe.lens.count(budget);
        Ok(None)
    }
}
