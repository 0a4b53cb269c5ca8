//! What a run has learned, to a checkpoint and back. Nothing that comes back is believed: a solution is replayed, costs
//! are worked out again from the prices, and lemmas are unchecked until an audit.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use super::bound::{Prices, reduce};
use super::context::ProofContext;
use super::knowledge::{DEAD, Discounts, Partition, ReducedCosts, Relaxation};
use super::pool::MAX_TABLE_WORDS;
use super::prove::{MAX_BOXES, suits};
use crate::board::{Bits, Board, CellId, Layout, MacroMove, Position, Push, Way};
use crate::checkpoint::{Checkpoint, Number, StoredPart, StoredPartition};
use crate::{Cell, Direction, Limit};

/// No price from a real level comes near this, and sums of such prices do not overflow.
const MAX_PRICE: i32 = 1 << 20;

enum Refusal {
    Limit(Limit),
    /// It holds what no run on this level could have written.
    Foreign,
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(super) struct Archivist<'a, const N: usize> {
    context: ProofContext<'a, N>,
    /// By number in a checkpoint, and the reverse.
    cells: Vec<Option<CellId>>,
    numbers: Vec<Number>,
    /// The last that was written of each partition. One that has since forgotten could no longer pass an audit.
    written: Vec<(std::sync::Weak<Partition<N>>, StoredPartition)>,
}

impl<'a, const N: usize> Archivist<'a, N> {
    /// `order` has the level's cells as a checkpoint numbers them.
    pub fn new(context: ProofContext<'a, N>, layout: &Layout, order: &[Cell]) -> Self {
        let ids = foldhash::HashMap::from_iter(layout.floor.iter().map(|&id| (layout.cell(id), id)));
        let (cells, mut numbers) =
            (Vec::from_iter(order.iter().map(|cell| ids.get(cell).copied())), vec![0; layout.cells]);
        (0..)
            .zip(&cells)
            .for_each(|(number, id)| id.iter().for_each(|&id| numbers[usize::from(id)] = number));
        Self { context, cells, numbers, written: Vec::new() }
    }

    fn number(&self, cell: CellId) -> Number {
        self.numbers[usize::from(cell)]
    }

    fn cell(&self, number: Number) -> Result<CellId, Refusal> {
        self.cells.get(number as usize).copied().flatten().ok_or(Refusal::Foreign)
    }

