//! Why each lemma holds: for each of its pushes, the lemmas that hold after it.

use super::arena::Arena;
use super::blame::needed_pushes;
use super::frame::Frame;
use crate::Limit;
use crate::board::{Push, each_push};
use crate::budget::Budget;
use crate::memory::Stash;
use crate::search::bound::{Group, Penalties};
use crate::search::knowledge::{DEAD, Discounts, LemmaId};

#[derive(Clone, Copy, Default)]
struct Reason {
    cost: u32,
    /// Its branches.
    first: u32,
    end: u32,
}

#[derive(Clone, Copy)]
struct Branch {
    push: Push,
    cost: u32,
    /// Its lemmas.
    first: u32,
    end: u32,
}

#[derive(Default)]
pub(in crate::search::prove) struct Reasons {
    /// By lemma.
    reasons: Stash<Reason>,
    branches: Stash<Branch>,
    lemmas: Stash<LemmaId>,
}

impl Reasons {
    /// Begins a lemma's reason, unless it has one for as high a cost.
    pub(super) fn start(&mut self, id: LemmaId, cost: u32, budget: &Budget<'_>) -> Result<bool, Limit> {
        self.reasons.grow((id as usize + 1).saturating_sub(self.reasons.len()), budget)?;
        let (reason, first) = (&mut self.reasons[id as usize], self.branches.len() as u32);
        let is_higher = cost > reason.cost;
        if is_higher {
            *reason = Reason { cost, first, end: first };
        }
        Ok(is_higher)
    }

    /// The least that pushes must cost for each of these sets of lemmas to add up to `units`: a
    /// saturated cost function (Seipp, Keller and Helmert 2020). With it comes the part of each lemma's cost that is needed.
    pub fn saturate(
        &self,
        roots: &[Vec<LemmaId>],
        units: u32,
        cells: usize,
        budget: &Budget<'_>,
    ) -> Result<(Discounts, Vec<u32>), Limit> {
        let (mut used, mut wanted, mut waiting) =
            (vec![[0u8; 4]; cells], vec![0; self.reasons.len()], Vec::new());
        let ask = |lemmas: &[LemmaId], mut units: u32, wanted: &mut [u32], waiting: &mut Vec<usize>| {
            for id in lemmas.iter().map(|&id| id as usize) {
                let part = units.min(self.reasons[id].cost);
                units -= part;
                if part > wanted[id] {
                    wanted[id] = part;
                    waiting.push(id);
                }
            }
            assert_eq!(units, 0, "lemmas do not add up to what was proven");
        };
        roots.iter().for_each(|lemmas| ask(lemmas, units, &mut wanted, &mut waiting));
        while let Some(id) = waiting.pop() {
            let (Reason { first, end, .. }, units) = (self.reasons[id], wanted[id]);
            for branch in &self.branches[first as usize..end as usize] {
                budget.work(2)?;
                let lemmas = &self.lemmas[branch.first as usize..branch.end as usize];
                let after: u32 = lemmas.iter().map(|&id| self.reasons[id as usize].cost).sum();
                let used = &mut used[usize::from(branch.push.from)][branch.push.direction as usize];
                let needed = units.saturating_sub(after).min(branch.cost);
                *used = (*used).max(needed.try_into().expect("a push's cost is a byte"));
                ask(lemmas, units.saturating_sub(u32::from(*used)), &mut wanted, &mut waiting);
            }
        }
        Ok((used, wanted))
    }
}

/// Notes why a group of a frame's boxes costs this much, if the search keeps reasons.
pub(super) fn note<const N: usize>(
    arena: &mut Arena<'_, N>,
    frame: &mut Frame<N>,
    group: Group,
    id: LemmaId,
    cost: u32,
) -> Result<(), Limit> {
    if arena.reasons.is_none() {
        return Ok(());
    }
    let (budget, boxes) = (arena.budget, arena.boxes(group));
    let (mut after, mut lemmas, mut branches) = (Penalties::default(), Vec::new(), Vec::new());
    let (pushes, _) = needed_pushes(arena, frame, boxes, arena.region_among(boxes, frame));
    for push in each_push(&pushes) {
        let push_cost = arena.relaxation.costs.of(push);
        if push_cost < DEAD {
            let child = arena.child(frame, push)?;
            let child = &frame.children[child];
            after.select(&frame.held, group & !(1 << child.index));
            after.add_all(&child.own);
            // Lemmas that make up for the push's own cost leave that cost to the other part.
            let known = child.bound(&frame.held, group, cost + push_cost - 1);
            let known = known.cost.saturating_sub(push_cost).max(cost.saturating_sub(push_cost)).min(cost);
            let first = lemmas.len();
            assert!(after.name(group, known, &mut lemmas), "a lemma lost its reason");
            branches.push((push, push_cost, first, lemmas.len()));
            budget.charge(8);
        }
    }
    if let Some(reasons) = &mut arena.reasons
        && reasons.start(id, cost, budget)?
    {
        let offset = reasons.lemmas.len();
        reasons.lemmas.grow(lemmas.len(), budget)?.copy_from_slice(&lemmas);
        for (push, cost, first, end) in branches {
            reasons.branches.push(
                Branch { push, cost, first: (offset + first) as u32, end: (offset + end) as u32 },
                budget,
            )?;
        }
        reasons.reasons[id as usize].end = reasons.branches.len() as u32;
    }
    Ok(())
}
