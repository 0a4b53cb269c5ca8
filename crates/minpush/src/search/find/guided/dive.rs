//! One best-first search along a script.
//!
//! Moves wait in classes, by the pushes that they are known to need in all and by the steps of the script
//! still to do. A move that the oracle refutes goes on to the class for two more pushes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rand::{Rng, RngCore};
use rand_chacha::ChaCha8Rng;

use super::script::Script;
use crate::board::{Bits, Board, MacroMove, Position, Reach, Way, movers};
use crate::budget::Maybe;
use crate::memory::{Lease, Stash};
use crate::search::bound::Matching;
use crate::search::context::Context;
use crate::search::prove::{Guide, Verdict};
use crate::search::prune::Pruner;
use crate::search::tables::best_first::{Node, Strategy};
use crate::search::tables::{Id, ROOT, Table};
use crate::{Limit, Objective};

/// The nodes that the oracle may take for one position.
const ORACLE_NODES: u64 = 1000;

/// A turn goes to a class at most this many units above the cheapest.
const MAX_LEAP: u32 = 8;

/// The most units that a box's way to its place in the script may cost. A single push may cost more.
const ARRIVAL_UNITS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Shift,
    Arrival,
    Push,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting {
    /// The moves since the last progress that neither the script nor the oracle advised.
    strays: u32,
    rank: u32,
    parent: Reverse<Id>,
    step: MacroMove,
    units: u32,
    kind: Kind,
}

/// How far a position has come in the script, and at what cost.
#[derive(Clone, Copy)]
pub(super) struct Progress<const N: usize> {
    arrived: Bits<N>,
    shifts: usize,
    units: u32,
}

pub(super) struct Dive<'g, 'a, const N: usize> {
    context: Context<'a, N>,
    board: &'a Board<N>,
    pruner: Pruner<'a, N>,
    guide: &'g mut Guide<'a, N>,
    script: Script<'a, N>,
    /// The oracle lets any number of boxes take one goal, and this does not.
    matching: Matching<'a, N>,
    random: ChaCha8Rng,
    /// The pushes of a solution that costs no units.
    base: i64,
    /// The most pushes that this dive tries for.
    ceiling: u32,
    progress: Stash<Progress<N>>,
    classes: BTreeMap<(u32, u32), BinaryHeap<Reverse<Waiting>>>,
    turn: (u32, u32),
    steps_left: u64,
    reach: Reach<'a, N>,
    lease: Lease,
}

impl<'g, 'a, const N: usize> Dive<'g, 'a, N> {
    /// It tries for up to `margin` units above the bound.
    pub fn new(
        context: Context<'a, N>,
        way: Way,
        guide: &'g mut Guide<'a, N>,
        script: Script<'a, N>,
        (margin, steps_left): (u32, u64),
    ) -> Result<Self, Limit> {
        let (board, pruner) = (&context.problem(way)?.board, context.pruner(way, Objective::Any)?);
        let base_of = |step: MacroMove| guide.last.costs().base(board.boxes, step.player);
        let base = board.first_steps().map(base_of).min().unwrap_or(0);
        let waiting = |step| {
            let units = (base_of(step) - base) as u32 / 2;
            Reverse(Waiting { strays: 0, rank: 0, parent: Reverse(ROOT), step, units, kind: Kind::Push })
        };
        let classes =
            BTreeMap::from([((guide.bound(), u32::MAX), board.first_steps().map(waiting).collect())]);
        let ceiling = guide.bound().max(context.lower().first).min(1 << 20) + 2 * margin;
        let (random, reach, (progress, turn, lease)) =
            (context.random(), Reach::new(board), Default::default());
        Ok(Self {
            context,
            board,
            pruner,
            guide,
            script,
            matching: Matching::new(board, &context.problem(way)?.distances),
            random,
            base,
            ceiling,
            progress,
            classes,
            turn,
            steps_left,
            reach,
            lease,
        })
    }

    /// Three turns of four go to the furthest class for some number of pushes. All classes share the fourth.
    fn next(&mut self) -> Option<((u32, u32), Waiting)> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let (least, most) = (self.classes.first_key_value()?.0.0, self.classes.last_key_value()?.0.0);
        let from = match self.steps_left % 4 {
            0 => (self.turn.0, self.turn.1.saturating_add(1)),
            _ => (least + 2 * self.random.random_range(0..=((most - least) / 2).min(MAX_LEAP)), 0),
        };
        let class = *self.classes.range(from..).chain(&self.classes).next()?.0;
        if self.steps_left.is_multiple_of(4) {
            self.turn = class;
        }
        let heap = self.classes.get_mut(&class)?;
        let Reverse(waiting) = heap.pop()?;
        if heap.is_empty() {
            self.classes.remove(&class);
        }
        Some((class, waiting))
    }
}

impl<const N: usize> Strategy<N> for Dive<'_, '_, N> {
    type Data = ((u32, u32), Waiting, Progress<N>);
    /// The oracle's pushes to go.
    type Value = u32;
    type End = ();

    fn board(&self) -> &Board<N> {
        self.board
    }

    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, Self::Data>> {
        self.context.budget.work(40 + 3 * Board::<N>::FLOOD)?;
        self.ceiling = self.ceiling.min(self.context.upper().first.saturating_sub(1));
        self.classes.split_off(&(self.ceiling + 1, 0));
        let Some((class, waiting @ Waiting { parent: Reverse(parent), step, kind, .. })) = self.next() else {
            return Ok(None);
        };
        let start = Progress { arrived: Bits::EMPTY, shifts: self.script.shifts(), units: 0 };
        let Progress { arrived, shifts, units } =
            self.progress.get(parent as usize).copied().unwrap_or(start);
        let arrived = if kind == Kind::Push { arrived } else { step.play(arrived).boxes };
        let progress = Progress {
            arrived,
            shifts: shifts - usize::from(kind == Kind::Shift),
            units: units + waiting.units,
        };
        Ok(Some(Node::after(self.board, table, parent, step, (class, waiting, progress))))
    }