    fn push(&self, board: &Board<N>, [from, to]: [Number; 2]) -> Result<Push, Refusal> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let is_step = Direction::ALL.into_iter().any(|direction| board.step(from, direction) == to);
        is_step.then(|| board.as_push(MacroMove { from, to, player: 0 })).ok_or(Refusal::Foreign)
    }

    /// No other worker may be at work.
    pub fn write(&mut self, checkpoint: &mut Checkpoint) {
        let (knowledge, board) = (self.context.knowledge(), &self.context.forward().board);
        let (mut earlier, mut written) = (std::mem::take(&mut self.written), Vec::new());
        for partition in knowledge.partitions.iter().flat_map(|partitions| partitions.all()) {
            let old = earlier.iter().position(|old| old.0.as_ptr() == Arc::as_ptr(&partition));
            let stored = match partition.last.lemmas.is_whole() {
                true => Some(self.stored(&partition)),
                false => old.map(|index| earlier.swap_remove(index).1),
            };
            written.extend(stored.map(|stored| (Arc::downgrade(&partition), stored)));
        }
        let line = self.context.incumbent().into_iter().flat_map(|best| best.line.clone());
        checkpoint.line =
            line.map(|push| [push.from, board.to(push)].map(|cell| self.number(cell))).collect();
        checkpoint.rounds = knowledge.rounds.each_ref().map(|count| count.load(SeqCst));
        checkpoint.partitions = written.iter().map(|written| written.1.clone()).collect();
        self.written = written;
    }

    fn stored(&self, partition: &Partition<N>) -> StoredPartition {
        let board = &self.context.forward().board;
        let part = |relaxation: &Arc<Relaxation<N>>| {
            let mut lemmas = Vec::new();
            for lemma in relaxation.lemmas.lemmas().iter() {
                lemmas.extend([lemma.cost(), lemma.boxes.len()]);
                lemmas.extend(
                    lemma.region.first().into_iter().chain(lemma.boxes).map(|cell| self.number(cell)),
                );
            }
            let goals = if relaxation.way == Way::Push { board.goals } else { board.boxes };
            let prices =
                goals.into_iter().map(|goal| (self.number(goal), relaxation.costs.prices[usize::from(goal)]));
            StoredPart { prices: prices.collect(), lemmas: lemmas.into() }
        };
        let discount = |push: Push| {
            let units = partition.discounts[usize::from(push.from)][push.direction as usize];
            (units > 0).then(|| ([push.from, board.to(push)].map(|cell| self.number(cell)), units))
        };
        StoredPartition {
            is_forward: partition.last.way == Way::Push,
            is_whole: partition.discounted.is_none(),
            bound: partition.bound(),
            first_units: partition.first_units,
            discounts: board.all_pushes().filter_map(discount).collect(),
            first: partition.first.as_ref().map(part),
            discounted: partition.discounted.as_ref().map(part),
            last: part(&partition.last),
        }
    }

    /// Takes in solutions, and then partitions from the highest bound down.
    pub fn resume(&self, earlier: &[Checkpoint]) -> Result<(), Limit> {
        let mut partitions = Vec::from_iter(earlier.iter().flat_map(|checkpoint| &checkpoint.partitions));
        partitions.retain(|_| N <= MAX_TABLE_WORDS && suits(*self.context));
        partitions.sort_by_key(|partition| !partition.bound);
        for (index, count) in self.context.knowledge().rounds.iter().enumerate() {
            count.store(earlier.iter().map(|it| it.rounds[index].min(1 << 30)).max().unwrap_or(0), SeqCst);
        }
        let solutions = earlier.iter().map(|checkpoint| self.read_solution(checkpoint));
        for result in solutions.chain(partitions.into_iter().map(|partition| self.read(partition))) {
            match result {
                Err(Refusal::Limit(limit)) => return Err(limit),
                Err(Refusal::Foreign) => self.context.knowledge().has_failed_audit.store(true, SeqCst),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    fn read_solution(&self, checkpoint: &Checkpoint) -> Result<(), Refusal> {
        let board = &self.context.forward().board;
        let line =
            checkpoint.line.iter().map(|&push| self.push(board, push)).collect::<Result<Vec<_>, _>>()?;
        match line.is_empty() {
            true => Ok(()),
            false if board.is_solved_by(&line, self.context.budget)? => Ok(self.context.offer(line)?),
            false => Err(Refusal::Foreign),
        }
    }

    /// Joins a partition to one of the run's with the same costs, or else adds it.
    fn read(&self, stored: &StoredPartition) -> Result<(), Refusal> {
        let (context, way) = (self.context, if stored.is_forward { Way::Push } else { Way::Pull });
        let (board, partitions) =
            (&context.problem(way)?.board, &context.knowledge().partitions[way as usize]);
        let (mut discounts, first_units) = (vec![[0; 4]; board.cells], stored.first_units);
        let none = discounts.clone();
        for &(push, units) in &stored.discounts {
            let push = self.push(board, push)?;
            discounts[usize::from(push.from)][push.direction as usize] = units;
        }
        if stored.is_whole != stored.discounted.is_none()
            || stored.is_whole && (first_units > 0 || discounts != none)
            || first_units >= DEAD
        {
            return Err(Refusal::Foreign);
        }
        let other = &context.problem(way.opposite())?.board;
        let relaxation = |board, costs| Relaxation::unchecked(board, costs, context.knowledge().purpose());
        let opposite = |part| {
            Ok::<_, Refusal>(ReducedCosts { is_strict: false, ..self.costs(way.opposite(), &none, part)? })
        };
        let used = other.undone(&discounts);
        let first = stored.first.as_ref().map(opposite).transpose()?.map(|it| relaxation(other, it));
        let discounted = stored
            .discounted
            .as_ref()
            .map(opposite)
            .transpose()?
            .map(|it| relaxation(other, it.capped(&used)));
        let last = Partition::undivided(relaxation(board, self.costs(way, &discounts, &stored.last)?));
        let new = Partition { first, first_units, discounts, discounted, ..last };
        let is_same = |old: &Arc<Partition<N>>| {
            let prices = |it: &Partition<N>| {
                (it.last.costs.prices.clone(), it.discounted.as_ref().map(|it| it.costs.prices.clone()))
            };
            old.last.is_unchecked
                && (old.first_units, &old.discounts) == (first_units, &new.discounts)
                && prices(old) == prices(&new)
        };
        let partition = match partitions.all().into_iter().find(is_same) {
            Some(old) => old,
            None if !stored.is_whole => partitions.add(Arc::new(new.at(stored.bound.min(DEAD)))),
            None if partitions.whole(|| Err(())).is_ok() => return Ok(()),
            None => partitions.whole(|| Ok::<_, Refusal>(new))?,
        };
        partition.bound.fetch_max(stored.bound.min(DEAD), SeqCst);
        let parts = [
            (partition.first.as_ref(), stored.first.as_ref()),
            (partition.discounted.as_ref(), stored.discounted.as_ref()),
            (Some(&partition.last), Some(&stored.last)),
        ];
        let is_kept = Arc::strong_count(&partition) > 1;
        parts
            .into_iter()
            .filter_map(|(own, stored)| own.zip(stored).filter(|_| is_kept))
            .try_for_each(|(own, stored)| self.learn(own, &stored.lemmas))
    }

    fn costs(&self, way: Way, discounts: &Discounts, part: &StoredPart) -> Result<ReducedCosts<N>, Refusal> {
        let board = &self.context.problem(way)?.board;
        let mut prices = vec![0; board.cells];
        for &(goal, price) in &part.prices {
            prices[usize::from(self.cell(goal)?)] = price.clamp(-MAX_PRICE, MAX_PRICE);
        }
        reduce(board, discounts, Prices::Given(&prices), self.context.budget)?.ok_or(Refusal::Foreign)
    }

    fn learn(&self, relaxation: &Relaxation<N>, mut words: &[Number]) -> Result<(), Refusal> {
        let (board, lemmas) = (&self.context.forward().board, relaxation.lemmas.lemmas());
        while let [cost, count @ 1..=MAX_BOXES, player, rest @ ..] = words {
            let (cells, later) = rest.split_at_checked(*count as usize).ok_or(Refusal::Foreign)?;
            let boxes = cells.iter().map(|&cell| self.cell(cell)).collect::<Result<Bits<N>, _>>()?;
            let position = Position { boxes, player: self.cell(*player)? };
            if boxes.has(position.player) || boxes.len() > board.boxes.len() {
                break;
            }
            self.context.budget.charge(Board::<N>::FLOOD);
            lemmas.learn(boxes, board.region(&position), (*cost).min(DEAD), self.context.budget)?;
            words = later;
        }
        words.is_empty().then_some(()).ok_or(Refusal::Foreign)
    }
}
