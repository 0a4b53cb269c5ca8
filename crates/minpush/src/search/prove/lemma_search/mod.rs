//! Depth-first search that learns from each failure: can these boxes be solved within this slack?
//!
//! When every push from a position fails, the search asks which boxes are to blame, and learns a lemma
//! about those alone. It tries only the pushes of boxes that are already blamed, so boxes that play no
//! part are never shuffled, and one lemma cuts every position that differs only in them. This is
//! Junghanns and Schaeffer's pattern search (2001) made the main search, in the way of clause learning.
//!
//! Every lemma follows in one push from others: whichever of its boxes moves first, the cost of that
//! push and of disjoint lemmas that hold after it is at least the lemma's. Nothing else here needs to
//! be right for a bound to be sound.

mod arena;
mod blame;
mod frame;
mod free_runs;
mod record;
mod shrink;

use std::sync::Arc;

use foldhash::HashMap;

pub(super) use free_runs::FreeRuns;

use arena::Arena;
use blame::Next;
use frame::{Frame, Stage};
use record::Reasons;
use shrink::Shrinker;

use crate::board::{Bits, Position, Push};
use crate::budget::Maybe;
use crate::search::bound::{GoalRooms, Group, Penalties, Sum};
use crate::search::context::{Context, ProofContext};
use crate::search::knowledge::{Discounts, LemmaId, Relaxation};
use crate::{Limit, Objective};

/// A group of boxes is one word.
pub(in crate::search) const MAX_BOXES: u32 = Group::BITS;

/// Whether lemmas can serve a run. They are about pushes, and their prices need a box for each goal.
pub(in crate::search) fn suits<const N: usize>(context: Context<'_, N>) -> bool {
    let board = &context.forward().board;
    matches!(context.objective(), Objective::Pushes | Objective::PushesMoves)
        && board.boxes.len() <= MAX_BOXES
        && !board.has_spare_goals()
}

/// The solved positions that are remembered before all are forgotten.
const SOLVED: usize = 1 << 17;

/// After this many real positions that a relaxed try did not refute, only one in so many gets one.
const TRUSTED_PROBES: u64 = 2;
const PROBE_STRIDE: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Mode {
    /// A box vanishes once it has a free run to a goal. Only the tangles are left to search.
    Relaxed,
    /// Boxes stay on their goals. A position is first tried relaxed, while that pays.
    Real,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::search) enum Verdict {
    /// It takes this much of the slack, and this many pushes besides free runs.
    Solved { cost: u32, pushes: u32 },
    /// These boxes cost more than the slack.
    Refuted(Sum),
    /// The nodes ran out.
    Open,
}

/// How a relaxed position was solved.
#[derive(Clone, Copy)]
struct Hint {
    push: Push,
    cost: u32,
    pushes: u32,
}

pub(super) struct LemmaSearch<'a, const N: usize> {
    arena: Arena<'a, N>,
    /// The path from the root is the first `depth` frames. The rest are spare.
    frames: Vec<Frame<N>>,
    depth: usize,
    /// What the frame above the last said, if it has just ended.
    returned: Option<Verdict>,
    /// By hash. A collision can only make a relaxed position seem solved, which proves nothing.
    solved: HashMap<u64, Hint>,
    shrinker: Shrinker,
    rooms: Option<GoalRooms<N>>,
    /// The real positions since a relaxed try last refuted one.
    idle_probes: u64,
    nodes: u64,
    node_limit: u64,
}

impl<'a, const N: usize> LemmaSearch<'a, N> {
    /// A seed other than 0 shuffles the order of pushes that look equally good.
    pub fn new(
        context: ProofContext<'a, N>,
        relaxation: Arc<Relaxation<N>>,
        seed: u64,
    ) -> Result<Self, Limit> {
        Ok(Self {
            arena: Arena::new(context, relaxation, seed)?,
            frames: vec![Frame::default()],
            depth: 0,
            returned: None,
            solved: HashMap::default(),
            shrinker: Shrinker::default(),
            idle_probes: 0,
            rooms: None,
            nodes: 0,
            node_limit: u64::MAX,
        })
    }

    /// Has the search keep the reason for each lemma. It must be the only one to write to its store.
    pub fn keep_reasons(&mut self) {
        self.arena.reasons = Some(Reasons::default());
    }

    /// Has it cut real positions by these too. No checker could follow the lemmas that it then learns.
    pub fn consult(&mut self, rooms: GoalRooms<N>) {
        assert!(self.arena.relaxation.is_unchecked);
        self.rooms = Some(rooms);
    }

