//! Makes a lemma as small as it can be, since fewer boxes hold in more positions.
//!
//! Each box is first tried away by a look one push ahead. Once a position has cost many nodes, each is
//! also tried away by a search of its own.

use super::arena::Arena;
use super::blame::needed_pushes;
use super::frame::{Child, Frame, Stage};
use super::{Mode, Verdict};
use crate::Limit;
use crate::board::{Position, each_push};
use crate::search::bound::{Group, Penalty, Sum, members};
use crate::search::knowledge::DEAD;

/// A position gets searches of a tier once this many nodes under it have had none of that tier. Together they
/// may take as many again.
const TIERS: [u64; 5] = [25, 200, 1600, 12_800, 102_400];

/// Where more boxes than this of 256 have had to stay, as in dense levels, shrinking does not pay.
const HOPELESS: u32 = 160;

/// Of the lemmas where shrinking does not pay, this many are left alone for each that is tried.
const SKIPS: u32 = 9;

/// For each tier, the nodes so far that no shrinking has answered for.
pub(super) type Marks = [u64; TIERS.len()];

/// Learns the lemma for a frame whose blamed boxes are closed. Returns the sum that refutes it.
pub(super) fn learn<const N: usize>(arena: &mut Arena<'_, N>, frame: &mut Frame<N>) -> Result<Sum, Limit> {
    let (mut group, mut needed, mut rest) = (frame.blamed, frame.slack + 1 - frame.rest.cost, frame.rest);
    let parts = frame.held.iter().map(|penalty| penalty.group).filter(|part| part & !group == 0);
    let parts = arrayvec::ArrayVec::<Group, 16>::from_iter(parts.take(16));
    for part in parts.into_iter().chain(members(group).map(|index| 1 << index)) {
        let fewer = group & !part;
        if part & !group == 0 && fewer != 0 {
            let others = frame.held.sum(frame.group & !fewer, frame.slack);
            let wanted = (frame.slack + 1).saturating_sub(others.cost).max(1);
            if may_suffice(arena, frame, fewer, wanted)
                && look_ahead(arena, frame, fewer, wanted, wanted)? >= wanted
            {
                (group, needed, rest) = (fewer, wanted, others);
            }
        }
    }
    let cost = look_ahead(arena, frame, group, needed, DEAD)?.max(needed);
    let boxes = arena.boxes(group);
    let id = arena.learn(boxes, arena.region_among(boxes, frame), cost)?;
    super::record::note(arena, frame, group, id, cost)?;
    frame.held.add(Penalty { group, cost, id });
    frame.blamed = group;
    Ok(if cost > frame.slack {
        Sum { group, cost }
    } else {
        Sum { group: group | rest.group, cost: cost + rest.cost }
    })
}

/// Whether a part of the blamed boxes passes [`look_ahead`] on the pushes that it is known to have. That takes no flood.
#[inline]
fn may_suffice<const N: usize>(arena: &Arena<'_, N>, frame: &Frame<N>, group: Group, wanted: u32) -> bool {
    let is_needed = |child: &&Child| {
        group >> child.index & 1 == 1 && frame.needed[child.push.direction as usize].has(child.push.from)
    };
    frame.children[..frame.child_count].iter().filter(is_needed).all(|child| {
        arena.budget.charge(2);
        child.bound(&frame.held, group, wanted - 1).cost >= wanted
    })
}

/// What one push ahead proves of a group alone, up to `most`. It gives up with 0 below `least`.
fn look_ahead<const N: usize>(
    arena: &mut Arena<'_, N>,
    frame: &mut Frame<N>,
    group: Group,
    least: u32,
    most: u32,
) -> Result<u32, Limit> {
    let boxes = arena.boxes(group);
    let region = arena.region_among(boxes, frame);
    let mut cost = arena.ending(boxes, region, frame.position.player).min(most);
    for push in each_push(&needed_pushes(arena, frame, boxes, region).0) {
        if cost >= least && arena.relaxation.costs.of(push) < cost {
            let child = arena.child(frame, push)?;
            arena.budget.charge(2);
            cost = cost.min(frame.children[child].bound(&frame.held, group, cost - 1).cost);
        }
    }
    Ok(if cost < least { 0 } else { cost })
}

