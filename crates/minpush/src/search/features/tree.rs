//! One feature-space search, forward or backward.

use super::hotspots::Hotspots;
use super::niches::{Niches, Waiting};
use super::plan::Plan;
use super::style::Style;
use super::score::{ADVISORS, Niche, Score, small};
use crate::Limit;
use crate::board::{Bits, Board, Haul, Position, Push, Reach, Way, each_direction, movers};
use crate::bound::PushBound;
use crate::deadlock;
use crate::search::store::{Id, ROOT, Store};
use crate::search::{Game, Run, knob};

/// The moves that an advisor may try before it finds one that is not lost.
const TRIES: usize = 6;

pub(super) struct Visit {
    parent: Id,
    haul: Haul,
    pushes: u32,
}

struct Child {
    /// A lower bound on the solutions through it.
    total: u32,
    score: Score,
    haul: Haul,
    length: u16,
    /// Whether it lets the player make a push that was out of reach.
    opens: bool,
    advised: bool,
    useless: bool,
}

pub(super) enum Growth {
    Grew,
    /// This haul from this node leads to the end, or to a node of the opposite tree.
    Arrived(Id, Haul, Option<Id>),
    Exhausted,
}

pub(super) struct Tree<'a, const N: usize> {
    run: Run<'a, N>,
    board: &'a Board<N>,
    pub plan: Plan<N>,
    plan_cells: Bits<N>,
    hotspots: &'a Hotspots<N>,
    reach: Reach<'a, N>,
    bound: PushBound<'a, N>,
    pub store: Store<N, Visit>,
    niches: Niches<Niche, (Score, u16)>,
    starts: Vec<Position<N>>,
    children: Vec<Child>,
    scratch: Vec<u16>,
    style: Style,
}

impl<'a, const N: usize> Tree<'a, N> {
    pub fn new(run: Run<'a, N>, game: &'a Game<N>, plan: Plan<N>, style: Style) -> Result<Self, Limit> {
        let board = &game.board;
        Ok(Self {
            run,
            board,
            plan_cells: plan.cells(),
            plan,
            hotspots: game.hotspots(run.budget)?,
            reach: Reach::new(board),
            bound: PushBound::new(board, &game.distances),
            store: Store::new(run.budget)?,
            niches: Niches::new(style.delay),
            starts: board.starts(),
            children: Vec::new(),
            scratch: Vec::new(),
            style,
        })
    }

    /// Plays the best waiting move of the next niche.
    pub fn grow(&mut self, opposite: Option<&Store<N, Visit>>) -> Result<Growth, Limit> {
        if let Some(start) = self.starts.pop() {
            return self.visit(start, Visit { parent: ROOT, haul: Haul::default(), pushes: 0 }, 0, None, opposite).map(|growth| growth.unwrap_or(Growth::Grew));
        }
        let Some(turn) = self.niches.next_turn() else { return Ok(Growth::Exhausted) };
        for _ in 0..64 {
            let Some(next) = self.niches.pop(self.run.budget)? else { break };
            let (parent, haul) = (next.parent.0, next.haul);
            let (position, pushes) = (haul.play(self.store[parent].boxes), self.store[parent].data.pushes + u32::from(next.rank.1));
            if let Some(growth) = self.visit(position, Visit { parent, haul, pushes }, next.weight, Some(turn), opposite)? {
                return Ok(growth);
            }
        }
        Ok(Growth::Grew)
    }

    /// The position's bound, unless it was seen or is lost.
    fn vet(&mut self, position: &Position<N>, region: Bits<N>, pushes: u32, moved: Option<Haul>) -> Result<Option<u32>, Limit> {
        let (board, Run { budget, corrals, .. }) = (self.board, self.run);
        budget.work(20 + 2 * Board::<N>::FLOOD)?;
        if self.store.find_by(position.boxes, |seen| region.has(seen.player) && (!self.style.thrifty || seen.data.pushes <= pushes)).is_ok() {
            return Ok(None);
        }
        let frozen = deadlock::frozen(board, position.boxes);
        if !frozen.within(board.goals) {
            return Ok(None);
        }
        let left = self.bound.of(position, frozen, budget)?.filter(|left| pushes + left < self.run.ledger.upper().0);
        Ok(match moved {
            Some(haul) if left.is_some() && corrals.is_lost(board, position, region, haul.to, budget)? => None,
            _ => left,
        })
    }