    fn covers(&self, table: &Table<N>, earlier: Id, node: &mut Node<N, Self::Data>) -> bool {
        let (seen, now) = (&self.progress[earlier as usize], node.data.2);
        (seen.arrived, seen.shifts) == (now.arrived, now.shifts)
            && seen.units <= now.units
            && node.is_at(self.board, table, earlier)
    }

    fn evaluate(&mut self, node: &mut Node<N, Self::Data>) -> Maybe<u32> {
        let (position, (class, waiting, Progress { arrived, shifts, units })) = (node.position, node.data);
        if node.moved().is_some_and(|moved| self.pruner.is_deadlock(&position, moved))
            || waiting.kind != Kind::Push
                && !self.script.allows(&mut self.guide.first, Position { boxes: arrived, ..position }, shifts)
        {
            return Ok(None);
        } else if self.board.is_end(position.boxes, node.region(self.board)) {
            return Ok(Some(0));
        }
        let frozen = self.board.frozen(position.boxes);
        let Some(ahead) = self.matching.of(&position, frozen, self.context.budget)? else { return Ok(None) };
        let made =
            self.base + 2 * i64::from(units) - self.guide.last.costs().base(position.boxes, position.player);
        let matched = made + i64::from(ahead);
        let committed = i64::from(units + self.script.stages[shifts].1);
        let needed = match u32::try_from((i64::from(class.0) - self.base) / 2 - committed) {
            Ok(slack) if matched <= class.0.into() => {
                match self.guide.last.ask(&position, slack, ORACLE_NODES)? {
                    Verdict::Solved { pushes, .. } => return Ok(Some(pushes)),
                    Verdict::Refuted(sum) => sum.cost,
                    Verdict::Open => slack + 1,
                }
            }
            _ => 0,
        };
        let pushes = matched.max(self.base + 2 * (committed + i64::from(needed)));
        if pushes <= self.ceiling.into() {
            self.classes.entry((pushes as u32, class.1)).or_default().push(Reverse(waiting));
        }
        Ok(None)
    }

    /// Queues the next shift, the arrivals and the single pushes.
    fn expand(&mut self, table: &Table<N>, id: Id, node: &mut Node<N, Self::Data>, tangle: u32) -> Maybe<()> {
        let (board, budget, region) = (self.board, self.context.budget, node.region(self.board));
        let (position, ((pushes, home), waiting, progress @ Progress { arrived, shifts, .. })) =
            (node.position, node.data);
        self.progress.push(progress, budget)?;
        if board.is_end(position.boxes, region) {
            return self.context.offer(table.unfolded(&mut self.reach, id, None, budget)?).map(|()| None);
        }
        budget.node()?;
        let to_do = (position.boxes - arrived).len() + shifts as u32;
        let strays = if to_do < home { 0 } else { waiting.strays };
        let (hint, mut moves) =
            (self.guide.last.hint(&position).1.map(|push| board.as_move(push)), Vec::new());
        let mut add = |step, units, kind, is_advised: bool, order: u32| {
            let rank = (16 * tangle + order) << 6 | self.random.next_u32() & 63;
            moves.push(Reverse(Waiting {
                strays: strays + u32::from(!is_advised),
                rank,
                parent: Reverse(id),
                step,
                units,
                kind,
            }));
        };
        let (legal, costs) = (board.pushes(position.boxes, region), self.guide.last.costs());
        // The units in both parts. They depend on the ends of a way and on its length alone.
        let units = |step: MacroMove, pushes: u32| {
            let rise = costs.potential(step.to, step.player) - costs.potential(step.from, position.player);
            pushes.saturating_add_signed(rise) / 2
        };
        if let Some(shift) =
            self.script.shift(shifts).filter(|it| (legal[it.direction as usize] & arrived).has(it.from))
        {
            add(board.as_move(shift), units(board.as_move(shift), 1), Kind::Shift, true, 0);
        }
        let places = self.script.stages[shifts].0 - arrived;
        for cell in places & position.boxes {
            add(MacroMove { from: cell, to: cell, player: position.player }, 0, Kind::Arrival, true, 1);
        }
        for from in movers(self.pruner.pushes(position.boxes, region)) - arrived {
            let allows = |step, pushes| {
                units(step, pushes) <= if pushes == 1 { u8::MAX.into() } else { ARRIVAL_UNITS }
            };
            for stop in &self.reach.explore_if(position.boxes, region, from, allows, budget)?[1..] {
                let (units, is_hint) = (units(stop.step, stop.pushes), hint == Some(stop.step));
                if places.has(stop.step.to) {
                    add(stop.step, units, Kind::Arrival, units == 0, 1 + units.min(5));
                }
                if stop.pushes == 1 {
                    let order = if from == node.step.to { 3 } else { 4 + units.min(4) };
                    add(stop.step, units, Kind::Push, is_hint, if is_hint { 2 } else { order });
                }
            }
        }
        self.lease.grow(2 * size_of_val(&moves[..]), budget)?;
        budget.charge(3 * moves.len());
        if !moves.is_empty() {
            self.classes.entry((pushes, to_do)).or_default().extend(moves);
        }
        Ok(None)
    }
}