/// The searches that try boxes away. They do not nest.
#[derive(Default)]
pub(super) struct Shrinker {
    marks: Marks,
    under_way: Option<Attempt>,
    /// For each mode and tier, how often a box had to stay lately, of 256.
    misses: [[u32; TIERS.len()]; 2],
    skipped: [[u32; TIERS.len()]; 2],
}

struct Attempt {
    tier: usize,
    refuted: Sum,
    untried: Group,
    /// The lemmas that the boxes being tried would be added to.
    others: Sum,
    node_limit: u64,
}

impl Shrinker {
    pub fn abandon(&mut self) {
        self.under_way = None;
    }

    pub fn node_limit(&self) -> u64 {
        self.under_way.as_ref().map_or(u64::MAX, |attempt| attempt.node_limit)
    }

    /// Returns the marks from before this node.
    #[inline]
    pub fn count_node(&mut self) -> Marks {
        let before = self.marks;
        self.marks = before.map(|mark| mark + u64::from(self.under_way.is_none()));
        before
    }

    /// Starts on a frame that has just learned its lemma, if that has earned it.
    pub fn begin<const N: usize>(
        &mut self,
        arena: &mut Arena<'_, N>,
        frame: &mut Frame<N>,
        next: &mut Frame<N>,
        refuted: Sum,
        nodes: u64,
    ) -> Option<Verdict> {
        let due = (0..TIERS.len()).rfind(|&tier| self.marks[tier] - frame.marks[tier] >= TIERS[tier]);
        let Some(tier) = due.filter(|_| self.under_way.is_none()) else {
            return Some(Verdict::Refuted(refuted));
        };
        self.marks[..=tier].copy_from_slice(&frame.marks[..=tier]);
        let (misses, skipped) =
            (self.misses[frame.mode as usize][tier], &mut self.skipped[frame.mode as usize][tier]);
        if misses > HOPELESS && *skipped < SKIPS {
            *skipped += 1;
            return Some(Verdict::Refuted(refuted));
        }
        *skipped = 0;
        frame.stage = Stage::Shrinking;
        self.under_way =
            Some(Attempt { tier, refuted, untried: frame.blamed, others: Sum::default(), node_limit: 0 });
        self.try_next(arena, frame, next, nodes)
    }

    pub fn resume<const N: usize>(
        &mut self,
        arena: &mut Arena<'_, N>,
        frame: &mut Frame<N>,
        above: &mut Frame<N>,
        verdict: Verdict,
        nodes: u64,
    ) -> Option<Verdict> {
        arena.renumber(frame.group);
        if let Some(attempt) = &mut self.under_way {
            let misses = &mut self.misses[frame.mode as usize][attempt.tier];
            *misses = *misses - *misses / 32 + if matches!(verdict, Verdict::Refuted(_)) { 0 } else { 8 };
            if let Verdict::Refuted(sum) = verdict {
                frame.held.add_all(&above.held);
                let others = if sum.cost > frame.slack { Sum::default() } else { attempt.others };
                attempt.refuted = Sum { group: sum.group | others.group, cost: sum.cost + others.cost };
                frame.blamed = sum.group;
            }
        }
        self.try_next(arena, frame, above, nodes)
    }

    fn try_next<const N: usize>(
        &mut self,
        arena: &Arena<'_, N>,
        frame: &Frame<N>,
        next: &mut Frame<N>,
        nodes: u64,
    ) -> Option<Verdict> {
        let attempt = self.under_way.as_mut()?;
        let Some(index) =
            members(attempt.untried & frame.blamed).next().filter(|_| frame.blamed.count_ones() > 1)
        else {
            return self.under_way.take().map(|attempt| Verdict::Refuted(attempt.refuted));
        };
        attempt.untried &= !(1 << index);
        let fewer = frame.blamed & !(1 << index);
        attempt.others = frame.held.sum(frame.group & !fewer, frame.slack);
        attempt.node_limit = nodes + 2 + TIERS[attempt.tier] / u64::from(frame.blamed.count_ones());
        let position = Position { boxes: arena.boxes(fewer), ..frame.position };
        let mode = if attempt.tier == 0 { Mode::Relaxed } else { frame.mode };
        next.held.select(&frame.held, fewer);
        next.reset(
            mode,
            fewer,
            position,
            arena.region_among(position.boxes, frame),
            frame.slack.saturating_sub(attempt.others.cost),
        );
        None
    }
}
