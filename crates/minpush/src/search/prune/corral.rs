//! Corral deadlocks: closed areas that can never be opened or finished.
//!
//! Taking boxes away never makes a position harder. So a short search plays a corral's boxes alone,
//! and drops each that gets clear; if it runs out of pushes, the whole position is lost. The smallest
//! such group is learned as a lemma. A corral that keeps coming up gets longer searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;
use std::sync::Arc;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::freeze::is_frozen_off_goal;
use super::{Rule, Scope, pi_corral};
use crate::board::{Bits, Board, CellId, Position, Way, each_push};
use crate::memory::Stash;
use crate::search::knowledge::{DEAD, Lemmas};
use crate::{Limit, Objective};

/// The positions that a corral's search may expand, and two more for each time that the corral has come up.
const EFFORT: u32 = 20;

/// The times at which a corral is searched, while no search has been long enough to tell.
const SEARCHED_AT: [u16; 6] = [1, 8, 32, 128, 512, 2048];

/// Larger corrals are not searched.
const MAX_BOXES: u32 = 40;

/// The corrals remembered, by hash. A collision only misses a deadlock.
const REMEMBERED: usize = 1 << 17;

#[derive(Default)]
pub(super) struct CorralDeadlock<const N: usize> {
    learned: Option<Arc<Lemmas<N>>>,
    /// More of a corral's hash, and the times that it has come up. One that can be opened has the most.
    met: Stash<(u16, u16)>,
    /// The boxes and the region in each position of the search in hand. The others hold places in this.
    found: Stash<[Bits<N>; 2]>,
    seen: HashTable<u32>,
    open: BinaryHeap<(Reverse<u32>, u32)>,
}

#[derive(PartialEq, Eq)]
enum Fate {
    Stuck,
    Opens,
    Untold,
}

impl<const N: usize> Rule<N> for CorralDeadlock<N> {
    const NAME: &'static str = "corral";
    const KEEPS: &'static [Objective] = Objective::ALL;

    #[inline]
    fn is_deadlock(&mut self, scope: &Scope<'_, N>, position: &Position<N>, moved: CellId) -> bool {
        let holds = |learned: &Lemmas<N>| {
            learned.holding(position, moved, scope.budget, |_, _| ControlFlow::Break(()))
        };
        self.learned.as_ref().is_some_and(|learned| holds(learned).is_break())
    }

    fn finds_deadlock(
        &mut self,
        scope: &Scope<'_, N>,
        position: &Position<N>,
        region: Bits<N>,
        moved: CellId,
    ) -> Result<bool, Limit> {
        match self.search(scope, position, region, moved) {
            // The rule is not worth the end of the search that asked.
            Err(Limit::Memory) => {
                let store = scope.knowledge.deadlocks(scope.board);
                self.learned.take().into_iter().for_each(|learned| store.forget(&learned, scope.budget));
                Ok(false)
            }
            found => found,
        }
    }
}

impl<const N: usize> CorralDeadlock<N> {
    /// Tries each corral, and then together all that the moved box is joined to.
    fn search(
        &mut self,
        scope: &Scope<'_, N>,
        position: &Position<N>,
        region: Bits<N>,
        moved: CellId,
    ) -> Result<bool, Limit> {
        let Scope { board, budget, .. } = *scope;
        let store = scope.knowledge.deadlocks(board);
        store.refresh(self.learned.get_or_insert_with(|| store.lemmas()), budget);
        let closed = board.floor - position.boxes - region;
        if board.way == Way::Pull || closed.is_empty() {
            return Ok(false);
        }
        // A position may have waited in a queue since before its deadlock was learned.
        let fence = board.beside(closed) & position.boxes;
        if fence.into_iter().any(|cell| self.is_deadlock(scope, position, cell)) {
            return Ok(true);
        }
        let (behind_fence, mut seeds) = (board.floor - region - board.beside(region), closed);
        while let Some(seed) = seeds.first() {
            let area = Bits::one(seed).flood(behind_fence, board.stride);
            seeds -= area;
            let corral = area | board.beside(area) & position.boxes;
            budget.work(Board::<N>::FLOOD)?;
            if self.examine(scope, position, corral)? {
                return Ok(true);
            }
        }
        budget.work(Board::<N>::FLOOD)?;
        let cluster = Bits::one(moved).flood(board.floor - region, board.stride);
        Ok(cluster.meets(closed) && self.examine(scope, position, cluster)?)
    }