    fn visit(
        &mut self,
        position: Position<N>,
        visit: Visit,
        weight: u16,
        home: Option<Niche>,
        opposite: Option<&Store<N, Visit>>,
    ) -> Result<Option<Growth>, Limit> {
        let (board, budget) = (self.board, self.run.budget);
        let (region, pushes) = (board.region(&position), visit.pushes);
        let Some(left) = self.vet(&position, region, pushes, home.map(|_| visit.haul))? else { return Ok(None) };
        let Err(vacancy) = self.store.find_by(position.boxes, |_| false) else { return Ok(None) };
        let id = self.store.insert(vacancy, &position, visit, budget)?;
        budget.node()?;
        let now = match self.list_children(position.boxes, region, (pushes, left), opposite)? {
            Ok(now) => now,
            Err((haul, met)) => return Ok(Some(Growth::Arrived(id, haul, met))),
        };
        self.advise(position.boxes, pushes, &now)?;
        let own = (now.stranded, now.unpacked, now.parts, if self.style.by_links { now.links } else { 0 }, 0);
        let niche = home.filter(|_| self.style.sticky).map_or(own, |home| home.min(own));
        let lower = self.run.ledger.lower();
        let waste = |child: &Child| if self.style.thrifty { (child.total.saturating_sub(lower).div_ceil(2) * 2 + 1).ilog2() as u8 } else { 0 };
        self.children.retain(|child| !child.useless);
        self.children.sort_by_key(waste);
        for group in self.children.chunk_by(|one, other| waste(one) == waste(other)) {
            let waiting = group.iter().map(|&Child { score, haul, advised, length, .. }| {
                Waiting::new(id, haul, (score, length), weight.saturating_add((!advised).into()), advised)
            });
            self.niches.add((niche.0, niche.1, niche.2, niche.3, waste(&group[0])), waiting, budget)?;
        }
        Ok(Some(Growth::Grew))
    }

    /// Scores every haul. Returns the position's own score, or a haul that ends the search.
    fn list_children(
        &mut self,
        boxes: Bits<N>,
        region: Bits<N>,
        (pushes, left): (u32, u32),
        opposite: Option<&Store<N, Visit>>,
    ) -> Result<Result<Score, (Haul, Option<Id>)>, Limit> {
        let (board, Run { budget, corrals, .. }) = (self.board, self.run);
        let parts = board.parts(board.floor - boxes).count() as i32;
        let forced = (board.way == Way::Push).then(|| deadlock::forced_pushes(board, boxes, region));
        let possible = board.pushes(boxes, region);
        let conflicts = boxes.into_iter().map(|cell| self.hotspots.conflicts(cell, boxes)).sum::<u32>() / 2;
        let (mut now, upper) = (Score::default(), self.run.ledger.upper().0);
        self.children.clear();
        budget.charge(6 * Board::<N>::FLOOD);
        for from in movers(forced.flatten().unwrap_or(possible)) {
            let others = boxes.without(from);
            let (beside_others, their_conflicts) = (board.beside(others), conflicts - self.hotspots.conflicts(from, others));
            let blocked = each_direction(|way| board.facing(board.pushes(others, board.floor - others)[way as usize] - possible[way as usize], way));
            let out_of_reach = if board.way == Way::Push { movers(blocked) - region } else { board.floor - boxes - region }.without(from);
            let (packed, mut plain) = (self.plan.packing(others), None);
            let stops = self.reach.explore(boxes, region, from, budget)?;
            budget.charge(stops.len() * (6 + N + boxes.len() as usize / 8) + 4 * N + self.plan.len());
            for stop in stops {
                let (haul, next) = (stop.haul, stop.haul.play(boxes));
                let mut distance = left;
                if stop.pushes > 0 {
                    let met = opposite.and_then(|store| store.find_by(next.boxes, |seen| stop.region.has(seen.player)).ok());
                    if pushes + stop.pushes >= upper {
                        continue;
                    }
                    if met.is_some() || board.is_end(next.boxes, stop.region) {
                        return Ok(Err((haul, met)));
                    }
                    let Some(bound) = self.bound.after_haul(left, haul).filter(|bound| pushes + stop.pushes + bound < upper) else { continue };
                    distance = bound;
                    if board.way == Way::Push
                        && (beside_others.has(haul.to) && !deadlock::frozen(board, next.boxes).within(board.goals)
                            || parts + i32::from(stop.parts) > 1 && corrals.is_known(&next, haul.to, budget))
                    {
                        continue;
                    }
                }
                let (progress, stranded) = if self.plan_cells.has(haul.to) || self.plan.slack(haul.to) > 0 {
                    let packing = self.plan.packing(next.boxes);
                    budget.charge(self.plan.len() / 4 + boxes.len() as usize / 4);
                    (packing.progress, self.plan.stranded(next.boxes - packing.placed, &mut self.scratch))
                } else {
                    *plain.get_or_insert_with(|| (packed.progress, self.plan.stranded(next.boxes - packed.placed, &mut self.scratch)))
                };
                let sides = each_direction(|way| (board.shift(stop.region, way) & next.boxes).len());
                let score = Score {
                    stranded: if self.style.minds_stranded { small(stranded) } else { 0 },
                    unpacked: if self.style.by_distance { distance as u16 } else { u16::MAX.saturating_sub(progress as u16) },
                    parts: small(parts + i32::from(stop.parts)),
                    links: small(stop.links),
                    hotspots: if self.style.minds_hotspots { small(their_conflicts + self.hotspots.conflicts(haul.to, others)) } else { 0 },
                    immobility: u16::MAX - sides.iter().sum::<u32>() as u16,
                    distance: distance.try_into().unwrap_or(u16::MAX),
                };
                if stop.pushes == 0 {
                    now = score;
                } else {
                    let opens = stop.region.meets(out_of_reach);
                    self.children.push(Child { total: pushes + stop.pushes + distance, length: stop.pushes as u16, score, haul, opens, advised: false, useless: false });
                }
            }
        }
        Ok(Ok(now))
    }

