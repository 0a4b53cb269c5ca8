//! The board under a lemma search: its numbered boxes, its costs, and its way to the lemmas.

use std::ops::ControlFlow;
use std::sync::Arc;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::frame::{Child, Frame};
use super::record::Reasons;
use super::{FreeRuns, Mode};
use crate::board::{Bits, Board, CellId, Position, Push, Symmetry, Way, each_direction, movers};
use crate::budget::{Budget, Maybe};
use crate::search::bound::{Group, Numbered, Penalties, Penalty, ReducedMatching, Sum, members};
use crate::search::context::ProofContext;
use crate::search::knowledge::{DEAD, Lemmas, Relaxation};
use crate::tuning::uses;
use crate::{Limit, Objective};

/// Deadlocks of up to this many boxes are passed on to the other searches. Larger ones seldom recur.
const SHARED_BOXES: u32 = 10;

pub(super) struct Arena<'a, const N: usize> {
    pub context: ProofContext<'a, N>,
    pub budget: &'a Budget<'a>,
    pub board: &'a Board<N>,
    pub relaxation: Arc<Relaxation<N>>,
    pub reasons: Option<Reasons>,
    pub lemmas: Arc<Lemmas<N>>,
    /// Where each box is in the deepest position, and the reverse.
    pub cells: Vec<CellId>,
    numbers: Vec<u8>,
    runs: FreeRuns<N>,
    matching: Option<ReducedMatching<N>>,
    /// Those that keep the costs too, so that the image of a lemma is one.
    symmetries: Vec<Symmetry>,
    random: Option<ChaCha8Rng>,
}

impl<'a, const N: usize> Arena<'a, N> {
    pub fn new(
        context: ProofContext<'a, N>,
        relaxation: Arc<Relaxation<N>>,
        seed: u64,
    ) -> Result<Self, Limit> {
        let board = &context.problem(relaxation.way)?.board;
        context.budget.work(board.cells)?;
        let mut symmetries = context.pruner(Way::Push, Objective::Pushes)?.symmetries().all;
        // A checkpoint may lack the images that an audit would need.
        symmetries.retain(|it| {
            uses("images") && !relaxation.is_unchecked && relaxation.costs.are_kept_by(it, board)
        });
        Ok(Self {
            symmetries,
            context,
            budget: context.budget,
            board,
            lemmas: relaxation.lemmas.lemmas(),
            relaxation,
            reasons: None,
            cells: Vec::new(),
            numbers: vec![0; board.cells],
            runs: FreeRuns::default(),
            matching: None,
            random: (seed != 0).then(|| ChaCha8Rng::seed_from_u64(seed)),
        })
    }

    /// Goes on with fewer lemmas if the store has forgotten. Reasons do not outlive the lemmas that they name.
    #[inline]
    pub fn refresh(&mut self) -> Result<(), Limit> {
        let ids_stand = self.relaxation.lemmas.refresh(&mut self.lemmas, self.budget);
        if ids_stand || self.reasons.is_none() { Ok(()) } else { Err(Limit::Memory) }
    }

    /// A number to break ties with.
    #[inline]
    pub fn shuffle(&mut self) -> u32 {
        self.random.as_mut().map_or(0, RngCore::next_u32)
    }

    #[inline]
    pub fn boxes(&self, group: Group) -> Bits<N> {
        members(group).map(|index| self.cells[index]).collect()
    }

    #[inline]
    pub fn number(&self, cell: CellId) -> usize {
        self.numbers[usize::from(cell)].into()
    }

    #[inline]
    pub fn group(&self, boxes: Bits<N>) -> Group {
        boxes.into_iter().fold(0, |group, cell| group | 1 << self.number(cell))
    }

    /// The player's region if only some of a frame's boxes were there.
    #[inline]
    pub fn region_among(&self, boxes: Bits<N>, frame: &Frame<N>) -> Bits<N> {
        self.budget.charge(Board::<N>::FLOOD);
        if boxes == frame.position.boxes {
            frame.region
        } else {
            frame.region.flood(self.board.floor - boxes, self.board.stride)
        }
    }