    fn examine(
        &mut self,
        scope: &Scope<'_, N>,
        position: &Position<N>,
        corral: Bits<N>,
    ) -> Result<bool, Limit> {
        let Scope { board, budget, .. } = *scope;
        let mut group = Position { boxes: corral & position.boxes, ..*position };
        if group.boxes.within(board.goals) || group.boxes.len() > MAX_BOXES {
            return Ok(false);
        }
        if self.met.is_empty() {
            self.met = Stash::defaults(REMEMBERED, budget)?;
        }
        let hash = group.boxes.digest(corral.digest(0));
        let (index, tag) = (hash as usize % REMEMBERED, (hash >> 48) as u16);
        budget.charge(4);
        let times = if self.met[index].0 == tag { self.met[index].1.saturating_add(1) } else { 1 };
        self.met[index] = (tag, times);
        if !SEARCHED_AT.contains(&times) {
            return Ok(false);
        }
        let (zone, effort) = (corral | board.beside(corral), EFFORT + 2 * u32::from(times));
        let fate = self.fate(scope, &group, zone, effort)?;
        if fate != Fate::Stuck {
            self.met[index].1 = if fate == Fate::Opens { u16::MAX } else { times };
            return Ok(false);
        }
        // Should the lemma be forgotten, it can be learned again.
        self.met[index].1 = times - 1;
        for cell in group.boxes {
            let fewer = Position { boxes: group.boxes.without(cell), ..group };
            if self.fate(scope, &fewer, zone, effort)? == Fate::Stuck {
                group = fewer;
            }
        }
        scope
            .knowledge
            .deadlocks(board)
            .lemmas()
            .learn(group.boxes, board.region(&group), DEAD, budget)
            .map(|_| true)
    }

    /// It tries first the positions that enclose least.
    fn fate(
        &mut self,
        scope: &Scope<'_, N>,
        start: &Position<N>,
        zone: Bits<N>,
        effort: u32,
    ) -> Result<Fate, Limit> {
        let Scope { board, budget, .. } = *scope;
        let region = board.region(start);
        if start.boxes.within(board.goals) || board.floor - start.boxes == region {
            return Ok(Fate::Opens);
        }
        self.found.clear();
        self.seen.clear();
        self.open.clear();
        self.open.push((Reverse(0), self.found.push([start.boxes, region], budget)?));
        for _ in 0..effort {
            let Some((_, next)) = self.open.pop() else { break };
            let [boxes, region] = self.found[next as usize];
            budget.work(3 * Board::<N>::FLOOD + 1)?;
            let corral = pi_corral::of_group(board, boxes, region);
            for push in each_push(&corral.map_or_else(|| board.pushes(boxes, region), |corral| corral.pushes))
            {
                let mut next = board.play(boxes, push);
                budget.charge(2 + N);
                if is_frozen_off_goal(board, &next, board.to(push))
                    || self.is_deadlock(scope, &next, board.to(push))
                {
                    continue;
                }
                budget.charge(4 + 2 * Board::<N>::FLOOD);
                next.boxes &= zone;
                let mut region = board.region_after(region, push, &next);
                let closed = board.floor - next.boxes - region;
                let kept = closed.flood(board.floor - region, board.stride) & next.boxes;
                if kept.within(board.goals) {
                    return Ok(Fate::Opens);
                }
                region |= next.boxes - kept;
                let (state, found) = ([kept, region], &self.found);
                let hash = |[boxes, _]: &[Bits<N>; 2]| boxes.digest(0);
                let (is_same, rehash) =
                    (|&id: &u32| found[id as usize] == state, |&id: &u32| hash(&found[id as usize]));
                if let Entry::Vacant(place) = self.seen.entry(hash(&state), is_same, rehash) {
                    let id = *place.insert(self.found.push(state, budget)?).get();
                    self.open.push((Reverse((kept - board.goals).len() * 4 + (closed & zone).len()), id));
                }
            }
        }
        Ok(if self.open.is_empty() { Fate::Stuck } else { Fate::Untold })
    }
}
