//! Corral deadlocks: closed areas that can never be opened or finished.
//!
//! Taking boxes away never makes a position harder. So a short search plays a corral's boxes alone,
//! and drops each that gets clear; if it runs out of pushes, the whole position is lost. The smallest
//! such group is learned as a lemma.

use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::HashSet;

use super::freeze::is_frozen_off_goal;
use super::{Rule, Scope, pi_corral};
use crate::board::{Bits, Board, CellId, Position, Way, each_push};
use crate::memory::Stash;
use crate::search::knowledge::{DEAD, Lemmas};
use crate::{Limit, Objective};

/// The positions that one corral's search may expand.
const EFFORT: usize = 30;

/// Larger corrals are not searched.
const MAX_BOXES: u32 = 40;

/// The corrals remembered as not lost, by hash. A collision only misses a deadlock.
const CLEARED: usize = 1 << 17;

#[derive(Default)]
pub(super) struct CorralDeadlock<const N: usize> {
    learned: Option<Arc<Lemmas<N>>>,
    cleared: Stash<u32>,
    seen: HashSet<Position<N>>,
    open: Vec<(u32, Bits<N>, Bits<N>)>,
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
        if self.cleared.is_empty() {
            self.cleared = Stash::filled(0, CLEARED, budget)?;
        }
        let hash = group.boxes.digest(corral.digest(0));
        let (index, tag) = (hash as usize % CLEARED, (hash >> 32) as u32);
        budget.charge(4);
        if self.cleared[index] == tag {
            return Ok(false);
        }
        let zone = corral | board.beside(corral);
        if !self.is_stuck(scope, &group, zone)? {
            self.cleared[index] = tag;
            return Ok(false);
        }
        for cell in group.boxes {
            let fewer = Position { boxes: group.boxes.without(cell), ..group };
            if self.is_stuck(scope, &fewer, zone)? {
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

    /// Whether the search ran out of pushes. It tries first the positions that enclose least.
    fn is_stuck(&mut self, scope: &Scope<'_, N>, start: &Position<N>, zone: Bits<N>) -> Result<bool, Limit> {
        let Scope { board, budget, .. } = *scope;
        let region = board.region(start);
        if start.boxes.within(board.goals) || board.floor - start.boxes == region {
            return Ok(false);
        }
        self.seen.clear();
        self.open.clear();
        self.open.push((0, start.boxes, region));
        for _ in 0..EFFORT {
            let Some(next) = (0..self.open.len()).rev().min_by_key(|&index| self.open[index].0) else {
                return Ok(true);
            };
            let (_, boxes, region) = self.open.swap_remove(next);
            budget.work(3 * Board::<N>::FLOOD + self.open.len() / 16)?;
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
                    return Ok(false);
                }
                region |= next.boxes - kept;
                if self.seen.insert(Position { boxes: kept, player: region.first().unwrap_or(next.player) }) {
                    self.open.push(((kept - board.goals).len() * 4 + (closed & zone).len(), kept, region));
                }
            }
        }
        Ok(false)
    }
}