    /// Lets each advisor choose a move that is neither seen nor lost.
    fn advise(&mut self, boxes: Bits<N>, pushes: u32, now: &Score) -> Result<(), Limit> {
        for advisor in ADVISORS {
            for _ in 0..TRIES {
                self.run.budget.charge(self.children.len() / 4);
                let usable = self.children.iter().enumerate().filter(|(_, child)| !child.useless);
                let ranked = usable.filter_map(|(index, child)| Some((if self.style.thrifty { child.total } else { 0 }, advisor(now, &child.score, child.opens)?, child.score, index)));
                let Some((.., index)) = ranked.min() else { break };
                let Child { haul, advised, length, .. } = self.children[index];
                let next = haul.play(boxes);
                if advised || self.vet(&next, self.board.region(&next), pushes + u32::from(length), Some(haul))?.is_some() {
                    self.children[index].advised = true;
                    break;
                }
                self.children[index].useless = true;
            }
        }
        Ok(())
    }

    /// The pushes from this tree's start to a node and one haul on, in the forward game's order.
    pub fn line(&mut self, mut id: Id, last: Option<Haul>) -> Result<Vec<Push>, Limit> {
        let mut hauls = Vec::from_iter(last);
        while self.store[id].data.parent != ROOT {
            hauls.push(self.store[id].data.haul);
            id = self.store[id].data.parent;
        }
        hauls.reverse();
        let line = self.reach.unfold(self.store[id].position(), &hauls, self.run.budget)?;
        Ok(self.board.forward(line))
    }

    pub fn debug(&self) {
        if knob("V", 0) > 1 {
            let best = self.niches.niches.iter().min_by_key(|(k, _)| (k.1, k.0, k.2));
            eprintln!("{:?} nodes {} niches {} plan {} best {:?}", self.board.way, self.store.len(), self.niches.niches.len(), self.plan.len(), best.map(|(k, _)| (k.0, u16::MAX - k.1, k.2)));
            if knob("V", 0) > 1 {
                self.plan.debug(self.board);
                if let Some(w) = best.and_then(|b| self.niches.peek(b.0)) {
                    let node = &self.store[w];
                    for c in 0..self.board.cells as u16 {
                        eprint!("{}{}", match (self.board.floor.has(c), node.boxes.has(c), self.board.goals.has(c)) { (false, ..) => '#', _ if c == node.player => '@', (_, true, true) => '*', (_, true, _) => '$', (_, _, true) => '.', _ => ' ' }, if (c + 1) % self.board.stride as u16 == 0 { "\n" } else { "" });
                    }
                }
            }
        }
    }
}

impl<const N: usize> Drop for Tree<'_, N> {
    fn drop(&mut self) {
        self.debug();
    }
}