    /// Numbers a position's boxes, and finds the lemmas that hold in it.
    pub fn set_up(&mut self, position: &Position<N>, held: &mut Penalties) -> Result<Group, Limit> {
        self.refresh()?;
        self.cells.clear();
        self.cells.extend(position.boxes);
        self.cells.iter().zip(0..).for_each(|(&cell, number)| self.numbers[usize::from(cell)] = number);
        held.clear();
        // Each lemma is found at its first box.
        let mut rest = *position;
        for &cell in &self.cells {
            let _ = self.lemmas.holding(&rest, cell, self.budget, |id, lemma| {
                held.add(Penalty { group: self.group(lemma.boxes), cost: lemma.cost(), id });
                self.budget.charge(held.iter().len() / 6);
                ControlFlow::Continue(())
            });
            rest.boxes = rest.boxes.without(cell);
        }
        Ok(self.group(position.boxes))
    }

    /// The cost of ending the game with these boxes where they are.
    #[inline]
    pub fn ending(&self, boxes: Bits<N>, region: Bits<N>, player: CellId) -> u32 {
        self.relaxation.costs.ending(self.board, boxes, region, player)
    }

    pub fn untangle(&mut self, position: &Position<N>, kept: Bits<N>) -> (Bits<N>, Bits<N>) {
        self.runs.untangle(
            self.board,
            &self.relaxation.costs,
            position,
            self.board.region(position),
            kept,
            self.budget,
        )
    }

    /// Takes away the boxes that the frame's mode lets vanish. Any choice would be sound. In both
    /// modes it takes those that could go round for nothing, so that no path comes back on itself.
    #[inline]
    pub fn vanish(&mut self, frame: &mut Frame<N>) {
        let (board, costs, boxes) = (self.board, &self.relaxation.costs, frame.position.boxes);
        if frame.mode == Mode::Relaxed {
            let frozen = if boxes.meets(board.goals) { board.frozen(boxes) } else { Bits::EMPTY };
            (frame.position.boxes, frame.region) =
                self.runs.untangle(board, costs, &frame.position, frame.region, frozen, self.budget);
        }
        while frame.mode == Mode::Real && frame.position.boxes.meets(movers(costs.exits)) {
            let pushes = board.pushes(frame.position.boxes, frame.region);
            let leaving = movers(each_direction(|way| pushes[way as usize] & costs.exits[way as usize]));
            if leaving.is_empty() {
                break;
            }
            frame.position.boxes -= leaving;
            frame.region = frame.region.flood(board.floor - frame.position.boxes, board.stride);
        }
        frame.group &= !self.group(boxes - frame.position.boxes);
    }

    /// The frame's child for a push, made if need be.
    #[inline]
    pub fn child(&mut self, frame: &mut Frame<N>, push: Push) -> Result<usize, Limit> {
        if let Some(index) = frame.children[..frame.child_count].iter().position(|child| child.push == push) {
            return Ok(index);
        }
        let own = frame.children.get_mut(frame.child_count).map(|spare| std::mem::take(&mut spare.own));
        let (index, cost) = (self.number(push.from), self.relaxation.costs.of(push));
        let mut child = Child { push, index, cost, own: own.unwrap_or_default(), known: Sum::default() };
        child.own.clear();
        self.look_up(&mut child, frame.position.boxes)?;
        match frame.children.get_mut(frame.child_count) {
            Some(spare) => *spare = child,
            None => frame.children.push(child),
        }
        frame.child_count += 1;
        Ok(frame.child_count - 1)
    }

    /// Finds the lemmas that have a child's box. Boxes in the way of its push count as absent.
    pub fn look_up(&mut self, child: &mut Child, boxes: Bits<N>) -> Result<(), Limit> {
        let (board, to) = (self.board, self.board.to(child.push));
        let mut next = board.play(boxes, child.push);
        next.boxes = next.boxes.without(next.player);
        let displaced = std::mem::replace(&mut self.numbers[usize::from(to)], child.index as u8);
        let mut is_dead = false;
        let _ = self.lemmas.holding(&next, to, self.budget, |id, lemma| {
            is_dead |= lemma.cost() == DEAD;
            child.own.add(Penalty { group: self.group(lemma.boxes), cost: lemma.cost(), id });
            self.budget.charge(2 + child.own.iter().len() / 6);
            ControlFlow::Continue(())
        });
        self.budget.charge(4);
        if !is_dead
            && board.is_held(next.boxes, to)
            && let Some(frozen) = self.least_frozen(next.boxes, to)
        {
            let group = self.group(frozen);
            let id = self.learn(frozen, board.region(&Position { boxes: frozen, ..next }), DEAD)?;
            child.own.add(Penalty { group, cost: DEAD, id });
            if let Some(reasons) = &mut self.reasons {
                reasons.start(id, DEAD, self.budget)?;
            }
        }
        self.numbers[usize::from(to)] = displaced;
        Ok(())
    }