    /// The least that pushes must cost for each of these sets of lemmas to add up to `units`, and if the run keeps
    /// reasons, the lemmas that then hold.
    pub fn saturate(
        &self,
        roots: &[Vec<LemmaId>],
        units: u32,
    ) -> Result<(Discounts, Option<Arc<Relaxation<N>>>), Limit> {
        let Arena { context, board, relaxation, lemmas, budget, reasons, .. } = &self.arena;
        let reasons = reasons.as_ref().expect("the search keeps reasons");
        let (used, wanted) = reasons.saturate(roots, units, board.cells, budget)?;
        if !context.knowledge().keeps_reasons {
            return Ok((used, None));
        }
        let saturated = context.knowledge().relaxation(board, relaxation.costs.capped(&used));
        let kept = saturated.lemmas.lemmas();
        for (id, &cost) in (0..).zip(&wanted).filter(|(_, cost)| **cost > 0) {
            kept.learn(lemmas.get(id).boxes, lemmas.get(id).region, cost, budget)?;
        }
        Ok((used, Some(saturated)))
    }

    pub fn relaxation(&self) -> &Arc<Relaxation<N>> {
        &self.arena.relaxation
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Sets the search on a position, for at most this many nodes.
    pub fn begin(&mut self, position: &Position<N>, slack: u32, mode: Mode, nodes: u64) -> Result<(), Limit> {
        let root = &mut self.frames[0];
        let group = self.arena.set_up(position, &mut root.held)?;
        root.reset(mode, group, *position, self.arena.board.region(position), slack);
        (self.depth, self.returned, self.node_limit) = (1, None, self.nodes.saturating_add(nodes));
        self.shrinker.abandon();
        Ok(())
    }

    /// The lemmas that hold in the position that the search was set on.
    pub fn held(&self) -> &Penalties {
        &self.frames[0].held
    }

    /// Works on the deepest position. There is a verdict once the root has one.
    pub fn step(&mut self) -> Maybe<Verdict> {
        self.arena.refresh()?;
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        let verdict = match self.returned.take() {
            Some(verdict) => self.resume(verdict)?,
            None => self.enter()?,
        };
        self.returned = verdict;
        self.depth = if verdict.is_some() { self.depth - 1 } else { self.depth + 1 };
        Ok(verdict.filter(|_| self.depth == 0))
    }

    pub async fn finish(&mut self) -> Result<Verdict, Limit> {
        loop {
            match self.step()? {
                Some(verdict) => return Ok(verdict),
                None => self.arena.budget.pause().await,
            }
        }
    }

    /// The deepest frame, and the spare one after it. A call that gives no verdict has set that up.
    fn top(frames: &mut [Frame<N>], depth: usize) -> (&mut Frame<N>, &mut Frame<N>) {
        let (path, spare) = frames.split_at_mut(depth);
        (&mut path[depth - 1], &mut spare[0])
    }

    fn enter(&mut self) -> Maybe<Verdict> {
        let (arena, (frame, next)) = (&mut self.arena, Self::top(&mut self.frames, self.depth));
        let known = frame.held.sum(frame.group, frame.slack);
        if known.cost > frame.slack {
            return Ok(Some(Verdict::Refuted(known)));
        }
        if frame.mode == Mode::Relaxed {
            return self.expand();
        }
        if let Some(rooms) =
            self.rooms.as_ref().filter(|_| frame.group.count_ones() == arena.board.goals.len())
        {
            let cost = rooms.waste(arena.board, &frame.position, arena.budget);
            if cost > frame.slack {
                return Ok(Some(Verdict::Refuted(Sum { group: frame.group, cost })));
            }
        }
        if let Some(excess) = arena.learn_matching(frame)? {
            return Ok(Some(Verdict::Refuted(excess)));
        }
        self.idle_probes += 1;
        if self.depth > 1
            && self.idle_probes > TRUSTED_PROBES
            && !self.idle_probes.is_multiple_of(PROBE_STRIDE)
        {
            return self.expand();
        }
        frame.stage = Stage::Probing;
        next.held.select(&frame.held, frame.group);
        next.reset(Mode::Relaxed, frame.group, frame.position, frame.region, frame.slack);
        next.last = frame.last;
        Ok(None)
    }

    fn expand(&mut self) -> Maybe<Verdict> {
        let (arena, frame) = (&mut self.arena, &mut self.frames[self.depth - 1]);
        arena.vanish(frame);
        let ending = arena.ending(frame.position.boxes, frame.region, frame.position.player);
        if ending <= frame.slack {
            if frame.mode == Mode::Real && frame.position.boxes == arena.board.goals {
                self.offer_path()?;
            }
            return Ok(Some(Verdict::Solved { cost: ending, pushes: 0 }));
        }
        let hint =
            self.solved.get(&key(frame.position.boxes, frame.region)).filter(|_| frame.mode == Mode::Relaxed);
        if let Some(&Hint { cost, pushes, .. }) = hint.filter(|hint| hint.cost <= frame.slack) {
            return Ok(Some(Verdict::Solved { cost, pushes }));
        }
        if self.nodes >= self.shrinker.node_limit().min(self.node_limit) {
            return Ok(Some(Verdict::Open));
        }
        self.nodes += 1;
        arena.budget.node()?;
        frame.marks = self.shrinker.count_node();
        blame::begin(arena, frame)?;
        self.branch()
    }

    /// Goes on to the next push that needs a search. If there is none, it learns the lemma.
    fn branch(&mut self) -> Maybe<Verdict> {
        let (arena, (frame, next)) = (&mut self.arena, Self::top(&mut self.frames, self.depth));
        match blame::next(arena, frame)? {
            Next::Search(child) => {
                arena.descend(frame, child, next);
                frame.stage = Stage::Searching(child);
                Ok(None)
            }
            Next::Refuted(known) => Ok(Some(Verdict::Refuted(known))),
            Next::Closed => {
                let refuted = shrink::learn(arena, frame)?;
                Ok(self.shrinker.begin(arena, frame, next, refuted, self.nodes))
            }
        }
    }

    fn resume(&mut self, verdict: Verdict) -> Maybe<Verdict> {
        let (arena, (frame, above)) = (&mut self.arena, Self::top(&mut self.frames, self.depth));
        match frame.stage {
            Stage::Probing => {
                arena.renumber(frame.group);
                frame.held.add_all(&above.held);
                self.idle_probes *= u64::from(!matches!(verdict, Verdict::Refuted(_)));
                if matches!(verdict, Verdict::Solved { .. }) { self.expand() } else { Ok(Some(verdict)) }
            }
            Stage::Searching(child) => {
                let (push, push_cost) = arena.ascend(frame, child);
                match verdict {
                    Verdict::Open => Ok(Some(verdict)),
                    Verdict::Refuted(sum) => match frame.take_refutation(child, &above.held, sum) {
                        Some(known) => Ok(Some(Verdict::Refuted(known))),
                        None => self.branch(),
                    },
                    Verdict::Solved { cost, pushes } => {
                        let (cost, pushes) = (cost + push_cost, pushes + 1);
                        if self.solved.len() == SOLVED {
                            self.solved.clear();
                        }
                        if frame.mode == Mode::Relaxed {
                            self.solved
                                .insert(key(frame.position.boxes, frame.region), Hint { push, cost, pushes });
                        }
                        Ok(Some(Verdict::Solved { cost, pushes }))
                    }
                }
            }
            Stage::Shrinking => Ok(self.shrinker.resume(arena, frame, above, verdict, self.nodes)),
        }
    }

    /// Offers the pushes to the deepest position, if they began at the level's start.
    fn offer_path(&self) -> Result<(), Limit> {
        let push = |frame: &Frame<N>| match frame.stage {
            Stage::Searching(child) => Some(frame.children[child].push),
            _ => None,
        };
        if self.frames[0].position.boxes == self.arena.board.boxes {
            let line = self.frames[..self.depth - 1].iter().filter_map(push).collect();
            self.arena.context.offer(self.arena.board.forward(line))?;
        }
        Ok(())
    }

    /// The boxes that do not vanish from a position solved in relaxed mode, and the push to make next.
    pub fn hint(&mut self, position: &Position<N>) -> (Bits<N>, Option<Push>) {
        let (boxes, region) = self.arena.untangle(position, self.arena.board.frozen(position.boxes));
        (boxes, self.solved.get(&key(boxes, region)).map(|hint| hint.push))
    }

    /// Forgets how positions were solved, so that other ways can be found.
    pub fn forget_hints(&mut self) {
        self.solved.clear();
    }

    /// The boxes that are left, and the region, once all but `kept` have made what free runs they can.
    pub fn untangle(&mut self, position: &Position<N>, kept: Bits<N>) -> (Bits<N>, Bits<N>) {
        self.arena.untangle(position, kept)
    }
}

#[inline]
fn key<const N: usize>(boxes: Bits<N>, region: Bits<N>) -> u64 {
    boxes.digest(region.first().map_or(0, u64::from))
}