    /// A least group that holds the box on `moved`, is frozen, and is not all on goals.
    fn least_frozen(&self, boxes: Bits<N>, moved: CellId) -> Option<Bits<N>> {
        let board = self.board;
        let frozen = |boxes| {
            self.budget.charge(2 * N);
            Some(board.frozen(boxes)).filter(|frozen| frozen.has(moved) && !frozen.within(board.goals))
        };
        let all = frozen(boxes)?;
        Some(all.without(moved).into_iter().fold(all, |least, cell| {
            least.has(cell).then(|| frozen(least.without(cell))).flatten().unwrap_or(least)
        }))
    }

    /// Stores a lemma that the caller has proven, and its images unless they would need reasons.
    pub fn learn(&self, boxes: Bits<N>, region: Bits<N>, cost: u32) -> Result<u32, Limit> {
        for symmetry in self.symmetries.iter().filter(|_| self.reasons.is_none()) {
            self.budget.charge(region.len() as usize / 8);
            self.store(symmetry.images(boxes), symmetry.images(region), cost)?;
        }
        self.store(boxes, region, cost)
    }

    fn store(&self, boxes: Bits<N>, region: Bits<N>, cost: u32) -> Result<u32, Limit> {
        if cost == DEAD && boxes.len() <= SHARED_BOXES && !self.relaxation.is_unchecked {
            self.context
                .knowledge()
                .deadlocks(self.board)
                .lemmas()
                .learn(boxes, region, DEAD, self.budget)
                .ok();
        }
        self.lemmas.learn(boxes, region, cost, self.budget).inspect_err(|&limit| {
            if limit == Limit::Memory {
                self.relaxation.lemmas.forget(&self.lemmas, self.budget);
            }
        })
    }

    /// Learns the matching's bound for some of a frame's boxes, if it is above the slack.
    pub fn learn_matching(&mut self, frame: &mut Frame<N>) -> Maybe<Sum> {
        let (board, costs) = (self.board, &self.relaxation.costs);
        let matching = match &mut self.matching {
            Some(matching) => matching,
            none => none.insert(ReducedMatching::new(board, costs, self.budget)?),
        };
        let position = Numbered { cells: &self.cells, player: frame.position.player };
        let frozen = board.frozen(frame.position.boxes) & board.goals;
        let frozen = board.frozen(frozen);
        let Some(sum) =
            matching.excess((board, costs), position, (frame.group, frozen), frame.slack, self.budget)?
        else {
            return Ok(None);
        };
        let boxes = self.boxes(sum.group);
        let id = self.learn(boxes, self.region_among(boxes, frame), sum.cost)?;
        frame.held.add(Penalty { group: sum.group, cost: sum.cost, id });
        Ok(Some(sum))
    }

    /// Makes a child's push, and sets up its frame.
    #[inline]
    pub fn descend(&mut self, frame: &Frame<N>, child: usize, next: &mut Frame<N>) {
        let (board, child) = (self.board, &frame.children[child]);
        let position = board.play(frame.position.boxes, child.push);
        self.place(child.index, board.to(child.push));
        next.held.select(&frame.held, frame.group & !(1 << child.index));
        next.held.add_all(&child.own);
        let region = board.region_after(frame.region, child.push, &position);
        next.reset(frame.mode, frame.group, position, region, frame.slack - child.cost);
        next.last = Some(child.index);
        self.budget.charge(8 + Board::<N>::FLOOD);
    }

    /// Takes a child's push back, and returns it with its cost.
    #[inline]
    pub fn ascend(&mut self, frame: &Frame<N>, child: usize) -> (Push, u32) {
        let child = &frame.children[child];
        self.cells[child.index] = child.push.from;
        self.renumber(frame.group);
        (child.push, child.cost)
    }

    /// Restores the numbers of a group's cells, which boxes of a deeper frame may have crossed.
    #[inline]
    pub fn renumber(&mut self, group: Group) {
        members(group).for_each(|index| self.numbers[usize::from(self.cells[index])] = index as u8);
    }

    #[inline]
    fn place(&mut self, index: usize, cell: CellId) {
        (self.cells[index], self.numbers[usize::from(cell)]) = (cell, index as u8);
    }
}
